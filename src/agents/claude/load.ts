import { type Files, follow, textAt } from '../../base/files.ts';
import { child, dirname, foldersDownTo, isWithin } from '../../base/paths.ts';
import type { LoadedFile, Loading, SkippedFile } from '../loading.ts';
import { AGENTS } from '../shared.ts';
import { CLAUDE, CLAUDE_FOLDER, CLAUDE_LOCAL, DOT_AGENTS, DOT_CLAUDE, RULES_FOLDER } from './files.ts';
import { MEMORY_INDEX, readMemoryIndex } from './memory.ts';
import type { ClaudeSetup } from './setup.ts';
import { Walk } from './walk.ts';

export interface LoadOptions {
  /** Files that the model opens, in order. */
  opened?: string[];
  /** The outermost folder to look in; the client itself goes up to the file system's root. */
  top?: string;
  /** A CLAUDE.md above `top`, which turns native loading off all the same. */
  hiddenBy?: string;
}

/** What Claude Code sends to the model, in order, and what it passes over. */
export function loadClaude(
  files: Files,
  setup: ClaudeSetup,
  { opened = [], top, hiddenBy }: LoadOptions = {},
): Loading {
  const session = new Session(files, setup, hiddenBy);
  session.start(foldersDownTo(setup.cwd, top));
  for (const path of opened) session.open(path);
  const arrived = new Set(session.loaded.map((file) => file.realPath));
  const skipped = session.walk.skipped.concat(session.skipped);
  const isMissed = ({ path }: SkippedFile): boolean => !arrived.has(path) && !arrived.has(follow(files, path).path);
  return { loaded: session.loaded, skipped: skipped.filter(isMissed) };
}

class Session implements Loading {
  loaded: LoadedFile[] = [];
  readonly skipped: Loading['skipped'] = [];
  readonly walk: Walk;
  private readonly files: Files;
  private readonly setup: ClaudeSetup;
  private readonly arrived = new Set<string>();
  /** The folders of the opened files, each with whether it has a `.claude`. */
  private readonly entered = new Map<string, boolean>();
  /** The folders of the start that have rules files. */
  private withRules: string[] = [];
  /** The first CLAUDE.md or CLAUDE.local.md of the start, which turns native loading off. */
  private blocker: string | undefined;

  constructor(files: Files, setup: ClaudeSetup, blocker: string | undefined) {
    this.blocker = blocker;
    this.files = files;
    this.setup = setup;
    this.walk = new Walk(files, setup);
  }

  start(folders: string[]): void {
    const { walk, setup } = this;
    const { configFolder, managedFolder, memoryFolder } = setup;
    this.withRules = folders.filter(
      (folder) => this.hasDotFolder(folder) && follow(this.files, child(folder, RULES_FOLDER)).entry,
    );
    if (managedFolder) walk.add(child(managedFolder, CLAUDE), 'managed');
    const isOff = setup.mode === 'managed-only';
    if (configFolder && !isOff) {
      walk.add(child(configFolder, CLAUDE), 'user');
      walk.addRules(setup.cwd, undefined, child(configFolder, 'rules'), 'user');
    }
    const before = walk.loaded.length;
    const ends = folders.map((folder) => {
      const first = isOff ? undefined : this.addFolder(folder);
      this.blocker ??= first;
      return walk.loaded.length;
    });
    const named = walk.loaded.splice(0);
    for (const file of named) this.arrived.add(file.realPath);
    this.loaded = named.slice(0, before);
    folders.forEach((folder, at) => {
      this.loaded.push(...named.slice(ends[at - 1] ?? before, ends[at]), ...this.native(folder, this.blocker, named));
    });

    const indexPath = memoryFolder && child(memoryFolder, MEMORY_INDEX);
    const index = indexPath && textAt(this.files, indexPath);
    if (indexPath && index?.trim()) {
      const text = readMemoryIndex(index).sent;
      this.loaded.push({ path: indexPath, realPath: indexPath, via: 'memory', text, bytes: Buffer.byteLength(index) });
    }
  }

