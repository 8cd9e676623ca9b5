import type { Entry } from './files.ts';
import type { Question } from './questions.ts';

export const LAYOUTS = ['import', 'linked', 'native'] as const;
export type Layout = (typeof LAYOUTS)[number];

export interface PlanOptions {
  /** The subtree that the run is limited to. */
  dir: string;
  /** Without one, folders that already work are left as they are and the others get `import`. */
  layout?: Layout;
  include: string[];
  exclude: string[];
  includePayload: string[];
  /** Folders that the user took out in the review; the folders below them stay in. */
  leftOut: ReadonlySet<string>;
  /** The transforms that --only and --skip switch off. */
  skipped: string[];
}

export interface Place {
  path: string;
  line?: number;
}

/** A kind of thing that a transform finds, in the user's words. */
export interface Problem {
  id: string;
  transform: string;
  found: string;
  why: string;
  action: string;
}

export interface Finding extends Place {
  problem: Problem;
  /** The folder whose migration this belongs to, as in Change. */
  folder?: string;
}

/** Something that the user should know, or that is left for them. */
export interface Note extends Place {
  kind: string;
  reason: string;
  remedy: string;
}

export interface Change {
  path: string;
  /** The folder whose migration this belongs to; none for hooks, scripts and links that serve several. */
  folder?: string;
  before: Entry | undefined;
  after: Entry | undefined;
  /** A change to a file that git does not track is in neither the patch nor the commit. */
  tracked: boolean;
  /** It takes away something that would undo the other changes, so it must not be committed after them. */
  comesFirst?: boolean;
}

/** Text that goes on purpose: a workaround, or what the user chose to drop. */
export interface Dropped {
  path: string;
  text: string;
  because: 'workaround' | 'answer';
}

/** An AGENTS.md that a hook prints into the conversation. */
export interface Printed {
  path: string;
  isRemoved: boolean;
}

export interface Plan {
  changes: Change[];
  findings: Finding[];
  questions: Question[];
  dropped: Dropped[];
  left: Note[];
  printed: Printed[];
  notices: Note[];
  /** The folders with rules, outermost first. */
  folders: string[];
  /** Fixture, template and vendored folders that were skipped. */
  payload: string[];
}

/** Stops the work on one folder, which stays as it is. */
export class LeftForYou extends Error {
  readonly note: Note;

  constructor(note: Note) {
    super(note.reason);
    this.note = note;
  }
}

/** Ends the command with exit code 2 and nothing changed. */
export class Refusal extends Error {
  readonly remedy: string | undefined;
  /** The one exception: a failure whose rollback failed too. */
  readonly hasChanged: boolean;

  constructor(message: string, remedy?: string, hasChanged = false) {
    super(message);
    this.remedy = remedy;
    this.hasChanged = hasChanged;
  }
}

/** Ends the command with exit code 130 and nothing changed. */
export class Cancelled extends Error {
  constructor() {
    super('Cancelled.');
  }
}
