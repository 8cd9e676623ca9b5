import { groupBy, uniqueBy } from './collections.ts';
import type { Draft } from './draft.ts';
import { withChanges } from './files.ts';
import { objectionTo } from './guards.ts';
import { newHiderOf } from './hiding.ts';
import { changesOf } from './layout.ts';
import { noticesOf } from './notices.ts';
import { openDraft } from './open-draft.ts';
import { LeftForYou, type Note, type Plan, type PlanOptions, type Problem } from './plan.ts';
import { type Answers, questionOf } from './questions.ts';
import { Run } from './run.ts';
import type { Snapshot } from './snapshot.ts';
import type { Steps, Transform } from './transform.ts';

const OTHER_LAYOUT: Problem = {
  id: 'other-layout',
  transform: 'layout',
  found: 'The folder has another layout',
  why: 'It was not written the way --layout asks for.',
  action: 'It is brought to that layout.',
};

/** Decides every change, from data alone. */
export function planMigration(
  snapshot: Snapshot,
  options: PlanOptions,
  answers: Answers,
  transforms: readonly Transform[],
): Plan {
  const held = new Map<string, Note>();
  for (;;) {
    const run = new Run(snapshot, options, answers, held);
    const steps = transforms.map((transform) => transform.start(run));
    const heldBefore = held.size;
    for (const folder of run.folders) {
      if (!run.scope.isWithinLimits(folder) && !newHiderOf(run, folder)) continue;
      try {
        migrateFolder(run, steps, folder);
      } catch (error) {
        if (!(error instanceof LeftForYou)) throw error;
        run.left.push(error.note);
      }
    }
    for (const step of steps) step.finish?.();
    // A later step can find that an earlier folder should have stayed as it was.
    if (held.size === heldBefore) return planOf(run);
  }
}

function migrateFolder(run: Run, steps: Steps[], folder: string): void {
  const draft = openDraft(run, folder);
  const { layout } = run.options;
  try {
    for (const step of steps) step.folder?.(draft);
  } catch (error) {
    if (draft.works && !layout && error instanceof LeftForYou) return;
    throw error;
  }
  if (draft.shared.every(({ text }) => text.trim() === '')) return;
  if (!layout && (draft.findings.length === 0 || (draft.works && !acceptsMerge(run, draft)))) return;

  const changes = changesOf(run, draft);
  const [first] = changes;
  if (first) {
    if (draft.findings.length === 0) draft.findings.push({ problem: OTHER_LAYOUT, path: first.path });
    const after = withChanges(run.after, new Map(changes.map((change) => [change.path, change])));
    const objection = objectionTo({ run, draft, changes, after });
    if (objection) throw new LeftForYou(objection);
    for (const change of changes) run.changes.set(change.path, change);
    for (const { problem, path, line } of draft.findings) run.findings.push({ problem, path, line, folder });
    run.dropped.push(...draft.dropped);
  }
  for (const question of draft.questions) run.questions.push(question);
  for (const notice of draft.notices) run.notices.push(notice);
}

/** A folder that works is only changed on request: the text below its import may be there on purpose. */
function acceptsMerge(run: Run, draft: Draft): boolean {
  const finding = draft.findings.find(({ problem }) => problem.transform === 'merge');
  if (!finding || draft.isPrivate || !run.isEnabled('merge')) return false;
  const { path } = finding;
  const entry = run.snapshot.files.entry(path);
  if (run.ask(questionOf('merge-below', { path }, [entry?.kind === 'file' ? entry.text : ''])).choice === 'yes')
    return true;
  run.notices.push({
    kind: 'below-import',
    path,
    reason:
      'The import works, but this file also holds text that is not Claude-only, which other agents do not read from here.',
    remedy: 'To merge it, run migrate-agents-md in a terminal, or with --layout import.',
  });
  return false;
}

function planOf(run: Run): Plan {
  const distinct = (notes: Note[]): Note[] => uniqueBy(notes, ({ path, line, reason }) => `${path}:${line}:${reason}`);
  const questions = [...groupBy(run.questions, ({ id }) => id).values()].flatMap((same) =>
    same.slice(0, 1).map((question) => ({ ...question, places: same.flatMap(({ places }) => places) })),
  );
  return {
    changes: [...run.changes.values()].sort((a, b) => (a.path < b.path ? -1 : 1)),
    findings: run.findings,
    questions,
    dropped: run.dropped,
    left: distinct(run.left),
    notices: distinct([...run.left, ...run.notices, ...noticesOf(run)]).slice(distinct(run.left).length),
    printed: run.printed,
    folders: run.folders,
    payload: run.payload,
  };
}
