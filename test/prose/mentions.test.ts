import { describe, expect, it } from 'vitest';
import { planned } from '../support/plan.ts';

const RULES = '# Orchard\n\n## Testing\n\n- Test with `pnpm test`.\n';
const NESTED = { 'api/CLAUDE.md': '- Version every route.\n' };
const PRODUCT = { 'src/init.ts': "writeFileSync(join(target, 'CLAUDE.md'), text);\n" };

const listedIn = ({ notices }) => notices.filter(({ kind }) => ['stale-mention', 'suggestion'].includes(kind));

/** `text` is the file with every suggestion accepted, and `unasked` as --yes leaves it. */
function after(path, line, more = {}) {
  const tree = {
    'CLAUDE.md': RULES,
    ...NESTED,
    ...more,
    [path]: `${path === 'CLAUDE.md' ? RULES : '# Orchard\n'}\n${line}\n`,
  };
  const [plan, safe] = [planned(tree, { acceptSuggestions: true }), planned(tree)];
  expect([...plan.leftForYou, ...safe.leftForYou]).toEqual([]);
  const [text, unasked] = [plan, safe].map(({ result }) => result[path === 'CLAUDE.md' ? 'AGENTS.md' : path]);
  return { text, unasked, listed: listedIn(plan), suggested: listedIn(safe) };
}

describe("a mention of a user's file", () => {
  it.each([
    ['README.md', '- [Pruning CLAUDE.md](guides/pruning.md): how to keep CLAUDE.md short', {}],
    [
      'README.md',
      'Lesson two moves habits to CLAUDE.md.',
      Object.fromEntries(['SKILL', 'a', 'b', 'c', 'd'].map((name) => [`skills/tutor/${name}.md`, 'On CLAUDE.md.\n'])),
    ],
    ['CLAUDE.md', '- `planner`: Writes routing rules in CLAUDE.md', {}],
  ])('is kept in %s: %s', (path, line, more) => {
    expect(after(path, line, more).text).toContain(line);
  });
});

describe('a section that is named across two lines', () => {
  const rules = {
    'CLAUDE.md': `${RULES}- Keep tests fast.\n- Name them well.\n\n## Planning Ahead\n\n- Use plan mode.\n`,
  };

  it.each([
    ["Mind CLAUDE.md's\nPlanning Ahead.", 'CLAUDE.md'],
    ['Mind CLAUDE.md under planning\nahead.', 'CLAUDE.md'],
    ["Mind CLAUDE.md's\nTesting part.", 'AGENTS.md'],
  ])('keeps the name of its file: %s', (line, name) => {
    expect(after('CONTRIBUTING.md', line, rules).text).toContain(`Mind ${name}`);
  });
});

describe('what AGENTS.md said of the other file', () => {
  it.each(['It mirrors `CLAUDE.md` in plainer words.', 'We keep the harvest notes in [CLAUDE.md](CLAUDE.md).'])(
    'is listed, and not turned on itself: %s',
    (line) => {
      const { text, listed } = after('AGENTS.md', line);
      expect(text).toContain(line);
      expect(listed).toHaveLength(1);
    },
  );
});

