// Opening sentences that say whom a file is for, in other words than those of `/init`.
import { memoize } from '../base/collections.ts';

const CLIENT = String.raw`Claude(?:\sCode)?(?:\s?[(（]\[?(?:https:\/\/)?claude\.ai\/code(?:\]\([^()\s]*\))?[)）])?`;
const WHAT = '(?:guidance|instructions|context|notes|guidelines|conventions|rules|orientation)';
const GOES_ON = String.raw`(?=\s(?:when|while|working|operating|(?:in|on|about|for|with)\s(?:this|the|how))\b|\.?[*_]*$)`;

/** The words before the client's name, those after it, and the name for all agents. */
const INTRODUCTIONS: [before: string, after: string, readers: string][] = [
  [
    String.raw`^\W*(?:This (?:file|document) (?:\w+ ){1,4}|(?:\w+ )?(?:\w+ and )?)${WHAT} (?:for|to) `,
    GOES_ON,
    'coding agents',
  ],
  [
    String.raw`^\W*This (?:file|document) (?:provides|gives|helps|guides|orients|tells) `,
    String.raw`(?=\s(?:with|the|when|how|on|in|understand|work|navigate|${WHAT})\b)`,
    'coding agents',
  ],
  [
    '^この(?:ファイル|ドキュメント)は.{0,40}?',
    ' ?(?=(?:[がにへ]|向け).*(?:ガイド|ガイダンス|指針|コンテキスト))',
    'コーディングエージェント',
  ],
  ['^[本此该]文[件档](?:用于)?[为是给]{1,2}', ' ?(?=(?:在|提供).*(?:指导|指引|指南|上下文))', '编程智能体'],
  ['^이 (?:파일|문서)[은는] .{0,40}?', '(?=(?:가|를|에게) .*(?:가이드|지침|안내))', '코딩 에이전트'],
];

/** Made with the first sentence that needs them. */
const patterns = memoize(() =>
  INTRODUCTIONS.map(([before, after, readers]) => ({
    pattern: new RegExp(`(${before}) ?${CLIENT}${after}`, 'i'),
    readers,
  })),
);

/** It sets the client apart from other agents, or speaks of the client's own files. */
const SETS_APART =
  /claude.*claude(?!\.ai)|\b(?:specific|only|other|codex|cursor|copilot|gemini|agents?|assistants?)\b|\.md\b|専用|固有|专用|전용/i;

/** An introduction as it reads for all agents; undefined for any other sentence. */
export function introductionForAll(sentence: string): string | undefined {
  if (!sentence.includes('Claude') || sentence.length > 300 || SETS_APART.test(sentence.replace(/\]\([^()]*\)/g, '')))
    return undefined;
  for (const { pattern, readers } of patterns(undefined)) {
    const found = pattern.exec(sentence);
    if (!found) continue;
    const rest = sentence.slice(found[0].length);
    // "…the context it needs" goes on in the singular.
    const name = /\b(?:it|its)\b/.test(rest) && readers === 'coding agents' ? 'a coding agent' : readers;
    return `${found[1]}${name}${rest}`;
  }
  return undefined;
}

/** Whether an introduction tells nothing of the project, and so is not missed beside another file's opening. */
export function isBareIntroduction(sentence: string): boolean {
  const isBare =
    /^\W*(?:This file provides )?(?:guidance|instructions|context) (?:for|to) coding agents (?:when )?(?:working )?(?:with code )?(?:in|on|with) this (?:repo|repository|project|codebase)\W*$/i;
  return isBare.test(introductionForAll(sentence) ?? '');
}
