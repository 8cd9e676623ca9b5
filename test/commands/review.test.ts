import { describe, expect, it } from 'vitest';
import { CONFLICT, link, POINTER, packages, RULES, repoWith, STUB } from '../support/repo.ts';
import { Terminal } from '../support/terminal.ts';

const TYPICAL = {
  'packages/cart/package.json': '{}',
  ...CONFLICT,
  'api/AGENTS.md': '- Every route needs a test.\n',
  'api/CLAUDE.md': link('AGENTS.md'),
};

async function treeOfYes(files, ...args) {
  const repo = repoWith(files);
  await repo.migrate(...args);
  return repo.git('rev-parse', 'HEAD^{tree}');
}

describe('the interactive run', () => {
  it('gives the tree of --yes for Enter at each of at most three prompts', async () => {
    const repo = repoWith(TYPICAL);
    const terminal = new Terminal(repo);
    expect(await terminal.enterThroughout()).toBe(0);
    expect(terminal.prompts).toBe(3);
    expect(repo.git('rev-parse', 'HEAD^{tree}')).toBe(await treeOfYes(TYPICAL));
    expect(repo.git('branch', '--show-current')).toBe('migrate-agents-md');
    expect(terminal.output).toContain('\u001B[32m+@AGENTS.md');
  });

  it('opens on the new AGENTS.md, and asks about a link with a folder and what each choice costs', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES, 'AGENTS.md': { link: 'CLAUDE.md' }, 'web/package.json': '{}' });
    const terminal = new Terminal(repo);
    expect(await terminal.enterThroughout()).toBe(0);
    expect(terminal.screen).toMatch(
      /in a subfolder, such as web[\s\S]*Add a symlink\. [\s\S]*Add no symlink\. [\s\S]*Delete CLAUDE\.md\. /,
    );
    expect(terminal.screen.match(/(?<=^diff --git a\/)\S+/gm)).toEqual(['AGENTS.md', 'CLAUDE.md', '.claude/CLAUDE.md']);
  });

  it('deletes CLAUDE.md for that answer', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES, 'web/package.json': '{}' });
    const terminal = new Terminal(repo);
    await terminal.answer('down', 'down', 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.tree()).toEqual({ 'AGENTS.md': RULES, 'web/package.json': '{}' });
  });

  it('marks the differing words, and keeps to 80 columns, without colour', async () => {
    const terminal = new Terminal(repoWith(TYPICAL), [], { NO_COLOR: '1' });
    await terminal.enterThroughout();
    expect(terminal.screen).toContain('`[-pnpm-] test`');
    expect(terminal.screen).toContain('`{+npm+} test`');
    expect(terminal.output).not.toMatch(/\[3\dm/);
    const lines = terminal.screen.split('\n').filter((line) => !/[?✔…]/.test(line));
    expect(lines.filter((line) => line.length > 80)).toEqual([]);
  });

  it.each([
    ["AGENTS.md's version", ['down'], RULES],
    ["CLAUDE.md's version", ['down', 'down'], RULES.replace('pnpm', 'npm')],
    ['both', ['down', 'down', 'down'], RULES.replace('test`.\n', 'test`.\n- Test with `npm test`.\n')],
  ])('keeps %s of a conflict', async (_, keys, agents) => {
    const repo = repoWith(CONFLICT);
    const terminal = new Terminal(repo);
    await terminal.answer(...keys, 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.tree()).toEqual({ 'AGENTS.md': agents, 'CLAUDE.md': STUB });
  });

  it('takes a new wording, and saves it for --answers', async () => {
    const repo = repoWith(CONFLICT);
    const terminal = new Terminal(repo, ['--save-answers', '../answers.json']);
    await terminal.answer('down', 'down', 'down', 'down', 'enter');
    await terminal.answer(/New version: .*test/, ' Twice.', 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.read('AGENTS.md')).toBe(RULES.replace('test`.', 'test`. Twice.'));
    const other = repoWith(CONFLICT);
    await other.migrate('--answers', repo.path('../answers.json'));
    expect(other.tree()).toEqual(repo.tree());
  });

  it('brings in the layout that is chosen', async () => {
    const repo = repoWith(TYPICAL);
    const terminal = new Terminal(repo);
    await terminal.answer('enter');
    await terminal.answer('down', 'enter');
    await terminal.enterThroughout();
    expect(repo.git('rev-parse', 'HEAD^{tree}')).toBe(await treeOfYes(TYPICAL, '--layout', 'import'));
  });

  it.each([0, 1, 2])('changes nothing on Ctrl-C after %i answers', async (answers) => {
    const repo = repoWith(TYPICAL);
    const before = repo.state();
    const terminal = new Terminal(repo);
    while (terminal.prompts < answers) await terminal.answer('enter');
    await terminal.answer('interrupt');
    expect(await terminal.exit).toBe(130);
    expect(terminal.screen).toContain('Nothing was changed.');
    expect(repo.state()).toEqual(before);
  });

  it('changes nothing on a no', async () => {
    const repo = repoWith(POINTER);
    const before = repo.state();
    const terminal = new Terminal(repo);
    await terminal.answer('n', 'enter');
    expect(await terminal.exit).toBe(130);
    expect(repo.state()).toEqual(before);
  });

  it.each(['CLAUDE.md', 'AGENTS.md'])('stops when %s is edited during the review', async (name) => {
    const repo = repoWith(POINTER);
    const terminal = new Terminal(repo);
    await terminal.prompt();
    const edited = repo.write({ [name]: '- A late rule.\n' }).state();
    expect(await terminal.enterThroughout()).toBe(2);
    expect(terminal.screen).toContain(`${name} has changed since it was read.`);
    expect(repo.state()).toEqual(edited);
  });

  it('stops when HEAD moves during the review', async () => {
    const repo = repoWith(POINTER);
    const terminal = new Terminal(repo);
    await terminal.prompt();
    const moved = repo.commit({ 'new.txt': 'new\n' }).state();
    expect(await terminal.enterThroughout()).toBe(2);
    expect(terminal.screen).toContain('HEAD has changed since it was read.');
    expect(repo.state()).toEqual(moved);
  });

  it('offers to merge the text below a working import', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': `${STUB}\n## Style\n\n- Name files in kebab case.\n` });
    const terminal = new Terminal(repo);
    await terminal.answer('down', 'enter');
    await terminal.enterThroughout();
    expect(repo.tree()).toEqual({ 'AGENTS.md': `${RULES}- Name files in kebab case.\n`, 'CLAUDE.md': STUB });
  });

  it('offers to go on although CI compares the two files', async () => {
    const workflow = 'on: push\njobs:\n  check:\n    steps:\n      - run: diff AGENTS.md CLAUDE.md\n';
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': RULES, '.github/workflows/ci.yml': workflow });
    const terminal = new Terminal(repo);
    await terminal.answer('down', 'enter');
    await terminal.enterThroughout();
    expect(terminal.screen).toContain('.github/workflows/ci.yml:5');
    expect(repo.read('CLAUDE.md')).toBe(STUB);
  });

  it('asks before undo', async () => {
    const repo = repoWith(POINTER);
    const before = repo.state();
    await repo.migrate();
    const terminal = new Terminal(repo, ['undo']);
    expect(await terminal.enterThroughout()).toBe(0);
    expect(terminal.screen).toContain('Restore 1 file and remove the branch migrate-agents-md?');
    expect(repo.state()).toEqual(before);
  });
});

