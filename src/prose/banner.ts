import { CLAUDE, DOT_CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { type Block, headingText, type MarkdownDocument, parseMarkdown, renderBlocks } from '../syntax/markdown.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { lineAt, type Range, splice, withoutBom } from '../syntax/text.ts';
import { introductionForAll, isBareIntroduction } from './introduction.ts';
import { soundsLikeRule } from './wording.ts';

const PRODUCT =
  /(?:Claude\s+Code|Codex)\s?[(（]\[?(?:https:\/\/)?\w+\.ai\/code(?:\]\([^()\s]*\))?[)）](?: and Cursor)?|(?<=guidance (?:to|for) )Claude Code(?= when)/i;
const MAY_BE_BANNER = /\.ai\/code|Claude\b/;
const OPENING_LENGTH = 3000;
const THIS_FILE =
  /^\W*(?:This (?:file|document)|Este (?:archivo|arquivo)|Ce fichier|Diese Datei|Questo file)|この(?:ファイル|ドキュメント)|이 (?:파일|문서)|[本此该這这]个?(?:文件|文档|檔案)|Этот файл/;

export interface Banner extends Range {
  block: Block;
}

function isFromInit(sentence: string): boolean {
  return sentence.length < 240 && PRODUCT.test(sentence) && THIS_FILE.test(sentence) && !soundsLikeRule(sentence);
}

function openingSentence(document: MarkdownDocument, test: (sentence: string) => boolean): Banner | undefined {
  for (const block of document.blocks.slice(0, 6)) {
    if ((block.kind !== 'paragraph' && block.kind !== 'quote') || !MAY_BE_BANNER.test(block.text)) continue;
    const range = sentencesOf(block.text).find(({ start, end }) => test(block.text.slice(start, end)));
    if (range) return { block, ...range };
  }
  return undefined;
}

/** The sentence that `/init` writes: "This file provides guidance to Claude Code (claude.ai/code) when…". */
export function bannerOf(document: MarkdownDocument): Banner | undefined {
  return openingSentence(document, (sentence) => isFromInit(sentence) || isBareIntroduction(sentence));
}

/** Any sentence that says whom the file is for. Under a heading of the client's own, it speaks of that section. */
function introductionOf(document: MarkdownDocument): Banner | undefined {
  const found = openingSentence(document, (sentence) => introductionForAll(sentence) !== undefined);
  const heading =
    found && document.blocks.findLast(({ kind, start }) => kind === 'heading' && start < found.block.start);
  return heading && heading.level > 1 && /claude(?!\.md)/i.test(heading.text) ? undefined : found;
}

function neutralWording(sentence: string): string {
  if (!isFromInit(sentence)) return introductionForAll(sentence) ?? sentence;
  // "Coding agents and other agents" would say one thing twice.
  if (/\) (?:and|or) other\b/.test(sentence)) return sentence;
  if (/\p{Script=Hangul}/u.test(sentence)) return sentence.replace(PRODUCT, '코딩 에이전트');
  if (!/[\p{Script=Hiragana}\p{Script=Han}]/u.test(sentence)) return sentence.replace(PRODUCT, 'coding agents');
  // The spaces only set the Latin name apart.
  const name = /\p{Script=Hiragana}/u.test(sentence) ? 'コーディングエージェント' : '编程智能体';
  return sentence.replace(new RegExp(` ?(?:${PRODUCT.source}) ?`, 'i'), name);
}

export interface Neutral {
  text: string;
  /** The wording that was replaced. */
  replaced: { text: string; replacement: string }[];
}

/** A CLAUDE.md as it reads under the name AGENTS.md: only its title and banner change. */
export function neutralised(source: string): Neutral {
  if (!source.includes(CLAUDE) && !MAY_BE_BANNER.test(source.slice(0, OPENING_LENGTH)))
    return { text: source, replaced: [] };
  const document = parseMarkdown(source);
  const banner = bannerOf(document) ?? introductionOf(document);
  const title = document.blocks.find((block) => block.kind === 'heading');
  const replaced: Neutral['replaced'] = [];
  const text = renderBlocks(document, (block) => {
    const heading =
      block === title
        ? headingText(block)
            .replace(/^\W+|\W+$/g, '')
            .replace(/^claude\//, '')
        : '';
    if (heading.startsWith(CLAUDE) || heading.endsWith(CLAUDE))
      return block.text.replace(DOT_CLAUDE, CLAUDE).replace(CLAUDE, AGENTS);
    if (block !== banner?.block) return block.text;
    const sentence = block.text.slice(banner.start, banner.end);
    replaced.push({ text: sentence, replacement: neutralWording(sentence) });
    return splice(block.text, [{ ...banner, text: neutralWording(sentence) }]);
  });
  return { text, replaced };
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
