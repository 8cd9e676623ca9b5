import { DOT_CLAUDE } from '../agents/claude/files.ts';
import { claude } from '../agents/claude/index.ts';
import { repositorySettings } from '../agents/codex/config.ts';
import { codex } from '../agents/codex/index.ts';
import { AGENTS } from '../agents/shared.ts';
import { oncePer, sum } from '../base/collections.ts';
import { type Files, textOf } from '../base/files.ts';
import type { Location } from '../base/messages.ts';
import { ancestorsOf, child } from '../base/paths.ts';
import type { Tree } from '../tree/tree.ts';
import { checkoutOf } from './reach.ts';

// What the two main agents miss of the AGENTS.md files, by their load models.

const fromAboveIn = oncePer((tree: Tree) =>
  oncePer((files: Files) =>
    claude.readers.find(({ id }) => id === 'claude-in-subfolder')?.arrivalsIn(checkoutOf(tree, files)),
  ),
);

/** Whether Claude Code, started in a start folder below a folder, goes without that folder's AGENTS.md. */
export function missesFromAbove(tree: Tree, files: Files, folder: string): boolean {
  const link = files.entry(child(folder, DOT_CLAUDE));
  // The repository has the link, although this checkout cannot.
  if (tree.scope.startsBelow(folder).length === 0 || (link?.kind === 'link' && link.asText)) return false;
  const { path: shared, entry } = tree.follow(child(folder, AGENTS), files);
  return Boolean(textOf(entry)?.trim()) && !fromAboveIn(tree)(files)?.(folder)?.some(({ path }) => path === shared);
}

/** The files that Codex cuts, or has no room for, each with the size of the chain that ends in it. */
export function cutChainsOf(tree: Tree, files: Files): (Location & { bytes: number })[] {
  const arrivalsIn = codex.readers[0]?.arrivalsIn(checkoutOf(tree, files));
  const settingsIn = repositorySettings(files);
  const textIn = (folder: string): string => textOf(tree.follow(child(folder, AGENTS), files).entry) ?? '';
  return tree.scope.folders.filter(tree.scope.isWithinLimits).flatMap((folder) => {
    const [arrival] = arrivalsIn?.(folder) ?? [];
    if ((arrival && arrival.cutAt === undefined) || textIn(folder).trim() === '') return [];
    const bytes = sum([...ancestorsOf(folder), folder].map((outer) => Buffer.byteLength(textIn(outer))));
    const { maxBytes } = settingsIn(folder);
    return (maxBytes > 0 && bytes > maxBytes) || arrival
      ? { path: child(folder, AGENTS), line: arrival?.cutAt ?? 1, bytes }
      : [];
  });
}
