import { hash } from 'node:crypto';
import { Refusal } from '../base/errors.ts';
import { MAX_FILE_BYTES } from '../base/files.ts';
import type { Blob } from '../plan/blobs.ts';
import { git, gitBytes, gitFields } from './git.ts';
import type { IndexEntry, Version } from './git-index.ts';
import { isIntentToAdd, type Scan } from './scanned.ts';

/** A command line on Windows ends at 32,767 characters. */
const PATHS_PER_CALL = 100;

/** The name that git gives a text, in the hash that `like` uses. */
export function oidOf(text: string, like: string): string {
  return hash(like.length === 64 ? 'sha256' : 'sha1', `blob ${Buffer.byteLength(text)}\0${text}`);
}

export async function readBlobs(root: string, entries: readonly Version[]): Promise<Map<string, Blob>> {
  const output = await gitBytes(root, ['cat-file', '--batch=%(objectsize)'], {
    input: entries.map(({ oid }) => `${oid}\n`).join(''),
  });
  let at = 0;
  return new Map(
    entries.map(({ path, mode }) => {
      const start = output.indexOf('\n', at) + 1;
      const size = Number(output.toString('latin1', at, start));
      if (Number.isNaN(size))
        throw new Refusal(
          `Git does not have the stored text of ${path}.`,
          'Fetch it, or check the clone with `git fsck`.',
        );
      at = start + size + 1;
      return [path, { mode, text: output.toString('utf8', start, at - 1) }];
    }),
  );
}

/** The entries whose blobs are not known to be over the limit for a file. */
export async function smallAmong<One extends Pick<IndexEntry, 'oid'>>(
  root: string,
  entries: readonly One[],
): Promise<One[]> {
  const input = entries.map(({ oid }) => `${oid}\n`).join('');
  const sizes = (await git(root, ['cat-file', '--batch-check=%(objectsize)'], { input })).split('\n');
  return entries.filter((_, at) => !(Number(sizes[at]) > MAX_FILE_BYTES));
}

/** HEAD's version of some paths. */
export async function committedBlobs(
  state: Pick<Scan, 'index' | 'staged' | 'unstaged'> & { root: string },
  head: string,
  paths: string[],
): Promise<Map<string, Blob>> {
  const { root, index } = state;
  const staged = paths.filter((path) => state.staged.has(path));
  const rows: string[] = [];
  for (let at = 0; at < staged.length; at += PATHS_PER_CALL) {
    const some = staged.slice(at, at + PATHS_PER_CALL).map((path) => `./${path}`);
    rows.push(...(await gitFields(root, ['ls-tree', '-z', head, '--', ...some])));
  }
  return readBlobs(root, [
    ...paths.flatMap((path) => (state.staged.has(path) || isIntentToAdd(state, path) ? [] : (index.get(path) ?? []))),
    ...rows.map((row) => ({
      mode: row.slice(0, 6),
      oid: row.slice(12, row.indexOf('\t')),
      path: row.slice(row.indexOf('\t') + 1),
    })),
  ]);
}

/** What two commits, or a commit and the index, differ in: for each path, the later `mode oid`, or null where it is gone. */
export async function differenceBetween(
  root: string,
  from: string,
  to: string | undefined,
): Promise<Map<string, string | null>> {
  const command = to ? ['diff-tree', '-r', from, to] : ['diff-index', '--cached', '--ita-invisible-in-index', from];
  const fields = await gitFields(root, [...command, '-z', '--no-renames', '--']);
  const difference = new Map<string, string | null>();
  for (let at = 0; at < fields.length; at += 2) {
    const [, mode, , oid] = fields[at]?.split(' ') ?? [];
    difference.set(fields[at + 1] ?? '', Number(mode) === 0 ? null : `${mode} ${oid}`);
  }
  return difference;
}

/** A commit's version of each path at which the index differs from it; undefined where the commit has none. */
export async function differenceFromIndex(root: string, commit: string): Promise<Map<string, Version | undefined>> {
  const fields = await gitFields(root, [
    'diff-index',
    '--cached',
    '--ita-invisible-in-index',
    commit,
    '-z',
    '--no-renames',
    '--',
  ]);
  return new Map(
    fields.flatMap((path, at) => {
      const [mode = '', , oid = ''] = at % 2 ? (fields[at - 1]?.slice(1).split(' ') ?? []) : [];
      return at % 2 ? [[path, Number(mode) === 0 ? undefined : { path, mode, oid }] as const] : [];
    }),
  );
}
