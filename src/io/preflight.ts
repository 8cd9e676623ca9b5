import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { Refusal } from '../base/errors.ts';
import { isWithin } from '../base/paths.ts';
import { git, runGit } from './git.ts';
import { readJournal, stateFolderOf } from './journal.ts';
import { ignoresCase, type Repository } from './repository.ts';
import type { Scan } from './scanned.ts';

const OPERATIONS = {
  MERGE_HEAD: 'merge',
  'rebase-merge': 'rebase',
  'rebase-apply/applying': 'am',
  'rebase-apply': 'rebase',
  CHERRY_PICK_HEAD: 'cherry-pick',
  REVERT_HEAD: 'revert',
};

export function refuseDuringOperation({ gitDir }: Repository): void {
  const [, operation] = Object.entries(OPERATIONS).find(([marker]) => existsSync(join(gitDir, marker))) ?? [];
  if (operation)
    throw new Refusal(
      `A git ${operation} is under way.`,
      `Finish it with \`git ${operation} --continue\`, or give it up with \`git ${operation} --abort\`.`,
    );
}

/** A conflict can outlast its operation, as after `git stash pop`. Staging the file would mark it as resolved. */
export function refuseIfUnmerged({ staged }: Scan, paths: readonly string[]): void {
  const path = paths.find((one) => staged.get(one) === 'U');
  if (path)
    throw new Refusal(`${path} has an unresolved conflict.`, 'Resolve it and `git add` it, then run this again.');
}

export const DEFAULT_BRANCH = 'migrate-agents-md';

/** A run on the branch that an earlier run made adds its commit there, so that every "run this again" works. */
export function isOnOwnBranch(repository: Repository, branch: string): boolean {
  return (
    repository.ref === `refs/heads/${branch}` &&
    (branch === DEFAULT_BRANCH || readJournal(stateFolderOf(repository.root, repository))?.git?.branch === branch)
  );
}

/** Refuses, before any question is asked, where a commit on a new branch could not be made. */
export async function refuseUnlessCommittable(repository: Repository | undefined, branch: string): Promise<void> {
  const withoutCommit = 'To change the files without a commit, add --no-commit.';
  if (!repository)
    throw new Refusal('This folder is not in a git repository, so nothing can be committed.', withoutCommit);
  if (!repository.head)
    throw new Refusal(
      'This repository has no commit yet, so there is nothing to branch from.',
      `Make a first commit. ${withoutCommit}`,
    );
  const { root } = repository;
  const [name, branches, ...identities] = await Promise.all([
    branch === DEFAULT_BRANCH ? undefined : runGit(root, ['check-ref-format', `refs/heads/${branch}`]),
    git(root, ['for-each-ref', '--format=%(refname:lstrip=2)', 'refs/heads']),
    runGit(root, ['var', 'GIT_AUTHOR_IDENT']),
    runGit(root, ['var', 'GIT_COMMITTER_IDENT']),
  ]);
  if (name?.exitCode || /^(?:-|HEAD$|@$)/.test(branch))
    throw new Refusal(`“${branch}” is not a valid branch name.`, 'Give another with --branch.');
  // A branch is a file. Going back from a failure to create its twin would delete it.
  const asFile = (name: string): string => (ignoresCase(repository) ? name.toLowerCase() : name);
  const taken = branches
    .split('\n')
    .find(
      (other) => other !== '' && (isWithin(asFile(branch), asFile(other)) || isWithin(asFile(other), asFile(branch))),
    );
  if (taken && !isOnOwnBranch(repository, branch))
    throw new Refusal(
      `The branch ${taken} already exists.`,
      'Give another name with --branch, delete that branch, or stay on this one with --no-commit.',
    );
  if (identities.some(({ exitCode }) => exitCode !== 0)) {
    throw new Refusal(
      'Git has no identity to commit with.',
      'Set one with `git config user.name "Your Name"` and `git config user.email you@example.com`.',
    );
  }
}
