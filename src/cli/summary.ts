// What a run prints: what it did, who gets the rules now, what needs its user, and what to type.

import { isInToolFolder } from '../agents/index.ts';
import { groupBy } from '../base/collections.ts';
import type { Note } from '../base/messages.ts';
import type { Plan } from '../plan/plan.ts';
import { removedSentencesOf } from '../report/account.ts';
import { isMergeable, mergeAdvice, standingWords } from '../report/agent-files.ts';
import { notesOf, openItemsOf } from '../report/notes.ts';
import type { Outcome } from '../report/outcome.ts';
import { sharesOf } from '../report/reach.ts';
import { openingOf, otherChangesOf, placesOf } from '../report/summary.ts';
import { oneLine } from '../report/text.ts';
import { counted, listed, quoted } from '../syntax/text.ts';
import { answerTo, fileOfText, textsDroppedBy } from '../tree/questions.ts';
import { fittedNotes, type Part } from './notes.ts';
import type { Screen } from './screen.ts';
import { AS_ITEM } from './screen.ts';

const ONE_SCREEN = 40;
const MOST_CHANGES = 3;
const MOST_SHARES = 5;

export interface Summary {
  outcome: Outcome;
  /** False while nothing has been changed. */
  isDone: boolean;
  /** All is shown, however long it is. */
  isWhole?: boolean;
  /** The last lines: the result, and what to type. */
  closing: string[];
  /** Says where the notes are that do not fit, once the run cannot simply be repeated. */
  rest?: string;
}

function changeLines(screen: Screen, { outcome, isDone, isWhole }: Summary): string[] {
  const opening = openingOf(outcome, isDone);
  const changes = otherChangesOf(outcome);
  const shown = isWhole || changes.length <= MOST_CHANGES + 1 ? changes : changes.slice(0, MOST_CHANGES);
  const items = [
    ...shown.map(
      ([{ done, found }, same]) => `${isDone ? done : `Would mend this fault: ${found}`} (${placesOf(same)}).`,
    ),
    ...(shown.length < changes.length
      ? [`The diff has ${counted(changes.length - shown.length, 'more kind')} of change.`]
      : []),
  ];
  return [
    ...(opening ? screen.wrapped(oneLine(opening), { style: 'bold' }) : []),
    ...items.flatMap((item) => screen.wrapped(oneLine(item), { hanging: 2 })),
  ];
}

function shareLines(screen: Screen, { outcome, isWhole }: Summary): string[] {
  const rows = sharesOf(outcome.reach).slice(0, isWhole ? undefined : MOST_SHARES);
  const width = Math.min(24, Math.max(...rows.map(([who]) => who.length)));
  return rows.flatMap(([who, share]) => screen.wrapped(`${who.padEnd(width)}   ${share}`, AS_ITEM));
}

function removalNotes(outcome: Outcome): Note[] {
  return [...removedSentencesOf(outcome)].map(([sentence, places]) => {
    const [path = '', ...others] = new Set(places.map((place) => place.path));
    return {
      kind: 'removed',
      path,
      reason: `“${sentence}”`,
      remedy: others[0] ? `(also in ${listed(others, 1)})` : '',
    };
  });
}

function droppedNotes({ plan, answers }: Outcome): Note[] {
  return plan.questions.flatMap((question) =>
    textsDroppedBy(question, answerTo(question, answers).choice).map((text) => ({
      kind: 'dropped',
      path: fileOfText(question, question.texts.indexOf(text)),
      reason: quoted(text, 140),
      remedy: '',
    })),
  );
}

function agentFileNotes({ agentFiles, plan }: Outcome, isWhole?: boolean): Note[] {
  const advice = mergeAdvice(agentFiles, plan.options.agents);
  return agentFiles
    .filter((standing) => isWhole || isMergeable(standing))
    .map((standing, at) => ({
      kind: 'agent-file',
      path: standing.file.path,
      reason: `${standingWords(standing)}.`,
      remedy: at === 0 ? advice : '',
    }));
}

function payloadNotes({ payload }: Plan): Note[] {
  return [...groupBy(payload, isInToolFolder)].map(([isTools, folders]) => ({
    kind: 'payload',
    path: folders[0] ?? '',
    reason: `Skipped ${counted(folders.length, 'folder')} ${isTools ? "with an agent's or generator's own files" : 'of fixtures, templates or vendored code'}.`,
    remedy: '--include-payload <folder> takes one in.',
  }));
}

function partsOf({ outcome, isDone, isWhole }: Summary): Part[] {
  const { losses, toKnow } = notesOf(outcome);
  const left = new Set(outcome.plan.leftForYou);
  return [
    { title: 'Rules that an agent stops getting', style: 'yellow', notes: losses },
    {
      title: 'Left for you',
      style: 'yellow',
      notes: openItemsOf(outcome),
      sortOf: (note) => `${note.kind} ${left.has(note)}`,
    },
    {
      title: isDone ? 'Removed, as no longer needed' : 'To be removed, as no longer needed',
      notes: removalNotes(outcome),
    },
    { title: isDone ? 'Dropped by your choice' : 'To be dropped by your choice', notes: droppedNotes(outcome) },
    { title: 'Good to know', notes: [...agentFileNotes(outcome, isWhole), ...toKnow, ...payloadNotes(outcome.plan)] },
  ];
}

export function showSummary(screen: Screen, summary: Summary): void {
  const { outcome, closing, isWhole, rest = 'Add --verbose to see every note.' } = summary;
  const head =
    outcome.plan.changes.length > 0 ? [...changeLines(screen, summary), '', ...shareLines(screen, summary)] : [];
  const tail = closing.length > 0 ? ['', ...closing] : [];
  const room = isWhole ? Infinity : ONE_SCREEN - head.length - tail.length;
  const lines = [...head, ...fittedNotes(screen, partsOf(summary), room, rest), ...tail];
  screen.gap();
  screen.lines(lines.filter((line, at) => line !== '' || lines[at - 1]));
}
