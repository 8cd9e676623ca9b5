import { describe, expect, it } from 'vitest';
import { planned } from '../support/plan.ts';

const RULES = '# Orchard\n\n## Testing\n\n- Test with `pnpm test`.\n';
const FILES = { Makefile: 'all:\n', 'api/main.go': '' };
const LINKED = { 'AGENTS.md': RULES, 'CLAUDE.md': { link: 'AGENTS.md' } };
const REVERSED = { 'CLAUDE.md': RULES, 'AGENTS.md': { link: 'CLAUDE.md' } };
const PRODUCT = { 'src/init.ts': "symlinkSync('rules', join(target, 'CLAUDE.md'));\n" };

function readme(text, layout, path = 'README.md', options = {}) {
  const { result } = planned({ ...FILES, ...layout, [path]: `# Doc\n\n${text}\n` }, options);
  return result[path].slice('# Doc\n\n'.length, -1);
}

const shared = (text) =>
  planned({ ...FILES, ...LINKED, 'AGENTS.md': `${RULES}\n${text}\n` }).result['AGENTS.md'].slice(RULES.length + 1, -1);
const drawing = (...lines) => ['```', ...lines, '```'].join('\n');

describe('an entry that only shows the link', () => {
  it.each([
    [drawing('├── AGENTS.md', '├── CLAUDE.md -> AGENTS.md', '└── Makefile'), drawing('├── AGENTS.md', '└── Makefile')],
    [
      drawing('├── Makefile', '├── AGENTS.md  # rules', '└── CLAUDE.md  # symlink to AGENTS.md'),
      drawing('├── Makefile', '└── AGENTS.md  # rules'),
    ],
    [
      '| File | Use |\n| - | - |\n| `AGENTS.md` | Rules |\n| `CLAUDE.md` | Symlink to `AGENTS.md` |',
      '| File | Use |\n| - | - |\n| `AGENTS.md` | Rules |',
    ],
  ])('goes: %s', (text, rest) => {
    expect([readme(text, LINKED), shared(text)]).toEqual([rest, rest]);
  });

  it('gives its name to the entry that it led to', () => {
    expect(
      readme(drawing('├── AGENTS.md -> CLAUDE.md', '├── CLAUDE.md  # rules', '├── api/', '└── Makefile'), REVERSED),
    ).toBe(drawing('├── AGENTS.md  # rules', '├── api/', '└── Makefile'));
  });

  it.each([
    ['says more', drawing('├── AGENTS.md', '├── CLAUDE.md  # symlink to AGENTS.md, for the wiki', '└── Makefile'), {}],
    ['is the only one for the rules', drawing('├── api/', '├── CLAUDE.md -> AGENTS.md', '└── Makefile'), {}],
    ['is of another project', drawing('├── AGENTS.md', '├── CLAUDE.md -> AGENTS.md', '├── notes/', '└── wiki/'), {}],
    ["may be a product's", drawing('├── AGENTS.md', '├── CLAUDE.md -> AGENTS.md', '└── Makefile'), PRODUCT],
    ['closes a branch', drawing('├── AGENTS.md', '├── api/', '│   └── main.go', '└── CLAUDE.md -> AGENTS.md'), {}],
    [
      'sets the width of a padded table',
      '| File      | Use                  |\n| --------- | -------------------- |\n| AGENTS.md | Rules                |\n| CLAUDE.md | Symlink to AGENTS.md |',
      {},
    ],
  ])('stays where it %s', (_, text, more) => {
    expect(readme(text, { ...LINKED, ...more })).toBe(text);
  });
});

describe('a sentence that tells of the link in passing', () => {
  it('tells of the import, in the direction that it has now', () => {
    expect(readme('Robots are welcome: `AGENTS.md` is a symlink to `CLAUDE.md`.', REVERSED)).toBe(
      'Robots are welcome: `CLAUDE.md` imports `AGENTS.md`.',
    );
  });

  it.each([
    [
      'the rest would mean the wrong file',
      'AGENTS.md is a symlink to CLAUDE.md, so robots edit the latter.',
      REVERSED,
      {},
    ],
    ['the next one needs a link', 'For robots, CLAUDE.md is a symlink to AGENTS.md. On Windows, ask us.', LINKED, {}],
    ['there is no stub', 'For robots, CLAUDE.md is a symlink to AGENTS.md.', LINKED, { layout: 'native' }],
    ['it is of another file', 'For robots, .claude/CLAUDE.md is a symlink to AGENTS.md.', LINKED, {}],
  ])('stays where %s', (_, text, layout, options) => {
    expect(readme(text, layout, 'README.md', options)).toBe(text);
  });
});

