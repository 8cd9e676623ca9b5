/** A half-open range of string offsets. */
export interface Range {
  start: number;
  end: number;
}

export interface Edit extends Range {
  text: string;
}

/** Input that a parser refuses, such as nesting beyond its limit. The message is the cause. */
export class UnparsableError extends Error {}

export const BOM = '\uFEFF';

/** The deepest nesting accepted in Markdown, JSON and shell. */
export const MAX_DEPTH = 64;

/** A file of nothing but tiny blocks would take a hundred times its size in memory. */
export const MOST_LINES = 150_000;

/** Applies edits by their original offsets. Where two overlap, the text of both is removed. */
export function splice(source: string, edits: readonly Edit[]): string {
  let result = '';
  let cursor = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += source.slice(cursor, Math.max(cursor, edit.start)) + edit.text;
    cursor = Math.max(cursor, edit.end);
  }
  return result + source.slice(cursor);
}

/** The line end that a text uses first. */
export function lineEndOf(text: string): string {
  return text[text.indexOf('\n') - 1] === '\r' ? '\r\n' : '\n';
}

export function withLineEnd(text: string, lineEnd: string): string {
  return text.replace(/\r?\n/g, lineEnd);
}

export function withoutBom(text: string): string {
  return text.startsWith(BOM) ? text.slice(1) : text;
}

export function terminated(text: string, lineEnd: string): string {
  return text === '' || text.endsWith('\n') ? text : text + lineEnd;
}

/** The 1-based line that holds an offset. */
export function lineAt(text: string, offset: number): number {
  let line = 1;
  for (let at = text.indexOf('\n'); at !== -1 && at < offset; at = text.indexOf('\n', at + 1)) line += 1;
  return line;
}

export function lineStart(text: string, offset: number): number {
  return offset === 0 ? 0 : text.lastIndexOf('\n', offset - 1) + 1;
}

/** The offset after the line end that follows an offset. */
export function nextLineStart(text: string, offset: number): number {
  return text.indexOf('\n', offset) + 1 || text.length;
}

/** Drops trailing characters of a set; a `[…]+$` pattern would take quadratic time on a long run of them. */
export function trimEndOf(text: string, characters: string): string {
  let end = text.length;
  while (end > 0 && characters.includes(text.charAt(end - 1))) end -= 1;
  return text.slice(0, end);
}

/** Patterns with Unicode classes are slow to compile, and plain English needs none. */
export function isAscii(text: string): boolean {
  return !/[^\0-\x7f\uE000]/.test(text);
}

export function wordSet(words: string): Set<string> {
  return new Set(words.trim().split(/\s+/));
}

/** A number with commas. `toLocaleString` would load the locale data, which takes a tenth of a small run. */
export function grouped(count: number): string {
  return String(count).replace(/\B(?=(?:\d{3})+$)/g, ',');
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${grouped(count)} ${count === 1 ? noun : plural}`;
}

/** Like `lineAt`, for many offsets in one text. */
export function lineFinder(text: string): (offset: number) => number {
  const ends = Array.from(text.matchAll(/\n/g), ({ index }) => index);
  return (offset: number): number => {
    let low = 0;
    let high = ends.length;
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ends[middle] ?? 0) < offset) low = middle + 1;
      else high = middle;
    }
    return low + 1;
  };
}

/** A text as a pattern that matches only itself. */
export function escaped(text: string): string {
  return text.replace(/\W/g, '\\$&');
}

/** A word as a shell would have to be given it. */
export function shellWord(word: string): string {
  return /^[\w@%+=:,./-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** The first few of some items, and how many more there are. */
export function listed(items: readonly string[], shown: number): string {
  return items.slice(0, shown).join(', ') + (items.length > shown ? ` and ${grouped(items.length - shown)} more` : '');
}

/** Undefined where a parser refuses the text. */
export function unlessUnparsable<T>(read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (error instanceof UnparsableError) return undefined;
    throw error;
  }
}

/** Runs something recursive, and refuses the text for `cause` where that overflows the stack. */
export function withinStack<T>(cause: string, read: () => T): T {
  try {
    return read();
  } catch (error) {
    throw error instanceof RangeError ? new UnparsableError(cause) : error;
  }
}

/** The beginning of a text, in quotes and on one line. */
export function quoted(text: string, length = 50): string {
  const words = text
    .slice(0, length * 4)
    .replace(/\s+/g, ' ')
    .trim();
  return `“${words.slice(0, length).trimEnd()}${words.length > length ? '…' : ''}”`;
}

/** "A, B and C". */
export function joined(items: readonly string[]): string {
  return items.length > 1 ? `${items.slice(0, -1).join(', ')} and ${items.at(-1)}` : (items[0] ?? '');
}
