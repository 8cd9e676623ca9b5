import { isBannerForAll } from '../prose/banner.ts';
import { wordsOfHeading } from '../prose/section-names.ts';
import { type Block, headingText, isComment } from '../syntax/markdown.ts';
import type { Node } from '../syntax/outline.ts';

/** A heading without its case, numbering, decoration and punctuation. */
export function headingKey(block: Block): string {
  return wordsOfHeading(headingText(block)).join(' ');
}

/** Beside a table's bar, or in a script without spaces, a space is only wrapping. */
const UNSPACED = /[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|]/;
const SPACE_BESIDE_UNSPACED = new RegExp(`(?<=${UNSPACED.source}) | (?=${UNSPACED.source})`, 'g');
/** A fenced block within a list item or a tool's block, or a code span. */
const CODE = /((?=```|~~~)(?<=\n[ \t]*)(?:```|~~~).*\n[\s\S]*?(?:```|~~~)|``[^`].{0,500}?``|`[^`]{1,2000}`)/;
const PLAIN_MARKS: Record<string, string> = { '–': '-', '‘': "'", '’': "'", '“': '"', '”': '"' };
/** Parts the steps of a procedure, which are not the same as notes under the step before them. */
export const STEP = ' § ';

function proseKey(text: string, { kind }: Block): string {
  const spaced = (kind === 'ordered' ? text.replace(/\n {0,2}\d{1,9}[.)][ \t]/g, STEP) : text)
    .replace(kind === 'quote' ? /\n[ \t]*>/g : /\n[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]/g, ' ')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .replace(/ ?— ?| (?:–|--) /g, ' - ')
    .replace(/[–‘’“”]/g, (mark) => PLAIN_MARKS[mark] ?? mark);
  return UNSPACED.test(spaced) ? spaced.replace(SPACE_BESIDE_UNSPACED, '') : spaced;
}

/** Equal for blocks that differ only in wrapping, Unicode form, and the style of list markers, dashes and quotes. */
export function keyOf(block: Block): string {
  if (block.kind === 'heading') return `# ${headingKey(block)}`;
  const text = block.text.normalize();
  if (block.kind === 'code') return `\`\`\`${codeOf(text)}`;
  const codeKey = (code: string): string =>
    /^(?:```|~~~)/.test(code) ? `\`\`\`${codeOf(code)}\`\`\`` : code.replace(/\s*\n\s*/g, ' ');
  return text
    .replace(/^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]/, '')
    .split(CODE)
    .map((part, at) => (at % 2 === 0 ? proseKey(part, block) : codeKey(part)))
    .join('')
    .trim();
}

function codeOf(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd());
  return lines
    .filter((line) => !/^\s*(?:```|~~~)/.test(line))
    .join('\n')
    .trimEnd();
}

/** Rules and definitions are not compared: the first only shape the text, and the second follow it. */
export function isCompared({ block }: Node): boolean {
  return block.kind !== 'rule' && block.kind !== 'definition';
}

/** Whether a block tells its reader something, unlike a heading, a comment or a banner. */
export function isRule(block: Block): boolean {
  return (
    !['heading', 'rule', 'front-matter', 'definition'].includes(block.kind) &&
    !isComment(block) &&
    !isBannerForAll(block)
  );
}