describe('a mention of rules that moved', () => {
  it.each([
    'Keep `CLAUDE.md` up to date.',
    'Take the requirements from CLAUDE.md.',
    'Mind the CLAUDE.md Testing section.',
  ])('is renamed for contributors only, where the product has such files: %s', (line) => {
    expect(after('CONTRIBUTING.md', line, PRODUCT).text).toContain(line.replace('CLAUDE', 'AGENTS'));
    expect(after('docs/guide.md', line, PRODUCT).text).toContain(line);
  });

  it.each(['.claude/notes/cache.md', 'PRPs/cache.md'])('is kept in a record such as %s', (path) => {
    expect(after(path, 'Follow CLAUDE.md.').text).toContain('Follow CLAUDE.md.');
  });

  it.each([
    ['CLAUDE.md', 'Keep CLAUDE.md in sync with the code.'],
    ['.claude/agents/critic.md', 'Validate the patch against CLAUDE.md.'],
    ['.claude/agents/critic.md', 'List any CLAUDE.md violations.'],
    ['docs/style.md', 'CLAUDE.md has the habits, so a new habit goes into CLAUDE.md too.'],
    ['.claude/commands/fix.md', 'Open `go.mod`, `CLAUDE.md`, `ci.yml`, `Makefile`'],
    ['.github/pull_request_template.md', '- [ ] Updated CLAUDE.md'],
    ['.claude/commands/fix.md', '```md\n- [ ] Follows CLAUDE.md\n```'],
    ['README.md', '```sh\n# See CLAUDE.md for the other targets\nmake\n```'],
    ['CLAUDE.md', 'Each package has its own CLAUDE.md.'],
    ['CLAUDE.md', '```\n├── api/   # Routes (see api/CLAUDE.md)\n└── src/\n```'],
    ['.claude/commands/review.md', '- Any CLAUDE.md files in folders that the patch touches'],
    ['CLAUDE.md', '```\n├── CLAUDE.md  # this file\n└── src/\n```'],
    ['CLAUDE.md', '新增命令后请更新 CLAUDE.md。'],
    ['api/AGENTS.md', "The parent repo's `CLAUDE.md` covers the shop; this file is for routes."],
    ['README.md', 'Die Regeln stehen in CLAUDE.md.'],
    ['README.md', '| `CLAUDE.md` | How we work |\n| --- | --- |'],
    ['docs/style.rst', 'The rest is in CLAUDE.md.'],
    ['.github/pull_request_template.md', '- [ ] I followed **CLAUDE.md**'],
    ['CLAUDE.md', 'Small edits (README, CLAUDE.md, `.claude/`) need no review.'],
    ['.claude/commands/fix.md', 'Tidy up `CLAUDE.md`, `.claude/skills/`, `docs/style.md`'],
    ['.claude/skills/ship/SKILL.md', 'Follow the release steps of the root `CLAUDE.md`.'],
  ])('is only suggested in %s: %s', (path, line) => {
    const { text, unasked, listed, suggested } = after(path, line);
    expect([unasked, suggested[0].kind]).toEqual([expect.stringContaining(line), 'suggestion']);
    expect(text).toContain(line.replaceAll('CLAUDE.md', 'AGENTS.md'));
    expect(listed).toEqual([]);
  });

  it.each([
    ['CONTRIBUTING.md', 'Read CLAUDE.md first.'],
    ['CONTRIBUTING.md', 'A patch has to comply with CLAUDE.md.'],
  ])('is renamed for contributors although the product writes such files, in %s: %s', (path, line) => {
    expect(after(path, line, PRODUCT).text).toContain(line.replace('CLAUDE.md', 'AGENTS.md'));
  });

  it('is only listed where a command imports it, and the product has such files', () => {
    const { text, listed } = after('.claude/commands/fix.md', 'Names are as in @CLAUDE.md here.', PRODUCT);
    expect(text).toContain('@CLAUDE.md');
    expect(listed.map(({ path }) => path)).toContain('.claude/commands/fix.md');
  });

  it.each([
    ['README.md', 'Each package includes a `CLAUDE.md` file.'],
    ['README.md', 'Load `CLAUDE.md` from all packages.'],
    ['.claude/agents/coder.md', 'Check for a CLAUDE.md that governs the area.'],
    ['agents/README.md', 'See CLAUDE.md for the team.'],
    ['api/agents/router.md', 'The pipeline is in CLAUDE.md.'],
    ['docs/guide.md', '### 0.6.1 Invariants from the root CLAUDE.md'],
    ['docs/adr/README.md', 'CLAUDE.md has the conventions.'],
    ['skills/tests/SKILL.md', 'This skill exists because api/CLAUDE.md requires tests.'],
  ])('is not passed over although the product has such files, in %s: %s', (path, line) => {
    const { listed, suggested } = after(path, line, PRODUCT);
    expect([...listed, ...suggested].map((note) => note.path)).toContain(path);
  });

  it.each([
    ['CLAUDE.md', 'Routes are covered in [api/CLAUDE.md](api/CLAUDE.md).'],
    ['CLAUDE.md', 'Look at `api/CLAUDE.md`.'],
    ['CLAUDE.md', 'コマンドを追加したら、このCLAUDE.mdを更新すること。'],
    ['CLAUDE.md', '자세한 내용은 `api/CLAUDE.md`를 참고하세요.'],
    ['CLAUDE.md', 'Actualiza este CLAUDE.md cuando cambien los comandos.'],
    ['.claude/commands/fix.md', 'Rules: @CLAUDE.md'],
    ['CLAUDE.md', '- `CLAUDE.md` (this file)'],
  ])('is certain in %s: %s', (path, line) => {
    expect(after(path, line).unasked).toContain(line.replaceAll('CLAUDE.md', 'AGENTS.md'));
  });

  it.each([
    ['CLAUDE.md', 'Codex does not read this CLAUDE.md.'],
    ['CLAUDE.md', 'Codex skips `api/CLAUDE.md`.'],
    ['CLAUDE.md', 'Name it like this: CLAUDE.md.'],
    ['README.md', 'Look at `api/CLAUDE.md`.'],
    ['README.md', 'Codex does not read CLAUDE.md.'],
    ['.cursorrules', 'Never edit CLAUDE.md.'],
  ])('is not certain in %s: %s', (path, line) => {
    expect(after(path, line).unasked).toContain(line);
  });

  it('is listed with the others of its file where one of them has to stay', () => {
    const lines = 'Check if CLAUDE.md is present.\n\nThen follow the rules in CLAUDE.md.';
    expect(after('CONTRIBUTING.md', lines)).toMatchObject({
      text: expect.stringContaining(lines),
      listed: [{ line: 5 }, { line: 3 }],
    });
  });

  it.each([
    ['This repository has a `CLAUDE.md` with our habits.', 'This repository has an `AGENTS.md` with our habits.'],
    ['There is a [CLAUDE.md](CLAUDE.md).', 'There is an [AGENTS.md](AGENTS.md).'],
    ['There is a [guide](CLAUDE.md).', 'There is a [guide](AGENTS.md).'],
  ])('gets the article that fits: %s', (line, expected) => {
    expect(after('README.md', line).text).toContain(expected);
  });

  it('is renamed although an old plan tells of writing such a file', () => {
    const plan = { 'docs/plans/start.md': 'Step one creates CLAUDE.md.\n' };
    expect(after('docs/style.md', 'CLAUDE.md has our habits.', plan).text).toContain('AGENTS.md has');
  });

  it('is renamed although a skill works on such files, but not in that skill', () => {
    const skill = { '.claude/skills/tidy/SKILL.md': 'It audits CLAUDE.md.\n' };
    const line = 'Long sections of CLAUDE.md are hard to keep true.';
    expect(after('docs/style.md', line, skill).text).toContain('of AGENTS.md');
    expect(after('.claude/skills/tidy/notes.md', line, skill).text).toContain(line);
  });
});

