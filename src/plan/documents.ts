import { CLAUDE, isInstructionFile, NAMES_EITHER, ownerOf } from '../agents/claude/files.ts';
import { otherAgentOf } from '../agents/index.ts';
import { AGENTS } from '../agents/shared.ts';
import { child } from '../base/paths.ts';
import { statementIn } from '../prose/arrangement.ts';
import { isOnlyATitle } from '../prose/headings.ts';
import { type Removed, removeSentences } from '../prose/removal.ts';
import type { Language, Meaning } from '../prose/shapes/template.ts';
import { isShippedText } from '../references/product.ts';
import type { Reference } from '../references/reference.ts';
import type { Block } from '../syntax/markdown.ts';
import { isPlan, isProse } from '../tree/file-kinds.ts';
import { destinationOf, linkTargetOf } from '../tree/links.ts';
import type { Tree } from '../tree/tree.ts';
import { locate } from './references.ts';

/** The documents that now hold a line which names one of the repository's own files, and which are meant to be true today. */
export function documentsAmong(references: readonly Reference[], tree: Tree): string[] {
  const own = references.filter(
    ({ use, by, path }) => use !== 'foreign' && by !== 'payload' && (isProse(path) || otherAgentOf(path)),
  );
  return [...new Set(locate(own, tree).flatMap(({ at }) => at?.path ?? []))];
}

/** A document without its sentences about the link or copy between its folder's two files, as far as those were true. */
export function withoutStatements(tree: Tree, path: string, meanings: Meaning[]): Removed {
  const text = tree.text(path) ?? '';
  const folder = tree.scope.homeOf(ownerOf(path));
  const paths = [AGENTS, CLAUDE].map((name) => child(folder, name));
  const untouched = { text, edits: [], sentences: [] };
  const isAboutThem = tree.migrated.has(folder) && !isShippedText(path) && (isInstructionFile(path) || !isPlan(path));
  if (!isAboutThem || !paths.every((file) => tree.before.entry(file))) return untouched;
  const link = [AGENTS, CLAUDE].find((name) => {
    const own = child(folder, name);
    return linkTargetOf(tree.before.entry(own)) !== undefined && paths.includes(destinationOf(tree, own).path);
  });
  const arrangement = { folder, source: path, link, isInRules: paths.includes(path) };
  const removed = removeSentences(text, {
    mention: NAMES_EITHER,
    goes: (sentence: string): Language | undefined =>
      meanings.map((meaning) => statementIn(sentence, meaning, arrangement)).find(Boolean),
    isFrame: (heading: Block): boolean => heading.level > 1 && isOnlyATitle(heading, ''),
  });
  return removed.text.trim() === '' ? untouched : removed;
}
