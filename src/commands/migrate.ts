import { transforms } from '../../transforms/index.ts';
import { type Layout, type Note, Refusal } from '../core/plan.ts';
import { type Decisions, readDecisions, writeDecisions, writeText } from '../io/answers-file.ts';
import { type Stored, storedForm } from '../io/blobs.ts';
import { isInOwnHook } from '../io/git.ts';
import { refuseIfUnfinished, stateFolderOf } from '../io/journal.ts';
import { refuseDuringOperation, refuseUnlessCommittable } from '../io/preflight.ts';
import { scan } from '../io/scan.ts';
import { counted } from '../syntax/text.ts';
import { showCheck } from '../ui/check.ts';
import { commitsOf } from '../ui/commit-message.ts';
import { jsonLine, migrationJson, type Status } from '../ui/json.ts';
import { showDone } from '../ui/next-steps.ts';
import { listed, type Outcome } from '../ui/outcome.ts';
import { colouredPatch, patchOf } from '../ui/patch.ts';
import { pullRequestOf } from '../ui/pull-request.ts';
import { Screen } from '../ui/screen.ts';
import { showConsequences, showFindings, showNothingToDo, showUntracked } from '../ui/summary.ts';
import { Migration } from './migration.ts';

export interface MigrateFlags {
  dryRun?: boolean;
  yes?: boolean;
  check?: boolean;
  json?: boolean;
  layout?: Layout;
  branch: string;
  message?: string;
  verify: boolean;
  commit: boolean;
  commitPerFolder?: boolean;
  allowDirty?: boolean;
  include?: string[];
  exclude?: string[];
  includePayload?: string[];
  only?: string[];
  skip?: string[];
  answers?: string;
  saveAnswers?: string;
  summaryFile?: string;
}

const MANY_FILES = 100;

interface Session {
  flags: MigrateFlags;
  migration: Migration;
  saved: Decisions;
  out: Screen;
  err: Screen;
}

/** The main command. Gives the exit code. */
export async function migrate(dir: string, flags: MigrateFlags): Promise<number> {
  const [out, err] = [new Screen(process.stdout), new Screen(process.stderr)];
  // A commit hook that keeps the repository migrated must not stop the migration itself.
  if (flags.check && isInOwnHook()) return 0;
  const saved = flags.answers ? readDecisions(flags.answers) : { answers: [], leftOut: [] };
  const { layout, include = [], exclude = [], includePayload = [], only, skip = [] } = flags;
  const skipped = transforms.map(({ id }) => id).filter((id) => skip.includes(id) || (only && !only.includes(id)));
  let migration: Migration;
  try {
    err.status('Reading the repository');
    const scanned = await scan(dir);
    refuseIfUnfinished(stateFolderOf(scanned.snapshot.root, scanned.repository));
    // A large run is over before the optimiser's inlining pays for the time and memory that it takes.
    if (scanned.snapshot.paths.length > MANY_FILES) (await import('node:v8')).setFlagsFromString('--no-turbo-inlining');
    migration = new Migration(scanned, { dir: scanned.dir, layout, include, exclude, includePayload, skipped }, saved);
    err.status('Planning');
    migration.outcome(!flags.check);
  } finally {
    err.status();
  }
  const session = { flags, migration, saved, out, err };
  return flags.check ? check(session) : flags.dryRun ? dryRun(session) : change(session);
}

/** The files that the user asked for come before any change, so that a failure to write one changes nothing. */
function writeReports({ flags, migration, saved }: Session, outcome: Outcome): void {
  if (flags.saveAnswers)
    writeDecisions(flags.saveAnswers, outcome.plan, migration.answers, { ...saved, leftOut: [...migration.leftOut] });
  if (flags.summaryFile) writeText(flags.summaryFile, pullRequestOf(outcome));
}

function writeJson({ migration }: Session, outcome: Outcome, status: Status, more: object = {}): void {
  const json = migrationJson(
    outcome,
    migration.scan.snapshot.root,
    outcome.plan.changes.length > 0 ? status : 'nothing-to-do',
  );
  process.stdout.write(jsonLine({ ...json, ...more }));
}

function showPlan(screen: Screen, outcome: Outcome): void {
  if (outcome.plan.changes.length > 0) showFindings(screen, outcome.plan);
  showConsequences(screen, outcome);
  if (outcome.plan.changes.length === 0) showNothingToDo(screen, outcome.plan);
}

