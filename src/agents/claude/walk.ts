import { memoize, oncePer } from '../../base/collections.ts';
import { type Entry, type Files, follow, inRepository, MAX_FILE_BYTES, textOf } from '../../base/files.ts';
import { child, dirname, extname, isWithin, relative, resolve } from '../../base/paths.ts';
import { type Import, importsOfText, visibleText } from '../../syntax/imports.ts';
import { lineFinder, trimEndOf, UnparsableError, wordSet } from '../../syntax/text.ts';
import { filesBelow, type LoadedFile, type SkipCause, type SkippedFile, type Via } from '../loading.ts';
import { conditionMatcher, pathConditions } from './conditions.ts';
import { RULES_FOLDER } from './files.ts';
import type { ClaudeSetup } from './setup.ts';

export const MAX_IMPORT_HOPS = 4;

const TEXT_EXTENSIONS = wordSet(`
  .md .txt .text .json .yaml .yml .toml .xml .csv .html .htm .css .scss .sass .less .js .ts .tsx .jsx .mjs .cjs .mts
  .cts .py .pyi .rb .erb .go .rs .java .kt .kts .scala .c .cpp .cc .h .hpp .cs .swift .sh .bash .zsh .fish .ps1 .bat
  .env .ini .cfg .conf .config .properties .sql .graphql .gql .proto .vue .svelte .astro .php .pl .lua .r .dart .ex
  .exs .erl .clj .hs .elm .ml .cmake .gradle .rst .adoc .org .tex .lock .log .diff .patch`);

interface Parsed {
  visible: string;
  imports: Import[];
}

function parse(text: string): Parsed {
  try {
    return { visible: visibleText(text), imports: importsOfText(text) };
  } catch (error) {
    if (!(error instanceof UnparsableError)) throw error;
    return { visible: text, imports: [] };
  }
}

/** Thousands of folders have the same stub. */
const parsedStub = memoize(parse);
const LONGEST_STUB = 100;

const parsedFile = oncePer((entry: Entry): Parsed => parse(textOf(entry) ?? ''));

function parsed(entry: Entry): Parsed {
  const text = textOf(entry) ?? '';
  if (text.length < LONGEST_STUB) return parsedStub(text);
  return text.includes('@') || text.includes('--') ? parsedFile(entry) : { visible: text, imports: [] };
}

/** For a rules file that waits for an opened file, the test of that file's path. */
const conditionOf = oncePer((entry: Entry): ((path: string) => boolean) | undefined => {
  const globs = pathConditions(textOf(entry) ?? '');
  return globs.length > 0 ? conditionMatcher(globs) : undefined;
});

/** One pass of Claude Code over files and their imports, in which each real file loads once. */
export class Walk {
  readonly loaded: LoadedFile[] = [];
  readonly skipped: SkippedFile[] = [];
  readonly seen = new Set<string>();
  private readonly files: Files;
  private readonly setup: ClaudeSetup;

  constructor(files: Files, setup: ClaudeSetup) {
    this.files = files;
    this.setup = setup;
  }

  /** Loads a file and its imports, and says whether the file itself arrived. */
  add(path: string, via: Via): boolean {
    const count = this.loaded.length;
    this.visit({ path, via }, 0, via === 'user' || via === 'managed');
    return this.loaded.length > count;
  }

  /** Loads the rules files of a folder that need no opened file, or else those that `opened` switches on. */
  addRules(folder: string, opened?: string, rulesFolder = child(folder, RULES_FOLDER), via: Via = 'rules'): void {
    for (const path of filesBelow(this.files, rulesFolder).filter((file) => file.endsWith('.md'))) {
      const { entry } = follow(this.files, path);
      const matches = entry && conditionOf(entry);
      if (opened ? matches?.(relative(folder, opened)) : !matches) this.add(path, via);
      else if (!opened) this.skipped.push({ path, cause: 'conditional' });
    }
  }

  private visit(
    file: Pick<LoadedFile, 'path' | 'via' | 'from'>,
    hops: number,
    isUsers: boolean,
    line?: () => number,
  ): void {
    const { path, via, from } = file;
    const { path: realPath, entry } = follow(this.files, path);
    const skip = (cause: SkipCause, by = from): void => void this.skipped.push({ path, cause, by, line: line?.() });
    if (this.seen.has(realPath) || entry?.kind === 'folder') return;
    if (!entry || (entry.kind === 'link' && !entry.asText)) {
      if (from) skip('missing');
      else if (realPath !== path && this.files.entry(path)) skip('dangling');
      return;
    }
    const excludedBy = via === 'managed' ? undefined : this.setup.excludedBy(path);
    const text = textOf(entry);
    const bytes = entry.kind === 'unreadable' ? entry.bytes : Buffer.byteLength(text ?? '');
    const needsApproval = (from !== undefined || via === 'rules') && !isUsers && !this.setup.importsApproved;
    const extension = path.endsWith('.md') ? '.md' : extname(path).toLowerCase();
    if (excludedBy) skip('excluded', excludedBy);
    else if (hops > MAX_IMPORT_HOPS) skip('too-deep');
    else if (needsApproval && !isWithin(this.setup.cwd, realPath) && (from || this.isLinked(path))) skip('external');
    else if (extension !== '' && !TEXT_EXTENSIONS.has(extension)) skip('file-type');
    else if (bytes > MAX_FILE_BYTES) skip('too-large');
    else {
      this.seen.add(realPath);
      const { visible, imports } = parsed(entry);
      if (text !== undefined && visible.trim() === '') return;
      this.loaded.push({ path, via, from, realPath, text: visible, bytes, lazy: false });
      let finder: ((offset: number) => number) | undefined;
      for (const { target, start } of imports) {
        const lineOf = (): number => {
          finder ??= lineFinder(text ?? '');
          return finder(start);
        };
        const imported = this.locate(target, realPath, path, lineOf);
        if (imported) this.visit({ path: imported, via: 'import', from: path }, hops + 1, isUsers, lineOf);
      }
    }
  }

  private isLinked(path: string): boolean {
    return follow(this.files, path).path !== path;
  }

  private locate(target: string, realPath: string, by: string, line: () => number): string | undefined {
    const { home, facts } = this.setup;
    const place = (written: string): string =>
      written.startsWith('~/') ? resolve(home ?? '/~', written.slice(2)) : resolve(dirname(realPath), written);
    const exact = place(target);
    const bare = target.endsWith('.md') ? exact : place(trimEndOf(target, '.,:;!?)]'));
    if (bare === exact || follow(this.files, exact).entry) return exact;
    if (facts.importsBeforePunctuation || !follow(this.files, bare).entry) return bare;
    this.skipped.push({ path: bare, cause: 'punctuation', by, line: line() });
    return undefined;
  }
}

/** Renames loaded files as a repository names them. */
export function withinRepository(root: string, loaded: LoadedFile[]): LoadedFile[] {
  for (const file of loaded) {
    file.path = inRepository(root, file.path);
    file.realPath = inRepository(root, file.realPath);
    file.from &&= inRepository(root, file.from);
  }
  return loaded;
}
