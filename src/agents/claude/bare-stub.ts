// Most folders of a migrated repository have the same two files, and need no session played through to tell what loads.

import type { Files } from '../../base/files.ts';
import { child } from '../../base/paths.ts';
import type { LoadedFile } from '../loading.ts';
import { AGENTS } from '../shared.ts';
import { CLAUDE, CLAUDE_FOLDER, CLAUDE_LOCAL } from './files.ts';

const IMPORT = `@${AGENTS}`;

/** What follows the import that opens CLAUDE.md, where the folder has no other file for Claude Code. */
function belowImport(files: Files, folder: string): string | undefined {
  const stub = files.entry(child(folder, CLAUDE));
  if (stub?.kind !== 'file' || !stub.text.startsWith(IMPORT)) return undefined;
  const isAlone = !files.entry(child(folder, CLAUDE_FOLDER)) && !files.entry(child(folder, CLAUDE_LOCAL));
  return isAlone ? stub.text.slice(IMPORT.length) : undefined;
}

/** CLAUDE.md is the import and no more, and the folder has no other file for Claude Code. */
export function hasBareStub(files: Files, folder: string): boolean {
  return belowImport(files, folder)?.trim() === '';
}

const isPlain = (text: string): boolean => !text.includes('@') && !text.includes('<!--');

/** What loads from a folder with a stub and plain rules, unless a setting prevents it. Undefined for any other. */
export function loadedThroughStub(files: Files, folder: string): LoadedFile[] | undefined {
  const [stub, rules] = [child(folder, CLAUDE), child(folder, AGENTS)];
  const [below, entry] = [belowImport(files, folder), files.entry(rules)];
  if (below === undefined || !/^\s*$|^\r?\n\r?\n/.test(below) || !isPlain(below)) return undefined;
  if (entry?.kind !== 'file' || !/^[#\w]/.test(entry.text) || !isPlain(entry.text)) return undefined;
  const loaded = (path: string, text: string, from?: string): LoadedFile => {
    const via = from ? 'import' : 'project';
    return { path, via, from, realPath: path, text, bytes: Buffer.byteLength(text), lazy: false };
  };
  return [loaded(stub, IMPORT + below), loaded(rules, entry.text, stub)];
}
