import { valueAt } from '../../base/collections.ts';
import { type Files, follow, textAt } from '../../base/files.ts';
import { globMatcher } from '../../base/globs.ts';
import { child, isAbsolute, resolve } from '../../base/paths.ts';
import { parseStrictly } from '../../syntax/json.ts';
import type { ClientStart, Environment } from '../loading.ts';
import { LOCAL_SETTINGS, SETTINGS } from './files.ts';
import { factsOf, type VersionFacts } from './versions.ts';

export interface ClaudeStart extends ClientStart {
  version: string;
  /** The value of `--settings`. */
  flagSettings?: { name: string; text: string };
  managedFolder?: string;
}

export interface SettingsFile {
  scope: 'user' | 'project' | 'local' | 'flag' | 'managed';
  path: string;
  text: string;
  /** Undefined where the client ignores the file, as it does for any text that is not strict JSON. */
  value: unknown;
}

export const MODES = ['claude-md-or-agents-md', 'claude-md-and-agents-md', 'claude-md', 'managed-only'] as const;
export type Mode = (typeof MODES)[number];
export const PLUGIN = 'agents-md@builtin';
export const MODE_KEY = ['pluginConfigs', PLUGIN, 'options', 'instructionFiles'];
export const NATIVE_FLAG = 'tengu_agents_md_mod';

export interface NativeOff {
  cause: 'version' | 'first-start' | 'telemetry' | 'provider' | 'flag' | 'plugin' | 'mode';
  /** The file or variable that has this effect. */
  source: string;
}

/** All that decides what Claude Code loads, apart from the instruction files themselves. */
export interface ClaudeSetup {
  cwd: string;
  facts: VersionFacts;
  home?: string;
  configFolder?: string;
  managedFolder?: string;
  stateFile?: string;
  memoryFolder?: string;
  settings: SettingsFile[];
  mode: Mode;
  modeSource?: string;
  /** Each reason why AGENTS.md does not load by itself. */
  nativeOff: NativeOff[];
  importsApproved: boolean;
  /** The user has accepted the question whether to trust the project. */
  isTrusted: boolean;
  /** The settings file whose `claudeMdExcludes` covers a path. */
  excludedBy(path: string): string | undefined;
}

function isTruthy(value: string | undefined): boolean {
  return /^(1|true|yes|on)$/i.test(value?.trim() ?? '');
}

/** The drop-in files come after the main one, in the order of their names. */
function managedSettingsIn(files: Files, folder: string): string[] {
  const dropIns = child(folder, 'managed-settings.d');
  const names = files.list(follow(files, dropIns).path).filter((name) => /^[^.].*\.json$/.test(name));
  return [child(folder, 'managed-settings.json'), ...names.map((name) => child(dropIns, name))];
}

/** The settings that apply, weakest first. The root's shared settings do not apply in a subfolder; its local ones do. */
function settingsOf(files: Files, start: ClaudeStart, configFolder: string | undefined): SettingsFile[] {
  const found: SettingsFile[] = [];
  const add = (scope: SettingsFile['scope'], path: string | undefined, text = path && textAt(files, path)): void => {
    if (path === undefined || text === undefined || found.some((file) => file.path === path)) return;
    found.push({ scope, path, text, value: parseStrictly(text) });
  };
  add('user', configFolder && child(configFolder, 'settings.json'));
  add('project', child(start.cwd, SETTINGS));
  add('local', child(start.cwd, LOCAL_SETTINGS));
  add('local', start.gitRoot && child(start.gitRoot, LOCAL_SETTINGS));
  add('flag', start.flagSettings?.name, start.flagSettings?.text);
  for (const path of start.managedFolder ? managedSettingsIn(files, start.managedFolder) : []) add('managed', path);
  return found;
}

/** The strongest settings file that sets a key. */
export function settingOf(settings: SettingsFile[], ...keys: string[]): { value: unknown; path: string } | undefined {
  const file = settings.findLast(({ value }) => valueAt(value, ...keys) !== undefined);
  return file && { value: valueAt(file.value, ...keys), path: file.path };
}

