import { settingsAt } from '../../agents/loading.ts';
import { memoize, valueAt } from '../../base/collections.ts';
import type { Files } from '../../base/files.ts';
import { ancestorsOf, basename, child, dirname, resolve } from '../../base/paths.ts';
import { GITIGNORE } from '../dialects.ts';
import { leavingOut } from '../ignore-rules.ts';
import { linesOf } from '../lines.ts';
import {
  entriesOf,
  type List,
  type ListEntry,
  named,
  settingsText,
  TAKEN,
  type Tool,
  type Treatment,
} from '../list.ts';
import { settingsOf } from '../settings.ts';
import { type PackRule, packing, packRule } from './npm-rules.ts';

/** npm reads a folder's .npmignore, or else its .gitignore, which is never edited. */
function ignoredIn(files: Files, folder: string): ListEntry[] {
  const path = ['.npmignore', '.gitignore'].map((name) => child(folder, name)).find((file) => files.entry(file));
  if (!path) return [];
  const lines = linesOf(settingsText(files, path));
  const written = path.endsWith('.gitignore') ? lines.map(({ pattern, line }) => ({ pattern, line })) : lines;
  return entriesOf(written, path, folder, GITIGNORE);
}

/** The rules of the `files` of package.json. From npm 12 on, a bare name there only counts beside package.json. */
function rulesOfField(entries: ListEntry[], files: Files, isAnchored: boolean): PackRule[] {
  const rulesFor = (wanted: (kind: string | undefined) => boolean): PackRule[] =>
    entries.flatMap((entry) => {
      const pattern = entry.pattern.replace(/^!/, '').replace(/\/\*$/, '/**');
      const kind = files.entry(resolve(entry.base, pattern.replace(/^\//, '')))?.kind;
      const globs = [isAnchored ? pattern.replace(/^(?!\.?\/)/, '/') : pattern];
      if (kind === 'folder') globs.push(`${pattern.replace(/\/$/, '')}/**`);
      return wanted(kind) ? globs.map((glob) => packRule(glob, !entry.isNegated, entry)) : [];
    });
  // An entry that is the path of a file overrides all patterns, and the first such entry overrides the others.
  return [
    packRule('*', false),
    ...rulesFor((kind) => kind !== 'file'),
    ...rulesFor((kind) => kind === 'file').reverse(),
  ];
}

function packageList(path: string, files: Files): List {
  const base = dirname(path);
  const manifest = settingsAt(files, path);
  const isPublic = valueAt(manifest, 'version') !== undefined && !valueAt(manifest, 'private');
  const field = Array.isArray(valueAt(manifest, 'files'))
    ? settingsOf(path, settingsText(files, path)).find(({ keys }) => `${keys}` === 'files')
    : undefined;
  const entries = entriesOf(field?.values ?? [], path, base, GITIGNORE);
  const ignoring = memoize((folder: string): PackRule[] => {
    const isRead = isPublic || files.entry(child(folder, '.npmignore'));
    const rules = (isRead ? ignoredIn(files, folder) : []).map((entry) =>
      packRule(entry.pattern.replace(/^!/, ''), entry.isNegated, entry),
    );
    // No ignore file keeps out a file that `files` names by its path.
    const named = entries.filter(
      ({ pattern }) => dirname(resolve(base, pattern.replace(/^\//, ''))) === folder && !/[*!]/.test(pattern),
    );
    return [...rules, ...named.map((entry) => packRule(`/${basename(entry.pattern)}`, true, entry))];
  });
  const readings = (field ? [false, true] : [false]).map((isAnchored) => {
    const atBase = field ? rulesOfField(entries, files, isAnchored) : ignoring(base);
    return packing(base, (folder) => (folder === base ? atBase : ignoring(folder)));
  });
  const treatmentOf = (file: string): Treatment => {
    const [older, newer = older] = readings.map((read) => read(file)) as [Treatment, Treatment?];
    return older.effect === newer.effect ? older : { ...older, effect: `${older.effect} before npm 12` };
  };
  return { stake: isPublic ? 'publishes' : 'other', base, entries, dependsOnFiles: field !== undefined, treatmentOf };
}

export const npm: Tool = {
  id: 'npm',
  files: named(String.raw`package\.json \.npmignore`),
  listsIn(path: string, files: Files): List[] {
    if (path.endsWith('package.json')) return [packageList(path, files)];
    const list = leavingOut(ignoredIn(files, dirname(path)), dirname(path), 'other');
    // In a package, its entries are evaluated with those of package.json.
    const isPacked = ancestorsOf(path).some((folder) => files.entry(child(folder, 'package.json')));
    return [isPacked ? { ...list, treatmentOf: () => ({ effect: TAKEN }) } : list];
  },
};
