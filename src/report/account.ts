import { diffArrays } from 'diff';
import { CLAUDE, isInstructionFile, ownerOf } from '../agents/claude/files.ts';
import { FIRST_NATIVE } from '../agents/claude/versions.ts';
import { groupBy, sum, uniqueBy } from '../base/collections.ts';
import { textOf } from '../base/files.ts';
import type { Location, Note } from '../base/messages.ts';
import { basename } from '../base/paths.ts';
import type { Plan } from '../plan/plan.ts';
import { IMPORT_LINE } from '../syntax/markdown.ts';
import { rulesOf } from '../syntax/rules.ts';
import { listed, wordSet } from '../syntax/text.ts';
import { type Answers, answerTo, type Choice, type Question, type QuestionKind } from '../tree/questions.ts';
import { newLinksOf, type Outcome } from './outcome.ts';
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

/** How many rules went from each file to each other one, word for word or as a duplicate. */
export function transfersOf({ accounts }: Plan, kind: 'moved' | 'duplicate'): Transfer[] {
  const fates = [...accounts.values()].flatMap((account) => account.fates).filter((fate) => fate.kind === kind);
  return [...groupBy(fates, ({ from, to }) => `${from.path}\0${to?.path}`).values()]
    .map((same) => ({
      from: same[0]?.from.path ?? '',
      to: same[0]?.to?.path ?? '',
      rules: sum(same.map(({ text }) => rulesOf(text).length)),
    }))
    .filter(({ rules }) => rules > 0);
}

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

/** Each line of rules or docs whose words changed or went, but for those that the user gave up. */
export function rewordingsOf({ accounts, changes, findings }: Plan): Rewording[] {
  const inRules = [...accounts.values()]
    .flatMap(({ fates }) => fates)
    .flatMap(({ kind, from, to, text, wording = '', because }): Rewording[] => {
      if (kind === 'reworded' && to) return changedLines(to.path, to.line, text, wording);
      const isSaid = kind === 'dropped' && because === 'workaround' && !IMPORT_LINE.test(text);
      return isSaid ? [{ path: from.path, before: text.trim().replace(/\s+/g, ' '), after: '' }] : [];
    });
  const accounted = new Set([...accounts.values()].flatMap(({ fates }) => fates.map(({ from }) => from.path)));
  const reworded = new Set(findings.filter(({ words }) => words.rewords).map(({ path }) => path));
  const inDocs = changes
    .filter(({ path, tracked }) => tracked && reworded.has(path) && !accounted.has(path) && !isInstructionFile(path))
    .flatMap(({ path, before, after }) =>
      before?.kind === 'file' ? changedLines(path, 1, before.text, textOf(after) ?? '') : [],
    );
  return [...uniqueBy(inRules, ({ path, line, before }) => `${ownerOf(path)} ${line} ${before}`), ...inDocs];
}

const TAKEN: Record<QuestionKind, Partial<Record<Choice, string>>> = {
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
    fewest: 'left the fewest bytes below the import',
    chosen: 'left the chosen sections below the import',
  },
  'merge-below': { no: 'left the text below the import', yes: 'merged the text below the import into AGENTS.md' },
  'ci-check': { no: 'left the folder as it was', yes: 'migrated the folder, although this check will fail' },
  layout: {},
  agents: {},
};

/** What was done about a question, as a clause. */
export function answerTaken(question: Question, answers: Answers): string {
  return TAKEN[question.kind][answerTo(question, answers).choice] ?? '';
}

/** How Claude Code gets the rules after the run. */
export function layoutSentence({ plan, layout }: Pick<Outcome, 'plan' | 'layout'>): string {
  if (!plan.changes.some(({ path, after }) => basename(path) === CLAUDE && (after || layout === 'native'))) return '';
  return layout === 'native'
    ? `Claude Code ${FIRST_NATIVE} and later read AGENTS.md by themselves where there is no CLAUDE.md; older versions get no rules.`
    : 'Claude Code gets the rules through the line @AGENTS.md in CLAUDE.md. Text below that line is for it alone.';
}

/** Why there are new links, if there are. */
export function linkSentence({ plan, notices }: Outcome): string {
  const [links, note] = [newLinksOf(plan).map(({ path }) => path), notices.find(({ kind }) => kind === 'link')];
  if (!note) return '';
  return `${listed(links, 2)} ${links.length > 1 ? 'are symlinks' : 'is a symlink'} to AGENTS.md. ${note.reason} ${note.remedy}`;
}

/** The notices that need nothing done. */
const ONLY_INFORMS = wordSet(`link subfolder uncommitted unused-answer sparse instructions-loaded overlap
  copilot-twice needs-own-file added-though-ignored`);

export function openItemsOf({ plan, notices, layout }: Outcome): { toDo: Note[]; toKnow: Note[] } {
  // A stub serves an old client too.
  const onlyInforms = ({ kind }: Note): boolean =>
    ONLY_INFORMS.has(kind) || (kind === 'old-pin' && layout !== 'native');
  const toKnow = notices.filter((note) => onlyInforms(note) && note.kind !== 'link' && note.kind !== 'overlap');
  return { toDo: [...plan.leftForYou, ...notices.filter((note) => !onlyInforms(note))], toKnow };
}