describe('an order that names both files', () => {
  it.each([
    ['For a new crate, update both `CLAUDE.md` and `AGENTS.md`.', 'For a new crate, update `AGENTS.md`.'],
    [
      'See [AGENTS.md](AGENTS.md) or [CLAUDE.md](CLAUDE.md) for our habits.',
      'See [AGENTS.md](AGENTS.md) for our habits.',
    ],
    ['Robots: our rules live in CLAUDE.md and AGENTS.md.', 'Robots: our rules live in AGENTS.md.'],
    ['**Update AGENTS.md and CLAUDE.md** for a new crate.', '**Update AGENTS.md** for a new crate.'],
    ['Read CLAUDE.md/AGENTS.md before a release.', 'Read AGENTS.md before a release.'],
  ])('names one: %s', (text, rest) => {
    expect([readme(text, LINKED), shared(text)]).toEqual([rest, rest]);
  });

  it.each([
    ['README.md', 'Read AGENTS.md or CLAUDE.md, whichever your editor opens.', LINKED],
    ['README.md', 'Read AGENTS.md and CLAUDE.md and GEMINI.md.', LINKED],
    ['README.md', 'Read AGENTS.md and api/CLAUDE.md.', LINKED],
    ['README.md', 'Read **CLAUDE.md and AGENTS.md**.', LINKED],
    ['.claude/skills/survey/SKILL.md', 'Read AGENTS.md or CLAUDE.md.', LINKED],
    ['README.md', 'Read AGENTS.md and CLAUDE.md.', { 'AGENTS.md': RULES, 'CLAUDE.md': '- Use plan mode.\n' }],
  ])('stays in %s: %s', (path, text, layout) => {
    expect(readme(text, layout, path)).toBe(text);
  });
});

describe('a sentence of AGENTS.md about the CLAUDE.md that has joined it', () => {
  const merged = (line, claude = '## Style\n\n- Indent with tabs.\n- Keep names short.\n') =>
    planned({ 'AGENTS.md': `${RULES}\n${line}\n`, 'CLAUDE.md': claude }).result['AGENTS.md'];

  it.each([
    'Where the two disagree, CLAUDE.md takes precedence.',
    'This file is a short summary; CLAUDE.md is authoritative.',
    'This guide supplements `CLAUDE.md`.',
    'For the pruning schedule and harvest model, see CLAUDE.md.',
    'Further details on grafting are in `CLAUDE.md`.',
  ])('goes: %s', (line) => {
    expect(merged(line)).not.toMatch(/(?:CLAUDE|AGENTS)\.md/);
  });

  it.each([
    'Where they disagree on prices, CLAUDE.md wins, and Finance is told.',
    'Before you graft a tree, read CLAUDE.md.',
    'The grafting calendar, which Maria owns, lives in CLAUDE.md.',
  ])('does not come to name its own file: %s', (line) => {
    expect(merged(line)).toContain(line);
  });

  it('stays while the other version of a rule is below the import', () => {
    const line = 'Where the two disagree, CLAUDE.md wins.';
    expect(merged(line, '## Testing\n\n- Test with `npm test`.\n- Lint often.\n- Keep names short.\n')).toContain(line);
  });

  it('stays where it ranks the file of a folder above', () => {
    const line = 'Where this file and the root CLAUDE.md disagree, the root CLAUDE.md wins.';
    const { result } = planned({
      'CLAUDE.md': RULES,
      'api/AGENTS.md': `${line}\n`,
      'api/CLAUDE.md': '- Version routes.\n',
    });
    expect(result['api/AGENTS.md']).toContain(line.replaceAll('CLAUDE', 'AGENTS'));
  });
});

