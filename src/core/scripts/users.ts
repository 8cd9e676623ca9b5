import { escaped } from '../../syntax/text.ts';
import { type Files, searchableTextOf } from '../files.ts';
import { globMatcher } from '../globs.ts';
import { basename } from '../paths.ts';
import type { Place } from '../plan.ts';
import type { Run } from '../run.ts';
import { codeLines, isDoc } from './kinds.ts';

/** The first line of code in each of some files that passes a test. */
function linesWhere(files: Files, paths: Iterable<string>, test: (line: string) => boolean): Place[] {
  return [...new Set(paths)].flatMap((path) => {
    const found = codeLines(searchableTextOf(files.entry(path)) ?? '').find(({ text }) => test(text));
    return found ? [{ path, line: found.line }] : [];
  });
}

/** The files that name a script, as `files` has them: programs and settings, and apart from them docs. */
export function usersOf(run: Run, files: Files, script: string): { programs: Place[]; docs: Place[] } {
  const { callers, paths, mentions } = run.snapshot;
  const named = new RegExp(`(?<![\\w.$-])((?:[\\w.-]{1,80}/){0,20})${escaped(basename(script))}(?![\\w-]|\\.\\w)`, 'g');
  const isIt = ([, folders = '']: RegExpExecArray): boolean => {
    const written = `/${folders.replace(/^(?:.*\/)?\.\.?\//, '')}${basename(script)}`;
    return `/${script}`.endsWith(written) || written.endsWith(`/${script}`);
  };
  // A name in a list of permissions starts nothing.
  const names = (line: string): boolean =>
    line.includes(basename(script)) && [...line.matchAll(named)].some(isIt) && !/^\s*"Bash\(.*\)",?\s*$/.test(line);
  const others = [...callers, ...paths, ...(mentions.includes(script) ? [] : run.snapshot.runners())].filter(
    (path) => path !== script,
  );
  const users = linesWhere(files, others, names);
  return {
    programs: users.filter(({ path }) => !isDoc(path)),
    docs: users.filter(({ path }) => isDoc(path) && !/change(?:log|s)/i.test(path)),
  };
}

/** The first line, as `files` has them, that runs a task by its name. */
export function callerOfTask(run: Run, files: Files, tool: 'npm' | 'make' | 'just', name: string): Place | undefined {
  const tools = tool === 'npm' ? 'npm|pnpm|yarn|bun|run-[sp]|npm-run-all|turbo|nx|lerna|concurrently' : `${tool}|MAKE`;
  const call = new RegExp(`\\b(?:${tools})\\b[^&|;]{0,120}(?<![\\w/.-])${escaped(name)}(?![\\w:-])`);
  const { runners, paths } = run.snapshot;
  return linesWhere(files, [...runners(), ...paths.filter((path) => !isDoc(path))], (line) => call.test(line))[0];
}

/** Those of some paths that a path with `*` in it stands for. */
export function matching(pattern: string, paths: string[]): string[] {
  if (!pattern.includes('*')) return paths.filter((path) => path === pattern);
  return paths.filter(globMatcher([pattern]));
}

export function noteStaleDocs(run: Run, docs: Place[], removed: string): void {
  for (const place of docs)
    run.notices.push({
      kind: 'stale-doc',
      ...place,
      reason: `It names ${removed}, which is removed.`,
      remedy: 'Delete or reword that line.',
    });
}
