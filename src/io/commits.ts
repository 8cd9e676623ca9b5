// Finds the commit that the work tree is compared with, and what was said since.
import { Refusal } from '../base/errors.ts';
import { git, gitFields, runGit } from './git.ts';
import type { Repository } from './repository.ts';

const NAMES = ['main', 'master', 'trunk'];
/** In full, as git would take a tag named `main` before the branch. */
const DEFAULT_BRANCHES = [
  'refs/remotes/origin/HEAD',
  ...['heads', 'remotes/origin'].flatMap((place) => NAMES.map((name) => `refs/${place}/${name}`)),
];
const FETCH_HISTORY =
  'Run `git fetch --unshallow origin "+refs/heads/*:refs/remotes/origin/*"`, or give actions/checkout `fetch-depth: 0`.';

async function answerOf(root: string, args: string[]): Promise<string | undefined> {
  const { stdout, exitCode } = await runGit(root, args);
  return (exitCode === 0 && stdout.toString().trim()) || undefined;
}

export const commitNamed = ({ root }: Repository, revision: string): Promise<string | undefined> =>
  answerOf(root, ['rev-parse', '--verify', '--quiet', '--end-of-options', `${revision}^{commit}`]);

/** The commit at which the current branch left the default one. */
export async function branchPointOf(repository: Repository): Promise<string | undefined> {
  for (const name of DEFAULT_BRANCHES) {
    const commit = await commitNamed(repository, name);
    if (commit) return answerOf(repository.root, ['merge-base', 'HEAD', commit]);
  }
  return undefined;
}

/** The commit that the user has named, or else the branch point. */
export async function baseOf(repository: Repository, revision: string | undefined): Promise<string> {
  const base = await (revision === undefined ? branchPointOf(repository) : commitNamed(repository, revision));
  if (base) return base;
  const wanted = revision === undefined ? 'commit that this branch shares with the default one' : `commit ${revision}`;
  if (repository.isShallow) throw new Refusal(`This clone is shallow, and has no ${wanted}.`, FETCH_HISTORY);
  throw new Refusal(
    `This repository has no ${wanted}.`,
    'Name a commit, branch or tag with --since; if it is only on a remote, fetch it first.',
  );
}

export function messagesSince({ root }: Repository, base: string): Promise<string[]> {
  return gitFields(root, ['log', '-z', '--no-show-signature', '--format=%B', `${base}..HEAD`, '--']);
}

/** The latest commit that changed a file with one of some names, in any folder. */
export async function lastCommitWith({ root }: Repository, names: string[]): Promise<string> {
  const pathspecs = names.map((name) => `:(glob)**/${name}`);
  return (await git(root, ['rev-list', '-1', 'HEAD', '--', ...pathspecs])).trim();
}