function check(session: Session): number {
  const { flags, migration, out } = session;
  const outcome = migration.outcome(Boolean(flags.json || flags.summaryFile));
  writeReports(session, outcome);
  if (flags.json) writeJson(session, outcome, 'would-change');
  else showCheck(out, outcome, process.env.GITHUB_ACTIONS === 'true');
  return outcome.plan.changes.length > 0 ? 1 : 0;
}

function dirtyNotices({ dirty }: Stored): Note[] {
  return dirty.map((path) => ({
    kind: 'uncommitted',
    path,
    reason: 'It has uncommitted edits, which become part of the migration.',
    remedy: 'Commit or stash them first to keep them apart.',
  }));
}

async function dryRun(session: Session): Promise<number> {
  const { flags, migration, out, err } = session;
  const outcome = migration.outcome();
  const stored = await storedForm(migration.scan, outcome.plan.changes);
  outcome.notices.push(...dirtyNotices(stored));
  writeReports(session, outcome);
  const patch = patchOf(stored.changes);
  if (flags.json) {
    writeJson(session, outcome, 'would-change', { patch });
    return 0;
  }
  if (out.stream.isTTY) out.lines([...colouredPatch(out, patch), ...(patch ? [''] : [])]);
  else out.stream.write(patch);
  showUntracked(err, outcome.plan);
  showPlan(err, outcome);
  if (outcome.plan.changes.length > 0)
    err.heading(`Dry run: ${counted(outcome.plan.changes.length, 'file')} would change.`);
  return 0;
}

/** The plan as git would store it. Refuses where it could not be applied. */
async function applicable({ flags, migration }: Session): Promise<Stored> {
  const { repository } = migration.scan;
  if (migration.plan.changes.length > 0 && repository) refuseDuringOperation(repository);
  const stored = await storedForm(migration.scan, migration.plan.changes);
  if (stored.dirty.length > 0 && !flags.allowDirty) {
    throw new Refusal(
      `There are uncommitted edits in ${listed(stored.dirty, 5)}.`,
      'Commit or stash them, or make them part of the migration with --allow-dirty.',
    );
  }
  if (flags.commit && stored.changes.length > 0) await refuseUnlessCommittable(repository, flags.branch);
  return stored;
}

async function change(session: Session): Promise<number> {
  const { flags, migration, out, err } = session;
  const { scan: scanned } = migration;
  const hasTerminal = Boolean(process.stdin.isTTY && process.stderr.isTTY);
  let stored = await applicable(session);
  const isInteractive =
    !flags.yes && hasTerminal && (migration.plan.changes.length > 0 || migration.plan.questions.length > 0);
  if (!flags.yes && !hasTerminal && migration.plan.changes.length > 0) {
    throw new Refusal(
      'There is something to migrate, but no terminal to ask in.',
      'Add --yes to take the safe answers, or --dry-run to see the patch.',
    );
  }
  const screen = isInteractive && !(out.stream.isTTY && !flags.json) ? err : out;
  if (isInteractive) {
    const { review } = await import('./review.ts');
    const store = async (): Promise<Stored> => {
      stored = await applicable(session);
      return stored;
    };
    await review({
      screen,
      migration,
      store,
      action:
        flags.commit && scanned.repository?.head
          ? `Commit this on the new branch ${flags.branch}`
          : 'Change these files',
    });
  }

  const outcome = migration.outcome();
  const { changes } = outcome.plan;
  outcome.notices.push(...dirtyNotices(stored));
  writeReports(session, outcome);
  if (!flags.json && (!isInteractive || changes.length === 0)) showPlan(screen, outcome);
  if (changes.length === 0) {
    if (flags.json) writeJson(session, outcome, 'nothing-to-do');
    return 0;
  }
  if (!isInteractive) showUntracked(err, outcome.plan);

  const commits = commitsOf(outcome, stored.changes, Boolean(flags.commitPerFolder), flags.message);
  const branch = flags.commit && commits.length > 0 ? flags.branch : undefined;
  const { apply } = await import('../io/apply.ts');
  const applied = await apply({
    scan: scanned,
    changes,
    commits,
    branch,
    runsHooks: flags.verify,
    progress: (step) => err.status(step),
  }).finally(() => err.status());
  const status = branch ? 'committed' : scanned.repository?.head && commits.length > 0 ? 'staged' : 'written';
  if (flags.json) writeJson(session, outcome, status, { branch, ...applied });
  else showDone(screen, status, status === 'written' ? changes.length : stored.changes.length, flags.branch, applied);
  return 0;
}
