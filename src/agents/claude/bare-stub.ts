// Most folders of a migrated repository have the same two files, and need no session played through to tell what loads.

import { type Files, textOf } from '../../base/files.ts';
import { child } from '../../base/paths.ts';
import type { LoadedFile } from '../loading.ts';
import { AGENTS } from '../shared.ts';
import { CLAUDE, CLAUDE_FOLDER, CLAUDE_LOCAL } from './files.ts';

/** CLAUDE.md is the import and no more, and the folder has no other file for Claude Code. */
export function hasBareStub(files: Files, folder: string): boolean {
  const stub = files.entry(child(folder, CLAUDE));
  const isBare = stub?.kind === 'file' && stub.text.trimEnd() === `@${AGENTS}`;
  return isBare && !files.entry(child(folder, CLAUDE_FOLDER)) && !files.entry(child(folder, CLAUDE_LOCAL));
}

/** What loads from a folder with a bare stub and plain rules, unless a setting prevents it. Undefined for any other. */
export function loadedThroughBareStub(files: Files, folder: string): LoadedFile[] | undefined {
  const [stub, rules] = [child(folder, CLAUDE), child(folder, AGENTS)];
  const entry = files.entry(rules);
  const isPlain =
    entry?.kind === 'file' && /^[#\w]/.test(entry.text) && !entry.text.includes('@') && !entry.text.includes('<!--');
  if (!isPlain || !hasBareStub(files, folder)) return undefined;
  const loaded = (path: string, from?: string): LoadedFile => {
    const text = textOf(files.entry(path)) ?? '';
    const via = from ? 'import' : 'project';
    return { path, via, from, realPath: path, text, bytes: Buffer.byteLength(text), lazy: false };
  };
  return [loaded(stub), loaded(rules, stub)];
}
