// The paths and scripts that the rules name, and that the repository lacks.
import { settingsAt } from '../agents/loading.ts';
import { oncePer, uniqueBy, valueAt } from '../base/collections.ts';
import { textAt } from '../base/files.ts';
import { ancestorsOf, basename, child, dirname, isOutside, resolve } from '../base/paths.ts';
import { escaped, quoted } from '../syntax/text.ts';
import type { Tree } from '../tree/tree.ts';
import type { Item } from './item.ts';

/** Code that is nothing but a path with a folder in it, and has no pattern or placeholder. */
const PATH = /`((?:\.\/)?[\w.@-]+(?:\/[\w.@-]+)*\/(?:[\w.@-]+\.\w+)?)`/g;
const MADE_UP = /\b(?:foo|bar|xxx?|my|your|example|name|YYYY)\b|\.{3}|_name|Name\b|\bmy[A-Z_]/i;
/** A rule may well name a file that is to be made, or that must not be. */
const SPEAKS_OF_ABSENCE =
  /\b(?:creat\w+|add|new|e\.g|example|such as|like|not|never|no|don't|removed|deleted|generat\w+|if)\b/i;

/** TypeScript imports `types.ts` as `types.js`. */
const withSource = (path: string): string[] => [path, path.replace(/\.js$/, '.ts')];

interface Runner {
  /** Its first group is the name of a script. */
  call: RegExp;
  /** Undefined where the repository does not show which scripts there are. */
  defines(tree: Tree, folder: string, name: string): boolean | undefined;
}

const packageScripts = oncePer(({ snapshot, before }: Tree): Set<string> => {
  const manifests = snapshot.manifests.filter((path) => basename(path) === 'package.json');
  return new Set(manifests.flatMap((path) => Object.keys(valueAt(settingsAt(before, path), 'scripts') ?? {})));
});

/** A rule may mean the Makefile of a folder above its own, or of one that it has just entered with `cd`. */
function hasTarget(names: string[], { before }: Tree, folder: string, name: string): boolean | undefined {
  const textIn = (place: string): string | undefined =>
    names.map((file) => textAt(before, child(place, file))).find(Boolean);
  if (!textIn(folder)) return undefined;
  const places = [folder, ...ancestorsOf(folder), ...before.list(folder).map((inner) => child(folder, inner))];
  const text = places.flatMap((place) => textIn(place) ?? []).join('\n');
  const isOpen = /^(?:-?include|import|mod)\b|^[^\s#:=]*[%$][^:=]*:/m.test(text);
  return isOpen ? undefined : new RegExp(String.raw`^(?:[^\s#:][^:\n]* |@)?${escaped(name)}[\s:]`, 'm').test(text);
}

const RUNNERS: Runner[] = [
  {
    call: /\b(?:npm|pnpm|yarn) run (\w[\w:-]*\w)(?![\w:./<*{-])/g,
    defines: (tree, _, name) => (packageScripts(tree).size > 0 ? packageScripts(tree).has(name) : undefined),
  },
  {
    call: /(?:`|^)make (\w[\w-]*)(?=`|\s*$|\s+#)/g,
    defines: (...args) => hasTarget(['Makefile', 'makefile'], ...args),
  },
  {
    call: /(?:`|^)just (\w[\w-]*)(?=`|\s*$|\s+#)/g,
    defines: (...args) => hasTarget(['justfile', 'Justfile'], ...args),
  },
];

/** `isTrackedSomewhere` tells whether some path in the repository ends like one that is written. */
export function missingItems(tree: Tree, path: string, isTrackedSomewhere: (ending: string) => boolean): Item[] {
  const { before, snapshot } = tree;
  const bases = ancestorsOf(path);
  const exists = (file: string): boolean => tree.follow(file, before).entry !== undefined;
  const lines = (tree.text(path) ?? '').split(/\r?\n/).map((text, at) => ({ text, line: at + 1 }));
  const paths = lines
    .filter(({ text }) => !SPEAKS_OF_ABSENCE.test(text.replace(/`[^`]*`/g, '')))
    .flatMap(({ text, line }) =>
      [...text.matchAll(PATH)].map(([, name = '']) => ({
        name,
        line,
        places: bases.map((base) => resolve(base, name)),
      })),
    )
    .filter(
      ({ name, places }) =>
        !MADE_UP.test(name) &&
        !places.some(isOutside) &&
        !places.flatMap(withSource).some(exists) &&
        !withSource(name).some((one) => isTrackedSomewhere(one.replace(/^\.\//, ''))),
    )
    // Without its first folder, it is as likely a package or an address as a path.
    .filter(({ name }) =>
      bases.some(
        (base) => before.entry(resolve(base, name.replace(/^\.\//, '').split('/')[0] ?? ''))?.kind === 'folder',
      ),
    )
    .filter(
      ({ places }) =>
        !places.some((place) =>
          ancestorsOf(place).some(
            (outer) => before.entry(outer)?.kind === 'link' || snapshot.submodules.includes(outer),
          ),
        ),
    );
  const ignored = snapshot.ignoredAmong(
    paths.flatMap(({ places }) => places.flatMap((place) => [place, child(place, 'any')])),
  );
  const scripts = lines.flatMap(({ text, line }) =>
    RUNNERS.flatMap(({ call, defines }) =>
      [...text.matchAll(call)]
        .filter(([, name = '']) => defines(tree, dirname(path), name) === false)
        .map(([name]) => ({ name: name.replace('`', ''), line })),
    ),
  );
  const lacking = paths.filter(
    ({ places }) => !places.some((place) => ignored.has(place) || ignored.has(child(place, 'any'))),
  );
  return uniqueBy([...lacking, ...scripts], ({ name }) => name).map(({ name, line }) => ({
    kind: 'missing',
    path,
    line,
    message: `The repository has no ${quoted(name, 100)}.`,
  }));
}
