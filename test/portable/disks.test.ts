// What the disks of Windows and macOS do, brought about with git's settings and with injected errors.

import fs from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { delimiter, join } from 'node:path';
import { afterEach, describe, expect, it, vi } from 'vitest';
import { apply, diagnose, plan, undo } from '../../src/index.ts';
import { findProgram, trustedPath, withSlashes } from '../../src/io/programs.ts';
import { folderWith, IS_WINDOWS, POINTER, RULES, repoWith, STUB } from '../support/portable.ts';

const { platform } = process;
const actAs = (value) => Object.defineProperty(process, 'platform', { value });
const migrate = async (options) => apply(await plan(options));

/** Makes a function of `fs` fail, some number of times, for the paths that match. */
function failing(syscall, code, path, times = Infinity) {
  const original = fs[`${syscall}Sync`];
  const failures = [];
  const call = (...args) => {
    if (failures.length >= times || !path.test(args.at(-1))) return original(...args);
    failures.push(args.at(-1));
    throw Object.assign(new Error(code), { code, syscall });
  };
  vi.spyOn(fs, `${syscall}Sync`).mockImplementation(call);
  vi.spyOn(fs.promises, syscall).mockImplementation(async (...args) => call(...args));
  syncBuiltinESMExports();
  return failures;
}

afterEach(() => {
  actAs(platform);
  vi.restoreAllMocks();
  syncBuiltinESMExports();
});

describe('a file that another program has open', () => {
  it.each([
    ['rename', 'EPERM', /CLAUDE\.md$/],
    ['rename', 'EACCES', /journal\.json$/],
    ['unlink', 'EBUSY', /CLAUDE\.md$/],
  ])('is waited for when %s fails with %s', async (syscall, code, path) => {
    const { dir, git } = repoWith(POINTER);
    const failures = failing(syscall, code, path, 3);
    expect(await migrate({ dir, layout: syscall === 'unlink' ? 'native' : 'import' })).toMatchObject({
      status: 'committed',
    });
    expect(failures).toHaveLength(3);
    expect(git('status', '--porcelain')).toBe('');
  });

  it('ends the run, with everything put back, if it stays open', async () => {
    const { dir, state } = repoWith({ 'CLAUDE.md': RULES });
    const before = state();
    failing('rename', 'EPERM', /CLAUDE\.md$/);
    await expect(migrate({ dir })).rejects.toMatchObject({ remedy: expect.stringContaining('Close any program') });
    expect(state()).toEqual(before);
  });
});

describe('a system without symbolic links', () => {
  it('is refused with a remedy that works', async () => {
    const { dir, git, read, state } = repoWith(POINTER, { 'core.symlinks': 'true' });
    const before = state();
    failing('symlink', 'EPERM', /./);
    await expect(migrate({ dir, layout: 'linked' })).rejects.toMatchObject({
      message: expect.stringContaining('.claude/CLAUDE.md is to be a symbolic link'),
      remedy: expect.stringContaining('git config core.symlinks false'),
    });
    expect(state()).toEqual(before);

    git('config', 'core.symlinks', 'false');
    await migrate({ dir, layout: 'linked' });
    expect(git('ls-tree', 'HEAD', '.claude/CLAUDE.md')).toMatch(/^120000 /);
    expect([read('.claude/CLAUDE.md'), git('status', '--porcelain')]).toEqual(['../AGENTS.md', '']);
  });

  it("is migrated and undone with Git for Windows' usual settings", async () => {
    const config = { 'core.symlinks': 'false', 'core.autocrlf': 'true', 'core.ignorecase': 'true' };
    const { dir, git, read, state } = repoWith(
      { 'AGENTS.md': RULES.replaceAll('\n', '\r\n'), 'CLAUDE.md': 'AGENTS.md' },
      { ...config, 'core.filemode': 'false' },
    );
    git('update-index', '--cacheinfo', `120000,${git('rev-parse', ':CLAUDE.md')},CLAUDE.md`);
    git('commit', '-qm', 'Link');
    const before = state();
    await migrate({ dir });
    expect(git('ls-tree', 'HEAD', 'CLAUDE.md')).toMatch(/^100644 /);
    expect([read('CLAUDE.md'), `${git('show', 'HEAD:CLAUDE.md')}\n`]).toEqual(['@AGENTS.md\r\n', STUB]);
    expect(await plan({ dir })).toMatchObject({ status: 'nothing-to-do' });
    await undo({ dir });
    expect(state()).toEqual(before);
  });
});

describe('a disk that ignores letter case', () => {
  it('keeps a branch whose name differs only in case', async () => {
    const { dir, git } = repoWith(POINTER, { 'core.ignorecase': 'true' });
    git('branch', 'Migrate-Agents-MD');
    await expect(migrate({ dir })).rejects.toThrow('The branch Migrate-Agents-MD already exists.');
  });

  it('gets no second spelling of a name', async () => {
    const { dir, read } = repoWith({ 'agents.md': RULES, 'CLAUDE.md': '- Be brief.\n' }, { 'core.ignorecase': 'true' });
    expect(await migrate({ dir })).toMatchObject({ status: 'nothing-to-do', left: [{ path: 'agents.md' }] });
    expect(read('agents.md')).toBe(RULES);
  });

  it.runIf(fs.existsSync(join(folderWith({ a: '' }), 'A')))(
    'has no file overwritten under another spelling',
    async () => {
      const { dir } = repoWith({ ...POINTER, 'README.md': 'Orchard.\n' });
      await expect(plan({ dir, summaryFile: join(dir, 'readme.md') })).rejects.toThrow('would overwrite');
    },
  );
});

describe('programs on Windows', () => {
  it('are found as .exe or .cmd, in the order of the PATH', () => {
    const [npm, native] = [folderWith({ claude: '#!', 'claude.cmd': '#!' }), folderWith({ 'claude.exe': '#!' })];
    actAs('win32');
    expect(findProgram('claude', [npm, native])).toBe(join(npm, 'claude.cmd'));
    expect(findProgram('claude', [native, npm])).toBe(join(native, 'claude.exe'));
  });

  it('are not taken from the repository, however its folder is spelled', () => {
    const [root, tools] = [folderWith(), folderWith()];
    vi.stubEnv('PATH', [join(root.toUpperCase(), 'bin'), `"${tools}"`].join(delimiter));
    expect(trustedPath(withSlashes(root))).toEqual([tools]);
  });

  it.runIf(IS_WINDOWS)('tell their version from a path with signs that a shell would act on', async () => {
    const tools = join(folderWith({ 'a&b ^! (c)/claude.cmd': '@echo 2.1.300\r\n' }), 'a&b ^! (c)');
    vi.stubEnv('PATH', tools);
    expect(await diagnose({ dir: folderWith() })).toMatchObject({ clientVersion: { number: '2.1.300' } });
  });
});
