import { groupBy } from '../../src/base/collections.ts';
import { ancestorsOf, dirname, isOutside, isWithin, resolve } from '../../src/base/paths.ts';
import { type Import, importsOfText } from '../../src/syntax/imports.ts';
import { trimEndOf, unlessUnparsable } from '../../src/syntax/text.ts';
import { accepts } from '../../src/tree/accepted.ts';
import { agentFileIn, folderOfRules } from '../../src/tree/agent-files.ts';
import { isMarkdown } from '../../src/tree/file-kinds.ts';
import { destinationOf } from '../../src/tree/links.ts';
import type { Tree } from '../../src/tree/tree.ts';

/** A link, or the imports in a file, that lead to nothing. */
export interface Dangling {
  path: string;
  /** Empty for a link. */
  imports: Import[];
  targets: string[];
}

/** `@scope/package` and `@someone` are no paths, and a personal file need not be there. */
const IS_PATH = /^\.\.?\/|\.(?:mdx?|mdc|txt)$/i;
const IS_PERSONAL = /^~|\blocal\b/;

/**
 * Among the committed files with rules, and the documents that they import. What git ignores, or what lies outside the
 * repository or in a submodule that is not checked out, may be there for others.
 */
export function danglingIn(tree: Tree): Dangling[] {
  const { snapshot, scope, before } = tree;
  const own = [...snapshot.paths, ...snapshot.agentPaths].filter((path) => {
    const folder = folderOfRules(tree, path);
    return folder !== undefined && !scope.isPayload(folder) && scope.isWithinLimits(folder) && tree.isShared(path);
  });
  const absent = snapshot.submodules.filter((folder) => before.list(folder).length === 0);
  const isMissing = (path: string): boolean => {
    const real = tree.follow(path, before);
    return !real.entry && !isOutside(real.path) && !absent.some((folder) => isWithin(folder, real.path));
  };
  const found: { path: string; target: string; written?: Import }[] = [];
  const paths = new Set(own);
  for (const path of paths) {
    if (before.entry(path)?.kind === 'link') {
      const { path: target } = destinationOf(tree, path);
      if (isMissing(target)) found.push({ path, target });
      continue;
    }
    const agent = agentFileIn(tree, path)?.agent;
    const expands = agent ? agent.expandsImports : isMarkdown(path);
    for (const written of (expands && unlessUnparsable(() => importsOfText(tree.text(path) ?? ''))) || []) {
      const name = trimEndOf(written.target, '.,:;!?)]`');
      const target = resolve(dirname(path), name);
      if (!IS_PATH.test(name) || IS_PERSONAL.test(name) || isOutside(target)) continue;
      if (isMissing(target)) {
        if (!accepts(before, path, 'dangling')) found.push({ path, target, written });
      } else if (
        folderOfRules(tree, target) === undefined &&
        before.entry(target)?.kind === 'file' &&
        tree.isShared(target)
      )
        paths.add(target);
    }
  }
  // Git refuses to answer for a path behind a link.
  const isAskable = (path: string): boolean =>
    ancestorsOf(path).every((folder) => before.entry(folder)?.kind !== 'link');
  const ignored = snapshot.ignoredAmong(found.map(({ target }) => target).filter(isAskable));
  const dead = snapshot.isSparse ? [] : found.filter(({ target }) => !ignored.has(target));
  return [...groupBy(dead, ({ path }) => path)].map(([path, same]) => ({
    path,
    imports: same.flatMap(({ written }) => written ?? []),
    targets: same.map(({ target }) => target),
  }));
}
