// Loading some two hundred modules takes longer than a small run, so the program is bundled.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';
import { COMMON_OPTIONS, PROGRAM_OPTIONS } from './bundle-options.mjs';
import { ON_FIRST_CALL, startUpPlugins } from './start-up.mjs';

const manifestOf = (folder) => JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));

rmSync('dist', { recursive: true, force: true });
const builds = await Promise.all([
  build({
    ...PROGRAM_OPTIONS,
    outdir: 'dist/src',
    entryPoints: ['src/cli.ts'],
    minify: true,
    plugins: startUpPlugins,
    // Node would look up each Unicode class as it reads the file, whether or not that pattern is ever used.
    supported: { 'regexp-sticky-and-unicode-flags': false },
  }),
  ...Object.entries(ON_FIRST_CALL).map(([name, used]) =>
    build({
      ...COMMON_OPTIONS,
      stdin: { contents: `export { ${used} } from '${name}';`, resolveDir: '.' },
      outfile: `dist/src/${name}.cjs`,
      minify: true,
    }),
  ),
  build({ ...PROGRAM_OPTIONS, outdir: 'dist/src', entryPoints: ['src/index.ts'] }),
]);
chmodSync('dist/src/cli.js', 0o755);
const tsc = join('node_modules/typescript', manifestOf('node_modules/typescript').bin.tsc);
execFileSync(process.execPath, [tsc, '--project', 'tsconfig.types.json'], { stdio: 'inherit' });

const bundled = new Set(
  builds
    .flatMap(({ metafile }) => Object.keys(metafile.inputs))
    .flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const notices = [...bundled].sort().map((folder) => {
  const { name, version, license } = manifestOf(folder);
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join('\n\n'));