describe('a line of AGENTS.md that sent its reader to the rules that have joined it', () => {
  const merged = (line) => planned({ 'AGENTS.md': `# Orchard\n\n${line}\n`, 'CLAUDE.md': RULES });

  it('is listed, and does not come to name itself', () => {
    const line = 'Read `CLAUDE.md` and ask Maria about the rest.';
    const { result, notices } = merged(line);
    expect(result['AGENTS.md']).toContain(line);
    expect(notices.filter(({ kind }) => kind === 'stale-mention')).toHaveLength(1);
  });
});

describe('a web address of a CLAUDE.md', () => {
  const BADGE = { 'README.md': '![CI](https://github.com/acme/orchard/actions/workflows/ci.yml/badge.svg)\n' };

  it.each([
    'See [CLAUDE.md](https://github.com/acme/orchard/blob/main/CLAUDE.md).',
    'See [the tests](https://github.com/acme/orchard/blob/main/CLAUDE.md#testing).',
    'See https://github.com/acme/orchard/blob/HEAD/api/CLAUDE.md for routes.',
  ])('follows the rules where it is of this repository: %s', (line) => {
    expect(after('CONTRIBUTING.md', line, BADGE).text).toContain(line.replaceAll('CLAUDE.md', 'AGENTS.md'));
  });

  it.each([
    'See [CLAUDE.md](https://github.com/acme/cellar/blob/main/CLAUDE.md).',
    'See [CLAUDE.md](https://github.com/acme/orchard/blob/v1.2.0/CLAUDE.md).',
    'See [the hooks](https://github.com/acme/orchard/blob/main/CLAUDE.md#claude-code-hooks).',
  ])('stays where it is of another repository, a past version or text that stays: %s', (line) => {
    const claude = `${RULES}- Lint first.\n\n## Claude Code hooks\n\n- They format each file.\n`;
    expect(after('CONTRIBUTING.md', line, { ...BADGE, 'CLAUDE.md': claude }).text).toContain(line);
  });
});

