import { diffArrays } from 'diff';
import { isInstructionFile, ownerOf } from '../agents/claude/files.ts';
import { groupBy, memoize, oncePer, sum, uniqueBy } from '../base/collections.ts';
import type { Location } from '../base/messages.ts';
import type { Plan, Planned } from '../plan/plan.ts';
import type { Fate } from '../plan/verifier/fates.ts';
import { IMPORT_LINE } from '../syntax/markdown.ts';
import { rulesOf } from '../syntax/rules.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import {
  type Answers,
  answerTo,
  type Choice,
  type Question,
  type QuestionKind,
  rulesDroppedBy,
} from '../tree/questions.ts';
import type { Outcome } from './outcome.ts';
// What became of the text, as the commit message and the pull request description tell it.

export interface Transfer {
  from: string;
  to: string;
  rules: number;
}

export interface Rewording extends Location {
  before: string;
  /** Empty where the line is removed. */
  after: string;
}

/** How many rules went from each file to each other one, or were there already. */
export function transfersOf(plan: Plan, kind: 'moved' | 'duplicate'): Transfer[] {
  return allTransfers(plan)(kind);
}

const allTransfers = oncePer(({ accounts }: Plan) =>
  memoize((kind: string): Transfer[] => {
    const isOfKind = (fate: Fate): boolean =>
      (fate.kind === 'reworded' && fate.to?.path !== fate.from.path ? 'moved' : fate.kind) === kind;
    const fates = [...accounts.values()].flatMap((account) => account.fates).filter(isOfKind);
    return [...groupBy(fates, ({ from, to }) => `${from.path}\0${to?.path}`).values()]
      .map((same) => ({
        from: same[0]?.from.path ?? '',
        to: same[0]?.to?.path ?? '',
        rules: sum(same.map(({ text }) => rulesOf(text).length)),
      }))
      .filter(({ rules }) => rules > 0);
  }),
);

/** The lines that differ, numbered as in the new text, which begins on line `first`. */
function changedLines(path: string, first: number, before: string, after: string): Rewording[] {
  const [old, now] = [before, after].map((text) => text.trimEnd().split(/\r?\n/)) as [string[], string[]];
  const parts = diffArrays(old, now, { maxEditLength: 2000 }) ?? [];
  let line = first;
  return parts.flatMap(({ value, added, removed }, at) => {
    const start = line;
    if (!removed) line += value.length;
    const replacement = parts[at + 1]?.added ? (parts[at + 1]?.value ?? []) : [];
    if (added || !removed) return [];
    const pairs =
      replacement.length === value.length
        ? value.map((text, index) => [text, replacement[index] ?? ''])
        : [[value.join(' '), replacement.join(' ')]];
    return pairs
      .map(([was = '', is = ''], index) => ({ path, line: start + index, before: was.trim(), after: is.trim() }))
      .filter((rewording) => rewording.before !== '');
  });
}

/** The fates of the committed blocks that were reworded or dropped. */
function fatesOf({ plan: { accounts, documents }, tree }: Planned): Fate[] {
  return [...accounts.values(), ...documents.values()]
    .flatMap(({ fates }) => fates)
    .filter(
      ({ kind, from }) =>
        (kind === 'reworded' || kind === 'dropped') && tree.snapshot.tracking(from.path) === 'tracked',
    );
}

const isWorkaround = ({ kind, because, text }: Fate): boolean =>
  kind === 'dropped' && because === 'workaround' && !IMPORT_LINE.test(text);

/** Each line of rules or docs whose words changed or went, but for those that the user gave up. */
export function rewordingsOf(planned: Planned): Rewording[] {
  const all = fatesOf(planned).flatMap((fate): Rewording[] => {
    const { kind, from, to, text, wording = '' } = fate;
    if (kind === 'reworded' && to) return changedLines(to.path, to.line, text, wording);
    return isWorkaround(fate) ? [{ path: from.path, before: text.trim().replace(/\s+/g, ' '), after: '' }] : [];
  });
  return uniqueBy(
    all,
    ({ path, line, before }) => `${isInstructionFile(path) ? ownerOf(path) : path} ${line} ${before}`,
  );
}

/** The sentences that the run removes, as the verifier has found them gone, each with the files that had it. */
export function removedSentencesOf(planned: Planned): Map<string, { path: string }[]> {
  const sentencesIn = (text: string): string[] =>
    text
      .split(/^(?=\s*(?:[-*+]|\d+[.)])\s)/m)
      .flatMap((item) => sentencesOf(item).map(({ start, end }) => item.slice(start, end).replace(/\s+/g, ' ')));
  const withoutNames = (sentence: string): string => sentence.replace(/(?:an? )?\S*(?:AGENTS|CLAUDE)\.md/g, '');
  const removed = fatesOf(planned).flatMap((fate) => {
    if (!fate.wording && !isWorkaround(fate)) return [];
    const [before, after] = [sentencesIn(fate.text), sentencesIn(fate.wording ?? '')];
    const kept = new Set(after.map(withoutNames));
    const gone = before.length > after.length && !fate.isHeading ? before : [];
    return gone
      .filter((sentence) => !kept.has(withoutNames(sentence)))
      .map((sentence) => ({ sentence, path: fate.from.path }));
  });
  return groupBy(removed, ({ sentence }) => sentence);
}

const TAKEN: Partial<Record<QuestionKind, Partial<Record<Choice, string>>>> = {
  conflict: {
    below: "kept AGENTS.md's version, and left the other in its own file",
    agents: "kept AGENTS.md's version, and dropped the other",
    claude: "replaced AGENTS.md's version with the other",
    both: 'kept both versions in AGENTS.md',
    edit: 'replaced both versions with new words',
  },
  overlap: {
    both: 'kept both, next to each other',
    agents: "kept AGENTS.md's text, and dropped the other",
    claude: "replaced AGENTS.md's text with the other",
  },
  'size-limit': {
    fewest: 'moved the earliest sections that fit',
    chosen: 'left the chosen sections below the import',
  },
  'merge-below': { no: 'left the text below the import', yes: 'merged the text below the import into AGENTS.md' },
  hold: { no: 'left the rules where they were', yes: 'moved the rules regardless' },
  'ci-check': { no: 'left the folder as it was', yes: 'migrated the folder, although this check will fail' },
};

/** What was done about a question, as a clause. */
export function answerTaken(question: Question, answers: Answers): string {
  return TAKEN[question.kind]?.[answerTo(question, answers).choice] ?? '';
}

/** How many rules the user's answers drop. */
export function droppedByAnswers({ plan, answers }: Pick<Outcome, 'plan' | 'answers'>): number {
  return sum(
    plan.questions.map(
      (question) => question.places.length * rulesDroppedBy(question, answerTo(question, answers).choice),
    ),
  );
}
