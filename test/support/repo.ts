import { execFileSync, spawn } from 'node:child_process';
import fs from 'node:fs';

import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, inject } from 'vitest';
import { runCommand } from './commands.ts';

export const CLI = fileURLToPath(new URL('../../dist/src/cli.js', import.meta.url));
/** `npm run test:long` kills a run at every point, and gives the properties many more cases. */
export const IS_LONG = process.env.TEST_LENGTH === 'long';
export const STUB = '@AGENTS.md\n';
export const RULES =
  '# Orchard\n\n## Commands\n\n- Build with `make all`.\n- Test with `pnpm test`.\n\n## Style\n\n- Keep functions short.\n';
export const POINTER = { 'AGENTS.md': RULES, 'CLAUDE.md': 'Read AGENTS.md first.\n' };
export const CONFLICT = { 'AGENTS.md': RULES, 'CLAUDE.md': '## Commands\n\n- Test with `npm test`.\n' };
export const link = (target) => ({ link: target });
export const hookSettings = (command) =>
  JSON.stringify({ hooks: { SessionStart: [{ hooks: [{ type: 'command', command }] }] } }, null, 2);

const scratch = fs.mkdtempSync(join(inject('scratch'), 'worker-'));

// Only these programs are on the PATH, so no test can start a client that the machine has.
const bin = join(scratch, 'bin');
fs.mkdirSync(bin);
fs.symlinkSync(process.execPath, join(bin, 'node'));
for (const name of ['git', 'sh', 'cat', 'sleep']) fs.symlinkSync(programAt(name), join(bin, name));

export function programAt(name) {
  return execFileSync('sh', ['-c', `command -v ${name}`], { encoding: 'utf8' }).trim();
}

export function writeTree(root, files) {
  for (const [name, value] of Object.entries(files)) {
    const path = join(root, name);
    fs.mkdirSync(dirname(path), { recursive: true });
    fs.rmSync(path, { force: true });
    if (typeof value?.link === 'string') fs.symlinkSync(value.link, path);
    else if (value !== null) fs.writeFileSync(path, value, { mode: String(value).startsWith('#!') ? 0o755 : 0o644 });
  }
}

/** Every file and link under a folder. With `exact`, also the folders, each file's mode, and its bytes as Latin-1. */
export function readTree(root, exact = false, folder = '') {
  const tree = {};
  for (const entry of fs.readdirSync(join(root, folder), { withFileTypes: true })) {
    const name = join(folder, entry.name);
    const path = join(root, name);
    if (entry.name === '.git') continue;
    if (entry.isSymbolicLink()) tree[name] = link(fs.readlinkSync(path));
    else if (entry.isDirectory()) Object.assign(tree, exact ? { [name]: 'folder' } : {}, readTree(root, exact, name));
    else
      tree[name] = exact
        ? `${fs.statSync(path).mode.toString(8)} ${fs.readFileSync(path, 'latin1')}`
        : fs.readFileSync(path, 'utf8');
  }
  return tree;
}

export function finished(child, input = '') {
  const output = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr']) {
    child[name].setEncoding('utf8').on('data', (data) => {
      output[name] += data;
    });
  }
  child.stdin.on('error', () => {}).end(input);
  return new Promise((resolve, reject) => {
    // `text` is all the output without its line wrapping.
    child
      .on('error', reject)
      .on('close', (code, signal) =>
        resolve({ ...output, code, signal, text: `${output.stdout} ${output.stderr}`.replace(/\s+/g, ' ') }),
      );
  });
}

/** A folder with a home folder of its own. */
export class Repo {
  constructor(files = {}) {
    this.base = fs.mkdtempSync(join(scratch, 'case-'));
    this.root = join(this.base, 'repo');
    this.home = join(this.base, 'home');
    this.env = { PATH: bin, HOME: this.home, LANG: 'C.UTF-8', GIT_CONFIG_NOSYSTEM: '1' };
    writeTree(this.home, {
      '.gitconfig':
        '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[gc]\nauto = 0\n[maintenance]\nauto = false\n',
    });
    fs.mkdirSync(this.root);
    this.write(files);
  }

  path(name) {
    return join(this.root, name);
  }

  write(files) {
    writeTree(this.root, files);
    return this;
  }

  read(name) {
    return fs.readFileSync(this.path(name), 'utf8');
  }

  tree() {
    return readTree(this.root);
  }

  git(...args) {
    return execFileSync('git', args, {
      cwd: this.root,
      env: this.env,
      encoding: 'utf8',
      stdio: 'pipe',
      maxBuffer: 1 << 28,
    }).trimEnd();
  }

