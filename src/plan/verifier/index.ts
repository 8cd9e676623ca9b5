import { pathConditions } from '../../agents/claude/conditions.ts';
import { CLAUDE_FOLDER, instructionPathsIn, RULES_FOLDER } from '../../agents/claude/files.ts';
import { filesBelow } from '../../agents/loading.ts';
import { AGENTS } from '../../agents/shared.ts';
import { uniqueBy } from '../../base/collections.ts';
import { type Entry, type Files, Overlay, sameEntry, textOf } from '../../base/files.ts';
import type { Location } from '../../base/messages.ts';
import { child } from '../../base/paths.ts';
import { visibleText } from '../../syntax/imports.ts';
import { agentFilesOf, folderOfRules } from '../../tree/agent-files.ts';
import { parsing, UnusableFile } from '../../tree/folder.ts';
import { linkTargetOf } from '../../tree/links.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Plan } from '../plan.ts';
import type { Removal } from '../proposal.ts';
import { Search } from './search.ts';

/** What became of one block of a file with rules, or of a whole file that is carried over byte for byte. */
export interface Fate {
  kind: 'kept' | 'moved' | 'duplicate' | 'reworded' | 'dropped';
  from: Required<Location>;
  text: string;
  /** Where it stands now, unless it is dropped. */
  to?: Required<Location>;
  /** Its new text, where it is reworded. */
  wording?: string;
  because?: Removal['because'];
  isHeading?: boolean;
}

export interface Fault extends Location {
  reason: string;
}

interface Source {
  path: string;
  text: string;
}

/** The real files behind some paths. A link that is checked out as text, or a file that is one, holds no rules. */
function sourcesAt(tree: Tree, paths: string[], files: Files): Source[] {
  const sources: Source[] = [];
  for (const given of paths) {
    const found = files.entry(given);
    const { path, entry } = found?.kind === 'link' ? tree.follow(given, files) : { path: given, entry: found };
    if (entry?.kind === 'file' && linkTargetOf(entry) === undefined) sources.push({ path, text: entry.text });
  }
  return sources.length > 1 ? uniqueBy(sources, ({ path }) => path) : sources;
}

/**
 * Reads a folder's rules before and after, and finds each block again, in its context. The fates come from the bytes,
 * so a transform only has to say what it removes on purpose. In a migrated folder, Claude Code must load them all too.
 */
export function verifyFolder(
  tree: Tree,
  folder: string,
  after: Files,
  removals: readonly Removal[],
  isMigrated = tree.migrated.has(folder),
): { fates: Fate[] } | Fault {
  try {
    return fatesIn(tree, folder, after, removals, isMigrated);
  } catch (error) {
    if (!(error instanceof UnusableFile)) throw error;
    return {
      path: error.note.path,
      reason: error.note.reason.replace(/^It|\.$/g, (part) => (part === 'It' ? 'the result' : '')),
    };
  }
}

/** The first rule that is lost where some files are other than a plan has them, as after a commit hook. */
export function lossWith(
  { after: tree, accounts }: Plan,
  entries: ReadonlyMap<string, Entry | undefined>,
): Fault | undefined {
  const after = new Overlay(tree.files, entries);
  const holders = [...accounts]
    .filter(([, { fates }]) => fates.some(({ to }) => to && entries.has(to.path)))
    .map(([folder]) => folder);
  const owners = [...entries.keys()].flatMap((path) => folderOfRules(tree, path) ?? []).filter(tree.scope.hasRules);
  for (const folder of new Set([...holders, ...owners])) {
    const verdict = verifyFolder(tree, folder, after, accounts.get(folder)?.removals ?? []);
    if (!('fates' in verdict)) return verdict;
  }
  return undefined;
}

function fatesIn(
  tree: Tree,
  folder: string,
  after: Files,
  removals: readonly Removal[],
  isMigrated: boolean,
): { fates: Fate[] } | Fault {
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
  const [wasShared, isShared] = [before, after].map((files) => files.entry(forAll) && tree.follow(forAll, files).path);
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
  const search = new Search(
    tree,
    folder,
    uniqueBy([...results, ...theirs, ...sourcesAt(tree, waiting, after)], ({ path }) => path),
    removals,
  );
  let fates: Fate[] = [];
  const searched = new Set<string>();
  for (const { source, home } of searches) {
    const found = parsing(source.path, () => search.fatesOf(source, home));
    if (!Array.isArray(found)) return found;
    if (!searched.has(source.path)) fates = fates.concat(found);
    searched.add(source.path);
  }
  return { fates };
}