function flagBlockers(env: Environment, flag: unknown, stateFile: string): NativeOff[] {
  const off: NativeOff[] = [];
  // These two count with any value, even 0.
  for (const source of ['DISABLE_TELEMETRY', 'CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC']) {
    if (env[source]) off.push({ cause: 'telemetry', source });
  }
  if (isTruthy(env.DO_NOT_TRACK)) off.push({ cause: 'telemetry', source: 'DO_NOT_TRACK' });
  for (const source of ['CLAUDE_CODE_USE_BEDROCK', 'CLAUDE_CODE_USE_VERTEX', 'CLAUDE_CODE_USE_FOUNDRY']) {
    if (isTruthy(env[source])) off.push({ cause: 'provider', source });
  }
  if (flag === undefined) off.push({ cause: 'first-start', source: stateFile });
  return off;
}

function excluder(settings: SettingsFile[]): ClaudeSetup['excludedBy'] {
  const matchers = settings.flatMap(({ path, value }) => {
    const listed = valueAt(value, 'claudeMdExcludes');
    const globs = Array.isArray(listed) ? listed.filter((glob) => typeof glob === 'string') : [];
    return globs.length > 0 ? [{ path, matches: globMatcher(globs) }] : [];
  });
  return (path: string): string | undefined => matchers.find(({ matches }) => matches(path))?.path;
}

export function slugOf(path: string): string {
  return path.replace(/[^A-Za-z0-9]/g, '-');
}

/** The client passes over a relative `autoMemoryDirectory`. */
function chosenMemoryFolder(settings: SettingsFile[], home: string | undefined): string | undefined {
  const chosen = settingOf(settings, 'autoMemoryDirectory')?.value;
  if (typeof chosen !== 'string') return undefined;
  if (chosen.startsWith('~/')) return home && resolve(home, chosen.slice(2));
  return isAbsolute(chosen) ? resolve('/', chosen) : undefined;
}

export function setupOf(files: Files, start: ClaudeStart): ClaudeSetup {
  const { cwd, home, managedFolder } = start;
  const customFolder = start.env?.CLAUDE_CONFIG_DIR ? resolve(cwd, start.env.CLAUDE_CONFIG_DIR) : undefined;
  const configFolder = customFolder ?? (home && child(home, '.claude'));
  const stateFolder = customFolder ?? home;
  const stateFile = stateFolder && child(stateFolder, '.claude.json');
  const state = stateFile && parseStrictly(textAt(files, stateFile));
  const settings = settingsOf(files, start, configFolder);
  const env: Record<string, string | undefined> = { ...start.env };
  for (const { value } of settings) {
    for (const [name, setting] of Object.entries(valueAt(value, 'env') ?? {})) env[name] = String(setting);
  }

  const trusted = settings.filter(({ scope }) => scope !== 'project' && scope !== 'local');
  const facts = factsOf(start.version);
  const flag = valueAt(state, 'cachedGrowthBookFeatures', NATIVE_FLAG);
  const plugin = settingOf(settings, 'enabledPlugins', PLUGIN);
  const nativeOff: NativeOff[] = [];
  if (facts.native === 'never') nativeOff.push({ cause: 'version', source: start.version });
  else {
    if (facts.native === 'behind-flag') nativeOff.push(...flagBlockers(env, flag, stateFile ?? '~/.claude.json'));
    if (flag === false && stateFile) nativeOff.push({ cause: 'flag', source: stateFile });
    if (plugin?.value === false) nativeOff.push({ cause: 'plugin', source: plugin.path });
  }
  // The modes belong to the plugin, so they have no effect where it is off.
  const chosen = nativeOff.length === 0 ? settingOf(trusted, ...MODE_KEY) : undefined;
  const mode = MODES.find((known) => known === chosen?.value) ?? MODES[0];
  if (chosen && (mode === 'claude-md' || mode === 'managed-only'))
    nativeOff.push({ cause: 'mode', source: chosen.path });

  const project = start.mainWorktree ?? start.gitRoot ?? cwd;
  const usualMemory = configFolder && child(configFolder, `projects/${slugOf(project)}/memory`);
  const memoryOff =
    isTruthy(env.CLAUDE_CODE_DISABLE_AUTO_MEMORY) || settingOf(settings, 'autoMemoryEnabled')?.value === false;
  return {
    cwd,
    facts,
    home,
    configFolder,
    managedFolder,
    stateFile,
    memoryFolder: memoryOff ? undefined : (chosenMemoryFolder(settings, home) ?? usualMemory),
    settings,
    mode,
    modeSource: chosen?.path,
    nativeOff,
    importsApproved: valueAt(state, 'projects', project, 'hasClaudeMdExternalIncludesApproved') === true,
    isTrusted: [cwd, project].some((folder) => valueAt(state, 'projects', folder, 'hasTrustDialogAccepted') === true),
    excludedBy: excluder(settings),
  };
}
