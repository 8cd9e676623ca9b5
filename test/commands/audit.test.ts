import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { CONFLICT, link, packages, Repo, RULES, repoWith, STUB } from '../support/repo.ts';

const GUIDE = `# Orchard

## Commands

- Build the whole tree with \`make all\`.
- Never push to the release branch.
- Keep lines under 100 characters.
- Generated clients live in src/generated/api.ts and are rebuilt by CI.

Review every migration by hand. Ask the data team before dropping a column.

| Task | Owner |
| --- | --- |
| Rotate the signing keys | Security team |
| Renew the domain | Operations team |

1. Tag the commit.
2. Upload the archive to the mirror.

\`\`\`sh
pnpm install --frozen-lockfile
pnpm test # all packages
\`\`\`

## Backend

- Validate input at the edge.

## Never

- Store secrets in the repository.

## Billing

- Round amounts to whole cents.

## Shipping

- Print labels in landscape.
`;
const MIGRATED = { 'AGENTS.md': GUIDE, 'CLAUDE.md': STUB };
const fatesOf = ({ rules }) => rules.map(({ fate, text }) => [fate, text]);
const edited = (...pairs) => pairs.reduce((text, [from, to]) => text.replace(from, to), GUIDE);
const auditOf = (before, after) => repoWith(before).write(after).json('audit');
const moved = (line, heading) => edited([`${line}\n`, ''], [`${heading}\n\n`, `${heading}\n\n${line}\n`]);

