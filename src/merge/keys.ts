import { NEGATIVE_SIGN } from '../prose/subjects.ts';
import { type Block, headingText } from '../syntax/markdown.ts';
import type { Node } from '../syntax/outline.ts';
import { plainWordsOf } from '../syntax/plain-bullets.ts';
import { isAscii } from '../syntax/text.ts';

/** A heading without its case, numbering, decoration and punctuation. */
export function headingKey(block: Block): string {
  const text = headingText(block).normalize().toLowerCase();
  const words = text
    .replace(/^\d+(?:\.\d+)*[.)]\s/, '')
    .match(isAscii(text) ? /[a-z\d]+[+#]*|[<>]/g : /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*[+#]*|[<>≤≥]/gu);
  return (NEGATIVE_SIGN.test(text) ? '! ' : '') + (words?.join(' ') ?? text);
}

/** Beside a table's bar, or in a script without spaces, a space is only wrapping. */
const UNSPACED = /[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|]/;
const SPACE_BESIDE_UNSPACED = new RegExp(`(?<=${UNSPACED.source}) | (?=${UNSPACED.source})`, 'g');

/** Equal for blocks that differ only in wrapping, list markers and Unicode form. */
export function keyOf(block: Block): string {
  if (block.kind === 'heading') return `# ${headingKey(block)}`;
  const plain = block.kind === 'bullet' ? plainWordsOf(block.text) : undefined;
  if (plain !== undefined) return plain;

  const text = block.text.normalize();
  if (block.kind === 'code') return `\`\`\`${codeOf(text)}`;
  // A step of a procedure is not the same as a note under the step before it.
  const spaced = (block.kind === 'ordered' ? text.replace(/\n {0,2}\d{1,9}[.)][ \t]/g, ' § ') : text)
    .replace(block.kind === 'quote' ? /\n[ \t]*>/g : /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]/gm, ' ')
    .replace(/\s{2,}|[^\S ]/g, ' ')
    .trim();
  const key = UNSPACED.test(spaced) ? spaced.replace(SPACE_BESIDE_UNSPACED, '') : spaced;
  // Indentation has a meaning in the code that a list item or managed block holds.
  return /^[ \t]*(?:```|~~~)/m.test(text)
    ? `${key}\n${codeOf(text)
        .match(/^ */gm)
        ?.map((indent) => indent.length)}`
    : key;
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
