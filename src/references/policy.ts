import { AGENTS } from '../agents/shared.ts';
import { type Message, type Note, noteMessage } from '../base/messages.ts';
import { escaped, quoted } from '../syntax/text.ts';
import type { Use } from './reference.ts';

export interface Policy {
  /**
   * `suggest`: a transform edits the line or suggests an edit, and else it is listed. `edit`: a transform removes the
   * command, and else the folder is held. `evaluate`: the lists themselves are asked, and say what they need.
   */
  follows: 'suggest' | 'edit' | 'evaluate' | 'hold' | 'list' | 'keep';
  /** Whether it matters once a target changes at all, or only once rules have left it. */
  when: 'changed' | 'moved';
  /** `name` is that of the target, and `words` are the line's. */
  note: Message<Note, [name: string, words: string]>;
}

/** A long line from a few words before the name, so that a short quote shows it. */
export function quotedAround(words: string, name: string): string {
  const text = words.replace(/^[\s│├└─|]+/, '');
  const at = text.search(new RegExp(escaped(name), 'i'));
  return quoted(at < 55 ? text : `…${text.slice(at - 30, at + 200).replace(/^\S{0,20}\s/, '')}`, 70);
}

const stale = noteMessage('stale-mention', (name: string, words: string) => ({
  reason: `${quotedAround(words, name)} may be out of date now that the rules are in AGENTS.md.`,
  remedy: 'Reword it if so.',
}));

export const namesItself = noteMessage('stale-mention', (words: string) => ({
  reason: `${quotedAround(words, AGENTS)} has moved into the file that it names.`,
  remedy: 'Reword it if it meant another file than its own.',
}));

const undoes = noteMessage('generated', (name: string) => ({
  reason: `This writes ${name}, so it would undo the migration.`,
  remedy: 'Put the shared rules in its source, and have it write AGENTS.md and a CLAUDE.md that is only @AGENTS.md.',
}));

const ships = noteMessage('copied', (name: string) =>
  name === AGENTS
    ? {
        reason: 'This ships AGENTS.md, and so would ship the rules that move there.',
        remedy: 'Ship a file of its own in its place, then run this again.',
      }
    : {
        reason: `This ships ${name}, which would no longer hold the rules.`,
        remedy: 'Have it copy AGENTS.md, then run this again.',
      },
);

const compares = noteMessage('ci-check', () => ({
  reason: 'This check compares the two files or expects a link, so it would fail after the migration.',
  remedy: 'Replace it with `migrate-agents-md --check`.',
}));

const reads = noteMessage('reader', (name: string) => ({
  reason: `This line names ${name}, whose rules are now in AGENTS.md.`,
  remedy: 'If it reads, checks or adds to the rules, have it use AGENTS.md.',
}));

/** What follows from each use. Notes are listed in this order. */
export const POLICY: Record<Use, Policy> = {
  syncs: { follows: 'edit', when: 'changed', note: undoes },
  ships: { follows: 'hold', when: 'changed', note: ships },
  compares: { follows: 'hold', when: 'changed', note: compares },
  guards: { follows: 'evaluate', when: 'changed', note: stale },
  reads: { follows: 'list', when: 'moved', note: reads },
  prints: { follows: 'edit', when: 'moved', note: reads },
  'describes-link': { follows: 'suggest', when: 'changed', note: stale },
  links: { follows: 'suggest', when: 'moved', note: stale },
  points: { follows: 'suggest', when: 'moved', note: stale },
  cites: { follows: 'suggest', when: 'moved', note: stale },
  unknown: { follows: 'list', when: 'moved', note: stale },
  foreign: { follows: 'keep', when: 'moved', note: stale },
};
