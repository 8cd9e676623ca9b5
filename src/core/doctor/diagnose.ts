import { grouped, withoutBom } from '../../syntax/text.ts';
import { memoize, uniqueBy } from '../collections.ts';
import { follow, textAt } from '../files.ts';
import { foldersOf, scopeOf } from '../folders.ts';
import { loadClaude } from '../load/claude.ts';
import { type ClaudeSetup, type ClaudeStart, parseStrictly, setupOf, valueAt } from '../load/claude-setup.ts';
import { CODEX_MAX_BYTES, loadCodex } from '../load/codex.ts';
import { codexSetupOf } from '../load/codex-setup.ts';
import { AGENTS, basename, CLAUDE, child, DOT_CLAUDE, dirname, foldersDownTo, resolve } from '../paths.ts';
import { oldPins } from '../pins.ts';
import type { Snapshot } from '../snapshot.ts';
import type { Ailment, Diagnosis, Namer } from './diagnosis.ts';
import { examineMemory, type Present } from './memory.ts';
import { settingsAilments } from './settings.ts';
import { skippedAilments } from './skipped.ts';
import { hookAilments, hookOutputs, repeatAilments } from './twice.ts';

/** A start of a client, and what else doctor looks at. Paths are absolute. */
export interface Visit {
  snapshot: Snapshot;
  start: ClaudeStart;
  opened: string[];
  name: Namer;
  /** Whether some tracked file's path ends like this. */
  isTrackedSomewhere(path: string): boolean;
  modifiedAt(path: string): number;
}

function presentOf({ snapshot, start, isTrackedSomewhere, modifiedAt }: Visit, hasHook: boolean): Present {
  const { root, machine } = snapshot;
  const own = snapshot.paths.filter((path) => [AGENTS, CLAUDE].includes(basename(path)));
  const scriptsOf = (path: string): string[] =>
    Object.keys(valueAt(parseStrictly(textAt(snapshot.files, path)), 'scripts') ?? {});
  const scripts = memoize((): Set<string> | undefined => {
    const manifests = ['package.json', ...snapshot.runners()].filter(
      (path) => basename(path) === 'package.json' && snapshot.files.entry(path),
    );
    return manifests.length > 0 ? new Set(manifests.flatMap(scriptsOf)) : undefined;
  });
  const isStub = /^@(?:\.\/)?AGENTS\.md/m.test(withoutBom(textAt(snapshot.files, CLAUDE) ?? '@AGENTS.md'));
  return {
    hasPath: (path: string): boolean =>
      [root, start.cwd].some((folder) => follow(machine.files, resolve(folder, path)).entry) ||
      isTrackedSomewhere(path),
    packageScripts: () => scripts(undefined),
    workarounds: {
      link: own.some((path) => snapshot.files.entry(path)?.kind === 'link'),
      hook: hasHook,
      copy: !isStub,
    },
    modifiedAt,
  };
}

export function diagnoseClaude(visit: Visit): Diagnosis & { setup: ClaudeSetup } {
  const { snapshot, start, opened, name } = visit;
  const {
    root,
    machine: { files },
  } = snapshot;
  const setup = setupOf(files, start);
  const { loaded } = loadClaude(files, setup, { opened });
  const { isPayload } = scopeOf(snapshot, {
    dir: '.',
    include: [],
    exclude: [],
    includePayload: [],
    leftOut: new Set(),
  });
  const agentsFiles = foldersOf(snapshot)
    .filter((folder) => !isPayload(folder))
    .map((folder) => child(folder, AGENTS));
  // The folders below load later, but what would be missed there is missed all the same.
  const { skipped } = loadClaude(files, setup, {
    opened: [...opened, ...agentsFiles.map((path) => child(root, path))],
  });
  const site = { root, project: start.cwd, files };
  const hooks = hookOutputs(site, setup, agentsFiles);
  const memory = setup.memoryFolder
    ? examineMemory(files, setup.memoryFolder, presentOf(visit, hooks.length > 0))
    : { problems: [] };
  const pins = oldPins(snapshot, (path) => isPayload(dirname(path))).map(({ path, line, reason, remedy }) => ({
    id: 'old-pin',
    path: child(root, path),
    line,
    cause: reason,
    fix: remedy,
  }));
  const problems = [
    ...settingsAilments(setup, name),
    ...skippedAilments(skipped, { files, setup, name }),
    ...hookAilments(site, hooks, loaded, name),
    ...repeatAilments(
      loaded.filter(({ via }) => via !== 'memory'),
      name,
    ),
    ...pins,
    ...memory.problems,
  ];
  const mode = { value: setup.mode, source: setup.modeSource };
  return {
    setup,
    loaded,
    hooks,
    mode,
    memory: memory.use,
    problems: uniqueBy(problems, ({ path, line, cause }) => `${path}:${line}:${cause}`),
  };
}

export function diagnoseCodex({ snapshot, start, name }: Visit): Diagnosis {
  const { files } = snapshot.machine;
  const setup = codexSetupOf(files, start);
  const { loaded, skipped } = loadCodex(files, setup);
  const config = name(child(setup.codexHome ?? '~/.codex', 'config.toml'));
  const limit = setup.maxBytes ?? CODEX_MAX_BYTES;
  const problems: Ailment[] = setup.broken.map((place) => ({
    id: 'settings-ignored',
    ...place,
    cause: 'It is not valid TOML, so its settings are not taken into account here.',
    fix: 'Correct that line.',
  }));
  for (const { path, cause, by = '', line } of skipped) {
    const kept = Buffer.byteLength(loaded.find((file) => file.path === path)?.text ?? '');
    const where =
      kept > 0 ? `this file is cut on this line, after ${grouped(kept)} bytes` : 'none of this file arrives';
    if (cause === 'cut')
      problems.push({
        id: 'codex-limit',
        path,
        line,
        cause: `The project's files share ${grouped(limit)} bytes, so ${where}.`,
        fix: `Shorten them, or set project_doc_max_bytes = ${limit * 2} in ${config}.`,
      });
    else
      problems.push({
        id: 'codex-overridden',
        path,
        cause: `Codex reads ${name(by)} in place of it.`,
        fix: `Delete ${name(by)}, or copy the rules into it.`,
      });
  }
  for (const folder of foldersDownTo(start.cwd, start.gitRoot ?? start.cwd)) {
    const unread = [CLAUDE, DOT_CLAUDE].map((file) => child(folder, file)).find((path) => textAt(files, path)?.trim());
    const hasOwn = [...loaded, ...skipped].some(({ path }) => dirname(path) === folder);
    if (unread && !hasOwn)
      problems.push({
        id: 'codex-no-agents-md',
        path: unread,
        cause: 'Codex does not read it, and there is no AGENTS.md beside it.',
        fix: 'Run migrate-agents-md.',
      });
  }
  return { loaded, hooks: [], problems };
}
