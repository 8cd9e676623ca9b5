import { createHash } from 'node:crypto';
import { asBlobs, type Blob, type BlobChange, LINK_MODE } from '../core/blob.ts';
import { type Change, Refusal } from '../core/plan.ts';
import { git, gitBytes, gitFields, nulTerminated } from './git.ts';
import type { Scan } from './scan.ts';

export interface Stored {
  changes: BlobChange[];
  /** The files to be changed that have uncommitted edits. */
  dirty: string[];
}

/** The name that git gives a text, in the hash that `like` uses. */
export function oidOf(text: string, like: string): string {
  return createHash(like.length === 64 ? 'sha256' : 'sha1')
    .update(`blob ${Buffer.byteLength(text)}\0`)
    .update(text)
    .digest('hex');
}

/** HEAD's version of some paths. */
async function committedBlobs(scan: Scan, head: string, paths: string[]): Promise<Map<string, Blob>> {
  const { root } = scan.snapshot;
  const staged = paths.filter((path) => scan.staged.has(path));
  const rows =
    staged.length > 0 ? await gitFields(root, ['ls-tree', '-z', head, '--', ...staged.map((path) => `./${path}`)]) : [];
  const entries = [
    ...paths.flatMap((path) => (scan.staged.has(path) ? [] : (scan.index.get(path) ?? []))),
    ...rows.map((row) => ({
      mode: row.slice(0, 6),
      oid: row.slice(12, row.indexOf('\t')),
      path: row.slice(row.indexOf('\t') + 1),
    })),
  ];
  const output = await gitBytes(root, ['cat-file', '--batch=%(objectsize)'], {
    input: entries.map(({ oid }) => `${oid}\n`).join(''),
  });
  let at = 0;
  return new Map(
    entries.map(({ path, mode }) => {
      const start = output.indexOf('\n', at) + 1;
      at = start + Number(output.toString('latin1', at, start)) + 1;
      return [path, { mode, text: output.toString('utf8', start, at - 1) }];
    }),
  );
}

type Conversion = 'never' | 'always' | 'unless-committed-with-crlf';

/** Whether git turns CRLF into LF when it stores each of some paths. */
async function conversions(root: string, paths: string[]): Promise<Map<string, Conversion>> {
  if (paths.length === 0) return new Map();
  const attributes = ['text', 'eol', 'filter', 'working-tree-encoding'];
  const [fields, autocrlf] = await Promise.all([
    gitFields(root, ['check-attr', '--stdin', '-z', ...attributes], { input: nulTerminated(paths) }),
    git(root, ['config', '--type=bool-or-str', '--get', 'core.autocrlf'], { accept: [1] }),
  ]);
  return new Map(
    paths.map((path, index) => {
      const [text, eol, ...rewriters] = attributes.map((_, at) => fields[(index * attributes.length + at) * 3 + 2]);
      if (rewriters.some((value) => value !== 'unspecified' && value !== 'unset')) {
        throw new Refusal(
          `${path} goes through a git filter or encoding, so its commit would not be the diff that you review.`,
          'Leave its folder out with --exclude, or remove the attribute.',
        );
      }
      if (text === 'set' || (text === 'unspecified' && eol !== 'unspecified')) return [path, 'always'];
      const isAutomatic = text === 'auto' || (text === 'unspecified' && /true|input/.test(autocrlf));
      return [path, isAutomatic ? 'unless-committed-with-crlf' : 'never'];
    }),
  );
}

/** What a plan's tracked changes are to git. Only files that differ from their blobs cost a git call. */
export async function storedForm(scan: Scan, planned: readonly Change[]): Promise<Stored> {
  const changes = planned.filter(({ tracked }) => tracked).map(asBlobs);
  const head = scan.repository?.head;
  if (!head) return { changes, dirty: [] };
  const differing = changes.filter(({ path, before }) => {
    const indexed = scan.index.matched(path) ?? (before && scan.index.get(path));
    if (before && indexed && (before.mode === LINK_MODE) === (indexed.mode === LINK_MODE)) before.mode = indexed.mode;
    return scan.staged.has(path) || indexed?.oid !== (before && oidOf(before.text, head));
  });
  const converted = [...new Set([...differing, ...changes.filter(({ after }) => after?.text.includes('\r\n'))])];
  const [committed, conversionOf] = await Promise.all([
    committedBlobs(
      scan,
      head,
      differing.map(({ path }) => path),
    ),
    conversions(
      scan.snapshot.root,
      converted.map(({ path }) => path),
    ),
  ]);

  const dirty: string[] = [];
  const differs = new Set(differing);
  for (const change of converted) {
    const { path, before: onDisk, after } = change;
    if (differs.has(change)) change.before = committed.get(path);
    const conversion = conversionOf.get(path);
    const cleaned = (text: string): string => {
      const isLeft =
        conversion === 'never' ||
        (conversion !== 'always' && (change.before?.text.includes('\r\n') || /\r(?!\n)/.test(text)));
      return isLeft ? text : text.replaceAll('\r\n', '\n');
    };
    if (after) after.text = cleaned(after.text);
    if (differs.has(change) && (scan.staged.has(path) || (onDisk && cleaned(onDisk.text)) !== change.before?.text))
      dirty.push(path);
  }
  for (const { before, after } of changes) {
    if (before && after && before.mode !== LINK_MODE && after.mode !== LINK_MODE) after.mode = before.mode;
  }
  return {
    changes: changes.filter(({ before, after }) => before?.mode !== after?.mode || before?.text !== after?.text),
    dirty,
  };
}
