// Sorts a run's notes by what they ask of its user.
import { AGENTS } from '../agents/shared.ts';
import { groupBy } from '../base/collections.ts';
import { type Note, placeKey } from '../base/messages.ts';
import { child } from '../base/paths.ts';
import type { Reach } from '../plan/reach.ts';
import { joined, wordSet } from '../syntax/text.ts';
import type { Outcome } from './outcome.ts';

/** The notices that need nothing done, the weightiest first. */
const ONLY_INFORMS = [
  ...wordSet(`unused-answer uncommitted needs-own-file skills-shared manual-skill skills claude-text agent-text link
  subfolder added-though-ignored copilot-twice conditional instructions-loaded no-history sparse`),
];

/** The notices that only say that a line names the old file. */
export const OF_A_NAME = ['suggestion', 'stale-mention'];

export interface Notes {
  /** Rules that some agent stops getting. */
  losses: Note[];
  toDo: Note[];
  toKnow: Note[];
}

/** Agents that stop getting the same rules share a note. */
function lossesOf({ notices, reach }: Outcome): Note[] {
  const rowOf = ({ kind }: Note): Reach | undefined => reach.find(({ reader }) => kind === `lost-${reader.id}`);
  const sameRules = (note: Note): string => `${placeKey(note)} ${rowOf(note)?.lost} ${rowOf(note)?.reader.isBelowRoot}`;
  return [...groupBy(notices.filter(rowOf), sameRules).values()].flatMap(([note, ...others]) => {
    const also =
      others.length > 0 ? ` The same goes for ${joined(others.map((other) => rowOf(other)?.reader.name ?? ''))}.` : '';
    return note ? { ...note, reason: note.reason + also } : [];
  });
}

export function notesOf(outcome: Outcome): Notes {
  const others = outcome.notices.filter(({ kind }) => !kind.startsWith('lost-'));
  const rankIn =
    (kinds: string[]) =>
    (a: Note, b: Note): number =>
      kinds.indexOf(a.kind) - kinds.indexOf(b.kind);
  return {
    losses: lossesOf(outcome),
    toDo: [
      ...outcome.plan.leftForYou,
      ...others.filter(({ kind }) => !ONLY_INFORMS.includes(kind)).sort(rankIn(['conflict', 'overlap', ...OF_A_NAME])),
    ],
    toKnow: others.filter(({ kind }) => ONLY_INFORMS.includes(kind)).sort(rankIn(ONLY_INFORMS)),
  };
}

/** The AGENTS.md files that take in another document, and so have to be read for contradictions. */
function readingsOf({ plan }: Outcome): Note[] {
  const folders = new Set(plan.findings.flatMap(({ words, folder }) => (words.kind === 'diverged' && folder) || []));
  return [...folders]
    .filter((folder) => plan.accounts.get(folder)?.fates.some(({ kind }) => kind === 'moved'))
    .map((folder) => ({
      kind: 'merged',
      path: child(folder, AGENTS),
      reason: 'It now has rules from two files, which may disagree in ways that no program sees.',
      remedy: 'Read it once.',
    }));
}

/** All that a run leaves for a reader. */
export const openItemsOf = (outcome: Outcome): Note[] => {
  const { toDo } = notesOf(outcome);
  const ofNames = toDo.filter(({ kind }) => OF_A_NAME.includes(kind));
  return [...toDo.filter(({ kind }) => !OF_A_NAME.includes(kind)), ...readingsOf(outcome), ...ofNames];
};
