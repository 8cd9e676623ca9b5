// A commit hook can change any file, in the commit or only on the disk. This finds out what it did.

import { type Entry, fileWith, textAt } from '../base/files.ts';
import { type Blob, LINK_MODE, SUBMODULE_MODE } from '../plan/blobs.ts';
import type { Fault } from '../plan/verifier/fates.ts';
import { indexedBefore, type Job } from './before-state.ts';
import { ignoredOf } from './ignored.ts';
import { type DiskState, digestOf, type Journal } from './journal.ts';
import { differenceBetween, readBlobs } from './objects.ts';
import type { Scan } from './scanned.ts';
import { diskStateOf } from './write.ts';

export interface HookWork {
  /** The paths at which the commit differs from the reviewed diff. */
  altered: string[];
  /** Says which rule is lost by it. */
  loss: Fault | undefined;
}

function entryOf(state: DiskState | Blob | undefined): Entry | undefined {
  if (!state) return undefined;
  if ('link' in state) return { kind: 'link', target: state.link };
  return state.mode === LINK_MODE ? { kind: 'link', target: state.text } : fileWith(state.text);
}

/** Adds to the journal all that the hooks did, so that it can be undone. `watched` is how those files were. */
export async function recordHookWork(
  job: Job,
  journal: Journal,
  head: string,
  watched: ReadonlyMap<string, DiskState>,
): Promise<HookWork> {
  const { scan } = job;
  const { root } = scan.snapshot;
  const readDisk = async (paths: string[]): Promise<Map<string, DiskState | undefined>> =>
    new Map(paths.map((path) => [path, diskStateOf(root, path)]));
  const [committed, staged, states] = await Promise.all([
    differenceBetween(root, head, 'HEAD'),
    differenceBetween(root, head, undefined),
    readDisk([...journal.files.map(({ path }) => path), ...watched.keys()]),
  ]);
  const planned = new Map(journal.files.map((file) => [file.path, file]));
  const inHead = (path: string): string | null | undefined =>
    committed.has(path) ? committed.get(path) : scan.staged.has(path) ? undefined : indexedBefore(scan, path).before;
  const altered = [...new Set([...planned.keys(), ...committed.keys()])].filter((path) => {
    const wanted = planned.get(path)?.index?.after;
    return wanted === undefined ? committed.has(path) : inHead(path) !== undefined && inHead(path) !== wanted;
  });

  const onDisk = new Map<string, Entry | undefined>();
  for (const [path, before] of watched)
    if (!planned.has(path)) planned.set(path, { path, before, after: digestOf(before) });
  for (const file of planned.values()) {
    const now = states.get(file.path) ?? null;
    const digest = digestOf(now);
    const isRewritten = digest !== file.after;
    if (isRewritten) onDisk.set(file.path, entryOf(now));
    const isStaged = committed.has(file.path) || (staged.has(file.path) && !scan.staged.has(file.path));
    if (isStaged)
      file.index = {
        ...indexedBefore(scan, file.path),
        after: (committed.has(file.path) ? committed : staged).get(file.path) ?? null,
      };
    if (watched.has(file.path) && (isRewritten || isStaged)) journal.files.push(file);
    file.after = digest;
  }

  const others = [
    ...new Set([...committed.keys(), ...[...staged.keys()].filter((path) => !scan.staged.has(path))]),
  ].filter((path) => !planned.has(path));
  const ignored = await ignoredOf(
    root,
    others.filter((path) => !scan.index.get(path)),
  );
  const wasUsers = (path: string): boolean =>
    scan.staged.has(path) ||
    scan.unstaged.has(path) ||
    scan.untracked.has(path) ||
    ignored.has(path) ||
    Boolean(scan.index.get(path)?.isAssumedUnchanged);
  if (others.length > 0)
    journal.hookFiles = others.map((path) => ({
      path,
      index: { ...indexedBefore(scan, path), after: (committed.has(path) ? committed : staged).get(path) ?? null },
      isHooks: !wasUsers(path),
    }));

  const entries = altered.flatMap((path) => {
    const [mode = '', oid] = inHead(path)?.split(' ') ?? [];
    return oid && mode !== SUBMODULE_MODE ? { path, mode, oid } : [];
  });
  const blobs = await readBlobs(root, entries);
  return {
    altered,
    loss: job.lossWith(new Map(altered.map((path) => [path, entryOf(blobs.get(path))]))) ?? job.lossWith(onDisk),
  };
}

const FORMATTER =
  /\b(?:prettier|dprint|mdformat|oxfmt|rumdl|remark|blacken-docs|markdownlint(?:-cli2)?|deno fmt|ruff[ -]format)\b/;
/** The files from which husky, lint-staged, lefthook and pre-commit take their commands. */
const HOOK_SETTINGS = /^(?:\.?lefthook|\.pre-commit-config|\.?lint-?staged|package\.json$)/;

/** What to do about a hook that has changed a rule. */
export function hookRemedy({ snapshot: { files, gitHooks } }: Scan): string {
  const paths = [
    '.husky/pre-commit',
    '.githooks/pre-commit',
    ...files.list('.').filter((name) => HOOK_SETTINGS.test(name)),
  ];
  const texts = [...gitHooks.map(({ text }) => text), ...paths.map((path) => textAt(files, path))];
  const formatter = FORMATTER.exec(texts.join('\n'))?.[0];
  return formatter
    ? `If ${formatter} did that, run it on the files that are to change, commit its work, and run this again. --no-verify skips the hook once.`
    : 'Take the copying or linking of these files out of the hook. --no-verify skips it once, but it would run again with your next commit.';
}
