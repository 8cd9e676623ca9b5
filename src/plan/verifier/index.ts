import { pathConditions } from '../../agents/claude/conditions.ts';
import { CLAUDE_FOLDER, instructionPathsIn, RULES_FOLDER } from '../../agents/claude/files.ts';
import { filesBelow } from '../../agents/loading.ts';
import { AGENTS } from '../../agents/shared.ts';
import { uniqueBy } from '../../base/collections.ts';
import { type Entry, type Files, Overlay, sameEntry, textOf } from '../../base/files.ts';
import { child, dirname } from '../../base/paths.ts';
import { visibleText } from '../../syntax/imports.ts';
import { agentFilesOf, folderOfRules } from '../../tree/agent-files.ts';
import { parsing, UnusableFile } from '../../tree/folder.ts';
import { linkTargetOf } from '../../tree/links.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Planned } from '../plan.ts';
import type { Fate, Fault, Verdict } from './fates.ts';
import { type Case, type Home, Search, type Text } from './search.ts';

/** The real files behind some paths. A link that is checked out as text, or a file that is one, holds no rules. */
function sourcesAt(tree: Tree, paths: string[], files: Files): Text[] {
  const sources: Text[] = [];
  for (const given of paths) {
    const found = files.entry(given);
    const { path, entry } = found?.kind === 'link' ? tree.follow(given, files) : { path: given, entry: found };
    if (entry?.kind === 'file' && linkTargetOf(entry) === undefined) sources.push({ path, text: entry.text });
  }
  return sources.length > 1 ? uniqueBy(sources, ({ path }) => path) : sources;
}

/** What the parser refuses in a result is a fault of that result. */
function unlessUnusable(verify: () => Verdict): Verdict {
  try {
    return verify();
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return {
      path: error.note.path,
      reason: error.note.reason.replace(/^It|\.$/g, (part) => (part === 'It' ? 'the result' : '')),
    };
  }
}

/** A commit hook may add text of its own, such as a table of contents. */
function verdictOf(given: Case, results: Text[], searches: { source: Text; home: Home }[]): Verdict {
  const search = new Search(given, results);
  let fates: Fate[] = [];
  const searched = new Set<string>();
  for (const { source, home } of searches) {
    const found = parsing(source.path, () => search.fatesOf(source, home));
    if (!Array.isArray(found)) return found;
    if (!searched.has(source.path)) fates = fates.concat(found);
    searched.add(source.path);
  }
  return (given.isFormatted ? undefined : search.invention()) ?? { fates };
}

/**
 * Reads a folder's rules before and after, and finds each block again, in its context. It is told nothing of what the
 * transforms meant to do. In a migrated folder, Claude Code must load all the rules too.
 */
export function verifyFolder(given: Case, isMigrated = given.tree.migrated.has(given.folder)): Verdict {
  return unlessUnusable(() => fatesIn(given, isMigrated));
}

/** The same for a document that is not one of a folder's files of rules, such as a README. */
export function verifyDocument(path: string, given: Omit<Case, 'folder'>): Verdict {
  const { tree, after } = given;
  const [source, result] = [tree.before, after].map((files) => ({ path, text: textOf(files.entry(path)) ?? '' })) as [
    Text,
    Text,
  ];
  const home = { reader: 'its readers', paths: [path] };
  return unlessUnusable(() =>
    verdictOf({ ...given, folder: tree.scope.homeOf(dirname(path)) }, [result], [{ source, home }]),
  );
}

/** The first text that is lost where some files are other than a plan has them, as after a commit hook. */
export function lossWith(
  { plan: { accounts, documents }, tree }: Planned,
  entries: ReadonlyMap<string, Entry | undefined>,
): Fault | undefined {
  const given = { tree, after: new Overlay(tree.files, entries), isFormatted: true };
  const holders = [...accounts]
    .filter(([, { fates }]) => fates.some(({ to }) => to && entries.has(to.path)))
    .map(([folder]) => folder);
  const owners = [...entries.keys()].flatMap((path) => folderOfRules(tree, path) ?? []).filter(tree.scope.hasRules);
  const verdicts = [
    ...[...new Set([...holders, ...owners])].map((folder) =>
      verifyFolder({ ...given, folder, questions: accounts.get(folder)?.questions ?? [] }),
    ),
    ...[...documents]
      .filter(([path]) => entries.has(path))
      .map(([path, { questions }]) => verifyDocument(path, { ...given, questions })),
  ];
  return verdicts.find((verdict) => 'reason' in verdict);
}

function fatesIn(given: Case, isMigrated: boolean): Verdict {
  const { tree, folder, after } = given;
  const { before } = tree;
  const isChanged = (path: string): boolean => !sameEntry(before.entry(path), after.entry(path));
  const rules = before.entry(child(folder, CLAUDE_FOLDER)) ? filesBelow(before, child(folder, RULES_FOLDER)) : [];
  const changedRules = rules.filter(isChanged);
  // A file that waits for some paths is not loaded at the start, and its rules must not be either.
  const waiting = changedRules.filter((path) => pathConditions(textOf(before.entry(path)) ?? '').length > 0);
  const own = [...instructionPathsIn(folder, before, after), ...changedRules.filter((path) => !waiting.includes(path))];
  const others = (agentFilesOf(tree).get(folder) ?? []).filter(({ path }) => isChanged(path));
  const loaded = (files: Files): string[] => tree.loadedFrom(folder, files).map(({ realPath }) => realPath);
  const forAll = child(folder, AGENTS);
  // A file of nothing but comments does not load, and need not.
  const arrived = loaded(after);
  const unloaded = own.filter((path) => !arrived.includes(path));
  const silent = sourcesAt(tree, unloaded, after).filter(
    ({ path, text }) => !isMigrated || parsing(path, () => visibleText(text)).trim() === '',
  );
  const results = sourcesAt(tree, [...arrived, ...silent.map(({ path }) => path)], after);
  const wasShared = before.entry(forAll) && tree.follow(forAll, before).path;
  const isShared = after.entry(forAll) && tree.follow(forAll, after).path;
  const old = sourcesAt(tree, own, before);
  const mayImport = old.some(({ text }) => text.includes('@'));
  const forClaude = { reader: 'Claude Code', paths: results.map(({ path }) => path) };
  const forOthers = { reader: 'the clients that read AGENTS.md', paths: [isShared ?? forAll] };
  const searches = [
    ...(mayImport ? sourcesAt(tree, [...own, ...loaded(before)], before) : old).map((source) => ({
      source,
      home: source.path === wasShared ? forOthers : forClaude,
    })),
    ...sourcesAt(tree, waiting, before).map((source) => ({ source, home: { ...forClaude, paths: [source.path] } })),
    // What a link led to is a source of its own, or stays as it is.
    ...others.flatMap(({ path, agent }) =>
      sourcesAt(tree, before.entry(path)?.kind === 'file' ? [path] : [], before).map((source) => ({
        source,
        home: { reader: agent.name, paths: [...forOthers.paths, path] },
      })),
    ),
  ];
  const theirs = others.length > 0 ? sourcesAt(tree, [forAll, ...others.map(({ path }) => path)], after) : [];
  const all = uniqueBy([...results, ...theirs, ...sourcesAt(tree, waiting, after)], ({ path }) => path);
  return verdictOf(given, all, searches);
}
