import { isUtf8 } from 'node:buffer';
import { lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { LINK_MODE } from '../core/blob.ts';
import { memoize } from '../core/collections.ts';
import { cached, type Entry, type Files, MAX_FILE_BYTES } from '../core/files.ts';
import { child, dirname, isOutside, resolve } from '../core/paths.ts';
import type { IndexEntry } from './git-index.ts';
import { withSlashes } from './repository.ts';

const FOLDER: Entry = { kind: 'folder' };

function unreadable(reason: string, remedy: string, bytes = 0): Entry {
  return { kind: 'unreadable', reason, remedy, bytes };
}

export function codeOf(error: unknown): string | undefined {
  return error instanceof Error && 'code' in error ? String(error.code) : undefined;
}

/** What is at a path, without following a link there. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'ERR_INVALID_ARG_VALUE'].includes(codeOf(error) ?? '')) return undefined;
    throw error;
  }
}

export function readEntry(path: string, maxBytes = MAX_FILE_BYTES): Entry | undefined {
  try {
    const stats = statOf(path);
    if (!stats) return undefined;
    if (stats.isDirectory()) return FOLDER;
    if (stats.isSymbolicLink()) return { kind: 'link', target: withSlashes(readlinkSync(path)) };
    if (!stats.isFile()) return unreadable('it is not a regular file', 'Replace it with a regular file.');
    if (stats.size > maxBytes)
      return unreadable('it is larger than 4 MiB, the limit for a file', 'Split or shorten it.', stats.size);
    const bytes = readFileSync(path);
    if (!isUtf8(bytes) || bytes.includes(0))
      return unreadable('it is not UTF-8 text', 'Save it as UTF-8, then run this again.', stats.size);
    return { kind: 'file', text: bytes.toString(), executable: (stats.mode & 0o100) !== 0 };
  } catch (error) {
    return unreadable(`the system reports ${codeOf(error)}`, 'Check its permissions, then run this again.');
  }
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}

/** The whole disk, at absolute paths. */
export function machineFiles(): Files {
  const files: Files = cached({
    entry(path: string): Entry | undefined {
      const folder = dirname(path);
      if (folder === path || folder === '.') return FOLDER;
      // Claude Code's state file grows past the limit for instruction files.
      const limit = path.endsWith('/.claude.json') ? Infinity : MAX_FILE_BYTES;
      return files.entry(folder)?.kind === 'folder' ? readEntry(path, limit) : undefined;
    },
    list: namesIn,
  });
  return files;
}

/** The files under a root, as git means them. No link on the way is followed, so nothing outside is read. */
export function workTreeFiles(root: string, tracked: (path: string) => IndexEntry | undefined): Files {
  const namesOf = memoize((folder: string) => new Set(files.list(folder).map((name) => name.normalize())));
  const read = (path: string): Entry | undefined => {
    if (path === '.') return FOLDER;
    if (isOutside(path))
      return statOf(resolve(root, path)) && unreadable('it is outside the repository', 'Move it into the repository.');
    const folder = dirname(path);
    const name = path.slice(folder === '.' ? 0 : folder.length + 1);
    // The listing tells the letter case, which a case-insensitive disk would not.
    const isListed = name !== '.git' && namesOf(folder).has(name.normalize());
    const entry = isListed ? readEntry(child(root, path)) : undefined;
    if (entry?.kind === 'folder') return entry;
    const indexed = tracked(path);
    if (indexed?.isSkipped)
      return unreadable(
        'it is outside the sparse checkout, or marked --skip-worktree',
        'Check it out with `git sparse-checkout add`, then run this again.',
      );
    const isLinkAsText =
      indexed?.mode === LINK_MODE &&
      entry?.kind === 'file' &&
      entry.text.length < 4096 &&
      !entry.text.trimEnd().includes('\n');
    return isLinkAsText ? { kind: 'link', target: entry.text, asText: true } : entry;
  };
  const files: Files = cached({
    entry: read,
    list: (folder: string): string[] => (files.entry(folder)?.kind === 'folder' ? namesIn(child(root, folder)) : []),
  });
  return files;
}
