import { createHash } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import { isOutside } from '../core/paths.ts';
import { Refusal } from '../core/plan.ts';
import { codeOf } from './disk.ts';
import { refuseIfLocked } from './lock.ts';
import type { Repository } from './repository.ts';

export const JOURNAL_VERSION = 1;
const PREVIOUS = 'previous.json';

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

export function isSameState(a: DiskState | undefined, b: DiskState): boolean {
  if (!a || !b) return a === b;
  return 'link' in a ? 'link' in b && a.link === b.link : 'text' in b && a.text === b.text;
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

function journalPath(stateFolder: string): string {
  return join(stateFolder, 'journal.json');
}

function writeJournal(stateFolder: string, journal: Journal): void {
  const path = journalPath(stateFolder);
  try {
    writeFileSync(`${path}.new`, JSON.stringify(journal), { flush: true, mode: 0o600 });
    renameSync(`${path}.new`, path);
  } finally {
    rmSync(`${path}.new`, { force: true });
  }
}

/** The journal before it is kept until this run is done, so that a run that fails takes no way back away. */
export function beginJournal(stateFolder: string, journal: Journal): void {
  const [current, previous] = [journalPath(stateFolder), join(stateFolder, PREVIOUS)];
  rmSync(previous, { force: true });
  if (existsSync(current)) copyFileSync(current, previous);
  writeJournal(stateFolder, journal);
}

export function finishJournal(stateFolder: string, journal: Journal): void {
  writeJournal(stateFolder, { ...journal, state: 'done' });
  rmSync(join(stateFolder, PREVIOUS), { force: true });
}

export function discardJournal(stateFolder: string, { state }: Journal): void {
  const [current, previous] = [journalPath(stateFolder), join(stateFolder, PREVIOUS)];
  if (state === 'writing' && existsSync(previous)) renameSync(previous, current);
  else rmSync(current, { force: true });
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

/** Refuses while another run is writing, or after one was cut off. */
export function refuseIfUnfinished(stateFolder: string): void {
  refuseIfLocked(stateFolder);
  if (readJournal(stateFolder)?.state !== 'writing') return;
  throw new Refusal(
    'An earlier run was cut off while it was changing files.',
    'Run `migrate-agents-md undo` to bring everything back, then start again.',
  );
}
