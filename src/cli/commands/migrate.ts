import { randomUUID } from 'node:crypto';
import { applicable, type CommitOptions, carryOut } from '../../app/carry-out.ts';
import { Migration, type MigrationOptions } from '../../app/migration.ts';
import { reportsOf, writeReports } from '../../app/reports.ts';
import { Refusal } from '../../base/errors.ts';
import { seenFromUser } from '../../io/commit-hook.ts';
import { isInOwnHook } from '../../io/git.ts';
import { isOnOwnBranch } from '../../io/preflight.ts';
import type { BlobChange } from '../../plan/blobs.ts';
import { jsonLine, migrationJson, type Status } from '../../report/json.ts';
import { failsCheck, type Outcome } from '../../report/outcome.ts';
import { patchOf } from '../../report/patch.ts';
import { isGitHubActions } from '../annotations.ts';
import { showCheck } from '../check.ts';
import { showUntracked } from '../findings.ts';
import { doneLines, dryRunLines, restAfter, unchangedLines } from '../next-steps.ts';
import { review } from '../review.ts';
import { colouredPatch, type Screen, type Terminal } from '../screen.ts';
import { showSummary } from '../summary.ts';

export interface MigrateFlags extends MigrationOptions, CommitOptions {
  dryRun?: boolean;
  staged?: boolean;
  yes?: boolean;
  json?: boolean;
  verbose?: boolean;
  saveAnswers?: string;
  summaryFile?: string;
}

interface Invoked extends Terminal {
  flags: MigrateFlags;
  migration: Migration;
}

/** The main command. Gives the exit code. */
export async function migrate(dir: string, flags: MigrateFlags, terminal: Terminal): Promise<number> {
  const { err } = terminal;
  // A commit hook that keeps the repository migrated must not stop the migration itself, so it looks at no folder.
  const limits = flags.check && isInOwnHook() ? { exclude: ['**'] } : {};
  let migration: Migration;
  try {
    err.status('Reading the repository');
    migration = await Migration.open(dir, { ...flags, ...limits, usersDir: seenFromUser(dir) });
    err.status('Planning');
    migration.outcome([], !flags.check);
  } finally {
    err.status();
  }
  const invoked = Object.assign(terminal, { flags, migration });
  reportsOf(migration, flags);
  return flags.check ? check(invoked) : flags.dryRun ? dryRun(invoked) : change(invoked);
}

function writeJson({ migration, out }: Invoked, outcome: Outcome, status: Status, more: object = {}): void {
  out.write(jsonLine({ ...migrationJson(outcome, migration.scan.snapshot.root, status), ...more }));
}

/** For a run that has changed nothing. */
function showPlan(screen: Screen, outcome: Outcome, { verbose }: MigrateFlags): void {
  const closing = (outcome.plan.changes.length > 0 ? dryRunLines : unchangedLines)(screen, outcome);
  showSummary(screen, { outcome, isDone: false, isWhole: verbose, closing });
}

function check(invoked: Invoked): number {
  const { flags, migration, out } = invoked;
  const outcome = migration.outcome([], Boolean(flags.json || flags.summaryFile));
  writeReports(migration, flags, outcome);
  if (flags.json) writeJson(invoked, outcome, 'would-change');
  else showCheck(out, outcome, isGitHubActions());
  return failsCheck(outcome) ? 1 : 0;
}

/** A patch must stay byte for byte, so the runner is told to take no commands from it. `git apply` skips these lines. */
function inertForActions(patch: string): string {
  if (!/##\[|^[^\S\r\n]*::/m.test(patch)) return patch;
  const token = randomUUID();
  return `::stop-commands::${token}\n${patch}::${token}::\n`;
}

function showPatch(out: Screen, changes: BlobChange[]): void {
  if (changes.length === 0) return;
  if (out.stream.isTTY) out.lines([...colouredPatch(out, patchOf(changes)), '']);
  else out.write(isGitHubActions() ? inertForActions(patchOf(changes)) : patchOf(changes));
}

async function dryRun(invoked: Invoked): Promise<number> {
  const { flags, migration, out, err } = invoked;
  const stored = await migration.stored();
  const outcome = migration.outcome(stored.dirty);
  writeReports(migration, flags, outcome);
  if (flags.json) {
    writeJson(invoked, outcome, 'would-change', { patch: patchOf(stored.changes) });
    return 0;
  }
  showPatch(out, stored.changes);
  // With `2>&1 | less`, the summary would land in the middle of a patch that the pipe has not taken yet.
  await out.delivered();
  showUntracked(err, outcome.plan);
  showPlan(err, outcome, flags);
  return 0;
}

async function change(invoked: Invoked): Promise<number> {
  const { flags, migration, out, err, canAsk } = invoked;
  await applicable(migration, flags);
  const hasWork = (): boolean =>
    migration.plan.changes.length + migration.plan.questions.length + migration.unaskedAgentFiles.length > 0;
  const isInteractive = !flags.yes && canAsk && hasWork();
  if (!flags.yes && !canAsk && migration.plan.changes.length > 0)
    throw new Refusal(
      'There is something to migrate, but no terminal to ask in.',
      'Add --yes to take the safe answers, or --dry-run to see the patch.',
    );
  const screen = isInteractive && !(out.stream.isTTY && !flags.json) ? err : out;
  if (isInteractive) {
    const { repository } = migration.scan;
    const action =
      flags.commit && repository?.head
        ? `Commit this on the ${isOnOwnBranch(repository, flags.branch) ? '' : 'new '}branch ${flags.branch}`
        : 'Change these files';
    await review({ screen, migration, store: () => applicable(migration, flags), action, isVerbose: flags.verbose });
  }

  const stored = await migration.stored();
  const outcome = migration.outcome(stored.dirty);
  writeReports(migration, flags, outcome);
  if (outcome.plan.changes.length === 0) {
    if (flags.json) writeJson(invoked, outcome, 'nothing-to-do');
    else showPlan(screen, outcome, flags);
    return 0;
  }
  if (!isInteractive) showUntracked(err, outcome.plan);
  await out.delivered();
  const done = await carryOut(migration, stored, flags, (step) => err.status(step)).finally(() => err.status());
  invoked.hasChanged = true;
  const { status, files: _, isNewBranch: __, ...applied } = done;
  if (flags.json) writeJson(invoked, outcome, status, applied);
  else if (isInteractive) screen.lines(['', ...doneLines(screen, done, outcome)]);
  else {
    const [closing, rest] = [doneLines(screen, done, outcome), restAfter(done, flags.message !== undefined)];
    showSummary(screen, { outcome, isDone: true, isWhole: flags.verbose, closing, rest });
  }
  return 0;
}
