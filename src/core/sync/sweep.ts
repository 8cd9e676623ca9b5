import { UnparsableError } from '../../syntax/text.ts';
import { searchableTextOf } from '../files.ts';
import { isSettingsFile } from '../hooks/settings.ts';
import { AGENTS, ancestorsOf, basename, CLAUDE, ownerOf } from '../paths.ts';
import type { Run } from '../run.ts';
import type { Callee, Pruned, Step } from '../scripts/acts.ts';
import { languageOf } from '../scripts/kinds.ts';
import { pruneScript, startOf } from '../scripts/prune.ts';
import { stepsByLine } from './by-line.ts';
import { isTooling, mayTouchInstructionFiles } from './candidates.ts';
import { type FileSteps, type Host, type HostFile, UnsafeEdit } from './host.ts';
import { packageHost, settingsHost } from './json-hosts.ts';
import { calleeKey, syncJudge } from './judge.ts';
import { justHost, makeHost } from './recipe-host.ts';
import { yamlHost } from './yaml-host.ts';

const MAX_ROUNDS = 5;

function hostOf(path: string): Host | undefined {
  const name = basename(path);
  if (name === 'package.json') return packageHost;
  if (isSettingsFile(path)) return settingsHost;
  if (/^(?:GNU)?[mM]akefile$|\.mk$/.test(name)) return makeHost;
  if (/^\.?[jJ]ustfile$|\.just$/.test(name)) return justHost;
  return /\.ya?ml$/.test(name) ? yamlHost : undefined;
}

/** Goes through the repository's tooling for commands that touch the instruction files, and for their callers. */
export class Sweep {
  readonly files = new Map<string, FileSteps>();
  /** The scripts and tasks that had no other job. */
  readonly gone = new Map<string, Callee>();
  private readonly run: Run;
  private readonly isSettled: (folder: string) => boolean;

  constructor(run: Run, isSettled: (folder: string) => boolean) {
    this.run = run;
    this.isSettled = isSettled;
    const { mentions, paths, callers, runners, files } = run.snapshot;
    const naming = (candidates: string[], words: string[]): string[] =>
      [...new Set(candidates)].filter(
        (path) => isTooling(run, path) && words.some((word) => searchableTextOf(files.entry(path))?.includes(word)),
      );
    let pending = naming([...mentions, ...paths.filter(isSettingsFile)], [AGENTS, CLAUDE]);
    for (let round = 0; round < MAX_ROUNDS && pending.length > 0; round += 1) {
      const results = pending.map((path) => this.read(path));
      for (const result of results) this.files.set(result.path, result);
      const fresh = results.flatMap(({ emptied }) => emptied).filter((callee) => !this.gone.has(calleeKey(callee)));
      for (const callee of fresh) this.gone.set(calleeKey(callee), callee);
      const names = [...new Set(fresh.map((callee) => (callee.kind === 'file' ? basename(callee.path) : callee.name)))];
      pending =
        names.length > 0
          ? naming([...this.files.keys(), ...callers, ...paths.filter(isSettingsFile), ...runners()], names)
          : [];
    }
  }

  private read(path: string): FileSteps {
    const { run } = this;
    const { root, files } = run.snapshot;
    const text = searchableTextOf(files.entry(path)) ?? '';
    const steps: Step[] = [];
    const isGone = (callee: Callee): boolean => this.gone.has(calleeKey(callee));
    const judge = syncJudge({ isSettled: this.isSettled, isGone });
    const variables = {
      CLAUDE_PROJECT_DIR: run.absolute(isSettingsFile(path) ? ownerOf(path) : '.'),
      GITHUB_WORKSPACE: root,
      CI_PROJECT_DIR: root,
    };
    // A script does not say where it is started; people start it where the rules are.
    const home =
      ancestorsOf(path).findLast(
        (folder) => folder === '.' || run.folders.includes(folder) || files.entry(`${folder}/package.json`),
      ) ?? '.';
    const prune: HostFile['prune'] = (code, line, folder, more) => {
      const pruneAsShell = (): Pruned =>
        pruneScript(
          'shell',
          code,
          { root, cwd: run.absolute(folder), ...more, variables: { ...variables, ...more?.variables } },
          judge,
        );
      const pruned = orByLine(code, folder, pruneAsShell);
      steps.push(...pruned.steps.map((step) => ({ ...step, line: line + step.line - 1 })));
      return pruned;
    };
    const unchanged = { path, text, emptied: [], steps };
    const host = hostOf(path);
    const language = languageOf(path, text) ?? (/\.(?:toml|jsonc?|cfg|ini)$/.test(path) ? 'other' : undefined);
    try {
      if (host) return { path, steps, ...host({ path, text, prune, isGone }) };
    } catch (error) {
      if (error instanceof UnsafeEdit) return { ...unchanged, failure: error.message };
      if (!(error instanceof UnparsableError)) throw error;
      return { ...unchanged, steps: stepsByLine(text, home) };
    }
    if (!language) return unchanged;
    if (language === 'other') return { ...unchanged, steps: stepsByLine(text, home) };
    if (language === 'javascript' && !mayTouchInstructionFiles(text)) return unchanged;
    const start = startOf(run.absolute(path), [], { root, cwd: run.absolute(home) }, variables);
    const pruned = orByLine(text, home, () =>
      pruneScript(language, text, { ...start, stopsOnError: path.includes('.husky/') }, judge),
    );
    return {
      path,
      steps: pruned.steps,
      text: pruned.isEmptied ? undefined : pruned.text,
      emptied: pruned.isEmptied ? [{ kind: 'file', path, args: [] }] : [],
    };
  }
}

/** Code that cannot be followed is still searched, so that what it would overwrite is left alone. */
function orByLine(code: string, folder: string, prune: () => Pruned): Pruned {
  try {
    return prune();
  } catch (error) {
    if (!(error instanceof UnparsableError)) throw error;
    return { text: code, isEmptied: false, steps: stepsByLine(code, folder) };
  }
}
