// npm run bench [-- --runs N] [--only CASE]… [--repository DIR] [--peers]
import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { cpus } from 'node:os';
import { join, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { compared, git, installed, medians, node, reset, scratch, timed } from './measure.mjs';
import { peerFigures } from './peers.mjs';
import {
  cloneOf,
  conflictingDocuments,
  monorepo,
  nestedFolders,
  rewrittenDocument,
  smallRepository,
  syncingPackages,
  twoDocuments,
} from './repositories.mjs';

/** @typedef {import('./measure.mjs').Figures} Figures */
/** @typedef {import('./measure.mjs').Run} Run */

const { values: options } = parseArgs({
  options: {
    runs: { type: 'string', default: '5' },
    only: { type: 'string', multiple: true },
    repository: { type: 'string' },
    peers: { type: 'boolean' },
  },
});
const runs = Number(options.runs);
/** For the cases that are slow. */
const fewRuns = Math.min(runs, 3);

/** @type {() => string} */
function installTarball() {
  const cwd = fileURLToPath(new URL('..', import.meta.url));
  const output = execFileSync('npm', ['pack', '--silent', '--pack-destination', scratch], { cwd, encoding: 'utf8' });
  const tarball = join(scratch, output.trim().split('\n').at(-1));
  return join(installed('product', [tarball]), 'migrate-agents-md/dist/src/cli.js');
}

let cli;
/** @type {(root: string, args: string[], exitCodes?: number[]) => Run} */
const ours = (root, args, exitCodes) => node(root, [cli, ...args], exitCodes);
/** @type {(root: string) => () => Run} */
const dryRunOf = (root) => () => ours(root, ['--dry-run']);

/** @type {(work: string, against: string, figures: Figures, mostRatio?: number, mostMib?: number) => void} */
function report(work, against, { ratio, ms, mib, base }, mostRatio, mostMib) {
  const isMet = ratio <= (mostRatio ?? Infinity) && mib <= (mostMib ?? Infinity);
  if (!isMet) process.exitCode = 1;
  const limit = mostRatio ? `${mostRatio}×${mostMib ? `, ${mostMib} MiB` : ''}: ${isMet ? 'met' : 'MISSED'}` : '';
  const comparison = `${ratio.toFixed(2)}× ${against} (${base.toFixed(0)} ms)`;
  console.log(`| ${work} | ${ms.toFixed(0)} ms | ${mib.toFixed(0)} MiB | ${comparison} | ${limit} |`);
}

/**
 * The ratio is of the time that `--yes` takes beyond a dry run, to that of git committing the same patch.
 * It leaves the repository migrated.
 * @type {(root: string) => Figures}
 */
function commitFigures(root) {
  reset(root);
  const piped = { cwd: root, stdio: 'pipe', maxBuffer: 1 << 28 };
  const patch = execFileSync(process.execPath, [cli, '--dry-run'], piped);
  git(root, 'switch', '-qc', 'plain');
  execFileSync('git', ['apply'], { ...piped, input: patch });
  const base = git(root, 'add', '-A').ms + git(root, 'commit', '-qm', 'Plain').ms;
  reset(root);
  // A machine's speed can change within minutes, so the time that is subtracted is taken in the same round.
  const dryRunMs = dryRunOf(root)().ms;
  const { ms, mib } = ours(root, ['--yes']);
  return { ms, mib, base, ratio: (ms - dryRunMs) / base };
}

const CASES = {
  small() {
    const root = smallRepository(join(scratch, 'small'));
    // Loading the memory probe would be a noticeable part of so short a run.
    const bare =
      (...args) =>
      () =>
        timed(root, process.execPath, args);
    const figures = compared(runs * 4 + 1, bare(cli, '--dry-run'), bare('-e', '0'));
    report('`--dry-run`, small repository', '`node -e 0`', { ...figures, mib: dryRunOf(root)().mib }, 8);
  },

  large() {
    const place = join(scratch, 'large');
    const root = options.repository ? cloneOf(place, resolve(options.repository)) : monorepo(place, 2000);
    const status = () => git(root, 'status');
    const dryRun = compared(runs, dryRunOf(root), status);
    report(`\`--dry-run\`, ${options.repository ?? '2,000 packages, 100,000 files'}`, '`git status`', dryRun, 8, 200);
    if (!options.repository) {
      const tenth = medians(fewRuns, dryRunOf(monorepo(join(scratch, 'tenth'), 200)));
      report(
        'The same, against a tenth',
        '200 packages',
        { ...dryRun, base: tenth.ms, ratio: dryRun.ms / tenth.ms },
        10,
      );
    }
    const peers = options.peers ? peerFigures(root, () => ours(root, ['--yes', '--no-commit'])) : [];
    for (const [name, figures] of peers) report(name, 'our `--yes --no-commit`', figures);
    const commit = medians(fewRuns, () => commitFigures(root));
    report(
      '`--yes` on the same; the ratio is of its time beyond the dry run',
      '`git add` and `git commit`',
      commit,
      1.5,
    );

    /** @type {(args: string[], exitCodes?: number[]) => Figures} */
    const check = (args, exitCodes) => compared(runs, () => ours(root, args, exitCodes), status);
    report('`--check` on the same, once migrated', '`git status`', check(['--check']), 4);
    report('`audit` of that migration', '`git status`', check(['audit']), 8);
    report('`--check --strict` on the same', '`git status`', check(['--check', '--strict'], [0, 1]));

    writeFileSync(join(root, 'unrelated.ts'), 'export const answer = 42;\n');
    git(root, 'add', 'unrelated.ts');
    const staged = check(['--check', '--strict', '--staged']);
    report('`--check --strict --staged` on the same, for an unrelated commit', '`git status`', staged, 1.5);
  },

  scripts() {
    const [many, tenth] = [1000, 100].map((count) => syncingPackages(join(scratch, `scripts-${count}`), count));
    const figures = compared(fewRuns, dryRunOf(many), dryRunOf(tenth));
    report('`--dry-run`, 1,000 packages with a sync script each', '100 packages', figures, 12);
  },

  documents() {
    const [long, quarter] = [10_000, 2500].map((count) => twoDocuments(join(scratch, `documents-${count}`), count));
    const figures = compared(fewRuns, dryRunOf(long), dryRunOf(quarter));
    report('`--dry-run`, two 1 MB documents of 10,000 bullets', '2,500 bullets', figures, 5);
  },

  rewrites() {
    const [many, tenth] = [3000, 300].map((count) => rewrittenDocument(join(scratch, `rewrites-${count}`), count));
    const auditOf = (root) => () => ours(root, ['audit'], [1]);
    report(
      '`audit`, 3,000 rewritten rules in one file',
      '300 rules',
      compared(fewRuns, auditOf(many), auditOf(tenth)),
      12,
    );
  },

  depth() {
    const [deep, tenth] = [300, 30].map((depth) => nestedFolders(join(scratch, `depth-${depth}`), depth));
    const figures = compared(fewRuns, dryRunOf(deep), dryRunOf(tenth));
    report('`--dry-run`, 300 nested folders with rules', '30 folders', figures, 12);
  },

  conflicts() {
    const [many, tenth] = [3000, 300].map((count) => conflictingDocuments(join(scratch, `conflicts-${count}`), count));
    const figures = compared(fewRuns, dryRunOf(many), dryRunOf(tenth));
    report('`--dry-run`, 3,000 conflicts in one file', '300 conflicts', figures, 12);
  },
};

try {
  const names = options.only ?? Object.keys(CASES);
  if (!names.every((name) => name in CASES)) throw new Error(`The cases are ${Object.keys(CASES).join(', ')}.`);
  cli = installTarball();
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, ${execFileSync('git', ['--version'])}`);
  console.log('| Work | Time | Peak memory | Ratio | Limit |\n| --- | --: | --: | --- | --- |');
  for (const name of names) CASES[name]();
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
