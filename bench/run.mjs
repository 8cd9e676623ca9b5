// npm run bench [-- --runs N] [-- --peers]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { cpus, tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { parseArgs } from 'node:util';
import { monorepo, smallRepository, twoDocuments } from './repositories.mjs';

const { values: options } = parseArgs({
  options: { runs: { type: 'string', default: '7' }, peers: { type: 'boolean' } },
});
const here = (path) => fileURLToPath(new URL(path, import.meta.url));
const scratch = mkdtempSync(join(tmpdir(), 'migrate-agents-md-bench-'));
const memoryFile = join(scratch, 'peak');
// A variable such as NODE_EXTRA_CA_CERTS slows every start of Node, which would flatter the ratios.
const env = { PATH: process.env.PATH, HOME: scratch, PEAK_MEMORY_FILE: memoryFile };
const CLI = here('../dist/src/cli.js');
const PEERS = { ruler: '@intellectronica/ruler', rulesync: 'rulesync' };

function timed(cwd, command, ...args) {
  const started = performance.now();
  const { status, stderr } = spawnSync(command, args, {
    cwd,
    env,
    stdio: ['ignore', 'ignore', 'pipe'],
    maxBuffer: 1 << 28,
  });
  if (status !== 0) throw new Error(`${command} ${args.join(' ')} failed: ${stderr}`);
  return { ms: performance.now() - started };
}

function node(cwd, ...args) {
  return {
    ...timed(cwd, process.execPath, '--require', here('peak-memory.cjs'), ...args),
    mib: Number(readFileSync(memoryFile, 'utf8')) / 1024,
  };
}

const git = (cwd, ...args) => timed(cwd, 'git', ...args);
const dryRun = (cwd) => node(cwd, CLI, '--dry-run');
const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** Runs a round once to warm up, then several times, and gives the median of each of its figures. */
function medians(round, runs = Number(options.runs)) {
  const rounds = Array.from({ length: runs + 1 }, round).slice(1);
  return Object.fromEntries(
    Object.keys(rounds[0]).map((name) => [name, median(rounds.map((figures) => figures[name]))]),
  );
}

/** Brings a repository back to its first commit, without the objects that a later one wrote. */
function reset(root) {
  git(root, 'checkout', '-qf', 'main');
  git(root, 'clean', '-qfdx');
  spawnSync('git', ['branch', '-qD', 'migrate-agents-md', 'plain'], { cwd: root });
  git(root, 'reflog', 'expire', '--expire=now', '--all');
  git(root, 'prune');
  git(root, 'status');
}

function commitRound(root) {
  const dry = dryRun(root);
  const yes = node(root, CLI, '--yes');
  const patch = execFileSync('git', ['diff', '--binary', 'main', 'HEAD'], { cwd: root, maxBuffer: 1 << 28 });
  reset(root);
  git(root, 'switch', '-qc', 'plain');
  execFileSync('git', ['apply'], { cwd: root, input: patch });
  const plain = git(root, 'add', '-A').ms + git(root, 'commit', '-qm', 'Plain').ms;
  reset(root);
  return { ratio: (yes.ms - dry.ms) / plain, ms: yes.ms, mib: yes.mib, base: plain };
}

function pair(ours, baseline) {
  const [base, run] = [baseline(), ours()];
  return { ratio: run.ms / base.ms, ms: run.ms, mib: run.mib, base: base.ms, memoryRatio: run.mib / base.mib };
}

const compareDryRuns = (root, baseline) =>
  medians(() =>
    pair(
      () => dryRun(root),
      () => dryRun(baseline),
    ),
  );

const rows = [];
function report(work, against, { ratio, ms, mib, base }, limit, isMet = ratio <= limit) {
  const verdict = limit ? `${limit}×, ${isMet ? 'met' : 'MISSED'}` : '';
  rows.push(isMet || !limit);
  console.log(
    `| ${work} | ${ms.toFixed(0)} ms | ${mib.toFixed(0)} MiB | ${ratio.toFixed(2)}× ${against} (${base.toFixed(0)} ms) | ${verdict} |`,
  );
}

function reportPeers(root) {
  execFileSync(
    'npm',
    [
      'install',
      '--prefix',
      join(scratch, 'peers'),
      '--no-audit',
      '--no-fund',
      '--ignore-scripts',
      ...Object.values(PEERS),
    ],
    { stdio: 'ignore' },
  );
  const commands = {
    ruler: [['init'], ['apply', '--agents', 'claude,codex', '--nested']],
    rulesync: [['convert', '--from', 'claudecode', '--to', 'agentsmd']],
  };
  for (const [name, packageName] of Object.entries(PEERS)) {
    const { version } = JSON.parse(
      readFileSync(join(scratch, 'peers/node_modules', packageName, 'package.json'), 'utf8'),
    );
    const figures = medians(() => {
      const runs = commands[name].map((args) => node(root, join(scratch, 'peers/node_modules/.bin', name), ...args));
      const changed =
        execFileSync('git', ['status', '--porcelain', '--ignored', '--', '*AGENTS.md', '*CLAUDE.md'], {
          cwd: root,
          encoding: 'utf8',
        }).split('\n').length - 1;
      reset(root);
      const [ms, base] = [runs.reduce((sum, run) => sum + run.ms, 0), node(root, CLI, '--yes', '--no-commit').ms];
      reset(root);
      return { ms, base, ratio: ms / base, mib: Math.max(...runs.map((run) => run.mib)), changed };
    }, 3);
    report(
      `${name} ${version}, which changed ${figures.changed} instruction files`,
      'our `--yes --no-commit`',
      figures,
    );
  }
}

try {
  console.log(`${cpus().length} × ${cpus()[0]?.model}, Node ${process.version}, ${execFileSync('git', ['--version'])}`);
  const [large, tenth] = [monorepo(join(scratch, 'large'), 2000), monorepo(join(scratch, 'tenth'), 200)];
  const small = smallRepository(join(scratch, 'small'));
  const [documents, shorter] = [
    twoDocuments(join(scratch, 'documents'), 10_000),
    twoDocuments(join(scratch, 'shorter'), 2500),
  ];
  console.log('| Work | Time | Peak memory | Ratio | Limit |\n| --- | --: | --: | --- | --- |');
  const dry = medians(() =>
    pair(
      () => dryRun(large),
      () => git(large, 'status'),
    ),
  );
  report('`--dry-run`, 2,000 packages, 100,000 files', '`git status`', dry, 6, dry.ratio <= 6 && dry.mib <= 150);
  report(
    '`--yes` on the same; the ratio is of its time beyond the dry run',
    '`git add` and `git commit`',
    medians(() => commitRound(large)),
    1.5,
  );
  const growth = compareDryRuns(large, tenth);
  report(
    `From 200 to 2,000 packages; memory grows ${growth.memoryRatio.toFixed(1)}×`,
    '200 packages',
    growth,
    10,
    growth.ratio <= 10 && growth.memoryRatio <= 10,
  );
  report(
    '`--dry-run`, small repository',
    '`node -e 0`',
    medians(
      () =>
        pair(
          () => dryRun(small),
          () => timed(small, process.execPath, '-e', '0'),
        ),
      21,
    ),
    4,
  );
  report('Two 1 MB documents of 10,000 bullets', 'the large dry run', compareDryRuns(documents, large), 5);
  report('The same; a quadratic step would make this 16', '2,500 bullets', compareDryRuns(documents, shorter), 5);
  if (options.peers) reportPeers(large);
  process.exitCode = rows.every(Boolean) ? 0 : 1;
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
