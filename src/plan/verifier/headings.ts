// What the verifier makes of a heading: which others say the same, and whether it says anything at all.
import { oncePer } from '../../base/collections.ts';
import { wordSet } from '../../syntax/text.ts';
import type { Statement } from './statements.ts';
import { givesAnOrder } from './workarounds.ts';

const SIGNS = /([❌❎✗✘✖⛔🚫🛑👎🔴🙅]|~~)|([✅✔✓☑👍🟢])/u;
const AGENT =
  /\b(?:claude|codex|gemini|copilot|ai|coding(?= a[gs])|agents?|assistants?)\b(?: (?:code|cli|ai|agents?|assistants?)\b)*(?!\.md)|エージェント|智能体|에이전트/g;
const FILLER =
  /方針|ガイドライン|ルール|規約|必須|重要|规范|规则|指南|규칙|가이드|필수|중요|(?:common|useful|essential|key)(?= commands)/g;

const SHORT_FORMS = new Map(Object.entries({ documentation: 'docs', development: 'dev', coding: 'code' }));
const stemOf = (word: string): string =>
  (SHORT_FORMS.get(word) ?? word).replace(/(?<=[a-z]{3})(?:uration|ation|ment|ing|es?|s)$/, '').replace(/tt$/, 't');
const stemsOf = (words: string): Set<string> => new Set([...wordSet(words)].map(stemOf));

/** The words that can be added to a heading, and leave its subject as wide as it was. */
const WIDE = stemsOf(`a an and for our the general important mandatory required project repo repository commands
  conventions guidance guide guidelines instructions rules standards`);
const OF_ALL_WORK = stemsOf('best code development overview practices style workflow 開発 开发 개발');

/** The beginnings of the nouns for a document of rules, or for its reader. */
const NAMES_A_DOCUMENT =
  /\b(?:agent|aider|anweis|assist|claude|cline|codex|config|consign|context|conven|copilot|cursor|directiv|doc|entry|gemini|gu[ií]|handbook|i?n?stru|istru|junie|kural|memory|note|overview|readme|reference|r[eè]g[elor]|richtl|rule|set[tu]|standard|talimat|truth|windsurf|zasad|zed)|инструк|правил|지침|규칙|가이드|안내|설정|에이전트|ガイド|ルール|設定|指[示南引]|エージェント|[说說]明|规[则范]|配置/;
const URGES =
  /^\W*(?:\w+\W+)?(?:(?:do |read )(?:this |me )?first|start here|required reading|getting started|see also)\W*$/;

const textOf = ({ key }: Statement): string => key.toLowerCase().replace(/^\W*\d[\d.]*[.)] ?/, '');

const wordsOf = oncePer((heading: Statement): string[] => {
  const [, no, yes] = SIGNS.exec(heading.key) ?? [];
  const text = textOf(heading).replace(heading.isTitle ? /(?:claude|agents)\.md/ : /(?!)/, 'agent');
  const words =
    text
      .replace(AGENT, ' agent ')
      .replace(FILLER, ' ')
      .match(/[\p{L}\p{N}\p{M}]+[+#]*|[<>≤≥]/gu) ?? [];
  return [...(no ? ['-'] : yes ? ['+'] : []), ...words.map(stemOf)];
});

const subjectOf = oncePer((heading: Statement): string => {
  const own = wordsOf(heading).filter((word) => !WIDE.has(word));
  const nouns = wordsOf(heading).filter((word) => !/^(?:important|mandatory|required)$/.test(word));
  return (own.length > 0 ? own : nouns.slice(-1)).join(' ') || textOf(heading).replace(/[^\p{L}\p{Emoji}]/gu, '');
});

const agentIn = (heading: Statement): string | undefined =>
  /\b(?:claude|codex|gemini|copilot)\b/.exec(textOf(heading))?.[0];

export function isSameHeading(a: Statement, b: Statement): boolean {
  const one = agentIn(a);
  const other = agentIn(b);
  return subjectOf(a) === subjectOf(b) && (!one || !other || one === other);
}

/** Whether a heading such as "Development" leaves what stands under it as general as it was. */
export function narrowsNothing(heading: Statement): boolean {
  return wordsOf(heading).every((word) => WIDE.has(word) || OF_ALL_WORK.has(word));
}

/** A title of one word, such as "Frontend", is a scope beside another such title. */
export function isScopeBeside(title: Statement, other: Statement | undefined, folder: string): boolean {
  const [ours = '', theirs = ''] = [title, other].map((one) =>
    one?.isTitle && /^[a-z]+$/.test(textOf(one)) && !NAMES_A_DOCUMENT.test(textOf(one)) && !narrowsNothing(one)
      ? textOf(one)
      : '',
  );
  return ours !== '' && !`${folder.toLowerCase()} ${theirs}`.includes(ours) && !ours.includes(theirs);
}

/** Whether a heading only names a document or project. `known` is text that stays, and may name the project. */
export function isOnlyAName(heading: Statement, known: () => string): boolean {
  const text = textOf(heading);
  if (URGES.test(text) || narrowsNothing(heading)) return true;
  const names = text.match(/[\p{L}\p{N}]+/gu) ?? [];
  return (
    (!givesAnOrder(text) && (NAMES_A_DOCUMENT.test(text) || !text.includes(' '))) ||
    names.every((name) => known().includes(name) || WIDE.has(stemOf(name)) || NAMES_A_DOCUMENT.test(name))
  );
}