describe('a suggestion', () => {
  const FILES = {
    'CLAUDE.md': RULES,
    'CONTRIBUTING.md': 'The rules are in CLAUDE.md.\n',
    'README.md': 'Follow CLAUDE.md.\n',
  };

  it('is shown, and Enter does not take it', async () => {
    const repo = repoWith(FILES);
    const terminal = new Terminal(repo, [], { NO_COLOR: '1' });
    expect(await terminal.enterThroughout()).toBe(0);
    expect(terminal.screen).toMatch(/Follow \[-CLAUDE-\]\.md\.\s+Follow \{\+AGENTS\+\}\.md\./);
    expect(repo.git('rev-parse', 'HEAD^{tree}')).toBe(await treeOfYes(FILES));
  });

  it('is made for the file that is ticked, and saved for --answers', async () => {
    const repo = repoWith(FILES);
    const terminal = new Terminal(repo, ['--save-answers', '../answers.json']);
    await terminal.answer('down', 'space', 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.tree()).toMatchObject({
      'CONTRIBUTING.md': FILES['CONTRIBUTING.md'],
      'README.md': 'Follow AGENTS.md.\n',
    });

    const other = repoWith(FILES);
    const { suggestions } = await other.json(
      '--yes',
      '--accept-suggestions',
      '--answers',
      repo.path('../answers.json'),
    );
    expect(other.tree()).toEqual(repo.tree());
    expect(suggestions).toMatchObject([
      { path: 'CONTRIBUTING.md', accepted: false },
      {
        path: 'README.md',
        accepted: true,
        edits: [{ line: 1, before: 'Follow CLAUDE.md.', after: 'Follow AGENTS.md.' }],
      },
    ]);
  });
});

