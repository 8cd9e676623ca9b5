import { counted, UnparsableError } from '../../syntax/text.ts';
import { groupBy, uniqueBy } from '../collections.ts';
import { follow, textAt } from '../files.ts';
import { CONTEXT_EVENTS, type HookSite, printingOf } from '../hooks/printing.ts';
import { rewriteHooks } from '../hooks/settings.ts';
import { type ClaudeSetup, settingOf } from '../load/claude-setup.ts';
import type { LoadedFile } from '../load/walk.ts';
import { resolve } from '../paths.ts';
import { readRules } from '../rule-index.ts';
import { matching } from '../scripts/users.ts';
import type { Ailment, HookOutput, Namer } from './diagnosis.ts';

const HOOK_MAX_CHARACTERS = 10_000;
/** Shorter lines, such as table borders, are alike by chance. */
const SHORTEST_RULE = 12;

/** What the hooks would show of the AGENTS.md files at the start, worked out without running them. */
export function hookOutputs(site: HookSite, { settings }: ClaudeSetup, agentsFiles: string[]): HookOutput[] {
  const outputs: HookOutput[] = [];
  const active =
    settingOf(settings, 'disableAllHooks')?.value === true
      ? []
      : settings.filter(({ value, text }) => value !== undefined && text.includes('"hooks"'));
  for (const { path: file, text } of active) {
    try {
      rewriteHooks(text, (hook) => {
        const firesAtStart = hook.event !== 'SessionStart' || /^\*?$|startup|\.\*/.test(hook.matcher);
        const { paths = [], isPointer = false } =
          CONTEXT_EVENTS.includes(hook.event) && firesAtStart ? printingOf(site, file, hook) : {};
        const printed = paths
          .flatMap((path) => (path.includes('*') ? matching(path, agentsFiles) : path))
          .map((path) => resolve(site.root, path));
        for (const path of new Set(printed))
          if (follow(site.files, path).entry)
            outputs.push({ path, event: hook.event, settings: file, line: hook.line, isPointer });
        return hook.command;
      });
    } catch (error) {
      if (!(error instanceof UnparsableError)) throw error;
    }
  }
  return outputs;
}

export function hookAilments({ files }: HookSite, hooks: HookOutput[], loaded: LoadedFile[], name: Namer): Ailment[] {
  const arrived = new Set(loaded.map(({ realPath }) => realPath));
  return hooks.flatMap(({ path, event, settings, line, isPointer }): Ailment[] => {
    const ailment = {
      path: settings,
      line,
      fix: 'Remove that command from the hook and let CLAUDE.md import the file; migrate-agents-md does both.',
    };
    if (isPointer) return [];
    if (arrived.has(follow(files, path).path))
      return [
        {
          id: 'twice-by-hook',
          ...ailment,
          cause: `${name(path)} loads, and this ${event} hook prints it as well, so its rules arrive twice.`,
        },
      ];
    const isCut = (textAt(files, path)?.length ?? 0) > HOOK_MAX_CHARACTERS;
    return isCut
      ? [
          {
            id: 'hook-cut',
            ...ailment,
            cause: `This hook prints ${name(path)}, but output over 10,000 characters is cut to about 2 KB.`,
          },
        ]
      : [];
  });
}

/** Files that arrive twice, and files that repeat the rules of an earlier one. */
export function repeatAilments(loaded: LoadedFile[], name: Namer): Ailment[] {
  const repeats = [...groupBy(loaded, ({ realPath }) => realPath).values()].flatMap(([, again]) =>
    again
      ? [
          {
            id: 'twice',
            path: again.from ?? again.path,
            cause: `${name(again.path)} has already loaded, and arrives again through this file.`,
            fix: 'Delete the import.',
          },
        ]
      : [],
  );
  const holderOf = new Map<string, LoadedFile>();
  const copies = uniqueBy(loaded, ({ realPath }) => realPath).flatMap((file) => {
    const rules = readRules(file.text).filter(({ key }) => key.length >= SHORTEST_RULE && !key.startsWith('@'));
    const shared = rules.filter(({ key }) => holderOf.has(key));
    const earlier = holderOf.get(shared[0]?.key ?? '');
    for (const { key } of rules) if (!holderOf.has(key)) holderOf.set(key, file);
    if (!earlier || (shared.length < 3 && shared.length * 2 < rules.length)) return [];
    const cause = `It repeats ${counted(shared.length, 'rule')} of ${name(earlier.path)}, such as “${shared[0]?.firstLine.slice(0, 50)}”, so they arrive twice.`;
    return [{ id: 'twice', path: file.path, cause, fix: 'Delete them from one of the two files.' }];
  });
  return [...repeats, ...copies];
}
