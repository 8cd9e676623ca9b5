import { readFileSync, writeFileSync } from 'node:fs';
import { type Plan, Refusal } from '../core/plan.ts';
import { type Answer, type Answers, answerTo, CHOICES, type QuestionKind } from '../core/questions.ts';
import { withoutBom } from '../syntax/text.ts';
import { codeOf } from './disk.ts';
import { writeFailure } from './write.ts';

const ANSWERS_VERSION = 1;

/** `id` says which question is meant. `path` and `about` are there for the reader. */
export interface SavedAnswer extends Answer {
  id: string;
  path?: string;
  about?: string[];
}

export interface Decisions {
  answers: SavedAnswer[];
  /** The folders that were taken out in the review. */
  leftOut: string[];
}

export function readDecisions(file: string): Decisions {
  const unusable = (cause: string, remedy = 'Write a new one with --save-answers.'): Refusal =>
    new Refusal(`The answers file ${file} cannot be used: ${cause}.`, remedy);
  let saved: Partial<Decisions & { version: number }> | null;
  try {
    saved = JSON.parse(withoutBom(readFileSync(file, 'utf8')));
  } catch (error) {
    throw unusable(
      error instanceof SyntaxError
        ? `it is not JSON (${error.message})`
        : codeOf(error) === 'ENOENT'
          ? 'it does not exist'
          : `the system reports ${codeOf(error)}`,
    );
  }
  const { version, answers, leftOut = [] } = saved ?? {};
  if (typeof version === 'number' && version > ANSWERS_VERSION)
    throw unusable(`its format version ${version} is newer than this program`, 'Update migrate-agents-md.');
  if (version !== ANSWERS_VERSION || !Array.isArray(answers))
    throw unusable(`it needs "version": ${ANSWERS_VERSION} and a list of "answers"`);
  if (!Array.isArray(leftOut) || leftOut.some((folder) => typeof folder !== 'string'))
    throw unusable('"leftOut" must be a list of folders');
  for (const [at, answer] of answers.entries()) {
    const kind = String(answer?.id).replace(/-\w+$/, '');
    const choices: readonly string[] = Object.hasOwn(CHOICES, kind) ? CHOICES[kind as QuestionKind] : [];
    if (choices.length === 0) throw unusable(`answer ${at + 1} has no known "id"`);
    if (!choices.includes(answer.choice))
      throw unusable(`the "choice" of ${answer.id} must be one of ${choices.join(', ')}`, 'Correct it.');
    if (answer.choice === 'edit' && !(typeof answer.text === 'string' && answer.text.trim()))
      throw unusable(`the choice "edit" of ${answer.id} needs a "text"`, 'Correct it.');
  }
  return { answers, leftOut };
}

/** Writes the answers to a plan's questions, and keeps the earlier ones that it did not ask. */
export function writeDecisions(file: string, plan: Plan, answers: Answers, earlier: Decisions): void {
  const asked = plan.questions.map((question) => ({
    id: question.id,
    path: question.places[0]?.path,
    about: question.texts,
    ...answerTo(question, answers),
  }));
  const ids = new Set(asked.map(({ id }) => id));
  const others = [...answers]
    .filter(([id]) => !ids.has(id))
    .map(([id, answer]) => ({ id, ...earlier.answers.find((saved) => saved.id === id), ...answer }));
  writeText(
    file,
    `${JSON.stringify({ version: ANSWERS_VERSION, answers: [...asked, ...others], leftOut: earlier.leftOut }, null, 2)}\n`,
  );
}

export function writeText(file: string, text: string): void {
  try {
    writeFileSync(file, text);
  } catch (error) {
    throw codeOf(error) === 'ENOENT'
      ? new Refusal(`${file} cannot be written: its folder does not exist.`)
      : writeFailure(file, error);
  }
}
