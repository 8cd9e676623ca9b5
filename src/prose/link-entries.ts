// Entries of a file tree or a table that only show one of the two files as a link to the other, or a copy of it.
import { EITHER_NAME } from '../agents/claude/files.ts';
import type { Block } from '../syntax/markdown.ts';
import type { Edit } from '../syntax/text.ts';
import { describesWorkaround } from './arrangement.ts';
import { namesBeside } from './file-tree.ts';

export interface LinkEntry {
  /** The file that the entry is for. */
  name: string;
  /** For an entry of a tree, the names beside it. */
  siblings?: string[];
  /** Within the block. */
  edits: Edit[];
}

const FIRST_NAME = new RegExp(String.raw`^[\s│├└─|+\x60*[-]*(${EITHER_NAME})(?![\w.-])`);
const ARROW = new RegExp(String.raw`(?:-+>|→|⟶)(?=\W*${EITHER_NAME})`);
const LONGEST_ENTRY = 300;

function onlyShowsLink(line: string, name: string): boolean {
  const words = line
    .slice(line.indexOf(name))
    .replace(/\]\([^()\s]*\)/g, '')
    .replace(ARROW, ' symlink to ');
  return describesWorkaround(words.replace(/[|#()[\]]/g, ' '), false) === 'only';
}

/** A formatter pads a table to its widest cells, and would narrow it once that row is gone. */
function setsWidth(row: string, rows: string[]): boolean {
  const isFull = (line: string, column: number): boolean => /^ \S.*\S $/.test(line.split('|')[column] ?? '');
  const others = rows.filter((other, at) => other !== row && at !== 1);
  return (
    rows.every(({ length }) => length === row.length) &&
    row.split('|').some((_, column) => isFull(row, column) && !others.some((other) => isFull(other, column)))
  );
}

/** The edits that take a line out of a tree; none where other lines would have to be drawn anew. */
function withoutBranch(lines: RegExpExecArray[], at: number): Edit[] {
  const [previous, own, next] = [lines[at - 1], lines[at], lines[at + 1]];
  if (!own || /^[\s│|]*#/.test(next?.[0] ?? '')) return [];
  const gone = { start: own.index, end: own.index + own[0].length, text: '' };
  const column = own[0].indexOf('└');
  if (column === -1) return [gone];
  if (previous?.[0][column] !== '├') return [];
  const start = previous.index + column;
  return [{ start, end: previous.index + previous[0].length, text: `└${previous[0].slice(column + 1)}` }, gone];
}

/** Those entries of a block, where the other file has an entry too, which stays. */
export function linkEntriesIn({ kind, text }: Block): LinkEntry[] {
  if (kind !== 'code' && kind !== 'table') return [];
  const lines = [...text.matchAll(/.+(?:\r?\n)?/g)];
  const rows = lines.map(([line]) => line.trimEnd());
  return lines.flatMap(({ 0: line, index }, at): LinkEntry[] => {
    const name = FIRST_NAME.exec(line)?.[1];
    if (!name || line.length > LONGEST_ENTRY || !onlyShowsLink(line.trimEnd(), name)) return [];
    if (kind === 'table') {
      const hasOther = rows.some((row) => (FIRST_NAME.exec(row)?.[1] ?? name) !== name);
      const edits = [{ start: index, end: index + line.length, text: '' }];
      return at > 1 && hasOther && !setsWidth(line.trimEnd(), rows) ? [{ name, edits }] : [];
    }
    const siblings = namesBeside(text, index + line.indexOf(name));
    const hasOther = siblings?.some((other) => other !== name && FIRST_NAME.test(other));
    const edits = hasOther ? withoutBranch(lines, at) : [];
    return edits.length > 0 ? [{ name, siblings, edits }] : [];
  });
}
