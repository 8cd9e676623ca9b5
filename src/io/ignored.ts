import { CLAUDE, CLAUDE_RULES, DOT_CLAUDE, ownerOf } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import type { Files } from '../base/files.ts';
import { ancestorsOf, child } from '../base/paths.ts';
import { gitFields, gitSearchNow, nulTerminated } from './git.ts';
import type { GitIndex } from './git-index.ts';

/** Tells whether git would ignore a file that a plan adds to one of some folders. Git is asked once for each name. */
export function newFileTest(root: string, folders: string[], files: Files, index: GitIndex): (path: string) => boolean {
  // Git refuses to answer for a path behind a link.
  const isBehindLink = (folder: string, name: string): boolean =>
    ancestorsOf(name)
      .slice(1)
      .some((inner) => files.entry(child(folder, inner))?.kind === 'link');
  const ignoredWith = memoize((name: string): Set<string> => {
    const open = [...new Set(folders)].filter((folder) => !isBehindLink(folder, name));
    return ignoredNow(
      root,
      open.map((folder) => child(folder, name)).filter((path) => !index.matched(path)),
    );
  });
  return (path: string): boolean => {
    const name = [CLAUDE_RULES, DOT_CLAUDE, CLAUDE, AGENTS].find((one) => path === child(ownerOf(path), one));
    return name !== undefined && ignoredWith(name).has(path);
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