describe('an entry of a file tree', () => {
  const FILES = { Makefile: 'all:\n', 'api/main.go': '', 'api/go.mod': '' };
  const drawing = (...lines) => ['```', 'orchard/', ...lines, '```'].join('\n');

  it.each(['README.md', 'CLAUDE.md'])('is renamed in %s', (path) => {
    const tree = (name) =>
      drawing(
        '├── api/',
        '│   ├── go.mod',
        `│   ├── ${name}`,
        '│   └── main.go',
        `├── ${name}  # House rules`,
        '└── Makefile',
      );
    const { text, listed } = after(path, tree('CLAUDE.md'), FILES);
    expect(text).toContain(tree('AGENTS.md'));
    expect(listed).toEqual([]);
  });

  it.each([
    ['has both names', drawing('├── AGENTS.md', '├── CLAUDE.md', '├── api/', '└── Makefile'), {}],
    ['has the name in a remark', drawing('├── api/  # cat CLAUDE.md', '├── README.md', '└── Makefile'), {}],
    ["may be that of a product's user", drawing('├── CLAUDE.md', '├── api/', '└── Makefile'), PRODUCT],
  ])('stays where the tree %s', (_, tree, more) => {
    expect(after('README.md', tree, { ...FILES, ...more }).text).toContain(tree);
  });

  it('stays where the file was in .claude/, as AGENTS.md is not', () => {
    const readme = `${drawing('└── .claude/', '    ├── CLAUDE.md', '    ├── a.txt', '    └── b.txt')}\n`;
    const { result } = planned({
      '.claude/CLAUDE.md': RULES,
      '.claude/a.txt': '',
      '.claude/b.txt': '',
      'README.md': readme,
    });
    expect(result['README.md']).toBe(readme);
  });
});