describe('a pointer that lists the topics of AGENTS.md', () => {
  const after = (line) => Object.values(planned({ 'AGENTS.md': RULES, 'CLAUDE.md': `${line}\n` }).result).join('');

  it.each([
    'See AGENTS.md for the harvest model, cider presses, and the pruning schedule.',
    'See AGENTS.md for presses, barrels, and bottle labels.',
    'See AGENTS.md for the conventions (press care, barrel naming, labels, etc.). Follow it as part of this file.',
    'Read AGENTS.md: it holds the rules, and the nested AGENTS.md files carry the specific ones.',
    'The rules are in AGENTS.md. Read it for presses, barrels and bottle labels.',
    'Read AGENTS.md: it is the source of truth for orchard layout. This file exists only to send you there.',
  ])('goes: %s', (line) => {
    expect(after(line)).toBe(`${RULES}@AGENTS.md\n`);
  });

  it.each([
    'See AGENTS.md for the harvest model and squash merges.',
    'See AGENTS.md for the harvest model, sign patches.',
    'See AGENTS.md for presses, barrels and labels, and squash merges.',
    'See AGENTS.md for prices before quoting one.',
    'Check AGENTS.md for typos.',
    'See AGENTS.md for the conventions (tabs only, short lines, no globals).',
    'Read AGENTS.md (tabs, short lines, signed commits).',
    'Review the nested AGENTS.md files.',
  ])('stays where it may give an order: %s', (line) => {
    expect(after(line)).toContain(line);
  });
});

describe('an AGENTS.md that only pointed to CLAUDE.md', () => {
  const merged = (text) =>
    planned({ 'AGENTS.md': `# Agents\n\nRead CLAUDE.md.\n\n${text}\n`, 'CLAUDE.md': RULES }).result;

  it.each([
    'This file exists for tools that expect an AGENTS.md.',
    'It is the source of truth for presses, barrels, and labels. Everything there applies to Codex.',
    'This file is only a pointer. Never duplicate rules here.',
  ])('loses what it said of that: %s', (text) => {
    expect(merged(text)).toEqual({ 'AGENTS.md': RULES, 'CLAUDE.md': '@AGENTS.md\n' });
  });

  it.each([
    'This file exists to keep secrets out of commits.',
    'Open the schema. It is the source of truth for tables.',
    'Never duplicate test helpers here.',
    'The schema has a twin. The two files must never drift.',
  ])('keeps a rule: %s', (text) => {
    expect(merged(text)['AGENTS.md']).toContain(text);
  });
});

describe('an opening sentence that says whom the file is for', () => {
  const moved = (line) => planned({ 'CLAUDE.md': `# Orchard\n\n${line}\n\n- Test first.\n` }).result;

  it.each([
    [
      'Notes for Claude Code when working on the cider press.',
      'Notes for coding agents when working on the cider press.',
    ],
    ['This file gives Claude the map that it needs.', 'This file gives a coding agent the map that it needs.'],
    [
      'このファイルは Claude Code 向けの果樹園ガイドです。',
      'このファイルはコーディングエージェント向けの果樹園ガイドです。',
    ],
    ['本文件为 Claude Code 提供果园的开发指南。', '本文件为编程智能体提供果园的开发指南。'],
  ])('is for all agents: %s', (line, neutral) => {
    expect(moved(line)).toEqual({
      'AGENTS.md': `# Orchard\n\n${neutral}\n\n- Test first.\n`,
      'CLAUDE.md': '@AGENTS.md\n',
    });
  });

  it.each([
    'This file provides guidance to Claude Code (claude.ai/code) and other agents.',
    'Rules for Claude Code plugins are checked by the linter.',
    'Guidance for Claude Code in this repository, and only for it.',
    '## Claude Code\n\nNotes for Claude Code when working here.',
  ])('keeps its words: %s', (line) => {
    expect(Object.values(moved(line)).join('')).toContain(line);
  });

  it('goes beside another opening, unless it tells of the project', () => {
    const merged = (line) =>
      Object.values(planned({ 'AGENTS.md': RULES, 'CLAUDE.md': `${line}\n\n## Style\n\n- Tabs.\n` }).result).join('');
    expect(merged('Guidance for Claude Code in this repository.')).not.toContain('Guidance');
    expect(merged('Guidance for Claude Code in this repository, a cider shop.')).toContain('a cider shop');
  });
});
