import { describe, expect, it } from 'vitest';
import { transforms } from '../../transforms/index.ts';
import { planned } from '../support/plan.ts';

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
`;
const TREE = {
  'api/AGENTS.md': AGENTS,
  'api/CLAUDE.md': CLAUDE,
  'api/docs/style.md': '- Name files in kebab case.\n',
  'web/CLAUDE.md': '- Test in a browser.\n',
};

/** Plans with one more transform, which spoils the merge of one folder. */
function spoiled(spoil) {
  const folder = (draft) => draft.folder === 'api' && spoil(draft);
  return planned(TREE, { using: [...transforms, { id: 'faulty', start: () => ({ folder }) }] });
}

const edit =
  (side, from, to = '') =>
  (draft) => {
    expect(draft[side][0].text).toContain(from);
    draft[side][0].text = draft[side][0].text.replace(from, to);
  };
const both =
  (...spoilers) =>
  (draft) => {
    for (const spoil of spoilers) spoil(draft);
  };

describe('the verifier', () => {
  it('passes the plan that loses nothing', () => {
    expect(spoiled(() => {})).toMatchObject({ left: [], changes: { length: 4 } });
  });

  it.each([
    ['drops a rule of CLAUDE.md', edit('shared', '- Use 2 spaces.\n'), 'api/CLAUDE.md', 5],
    ['drops a rule of AGENTS.md', edit('shared', '- Commit secrets.\n'), 'api/AGENTS.md', 9],
    ['drops half a rule', edit('shared', '  Then run the formatter.\n'), 'api/CLAUDE.md', 3],
    ['changes one character', edit('shared', '2 spaces', '4 spaces'), 'api/CLAUDE.md', 5],
    ['puts a word before a rule', edit('shared', 'Use 2', 'Never Use 2'), 'api/CLAUDE.md', 5],
    ['drops a table row', edit('shared', '| make | builds |\n'), 'api/CLAUDE.md', 9],
    ['drops a comment in code', edit('shared', '# as the deploy user\n'), 'api/CLAUDE.md', 12],
    ['drops a Claude-only rule', edit('claude', '- Use plan mode for schema changes.\n'), 'api/CLAUDE.md', 21],
    ['drops an import', edit('claude', '@docs/style.md\n'), 'api/CLAUDE.md', 17],
    ['breaks the path of an import', edit('claude', '@docs/', '@../docs/'), 'api/docs/style.md', 1],
    [
      'hides a rule in a comment',
      edit('shared', '- Use 2 spaces.\n', '\n<!--\n\n- Use 2 spaces.\n\n-->\n'),
      'api/CLAUDE.md',
      5,
    ],
    [
      'moves a rule under the opposite heading',
      both(edit('shared', '- Use 2 spaces.\n'), edit('shared', '- Commit', '- Use 2 spaces.\n- Commit')),
      'api/CLAUDE.md',
      5,
    ],
    [
      'moves a shared rule to where only Claude Code reads it',
      both(
        edit('shared', '- Commit secrets.\n'),
        edit('claude', '## Claude', '## Never\n\n- Commit secrets.\n\n## Claude'),
      ),
      'api/AGENTS.md',
      9,
    ],
    [
      'calls a rule a workaround',
      both(edit('shared', '- Use 2 spaces.\n'), ({ dropped }) =>
        dropped.push({ path: 'api/CLAUDE.md', text: 'Use 2 spaces.', because: 'workaround' }),
      ),
      'api/CLAUDE.md',
      undefined,
    ],
  ])('stops the folder, and only that one, of a plan that %s', (_, spoil, path, line) => {
    const { left, changes } = spoiled(spoil);
    expect(left.map((note) => [note.kind, note.path, note.line])).toEqual([['unverified', path, line]]);
    expect(changes.map((change) => change.path)).toEqual(['web/AGENTS.md', 'web/CLAUDE.md']);
  });
});
