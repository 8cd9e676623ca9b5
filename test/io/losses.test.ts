import fs from 'node:fs';
import { describe, expect, it } from 'vitest';
import {
  CLI,
  CONFLICT,
  finished,
  hookSettings,
  link,
  POINTER,
  programAt,
  RULES,
  repoWith,
  STUB,
} from '../support/repo.ts';
import { Terminal } from '../support/terminal.ts';

const MORE = `${RULES}- Sign every commit.\n`;
const committed = (repo, path) => `${repo.git('show', `HEAD:${path}`)}\n`;

describe('what a plan relies on is what is committed', () => {
  it.each([
    ['in the work tree', () => {}],
    ['staged', (repo) => repo.git('add', 'AGENTS.md')],
    ['assumed unchanged', (repo) => repo.git('update-index', '--assume-unchanged', 'AGENTS.md')],
  ])('with a duplicate whose other copy is only %s', async (_, hide) => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': MORE }).write({ 'AGENTS.md': MORE });
    hide(repo);
    const before = repo.state();
    await repo.expectRefusal(['--yes'], 'uncommitted edits in AGENTS.md');
    const { stdout: patch } = await repo.cli('--dry-run');
    await repo.migrate('--allow-dirty');
    expect([committed(repo, 'AGENTS.md'), committed(repo, 'CLAUDE.md')]).toEqual([MORE, STUB]);
    expect(repo.treeAfter(patch, 'main')).toBe(repo.git('rev-parse', 'HEAD^{tree}'));
    await repo.cli('undo', '--yes');
    expect(repo.state()).toEqual(before);
  });

  it('with a duplicate in the third file that AGENTS.md links to', () =>
    repoWith({ 'RULES.md': RULES, 'AGENTS.md': link('RULES.md'), 'CLAUDE.md': MORE })
      .write({ 'RULES.md': MORE })
      .expectRefusal(['--yes'], 'uncommitted edits in RULES.md'));

  it('with a hook that only an uncommitted import replaces', () =>
    repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': '', '.claude/settings.json': hookSettings('cat AGENTS.md') })
      .write({ 'CLAUDE.md': STUB })
      .expectRefusal(['--yes'], 'uncommitted edits in CLAUDE.md'));

  it.each([[[]], [['-N']]])('with a stub for an AGENTS.md that is only added (%j)', async (flags) => {
    const repo = repoWith({ 'CLAUDE.md': POINTER['CLAUDE.md'] }).write({ 'AGENTS.md': RULES });
    repo.git('add', ...flags, 'AGENTS.md');
    const [before, status] = [repo.state(), repo.git('status', '--porcelain')];
    await repo.expectRefusal(['--yes'], 'uncommitted edits in AGENTS.md');
    await repo.migrate('--allow-dirty');
    expect(committed(repo, 'AGENTS.md')).toBe(RULES);
    await repo.cli('undo', '--yes');
    expect([repo.state(), repo.git('status', '--porcelain')]).toEqual([before, status]);
  });

  it('but not an edit to an AGENTS.md that a pointer only leads to', async () => {
    const repo = repoWith(POINTER).write({ 'AGENTS.md': MORE });
    await repo.expectPromises();
    expect(committed(repo, 'AGENTS.md')).toBe(RULES);
  });

  it.each([
    ['only committed', 'all:\n\tcp CLAUDE.md AGENTS.md\n', 'all:\n\ttrue\n', false],
    ['committed, with its removal staged', 'all:\n\tcp CLAUDE.md AGENTS.md\n', 'all:\n\ttrue\n', true],
    ['only in the work tree', 'all:\n\ttrue\n', 'all:\n\tcp CLAUDE.md AGENTS.md\n', false],
  ])('with a sync command that is %s', async (_, inHead, onDisk, isStaged) => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': RULES, Makefile: inHead }).write({ Makefile: onDisk });
    if (isStaged) repo.git('add', '-A');
    expect(await repo.json('--yes')).toMatchObject({
      status: 'nothing-to-do',
      left: [{ kind: 'sync', path: 'Makefile', line: 2 }],
    });
  });

  it('refuses --allow-dirty where a rule is only staged', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES }).write({ 'CLAUDE.md': MORE });
    repo.git('add', '-A');
    await repo
      .write({ 'CLAUDE.md': RULES })
      .expectRefusal(['--yes', '--allow-dirty'], 'staged version of CLAUDE.md has text that is not in the work tree');
  });
});

