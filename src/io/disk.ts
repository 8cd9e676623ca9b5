import { isUtf8 } from 'node:buffer';
import { type Dirent, lstatSync, readdirSync, readFileSync, readlinkSync, type Stats } from 'node:fs';
import { memoize, memoizeByPath } from '../base/collections.ts';
import { codeOf } from '../base/errors.ts';
import { cached, type Entry, type Files, MAX_FILE_BYTES, textOf, type UnreadableEntry } from '../base/files.ts';
import { basename, dirname, isOutside, resolve } from '../base/paths.ts';
import { LINK_MODE } from '../plan/blobs.ts';
import { grouped, isAscii, MOST_LINES } from '../syntax/text.ts';
import type { IndexEntry } from './git-index.ts';
import { withSlashes } from './programs.ts';

const AS_TEXT = { encoding: 'utf8' } as const;
const FOLDER: Entry = { kind: 'folder' };

function unreadable(reason: string, remedy: string, bytes = 0): UnreadableEntry {
  return { kind: 'unreadable', reason, remedy, bytes };
}

/** What is at a path, without following a link there. */
export function statOf(path: string): Stats | undefined {
  try {
    return lstatSync(path, { throwIfNoEntry: false });
  } catch (error) {
    if (['ENOTDIR', 'ENAMETOOLONG', 'ELOOP', 'EINVAL', 'ERR_INVALID_ARG_VALUE'].includes(codeOf(error) ?? ''))
      return undefined;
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
    const text = readFileSync(path, AS_TEXT);
    // Bytes that are not UTF-8 would not survive being written back.
    if (text.includes('\0') || (text.includes('\uFFFD') && !isUtf8(readFileSync(path))))
      return {
        ...unreadable('it is not UTF-8 text', 'Save it as UTF-8, then run this again.', stats.size),
        roughText: text,
      };
    return { kind: 'file', text, mode: stats.mode & 0o7777 };
  } catch (error) {
    return unreadable(`the system reports ${codeOf(error)}`, 'Check its permissions, then run this again.');
  }
}

/** The whole disk, at absolute paths. */
export function machineFiles(): Files {
  const files: Files = cached({
    entry(path: string): Entry | undefined {
      const folder = dirname(path);
      if (folder === '.') return FOLDER;
      if (folder === path) return readEntry(path);
      // Claude Code's state file grows past the limit for instruction files.
      const limit = path.endsWith('/.claude.json') ? Infinity : MAX_FILE_BYTES;
      return files.entry(folder)?.kind === 'folder' ? readEntry(path, limit) : undefined;
    },
    list: (folder: string): string[] => [...listingOf(folder).keys()].sort(),
  });
  return files;
}

function listingOf(folder: string): Map<string, Dirent> {
  try {
    return new Map(readdirSync(folder, { withFileTypes: true }).map((item) => [item.name, item]));
  } catch {
    return new Map();
  }
}

/**
 * The files under a root, as git means them. No link on the way is followed, so nothing outside is read.
 * `unusual` gives at least the index's links and skipped files.
 */
export function workTreeFiles(root: string, unusual: (path: string) => IndexEntry | undefined): Files {
  // A listing tells the letter case, which a case-insensitive disk would not.
  const listing = memoize((folder: string) =>
    entry(folder)?.kind === 'folder' ? listingOf(`${root}/${folder}`) : undefined,
  );
  const onDisk = (path: string): Entry | undefined => {
    const items = listing(dirname(path));
    const name = basename(path);
    const item = items?.get(name) ?? (isAscii(name) ? undefined : items?.get(name.normalize('NFD')));
    if (!item || name === '.git') return undefined;
    const found = item.isDirectory() ? FOLDER : readEntry(`${root}/${path}`);
    const text = textOf(found) ?? '';
    return text.length > MOST_LINES && text.split(/\r\n?|\n/, MOST_LINES + 2).length > MOST_LINES + 1
      ? unreadable(`it has more than ${grouped(MOST_LINES)} lines`, 'Split or shorten it.', text.length)
      : found;
  };
  const entry = memoizeByPath((path: string): Entry | undefined => {
    if (path === '.') return FOLDER;
    if (isOutside(path))
      return statOf(resolve(root, path)) && unreadable('it is outside the repository', 'Move it into the repository.');
    const found = onDisk(path);
    if (found?.kind === 'folder') return found;
    const indexed = unusual(path);
    if (indexed?.isSkipped)
      return unreadable(
        'it is outside the sparse checkout, or marked --skip-worktree',
        'Check it out with `git sparse-checkout add`, then run this again.',
      );
    const isLinkAsText =
      indexed?.mode === LINK_MODE &&
      found?.kind === 'file' &&
      found.text.length < 4096 &&
      !found.text.trimEnd().includes('\n');
    return isLinkAsText ? { kind: 'link', target: found.text, asText: true } : found;
  });
  return { entry, list: memoize((folder: string): string[] => [...(listing(folder)?.keys() ?? [])].sort()) };
}
