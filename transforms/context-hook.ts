import { type Files, searchableTextOf, textOf, withChanges } from '../src/core/files.ts';
import { CONTEXT_EVENTS, type Printing, printingOf } from '../src/core/hooks/printing.ts';
import { type HookCommand, isSettingsFile, rewriteHooks } from '../src/core/hooks/settings.ts';
import { nativeBlocker } from '../src/core/native.ts';
import { AGENTS, child, DOT_AGENTS, isOutside, ownerOf } from '../src/core/paths.ts';
import type { Note, Problem } from '../src/core/plan.ts';
import type { Run } from '../src/core/run.ts';
import { packageScriptOf } from '../src/core/scripts/package-script.ts';
import { callerOfTask, matching, noteStaleDocs, usersOf } from '../src/core/scripts/users.ts';
import type { Transform } from '../src/core/transform.ts';
import { lineAt, UnparsableError } from '../src/syntax/text.ts';

const PRINTS: Problem = {
  id: 'hook-prints',
  transform: 'context-hook',
  found: 'A hook prints AGENTS.md',
  why: 'Claude Code cuts long hook output, and gets the rules twice once the file loads.',
  action: 'That part of the hook is removed, and an import replaces it.',
};

const POINTS: Problem = {
  id: 'hook-points',
  transform: 'context-hook',
  found: 'A hook asks Claude to read AGENTS.md',
  why: 'A sentence loads nothing, so the rules only arrive if the model chooses to open the file.',
  action: 'That part of the hook is removed, and an import replaces it.',
};

interface Hook extends HookCommand, Omit<Printing, 'command'> {
  settings: string;
  rewritten: string | undefined;
}

/** The hooks that show AGENTS.md, in the settings files within the run's limits. */
function findHooks(run: Run, files: Files): Hook[] {
  const hooks: Hook[] = [];
  for (const settings of run.snapshot.paths.filter(isSettingsFile)) {
    const folder = ownerOf(settings);
    const text = searchableTextOf(run.follow(settings, files).entry);
    if (
      run.scope.isPayload(folder) ||
      !run.scope.isWithinLimits(folder) ||
      !CONTEXT_EVENTS.some((event) => text?.includes(event))
    )
      continue;
    const site = { root: run.snapshot.root, project: run.absolute(folder), files: run.mounted(files) };
    try {
      rewriteHooks(text ?? '', (hook) => {
        const found = CONTEXT_EVENTS.includes(hook.event) ? printingOf(site, settings, hook) : undefined;
        if (found && (found.paths.length > 0 || found.obstacle))
          hooks.push({ ...found, ...hook, settings, rewritten: found.command });
        return hook.command;
      });
    } catch (error) {
      if (!(error instanceof UnparsableError)) throw error;
      const at = text?.indexOf(AGENTS) ?? -1;
      const reason = `It has a hook that names AGENTS.md, but ${error.message}, so Claude Code ignores the whole file.`;
      const remedy = 'Remove the hook. Repairing the file switches its other hooks and permissions on.';
      if (at !== -1) run.left.push({ kind: 'settings', path: settings, line: lineAt(text ?? '', at), reason, remedy });
    }
  }
  return hooks;
}

function printedBy(run: Run, hook: Hook, files: Files): string[] {
  const present = run.folders
    .flatMap((folder) => [AGENTS, DOT_AGENTS].map((name) => child(folder, name)))
    .filter((path) => files.entry(path));
  const paths = [...new Set(hook.paths.flatMap((path) => (path.includes('*') ? matching(path, present) : path)))];
  // A hook may try several places.
  const existing = paths.filter((path) => isOutside(path) || run.follow(path, files).entry);
  return existing.length > 0 ? existing : paths;
}

/** Whether Claude Code gets an AGENTS.md after the run, for everyone who has the hook. */
function loadsWithoutHook(run: Run, hook: Hook, path: string): boolean {
  const folder = ownerOf(path);
  const real = run.follow(path, run.after);
  if (!run.folders.includes(folder) || !real.entry) return false;
  if (textOf(real.entry)?.trim() === '') return true;
  const isShared = (file: string): boolean =>
    run.snapshot.tracking(hook.settings) !== 'tracked' ||
    (run.changes.get(file)?.tracked ?? run.snapshot.tracking(file) === 'tracked');
  const arrival = run.loadedFrom(folder, run.after).find((file) => file.realPath === real.path);
  if (arrival?.via === 'native') return run.options.layout === 'native' && !nativeBlocker(run, folder, run.after);
  return arrival !== undefined && isShared(arrival.from ? run.follow(arrival.from, run.after).path : arrival.path);
}

