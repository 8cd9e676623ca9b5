import { hash } from 'node:crypto';
import { copyFileSync, existsSync, readFileSync, renameSync, rmSync, writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { join } from 'node:path';
import * as v from 'valibot';
import { codeOf, Refusal } from '../base/errors.ts';
import { isOutside } from '../base/paths.ts';
import { refuseIfLocked } from './lock.ts';
import type { Repository } from './repository.ts';
import { onceFree } from './retry.ts';

export const JOURNAL_VERSION = 1;
const IS_DONE = new RegExp(`^\\{\\s*"version":\\s*${JOURNAL_VERSION},\\s*"state":\\s*"done"`);
const PREVIOUS = 'previous.json';

/** What is on the disk at a path; null for nothing. */
const DISK_STATE = v.nullable(
  v.union([v.object({ text: v.string(), mode: v.optional(v.number()) }), v.object({ link: v.string() })]),
);
export type DiskState = v.InferOutput<typeof DISK_STATE>;

/** `mode oid` in the index before and after, or null for no entry, and the marks that the entry had. */
const INDEXED = v.object({
  before: v.nullable(v.string()),
  after: v.nullable(v.string()),
  marks: v.optional(v.array(v.picklist(['intent-to-add', 'assume-unchanged']))),
});
export type Indexed = v.InferOutput<typeof INDEXED>;

/** All that `undo` needs. It is complete before the first write, but for what a commit hook then does. */
const JOURNAL = v.object({
  version: v.literal(JOURNAL_VERSION),
  state: v.picklist(['writing', 'done']),
  startedAt: v.string(),
  /** `after` is the digest of what the run leaves there. Only a path that the run stages has `index`. */
  files: v.array(v.object({ path: v.string(), before: DISK_STATE, after: v.string(), index: v.optional(INDEXED) })),
  /** Other files that a hook staged. `isHooks` where the work tree's version is the hook's too, and no one else's. */
  hookFiles: v.optional(v.array(v.object({ path: v.string(), index: INDEXED, isHooks: v.boolean() }))),
  createdFolders: v.array(v.string()),
  /** Where HEAD was, and the branch that the run creates, with the subjects planned for it and, when done, its commits. */
  git: v.optional(
    v.object({
      head: v.string(),
      ref: v.optional(v.string()),
      branch: v.optional(v.string()),
      subjects: v.array(v.string()),
      commits: v.array(v.string()),
    }),
  ),
});
export type Journal = v.InferOutput<typeof JOURNAL>;

export function isSameState(a: DiskState | undefined, b: DiskState): boolean {
  if (!a || !b) return a === b;
  return 'link' in a ? 'link' in b && a.link === b.link : 'text' in b && a.text === b.text;
}

export function digestOf(state: DiskState): string {
  if (!state) return 'absent';
  return hash('sha256', 'link' in state ? `link ${state.link}` : `file ${state.text}`);
}

/** Where a tree's journal, lock and backups are kept. */
export function stateFolderOf(root: string, repository: Repository | undefined): string {
  if (repository) return join(repository.gitDir, 'migrate-agents-md');
  const base = process.env.XDG_STATE_HOME || join(homedir(), '.local/state');
  return join(base, 'migrate-agents-md', hash('sha256', root).slice(0, 16));
}

function journalPath(stateFolder: string): string {
  return join(stateFolder, 'journal.json');
}

export function writeJournal(stateFolder: string, journal: Journal): void {
  const path = journalPath(stateFolder);
  try {
    writeFileSync(`${path}.new`, JSON.stringify(journal), { flush: true, mode: 0o600 });
    onceFree(() => renameSync(`${path}.new`, path));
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
  if (state === 'writing' && existsSync(previous)) onceFree(() => renameSync(previous, current));
  else onceFree(() => rmSync(current, { force: true }));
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
  if (!v.is(JOURNAL, journal)) throw damaged('it is not in the journal format');
  const paths = [
    ...[...journal.files, ...(journal.hookFiles ?? [])].map((file) => file.path),
    ...journal.createdFolders,
  ];
  if (paths.some((name) => isOutside(name) || /(?:^|[\\/])(?:\.\.|\.git)(?:[\\/]|$)/i.test(name)))
    throw damaged('it names a path outside the work tree');
  return journal;
}

/** Refuses while another run is writing, or after one was cut off. */
export function refuseIfUnfinished(stateFolder: string): void {
  refuseIfLocked(stateFolder);
  // The journal of a large run has megabytes, and every later check would parse them.
  const path = journalPath(stateFolder);
  if (existsSync(path) && !IS_DONE.test(readFileSync(path).toString('utf8', 0, 100))) refuseIfCutOff(stateFolder);
}

/** For the holder of the lock. */
export function refuseIfCutOff(stateFolder: string): void {
  if (readJournal(stateFolder)?.state !== 'writing') return;
  throw new Refusal(
    'An earlier run was cut off while it was changing files.',
    'Run `migrate-agents-md undo` to bring everything back, then start again.',
  );
}

/** Undefined where the run made no commit, or added its commits to the branch that it was on. */
export function createdBranchOf({ git: record }: Journal): string | undefined {
  return record?.ref === `refs/heads/${record?.branch}` ? undefined : record?.branch;
}
