import { CLAUDE, CLAUDE_SPELLINGS } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import type { Snapshot } from '../tree/snapshot.ts';
import type { GitIndex } from './git-index.ts';
import { isTrue, type Repository } from './repository.ts';

export interface Scan {
  snapshot: Snapshot;
  /** The given folder, relative to the snapshot's root. */
  dir: string;
  repository?: Repository;
  index: GitIndex;
  /** How the index differs from HEAD, and the work tree may from the index: `A`, `D`, `M`, `T` or `U` for each path. */
  staged: ReadonlyMap<string, string>;
  unstaged: ReadonlyMap<string, string>;
  untracked: ReadonlySet<string>;
}

/** The words that make a file matter to a migration. `rsync --exclude` can cover a file without naming it. */
export const MENTIONS = [
  AGENTS,
  CLAUDE,
  ...CLAUDE_SPELLINGS,
  'anthropic-ai/claude-code',
  'anthropics/claude-code',
  'claude.ai/install',
  '--exclude',
];

/** `git add -N` puts a path in the index without its text. */
export function isIntentToAdd({ unstaged }: Pick<Scan, 'unstaged'>, path: string): boolean {
  return unstaged.get(path) === 'A';
}

export function hasSymlinks({ repository }: Scan): boolean {
  // Git for Windows makes no links unless it is told to.
  const byDefault = process.platform !== 'win32' || Boolean(process.env.MSYS?.includes('winsymlinks:nativestrict'));
  return !repository || isTrue(repository.core('symlinks') ?? String(byDefault));
}