describe('a commit hook that changes the files', () => {
  // The names are put together, so that no search can find them.
  const NAMES = 'a=AGENTS; c=CLAUDE; e=md';
  const OVERWRITE = `${NAMES}; cat $c.$e > $a.$e`;
  const COPIES = { 'AGENTS.md': RULES, 'CLAUDE.md': RULES, 'notes.txt': 'one\n', 'mine.txt': 'one\n' };

  it.each([
    ['pre-commit', `${OVERWRITE}; git add $a.$e`],
    ['pre-commit', OVERWRITE],
    ['pre-commit', `${OVERWRITE}; echo two > notes.txt; echo new > made.txt; git add -A`],
    ['pre-commit', `${NAMES}; git rm -q $a.$e`],
    ['post-commit', OVERWRITE],
    ['post-commit', `[ -n "$AGAIN" ] && exit; ${OVERWRITE}; AGAIN=1 git commit -qam Again`],
  ])('is rolled back whole where it loses a rule (%#)', async (name, code) => {
    for (const isStaged of [false, true]) {
      const repo = repoWith(COPIES).hook(name, code).write({ 'mine.txt': 'edited\n', 'loose.txt': 'mine\n' });
      if (isStaged) repo.git('add', 'mine.txt');
      await repo.expectRefusal(['--yes'], /A commit hook changed the files so that a rule would be lost\. AGENTS\.md/);
    }
  });

  describe('as a formatter', () => {
    const withCode = (hook) =>
      repoWith({ 'CLAUDE.md': `${RULES}\n\`\`\`js\nconst a={b:'c'}\n\`\`\`\n` }).hook(
        'pre-commit',
        `${NAMES}; prettier() { ${programAt('sed')} "$1" $a.$e > .git/new; cat .git/new > $a.$e; git add $a.$e; }; prettier '${hook}'`,
      );

    it('passes, also where it formats a code block', async () => {
      const repo = withCode('s/a={.*/a = { b: "c" };/; s/^- /* /');
      expect(await repo.json('--yes')).toMatchObject({ alteredByHook: ['AGENTS.md'] });
      expect(repo.read('AGENTS.md')).toContain('a = { b: "c" };');
    });

    it('is named in the remedy where it does more', () =>
      withCode('s/const/let/').expectRefusal(['--yes'], /"```js" would not reach .* If prettier did that/));
  });

  it('is rolled back whole where it then rejects the commit', () =>
    repoWith(COPIES)
      .hook('pre-commit', `${OVERWRITE}; echo two > notes.txt; git add -u; exit 1`)
      .expectRefusal(['--yes'], 'rejected the commit'));

  it('is undone whole where it loses nothing', async () => {
    const repo = repoWith(COPIES).hook(
      'pre-commit',
      `${NAMES}; echo >> $a.$e; echo two > notes.txt; echo new > made.txt; git add -A`,
    );
    const before = repo.state();
    expect((await repo.json('--yes')).alteredByHook.sort()).toEqual(['AGENTS.md', 'made.txt', 'notes.txt']);
    await repo.cli('undo', '--yes');
    expect(repo.state()).toEqual(before);
  });

  it('is found before the run where it names the files, also under core.hooksPath', async () => {
    const repo = repoWith(COPIES).write({ '../hooks/post-merge': '#!/bin/sh\ncp CLAUDE.md AGENTS.md\n' });
    repo.git('config', 'core.hooksPath', repo.path('../hooks'));
    expect(await repo.json('--yes')).toMatchObject({
      status: 'nothing-to-do',
      left: [{ path: repo.path('../hooks/post-merge'), line: 2 }],
    });
  });
});

describe('a report file', () => {
  const FILES = { ...POINTER, 'README.md': '# Orchard\n', 'out.md': link('AGENTS.md'), 'api/x.txt': '' };

  it.each([
    'AGENTS.md',
    './api/../CLAUDE.md',
    'out.md',
    'api/AGENTS.md',
    'GEMINI.md',
    '.claude/settings.json',
    'README.md',
    '.git/config',
  ])('never takes the place of %s', async (path) => {
    const repo = repoWith(FILES);
    await repo.expectRefusal(['--dry-run', '--summary-file', path], '--summary-file would overwrite');
    await repo.expectRefusal(['--yes', '--save-answers', path], '--save-answers would overwrite');
  });

  it('nor of the answers', () =>
    repoWith(FILES).expectRefusal(
      ['--yes', '--save-answers', 'a.json', '--summary-file', './a.json'],
      'would overwrite the answers file',
    ));

  it('replaces its own earlier output, also where that is tracked', async () => {
    const repo = repoWith(CONFLICT);
    const args = ['--dry-run', '--save-answers', 'answers.json', '--summary-file', 'pr.md'];
    await repo.cli(...args);
    expect((await repo.commit().cli(...args)).code).toBe(0);
  });
});

