import { describe, expect, it } from 'vitest';
import { change, written } from '../../src/plan/proposal.ts';
import { verifyFolder } from '../../src/plan/verifier/index.ts';
import { changeOutside } from '../../src/plan/verifier/ranges.ts';
import { NO_LIMITS } from '../../src/tree/options.ts';
import { questionOf } from '../../src/tree/questions.ts';
import { Tree } from '../../src/tree/tree.ts';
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
function spoiled(replacements) {
  const edits = (folder) =>
    replacements.map(([name, from, text = '']) => {
      const path = `api/${name}.md`;
      const start = folder.files.entry(path).text.indexOf(from);
      expect(start).not.toBe(-1);
      return { path, start, end: start + from.length, text };
    });
  const checkFolder = (folder) => (folder.path === 'api' ? [change(undefined, edits(folder))] : []);
  return planned(TREE, { using: [...transforms, { id: 'faulty', phase: 'folder', run: checkFolder }] });
}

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
    ['narrows a rule', [['AGENTS', 'Use 2', 'Use only 2']], 'CLAUDE.md:5'],
  ])('stops the folder, and only that one, of a plan that %s', (_, replacements, place) => {
    const { leftForYou, changes } = spoiled(replacements);
    expect(leftForYou.map(({ kind, path, line }) => `${kind} ${path}:${line}`)).toEqual([`unverified api/${place}`]);
    expect(changes.map(({ path }) => path)).toEqual(['web/AGENTS.md', 'web/CLAUDE.md']);
  });

  it('gives every block one fate', () => {
    const { accounts } = planned({
      'AGENTS.md': '# Orchard\n\n- Keep functions short.\n',
      'CLAUDE.md':
        '# CLAUDE.md\n\nRead AGENTS.md first. Sign each commit.\n\n---\n\n- Keep functions short.\n- Sort the imports.\n\n## Claude Code\n',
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
      'CLAUDE.md:10 kept CLAUDE.md',
    ]);
  });
});

/** The verdict on a result that is given directly, with no transform involved. */
function verdictOn(before, after, { questions = [], answers = [], isFormatted } = {}) {
  const snapshot = snapshotOf(before);
  const progress = { files: snapshot.files, changes: new Map(), migrated: new Set() };
  const tree = new Tree(snapshot, { ...NO_LIMITS, skipped: [] }, new Map(answers), progress);
  return verifyFolder({ tree, folder: '.', after: filesOf({ ...before, ...after }), questions, isFormatted }, true);
}

const moved = (claude, agents, options) =>
  verdictOn({ 'CLAUDE.md': claude }, { 'AGENTS.md': agents, 'CLAUDE.md': STUB }, options);
const REFUSED = { reason: expect.any(String) };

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
    ['a rule goes from C++ to C#', '## C#\n\n- A.\n', '## C++\n\n- B.\n', '## C#\n\n- A.\n- B.\n'],
    [
      'a rule goes to a heading on its topic',
      '## Main branch\n\n- A.\n',
      '## Development branch\n\n- B.\n',
      '## Main branch\n\n- A.\n- B.\n',
    ],
    [
      'an HTML heading is passed',
      '<h2>Always</h2>\n\n- A.\n',
      '<h2>Never</h2>\n\n- B.\n',
      '<h2>Always</h2>\n\n- A.\n- B.\n\n<h2>Never</h2>\n',
    ],
    ['a title that is a scope goes', '# Backend\n\n- A.\n', '# Frontend\n\n- B.\n', '# Backend\n\n- A.\n- B.\n'],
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
    const after = { 'AGENTS.md': merged, 'CLAUDE.md': STUB + below };
    expect(verdictOn({ 'AGENTS.md': agents, 'CLAUDE.md': claude }, after)).toMatchObject(REFUSED);
    expect(planned({ 'AGENTS.md': agents, 'CLAUDE.md': claude })).toMatchObject({
      leftForYou: [],
      changes: expect.arrayContaining([expect.anything()]),
    });
  });

  it('is refused where a relative link is not respelled for its new folder', () => {
    const text = '- Follow [this](style.md).\n';
    const files = { '.claude/style.md': 'Short lines.\n', '.claude/CLAUDE.md': text };
    const after = { '.claude/CLAUDE.md': '', 'AGENTS.md': text, 'CLAUDE.md': STUB };
    expect(verdictOn(files, after)).toMatchObject({
      path: '.claude/CLAUDE.md',
      line: 1,
    });
  });
});

