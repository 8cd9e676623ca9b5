import { UnparsableError } from '../../syntax/text.ts';
import { type Files, follow, inRepository, textOf } from '../files.ts';
import { AGENTS, child, resolve } from '../paths.ts';
import type { Note, Place } from '../plan.ts';
import { type Act, type Callee, combinedRole, type Pruned, type Role, type Start } from '../scripts/acts.ts';
import { codeLines, languageOf } from '../scripts/kinds.ts';
import { packageScriptOf } from '../scripts/package-script.ts';
import { pruneScript, startOf } from '../scripts/prune.ts';
import { readOutput, SOME_FILE } from '../scripts/values.ts';
import type { HookCommand } from './settings.ts';

/** What one hook shows of AGENTS.md, and how it would be without that. */
export interface Printing {
  /** The files that it prints or points to; they may hold `*`. */
  paths: string[];
  isPointer: boolean;
  /** The hook's new command; undefined where it has no other job. */
  command: string | undefined;
  /** The new text of each script that it runs; undefined where the script has no other job. */
  scripts: Map<string, string | undefined>;
  /** The package scripts that it runs and that have no other job. */
  tasks: { path: string; name: string }[];
  place: Place;
  /** Why it cannot be rewritten. */
  obstacle?: Note;
}

/** Where a hook runs. Paths are absolute, also those of `files`. */
export interface HookSite {
  root: string;
  project: string;
  files: Files;
}

export const CONTEXT_EVENTS = ['SessionStart', 'UserPromptSubmit'];
const TASK_FILES = { npm: 'package.json', make: 'Makefile', just: 'justfile' };
const MAX_CALL_DEPTH = 4;
const REMEDY = 'Remove the part that prints it; with CLAUDE.md importing it, the rules would arrive twice.';

/** Follows a hook's command through the scripts that it runs. */
export function printingOf(
  { root, project, files }: HookSite,
  settings: string,
  { command, line }: HookCommand,
): Printing {
  const environment = { CLAUDE_PROJECT_DIR: project };
  const printing: Printing = {
    paths: [],
    isPointer: true,
    command,
    scripts: new Map(),
    tasks: [],
    place: { path: settings, line },
  };
  const obstruct = (place: Place, reason: string): void => {
    printing.obstacle ??= { kind: 'hook', ...place, reason, remedy: REMEDY };
  };

  /** Prunes some code, and records what it prints. `where` turns one of its lines into a place. */
  const prune = (
    language: 'shell' | 'javascript',
    text: string,
    start: Start,
    depth: number,
    where: (line: number) => Place,
  ): Pruned | undefined => {
    const called = new Map<Act, Role>();
    const roleOf = (act: Act, acts: Act[]): Role => {
      if (act.kind === 'output') {
        const { role } = readOutput(act.value, { root, cwd: act.cwd });
        const mayBeIt =
          role === 'other' &&
          act.value.includes(SOME_FILE) &&
          codeLines(text).some((code) => code.text.includes(AGENTS));
        return role === 'print' ? 'target' : mayBeIt ? 'unclear' : role;
      }
      if (act.kind === 'call' && !acts.some(({ kind }) => kind === 'message')) {
        called.set(
          act,
          called.get(act) ??
            (depth < MAX_CALL_DEPTH && callEmpties(act.callee, act.cwd, depth + 1) ? 'target' : 'other'),
        );
        return called.get(act) ?? 'other';
      }
      if (act.kind === 'state' || act.kind === 'exit' || act.kind === 'fail') return 'flow';
      return act.kind === 'test' || act.kind === 'link-test' || (act.kind === 'message' && acts.length === 1)
        ? 'inert'
        : 'other';
    };
    const mention = codeLines(text).find((code) => code.text.includes(AGENTS));
    try {
      const pruned = pruneScript(language, text, start, (acts) => combinedRole(acts.map((act) => roleOf(act, acts))));
      for (const step of pruned.steps.filter(({ role }) => role === 'target' || role === 'unclear')) {
        const outputs = step.acts.flatMap((act) =>
          act.kind === 'output' ? readOutput(act.value, { root, cwd: act.cwd }) : [],
        );
        // A reminder that depends on some check is that check's business.
        if (!step.isRemoved && outputs.length > 0 && outputs.every(({ isPointer }) => isPointer)) continue;
        printing.paths.push(...outputs.flatMap(({ paths }) => paths));
        printing.isPointer &&= outputs.every(({ isPointer }) => isPointer);
        if (!step.isRemoved)
          obstruct(
            where(step.line),
            'This hook may print AGENTS.md, but in part, or mixed with other output, so it is not plainly safe to edit.',
          );
      }
      return pruned;
    } catch (error) {
      if (!(error instanceof UnparsableError)) throw error;
      if (mention)
        obstruct(where(mention.line), `This hook names AGENTS.md, but cannot be followed: ${error.message}.`);
      return undefined;
    }
  };

  /** Whether a script or task does nothing but print AGENTS.md. */
  const callEmpties = (callee: Callee, cwd: string, depth: number): boolean => {
    const file = callee.kind === 'file' ? callee.path : child(callee.folder, TASK_FILES[callee.kind]);
    const { path: real, entry } = follow(files, resolve(root, file));
    const path = inRepository(root, real);
    const text = textOf(entry);
    if (entry?.kind === 'unreadable' && entry.roughText?.includes(AGENTS))
      obstruct({ path }, `This hook names AGENTS.md, but cannot be followed: ${entry.reason}.`);
    if (text === undefined) return false;
    if (callee.kind === 'npm') {
      const task = packageScriptOf(text, callee.name);
      const start = { root, cwd: resolve(root, callee.folder), variables: environment };
      const pruned = task && prune('shell', task.command, start, depth, () => ({ path, line: task.line }));
      if (pruned?.isEmptied) printing.tasks.push({ path, name: callee.name });
      else if (pruned && pruned.text !== task.command) printing.scripts.set(path, task.replaced(pruned.text.trim()));
      return pruned?.isEmptied ?? false;
    }
    const language = callee.kind === 'file' ? (languageOf(path, text) ?? 'shell') : 'other';
    const mention = codeLines(text).find((code) => code.text.includes(AGENTS));
    if (language === 'other' || callee.kind !== 'file') {
      const recipe =
        callee.kind === 'file'
          ? text
          : (text.split(/^(?=\S)/m).find((rule) => rule.startsWith(`${callee.name}:`)) ?? '');
      if (mention && recipe.includes(AGENTS))
        obstruct({ path, line: mention.line }, 'This hook names AGENTS.md, in a language that is not edited here.');
      return false;
    }
    if (language === 'javascript' && !mention && !callee.args.some((arg) => arg.includes(AGENTS))) return false;
    const pruned = prune(language, text, startOf(real, callee.args, { root, cwd }, environment), depth, (at) => ({
      path,
      line: at,
    }));
    if (pruned && pruned.text !== text) printing.scripts.set(path, pruned.isEmptied ? undefined : pruned.text);
    return pruned?.isEmptied ?? false;
  };

  const pruned = prune('shell', command, { root, cwd: project, variables: environment }, 0, () => printing.place);
  if (pruned) printing.command = pruned.isEmptied ? undefined : pruned.text.trim();
  if (pruned?.text === command) printing.command = command;
  return printing;
}
