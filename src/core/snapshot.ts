import type { Files } from './files.ts';
import type { ClaudeStart } from './load/claude-setup.ts';

export type Tracking = 'tracked' | 'untracked' | 'ignored';

/** A repository as it was before the run. Paths are relative to `root`. */
export interface Snapshot {
  /** The absolute, real path of the work tree, or of the given folder outside git. */
  root: string;
  /** Nothing outside the root is readable through this. */
  files: Files;
  /** Instruction files, in any letter case, and Claude Code's settings and rules files. */
  paths: string[];
  /** The other symbolic links that git tracks. */
  links: string[];
  /** Files whose text names AGENTS.md, CLAUDE.md or Claude Code's packages. */
  mentions: string[];
  /** Files whose text names a script among `mentions`. */
  callers: string[];
  /** Files that can call a task by its name: package.json files, Makefiles, workflows, shell scripts. */
  runners(): string[];
  submodules: string[];
  /** Only part of the tree is checked out, and only that part was searched. */
  isSparse: boolean;
  /** How git treats a path, or would treat a new file there. Outside git everything counts as tracked. */
  tracking(path: string): Tracking;
  /** The user's machine, at absolute paths. Only the native layout depends on it. */
  machine: { files: Files } & Pick<ClaudeStart, 'home' | 'env' | 'managedFolder' | 'mainWorktree'>;
}
