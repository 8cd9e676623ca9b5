import { type Draft, parsing } from './draft.ts';
import { OLDEST_MEASURED } from './load/versions.ts';
import { pathConditions } from './load/walk.ts';
import { AGENTS, CLAUDE, CLAUDE_RULES, child, DOT_AGENTS, DOT_CLAUDE } from './paths.ts';
import { LeftForYou } from './plan.ts';
import type { Run } from './run.ts';

/** Whether every AGENTS.md of a folder arrives through an import, on every version. */
function importsWork(run: Run, folder: string, shared: string[]): boolean {
  const { files } = run.snapshot;
  const isLink = (path: string): boolean => files.entry(path)?.kind === 'link';
  if (shared.length === 0 || isLink(child(folder, CLAUDE))) return false;
  const imported = run.loadedFrom(folder, files, OLDEST_MEASURED).filter((file) => file.via === 'import');
  return shared.every((path) => imported.some((file) => file.realPath === run.follow(path).path));
}

/** Reads a folder's regular instruction files into a draft. Links are the `symlink` transform's to add. */
export function openDraft(run: Run, folder: string): Draft {
  const { files, tracking } = run.snapshot;
  const present = (names: string[]): string[] =>
    names.map((name) => child(folder, name)).filter((path) => files.entry(path) !== undefined);
  const documents = (paths: string[]): Draft['claude'] =>
    paths.flatMap((path) => {
      const entry = files.entry(path);
      if (entry?.kind === 'link') return [];
      if (entry?.kind === 'file') return [{ path, text: entry.text }];
      const { reason, remedy } =
        entry?.kind === 'unreadable' ? entry : { reason: 'it is a folder', remedy: 'Rename the folder.' };
      throw new LeftForYou({ kind: 'unreadable', path, reason: `It cannot be read: ${reason}.`, remedy });
    });

  const shared = present([AGENTS, DOT_AGENTS]);
  const named = present([CLAUDE, DOT_CLAUDE]);
  const tracked = named.filter((path) => tracking(path) === 'tracked');
  const isPrivate = named.length > 0 && tracked.length === 0;
  const replaced = isPrivate ? named.slice(0, 1) : tracked;
  const { layout } = run.options;
  if (layout && layout !== 'native' && !isPrivate) {
    // What the native layout keeps in a rules file returns to its place below the import.
    const rules = documents(present([CLAUDE_RULES])).filter(
      ({ path, text }) => tracking(path) === 'tracked' && pathConditions(text).length === 0,
    );
    replaced.push(...rules.map(({ path }) => path));
  }
  return {
    folder,
    shared: documents(shared),
    claude: documents(replaced),
    replaced,
    isPrivate,
    works: parsing(named[0] ?? folder, () => importsWork(run, folder, shared)),
    findings: [],
    questions: [],
    dropped: [],
    notices: [],
  };
}