describe('output that nobody gets', () => {
  it.skipIf(!fs.existsSync('/dev/full')).each([
    ['--dry-run', 2, 'main'],
    ['--yes', 0, 'migrate-agents-md'],
  ])('is reported for %s, whose exit code tells whether anything changed', async (flag, code, branch) => {
    const repo = repoWith(POINTER);
    expect(await finished(repo.start('sh', ['-c', `node '${CLI}' ${flag} > /dev/full`]))).toMatchObject({
      code,
      text: expect.stringContaining('The output cannot be written: the disk is full'),
    });
    expect(repo.git('branch', '--show-current')).toBe(branch);
  });

  it('keeps a long patch whole where the summary goes into the same slow pipe', async () => {
    const rules = Array.from({ length: 2000 }, (_, at) => `- Release part ${at} of the product from CI.\n`).join('');
    const repo = repoWith({ 'AGENTS.md': rules, 'CLAUDE.md': rules });
    const { stdout: patch } = await repo.cli('--dry-run');
    const { stdout } = await finished(repo.start('sh', ['-c', `node '${CLI}' --dry-run 2>&1 | { sleep 2; cat; }`]));
    expect(patch.length).toBeGreaterThan(1 << 16);
    expect(stdout.startsWith(patch)).toBe(true);
  });

  it('is no failure where the reader has seen enough', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES });
    await finished(repo.start('sh', ['-c', `{ node '${CLI}' --dry-run; echo $? > ../code; } | true`]));
    expect(repo.read('../code')).toBe('0\n');
  });

  it('is shown again after a pager that fails', async () => {
    const terminal = new Terminal(
      repoWith({ 'CLAUDE.md': Array.from({ length: 60 }, (_, at) => `- Rule ${at}.\n`).join('') }),
      [],
      { PAGER: 'false' },
    );
    await terminal.enterThroughout();
    expect(terminal.screen).toContain('+- Rule 59.');
  });

  it("is not the lot of --check --json in the migration's own commit", async () => {
    const repo = repoWith({ ...POINTER, 'api/CLAUDE.md': RULES }).hook(
      'pre-commit',
      `node '${CLI}' --check --json > ../seen`,
    );
    await repo.migrate('api');
    expect(JSON.parse(repo.read('../seen'))).toMatchObject({ version: 1, status: 'nothing-to-do' });
  });
});

describe('git and the system as they are documented', () => {
  it('works with files that are named like revisions', async () => {
    const repo = repoWith({ ...POINTER, HEAD: 'x\n', main: 'x\n', 'migrate-agents-md': 'x\n' });
    const before = repo.state();
    await repo.migrate();
    expect((await repo.cli('undo', '--yes')).code).toBe(0);
    expect(repo.state()).toEqual(before);
  });

  it('creates files that git takes with core.safecrlf', async () => {
    const repo = repoWith({ ...POINTER, 'api/AGENTS.md': RULES }, { 'core.autocrlf': 'true', 'core.safecrlf': 'true' });
    await repo.expectPromises();
    expect([repo.read('api/CLAUDE.md'), committed(repo, 'api/CLAUDE.md')]).toEqual(['@AGENTS.md\r\n', STUB]);
  });

  it('is not stopped by a post-checkout hook that fails', async () => {
    const repo = repoWith(POINTER).hook('post-checkout', 'exit 2');
    await repo.expectPromises();
    expect(repo.git('rev-parse', '--abbrev-ref', '@{-1}')).toBe('main');
  });

  it('does not call a checkout sparse once that is switched off', async () => {
    const repo = repoWith(POINTER);
    repo.git('sparse-checkout', 'set', 'src');
    repo.git('sparse-checkout', 'disable');
    expect((await repo.migrate()).text).not.toContain('sparse');
  });

  it("gives a CI runner none of a rule's commands", async () => {
    const repo = repoWith({
      'AGENTS.md': '- Say ##[warning]hi with pnpm.\n',
      'CLAUDE.md': '::error::x\n\n---\n\n- Say ##[warning]hi with npm.\n',
      '::a ##[group]/CLAUDE.md': RULES,
    });
    const env = { GITHUB_ACTIONS: 'true' };
    for (const args of [['--check'], ['--check', '--json'], ['--dry-run', '--json']])
      expect((await repo.cli(...args, { env })).text).not.toContain('##[');
    const { stdout, stderr } = await repo.cli('--dry-run', { env });
    expect(stderr).not.toMatch(/##\[|^\s*::/m);
    expect(stdout).toMatch(/^::stop-commands::([\w-]{36})\n[\s\S]*\n::\1::\n$/);
    await repo.migrate();
    expect(repo.treeAfter(stdout, 'main')).toBe(repo.git('rev-parse', 'HEAD^{tree}'));
  });

  it('runs no git that the repository brings', async () => {
    const fake = '#!/bin/sh\n: > ../ran\n';
    const repo = repoWith({ ...POINTER, git: fake, 'node_modules/.bin/git': fake });
    await repo.migrate({ env: { PATH: `.::${repo.path('node_modules/.bin')}:${repo.env.PATH}` } });
    expect(fs.existsSync(repo.path('../ran'))).toBe(false);
  });
});