describe('a mention that may be of the moved rules', () => {
  const held = { 'api/CLAUDE.md': '- Log errors.\n', 'api/Dockerfile': 'FROM node\nCOPY CLAUDE.md /app/\n' };
  it.each([
    ['.claude/commands/tidy.md', 'Suggest edits to files like CLAUDE.md.', {}],
    ['.claude/agents/tidy.md', 'Run after a change to any CLAUDE.md.', {}],
    ['.claude/agents/templates/page.md', 'Follow CLAUDE.md.', {}],
    ['README.md', 'Skills load automatically; CLAUDE.md supplies the rest.', {}],
    ['docs/guia.md', 'Cada error se agrega a CLAUDE.md.', {}],
    ['docs/guia.md', 'As regras ficam no CLAUDE.md.', {}],
    ['_template/README.md', 'Keep the contract of `../CLAUDE.md`.', {}],
    ['.claude/commands/changelog.md', 'Follow CLAUDE.md.', {}],
    ['TEAM.md', 'Read your CLAUDE.md file.', {}],
    ['site/content/docs/style.md', 'Follow the root CLAUDE.md.', {}],
    ['.claude/skills/scaffold/SKILL.md', 'Follow all CLAUDE.md conventions.', {}],
    ['README.md', 'See each `beds/*/CLAUDE.md`.', { 'src/beds/pear/CLAUDE.md': '- Prune.\n' }],
    ['README.md', 'It is at $REPO/blob/main/api/CLAUDE.md.', { 'api/CLAUDE.md': '- Log errors.\n' }],
    ['api/notes.md', 'It applies along with the outer CLAUDE.md.', held],
    [
      'test/tray.test.ts',
      '// No names in logs: see CLAUDE.md.',
      { 'test/tray.test.ts': '// No names in logs: see CLAUDE.md.\nmock();\n' },
    ],
  ])('is listed in %s: %s', (path, line, more) => {
    const { notices } = planned({ 'CLAUDE.md': RULES, [path]: `${line}\n`, ...more });
    expect(notices).toContainEqual(expect.objectContaining({ path, line: 1 }));
  });

  it('is listed under a heading that only has a date in it', () => {
    const { notices } = planned({ 'CLAUDE.md': RULES, 'docs/deploy.md': '## Since 2026-03-01\n\nSee CLAUDE.md.\n' });
    expect(notices).toContainEqual(expect.objectContaining({ path: 'docs/deploy.md', line: 3 }));
  });

  it('is listed where its path begins with the name of the repository', () => {
    const { root } = planned({ 'CLAUDE.md': RULES }).after.snapshot;
    const { notices } = planned({ 'CLAUDE.md': RULES, 'README.md': `See \`${root.split('/').at(-1)}/CLAUDE.md\`.\n` });
    expect(notices).toContainEqual(expect.objectContaining({ path: 'README.md', line: 1 }));
  });

  it.each(['The steps are in `api/CLAUDE.md`.', 'The steps are in [the rules](api/CLAUDE.md).'])(
    'is listed, and not changed, where the file keeps a section: %s',
    (line) => {
      const api = `${RULES}- Lint first.\n- Log errors.\n\n## Workflow\n\n- Use plan mode.\n`;
      const { result, notices } = planned({ 'CLAUDE.md': `${line}\n`, 'api/CLAUDE.md': api });
      expect(result['AGENTS.md']).toBe(`${line}\n`);
      expect(notices).toContainEqual(expect.objectContaining({ path: 'AGENTS.md', line: 1 }));
    },
  );
});

