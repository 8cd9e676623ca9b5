import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { sum } from '../core/collections.ts';
import type { Entry } from '../core/files.ts';
import { ancestorsOf, child, dirname } from '../core/paths.ts';
import { Cancelled, type Change, Refusal } from '../core/plan.ts';
import { type Commit, commitAll, differenceBetween, indexEntryOf, stage } from './commit.ts';
import { statOf } from './disk.ts';
import { git } from './git.ts';
import {
  beginJournal,
  type DiskState,
  digestOf,
  finishJournal,
  isSameState,
  JOURNAL_VERSION,
  type Journal,
  refuseIfUnfinished,
  stateFolderOf,
} from './journal.ts';
import { withLock } from './lock.ts';
import { findRepository } from './repository.ts';
import { restore, SCRATCH_FILES } from './restore.ts';
import type { Scan } from './scan.ts';
import { blockedFolder, diskStateOf, putFile, removeEmptyFolders, temporaryOf, writeFailure } from './write.ts';

export interface Job {
  scan: Scan;
  changes: readonly Change[];
  /** The tracked changes, in order. Without a branch they are only staged. */
  commits: Commit[];
  branch: string | undefined;
  runsHooks: boolean;
  progress(step: string): void;
}

export interface Applied {
  commits: string[];
  /** The paths at which a commit hook made the commit differ from the reviewed diff. */
  alteredByHook: string[];
  /** The copy of each untracked file that was changed. */
  backups: { path: string; copy: string }[];
}

const SIGNALS = ['SIGINT', 'SIGTERM', 'SIGHUP'] as const;
const BLOCK_BYTES = 4096;

function diskStateFor(entry: Entry | undefined, before: DiskState | undefined, hasSymlinks: boolean): DiskState {
  if (entry?.kind === 'link') return hasSymlinks && !entry.asText ? { link: entry.target } : { text: entry.target };
  return entry?.kind === 'file'
    ? { text: entry.text, mode: before && 'mode' in before ? before.mode : undefined }
    : null;
}

/** Records the present state, which must still be the one that was reviewed. */
async function journalFor(
  { scan, changes, commits, branch }: Job,
  hasSymlinks: boolean,
): Promise<{ journal: Journal; states: DiskState[] }> {
  const { root } = scan.snapshot;
  const { head, ref } = scan.repository ?? {};
  const changed = (what: string): Refusal =>
    new Refusal(`${what} has changed since it was read.`, 'Run this again to review the new state.');
  const now = await findRepository(root);
  if (now?.head !== head || now?.ref !== ref) throw changed('HEAD');
  const paths = changes.map(({ path }) => path);
  const blocked = blockedFolder(root, paths);
  if (blocked) throw changed(blocked);
  const taken = paths.map(temporaryOf).find((path) => scan.snapshot.files.entry(path));
  if (taken) throw new Refusal(`${taken} has the name of a temporary file that this run needs.`, 'Move it away.');

  const stagedAs = new Map(
    commits.flatMap((commit) => commit.changes).map((change) => [change.path, head && indexEntryOf(change, head)]),
  );
  const states: DiskState[] = [];
  const files = changes.map(({ path, before: reviewed, after }) => {
    const before = diskStateOf(root, path);
    if (before === undefined || !isSameState(before, diskStateFor(reviewed, null, true))) throw changed(path);
    const state = diskStateFor(after, before, hasSymlinks);
    states.push(state);
    const indexed = scan.index.matched(path);
    const staged = stagedAs.get(path);
    const index =
      staged === undefined ? undefined : { before: indexed ? `${indexed.mode} ${indexed.oid}` : null, after: staged };
    return { path, before, after: digestOf(state), index };
  });
  // Text that was dropped as a duplicate must still be in the file that kept it.
  const touched = new Set(changes.map(({ folder }) => folder));
  const written = new Set(paths);
  for (const folder of touched) {
    for (const path of folder === undefined
      ? []
      : ['AGENTS.md', '.claude/AGENTS.md'].map((name) => child(folder, name))) {
      const reviewed = scan.snapshot.files.entry(path);
      if (reviewed?.kind === 'file' && !written.has(path) && !isSameState(diskStateOf(root, path), reviewed))
        throw changed(path);
    }
  }
  const subjects = commits.map(({ message }) => message.trim().split('\n', 1)[0] ?? '');
  const journal: Journal = {
    version: JOURNAL_VERSION,
    state: 'writing',
    startedAt: new Date().toISOString(),
    files,
    createdFolders: [...new Set(paths.flatMap(ancestorsOf))].filter((folder) => !scan.snapshot.files.entry(folder)),
    git: head ? { head, ref, branch, subjects, commits: [] } : undefined,
  };
  return { journal, states };
}