describe('audit', () => {
  it.each([
    ['a bullet', '- Keep lines under 100 characters.'],
    ['a row of a table', '| Renew the domain | Operations team |'],
    ['a step', '2. Upload the archive to the mirror.'],
  ])('finds %s that is lost, and nothing else', async (_, line) => {
    const result = await auditOf(MIGRATED, { 'AGENTS.md': edited([`${line}\n`, '']) });
    expect(result).toMatchObject({ code: 1, status: 'failed', added: [] });
    expect(result.rules).toMatchObject([
      { fate: 'lost', path: 'AGENTS.md', text: line, line: GUIDE.split('\n').indexOf(line) + 1 },
    ]);
  });

  it.each([
    [/make all/, edited(['`make all`', '`make`'])],
    [/make all/, edited(['`make all`', '`cmake all`'])],
    [/make all/, edited(['`make all`', '`make all --ignore-errors`'])],
    [/100/, edited(['100', '1000'])],
    [/api\.ts/, edited(['src/generated/api.ts', 'src/api.ts'])],
    [/negation is gone/, edited(['Never push', 'Push'])],
    [/negation is new/, edited(['Keep lines', 'Do not keep lines'])],
    [/adds “unless”/, edited(['release branch.', 'release branch unless in a hurry.'])],
    [/adds “may”/, edited(['- Round amounts', '- You may round amounts'])],
    [/Ask the data team/, edited([' Ask the data team before dropping a column.', ''])],
    [/frozen-lockfile/, edited([' --frozen-lockfile', ''])],
    [/no longer stands under “Backend”/, edited(['## Backend', '## Frontend'])],
    [/now stands under “Backend”/, moved('- Keep lines under 100 characters.', '## Backend')],
    [/negation is gone/, edited(['## Never', '## Always'])],
    [/from “Billing” to “Shipping”/, moved('- Round amounts to whole cents.', '## Shipping')],
  ])('finds a rule that is weakened: %s', async (why, text) => {
    const { code, rules } = await auditOf(MIGRATED, { 'AGENTS.md': text });
    expect([code, rules]).toMatchObject([
      1,
      [{ fate: 'weakened', why: expect.stringMatching(why), counterpart: { path: 'AGENTS.md' } }],
    ]);
  });

  it.each([
    ['wrapping and line ends', edited(['the whole tree', 'the\n  whole tree']).replaceAll('\n', '\r\n')],
    ['a byte order mark and other markers', `\uFEFF${GUIDE.replace(/^- /gm, '* ')}`],
    ['another heading for a subject', edited(['## Commands', '## Daily work'], ['## Billing', '## Invoices'])],
    ['other numbers for the steps', edited(['1. Tag', '1. Fetch.\n2. Tag'], ['2. Upload', '3. Upload'])],
  ])('says nothing of %s', async (_, text) => {
    expect(await auditOf(MIGRATED, { 'AGENTS.md': text })).toMatchObject({ code: 0, rules: [] });
  });

  it.each([
    ['other words', [['Build the whole tree with `make all`', 'Run `make all` to build the tree']]],
    [
      'a paragraph as two bullets',
      [['Review every migration by hand. Ask', '- Review each migration by hand.\n- Ask']],
    ],
    ['a negation from the heading', [['## Never\n\n- Store', '## Secrets\n\n- Do not store']]],
    ['a scope from the heading', [['## Backend\n\n- Validate', '## Input\n\n- In the backend, validate']]],
    ['code as bullets', [[/```sh[^`]*```/, '- `pnpm install --frozen-lockfile`\n- `pnpm test` tests all packages']]],
  ])('pairs a rule with its new text: %s', async (_, pairs) => {
    const result = await auditOf(MIGRATED, { 'AGENTS.md': edited(...pairs) });
    expect(result).toMatchObject({ code: 0, rules: [{ fate: 'reworded' }], added: [] });
  });

  it('does not take a rule for its neighbour in the list', async () => {
    const list = '## Checks\n\n- Run the unit tests of the parser before each commit.\n';
    const result = await auditOf(
      { 'AGENTS.md': `${list}- Run the unit tests of the printer before each commit.\n` },
      { 'AGENTS.md': list },
    );
    expect(result.rules).toMatchObject([{ fate: 'lost', line: 4 }]);
  });

  it('lists new text', async () => {
    const { code, added } = await auditOf(MIGRATED, { 'AGENTS.md': `${GUIDE}- Weigh each parcel.\n` });
    expect([code, added]).toMatchObject([0, [{ path: 'AGENTS.md', text: '- Weigh each parcel.' }]]);
  });

  it.each([
    [
      'a pointer',
      { 'CLAUDE.md': RULES },
      { 'AGENTS.md': RULES, 'CLAUDE.md': 'Read AGENTS.md first.\n' },
      /reach Claude Code\./,
    ],
    ['the import', { 'AGENTS.md': RULES }, { 'AGENTS.md': '# Orchard\n', 'CLAUDE.md': STUB + RULES }, /reach Codex\./],
    [
      'a link',
      { 'AGENTS.md': RULES },
      { 'AGENTS.md': 'See [more](docs/more.md).\n', 'docs/more.md': RULES },
      /docs\/more\.md.*Claude Code and Codex/,
    ],
    ['a subfolder', { 'AGENTS.md': RULES }, { 'AGENTS.md': '# Orchard\n', 'web/AGENTS.md': RULES }, /web\/AGENTS\.md/],
    [
      "Codex's limit",
      { 'AGENTS.md': RULES },
      { 'AGENTS.md': `<!-- ${'x'.repeat(33_000)} -->\n\n${RULES}` },
      /reach Codex\./,
    ],
    [
      'a file that Gemini CLI does not read',
      { 'GEMINI.md': RULES },
      { 'GEMINI.md': null, 'AGENTS.md': RULES },
      /Gemini CLI/,
    ],
  ])('finds the rules behind %s', async (_, before, after, why) => {
    const { code, rules } = await auditOf(before, after);
    expect([code, rules]).toMatchObject([1, Array(3).fill({ fate: 'unreached', why: expect.stringMatching(why) })]);
  });

  it('counts text for Claude Code for it alone', async () => {
    const own = '## Claude Code\n\n- Use plan mode for schema changes.\n';
    const result = await auditOf(
      { 'AGENTS.md': `${RULES}\n${own}` },
      { 'AGENTS.md': RULES, 'CLAUDE.md': `${STUB}\n${own}` },
    );
    expect(result).toMatchObject({ code: 0, rules: [], totals: { kept: 4 } });
  });

  it('follows rules between folders', async () => {
    const [own, same] = ['- Version every route.\n', '- Keep functions short.\n'];
    const before = { 'AGENTS.md': same, 'api/AGENTS.md': own + same };
    expect(await auditOf(before, { 'api/AGENTS.md': own })).toMatchObject({ code: 0, rules: [] });
    expect((await auditOf(before, { 'AGENTS.md': same + own, 'api/AGENTS.md': same })).rules).toMatchObject([
      { fate: 'weakened', why: 'It now also applies outside api.' },
    ]);
    const renamed = repoWith(before);
    renamed.git('mv', 'api', 'service');
    expect(await renamed.json('audit')).toMatchObject({ code: 0, rules: [] });
  });

  it('takes a rule in a file that git ignores for lost', async () => {
    const result = await auditOf(
      { 'AGENTS.md': RULES, '.gitignore': 'CLAUDE.md\n' },
      { 'AGENTS.md': null, 'CLAUDE.md': RULES },
    );
    expect(fatesOf(result).map(([fate]) => fate)).toEqual(['lost', 'lost', 'lost']);
  });

  it('keeps to its folder', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'api/AGENTS.md': '- Version every route.\n' }).write({
      'AGENTS.md': '',
    });
    expect([(await repo.json('audit', 'api')).code, (await repo.json('audit')).code]).toEqual([0, 1]);
  });

  it('shows the worst first, with a word diff and the trailer that then accepts it', async () => {
    const repo = repoWith(MIGRATED);
    repo.git('switch', '-qc', 'tidy');
    repo.commit({
      'AGENTS.md': edited(['whole tree', 'entire tree'], ['100', '120'], ['- Print labels in landscape.\n', '']),
    });
    const { stdout, code } = await repo.cli('audit');
    expect(stdout).toMatch(
      /^Lost \(1\)\n {2}AGENTS\.md:\d+\n.*Print labels[\s\S]*Weakened[\s\S]*\[-100-\] ?\{\+120\+\}[\s\S]*Reworded[\s\S]*failed/,
    );
    const trailers = stdout.match(/Dropped-rule: \w+/g);
    expect([code, trailers.length]).toEqual([1, 2]);
    repo.commit({}, `Tidy\n\n${trailers[0]}\n${trailers[1]} The formatter allows it.`);
    expect(fatesOf(await repo.json('audit')).map(([fate]) => fate)).toEqual(['reworded', 'accepted', 'lost']);
    repo.commit({}, `Tidy\n\n${trailers[0]} We print no labels.`);
    expect(await repo.json('audit')).toMatchObject({ code: 0, totals: { accepted: 2 } });
  });

  it('accepts a whole section, and no other', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES });
    repo.git('switch', '-qc', 'tidy');
    const [{ sections }] = (await repo.write({ 'AGENTS.md': '# Orchard\n' }).json('audit')).rules;
    repo.commit({}, `Tidy\n\nDropped-rule: ${sections[0].id} They are in the README.`);
    expect(fatesOf(await repo.json('audit')).map(([fate]) => fate)).toEqual(['accepted', 'accepted', 'lost']);
  });

  it("shows users' text as text", async () => {
    const repo = repoWith({ 'AGENTS.md': '::error::Stop \u001B[2J now, @team.\n' }).write({ 'AGENTS.md': '' });
    const { stdout } = await repo.cli('audit', '--summary-file', '../summary.md');
    expect(stdout).toContain('\\::error::Stop \\u{1b}[2J');
    expect(repo.read('../summary.md')).toContain('`::error::Stop \\u{1b}[2J now, @team.`');
  });

  it.each([
    ['many packages', packages(10), []],
    ['an answer that drops a rule', CONFLICT, ['--prefer', 'agents']],
    ['an answer, with a message of its own', CONFLICT, ['--prefer', 'claude', '--message', 'Move']],
    [
      'a loss that the run reports',
      { 'CLAUDE.md': RULES, '.junie/guidelines.md': '- Sort the imports by name.\n' },
      [],
    ],
    ['a link', { 'CLAUDE.md': RULES, 'AGENTS.md': link('CLAUDE.md') }, ['--layout', 'native']],
  ])('passes a migration of %s', async (name, files, args) => {
    const repo = repoWith(files);
    await repo.migrate(...args);
    const { code, totals } = await repo.json('audit');
    expect([code, totals.accepted]).toEqual([0, /answer|loss/.test(name) ? 1 : 0]);
  });

  it('says what it cannot compare', async () => {
    const repo = repoWith(MIGRATED).commit({ 'README.md': 'Orchard\n' });
    await repo.expectRefusal(['audit', '--since', 'v9'], /has no commit v9\. Name a commit/);
    await repo.expectRefusal(['audit', '--since', '--output=x'], /has no commit --output=x/);
    await repo.expectRefusal(['audit', '--summary-file', 'AGENTS.md'], /would overwrite/);
    await new Repo(MIGRATED).expectRefusal(['audit'], /not in a git repository/);
    const clone = new Repo();
    clone.git('clone', '-q', '--depth=1', `file://${repo.root}`, '.');
    await clone.expectRefusal(['audit', '--since', 'HEAD~1'], /shallow.*git fetch --unshallow/);
    repo.write({ 'AGENTS.md': Buffer.from('- Caf\xe9\n', 'latin1') });
    await repo.expectRefusal(['audit'], /AGENTS\.md: It cannot be read: it is not UTF-8/);
  });
});

describe('audit, on the ways in which people rewrite', () => {
  it('does not pass a short rule for another that shares two words with it', async () => {
    const { rules } = await auditOf(
      { 'AGENTS.md': '- Run formatters before type checks.\n' },
      { 'AGENTS.md': '- Type checks run in CI.\n' },
    );
    expect(rules).toMatchObject([{ fate: 'weakened', why: 'Much of it is no longer said.' }]);
  });

  it('finds a condition that is dropped', async () => {
    const rule = '- Never merge into `stable`';
    const { rules } = await auditOf({ 'AGENTS.md': `${rule}, except for a fix.\n` }, { 'AGENTS.md': `${rule}.\n` });
    expect(rules).toMatchObject([{ fate: 'weakened', why: 'The new wording lacks “except”.' }]);
  });

  it('takes numbered labels that become headings for no rules', async () => {
    const before = '1. Packages\n   - Install with `uv add <package>`.\n2. Quality\n   - Type every function.\n';
    const after = '## Packages\n\n- Install with `uv add {name}`.\n\n## Quality\n\n- Type every function.\n';
    expect(fatesOf(await auditOf({ 'AGENTS.md': before }, { 'AGENTS.md': after }))).toEqual([
      ['reworded', '   - Install with `uv add <package>`.'],
    ]);
  });
});

it.each([
  'Claude must follow the instructions in the ticket.',
  'Give Claude the context of the ticket.',
  'Instructions for Claude: use tabs.',
])('does not take a deleted rule for a banner: %s', async (rule) => {
  const repo = repoWith({ 'CLAUDE.md': `- Sort the imports.\n\n${rule}\n` });
  repo.write({ 'CLAUDE.md': '- Sort the imports.\n' });
  expect((await repo.json('audit')).rules).toMatchObject([{ fate: 'lost', text: rule }]);
});

describe('audit, on a deleted sentence that names the other file', () => {
  const fatesWithout = async (sentence, rest = '') => {
    const repo = repoWith({ 'AGENTS.md': '- Sort the imports.\n', 'CLAUDE.md': `${sentence}${rest}\n` });
    repo.write({ 'CLAUDE.md': `@AGENTS.md\n\n${rest}\n` });
    return (await repo.json('audit')).rules.map(({ fate }) => fate);
  };

  it.each([
    'Review AGENTS.md every quarter.',
    '- Read AGENTS.md aloud at each standup.',
    'Link AGENTS.md from the wiki.',
    'Lee AGENTS.md en voz alta.',
  ])('finds a rule lost: %s', async (rule) => {
    expect(await fatesWithout(rule)).toEqual(['lost']);
  });

  it("passes a link to another agent's file whose rules have moved in", async () => {
    const path = '.github/copilot-instructions.md';
    const repo = repoWith({ 'AGENTS.md': `See [${path}](${path}) for the instructions.\n`, [path]: '- Use tabs.\n' });
    await repo.migrate('--agents', 'all');
    expect(await repo.json('audit')).toMatchObject({ rules: [] });
    expect(repo.read('AGENTS.md')).toBe('- Use tabs.\n');
  });

  it('finds a paragraph weakened by the loss of such a rule', async () => {
    expect(await fatesWithout('Review AGENTS.md every quarter. ', 'Squash the commits of a branch.')).toEqual([
      'weakened',
    ]);
  });

  it.each([
    'Read AGENTS.md first.',
    '> **Note:** See [AGENTS.md](./AGENTS.md) for the conventions.',
    '<!-- See AGENTS.md -->',
    '@import AGENTS.md',
    'Keep AGENTS.md and CLAUDE.md identical.',
    'Lee AGENTS.md.',
  ])('passes the workaround: %s', async (sentence) => {
    expect(await fatesWithout(sentence)).toEqual([]);
  });
});

it('finds no new rules in a copy that has not changed', async () => {
  const repo = repoWith({ 'AGENTS.md': '- Use tabs.\n', 'GEMINI.md': '- Use tabs.\n' });
  expect(await repo.json('audit')).toMatchObject({ rules: [], added: [] });
});

it('compares with the branch main, although a tag has that name', async () => {
  const repo = repoWith({ 'AGENTS.md': '- Use tabs.\n' });
  repo.git('tag', 'main');
  repo.write({ 'AGENTS.md': '- Use tabs.\n- Squash the commits.\n' });
  repo.git('commit', '-qam', 'Add a rule');
  repo.write({ 'AGENTS.md': '- Use tabs.\n' });
  expect((await repo.json('audit')).rules).toMatchObject([{ fate: 'lost' }]);
});

it('names a file whose old text is missing from the clone', async () => {
  const repo = repoWith({ 'AGENTS.md': '- Use tabs.\n', 'api/AGENTS.md': '- Log errors.\n' });
  const oid = repo.git('rev-parse', 'HEAD:AGENTS.md').trim();
  repo.git('switch', '-qc', 'work');
  repo.write({ 'AGENTS.md': '- Use spaces.\n', 'api/AGENTS.md': '- Log all errors.\n' });
  repo.git('commit', '-qam', 'Reword');
  rmSync(repo.path(`.git/objects/${oid.slice(0, 2)}/${oid.slice(2)}`));
  await repo.expectRefusal(['audit'], /does not have the stored text of AGENTS\.md/);
});