describe('a mention of something else', () => {
  const PRODUCT = { 'templates/CLAUDE.md': '- Be kind.\n' };
  it.each([
    ['CLAUDE.md', 'Your own habits belong in `~/.claude/CLAUDE.md`.', {}],
    ['CLAUDE.md', 'The `init` command generates CLAUDE.md.', PRODUCT],
    ['CLAUDE.md', 'Never ship `templates/CLAUDE.md.hbs` untested.', {}],
    ['CLAUDE.md', 'The template is `templates/app/CLAUDE.md`.', { 'templates/app/CLAUDE.md': '- Be kind.\n' }],
    ['CLAUDE.md', "The site lives elsewhere; see that repo's CLAUDE.md.", {}],
    ['CLAUDE.md', 'For the parser, follow CLAUDE.md in the upstream repository.', {}],
    ['README.md', 'Claude Code will read CLAUDE.md at the start.', {}],
    ['README.md', 'Refresh CLAUDE.md with `/init`.', {}],
    ['README.md', 'This project has a CLAUDE.md linter.', PRODUCT],
    ['README.md', 'Add this line to your CLAUDE.md.', PRODUCT],
    ['README.md', 'Claude Code reads CLAUDE.md at the start.', {}],
    ['README.md', 'See https://example.com/shop/blob/main/CLAUDE.md.', {}],
    ['README.md', '## Changelog\n\nRules are now in CLAUDE.md.', {}],
    ['TODO.md', '- [x] Describe the build in CLAUDE.md', {}],
    ['docs/plans/2025-03-01-search.md', 'See CLAUDE.md.', {}],
    ['plugins/review/commands/check.md', 'Follow CLAUDE.md.', {}],
    ['db/migration/V1__trays.sql', '-- See CLAUDE.md.', {}],
    ['code_reviews/12.md', 'See CLAUDE.md.', {}],
    ['docs/STEP_2_COMPLETE.md', 'See CLAUDE.md.', {}],
    ['README.md', '- **Docs (v1.4.0)** - CLAUDE.md became a symlink to AGENTS.md, with new text.', {}],
    ['.claude/skills/ship/SKILL.md', 'Read CLAUDE.md.', { 'skills/ship/SKILL.md': '# Orchard\n\nRead CLAUDE.md.\n' }],
  ])('stays, silently, in %s: %s', (path, line, more) => {
    const { text, listed } = after(path, line, more);
    expect(text).toContain(line);
    expect(listed).toEqual([]);
  });

  it('stays where it names a section that stays below the import', () => {
    const claude = `${RULES}- Lint first.\n\n## Claude Code hooks\n\n- They format each file.\n`;
    const line = 'See the Claude Code hooks section of CLAUDE.md.\n';
    expect(planned({ 'CLAUDE.md': claude, 'README.md': line }).result['README.md']).toBe(line);
  });

  it('stays where it links to such a section', () => {
    const claude = `${RULES}- Lint first.\n\n## Claude Code _hooks_\n\n- They format each file.\n`;
    const line = 'See [this](CLAUDE.md#claude-code-hooks).\n';
    expect(planned({ 'CLAUDE.md': claude, 'README.md': line }).result['README.md']).toBe(line);
  });

  it('stays where its folder is left', () => {
    const { result } = planned({ 'CLAUDE.md': `${RULES}- See \`api/CLAUDE.md\`.\n`, ...NESTED }, { exclude: ['api'] });
    expect(result['AGENTS.md']).toContain('`api/CLAUDE.md`');
  });
});

describe('a mention that is unclear, or must not be edited', () => {
  it.each([
    ['README.md', 'Agents read AGENTS.md or CLAUDE.md.'],
    ['README.md', '```\n├── AGENTS.md\n├── CLAUDE.md\n```'],
    ['README.md', 'Run `grep -n test CLAUDE.md`.'],
    ['README.md', '<!-- BEGIN index -->\n\nSee CLAUDE.md.\n\n<!-- END index -->'],
    ['CLAUDE.md', 'Do not commit CLAUDE.md to a fork.'],
    ['README.md', '```sh\n# Check the rules\ngrep -c rules CLAUDE.md\n```'],
    ['CLAUDE.md', 'Do not change CLAUDE.md in a release.'],
    ['README.md', 'If you work with Claude Code, see CLAUDE.md for our habits.'],
    ['README.md', 'Claude is wary of CLAUDE.md.'],
    ['README.md', 'Habits go into CLAUDE.md, tastes into `~/.claude/CLAUDE.md`.'],
    ['src/cart.ts', '// See CLAUDE.md for why prices are cents.'],
    ['src/usage.ts', '// Per-file counts for CLAUDE.md files.'],
    ['README.md', 'Run `rg TODO docs/ CLAUDE.md AGENTS.md`.'],
    ['docs/overview.md', '# Overview (as of 2026-03-01)\n\nRun `wc CLAUDE.md`.'],
  ])('stays in %s, and is listed with its line: %s', (path, line) => {
    const { text, listed } = after(path, line);
    expect(text).toContain(line);
    expect(listed).toHaveLength(1);
    expect(text.split('\n')[listed[0].line - 1]).toContain('CLAUDE.md');
  });

  it('is listed in a generated file, and outside the limits', () => {
    const tree = {
      'CLAUDE.md': RULES,
      'API.md': '<!-- Generated by apidoc. -->\n\nSee CLAUDE.md.\n',
      'web/README.md': 'See the root CLAUDE.md.\n',
    };
    const { result, notices } = planned(tree, { exclude: ['web'], acceptSuggestions: true });
    expect([result['API.md'], result['web/README.md']]).toEqual([tree['API.md'], tree['web/README.md']]);
    expect(notices.filter(({ kind }) => kind === 'stale-mention').map(({ path }) => path)).toEqual([
      'API.md',
      'web/README.md',
    ]);
  });
});

