import { CLAUDE } from '../agents/claude/files.ts';
import { loadClaude } from '../agents/claude/load.ts';
import { type ClaudeSetup, type ClaudeStart, setupOf } from '../agents/claude/setup.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize, uniqueBy, valueAt } from '../base/collections.ts';
import { follow, textAt } from '../base/files.ts';
import { basename, child, resolve } from '../base/paths.ts';
import { parseStrictly } from '../syntax/json.ts';
import { withoutBom } from '../syntax/text.ts';
import { pinsThatHideRules } from '../tooling/pins.ts';
import type { Snapshot } from '../tree/snapshot.ts';
import type { Tree } from '../tree/tree.ts';
import type { Diagnosis, Namer } from './diagnosis.ts';
import { conditionProblems, fileProblems, sizeProblems } from './files.ts';
import { hookOutputs, hookProblems } from './hooks.ts';
import { examineMemory, type Present } from './memory.ts';
import { repeatProblems } from './repeats.ts';
import { settingsProblems } from './settings.ts';
import { skippedProblems } from './skipped.ts';

/** A start of a client, and what else doctor looks at. Paths are absolute. */
export interface Inspection {
  snapshot: Snapshot;
  tree: Tree;
  start: ClaudeStart;
  opened: string[];
  name: Namer;
  /** Whether some tracked file's path ends like this. */
  isTrackedSomewhere(path: string): boolean;
  modifiedAt(path: string): number;
}

function presentOf({ snapshot, start, isTrackedSomewhere, modifiedAt }: Inspection, hasHook: boolean): Present {
  const { root, machine } = snapshot;
  const own = snapshot.paths.filter((path) => [AGENTS, CLAUDE].includes(basename(path)));
  const scriptsOf = (path: string): string[] =>
    Object.keys(valueAt(parseStrictly(textAt(snapshot.files, path)), 'scripts') ?? {});
  const scripts = memoize((): Set<string> | undefined => {
    const manifests = ['package.json', ...snapshot.search(['"scripts"'])].filter(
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

export function diagnoseClaude(inspection: Inspection): Diagnosis & { setup: ClaudeSetup } {
  const { snapshot, tree, start, opened, name } = inspection;
  const {
    root,
    machine: { files },
  } = snapshot;
  const setup = setupOf(files, start);
  const { loaded } = loadClaude(files, setup, { opened });
  const agentsFiles = tree.scope.folders.map((folder) => child(folder, AGENTS));
  // The folders below load later, but what would be missed there is missed all the same.
  const { skipped } = loadClaude(files, setup, {
    opened: [...opened, ...agentsFiles.map((path) => child(root, path))],
  });
  const site = { root, project: start.cwd, files };
  const hooks = hookOutputs(site, setup, agentsFiles);
  const memory = setup.memoryFolder
    ? examineMemory(files, setup.memoryFolder, presentOf(inspection, hooks.length > 0))
    : { problems: [] };
  const pins = pinsThatHideRules(tree).map(({ path, line, reason, remedy }) => ({
    id: 'old-pin',
    path: child(root, path),
    line,
    cause: reason,
    fix: remedy,
  }));
  const problems = [
    ...settingsProblems(setup, name),
    ...skippedProblems(skipped, { files, setup, name }),
    ...hookProblems(site, hooks, loaded, name),
    ...repeatProblems(
      loaded.filter(({ via }) => via !== 'memory'),
      name,
    ),
    ...conditionProblems(files, loaded),
    ...sizeProblems(loaded),
    ...fileProblems(tree, name),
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
