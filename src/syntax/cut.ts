import { type Edit, lineStart, nextLineStart, type Range } from './text.ts';

/** Joins ranges that have only separators between them. */
function adjoined(text: string, ranges: readonly Range[]): Range[] {
  const result: Range[] = [];
  for (const { start, end } of ranges.toSorted((a, b) => a.start - b.start)) {
    const last = result.at(-1);
    if (last && (start <= last.end || /^[ \t;]*$/.test(text.slice(last.end, start))))
      last.end = Math.max(last.end, end);
    else result.push({ start, end });
  }
  return result;
}

const isBlank = (text: string): boolean => text.trim() === '';

/** The whole lines of a statement that has them to itself, with the comment above that only described it. */
function linesOf(
  text: string,
  { start, end }: Range,
  comment: RegExp,
  isCut: (offset: number) => boolean,
): Range | undefined {
  const first = lineStart(text, start);
  const after = nextLineStart(text, end - 1);
  const rest = text.slice(end, after).replace(/^[ \t]*;/, '');
  if (!isBlank(text.slice(first, start)) || !(isBlank(rest) || comment.test(rest))) return undefined;
  const lineAbove = (offset: number): string => text.slice(lineStart(text, offset - 1), offset);
  let top = first;
  while (top > 0 && comment.test(lineAbove(top)) && !lineAbove(top).startsWith('#!')) top = lineStart(text, top - 1);
  const nextLine = text.slice(after, nextLineStart(text, after));
  const standsAlone = isBlank(nextLine) || comment.test(nextLine) || isCut(after + nextLine.search(/\S/));
  const isHeader = top === 0 || lineAbove(top).startsWith('#!');
  const isAboutIt =
    standsAlone &&
    (!isHeader ||
      (top < first &&
        /agents|claude/i.test(text.slice(top, first)) &&
        !/licen[cs]e|copyright|shellcheck/i.test(text.slice(top, first))));
  return { start: isAboutIt ? top : first, end: after };
}

/** The edits that cut statements out of code, with their separators, their comments and the blank lines that would double. */
export function cutStatements(text: string, statements: readonly Range[], comment: RegExp): Edit[] {
  const ranges = adjoined(text, statements);
  const starts = new Set(ranges.map(({ start }) => start));
  const edits: Edit[] = [];
  const lines: Range[] = [];
  for (const range of ranges) {
    const own = linesOf(text, range, comment, (offset) => starts.has(offset));
    const last = lines.at(-1);
    if (own && last && isBlank(text.slice(last.end, own.start))) last.end = own.end;
    else if (own) lines.push(own);
    else {
      const following = /^[ \t]*;(?!;)[ \t]*/.exec(text.slice(range.end, range.end + 80))?.[0].length;
      const preceding = following
        ? 0
        : (/;?[ \t]*$/.exec(text.slice(Math.max(0, range.start - 20), range.start))?.[0].length ?? 0);
      edits.push({ start: range.start - preceding, end: range.end + (following ?? 0), text: '' });
    }
  }
  for (let { start, end } of lines) {
    const above = text.slice(lineStart(text, Math.max(0, start - 1)), start);
    const below = text.slice(end, nextLineStart(text, end));
    if (isBlank(below) && below !== '' && (isBlank(above) || /(?:\{|:|\bthen|\bdo)\s*$/.test(above.slice(-20))))
      end += below.length;
    else if (isBlank(above) && /^\s*(?:$|\}|fi\b|done\b)/.test(below)) start -= above.length;
    edits.push({ start, end, text: '' });
  }
  return edits;
}