describe('the banner of a file that was shared already', () => {
  it.each(['Claude Code (claude.ai/code)', 'Codex (Codex.ai/code)'])('no longer names %s', (product) => {
    const text = (reader) =>
      `# Orchard\n\nThis file provides guidance to ${reader} when working here.\n\n## Tests\n\n- Run them.\n`;
    const { result } = planned({ 'AGENTS.md': text(product), 'CLAUDE.md': text('Claude Code (claude.ai/code)') });
    expect(result['AGENTS.md']).toBe(text('coding agents'));
  });
});

describe('a title that names the client', () => {
  it.each([
    ['# Orchard: Claude Code Guidelines', '# Orchard: Agent Guidelines'],
    ['# Instructions for Claude', '# Instructions for Agents'],
    ['# Claude', '# Agents'],
    ['# Claude.md: Orchard', '# AGENTS.md: Orchard'],
    ['# A linter for claude.md files', '# A linter for claude.md files'],
    ['# Claude Code Router', '# Claude Code Router'],
  ])('%s', (title, expected) => {
    expect(planned({ 'CLAUDE.md': `${title}\n\n- Test first.\n` }).result['AGENTS.md']).toBe(
      `${expected}\n\n- Test first.\n`,
    );
  });
});

describe('a title in a project that is named after the client', () => {
  it.each([
    ['# Claude Code Instructions', '# Agent Instructions'],
    ['# Claude Notes Sync', '# Claude Notes Sync'],
  ])('%s', (title, expected) => {
    const { result } = planned({ 'CLAUDE.md': `${title}\n\n- Test first.\n`, 'README.md': '# Claude Notes Sync\n' });
    expect(result['AGENTS.md']).toBe(`${expected}\n\n- Test first.\n`);
  });
});

describe('a pointer that goes leaves no empty item', () => {
  it.each([
    ['1. Lint.\n   - Read AGENTS.md.\n   - Fix the faults.\n', '1. Lint.\n   - Fix the faults.\n'],
    ['> - Read AGENTS.md.\n> - Lint often.\n', '> - Lint often.\n'],
    ['- **Important.** Read AGENTS.md.\n- Lint often.\n', '- Lint often.\n'],
    ['- [ ] Read AGENTS.md\n- [ ] Lint often\n', '- [ ] Lint often\n'],
    ['- Lint often.\n\n  - Read AGENTS.md.\n\n  Fix what it finds.\n', 'Fix what it finds.'],
  ])('%s', (text, rest) => {
    const { result } = planned({ 'AGENTS.md': '# Orchard\n', 'CLAUDE.md': text });
    const all = result['AGENTS.md'] + result['CLAUDE.md'];
    expect(all).toContain(rest);
    expect(all).not.toMatch(/^[\s>]*(?:[-*]|\d\.)\s*$/m);
  });
});
