import type { Place } from './values.ts';

/** How a script is started. */
export interface Start extends Place {
  /** `$0`, `$1` and the environment, as far as they are known. */
  variables: Record<string, string>;
  /** Each line gets its own shell, and a failure ends them all, as in a Makefile. */
  isRecipe?: boolean;
  /** It runs under `sh -e`. */
  stopsOnError?: boolean;
}

/** A command that makes one file from another. Paths are as `pathOf` gives them. */
export interface Copy {
  from: string;
  to: string;
  /** The copy is the source itself, or a link to it, and not something made from it. */
  isPlain: boolean;
  /** The text that is written, where it is a constant. */
  text?: string;
}

/** Another program of the repository that a command starts. */
export type Callee =
  { kind: 'file'; path: string; args: string[] } | { kind: 'npm' | 'make' | 'just'; folder: string; name: string };

/** What one command does, as far as the instruction files are concerned. */
export type Act =
  /** Changes only the script's own state: a variable, an option, its folder. */
  | { kind: 'state' | 'exit' | 'fail' | 'other' }
  | { kind: 'test' | 'link-test' | 'compare' | 'remove' | 'stage'; paths: string[] }
  | { kind: 'output' | 'message'; value: string; cwd: string }
  | { kind: 'copy'; copy: Copy }
  | { kind: 'call'; callee: Callee; cwd: string };

/** How a command counts when some commands are to be removed from a script. */
export type Role =
  /** One of those commands. */
  | 'target'
  /** Goes along with a target next to it. */
  | 'label'
  /** Has no effect by itself. */
  | 'inert'
  /** Has an effect only on the commands after it. */
  | 'flow'
  | 'other'
  /** Does a target's job in a way that cannot be removed alone. */
  | 'unclear';

/** Gives the role of a command from what it does. */
export type Judge = (acts: Act[]) => Role;

export interface Step {
  line: number;
  acts: Act[];
  role: Role;
  isRemoved: boolean;
}

/** A script without its targets. */
export interface Pruned {
  text: string;
  /** The script did nothing else. */
  isEmptied: boolean;
  /** Every command, and whether it went. */
  steps: Step[];
}

/** One role for several: a target that is also something else cannot be removed. */
export function combinedRole(roles: Iterable<Role>): Role {
  const all = new Set(roles);
  if (all.has('unclear') || (all.has('target') && all.has('other'))) return 'unclear';
  return (['target', 'other', 'flow', 'label'] as const).find((role) => all.has(role)) ?? 'inert';
}
