// The lines that still take a file for the home of rules that have left it.

import { CLAUDE, hasClaudeFile, isInstructionFile, ownerOf, sharedPathsIn } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { textOf } from '../base/files.ts';
import { basename, child, dirname } from '../base/paths.ts';
import { openingsForClaude } from '../prose/banner.ts';
import { lineSendingToAgents } from '../prose/pointers.ts';
import { referencesOf } from '../references/index.ts';
import type { Reference, Use } from '../references/reference.ts';
import { IMPORT_LINE, parseMarkdown } from '../syntax/markdown.ts';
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
  if (IMPORT_LINE.test(text)) return false;
  // A list that has both names treats both files alike.
  if (use === 'guards' && tree.text(path)?.includes(AGENTS)) return false;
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

/** A sentence below the import that still tells Claude Code to read AGENTS.md. */
export function pointerItems(tree: Tree, folder: string): Item[] {
  const path = child(folder, CLAUDE);
  const text = textOf(tree.before.entry(path)) ?? '';
  const line = lineSendingToAgents(text);
  if (!line || tree.importChainOf(child(folder, AGENTS)).length === 0) return [];
  const message = 'The import has loaded AGENTS.md already, so delete what only points there.';
  return [{ ...lineItem('reference', path, line, text), message }];
}
