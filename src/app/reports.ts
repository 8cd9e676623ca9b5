import { valueAt } from '../base/collections.ts';
import { Refusal } from '../base/errors.ts';
import { answersFileOf } from '../io/answers-file.ts';
import { type ReportFile, realPathOf, refuseToOverwrite, writeReport } from '../io/report-file.ts';
import { SUBJECT } from '../report/commit-message.ts';
import type { Outcome } from '../report/outcome.ts';
import { pullRequestOf } from '../report/pull-request.ts';
import { parseStrictly } from '../syntax/json.ts';
import type { Migration } from './migration.ts';

export interface ReportOptions {
  answers?: string;
  saveAnswers?: string;
  summaryFile?: string;
}

interface Report extends ReportFile {
  textOf(outcome: Outcome): string;
}

/** The files that the user has asked for. Refuses where one would take the place of a file that is needed. */
export function reportsOf(migration: Migration, { saveAnswers, summaryFile, answers }: ReportOptions): Report[] {
  const reports = [
    {
      flag: '--save-answers',
      path: saveAnswers ?? '',
      isEarlierOutput: (text: string) => Array.isArray(valueAt(parseStrictly(text), 'answers')),
      textOf: (outcome: Outcome) =>
        answersFileOf(outcome, migration.answers, { ...migration.saved, deselected: [...migration.deselected] }),
    },
    {
      flag: '--summary-file',
      path: summaryFile ?? '',
      isEarlierOutput: (text: string) => text.startsWith(`# ${SUBJECT}`),
      textOf: pullRequestOf,
    },
  ].filter(({ path }) => path !== '');
  const { changes, accounts } = migration.plan;
  for (const report of reports) {
    const sources = [...accounts.values()].flatMap(({ fates }) => fates.map(({ from }) => from.path));
    refuseToOverwrite(report, migration.scan, [...changes.map(({ path }) => path), ...sources]);
  }
  if (summaryFile && [saveAnswers, answers].some((other) => other && realPathOf(other) === realPathOf(summaryFile)))
    throw new Refusal(`--summary-file would overwrite the answers file ${summaryFile}.`, 'Give it another name.');
  return reports;
}

/** They come before any change, so that a failure to write one changes nothing. */
export function writeReports(migration: Migration, options: ReportOptions, outcome: Outcome): void {
  for (const report of reportsOf(migration, options)) writeReport(report, report.textOf(outcome));
}