  open(path: string): void {
    const { walk, setup } = this;
    if (!isWithin(setup.cwd, path) || setup.mode === 'managed-only') return;
    const below = foldersDownTo(dirname(path), setup.cwd).slice(1);
    if (setup.facts.repeatsLazyImports) walk.seen.clear();
    const found: LoadedFile[] = [];
    const named: LoadedFile[] = [];
    for (const folder of below) {
      const known = this.entered.get(folder);
      if (known === false) continue;
      const isNew = !known;
      const hasDotFolder = known ?? this.hasDotFolder(folder);
      this.entered.set(folder, hasDotFolder);
      const names = hasDotFolder ? [CLAUDE, DOT_CLAUDE, CLAUDE_LOCAL] : [CLAUDE, CLAUDE_LOCAL];
      const own = isNew ? names.map((name) => this.add(folder, name)) : [];
      if (hasDotFolder) {
        if (isNew) walk.addRules(folder);
        walk.addRules(folder, path);
      }
      const here = walk.loaded.splice(0);
      named.push(...here);
      found.push(...here);
      // The native pass does not see what a rules file of the same turn imported, and sends it again.
      const compared = own.some(Boolean) ? here : [];
      if (isNew) found.push(...this.native(folder, this.blocker ?? own.find(Boolean), compared));
    }
    for (const folder of this.withRules) walk.addRules(folder, path);
    if (setup.configFolder) walk.addRules(setup.cwd, path, child(setup.configFolder, 'rules'), 'user');
    found.push(...walk.loaded.splice(0));
    for (const file of named) this.arrived.add(file.realPath);
    for (const file of found) file.lazy = true;
    this.loaded.push(...found);
  }

  /** Most folders have no `.claude`, and then need no look at the names in it. */
  private hasDotFolder(folder: string): boolean {
    return this.entered.get(folder) ?? this.files.entry(child(folder, CLAUDE_FOLDER)) !== undefined;
  }

  private namesIn(folder: string, names: string[]): string[] {
    return this.hasDotFolder(folder) ? names : names.filter((name) => name[0] !== '.');
  }

  /** Loads a folder's own files at the start, and gives the first CLAUDE.md or CLAUDE.local.md that arrived. */
  private addFolder(folder: string): string | undefined {
    const shared = this.namesIn(folder, [CLAUDE, DOT_CLAUDE]).map((name) => this.add(folder, name));
    if (this.hasDotFolder(folder)) this.walk.addRules(folder);
    return [...shared, this.add(folder, CLAUDE_LOCAL)].find(Boolean);
  }

  /** The file's path, if it arrived. */
  private add(folder: string, name: string): string | undefined {
    const path = child(folder, name);
    return this.walk.add(path, name === CLAUDE_LOCAL ? 'local' : 'project') ? path : undefined;
  }

  /** A folder's AGENTS.md files, less what has arrived and what equals a file of `compared`. */
  private native(folder: string, blocker: string | undefined, compared: LoadedFile[]): LoadedFile[] {
    const { files, setup } = this;
    const paths = this.namesIn(folder, [AGENTS, DOT_AGENTS])
      .map((name) => child(folder, name))
      .filter((path) => follow(files, path).entry);
    const isHidden = blocker !== undefined && setup.mode !== 'claude-md-and-agents-md';
    if (paths.length === 0) return [];
    if (isHidden || setup.nativeOff.length > 0) {
      const holdRules = paths.filter((path) => textAt(files, path)?.trim() !== '');
      for (const path of holdRules)
        this.skipped.push(isHidden ? { path, cause: 'hidden', by: blocker } : { path, cause: 'native-off' });
      return [];
    }
    const walk = new Walk(files, setup);
    for (const path of paths) walk.add(path, 'native');
    this.skipped.push(...walk.skipped);
    const fresh = walk.loaded.filter(
      (file) => !this.arrived.has(file.realPath) && !compared.some((other) => other.text.trim() === file.text.trim()),
    );
    for (const file of fresh) this.arrived.add(file.realPath);
    return fresh;
  }
}
