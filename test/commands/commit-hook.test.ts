import { describe, expect, it } from 'vitest';
import { CLI, finished, RULES, repoWith, STUB } from '../support/repo.ts';

const NEW_RULE = '- Fake the weather service.\n';
const DRIFT = { 'CLAUDE.md': `${STUB}\n${NEW_RULE}` };
const MEND = ['--strict', '--yes', '--no-commit', '--allow-dirty'];

const guarded = (files = {}) =>
  repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': STUB, 'src/a.txt': 'a\n', ...files }).hook(
    'pre-commit',
    `exec "${process.execPath}" "${CLI}" --check --strict`,
  );

const git = (repo, args, cwd) => finished(repo.start('git', args, { cwd, env: { GIT_EDITOR: ':' } }));
const commit = (repo, ...args) => git(repo, ['commit', '-qm', 'Work', ...args]);

describe('--check --strict in a commit hook', () => {
  it('stops a commit that takes a rule out of one file and not into the other', async () => {
    const repo = guarded(DRIFT);
    await repo.migrate(...MEND);
    const { code, stderr } = await commit(repo, '--', 'CLAUDE.md');
    expect(stderr).toMatch(/^AGENTS.md:1: The commit changes this folder's rules, but/);
    expect(code).toBe(1);
    expect((await commit(repo)).code).toBe(0);
    expect(repo.git('show', 'HEAD:AGENTS.md')).toContain(NEW_RULE.trim());
  });

  it('lets such a commit through where the file that it lacks accepts that', async () => {
    const repo = guarded({ ...DRIFT, 'AGENTS.md': `<!-- migrate-agents-md accept not-migrated -->\n\n${RULES}` });
    await repo.migrate(...MEND);
    expect((await commit(repo, '--', 'CLAUDE.md')).code).toBe(0);
  });

  it('stops drift that is only staged, and lets the work tree through', async () => {
    const repo = guarded().write({ ...DRIFT, 'src/a.txt': 'b\n' });
    repo.git('add', '-A');
    repo.write({ 'CLAUDE.md': STUB });
    expect((await commit(repo)).stderr).toMatch(/^CLAUDE.md:1: The commit changes/);
    expect((await commit(repo, '-a')).code).toBe(0);
  });

  it('lets part of the edits to AGENTS.md through, beside a private rules file', async () => {
    const repo = guarded().write({ 'AGENTS.md': RULES + NEW_RULE });
    repo.git('add', '-A');
    repo.write({ 'AGENTS.md': `${RULES + NEW_RULE}- Sort imports.\n`, '.claude/rules/mine.md': '- Use plan mode.\n' });
    expect((await commit(repo)).code).toBe(0);
  });

  it('prints a command that works from the subfolder where the user stands', async () => {
    const repo = guarded().write(DRIFT);
    const { stderr } = await git(repo, ['commit', '-qam', 'Work'], 'src');
    const [, command] = /`migrate-agents-md (.*)`/.exec(stderr);
    expect((await repo.cli(...command.split(' '), { cwd: 'src' })).code).toBe(0);
    expect((await git(repo, ['commit', '-qam', 'Work'], 'src')).code).toBe(0);
  });

  it('prints a command that works during a merge', async () => {
    const repo = guarded();
    repo.git('switch', '-qc', 'side');
    repo.write(DRIFT).git('commit', '-qnam', 'Drift');
    repo.git('switch', '-q', 'main');
    repo.git('merge', '-q', '--no-ff', '--no-commit', 'side');
    expect((await git(repo, ['merge', '--continue'])).stderr).toContain(`migrate-agents-md ${MEND.join(' ')}`);
    await repo.migrate(...MEND);
    expect(await git(repo, ['merge', '--continue'])).toMatchObject({ code: 0, stderr: 'No drift.\n' });
    expect(repo.git('grep', '-l', 'weather', 'HEAD')).toBe('HEAD:AGENTS.md');
  });

  it('prints a command that marks no conflict as resolved', async () => {
    const repo = guarded().write({ ...DRIFT, 'AGENTS.md': `${RULES}- Use tabs.\n` });
    repo.git('stash', '-q');
    repo.write({ 'AGENTS.md': `${RULES}- Log in JSON.\n` }).git('commit', '-qnam', 'Log');
    expect((await git(repo, ['stash', 'pop'])).code).toBe(1);
    await repo.expectRefusal(MEND, 'AGENTS.md has an unresolved conflict.');
  });
});