function backUpUntracked(stateFolder: string, changes: readonly Change[], journal: Journal): Applied['backups'] {
  const folder = join(stateFolder, 'backups', journal.startedAt.replace(/[:.]/g, '-'));
  return journal.files.flatMap(({ path, before }, at) => {
    if (changes[at]?.tracked || !before) return [];
    mkdirSync(folder, { recursive: true });
    putFile(folder, path, before);
    return [{ path, copy: join(folder, path) }];
  });
}

/** Notes the commits, and takes what a commit hook made of our files as the run's result. */
async function recordCommits(
  root: string,
  journal: Journal,
  { head }: NonNullable<Journal['git']>,
): Promise<Omit<Applied, 'backups'>> {
  const [log, committed] = await Promise.all([
    git(root, ['rev-list', '--reverse', `${head}..HEAD`]),
    differenceBetween(root, head, 'HEAD'),
  ]);
  const alteredByHook: string[] = [];
  for (const file of journal.files) {
    const entry = committed.has(file.path) ? committed.get(file.path) : file.index?.before;
    committed.delete(file.path);
    if (!file.index || file.index.after === entry) continue;
    alteredByHook.push(file.path);
    file.index.after = entry ?? null;
    file.after = digestOf(diskStateOf(root, file.path) ?? null);
  }
  return { commits: log.split('\n').filter(Boolean), alteredByHook: [...alteredByHook, ...committed.keys()] };
}

/** Writes, stages and commits a plan. Whatever fails on the way, everything is put back. */
export async function apply(job: Job): Promise<Applied> {
  const { scan, changes, commits, branch, runsHooks, progress } = job;
  const { root } = scan.snapshot;
  const head = scan.repository?.head;
  const stateFolder = stateFolderOf(root, scan.repository);
  let isInterrupted = false;
  const interrupt = (): void => {
    isInterrupted = true;
  };
  const stopIfInterrupted = (): void => {
    if (isInterrupted) throw new Cancelled();
  };

  const write = async (journal: Journal, states: DiskState[], hasSymlinks: boolean): Promise<Applied> => {
    // Deleting this makes room for going back when the disk fills up.
    const reserve = sum(
      journal.files.map(({ before }) => BLOCK_BYTES + (before && 'text' in before ? before.text.length : 0)),
    );
    writeFileSync(
      join(stateFolder, SCRATCH_FILES.reserve),
      Buffer.alloc(reserve + (statOf(join(stateFolder, '../index'))?.size ?? 0) + 16 * BLOCK_BYTES),
    );
    const backups = backUpUntracked(stateFolder, changes, journal);
    if (branch) await git(root, ['switch', '--no-track', '--quiet', '--create', branch]);
    progress('Writing the files');
    for (const [at, { path }] of changes.entries()) putFile(root, path, states[at] ?? null);
    removeEmptyFolders(
      root,
      changes.filter(({ after }) => !after).flatMap(({ path }) => ancestorsOf(dirname(path)).concat(dirname(path))),
    );
    let made: Omit<Applied, 'backups'> = { commits: [], alteredByHook: [] };
    if (head && !branch)
      await stage(
        scan,
        head,
        commits.flatMap((commit) => commit.changes),
        hasSymlinks,
      );
    else if (head && journal.git) {
      const beforeCommit = (done: number): void => {
        stopIfInterrupted();
        progress(commits.length > 1 ? `Committing ${done + 1} of ${commits.length}` : 'Committing');
      };
      await commitAll({ scan, head, stateFolder, hasSymlinks, runsHooks, beforeCommit }, commits);
      made = await recordCommits(root, journal, journal.git);
      journal.git.commits = made.commits;
    }
    stopIfInterrupted();
    for (const name of Object.values(SCRATCH_FILES)) rmSync(join(stateFolder, name), { force: true });
    finishJournal(stateFolder, journal);
    return { ...made, backups };
  };

  const transact = async (): Promise<Applied> => {
    refuseIfUnfinished(stateFolder);
    const hasSymlinks =
      !head ||
      (await git(root, ['config', '--type=bool', '--default=true', '--get', 'core.symlinks'])).trim() === 'true';
    const { journal, states } = await journalFor(job, hasSymlinks);
    stopIfInterrupted();
    beginJournal(stateFolder, journal);
    try {
      return await write(journal, states, hasSymlinks);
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

  for (const signal of SIGNALS) process.on(signal, interrupt);
  try {
    return await withLock(stateFolder, transact);
  } catch (error) {
    throw error instanceof Cancelled
      ? error
      : isInterrupted && !(error instanceof Refusal && error.hasChanged)
        ? new Cancelled()
        : writeFailure(stateFolder, error);
  } finally {
    for (const signal of SIGNALS) process.off(signal, interrupt);
  }
}