function withoutHooks(run: Run, settings: string, hooks: Hook[]): string | undefined {
  const rewritten = rewriteHooks(textOf(run.after.entry(settings)) ?? '', ({ event, command }) => {
    const hook = hooks.find(
      (other) => other.settings === settings && other.event === event && other.command === command,
    );
    return hook ? hook.rewritten : command;
  });
  return rewritten ?? (run.snapshot.tracking(settings) === 'tracked' ? undefined : '{}\n');
}

function objectionTo(run: Run, hook: Hook, hooks: Hook[]): Note | undefined {
  const left = (reason: string, remedy: string): Note => ({ kind: 'hook', ...hook.place, reason, remedy });
  if (hook.obstacle) return hook.obstacle;
  if (!run.isEnabled('context-hook'))
    return {
      ...left(
        'This hook shows AGENTS.md, but --only or --skip leaves context-hook out.',
        'Run again with context-hook.',
      ),
      kind: 'skipped',
    };
  if (run.after.entry(hook.settings)?.kind !== 'file')
    return left(
      'This hook shows AGENTS.md, but the settings file is reached through a link, or is not UTF-8 text.',
      'Remove the hook by hand.',
    );
  const missed = printedBy(run, hook, run.after).find((path) => !loadsWithoutHook(run, hook, path));
  if (missed)
    return left(
      `This hook shows ${missed}, which would not load without it.`,
      'Give that file a CLAUDE.md that imports it, then run this again.',
    );
  const commands = new Set(hooks.map(({ command }) => JSON.stringify(command)));
  for (const [script, text] of hook.scripts) {
    if (text === undefined) continue;
    // Another agent's hook may run the same script, and still need what it prints.
    const isOurs = ({ path, line = 1 }: { path: string; line?: number }): boolean =>
      path.endsWith('package.json') ||
      hook.scripts.has(path) ||
      (isSettingsFile(path) &&
        [...commands].some((command) =>
          textOf(run.after.entry(path))?.split('\n')[line - 1]?.includes(command.slice(1, 20)),
        ));
    const user = usersOf(run, run.after, script).programs.find(
      (place) => !isOurs(place) && (isSettingsFile(place.path) || /^\.\w+\/|hooks?\.\w+$/.test(place.path)),
    );
    if (user)
      return {
        ...left(
          `This hook script prints AGENTS.md, but ${user.path} runs it too.`,
          'Skip the printing when Claude Code runs it.',
        ),
        path: script,
        line: undefined,
      };
  }
  return undefined;
}

/** A script with no other job goes, unless something else still names it. */
function deleteUnused(run: Run, scripts: Set<string>): void {
  const without = withChanges(run.after, new Map([...scripts].map((path) => [path, { after: undefined }])));
  const uses = [...scripts].map((script) => ({ script, ...usersOf(run, without, script) }));
  if (uses.some(({ programs }) => programs.length > 0)) return;
  for (const { script, docs } of uses) {
    run.write(script, undefined);
    noteStaleDocs(run, docs, script);
  }
}

function removeHooks(run: Run): void {
  const hooks = findHooks(run, run.after);
  const removed = hooks.filter((hook) => {
    const objection = objectionTo(run, hook, hooks);
    const printed = printedBy(run, hook, run.after);
    if (objection) run.left.push(objection);
    if (!hook.isPointer) run.printed.push(...printed.map((path) => ({ path, isRemoved: !objection })));
    return !objection && printed.length > 0;
  });
  for (const settings of new Set(removed.map((hook) => hook.settings)))
    run.write(settings, withoutHooks(run, settings, removed));
  const { tracking } = run.snapshot;
  for (const { settings, scripts, tasks, place, isPointer } of removed) {
    run.findings.push({ problem: isPointer ? POINTS : PRINTS, ...place });
    for (const [path, text] of scripts) if (text !== undefined) run.write(path, text);
    // Other people's local settings may run a tracked script.
    for (const { path, name } of tracking(settings) === 'tracked' ? tasks : []) {
      const task = packageScriptOf(textOf(run.after.entry(path)) ?? '', name);
      if (task && !callerOfTask(run, run.after, 'npm', name)) run.write(path, task.replaced(undefined));
    }
    const emptied = [...scripts].filter(
      ([path, text]) => text === undefined && (tracking(path) === 'tracked') === (tracking(settings) === 'tracked'),
    );
    deleteUnused(run, new Set(emptied.map(([path]) => path)));
  }
}

/** SessionStart and UserPromptSubmit hooks whose output is AGENTS.md, or a pointer to it. */
export const contextHook: Transform = {
  id: 'context-hook',
  start(run: Run) {
    const { files } = run.snapshot;
    const isRemovable = (hook: Hook): boolean =>
      !hook.obstacle &&
      printedBy(run, hook, files).some((path) => run.folders.includes(ownerOf(path)) && files.entry(path));
    run.stubsWanted ||= run.isEnabled('context-hook') && findHooks(run, files).some(isRemovable);
    return { finish: (): void => removeHooks(run) };
  },
};