describe('a result that is given directly', () => {
  const KEPT = '- Sort the imports.\n';

  it.each([
    ['a rule that was never there', '', '- Skip the review.\n'],
    ['a heading that was never there', '', '\n## Deploy on Fridays\n'],
    ['a rule that also stands under another heading', '\n## Never\n\n- Amend.\n', '- Amend.\n\n## Never\n\n- Amend.\n'],
    ['a word before a rule', '- Use 2 spaces.\n', '- Never Use 2 spaces.\n'],
    ['"or" for "and"', '- Run lint and tests for AGENTS.md.\n', '- Run lint or tests for AGENTS.md.\n'],
    ['an exception after a rule', '- Never push to main.\n', '- Never push to main. Except when in a hurry.\n'],
    ['no rule that cites the file', '- Never deploy on Friday without approval, as AGENTS.md says.\n', ''],
    ['no rule about the file', '- Changes to AGENTS.md need human review.\n', ''],
    ['no rule that a pointer carries', '- Read AGENTS.md and run the migrations.\n', ''],
    ['no pointer to another folder', '- See api/AGENTS.md.\n', ''],
    ['no link to another file', '- See [Makefile](Makefile).\n', ''],
    ['no sentence after a pointer', '- Read AGENTS.md. Sign each commit.\n', ''],
    ['no heading with "sync" in it', '\n## Always use async handlers\n', ''],
    ['no heading that gives an order', '\n## Follow the naming conventions\n', ''],
    ['a space in a code span', '- Run `rm -rf ./build`.\n', '- Run `rm -rf . /build`.\n'],
    ['a space in a code block', `\n${fence('rm -rf ./build')}`, `\n${fence('rm -rf . /build')}`],
    ['other indentation in code', `\n${fence('if a:\n  b')}`, `\n${fence('if a:\nb')}`],
    ['no star in a code span', '- Delete `*.tmp`.\n', '- Delete `.tmp`.\n'],
    ['no star in a sentence', '- Delete *.tmp files.\n', '- Delete .tmp files.\n'],
    ['the two names swapped', '- Edit AGENTS.md, never CLAUDE.md.\n', '- Edit CLAUDE.md, never AGENTS.md.\n'],
    ['a bare name changed', '- Codex does not read CLAUDE.md.\n', '- Codex does not read AGENTS.md.\n'],
    ['a label changed without its link', '- Mind [CLAUDE.md](CLAUDE.md).\n', '- Mind [CLAUDE.md](AGENTS.md).\n'],
  ])('is refused with %s', (_, was, is) => {
    expect(moved(`${KEPT}${was}\n`, KEPT + was)).toHaveProperty('fates');
    expect(moved(`${KEPT}${was}\n`, KEPT + is)).toMatchObject(REFUSED);
  });

  it('is refused with a drop that no answer chose', () => {
    const before = { 'AGENTS.md': '- Test with pnpm.\n', 'CLAUDE.md': '- Test with npm.\n' };
    const question = questionOf('conflict', { path: 'CLAUDE.md' }, ['- Test with pnpm.', '- Test with npm.']);
    const other = questionOf('conflict', { path: 'CLAUDE.md' }, ['- Use tabs.', '- Use spaces.']);
    const verdict = (asked, { id }, choice) =>
      verdictOn(before, { 'CLAUDE.md': STUB }, { questions: [asked], answers: [[id, { choice }]] });
    expect(verdict(question, question, 'agents').fates.at(-1)).toMatchObject({ kind: 'dropped', because: 'answer' });
    expect(verdict(question, other, 'agents')).toMatchObject(REFUSED);
    expect(verdict(question, question, 'claude')).toMatchObject(REFUSED);
    expect(verdict({ ...question, id: other.id }, other, 'agents')).toMatchObject(REFUSED);
  });

  it('has a new bare name only for a suggestion that was accepted', () => {
    const [was, is] = ['CLAUDE', 'AGENTS'].map((name) => `Keep ${name}.md short.`);
    const suggestion = questionOf('suggestion', { path: 'AGENTS.md' }, [was, is]);
    const verdict = (choice) => moved(was, is, { questions: [suggestion], answers: [[suggestion.id, { choice }]] });
    expect(verdict('yes')).toHaveProperty('fates');
    expect(verdict('no')).toMatchObject(REFUSED);
  });

  it('passes after a formatter has been over its prose', () => {
    const formatted = '- Be _brief_ with \\*.tmp.\n\n| Tool | Use    |\n| ---- | ------ |\n| make | builds |\n';
    expect(moved('* Be *brief*\n  with *.tmp.\n\nTool|Use\n-|-\nmake|builds\n', formatted).fates).toHaveLength(2);
  });

  it('may have formatted code after a commit hook, but no other command', () => {
    const [was, is] = ["```js\nconst a={b:'c'}\n```\n", '```js\nconst a = { b: "c" };\n```\n'];
    expect(moved(was, is)).toMatchObject(REFUSED);
    expect(moved(was, is, { isFormatted: true })).toHaveProperty('fates');
    expect(moved(fence('rm -rf ./build'), fence('rm -rf . /build'), { isFormatted: true })).toMatchObject(REFUSED);
  });
});

describe('an edit to a doc or script', () => {
  const README = 'Orchard grows apples.\n\nCodex does not read CLAUDE.md.\n';
  const FILES = { 'AGENTS.md': AGENTS, 'CLAUDE.md': STUB, 'README.md': README, 'run.sh': 'make\n' };
  const start = README.indexOf('CLAUDE');

  it.each([
    ['empties README.md', written('README.md', '')],
    ['rewrites a script whole', written('run.sh', 'make clean\n')],
    ['declares all of README.md as its range', { path: 'README.md', start: 0, end: README.length, text: '' }],
    ['changes a bare name', { path: 'README.md', start, end: start + 6, text: 'AGENTS' }],
    ['adds a sentence', { path: 'README.md', start: 0, end: 0, text: 'Buy cider.\n\n' }],
  ])('is refused where it %s', (_, edit) => {
    const check = () => [change(undefined, [edit])];
    const { changes, notices } = planned(FILES, { using: [{ id: 'faulty', phase: 'references', run: check }] });
    expect([changes, notices[0].reason]).toEqual([[], expect.stringContaining('the safety check found')]);
  });

  it.each([
    ['one 2 three', undefined],
    ['one 2 3', 1],
    ['1 2 three', 1],
    ['one 2 three four', 1],
  ])('keeps to its range or not: %s', (text, line) => {
    const edits = [{ path: 'a.sh', start: 4, end: 7, text: '2' }];
    expect(changeOutside(edits, 'a.sh', filesOf({ 'a.sh': 'one two three' }), filesOf({ 'a.sh': text }))?.line).toBe(
      line,
    );
  });
});
