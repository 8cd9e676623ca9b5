// Most of a small run is Node reading the program. These esbuild plugins leave out of that what most runs never call.
import { createRequire } from 'node:module';

const require = createRequire(import.meta.url);

/** Packages that are bundled apart, each with the functions and classes that are imported from it. */
export const ON_FIRST_CALL = {
  entities: ['decodeHTMLStrict'],
  'github-slugger': ['default'],
  'jsonc-parser': ['findNodeAtLocation', 'parse', 'parseTree', 'printParseErrorCode'],
  picomatch: ['default'],
  'simple-git': ['simpleGit'],
  'smol-toml': ['parse'],
  unbash: ['forEachChild', 'parse'],
};

/** @type {(name: string, filter: RegExp, sourceOf: (path: string) => string[]) => import('esbuild').Plugin} */
const replacing = (name, filter, sourceOf) => ({
  name,
  setup(build) {
    build.onResolve({ filter }, ({ path, kind }) =>
      kind === 'import-statement' ? { path, namespace: name } : undefined,
    );
    build.onLoad({ filter, namespace: name }, ({ path }) => ({ contents: sourceOf(path).join('\n') }));
  },
});

const deferred = replacing('deferred', new RegExp(`^(${Object.keys(ON_FIRST_CALL).join('|')})$`), (path) => [
  `let loaded; const load = () => (loaded ??= require('./${path}.cjs'));`,
  ...ON_FIRST_CALL[path].map(
    (
      name,
    ) => `function $${name}(...args) { return new.target ? new (load().${name})(...args) : load().${name}(...args); }
      export { $${name} as ${name} };`,
  ),
]);

// To import one of its own modules, Node evaluates every export, and so loads streams, WebCrypto and more.
const builtIns = replacing('built-in', /^node:/, (path) => [
  `const take = (name) => process.getBuiltinModule('${path}')[name];`,
  ...Object.keys(require(path)).map((name) => `export const ${name} = /* @__PURE__ */ take('${name}');`),
]);

export const startUpPlugins = [deferred, builtIns];
