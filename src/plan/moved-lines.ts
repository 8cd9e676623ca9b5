// The lines that were right before some rules moved, and may not be now. A run and `finish` both list them.

import { CLAUDE, CLAUDE_FOLDER, DOT_CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { type Files, textAt, textOf } from '../base/files.ts';
import type { Note } from '../base/messages.ts';
import { child, resolve } from '../base/paths.ts';
import { claimsOfStub, type Line, linesNamingClaude, linesOfSplitFile, linesWithOldPaths } from '../prose/misplaced.ts';
import type { Tree } from '../tree/tree.ts';
import { surroundingsOf } from './merging/driver.ts';
import { keepsSection } from './moves.ts';

const linesOf = (text = ''): Line[] => text.split('\n').map((words, at) => ({ words, line: at + 1 }));

/** Links are respelled when their text leaves `.claude/`. A path in a code span may have been meant otherwise. */
function notesOnPaths(tree: Tree, folder: string, earlier: Files): Note[] {
  const source = textOf(earlier.entry(child(folder, DOT_CLAUDE)));
  if (!source || textOf(tree.files.entry(child(folder, DOT_CLAUDE)))) return [];
  const isIn = (base: string, written: string): boolean => tree.files.entry(resolve(base, written)) !== undefined;
  const worksOnlyThere = (written: string): boolean =>
    source.includes(`\`${written}\``) && isIn(child(folder, CLAUDE_FOLDER), written) && !isIn(folder, written);
  return [AGENTS, CLAUDE]
    .map((name) => child(folder, name))
    .flatMap((path) => linesWithOldPaths(path, linesOf(tree.text(path)), worksOnlyThere));
}

/** `earlier` has the files before the move. The lines that are `noted` get no second note. */
export function notesOnMovedLines(tree: Tree, folder: string, earlier: Files, noted: readonly Note[]): Note[] {
  const shared = child(folder, AGENTS);
  const stub = child(folder, CLAUDE);
  const earlierText = textAt(earlier, shared) ?? '';
  if (tree.text(shared) === earlierText) return [];
  const known = new Set(earlierText.split('\n'));
  const moved = linesOf(tree.text(shared)).filter(({ words }) => !known.has(words));
  const unnoted = (path: string, lines: Line[]): Line[] =>
    lines.filter(({ line }) => !noted.some((note) => note.path === path && note.line === line));
  return [
    ...linesNamingClaude(shared, unnoted(shared, moved), surroundingsOf(tree, folder)),
    ...(keepsSection(tree, folder) ? linesOfSplitFile(shared, moved) : []),
    ...claimsOfStub(stub, unnoted(stub, linesOf(textOf(tree.files.entry(stub))))),
    ...notesOnPaths(tree, folder, earlier),
  ];
}
