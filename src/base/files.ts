import { append, memoize, stringTable } from './collections.ts';
import { basename, child, dirname, isAbsolute, isOutside, isWithin, resolve } from './paths.ts';

export interface FileEntry {
  kind: 'file';
  text: string;
  /** Its permissions on the disk. */
  mode?: number;
}

export interface LinkEntry {
  kind: 'link';
  target: string;
  /** Git has a link, but the checkout holds its target as text (`core.symlinks=false`). */
  asText?: boolean;
}

/** Something is there, but it has no text for us. `reason` completes "cannot be read: …". */
export interface UnreadableEntry {
  kind: 'unreadable';
  reason: string;
  remedy: string;
  bytes: number;
  /** For a file that is not UTF-8: text that can be searched, but never written back. */
  roughText?: string;
}

export type Entry = FileEntry | LinkEntry | UnreadableEntry | { kind: 'folder' };

/** A read-only view of a tree, which gives the same answer each time it is asked. */
export interface Files {
  /** What is at a path whose folders are not links. */
  entry(path: string): Entry | undefined;
  /** The names in a folder, sorted. */
  list(folder: string): string[];
}

/** Claude Code skips larger files, and so do we. */
export const MAX_FILE_BYTES = 4 * 1024 * 1024;
const MAX_LINKS = 16;
const LONGEST_PATH = 1024;

export interface Resolved {
  path: string;
  entry: Entry | undefined;
}

/** Follows links, also those of folders on the way. A loop ends on a link. */
export function follow(files: Files, path: string, budget?: { links: number }): Resolved {
  if (path.length > LONGEST_PATH) return { path, entry: undefined };
  let at = path;
  let entry = files.entry(at);
  if (entry && entry.kind !== 'link') return { path, entry };
  const left = budget ?? { links: MAX_LINKS };
  const folder = dirname(path);
  if (!entry && folder !== path && folder !== '.') {
    const real = follow(files, folder, left);
    if (real.path === folder) return { path, entry };
    at = resolve(real.path, basename(path));
    entry = files.entry(at);
  }
  if (entry?.kind !== 'link' || entry.asText || left.links === 0) return { path: at, entry };
  left.links -= 1;
  return follow(files, resolve(dirname(at), entry.target), left);
}

/** The text that a program gets when it opens a path. */
export function textAt(files: Files, path: string): string | undefined {
  return textOf(follow(files, path).entry);
}

export function textOf(entry: Entry | undefined): string | undefined {
  if (entry?.kind === 'file') return entry.text;
  return entry?.kind === 'link' && entry.asText ? entry.target : undefined;
}

export function searchableTextOf(entry: Entry | undefined): string | undefined {
  return entry?.kind === 'unreadable' ? entry.roughText : textOf(entry);
}

export function sameEntry(a: Entry | undefined, b: Entry | undefined): boolean {
  if (a?.kind === 'file' && b?.kind === 'file') return a.text === b.text;
  if (a?.kind === 'link' && b?.kind === 'link') return a.target === b.target;
  return a === b;
}

/** Some files on top of others. A path that is set to undefined is deleted. */
export class Overlay implements Files {
  private readonly base: Files;
  private readonly entries = stringTable<Entry | null>();
  private readonly addedNames = new Map<string, string[]>();
  private readonly withDeletions = new Set<string>();

  constructor(base: Files, entries: Iterable<readonly [string, Entry | undefined]> = []) {
    this.base = base;
    for (const [path, entry] of entries) this.set(path, entry);
  }

  set(path: string, entry: Entry | undefined): void {
    if (entry && !this.entry(path)) {
      const folder = dirname(path);
      if (!this.entry(folder)) this.set(folder, { kind: 'folder' });
      append(this.addedNames, folder, basename(path));
    }
    this.entries[path] = entry ?? null;
    if (!entry) this.withDeletions.add(dirname(path));
  }

  entry(path: string): Entry | undefined {
    const own = this.entries[path];
    return own === null ? undefined : (own ?? this.base.entry(path));
  }

  list(folder: string): string[] {
    const below = this.base.list(folder);
    const added = this.addedNames.get(folder);
    const names = added ? [...new Set([...below, ...added])].sort() : below;
    return this.withDeletions.has(folder) ? names.filter((name) => this.entries[child(folder, name)] !== null) : names;
  }
}

export function fileWith(text: string, mode?: number): FileEntry {
  return { kind: 'file', text, mode };
}

/** Shows a repository's files at their absolute paths, with nothing around them unless `outside` is given. */
export function mountedAt(root: string, files: Files, outside?: Files): Files {
  const prefix = child(root, '');
  const inside = (path: string): string | undefined =>
    path === root ? '.' : path.slice(0, prefix.length) === prefix ? path.slice(prefix.length) || '.' : undefined;
  return {
    entry(path: string): Entry | undefined {
      const own = inside(path);
      return own ? files.entry(own) : outside?.entry(path);
    },
    list(path: string): string[] {
      const own = inside(path);
      return own ? files.list(own) : (outside?.list(path) ?? []);
    },
  };
}

/** A path as the repository names it; one outside stays absolute or begins with `..`. */
export function inRepository(root: string, path: string): string {
  if (!isOutside(path)) return path;
  if (path[root.length] === '/' && path.startsWith(root)) return path.slice(root.length + 1);
  const absolute = isAbsolute(path) ? path : resolve(root, path);
  if (absolute === root) return '.';
  return isWithin(root, absolute) ? absolute.slice(child(root, '').length) : path;
}

/** A tree as git checks it out where it cannot make links. */
export function withLinksAsText(files: Files): Files {
  const entry = (path: string): Entry | undefined => {
    const found = files.entry(path);
    return found?.kind === 'link' ? { kind: 'link', target: found.target, asText: true } : found;
  };
  return { entry, list: (folder: string): string[] => files.list(folder) };
}

/** A tree as git has it, also where this checkout has its links as text. */
export function withTrueLinks(files: Files): Files {
  const entry = (path: string): Entry | undefined => {
    const found = files.entry(path);
    return found?.kind === 'link' ? { kind: 'link', target: found.target } : found;
  };
  return { entry, list: (folder: string): string[] => files.list(folder) };
}

export function cached(files: Files): Files {
  return { entry: memoize(files.entry), list: memoize(files.list) };
}
