import { hash } from 'node:crypto';
import { AGENTS } from '../agents/shared.ts';
import { sum } from '../base/collections.ts';
import type { Location } from '../base/messages.ts';
import { basename } from '../base/paths.ts';
import { rulesOf } from '../syntax/rules.ts';
import type { PlanOptions } from './options.ts';

/** The choices of each kind of question. The first is the safe one, which Enter and --yes take. */
export const CHOICES = {
  conflict: ['below', 'agents', 'claude', 'both', 'edit'],
  overlap: ['both', 'agents', 'claude'],
  // Saved answers spell the safe choice `fewest`. It moves the earliest sections that fit.
  'size-limit': ['fewest', 'chosen'],
  'merge-below': ['no', 'yes'],
  agents: ['no', 'yes'],
  'ci-check': ['no', 'yes'],
  hold: ['no', 'yes'],
  suggestion: ['no', 'yes'],
  layout: ['as-needed', 'import', 'linked', 'native'],
} as const;

export type QuestionKind = keyof typeof CHOICES;
export type Choice = (typeof CHOICES)[QuestionKind][number];

export interface Question {
  /** A hash of the kind and the texts, so the same question in another folder or repository has the same id. */
  id: string;
  kind: QuestionKind;
  places: Location[];
  /** What is asked about. A conflict or overlap has AGENTS.md's version, then the other file's, for each of its pairs.
   * The first is empty where AGENTS.md has deleted the text.
   * A suggestion has each sentence as it is, then as it would be, which is empty for one that goes. */
  texts: string[];
  /** For a line that holds a folder, what going on would do. For a conflict, what its texts alone do not show. */
  why?: string;
  /** The choices that make sense here, where not all do. */
  choices?: Choice[];
  /** For a conflict, each version of the rule with the file that had it. */
  variants?: { path: string; text: string }[];
}

export interface Answer {
  choice: Choice;
  /** For `edit`, the wording that replaces both sides; for `chosen`, the sections that stay, one on each line. */
  text?: string;
}

export type Answers = ReadonlyMap<string, Answer>;

export function questionOf(kind: QuestionKind, place: Location, texts: string[]): Question {
  const content = texts.map((text) => text.normalize().replace(/\s+/g, ' ').trim());
  // The same words may mean another file in another document.
  const about = kind === 'suggestion' ? [place.path, ...content] : content;
  return { id: `${kind}-${hash('sha256', JSON.stringify(about)).slice(0, 12)}`, kind, places: [place], texts };
}

/** The file that one of a conflict's or overlap's texts is from. */
export function fileOfText({ places: [place], variants }: Question, index: number): string {
  return basename((index % 2 === 0 ? variants?.[0] : place)?.path ?? AGENTS);
}

/** The texts that a choice gives up: of each pair, the other side, or for a new wording both. */
export function textsDroppedBy({ texts }: Question, choice: Choice): string[] {
  return texts.filter(
    (text, at) => text !== '' && (choice === 'edit' || choice === (at % 2 === 0 ? 'claude' : 'agents')),
  );
}

export function rulesDroppedBy(question: Question, choice: Choice): number {
  return sum(textsDroppedBy(question, choice).map((text) => Math.max(1, rulesOf(text).length)));
}

export function answerTo({ id, kind, choices }: Question, answers: Answers): Answer {
  const answer = answers.get(id);
  return answer && (choices?.includes(answer.choice) ?? true) ? answer : { choice: CHOICES[kind][0] };
}

/** What --accept-suggestions or --prefer answers, where the question has that choice. */
export function choiceByFlag(
  { kind, choices }: Question,
  { acceptSuggestions, prefer }: PlanOptions,
): Choice | undefined {
  const byKind: Partial<Record<QuestionKind, Choice>> = {
    suggestion: acceptSuggestions ? 'yes' : undefined,
    conflict: prefer,
    overlap: prefer,
  };
  const choice = byKind[kind];
  return choice && (choices?.includes(choice) ?? true) ? choice : undefined;
}

/** These two are asked once for a run, not by a transform. */
export const AGENTS_QUESTION: Question = questionOf('agents', { path: '.' }, []);
export const LAYOUT_QUESTION: Question = questionOf('layout', { path: '.' }, []);
