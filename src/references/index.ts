// The one index of what names the files with rules. It is made from the repository as it was, before any edit.

import { CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { append, once, uniqueBy } from '../base/collections.ts';
import { searchableTextOf } from '../base/files.ts';
import { basename } from '../base/paths.ts';
import type { Tree } from '../tree/tree.ts';
import { joiningFilesOf, namePattern, pathsNamedIn, targetsOf } from './names.ts';
import { RECOGNISERS } from './recognisers/index.ts';
import { records } from './recognisers/records.ts';
import type { Reference, TextFile } from './reference.ts';

/** How the other agents' files that a run may merge are named: by their own name or, in a folder of rules, by that folder's. */
function namesOfAgentFiles(repo: Tree): Map<string, string[]> {
  const names = new Map<string, string[]>();
  for (const { path, place } of joiningFilesOf(repo))
    for (const name of [basename(path), ...(place.ending ? [place.path] : [])]) append(names, name, path);
  return names;
}

const mayName = (text: string, names: RegExp): boolean => text.includes(CLAUDE) || text.search(names) !== -1;

function textFileAt(
  repo: Tree,
  path: string,
  text: string,
  ofAgents: ReadonlyMap<string, string[]>,
  names: RegExp,
): TextFile {
  const targetsFor = (written: string): string[] => {
    const folder = [...ofAgents.keys()].find((name) => name.includes('/') && written.endsWith(name));
    return folder ? (ofAgents.get(folder) ?? []) : targetsOf(repo, path, written);
  };
  const lines = (mayName(text, names) ? text.split('\n') : []).flatMap((content, at) => {
    const paths = pathsNamedIn(content, names);
    const targets = [...new Set(paths.flatMap(targetsFor))];
    return paths.length > 0 || content.includes(CLAUDE) ? { line: at + 1, text: content, targets } : [];
  });
  return { path, text, lines };
}

/** The first recogniser that knows a line speaks for it. A line that none knows is `unknown`, unless it names no own file. */
function referencesIn(file: TextFile, repo: Tree): Reference[] {
  const { path, text, lines } = file;
  const naming = new Map(lines.map((one) => [one.line, one]));
  const textOfLine = once(() => text.split('\n'));
  const readers = records.reads(path, repo) ? [records] : RECOGNISERS.filter(({ reads }) => reads(path, repo));
  const recognised = readers.flatMap(({ id, find }) => find(file, repo).map((found) => ({ by: id, ...found })));
  const rest = lines.map(({ line, targets }) => ({
    line,
    ...(targets.length > 0
      ? ({ use: 'unknown', by: 'unknown' } as const)
      : ({ use: 'foreign', by: 'no-own-file' } as const)),
  }));
  return uniqueBy([...recognised, ...rest], ({ line }) => `${line}`)
    .map((found) => ({
      path,
      text: textOfLine()[found.line - 1] ?? '',
      targets: [],
      ...naming.get(found.line),
      ...found,
    }))
    .sort((a, b) => a.line - b.line);
}

/** `repo` has no changes. Of a file that git does not track, only what could undo or break the migration counts. */
export function referencesOf(repo: Tree): Reference[] {
  const { snapshot, before } = repo;
  const ofAgents = namesOfAgentFiles(repo);
  const names = namePattern([AGENTS, CLAUDE, ...ofAgents.keys()]);
  const paths = new Set([
    ...snapshot.paths.filter((path) => mayName(searchableTextOf(before.entry(path)) ?? '', names)),
    ...snapshot.mentions,
    ...(ofAgents.size > 0 ? snapshot.search([...ofAgents.keys()]) : []),
    ...RECOGNISERS.flatMap(({ alsoReads }) => alsoReads?.(repo) ?? []),
  ]);
  const texts = [...paths].sort().map((path) => {
    const entry = before.entry(path);
    return { path, text: entry?.kind === 'link' ? '' : searchableTextOf(entry) };
  });
  return [...texts, ...snapshot.gitHooks].flatMap(({ path, text }): Reference[] => {
    // A file that is too large to read may hold anything.
    if (text === undefined && snapshot.mentions.includes(path) && before.entry(path)?.kind === 'unreadable')
      return [
        { path, line: 1, text: CLAUDE, targets: targetsOf(repo, path, CLAUDE), use: 'unknown', by: 'unreadable' },
      ];
    const found = text ? referencesIn(textFileAt(repo, path, text, ofAgents, names), repo) : [];
    return found.length === 0 || snapshot.tracking(path) === 'tracked'
      ? found
      : found.filter(({ use }) => use === 'syncs' || use === 'compares');
  });
}
