import type { Change } from '../core/plan.ts';
import { answerTo } from '../core/questions.ts';
import { changedFolders, type Outcome } from './outcome.ts';

/** Fields are only ever added within one version. */
const JSON_VERSION = 1;

export type Status = 'nothing-to-do' | 'would-change' | 'committed' | 'staged' | 'written';

export function jsonLine(value: object): string {
  // JSON.stringify leaves the C1 controls, which some terminals act on.
  return `${JSON.stringify({ version: JSON_VERSION, ...value }, null, 2).replace(/[\u007F-\u009F]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`)}\n`;
}

function actionOf({ before, after }: Pick<Change, 'before' | 'after'>): 'create' | 'delete' | 'edit' {
  return !before ? 'create' : after ? 'edit' : 'delete';
}

export function migrationJson(
  { plan, layout, answers, reach, notices }: Outcome,
  root: string,
  status: Status,
): object {
  return {
    status,
    root,
    layout: layout ?? 'import',
    totals: {
      folders: plan.folders.length,
      migrated: changedFolders(plan).length,
      files: plan.changes.length,
      conflicts: plan.questions.filter(({ kind }) => kind === 'conflict').length,
      left: plan.left.length,
      payload: plan.payload.length,
    },
    findings: plan.findings.map(({ problem, path, line }) => ({
      transform: problem.transform,
      problem: problem.id,
      path,
      line,
      message: problem.found,
    })),
    changes: plan.changes.map((change) => ({ path: change.path, action: actionOf(change), tracked: change.tracked })),
    questions: plan.questions.map((question) => ({ ...question, answer: answerTo(question, answers).choice })),
    reach,
    notices,
    left: plan.left,
    payload: plan.payload,
  };
}
