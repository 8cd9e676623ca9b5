import { stringTable } from '../base/collections.ts';
import { gitListing } from './git.ts';

export interface IndexEntry {
  path: string;
  mode: string;
  oid: string;
  /** The file is outside a sparse checkout, or marked with --skip-worktree. */
  isSkipped: boolean;
  isAssumedUnchanged: boolean;
}

/** A file as git stores it, in the index or a commit. */
export type Version = Pick<IndexEntry, 'path' | 'mode' | 'oid'>;

/** Git's list of tracked files, kept as one sorted string: 100,000 objects would cost more than all the planning. */
export class GitIndex {
  private readonly listing: string;
  private readonly known = stringTable<IndexEntry | null>();

  constructor(listing: string) {
    this.listing = listing;
  }

  static async read(root: string, indexFile?: string): Promise<GitIndex> {
    return new GitIndex(await gitListing(root, ['ls-files', '--stage', '-v', '-z'], { index: indexFile }));
  }

  /** The entries whose line, `tag mode oid stage<TAB>path<NUL>`, matches a global pattern. */
  matching(pattern: RegExp): IndexEntry[] {
    const entries = [...this.listing.matchAll(pattern)].map(
      (match) => this.around(match.index + Number(match[0][0] === '\0')).entry,
    );
    for (const entry of entries) this.known[entry.path] = entry;
    return entries;
  }

  /** Like `matching`, where only the paths are wanted. */
  pathsMatching(pattern: RegExp): string[] {
    const { listing } = this;
    return Array.from(listing.matchAll(pattern), ({ index }) =>
      listing.slice(listing.lastIndexOf('\t', index) + 1, listing.indexOf('\0', index)),
    );
  }

  /** The links, the submodules, and the entries with a flag; in a sparse checkout, without the many skipped files. */
  unusual(isSparse: boolean): IndexEntry[] {
    return this.matching(isSparse ? /^(?![HS] 100).|\0(?![HS] 100)./g : /^(?!H 100).|\0(?!H 100)./g);
  }

  /** Like `get`, for a path that an earlier `matching` would have found. */
  matched(path: string): IndexEntry | undefined {
    return this.known[path] ?? undefined;
  }

  get(path: string): IndexEntry | undefined {
    if (this.known[path] === undefined) this.known[path] = this.search(path) ?? null;
    return this.matched(path);
  }

  /** Whether a file or folder, at any depth, has a path that ends like this. */
  hasEnding(path: string): boolean {
    return this.listing.includes(`/${path}${path.endsWith('/') ? '' : '\0'}`);
  }

  hasFolder(path: string): boolean {
    return this.firstFrom(`${path}/`)?.path.startsWith(`${path}/`) ?? false;
  }

  private search(path: string): IndexEntry | undefined {
    const entry = this.firstFrom(path);
    return entry?.path === path ? entry : undefined;
  }

  /** The entry at a path, or else the next one. */
  private firstFrom(path: string): IndexEntry | undefined {
    // Git sorts by bytes.
    const wanted = Buffer.from(path);
    let low = 0;
    let high = this.listing.length;
    while (low < high) {
      const { entry, start, end } = this.around((low + high) >> 1);
      if (entry.path === path) return entry;
      if (wanted.compare(Buffer.from(entry.path)) < 0) high = start;
      else low = end + 1;
    }
    return low < this.listing.length ? this.around(low).entry : undefined;
  }

  private around(offset: number): { entry: IndexEntry; start: number; end: number } {
    const { listing } = this;
    const start = offset === 0 ? 0 : listing.lastIndexOf('\0', offset - 1) + 1;
    const tab = listing.indexOf('\t', start);
    const end = listing.indexOf('\0', tab);
    const tag = listing.charAt(start);
    const entry = {
      path: listing.slice(tab + 1, end),
      mode: listing.slice(start + 2, start + 8),
      oid: listing.slice(start + 9, tab - 2),
      isSkipped: tag === 'S' || tag === 's',
      isAssumedUnchanged: tag >= 'a',
    };
    return { entry, start, end };
  }
}
