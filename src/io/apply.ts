import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../base/collections.ts';
import { Cancelled, Refusal } from '../base/errors.ts';
import { ancestorsOf } from '../base/paths.ts';
import type { Change } from '../tree/tree.ts';
import { type Job, journalFor, reviewedState } from './before-state.ts';
import { type Committer, commitAll, setIndexEntries, stage, startBranch } from './commit.ts';
import { statOf } from './disk.ts';
import { git } from './git.ts';
import { hookRemedy, recordHookWork } from './hook-work.ts';
import {
  beginJournal,
  type DiskState,
  finishJournal,
  type Journal,
  refuseIfCutOff,
  stateFolderOf,
  writeJournal,
} from './journal.ts';
import { withLock } from './lock.ts';
import { restore, SCRATCH_FILES } from './restore.ts';
import { putFile, putFiles, removeEmptyFolders, writeFailure } from './write.ts';

export interface Applied {
  commits: string[];
  /** The paths at which a commit hook made the commit differ from the reviewed diff. */
  alteredByHook: string[];
  /** The copy of each untracked file that was changed. */
  backups: { path: string; copy: string }[];
}

const BLOCK_BYTES = 4096;

async function backUpUntracked(
  stateFolder: string,
  changes: readonly Change[],
  journal: Journal,
): Promise<Applied['backups']> {
  const folder = join(stateFolder, 'backups', journal.startedAt.replace(/[:.]/g, '-'));
  const untracked = journal.files.filter(({ before }, at) => before && !changes[at]?.tracked);
  for (const { path, before } of untracked) await putFile(folder, path, before);
  return untracked.map(({ path }) => ({ path, copy: join(folder, path) }));
}

/** Deleting this file makes room for going back when the disk fills up. */
function reserveRoom(stateFolder: string, { files }: Journal): void {
  const bytes = sum(files.map(({ before }) => BLOCK_BYTES + (before && 'text' in before ? before.text.length : 0)));
  const index = statOf(join(stateFolder, '../index'))?.size ?? 0;
  writeFileSync(join(stateFolder, SCRATCH_FILES.reserve), Buffer.alloc(bytes + index + 16 * BLOCK_BYTES));
}

/** Commits, and then verifies what was really committed. */
async function commitAndVerify(
  job: Job,
  journal: Journal,
  committer: Committer,
  watched: ReadonlyMap<string, DiskState>,
): Promise<Omit<Applied, 'backups'>> {
  const { root } = job.scan.snapshot;
  const { head, stateFolder } = committer;
  try {
    await commitAll(committer, job.commits);
  } catch (error) {
    // A hook that fails may have changed files first. The failure to report is the first one.
    await recordHookWork(job, journal, head, watched).catch(() => undefined);
    throw error;
  }
  const [{ altered, loss }, log] = await Promise.all([
    recordHookWork(job, journal, head, watched),
    git(root, ['rev-list', '--reverse', `${head}..HEAD`, '--']),
  ]);
  const commits = log.split('\n').filter(Boolean);
  if (journal.git) journal.git.commits = commits;
  if (altered.length > 0) {
    // With other work staged, the hook has had an index of its own.
    const entries = [...journal.files, ...(journal.hookFiles ?? [])].filter(
      ({ path, index }) => index && altered.includes(path),
    );
    await setIndexEntries(
      root,
      head,
      entries.map(({ path, index }) => [path, index?.after ?? null]),
    );
  }
  if (!loss) return { commits, alteredByHook: altered };
  writeJournal(stateFolder, journal);
  throw new Refusal(
    `A commit hook changed the files so that a rule would be lost. ${loss.path}${loss.line ? `:${loss.line}` : ''}: ${loss.reason}.`,
    hookRemedy(job.scan),
  );
}

/** Writes, stages and commits a plan. Whatever fails on the way, everything is put back. */
export async function applyJob(job: Job): Promise<Applied> {
  const { scan, changes, commits, reverted, branch, runsHooks, progress } = job;
  const { repository } = scan;
  const { root } = scan.snapshot;
  const head = repository?.head;
  const stateFolder = stateFolderOf(root, repository);
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
  };
  const stopIfInterrupted = (): void => {
    if (isInterrupted) throw new Cancelled();
  };

  const write = async (
    journal: Journal,
    states: DiskState[],
    watched: ReadonlyMap<string, DiskState>,
  ): Promise<Applied> => {
    reserveRoom(stateFolder, journal);
    const backups = await backUpUntracked(stateFolder, changes, journal);
    if (repository && branch) await startBranch(repository, branch);
    progress('Writing the files');
    await putFiles(
      root,
      changes.map(({ path }, at) => ({ path, state: states[at] ?? null })),
    );
    removeEmptyFolders(
      root,
      changes.filter(({ after }) => !after).flatMap(({ path }) => ancestorsOf(path)),
    );
    const beforeCommit = (done: number): void => {
      stopIfInterrupted();
      progress(commits.length > 1 ? `Committing ${done + 1} of ${commits.length}` : 'Committing');
    };
    if (head) await stage(scan, head, [...reverted, ...(branch ? [] : commits.flatMap((commit) => commit.changes))]);
    const made =
      head && branch
        ? await commitAndVerify(job, journal, { scan, head, stateFolder, runsHooks, beforeCommit }, watched)
        : { commits: [], alteredByHook: [] };
    stopIfInterrupted();
    for (const name of Object.values(SCRATCH_FILES)) rmSync(join(stateFolder, name), { force: true });
    finishJournal(stateFolder, journal);
    return { ...made, backups };
  };

  const transact = async (): Promise<Applied> => {
    refuseIfCutOff(stateFolder);
    const { journal, states } = await journalFor(job);
    const watched = new Map(job.watched.map((path) => [path, reviewedState(scan, path)]));
    stopIfInterrupted();
    beginJournal(stateFolder, journal);
    try {
      return await write(journal, states, watched);
    } catch (error) {
      const failure = isInterrupted ? new Cancelled() : writeFailure(stateFolder, error);
      await restore(root, stateFolder, journal).catch((cause: Error) => {
        throw new Refusal(
          `${failure.message}\nGoing back failed too: ${cause.message}`,
          'Fix that, then run `migrate-agents-md undo`.',
          true,
        );
      });
      throw failure;
    }
  };

  for (const signal of job.stopsOn) process.on(signal, interrupt);
  try {
    return await withLock(stateFolder, transact);
  } catch (error) {
    const hasChanged = error instanceof Refusal && error.hasChanged;
    throw error instanceof Cancelled || (isInterrupted && !hasChanged)
      ? new Cancelled()
      : writeFailure(stateFolder, error);
  } finally {
    for (const signal of job.stopsOn) process.off(signal, interrupt);
  }
}
