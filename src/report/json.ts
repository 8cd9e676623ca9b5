import { reachWithoutSymlinks } from '../plan/reach.ts';
import { answerTo, rulesDroppedBy } from '../tree/questions.ts';
import type { Change } from '../tree/tree.ts';
import { standingsJson } from './agent-files.ts';
import type { MigrationReport } from './json-types.ts';
import { changedFolders, type Outcome } from './outcome.ts';
import { suggestionsJson } from './suggestions.ts';

/** Fields are only ever added within one version. */
export const JSON_VERSION = 1;

export type Status = 'nothing-to-do' | 'would-change' | 'committed' | 'staged' | 'written';

export function jsonLine(value: object): string {
  // JSON.stringify leaves the C1 controls, which some terminals act on, and the `##[` of a CI runner's commands.
  const escaped = (character: string): string => `\\u00${character.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify({ version: JSON_VERSION, ...value }, null, 2).replace(/[\u007F-\u009F]|(?<=##(?:vso)?)\[/g, escaped)}\n`;
}

function actionOf({ before, after }: Pick<Change, 'before' | 'after'>): 'create' | 'delete' | 'edit' {
  return !before ? 'create' : after ? 'edit' : 'delete';
}

export function migrationJson<Said extends Status>(
  { plan, tree, layout, answers, reach, notices, agentFiles, drift }: Outcome,
  root: string,
  status: Said,
): MigrationReport & { status: Said | 'nothing-to-do' } {
  return {
    version: JSON_VERSION,
    status: plan.changes.length > 0 ? status : 'nothing-to-do',
    root,
    layout: layout ?? 'import',
    totals: {
      folders: plan.folders.length,
      migrated: changedFolders(plan).length,
      files: plan.changes.length,
      conflicts: plan.questions.filter(({ kind }) => kind === 'conflict').length,
      left: plan.leftForYou.length,
      payload: plan.payload.length,
    },
    findings: plan.findings.map(({ transform, words, path, line }) => ({
      transform,
      problem: words.kind,
      path,
      line,
      message: words.found,
    })),
    changes: plan.changes.map((change) => ({ path: change.path, action: actionOf(change), tracked: change.tracked })),
    questions: plan.questions.map((question) => {
      const { id, kind, places, texts, choices, variants } = question;
      const { choice } = answerTo(question, answers);
      return { id, kind, places, texts, choices, variants, answer: choice, drops: rulesDroppedBy(question, choice) };
    }),
    suggestions: suggestionsJson({ plan, tree }),
    references: plan.references,
    reach: [
      ...reach.map((row) => ({ ...row, reader: row.reader.id })),
      ...reachWithoutSymlinks({ plan, tree }, reach).map((row) => ({
        ...row,
        reader: `${row.reader.id}-without-symlinks`,
      })),
    ],
    agentFiles: standingsJson(agentFiles),
    drift,
    notices,
    left: plan.leftForYou,
    payload: plan.payload,
  };
}
