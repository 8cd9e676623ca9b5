// The lines that still take a file for the home of rules that have left it.

import {
  CLAUDE,
  claudePathsIn,
  hasClaudeFile,
  isInstructionFile,
  ownerOf,
  sharedPathsIn,
} from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { sum } from '../base/collections.ts';
import { type Files, textOf } from '../base/files.ts';
import { basename, child, dirname } from '../base/paths.ts';
import { notesOnMovedLines } from '../plan/moved-lines.ts';
import { openingsForClaude } from '../prose/banner.ts';
import { linesForClaude, staleLinesOfStub } from '../prose/misplaced.ts';
import { referencesOf } from '../references/index.ts';
import type { Reference, Use } from '../references/reference.ts';
import { IMPORT_LINE, parseMarkdown } from '../syntax/markdown.ts';
import { rulesOf } from '../syntax/rules.ts';
import type { Tree } from '../tree/tree.ts';
import type { Item, ItemKind } from './item.ts';
import { lineItem } from './item.ts';

const KINDS: Record<Use, ItemKind | undefined> = {
  syncs: 'reader',
  prints: 'reader',
  ships: 'reader',
  compares: 'reader',
  reads: 'reader',
  guards: 'reader',
  points: 'reference',
  'describes-link': 'reference',
  links: 'reference',
  cites: 'reference',
  unknown: 'reference',
  foreign: undefined,
};

function isStale({ path, text, use, by, targets }: Reference, tree: Tree): boolean {
  const hasMoved = (folder: string): boolean =>
    sharedPathsIn(folder).some((shared) => tree.importChainOf(shared).length > 0) ||
    (tree.text(child(folder, AGENTS)) !== undefined && !hasClaudeFile(tree.before, folder));
  // An import still brings the rules through the stub, unless it now goes round in a circle.
  if (IMPORT_LINE.test(text))
    return basename(path) === AGENTS && targets.includes(child(dirname(path), CLAUDE)) && hasMoved(dirname(path));
  // A list that has both names treats both files alike, and an entry for the link is a migration's own.
  const isLink = (target: string): boolean => tree.before.entry(target)?.kind === 'link';
  if (use === 'guards' && (tree.text(path)?.includes(AGENTS) || (targets[0] && targets.every(isLink)))) return false;
  // Where CLAUDE.md has been deleted, the name leads to no file.
  if (by === 'no-own-file')
    return /(?<![\w/\\.-])(?:\.claude\/)?CLAUDE\.md/.test(text) && hasMoved(tree.scope.homeOf(dirname(path)));
  const isAboutOwnFolder = (target: string): boolean => isInstructionFile(path) && ownerOf(path) === ownerOf(target);
  return targets.some(
    (target) =>
      isInstructionFile(target) &&
      hasMoved(ownerOf(target)) &&
      (basename(target) === CLAUDE || use === 'describes-link' || (use === 'points' && isAboutOwnFolder(target))),
  );
}

export function referenceItems(tree: Tree): Item[] {
  return referencesOf(tree).flatMap((reference) => {
    const { path, line, text, use, by } = reference;
    const message = reference.note?.(reference);
    const kind = by === 'no-own-file' ? 'reference' : KINDS[use];
    return kind && isStale(reference, tree)
      ? {
          kind,
          path,
          line,
          message: message && `${message.reason} ${message.remedy}`,
          quotes: [{ path, line, text: text.trim() }],
        }
      : [];
  });
}

/** The sentences with which an AGENTS.md still says that it is for Claude Code. */
export function openingItems(path: string, text: string): Item[] {
  return openingsForClaude(parseMarkdown(text)).map((found) => ({
    kind: 'reference',
    path,
    line: found.line,
    quotes: [{ path, ...found }],
  }));
}

/** The lines that were right before the move, in a folder's stub and in its AGENTS.md. `earlier` are some old states. */
export function misplacedItems(tree: Tree, folder: string, earlier: readonly Files[]): Item[] {
  const [stub, shared] = [child(folder, CLAUDE), child(folder, AGENTS)];
  const textAt = (path: string): string => textOf(tree.before.entry(path)) ?? '';
  const notes = [
    ...(tree.importChainOf(shared).length > 0 ? staleLinesOfStub(stub, textAt(stub)) : []),
    ...linesForClaude(shared, textAt(shared)),
  ];
  const rulesForClaude = (files: Files): number =>
    sum(claudePathsIn(folder).map((path) => rulesOf(textOf(files.entry(path)) ?? '').length));
  const beforeMove = earlier.find((files) => rulesForClaude(files) > rulesForClaude(tree.before));
  if (beforeMove) notes.push(...notesOnMovedLines(tree, folder, beforeMove, notes));
  return notes.map(({ path, line = 1, reason, remedy }) => ({
    ...lineItem('reference', path, line, textAt(path)),
    message: `${reason} ${remedy}`,
  }));
}
