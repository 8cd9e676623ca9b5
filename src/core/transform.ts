import type { Draft } from './draft.ts';
import type { Run } from './run.ts';

/** The steps that one transform takes in one run. */
export interface Steps {
  /** Called for each folder with rules, outermost first. Throw LeftForYou to leave the folder as it is. */
  folder?(draft: Draft): void;
  /** Called when every folder is settled, for files that serve several of them. */
  finish?(): void;
}

export interface Transform {
  id: string;
  /** Runs even where the transform is switched off, so that a folder that needs it is left alone. */
  start(run: Run): Steps;
}
