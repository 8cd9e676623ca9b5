import { describe, expect, it } from 'vitest';
import { change } from '../../src/plan/proposal.ts';
import { verifyFolder } from '../../src/plan/verifier/index.ts';
import { untouchedTree } from '../../src/tree/tree.ts';
import { transforms } from '../../transforms/index.ts';
import { filesOf, planned, snapshotOf } from '../support/plan.ts';
import { STUB } from '../support/repo.ts';

const AGENTS = '# Orchard\n\n## Do\n\n- Keep functions short.\n\n## Never\n\n- Commit secrets.\n';
const CLAUDE = `## Do

- Sort the imports.
  Then run the formatter.
- Use 2 spaces.

| Tool | Use |
| --- | --- |
| make | builds |

\`\`\`sh
make clean
# as the deploy user
make all
\`\`\`

@docs/style.md

## Claude Code

- Use plan mode for schema changes.

## Reply in Korean
`;
const TREE = {
  'api/AGENTS.md': AGENTS,
  'api/CLAUDE.md': CLAUDE,
  'api/docs/style.md': '- Name files in kebab case.\n',
  'web/CLAUDE.md': '- Test in a browser.\n',
};

/** Plans with one more transform, which spoils the merge of one folder with replacements in its files. */
function spoiled(replacements, removals = []) {
  const edits = (folder) =>
    replacements.map(([name, from, text = '']) => {
      const path = `api/${name}.md`;
      const start = folder.files.entry(path).text.indexOf(from);
      expect(start).not.toBe(-1);
      return { path, start, end: start + from.length, text };
    });
  const checkFolder = (folder) => (folder.path === 'api' ? [change(undefined, edits(folder), { removals })] : []);
  return planned(TREE, { using: [...transforms, { id: 'faulty', messages: {}, checkFolder }] });
}

const asWorkaround = (text, replacement) => [{ text, replacement, because: 'workaround' }];
const SPACES = ['AGENTS', '- Use 2 spaces.\n'];
const KOREAN = ['AGENTS', '## Reply in Korean\n'];

describe('the verifier', () => {
  it('passes the plan that loses nothing', () => {
    expect(spoiled([])).toMatchObject({ leftForYou: [], changes: { length: 4 } });
  });

  it.each([
    ['drops a rule of CLAUDE.md', [SPACES], 'CLAUDE.md:5'],
    ['drops a rule of AGENTS.md', [['AGENTS', '- Commit secrets.\n']], 'AGENTS.md:9'],
    ['drops half a rule', [['AGENTS', '  Then run the formatter.\n']], 'CLAUDE.md:3'],
    ['changes one character', [['AGENTS', '2 spaces', '4 spaces']], 'CLAUDE.md:5'],
    ['puts a word before a rule', [['AGENTS', 'Use 2', 'Never Use 2']], 'CLAUDE.md:5'],
    ['drops a table row', [['AGENTS', '| make | builds |\n']], 'CLAUDE.md:7'],
    ['drops a comment in code', [['AGENTS', '# as the deploy user\n']], 'CLAUDE.md:11'],
    ['drops a Claude-only rule', [['CLAUDE', '- Use plan mode for schema changes.\n']], 'CLAUDE.md:21'],
    ['drops an import', [['CLAUDE', '@docs/style.md\n']], 'CLAUDE.md:17'],
    ['breaks the path of an import', [['CLAUDE', '@docs/', '@../docs/']], 'CLAUDE.md:17'],
    ['drops a heading', [KOREAN], 'CLAUDE.md:23'],
    ['hides a rule in a comment', [[...SPACES, '\n<!--\n\n- Use 2 spaces.\n\n-->\n']], 'CLAUDE.md:5'],
    [
      'moves a rule under the opposite heading',
      [SPACES, ['AGENTS', '- Commit', '- Use 2 spaces.\n- Commit']],
      'CLAUDE.md:5',
    ],
    [
      'moves a shared rule to where only Claude Code reads it',
      [
        ['AGENTS', '- Commit secrets.\n'],
        ['CLAUDE', '## Claude', '## Never\n\n- Commit secrets.\n\n## Claude'],
      ],
      'AGENTS.md:9',
    ],
    ['calls a rule a workaround', [SPACES], 'CLAUDE.md:5', asWorkaround('Use 2 spaces.')],
    [
      'calls a narrower rule a rewording',
      [['AGENTS', 'Use 2', 'Use only 2']],
      'CLAUDE.md:5',
      asWorkaround('Use 2 spaces.', 'Use only 2 spaces.'),
    ],
    ['calls a heading a frame', [KOREAN], 'CLAUDE.md:23', asWorkaround('## Reply in Korean')],
    [
      'calls a new rule a rewording',
      [['AGENTS', '2 spaces', 'tabs']],
      'CLAUDE.md:5',
      asWorkaround('Use 2 spaces.', 'Use tabs.'),
    ],
  ])('stops the folder, and only that one, of a plan that %s', (_, replacements, place, removals) => {
    const { leftForYou, changes } = spoiled(replacements, removals);
    expect(leftForYou.map(({ kind, path, line }) => `${kind} ${path}:${line}`)).toEqual([`unverified api/${place}`]);
    expect(changes.map(({ path }) => path)).toEqual(['web/AGENTS.md', 'web/CLAUDE.md']);
  });

  it('takes a rule for what a pointer said of itself only in an AGENTS.md that was one', () => {
    const rule = 'Never duplicate a migration here.';
    const edit = { path: 'AGENTS.md', entry: { kind: 'file', text: '- Sort the imports.\n' } };
    const checkFolder = () => [change(undefined, [edit], { removals: asWorkaround(rule) })];
    const { leftForYou } = planned(
      { 'AGENTS.md': `- Sort the imports.\n\n${rule}\n`, 'CLAUDE.md': 'Read AGENTS.md.\n' },
      { using: [...transforms, { id: 'faulty', messages: {}, checkFolder }] },
    );
    expect(leftForYou).toMatchObject([{ kind: 'unverified', path: 'AGENTS.md', line: 3 }]);
  });

  it('gives every block one fate', () => {
    const { accounts } = planned({
      'AGENTS.md': '# Orchard\n\n- Keep functions short.\n',
      'CLAUDE.md':
        '# CLAUDE.md\n\nRead AGENTS.md first. Sign each commit.\n\n---\n\n- Keep functions short.\n- Sort the imports.\n- Use plan mode.\n',
    });
    expect(
      accounts.get('.').fates.map(({ kind, from, to }) => `${from.path}:${from.line} ${kind} ${to?.path ?? ''}`.trim()),
    ).toEqual([
      'AGENTS.md:1 kept AGENTS.md',
      'AGENTS.md:3 kept AGENTS.md',
      'CLAUDE.md:1 dropped',
      'CLAUDE.md:3 reworded AGENTS.md',
      'CLAUDE.md:7 duplicate AGENTS.md',
      'CLAUDE.md:8 moved AGENTS.md',
      'CLAUDE.md:9 kept CLAUDE.md',
    ]);
  });
});

