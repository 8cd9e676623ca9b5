// What a run did, in the few sentences with which its output and its description open.

import { CLAUDE, DOT_AGENTS, DOT_CLAUDE, isInstructionFile, ownerOf } from '../agents/claude/files.ts';
import { FIRST_NATIVE } from '../agents/claude/versions.ts';
import { AGENTS } from '../agents/shared.ts';
import { sum } from '../base/collections.ts';
import type { Finding, FindingWords } from '../base/messages.ts';
import { basename } from '../base/paths.ts';
import type { Plan } from '../plan/plan.ts';
import { counted, grouped, listed } from '../syntax/text.ts';
import type { Transfer } from './account.ts';
import { droppedByAnswers, transfersOf } from './account.ts';
import { byKind, changedFolders, newLinksOf, type Outcome } from './outcome.ts';

/** The findings of which the opening sentences tell. */
const TRANSFERS = ['claude-alone', 'diverged', 'copy', 'agent-rules'];

const nameOf = (path: string): string => [DOT_AGENTS, DOT_CLAUDE].find((name) => path.endsWith(name)) ?? basename(path);

/** Text that only goes from .claude/CLAUDE.md to below the import has not moved for any agent. */
const movesOf = (plan: Plan): Transfer[] => transfersOf(plan, 'moved').filter(({ to }) => basename(to) !== CLAUDE);

/** `isDone` is false while the run only shows what it would do. */
export function openingOf(outcome: Outcome, isDone: boolean): string {
  const { plan, layout } = outcome;
  const tense = (past: string, future: string): string => (isDone ? past : future);
  const [moves, repeats] = [movesOf(plan), transfersOf(plan, 'duplicate')];
  const [moved, repeated] = [moves, repeats].map((some) => sum(some.map(({ rules }) => rules))) as [number, number];
  const namesOf = (paths: string[]): string => listed([...new Set(paths.map(nameOf))], 2);
  const folders = changedFolders(plan).length;
  const homes = new Set(moves.map(({ to }) => ownerOf(to))).size;
  const where = homes > 1 ? `, in ${counted(homes, 'folder')}` : '';
  const ofClaude = plan.changes.filter(({ path }) => basename(path) === CLAUDE);
  const stubs = ofClaude.filter(({ after }) => after?.kind === 'file');
  const deleted = ofClaude.filter(({ after }) => !after).map(({ path }) => path);
  const links = newLinksOf(plan);
  const dropped = droppedByAnswers(outcome);
  // A note on another file, such as a script, does not show which folder it holds.
  const held = [...plan.leftFolders].flatMap(([folder, { path }]) =>
    isInstructionFile(path) ? [] : folder === '.' ? 'the root' : `${folder}/`,
  );
  const sentences = [
    moved > 0 &&
      `${tense('Moved', 'Would move')} ${counted(moved, 'rule')} from ${namesOf(moves.map(({ from }) => from))} to ${namesOf(moves.map(({ to }) => to))}${where}.`,
    repeated > 0 &&
      `${tense('Dropped', 'Would drop')} ${counted(repeated, 'rule')} of ${namesOf(repeats.map(({ from }) => from))} that ${AGENTS} has already.`,
    dropped > 0 && `${tense('Dropped', 'Would drop')} ${counted(dropped, 'rule')} in favour of what you chose.`,
    layout === 'native'
      ? deleted.length > 0 &&
        `${CLAUDE} ${tense('is', 'would be')} gone; Claude Code ${FIRST_NATIVE} and later read ${AGENTS} by themselves.`
      : stubs.length > 0 &&
        `${stubs.length > 1 ? `Each ${plan.leftFolders.size > 0 ? 'changed ' : ''}${CLAUDE}` : stubs[0]?.path} ${tense('now imports', 'would import')} ${stubs.length > 1 ? `its ${AGENTS}` : moved > 0 && repeated + dropped === 0 ? 'it' : AGENTS}.`,
    layout !== 'native' && deleted.length > 0 && `${tense('Deleted', 'Would delete')} ${listed(deleted, 1)}.`,
    links.length > 0 &&
      `${tense('Added', 'Would add')} ${links.length > 1 ? counted(links.length, 'symlink') : `the symlink ${links[0]?.path}`}.`,
    folders > 0 && held.length > 0 && `${tense('Left', 'Would leave')} the rules of ${listed(held, 2)} as they are.`,
  ];
  return sentences.filter(Boolean).join(' ');
}

/** The other kinds of change, the most frequent first. */
export function otherChangesOf({ plan }: Outcome): [FindingWords, Finding[]][] {
  const isTold = movesOf(plan).length + transfersOf(plan, 'duplicate').length > 0;
  return byKind(plan.findings).filter(([{ kind }]) => !(isTold && TRANSFERS.includes(kind)));
}

export function placesOf(findings: readonly Finding[]): string {
  const paths = [...new Set(findings.map(({ path }) => path))];
  return paths.length > 2 ? `${grouped(paths.length)} files` : paths.join(', ');
}