describe('an answer that drops text', () => {
  const section = (heading, word, count) =>
    `## ${heading}\n\n${Array.from({ length: count }, (_, at) => `- ${word} ${at}.\n`).join('')}`;

  it('gives the length of a long block, which counts as one rule', async () => {
    const tree = Array.from({ length: 20 }, (_, at) => `barn-${at}/\n`).join('');
    const repo = repoWith({
      'AGENTS.md': section('Project structure', 'Shed', 2),
      'CLAUDE.md': `## Repository layout\n\n\`\`\`\n${tree}\`\`\`\n`,
    });
    const terminal = new Terminal(repo, [], { PAGER: 'cat' });
    await terminal.prompt();
    expect(terminal.screen).toContain("Keep AGENTS.md's text: drops 1 rule in 23 lines");
    expect(await terminal.enterThroughout()).toBe(0);
  });

  it.each([30, 300])('shows all %i lines of it first, and counts them', async (count) => {
    const repo = repoWith({
      'AGENTS.md': section('Project structure', 'Shed', 2),
      'CLAUDE.md': section('Repository layout', 'Barn', count),
    });
    const terminal = new Terminal(repo, [], { PAGER: 'cat' });
    await terminal.prompt();
    expect(terminal.screen.match(/- Barn \d+\./g)).toHaveLength(count);
    expect(terminal.screen).toContain(`Keep AGENTS.md's text: drops ${count} rules`);
    await terminal.answer('down', 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.git('log', '-1', '--format=%B').replace(/\s+/g, ' ')).toContain(
      `Dropped ${count} rules in favour of what you chose`,
    );
  });

  it('shows what one answer for many questions drops, before it counts', async () => {
    const rules = (tool) => ['Test', 'Build', 'Lint'].map((job) => `## ${job}\n\n- ${job} with ${tool}.\n`).join('\n');
    const repo = repoWith({ 'AGENTS.md': rules('pnpm'), 'CLAUDE.md': rules('npm') });
    const terminal = new Terminal(repo);
    await terminal.answer('down', 'down', 'enter');
    await terminal.prompt();
    expect(terminal.screen).toMatch(/That answer drops this text:[\s\S]*Lint with npm\.[\s\S]*Drop 3 rules\?/);
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.read('CLAUDE.md')).toBe(STUB);
  });
});

describe('a large review', () => {
  const inPackages = (count, filesOf) =>
    Object.fromEntries(
      Array.from({ length: count }, (_, at) =>
        Object.entries(filesOf(at)).map(([name, text]) => [`c${at}/${name}`, text]),
      ).flat(),
    );

  it('asks the same conflict once, and shows one line for each kind of change', async () => {
    const files = { ...packages(100), ...inPackages(30, () => CONFLICT) };
    const repo = repoWith(files);
    const terminal = new Terminal(repo);
    await terminal.enterThroughout();
    expect(terminal.prompts).toBe(2);
    expect(terminal.screen).toContain('20 folders: CLAUDE.md is a symbolic link. For example:');
    expect(terminal.screen).toContain('Planning…');
    expect(repo.git('rev-parse', 'HEAD^{tree}')).toBe(await treeOfYes(files));
  });

  it('takes one answer for many different conflicts', async () => {
    const conflict = (at) => ({
      'AGENTS.md': `- Test part ${at} with pnpm.\n`,
      'CLAUDE.md': `- Test part ${at} with npm.\n`,
    });
    const terminal = new Terminal(repoWith(inPackages(30, conflict)));
    expect(await terminal.enterThroughout()).toBe(0);
    expect(terminal.screen).toContain('There are 30 conflicts');
    expect(terminal.prompts).toBe(2);
  });

  it('sends a long diff to the pager, and leaves out a folder', async () => {
    const repo = repoWith({ ...POINTER, ...inPackages(20, () => POINTER) });
    const terminal = new Terminal(repo, [], { PAGER: 'cat > ../paged' });
    await terminal.answer('down', 'down', 'enter');
    await terminal.answer('down', 'down', 'down', 'down', 'enter');
    await terminal.answer('enter');
    await terminal.answer('down', 'space', 'enter');
    expect(await terminal.enterThroughout()).toBe(0);
    expect(repo.read('../paged').match(/diff --git/g)).toHaveLength(21);
    expect([repo.read('c0/CLAUDE.md'), repo.read('c1/CLAUDE.md')]).toEqual([POINTER['CLAUDE.md'], STUB]);
  });
});
