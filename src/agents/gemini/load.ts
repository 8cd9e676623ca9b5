import { valueAt } from '../../base/collections.ts';
import type { Files } from '../../base/files.ts';
import { child, foldersDownTo, resolve } from '../../base/paths.ts';
import {
  type ClientStart,
  foldersOnTheWay,
  hasText,
  type Loading,
  type LoadModel,
  readAs,
  settingsAt,
  stringsIn,
  type Via,
} from '../loading.ts';
import { withImports } from './imports.ts';

export const GEMINI = 'GEMINI.md';
export const GEMINI_SETTINGS = '.gemini/settings.json';

/** The names that a folder's own settings give as `context.fileName`. */
function contextNamesIn(files: Files, folder: string): string[] {
  const settings = settingsAt(files, child(folder, GEMINI_SETTINGS));
  return stringsIn(valueAt(settings, 'context', 'fileName')).map((name) => name.trim());
}

/** The start folder's setting replaces the user's, and either adds to GEMINI.md. The git root's does not count. */
function namesFor(files: Files, cwd: string, home: string | undefined): string[] {
  const own = contextNamesIn(files, cwd);
  return [...new Set([...(own.length > 0 || !home ? own : contextNamesIn(files, home)), GEMINI])];
}

function load(files: Files, start: ClientStart, opened: readonly string[]): Loading {
  const { cwd, gitRoot = cwd, env } = start;
  const home = env?.GEMINI_CLI_HOME ? resolve(cwd, env.GEMINI_CLI_HOME) : start.home;
  const names = namesFor(files, cwd, home);
  const loading: Loading = { loaded: [], skipped: [] };
  const entered = new Set<string>();
  const named = new Set<string>();
  const enter = (folder: string, via: Via, lazy: boolean): void => {
    if (entered.has(folder)) return;
    entered.add(folder);
    for (const name of names) {
      const file = readAs(files, resolve(folder, name), via);
      if (!hasText(file) || named.has(file.realPath)) continue;
      named.add(file.realPath);
      const { loaded, skipped } = withImports(files, { ...file, lazy }, via === 'user' ? folder : gitRoot);
      loading.loaded.push(...loaded);
      loading.skipped.push(...skipped);
    }
  };
  if (home) enter(child(home, '.gemini'), 'user', false);
  for (const folder of foldersDownTo(cwd, gitRoot)) enter(folder, 'project', false);
  for (const path of opened) for (const folder of foldersOnTheWay(cwd, path)) enter(folder, 'project', true);
  return loading;
}

export const geminiModel: LoadModel = { measured: '0.72.0', load };
