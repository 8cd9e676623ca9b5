import { createHash } from 'node:crypto';
import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isOutside } from '../core/paths.ts';
import { Refusal } from '../core/plan.ts';
import { codeOf } from './disk.ts';
import type { Repository } from './repository.ts';

export const JOURNAL_VERSION = 1;

/** What is on the disk at a path; null for nothing. */
export type DiskState = { text: string; mode?: number } | { link: string } | null;

export interface JournalFile {
  path: string;
  before: DiskState;
  /** The digest of what the run leaves there. */
  after: string;
  /** For a path that the run stages: `mode oid` in the index before and after, or null for no entry. */
  index?: { before: string | null; after: string | null };
}

/** All that `undo` needs. It is complete before the first write. */
export interface Journal {
  version: typeof JOURNAL_VERSION;
  state: 'writing' | 'done';
  startedAt: string;
  files: JournalFile[];
  createdFolders: string[];
  git?: {
    /** Where HEAD was: its commit, and its branch unless it was detached. */
    head: string;
    ref?: string;
    /** The branch that the run creates, with the subjects planned for it and, when done, its commits. */
    branch?: string;
    subjects: string[];
    commits: string[];
  };
}

export function digestOf(state: DiskState): string {
  if (!state) return 'absent';
  return createHash('sha256')
    .update('link' in state ? `link ${state.link}` : `file ${state.text}`)
    .digest('hex');
}

/** Where a tree's journal, lock and backups are kept. */
export function stateFolderOf(root: string, repository: Repository | undefined): string {
  if (repository) return join(repository.gitDir, 'migrate-agents-md');
  const base = process.env.XDG_STATE_HOME || join(homedir(), '.local/state');
  return join(base, 'migrate-agents-md', createHash('sha256').update(root).digest('hex').slice(0, 16));
}

export function journalPath(stateFolder: string): string {
  return join(stateFolder, 'journal.json');
}

export function writeJournal(stateFolder: string, journal: Journal): void {
  const path = journalPath(stateFolder);
  try {
    writeFileSync(`${path}.new`, JSON.stringify(journal), { flush: true, mode: 0o600 });
    renameSync(`${path}.new`, path);
  } finally {
    rmSync(`${path}.new`, { force: true });
  }
}

export function readJournal(stateFolder: string): Journal | undefined {
  const path = journalPath(stateFolder);
  if (!existsSync(path)) return undefined;
  const damaged = (cause: string): Refusal =>
    new Refusal(`The journal ${path} cannot be used: ${cause}.`, 'Check `git status`, then move the file away.');
  let journal: Journal;
  try {
    journal = JSON.parse(readFileSync(path, 'utf8'));
  } catch (error) {
    throw damaged(codeOf(error) ?? 'it is not JSON');
  }
  if (journal?.version > JOURNAL_VERSION)
    throw new Refusal(
      `The journal ${path} has format version ${journal.version}, which is newer than this program.`,
      'Update migrate-agents-md.',
    );
  if (journal?.version !== JOURNAL_VERSION || !Array.isArray(journal.files) || !Array.isArray(journal.createdFolders))
    throw damaged('it is not in the journal format');
  const paths = [...journal.files.map((file) => file.path), ...journal.createdFolders];
  if (paths.some((name) => isOutside(name) || /(?:^|[\\/])(?:\.\.|\.git)(?:[\\/]|$)/i.test(name)))
    throw damaged('it names a path outside the work tree');
  return journal;
}

function isRunning(pid: number): boolean {
  try {
    return pid > 0 && pid !== process.pid && process.kill(pid, 0);
  } catch (error) {
    return codeOf(error) === 'EPERM';
  }
}

function refuseIfLocked(lock: string): void {
  const pid = existsSync(lock) ? Number(readFileSync(lock, 'utf8')) : 0;
  if (isRunning(pid))
    throw new Refusal(
      `Another run of migrate-agents-md (process ${pid}) is changing these files.`,
      `Wait for it to end. If there is none, delete ${lock}.`,
    );
}

/** Refuses while another run is writing, or after one was cut off. */
export function refuseIfUnfinished(stateFolder: string): void {
  refuseIfLocked(join(stateFolder, 'lock'));
  if (readJournal(stateFolder)?.state !== 'writing') return;
  throw new Refusal(
    'An earlier run was cut off while it was changing files.',
    'Run `migrate-agents-md undo` to bring everything back, then start again.',
  );
}

/** Runs some work while no other run can write. The lock of a process that has died is taken over. */
export async function withLock<T>(stateFolder: string, work: () => Promise<T>): Promise<T> {
  const lock = join(stateFolder, 'lock');
  mkdirSync(stateFolder, { recursive: true });
  try {
    writeFileSync(lock, String(process.pid), { flag: 'wx' });
  } catch (error) {
    if (codeOf(error) !== 'EEXIST') throw error;
    refuseIfLocked(lock);
    rmSync(lock, { force: true });
    return withLock(stateFolder, work);
  }
  try {
    return await work();
  } finally {
    rmSync(lock, { force: true });
  }
}
