import { CLAUDE, DOT_CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { type Block, headingText, type MarkdownDocument, markerPrefix, parseMarkdown } from '../syntax/markdown.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { type Edit, lineAt, type Range, splice, withoutBom } from '../syntax/text.ts';
import { LANGUAGES, shapedAs } from './shapes/index.ts';
import { type Language, NAMES } from './shapes/template.ts';

const ADDRESS = String.raw`\s?[(（]\[?(?:https:\/\/)?\w+\.ai\/code(?:\]\([^()\s]*\))?[)）]`;
/** A copy for Codex is often made by search and replace, and so has "Codex (Codex.ai/code)". */
const CLIENT = new RegExp(String.raw`Claude(?:\sCode)?(?:${ADDRESS})?(?: and Cursor)?|Codex${ADDRESS}`);
const ALL_READERS = new RegExp(LANGUAGES.flatMap(({ allAgents }) => allAgents ?? []).join('|'));
export const MAY_NAME_THE_CLIENT = /claude|\.ai\/code/i;
const OPENING_LENGTH = 3000;

export interface Banner extends Range {
  block: Block;
  language: Language;
}

/** The language of a sentence that only says that the file is for some client. */
export function bannerLanguage(sentence: string, client: RegExp): Language | undefined {
  return client.test(sentence) ? shapedAs('banner', sentence.replace(client, NAMES.client)) : undefined;
}

/** The sentence that `/init` writes: "This file provides guidance to Claude Code (claude.ai/code) when…". */
export function bannerOf({ blocks }: MarkdownDocument): Banner | undefined {
  for (const block of blocks.slice(0, 6)) {
    // Under a heading of the client's own, such a sentence speaks of that section.
    if (block.kind === 'heading' && block.level > 1 && /claude(?!\.md)/i.test(block.text)) break;
    if ((block.kind !== 'paragraph' && block.kind !== 'quote') || !CLIENT.test(block.text)) continue;
    for (const range of sentencesOf(block.text)) {
      const language = bannerLanguage(block.text.slice(range.start, range.end), CLIENT);
      if (language) return { block, language, ...range };
    }
  }
  return undefined;
}

/** Whether a block is a banner that speaks to all agents already. */
export function isBannerForAll({ text }: Block): boolean {
  return bannerLanguage(text.slice(markerPrefix(text).length), ALL_READERS) !== undefined;
}

/** In "Instructions for coding agents (Claude, Codex)", Claude is only an example. */
const SAYS_WHOSE_IT_IS =
  /^\W*(?:this (?:file|document)|(?:[\w-]+ )?(?:guidance|instructions|notes))\b(?:(?!agents|assistants).)*\bClaude\b(?!\.md)|\(claude\.ai\/code\)/i;

/** "Orchard - Claude Code Documentation". */
const TITLE_FOR_CLAUDE = /[-–—:|] Claude\b(?!\.md)/;

/** The title and opening sentences that say that a file is for Claude Code. Unless one is a banner, only a reader can reword it. */
export function openingsForClaude({ text, blocks }: MarkdownDocument): { line: number; text: string }[] {
  const titles = blocks
    .slice(0, 1)
    .filter(
      (block) =>
        block.kind === 'heading' && TITLE_FOR_CLAUDE.test(block.text) && titleForAll(block.text) === block.text,
    )
    .map((block) => ({ line: block.line, text: headingText(block) }));
  const sentences = blocks
    .slice(0, 4)
    .filter(({ kind }) => kind === 'paragraph' || kind === 'quote')
    .flatMap((block) =>
      sentencesOf(block.text).map(({ start, end }) => ({
        line: lineAt(text, block.start + start),
        text: block.text.slice(start, end),
      })),
    )
    .filter((sentence) => SAYS_WHOSE_IT_IS.test(sentence.text));
  return [...titles, ...sentences];
}

/** A paragraph with as many words on each line as fit in Prettier's usual 80 columns. */
function filled(paragraph: string, lineEnd: string): string {
  return (paragraph.replace(/\s+/g, ' ').match(/\S.{0,79}(?= |$)|\S+/g) ?? []).join(lineEnd);
}

/** The edit that has a banner speak to all agents. */
function bannerEdits(document: MarkdownDocument): Edit[] {
  const banner = bannerOf(document);
  if (!banner) return [];
  const { block, start, end, language } = banner;
  const { allAgents = '' } = language;
  // In a script without spaces, those around the name only set the Latin letters apart.
  const client = allAgents.includes(' ') ? CLIENT : new RegExp(` ?(?:${CLIENT.source}) ?`);
  const sentence = block.text.slice(start, end);
  const reworded = sentence.replace(client, allAgents);
  const { lineEnd } = document;
  // With `proseWrap: always`, Prettier's check fails on a line that has room for the next word.
  const isFilled =
    sentence === block.text.trimEnd() && sentence.includes('\n') && filled(sentence, lineEnd) === sentence;
  return [
    { start: block.start + start, end: block.start + end, text: isFilled ? filled(reworded, lineEnd) : reworded },
  ];
}

/** The edits after which the title and banner of a CLAUDE.md fit the name AGENTS.md. */
export function openingEdits(document: MarkdownDocument): Edit[] {
  const title = document.blocks.find((block) => block.kind === 'heading');
  const name = title ? headingText(title).replace(/^\W+|\W+$/g, '') : '';
  // "CLAUDE.md is never committed" is a rule, although it opens with the name.
  const namesFile = /^(?:claude\/)?CLAUDE\.md(?:$|\W*[-–—:|(（])|[-–—:|(（]\W*CLAUDE\.md$|^\S+ CLAUDE\.md$/.test(name);
  const renamed =
    title && namesFile ? [{ ...title, text: title.text.replace(DOT_CLAUDE, CLAUDE).replace(CLAUDE, AGENTS) }] : [];
  return [...renamed, ...bannerEdits(document)];
}

export function neutralised(source: string): string {
  const mayChange = source.includes(CLAUDE) || CLIENT.test(source.slice(0, OPENING_LENGTH));
  return mayChange ? splice(source, openingEdits(parseMarkdown(source))) : source;
}

/** A prompt for one task, whose input comes with the next message. */
const AWAITS_INPUT = /^\W*You are\b.{0,300}\b(?:I will (?:provide|give|send)|You will (?:be given|receive))\b/;

/** The line in which a file casts its reader as a named product, and not as someone who works on code. */
export function productPromptLine(text: string): number | undefined {
  if (AWAITS_INPUT.test(text)) return lineAt(text, text.indexOf('You are'));
  const opening = /^You are (?:an? |the )?[A-Z][\w-]+,? (?:[\w ]{0,30} )?(?:agent|assistant|bot)\b.*/m.exec(
    withoutBom(text).slice(0, 300),
  );
  const isAboutCode = /cod(?:e|ing)|develop|engineer|program|repo|package|project|expert|review/i.test(
    opening?.[0] ?? '',
  );
  return opening && !isAboutCode ? lineAt(text, opening.index) : undefined;
}

/** A title that names the client, and what it becomes. */
const CLIENT_TITLES: [title: RegExp, replacement: string][] = [
  [/(?<=^# )Claude(?: Code)?(?=\s*$)/i, 'Agents'],
  [/(?<=^# \W*)claude\.md\b|(?<=[-–—:|] )claude\.md(?=\s*$)/i, 'AGENTS.md'],
  [
    /\bClaude(?: Code)?(?: AI)?(?: (?:Agent|Assistant))?(?= (?:(?:Project|Development|Dev|Coding|Working|Repository|Developer) )?(?:Instructions?|Guide(?:lines?)?|Guidance|Rules|Context|Memory|Notes|Reference|Config(?:uration)?|Conventions|Handbook)\b)/i,
    'Agent',
  ],
  [
    /(?<=\b(?:Instructions|Guide(?:lines)?|Guidance|Rules|Context|Notes|Conventions) for )Claude(?: Code)?(?=\s*$|\s+[-–—(])/i,
    'Agents',
  ],
  [/Claude(?: Code)? ?(?=(?:向け|用)?の?(?:プロジェクト|開発)?(?:ガイド|指示|ルール|設定))/, 'エージェント'],
  [/Claude(?: Code)? ?(?=(?:项目|开发|工作)?(?:指南|指引|说明|规则|规范))/, '智能体'],
  [/Claude(?: Code)?(?= (?:프로젝트 |개발 |작업 )?(?:가이드|지침|규칙))/, '에이전트'],
];

/** A title without the name of the client, where it says whose instructions follow. */
export function titleForAll(title: string): string {
  const found = CLIENT_TITLES.find(([pattern]) => pattern.test(title));
  return found ? title.replace(...found) : title;
}