  /** Installs a git hook. */
  hook(name, code) {
    return this.write({ [`.git/hooks/${name}`]: `#!/bin/sh\n${code}\n` });
  }

  commit(files = {}, message = 'Start') {
    this.write(files).git('add', '-Af');
    this.git('commit', '-qm', message, '--allow-empty');
    return this;
  }

  start(command, args, { cwd = '.', env = {}, ...options } = {}) {
    return spawn(command, args, { cwd: this.path(cwd), env: { ...this.env, ...env }, ...options });
  }

  /** Runs the command. An object at the end holds `cwd` and `env`, and with `built`, any options for a process. */
  cli(...args) {
    const { built, ...options } = typeof args.at(-1) === 'object' ? args.pop() : {};
    if (built) return finished(this.start(process.execPath, ['--max-old-space-size=512', CLI, ...args], options));
    return runCommand(args, this.path(options.cwd ?? '.'), { ...this.env, ...options.env });
  }

  async json(...args) {
    const options = typeof args.at(-1) === 'object' ? [args.pop()] : [];
    const { stdout, code } = await this.cli(...args, '--json', ...options);
    return { ...JSON.parse(stdout), code };
  }

  async migrate(...args) {
    const result = await this.cli('--yes', ...args);
    expect(result.code, result.text).toBe(0);
    return result;
  }

  /** Every byte, mode and link, the index, HEAD and the refs. */
  state() {
    const files = readTree(this.root, true);
    if (!fs.existsSync(this.path('.git'))) return { files };
    const isMain = fs.statSync(this.path('.git')).isDirectory();
    const gitDir = isMain ? this.path('.git') : this.git('rev-parse', '--absolute-git-dir');
    const head = fs.readFileSync(join(gitDir, 'HEAD'), 'utf8');
    return { files, head, index: this.git('ls-files', '--stage', '-v'), refs: this.git('for-each-ref') };
  }

  /** Checks that a command is refused with a message, and changes nothing. */
  async expectRefusal(args, message, options = {}) {
    const before = this.state();
    const result = await this.cli(...args, options);
    expect(result.text).toMatch(message);
    expect(result.code).toBe(2);
    expect(this.state()).toEqual(before);
  }

  /** The tree that a patch gives when it is applied to a commit. */
  treeAfter(patch, commit) {
    const options = {
      cwd: this.root,
      env: { ...this.env, GIT_INDEX_FILE: join(this.base, 'index') },
      encoding: 'utf8',
      stdio: 'pipe',
    };
    execFileSync('git', ['read-tree', commit], options);
    if (patch) execFileSync('git', ['apply', '--cached'], { ...options, input: patch });
    return execFileSync('git', ['write-tree'], options).trim();
  }

  /** Migrates, and checks the promises that hold for any repository. */
  async expectPromises(...args) {
    const [start, status] = [this.git('rev-parse', 'HEAD'), this.git('status', '--porcelain')];
    const { stdout: patch } = await this.cli('--dry-run', ...args);
    const result = await this.migrate(...args);
    expect(this.treeAfter(patch, start)).toBe(this.git('rev-parse', 'HEAD^{tree}'));
    expect(this.git('status', '--porcelain')).toBe(status);
    expect((await this.cli('--check', ...args)).code).toBe(0);
    return result;
  }
}

/** Copying what `git init` writes is faster than running it. */
const blank = new Repo();
blank.git('init', '-q', '--template=');

/** A git repository with one commit. */
export function repoWith(files, config = {}) {
  const repo = new Repo();
  fs.cpSync(blank.path('.git'), repo.path('.git'), { recursive: true });
  repo.commit(files);
  for (const [key, value] of Object.entries(config)) repo.git('config', key, value);
  if (Object.keys(config).length === 0) return repo;
  repo.write(Object.fromEntries(Object.keys(files).map((name) => [name, null]))).git('checkout', '-q', '--', '.');
  return repo;
}

/** Packages in the usual states, in rotation. */
export function packages(count) {
  const files = { ...POINTER };
  for (let at = 0; at < count; at += 1) {
    const rules = `# Package ${at}\n\n- Release package ${at} from CI.\n`;
    const states = [
      { 'AGENTS.md': rules, 'CLAUDE.md': link('AGENTS.md') },
      { 'CLAUDE.md': rules },
      { 'AGENTS.md': rules },
      { 'AGENTS.md': rules, '.claude/CLAUDE.md': `${rules}- Never edit the generated client.\n` },
      { 'AGENTS.md': link('CLAUDE.md'), 'CLAUDE.md': rules },
    ];
    for (const [name, value] of Object.entries(states[at % states.length])) files[`packages/p${at}/${name}`] = value;
  }
  return files;
}
