import { trailersOf } from '../audit/own-losses.ts';
import { groupBy } from '../base/collections.ts';
import type { Finding, Note } from '../base/messages.ts';
import { byDepth } from '../base/paths.ts';
import type { BlobChange } from '../plan/blobs.ts';
import type { PlannedFinding } from '../plan/plan.ts';
import { answerTaken } from './account.ts';
import { notesOf, openItemsOf } from './notes.ts';
import { byKind, condensed, fileCount, type Outcome } from './outcome.ts';
import { openingOf, otherChangesOf } from './summary.ts';
import { locationText, oneLine, wrap } from './text.ts';

const WIDTH = 72;
const MOST_NOTES = 4;
/** The notes that are about one user's checkout or flags, and not about the commit. */
const OF_THIS_RUN = ['unused-answer', 'uncommitted', 'no-history', 'sparse', 'skills'];

function bullet(text: string): string[] {
  return wrap(oneLine(text), WIDTH, '- ', '  ');
}

function paragraph(text: string): string[] {
  return text === '' ? [] : ['', ...wrap(oneLine(text), WIDTH)];
}

/** What the whole run did to the text, and what it left. */
function closingOf(outcome: Outcome): string[] {
  const { plan, answers } = outcome;
  const taken = [...groupBy(plan.questions, (question) => `${question.kind}: ${answerTaken(question, answers)}`)];
  const { losses, toKnow } = notesOf(outcome);
  const left = new Set(plan.leftForYou);
  const listOf = (title: string, notes: Note[]): string[] => [
    ...(notes.length > 0 ? ['', title] : []),
    ...[...groupBy(notes, (note) => left.has(note)).values()]
      .flatMap((same) => condensed(same, MOST_NOTES))
      .flatMap(({ note, more }) =>
        bullet(`${locationText(note)}${more > 0 ? ` and ${more} more` : ''}: ${note.reason}`),
      ),
  ];
  return [
    ...(taken.length > 0 ? ['', 'Answers taken:'] : []),
    ...taken.flatMap(([answer, same]) => bullet(`${answer}${same.length > 1 ? ` (${same.length} times)` : ''}.`)),
    ...listOf('Left for a reader:', openItemsOf(outcome)),
    ...listOf('Good to know:', [...losses, ...toKnow.filter(({ kind }) => !OF_THIS_RUN.includes(kind))]),
  ];
}

function messageOf(subject: string, opening: string, findings: readonly Finding[], closing: string[]): string {
  const done = byKind(findings).flatMap(([words, same]) => {
    const paths = [...new Set(same.map(({ path }) => path))];
    const isNamed = paths.length === 1 && words.done.includes(paths[0] ?? '');
    return bullet(`${words.done}${isNamed ? '' : ` (${paths.length > 2 ? fileCount(same) : paths.join(', ')})`}.`);
  });
  return `${[oneLine(subject), ...paragraph(opening), ...(done.length > 0 ? ['', ...done] : []), ...closing].join('\n')}\n`;
}

export const SUBJECT = 'Keep agent rules in AGENTS.md';

/**
 * The commits of a run. One for each folder comes in an order that leaves every commit working: a stub before the
 * CLAUDE.md that would hide its folder, and for the native layout the other way round.
 */
export function commitsOf(
  outcome: Outcome,
  changes: BlobChange[],
  isPerFolder: boolean,
  given?: string,
): { message: string; changes: BlobChange[] }[] {
  const { plan, layout } = outcome;
  const byFolder = groupBy(changes, ({ folder }) => folder);
  const folders = [...byFolder.keys()].filter((folder) => folder !== undefined).sort(byDepth);
  if (changes.length === 0) return [];
  const trailers = trailersOf(outcome, outcome.reach).map(oneLine).join('\n');
  const asLast = (message: string): string => (trailers ? `${message.trimEnd()}\n\n${trailers}\n` : message);
  if (!isPerFolder || folders.length < 2)
    return [
      {
        message: asLast(
          given ??
            messageOf(
              SUBJECT,
              openingOf(outcome, true),
              otherChangesOf(outcome).flatMap(([, same]) => same),
              closingOf(outcome),
            ),
        ),
        changes,
      },
    ];

  const findings = groupBy(plan.findings, ({ folder }) => folder);
  const shared = (comesFirst: boolean): BlobChange[] =>
    (byFolder.get(undefined) ?? []).filter((change) => Boolean(change.comesFirst) === comesFirst);
  const sharedFindings = (isSync: boolean): PlannedFinding[] =>
    (findings.get(undefined) ?? []).filter(({ transform }) => (transform === 'sync-script') === isSync);
  const parts = [
    { name: 'sync commands', changes: shared(true), findings: sharedFindings(true) },
    ...(layout === 'native' ? folders : folders.toReversed()).map((folder) => ({
      name: folder === '.' ? 'root' : folder,
      changes: byFolder.get(folder) ?? [],
      findings: findings.get(folder) ?? [],
    })),
    { name: 'hooks and links', changes: shared(false), findings: sharedFindings(false) },
  ].filter((part) => part.changes.length > 0);
  return parts.map((part, at) => {
    const isLast = at === parts.length - 1;
    const message =
      given?.replace(/$/m, () => ` (${oneLine(part.name)})`) ??
      messageOf(`${SUBJECT}: ${part.name}`, '', part.findings, isLast ? closingOf(outcome) : []);
    return { message: isLast ? asLast(message) : message, changes: part.changes };
  });
}
