// What git tells a commit hook through its environment.

import { isAbsolute, relative, resolve } from 'node:path';
import { isWithin } from '../base/paths.ts';
import { gitFields, isInOwnHook } from './git.ts';
import { withSlashes } from './programs.ts';
import type { Repository } from './repository.ts';

/** A hook runs at the root, whereas its user may stand in a subfolder. */
export function seenFromUser(dir: string): string {
  const prefix = process.env.GIT_PREFIX;
  return prefix && !isAbsolute(dir) ? withSlashes(relative(prefix, dir)) || '.' : dir;
}

export interface PendingCommit {
  /** The files that it changes. */
  paths: string[];
  /** The files that it has otherwise than the work tree, or lacks. */
  apart: string[];
}

/** The commit for which a hook runs, if that changes some file that matters. `git commit -a` has an index of its own. */
export async function pendingCommit(
  repository: Repository | undefined,
  matters: (path: string) => boolean,
): Promise<PendingCommit | undefined> {
  const given = process.env.GIT_INDEX_FILE;
  if (!repository?.head || !given || isInOwnHook()) return undefined;
  const { root, gitDir, head } = repository;
  const index = withSlashes(resolve(given));
  if (!isWithin(gitDir, index)) return undefined;
  const changed = ['diff-index', '--cached', '--ita-invisible-in-index', '--name-only', '-z', head, '--'];
  const paths = (await gitFields(root, changed, { index })).filter(matters);
  if (paths.length === 0) return undefined;
  const status = ['--no-optional-locks', 'status', '--porcelain', '-z', '-uall', '--no-renames', '--ignore-submodules'];
  const entries = await gitFields(root, status, { index });
  return { paths, apart: entries.flatMap((entry) => (entry[1] === ' ' ? [] : entry.slice(3))).filter(matters) };
}
