import { readFileSync } from 'node:fs';
import { ON_FIRST_CALL } from './start-up.mjs';

const { dependencies } = JSON.parse(readFileSync('package.json', 'utf8'));

export const COMMON_OPTIONS = {
  platform: 'node',
  target: 'node20.17',
  bundle: true,
  mainFields: ['module', 'main'],
  metafile: true,
};

export const PROGRAM_OPTIONS = {
  ...COMMON_OPTIONS,
  format: 'esm',
  // The declared packages are large, and most runs need none of them.
  external: [...Object.keys(dependencies), ...Object.keys(ON_FIRST_CALL).map((name) => `./${name}.cjs`)],
  // The CommonJS packages in the bundle need it for Node's own modules.
  banner: {
    js: "import { createRequire as requireFor } from 'node:module'; const require = requireFor(import.meta.url);",
  },
};
