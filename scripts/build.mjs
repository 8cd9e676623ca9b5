// Loading some two hundred modules takes longer than a whole run, so they become one script. See src/launcher.ts.
import { execFileSync } from 'node:child_process';
import { chmodSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'esbuild';

const FOR_NODE = { platform: 'node', target: 'node20.17', format: 'cjs' };

rmSync('dist', { recursive: true, force: true });
await build({ ...FOR_NODE, entryPoints: ['src/launcher.ts'], outfile: 'dist/src/cli.js' });
chmodSync('dist/src/cli.js', 0o755);
writeFileSync('dist/package.json', '{ "type": "commonjs" }\n');

const { metafile, outputFiles } = await build({
  ...FOR_NODE,
  entryPoints: ['src/cli.ts'],
  bundle: true,
  write: false,
  mainFields: ['module', 'main'],
  external: ['inquirer', 'globby'],
  define: { 'import.meta.url': 'programFile' },
  minify: true,
  metafile: true,
});
// A script that is run from bytecode has no import() of its own, so the launcher lends it one.
const body = outputFiles[0].text
  .replace(/\bimport\((?="(?:inquirer|globby|node:\w+)"\))/g, 'importModule(')
  // ASCII is read several times faster, and esbuild leaves other characters in patterns.
  .replace(/[\u0080-\uffff]/g, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
const program = `(function (require, importModule, programFile) {${body}\n})`;
writeFileSync('dist/src/program.js', program);
execFileSync(process.execPath, ['scripts/bytecode.mjs'], { stdio: 'pipe' });

const folders = new Set(
  Object.keys(metafile.inputs).flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []),
);
const notices = [...folders].sort().map((folder) => {
  const { name, version, license } = JSON.parse(readFileSync(join(folder, 'package.json'), 'utf8'));
  const file = readdirSync(folder).find((entry) => /^licen[cs]e/i.test(entry));
  return `${name} ${version} (${license})\n\n${file ? readFileSync(join(folder, file), 'utf8') : ''}`;
});
writeFileSync('dist/THIRD-PARTY-LICENSES.txt', notices.join('\n\n'));
