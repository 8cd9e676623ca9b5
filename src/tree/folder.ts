import { pathConditions } from '../agents/claude/conditions.ts';
import {
  CLAUDE,
  CLAUDE_FOLDER,
  CLAUDE_LOCAL,
  CLAUDE_RULES,
  claudePathsIn,
  sharedPathsIn,
} from '../agents/claude/files.ts';
import { OLDEST_MEASURED } from '../agents/claude/versions.ts';
import { type Files, textOf } from '../base/files.ts';
import { type Finding, type Note, noteMessage } from '../base/messages.ts';
import { child } from '../base/paths.ts';
import { UnparsableError } from '../syntax/text.ts';
import { destinationOf } from './links.ts';
import type { Tree } from './tree.ts';

export interface RulesFile {
  path: string;
  text: string;
  /** The third file that this one links to, which is never edited. */
  linksTo?: string;
}

/** One folder's instruction files, with the edits that earlier transforms have proposed for it. */
export interface Folder {
  path: string;
  files: Files;
  /** The AGENTS.md files; the first one takes merged text. */
  shared: RulesFile[];
  /** The files that only Claude Code reads. What is still in them at the end goes below the import. */
  claudeFiles: RulesFile[];
  /** The paths of those files, and of links in their place. The layout replaces them all. */
  claudePaths: string[];
  /** Git does not track those files, so they are fixed in place and none of their text moves. */
  isPrivate: boolean;
  /** Before the run, Claude Code got every AGENTS.md here through an import that works on all versions. */
  works: boolean;
  findings: readonly Finding[];
}

/** A file that cannot be read or parsed, which stops the work on its folder. */
export class UnusableFile extends Error {
  readonly note: Note;

  constructor(note: Note) {
    super(note.reason);
    this.note = note;
  }
}

export const folderMessages = {
  unreadable: noteMessage('unreadable', (cause: string, remedy: string) => ({
    reason: `It cannot be read: ${cause}.`,
    remedy,
  })),
  unparsable: noteMessage('unparsable', (cause: string) => ({
    reason: `It cannot be read: ${cause}.`,
    remedy: 'Correct or split the file, then run this again.',
  })),
};

/** Runs a parser, and names the file if it refuses the text. */
export function parsing<T>(path: string, parse: () => T): T {
  try {
    return parse();
  } catch (error) {
    throw error instanceof UnparsableError
      ? new UnusableFile(folderMessages.unparsable({ path }, error.message))
      : error;
  }
}

function regularFiles(files: Files, paths: readonly string[]): RulesFile[] {
  const found: RulesFile[] = [];
  for (const path of paths) {
    const entry = files.entry(path);
    if (entry?.kind === 'file') found.push({ path, text: entry.text });
    if (entry?.kind !== 'unreadable' && entry?.kind !== 'folder') continue;
    const { reason, remedy } =
      entry.kind === 'unreadable' ? entry : { reason: 'it is a folder', remedy: 'Rename the folder.' };
    throw new UnusableFile(folderMessages.unreadable({ path }, reason, remedy));
  }
  return found;
}

function sharedFiles(tree: Tree, files: Files, folder: string): RulesFile[] {
  const paths = sharedPathsIn(folder).filter((path) => files.entry(path));
  if (!paths.some((path) => files.entry(path)?.kind === 'link')) return regularFiles(files, paths);
  const found = paths.flatMap((path): RulesFile[] => {
    if (files.entry(path)?.kind !== 'link') return regularFiles(files, [path]);
    const { path: linksTo, entry } = destinationOf(tree, path);
    const isThirdFile =
      entry?.kind === 'file' && ![...sharedPathsIn(folder), ...claudePathsIn(folder)].includes(linksTo);
    return isThirdFile ? [{ path, text: entry.text, linksTo }] : [];
  });
  return found.filter(({ linksTo }, at) => at === 0 || !linksTo || linksTo !== found[0]?.linksTo);
}

function importsWork(tree: Tree, folder: string): boolean {
  const { before } = tree;
  const names = before.list(folder);
  const stub = before.entry(child(folder, CLAUDE));
  const mayImport = textOf(stub)?.includes('@') || names.includes(CLAUDE_FOLDER) || names.includes(CLAUDE_LOCAL);
  const shared = mayImport ? sharedPathsIn(folder).filter((path) => before.entry(path)) : [];
  if (shared.length === 0 || stub?.kind === 'link') return false;
  const imported = tree.loadedFrom(folder, before, OLDEST_MEASURED).filter((file) => file.via === 'import');
  return shared.every((path) => imported.some((file) => file.realPath === tree.follow(path, before).path));
}

export function openFolder(tree: Tree, path: string): Folder {
  const { files, options, snapshot } = tree;
  const isTracked = (file: string): boolean => snapshot.tracking(file) === 'tracked';
  const present = claudePathsIn(path).filter((file) => files.entry(file));
  const isPrivate = present.length > 0 && !present.some(isTracked);
  const claudePaths = isPrivate ? present.slice(0, 1) : present.filter(isTracked);
  if (options.layout && options.layout !== 'native' && !isPrivate) {
    // What the native layout keeps in a rules file returns to its place below the import.
    for (const rules of regularFiles(files, [child(path, CLAUDE_RULES)]))
      if (isTracked(rules.path) && pathConditions(rules.text).length === 0) claudePaths.push(rules.path);
  }
  const works = importsWork(tree, path);
  return reopened(tree, { path, claudePaths, isPrivate, works, findings: [], files });
}

/** Reads a folder's instruction files from `folder.files`. */
export function reopened(tree: Tree, folder: Omit<Folder, 'shared' | 'claudeFiles'>): Folder {
  const { files, path, claudePaths, isPrivate, works, findings } = folder;
  const shared = sharedFiles(tree, files, path);
  const claudeFiles = regularFiles(files, claudePaths);
  return { path, files, shared, claudeFiles, claudePaths, isPrivate, works, findings };
}
