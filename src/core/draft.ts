import { UnparsableError } from '../syntax/text.ts';
import { type Dropped, type Finding, LeftForYou, type Note } from './plan.ts';
import type { Question } from './questions.ts';

export interface Document {
  path: string;
  text: string;
  /** The folder that its relative links start from, where that is not its own. */
  base?: string;
}

/** The rules that every client is to read. */
export interface SharedRules extends Document {
  /** The third file that AGENTS.md links to, which is never edited. */
  linksTo?: string;
}

/** What the transforms make of one folder. The layout then turns it into files. */
export interface Draft {
  folder: string;
  /** The folder's AGENTS.md files as they will be; the first one takes merged text. */
  shared: SharedRules[];
  /** Text that only Claude Code reads so far. What is still here at the end goes below the import. */
  claude: Document[];
  /** The CLAUDE.md files and links that the layout replaces. */
  replaced: string[];
  /** Git does not track those files, so they are fixed in place and none of their text moves. */
  isPrivate: boolean;
  /** Claude Code already gets every AGENTS.md here through an import that works on all versions. */
  works: boolean;
  findings: Finding[];
  questions: Question[];
  dropped: Dropped[];
  notices: Note[];
}

/** Runs a parser, and leaves the folder with the file's name if it refuses the text. */
export function parsing<T>(path: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    if (!(error instanceof UnparsableError)) throw error;
    throw new LeftForYou({
      kind: 'unparsable',
      path,
      reason: `It cannot be read: ${error.message}.`,
      remedy: 'Correct or split the file, then run this again.',
    });
  }
}
