import { CLAUDE, CLAUDE_RULES, DOT_CLAUDE, ownerOf } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import type { Files } from '../base/files.ts';
import { ancestorsOf, child } from '../base/paths.ts';
import { gitFields, gitSearchNow, nulTerminated } from './git.ts';
import type { GitIndex } from './git-index.ts';

/** Tells whether git would ignore a file that a plan adds to one of some folders. Git is asked for many at once. */
export function newFileTest(root: string, folders: string[], files: Files, index: GitIndex): (path: string) => boolean {
  // Git refuses to answer for a path behind a link.
  const isBehindLink = (folder: string, name: string): boolean =>
    ancestorsOf(name)
      .slice(1)
      .some((inner) => files.entry(child(folder, inner))?.kind === 'link');
  const newPaths = (some: string[], names: string[]): string[] =>
    names.flatMap((name) =>
      some
        .filter((folder) => !index.matched(child(folder, name)) && !isBehindLink(folder, name))
        .map((folder) => child(folder, name)),
    );
  const all = [...new Set(folders)];
  // Often the root is the only folder that gets a file in its `.claude`.
  const usual = memoize(() =>
    ignoredNow(root, [...newPaths(all, [CLAUDE, AGENTS]), ...newPaths(['.'], [DOT_CLAUDE, CLAUDE_RULES])]),
  );
  const below = memoize((name: string) => ignoredNow(root, newPaths(all, [name])));
  return (path: string): boolean => {
    const folder = ownerOf(path);
    const name = [CLAUDE, AGENTS, DOT_CLAUDE, CLAUDE_RULES].find((one) => path === child(folder, one));
    if (name === undefined) return false;
    return (name === CLAUDE || name === AGENTS || folder === '.' ? usual(undefined) : below(name)).has(path);
  };
}

const CHECK_IGNORE = ['check-ignore', '--no-index', '--stdin', '-z'];
/** A leading `./` keeps git from reading a name as a pathspec with magic. */
const asPaths = (paths: readonly string[]): string => nulTerminated(paths.map((path) => `./${path}`));
const fromRoot = (paths: string[]): string[] => paths.map((path) => path.slice(2));

export async function ignoredOf(root: string, paths: readonly string[]): Promise<Set<string>> {
  return new Set(fromRoot(await gitFields(root, CHECK_IGNORE, { input: asPaths(paths), accept: [1] })));
}

export function ignoredNow(root: string, paths: readonly string[]): Set<string> {
  return new Set(paths.length > 0 ? fromRoot(gitSearchNow(root, CHECK_IGNORE, asPaths(paths))) : []);
}
