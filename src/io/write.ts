import {
  chmodSync,
  existsSync,
  mkdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  symlinkSync,
  unlinkSync,
  writeFileSync,
} from 'node:fs';
import { rename } from 'node:fs/promises';
import { ownerOf } from '../agents/claude/files.ts';
import { groupBy, valueAt } from '../base/collections.ts';
import { codeOf, Refusal } from '../base/errors.ts';
import { ancestorsOf, basename, child, dirname } from '../base/paths.ts';
import { readEntry, statOf } from './disk.ts';
import type { DiskState } from './journal.ts';
import { onceFree } from './retry.ts';

const WRITERS = 8;
const CAUSES: Record<string, string> = {
  ENOSPC: 'the disk is full',
  EDQUOT: 'the disk quota is used up',
  EROFS: 'the file system is read-only',
  EACCES: 'its folder is read-only',
  EPERM: 'the system does not permit it',
  EBUSY: 'another program has it open',
};
/** Windows without Developer Mode, and file systems such as FAT and some network shares. */
const NO_LINKS = ['EPERM', 'ENOTSUP', 'ENOSYS', 'EISDIR'];

export function writeFailure(path: string, error: unknown): Refusal {
  if (error instanceof Refusal) return error;
  const code = codeOf(error) ?? '';
  return new Refusal(
    `${path} cannot be written: ${CAUSES[code] ?? String(error)}.`,
    ['EPERM', 'EBUSY'].includes(code)
      ? 'Close any program that has it open, and check that it is not read-only.'
      : undefined,
  );
}

/** Undefined for what no run leaves behind: a folder, or bytes that are not text. */
export function diskStateOf(root: string, path: string): DiskState | undefined {
  const entry = readEntry(child(root, path), Infinity);
  if (!entry) return null;
  if (entry.kind === 'link') return { link: entry.target };
  return entry.kind === 'file' ? { text: entry.text, mode: entry.mode } : undefined;
}

export function temporaryOf(file: string): string {
  return child(dirname(file), `.${basename(file)}.migrate-agents-md`);
}

export function removeTemporary(root: string, path: string): void {
  const temporary = temporaryOf(child(root, path));
  if (statOf(temporary)) onceFree(() => rmSync(temporary));
}

/** The first folder on the way to some paths that is a link or a file. */
export function blockedFolder(root: string, paths: string[]): string | undefined {
  return [...new Set(paths.flatMap(ancestorsOf))].find(
    (folder) => statOf(child(root, folder))?.isDirectory() === false,
  );
}

/** Replaces what is at a path in one step, and never writes through a link that is there. */
export async function putFile(root: string, path: string, state: DiskState): Promise<void> {
  const file = child(root, path);
  try {
    if (!state) {
      if (statOf(file)) onceFree(() => unlinkSync(file));
      return;
    }
    const temporary = temporaryOf(file);
    if (!existsSync(dirname(file))) mkdirSync(dirname(file), { recursive: true });
    if ('link' in state) symlinkSync(state.link, temporary);
    else {
      writeFileSync(temporary, state.text, { flag: 'wx' });
      if (state.mode !== undefined) chmodSync(temporary, state.mode);
    }
    // Only the first try runs beside other writes; `onceFree` waits for a file that is in use.
    await rename(temporary, file).catch(() => onceFree(() => renameSync(temporary, file)));
  } catch (error) {
    // Writing the link as text would leave a file that git, which expects a link here, shows as changed.
    if (valueAt(error, 'syscall') === 'symlink' && NO_LINKS.includes(codeOf(error) ?? ''))
      throw new Refusal(
        `${path} is to be a symbolic link, and this system does not let you create one.`,
        'Run `git config core.symlinks false`, so that git keeps the link as a text file here, or do without links: --layout import. On Windows, Developer Mode allows them.',
      );
    throw writeFailure(path, error);
  }
}

/** Replacing a file waits for the disk, so several folders are written at once, each in the order given. */
export async function putFiles(root: string, files: { path: string; state: DiskState }[]): Promise<void> {
  const folders = groupBy(files, ({ path }) => ownerOf(path)).values();
  const writer = async (): Promise<void> => {
    for (const own of folders) for (const { path, state } of own) await putFile(root, path, state);
  };
  // Going back must not begin while a write is under way.
  const results = await Promise.allSettled(Array.from({ length: WRITERS }, writer));
  for (const result of results) if (result.status === 'rejected') throw result.reason;
}

/** Removes those of some folders that are empty, innermost first. */
export function removeEmptyFolders(root: string, folders: Iterable<string>): void {
  for (const folder of [...new Set(folders)].sort().reverse()) {
    try {
      if (folder !== '.') rmdirSync(child(root, folder));
    } catch {
      // It holds something else.
    }
  }
}