const fence = (command) => `\`\`\`sh\n${command}\n\`\`\`\n`;

describe('a result in which every line survives', () => {
  it.each([
    [
      'a bullet gains a lead-in',
      'Shun these.\n\n- rm -rf\n',
      '- Run the linter.\n',
      'Shun these.\n\n- rm -rf\n- Run the linter.\n',
    ],
    ['a bullet loses its lead-in', '- Lint.\n', 'On Fridays:\n\n- Deploy.\n', '- Lint.\n- Deploy.\n\nOn Fridays:\n'],
    ['a bullet gains a parent', '- In tests:\n', '- Log.\n', '- In tests:\n  - Log.\n'],
    [
      'a heading turns into its opposite',
      '## ✅ Style\n\n- Pure.\n',
      '## ❌ Style\n\n- Globals.\n',
      '## ✅ Style\n\n- Pure.\n- Globals.\n',
    ],
    [
      'a subsection changes its parent',
      '## Web\n\n### Tests\n\n- A.\n',
      '## API\n\n### Tests\n\n- B.\n',
      '## Web\n\n### Tests\n\n- A.\n- B.\n\n## API\n',
    ],
    [
      'a command comes between a sentence and its own',
      `Start it.\n\n${fence('up')}`,
      `Wipe it.\n\n${fence('wipe')}`,
      `Start it.\n\n${fence('wipe')}\n${fence('up')}\nWipe it.\n`,
    ],
    ['two procedures fuse', '1. Tag.\n2. Push.\n', '1. Revert.\n', '1. Tag.\n2. Push.\n\n1. Revert.\n'],
    [
      'a label leads to the other definition',
      'See [style][1].\n\n[1]: https://a.test\n',
      'See [runbook][1].\n\n[1]: https://b.test\n',
      'See [style][1].\n\nSee [runbook][1].\n\n[1]: https://a.test\n[1]: https://b.test\n',
    ],
    [
      'a footnote stays behind',
      '- Lint.\n',
      '- Use tabs[^y].\n\n[^y]: Not in YAML.\n',
      '- Lint.\n- Use tabs[^y].\n',
      '\n[^y]: Not in YAML.\n',
    ],
  ])('is refused where %s', (_, agents, claude, merged, below = '') => {
    const tree = untouchedTree(snapshotOf({ 'AGENTS.md': agents, 'CLAUDE.md': claude }));
    const after = filesOf({ 'AGENTS.md': merged, 'CLAUDE.md': STUB + below });
    expect(verifyFolder(tree, '.', after, [], true)).toMatchObject({ reason: expect.any(String) });
    expect(planned({ 'AGENTS.md': agents, 'CLAUDE.md': claude })).toMatchObject({
      leftForYou: [],
      changes: expect.arrayContaining([expect.anything()]),
    });
  });

  it('is refused where a relative link is not respelled for its new folder', () => {
    const text = '- Follow [this](style.md).\n';
    const files = { '.claude/style.md': 'Short lines.\n', '.claude/CLAUDE.md': text };
    const after = filesOf({ '.claude/style.md': 'Short lines.\n', 'AGENTS.md': text, 'CLAUDE.md': STUB });
    expect(verifyFolder(untouchedTree(snapshotOf(files)), '.', after, [], true)).toMatchObject({
      path: '.claude/CLAUDE.md',
      line: 1,
    });
  });

  it('passes after a formatter has been over it', () => {
    const tree = untouchedTree(snapshotOf({ 'CLAUDE.md': '* Be *brief*.\n\nTool|Use\n-|-\nmake|builds\n' }));
    const after = filesOf({
      'AGENTS.md': '- Be _brief_.\n\n| Tool | Use    |\n| ---- | ------ |\n| make | builds |\n',
      'CLAUDE.md': STUB,
    });
    expect(verifyFolder(tree, '.', after, [], true).fates).toHaveLength(2);
  });
});
