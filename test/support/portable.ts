// Repositories for the tests that also run on Windows: these need only Node and git, and make no link.

import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';

import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { afterEach, beforeEach, inject, vi } from 'vitest';

const CLI = fileURLToPath(new URL('../../dist/src/cli.js', import.meta.url));
export const IS_WINDOWS = process.platform === 'win32';
export const RULES = '# Orchard\n\n- Build with `make all`.\n';
export const POINTER = { 'AGENTS.md': RULES, 'CLAUDE.md': 'Read AGENTS.md first.\n' };
export const STUB = '@AGENTS.md\n';

const scratch = inject('scratch');

export function folderWith(files = {}, folder = fs.mkdtempSync(join(scratch, 'a case-'))) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(folder, name)), { recursive: true });
    fs.writeFileSync(join(folder, name), text, { mode: text.startsWith('#!') ? 0o755 : 0o644 });
  }
  return folder;
}

const home = folderWith({
  '.gitconfig':
    '[user]\nname = Test\nemail = test@example.com\n[init]\ndefaultBranch = main\n[maintenance]\nauto = false\n',
});
beforeEach(() => {
  const own = Object.keys(process.env).filter((name) => /^(?:GIT_|GITHUB_|XDG_|CLAUDE_|CODEX_)/.test(name));
  for (const name of own) vi.stubEnv(name, undefined);
  vi.stubEnv('HOME', home).stubEnv('USERPROFILE', home).stubEnv('GIT_CONFIG_NOSYSTEM', '1');
});
afterEach(() => vi.unstubAllEnvs());

/** A git repository with one commit. */
export function repoWith(files, config = {}) {
  const dir = folderWith(files);
  const git = (...args) => execFileSync('git', args, { cwd: dir, encoding: 'utf8', stdio: 'pipe' }).trimEnd();
  const commit = (more = {}) => {
    folderWith(more, dir);
    git('add', '-A');
    git('commit', '-qm', 'Work');
  };
  git('init', '-q', '--template=');
  for (const [name, value] of Object.entries(config)) git('config', name, value);
  commit();
  return {
    dir,
    git,
    commit,
    write: (more) => folderWith(more, dir),
    read: (name) => fs.readFileSync(join(dir, name), 'utf8'),
    state: () => [git('status', '--porcelain', '--branch'), git('diff', 'HEAD'), git('for-each-ref')],
    /** What the built command prints with `--json`. */
    json: (...args) => JSON.parse(spawnSync(process.execPath, [CLI, ...args, '--json'], { cwd: dir }).stdout),
  };
}
