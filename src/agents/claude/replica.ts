import { valueAt } from '../../base/collections.ts';
import { type Files, follow, textOf } from '../../base/files.ts';
import { ancestorsOf, child, dirname, isAbsolute, isWithin, resolve } from '../../base/paths.ts';
import { parseStrictly } from '../../syntax/json.ts';
import { AGENTS } from '../shared.ts';
import { CLAUDE, CLAUDE_LOCAL, DOT_AGENTS, DOT_CLAUDE, RULES_FOLDER } from './files.ts';
import { MEMORY_INDEX } from './memory.ts';
import { type ClaudeSetup, type ClaudeStart, MODE_KEY, NATIVE_FLAG, PLUGIN, slugOf } from './setup.ts';

// `verify` shows the client a replica, not the repository. It holds the text files that a client could load and only
// those settings that bear on loading, so there is no hook, MCP server, key helper or credential for it to find.

export type ReplicaEntry = { text: string } | { link: string } | { copyOf: string };

/** The variables that bear on loading, and cannot run or redirect anything. */
export const LOADING_VARIABLES = [
  'DISABLE_TELEMETRY',
  'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC',
  'DO_NOT_TRACK',
  'CLAUDE_CODE_DISABLE_AUTO_MEMORY',
];

const SETTINGS_KEYS = [
  ['claudeMdExcludes'],
  ['autoMemoryEnabled'],
  ['enabledPlugins', PLUGIN],
  MODE_KEY,
  ...LOADING_VARIABLES.map((name) => ['env', name]),
];
/** The files from which the client takes things to run. */
const CONFIGURATION =
  /\/\.(?:mcp\.json|claude\.json|git(?:\/|$)|claude\/(?!rules\/)(?:[^/]*\.json$|(?:agents|skills|plugins|commands)\/))/;
const MAX_FILES = 20_000;

function pick(value: unknown, paths: string[][]): Record<string, unknown> {
  const picked: Record<string, unknown> = {};
  for (const keys of paths.filter((path) => valueAt(value, ...path) !== undefined)) {
    let holder = picked;
    for (const key of keys.slice(0, -1))
      holder = Object.assign(holder, { [key]: holder[key] ?? {} })[key] as typeof picked;
    holder[keys.at(-1) ?? ''] = valueAt(value, ...keys);
  }
  return picked;
}

/**
 * The replica's files, by the absolute paths of their originals; `base` is the folder in which it will stand.
 * It takes far more than the load model would, so that the client can prove the model wrong.
 */
export function replicaOf(
  files: Files,
  start: ClaudeStart,
  setup: ClaudeSetup,
  opened: string[],
  base: string,
): Map<string, ReplicaEntry> {
  const replica = new Map<string, ReplicaEntry>();
  const seen = new Set<string>();
  const { configFolder = '/.claude', home = '/' } = setup;
  const isConfiguration = (path: string): boolean =>
    CONFIGURATION.test(path) || (isWithin(configFolder, path) && !/\.(?:md|txt)$|\/[^./]+$/.test(path));

  const add = (path: string, withFolder = false): void => {
    if (seen.has(path) || seen.size > MAX_FILES) return;
    seen.add(path);
    const linked = [...ancestorsOf(path), path].find((part) => files.entry(part)?.kind === 'link');
    const entry = files.entry(linked ?? path);
    if (linked && entry?.kind === 'link') {
      const target = resolve(dirname(linked), entry.target);
      if (CONFIGURATION.test(linked)) return;
      replica.set(linked, { link: base + target });
      add(target + path.slice(linked.length), withFolder);
    } else if (entry?.kind === 'folder') {
      if (withFolder) for (const name of files.list(path)) add(child(path, name), true);
    } else if (entry) {
      const text = textOf(entry);
      // An imported file that is also configuration arrives all the same, whatever it holds.
      if (isConfiguration(path)) replica.set(path, { text: path.endsWith('.json') ? '{}\n' : 'Left out.\n' });
      else
        replica.set(
          path,
          text === undefined
            ? { copyOf: path }
            : { text: text.replace(/(?<=(?:^|\s)@)\/(?=\S)/g, () => `${base.replaceAll(' ', '\\ ')}/`) },
        );
      for (const [, written = ''] of (text ?? '').matchAll(/@((?:[^\s\\@]|\\ ){1,500})/g)) {
        const target = written.replaceAll('\\ ', ' ').replace(/^~(?=\/)/, home);
        for (const spelling of new Set([
          target,
          target.replace(/#.*/, ''),
          /^[^#*`)\]"'<>,;:!?|]*[^#*`)\]"'<>,;:!?|._]/.exec(target)?.[0] ?? target,
        ]))
          add(resolve(dirname(path), spelling));
      }
    }
  };

  for (const folder of new Set([start.cwd, ...[start.cwd, ...opened].flatMap(ancestorsOf)])) {
    const named = files.list(folder).filter((name) => /^(?:agents?|claude).*\.md$/i.test(name));
    for (const name of [...named, CLAUDE, CLAUDE_LOCAL, AGENTS, DOT_CLAUDE, DOT_AGENTS]) add(child(folder, name));
    add(child(folder, RULES_FOLDER), true);
  }
  for (const name of [CLAUDE, AGENTS, 'rules']) add(child(configFolder, name), true);

  const real = (path: string): string => follow(files, path).path;
  const put = (path: string, value: unknown): void => {
    add(dirname(path));
    replica.set(child(real(dirname(path)), path.slice(dirname(path).length + 1)), { text: JSON.stringify(value) });
  };
  for (const { path, value } of setup.settings.filter(({ scope }) => scope !== 'managed')) {
    const picked = pick(value, SETTINGS_KEYS);
    if (Array.isArray(picked.claudeMdExcludes))
      picked.claudeMdExcludes = picked.claudeMdExcludes.map((glob) => (isAbsolute(String(glob)) ? base + glob : glob));
    put(path, picked);
  }
  const project = base + (start.gitRoot ?? start.cwd);
  const state = parseStrictly(textOf(follow(files, setup.stateFile ?? '').entry));
  put(child(configFolder, '.claude.json'), {
    ...pick(state, [['cachedGrowthBookFeatures', NATIVE_FLAG]]),
    projects: { [project]: { hasClaudeMdExternalIncludesApproved: setup.importsApproved } },
  });
  const memory = setup.memoryFolder && textOf(follow(files, child(setup.memoryFolder, MEMORY_INDEX)).entry);
  if (memory)
    replica.set(child(real(configFolder), `projects/${slugOf(project)}/memory/${MEMORY_INDEX}`), { text: memory });
  for (const path of opened)
    if (!replica.has(path)) replica.set(path, { text: isConfiguration(path) ? '{}\n' : 'Opened by verify.\n' });
  return replica;
}
