import type { Callee, Pruned, Start, Step } from '../scripts/acts.ts';

/** A file that holds commands, with the means to prune each piece of shell code in it. */
export interface HostFile {
  path: string;
  text: string;
  /** `folder` is where the code runs, relative to the root. Its steps are recorded, counted from `line`. */
  prune(
    code: string,
    line: number,
    folder: string,
    more?: Partial<Pick<Start, 'variables' | 'isRecipe' | 'stopsOnError'>>,
  ): Pruned;
  isGone(callee: Callee): boolean;
}

export interface Rewritten {
  /** Undefined where nothing is left of the file. */
  text: string | undefined;
  /** The tasks that had no other job, and are removed. */
  emptied: Callee[];
}

export type Host = (file: HostFile) => Rewritten;

export interface FileSteps extends Rewritten {
  path: string;
  steps: Step[];
  /** Why its targets cannot be removed. */
  failure?: string;
}

/** A file whose targets are found, but whose edit would not be plainly safe. */
export class UnsafeEdit extends Error {}
