import { CLAUDE, CLAUDE_FOLDER, DOT_CLAUDE, ownerOf } from '../src/agents/claude/files.ts';
import { textAt, textOf } from '../src/base/files.ts';
import { type Note, noteMessage } from '../src/base/messages.ts';
import { child, resolve } from '../src/base/paths.ts';
import { surroundingsOf } from '../src/plan/merging/driver.ts';
import { homesOfMovedRules, keepsSection } from '../src/plan/moves.ts';
import { notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { bannerOf, openingsForClaude } from '../src/prose/banner.ts';
import {
  type Line,
  linesForClaude,
  linesNamingClaude,
  linesOfSplitFile,
  linesWithOldPaths,
} from '../src/prose/misplaced.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { quoted, unlessUnparsable } from '../src/syntax/text.ts';
import type { Tree } from '../src/tree/tree.ts';

const reword = noteMessage('stale-mention', (words: string) => ({
  reason: `${quoted(words, 70)} may be out of date now that the rules are in AGENTS.md.`,
  remedy: 'Reword it if so.',
}));

const linesOf = (text: string): Line[] => text.split('\n').map((words, at) => ({ words, line: at + 1 }));

function openingNotes(path: string, text: string): Note[] {
  const document = /claude|\.ai\/code/i.test(text) ? unlessUnparsable(() => parseMarkdown(text)) : undefined;
  const openings = document && !bannerOf(document) ? openingsForClaude(document) : [];
  return openings.map(({ line, text: words }) => reword({ path, line }, words));
}

function notesOnSharedFile(tree: Tree, path: string): Note[] {
  const folder = ownerOf(path);
  const text = tree.text(path) ?? '';
  const earlierText = textAt(tree.before, path) ?? '';
  const notes = [...openingNotes(path, text), ...linesForClaude(path, text)];
  if (text === earlierText) return notes;
  const earlier = new Set(earlierText.split('\n'));
  const moved = linesOf(text).filter(({ words }) => !earlier.has(words));
  const unnoted = moved.filter(({ line }) => !notes.some((note) => note.line === line));
  return [
    ...notes,
    ...linesNamingClaude(path, unnoted, surroundingsOf(tree, folder)),
    ...(keepsSection(tree, folder) ? linesOfSplitFile(path, moved) : []),
  ];
}

/** Links are respelled when their text leaves `.claude/`. A path in a code span may have been meant otherwise. */
function notesOnPaths(tree: Tree, shared: string): Note[] {
  const { before } = tree;
  const folder = ownerOf(shared);
  const source = textOf(before.entry(child(folder, DOT_CLAUDE)));
  if (!source || textOf(tree.files.entry(child(folder, DOT_CLAUDE)))) return [];
  const isIn = (base: string, written: string): boolean => tree.files.entry(resolve(base, written)) !== undefined;
  const worksOnlyThere = (written: string): boolean =>
    source.includes(`\`${written}\``) && isIn(child(folder, CLAUDE_FOLDER), written) && !isIn(folder, written);
  return [shared, child(folder, CLAUDE)].flatMap((path) =>
    linesWithOldPaths(path, linesOf(tree.text(path) ?? ''), worksOnlyThere),
  );
}

/** Lists the lines that were right in their old file, and may not be in the new one. */
export const movedLines: Transform = {
  id: 'mention',
  phase: 'references',
  run: (tree: Tree): Proposal[] =>
    homesOfMovedRules(tree)
      .flatMap((path) => [...notesOnSharedFile(tree, path), ...notesOnPaths(tree, path)])
      .map(notice),
};
