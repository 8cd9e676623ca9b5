import { describe, expect, it } from 'vitest';
import { loadClaude } from '../../src/agents/claude/load.ts';
import { NEWEST_MEASURED, OLDEST_MEASURED } from '../../src/agents/claude/versions.ts';
import { withinRepository } from '../../src/agents/claude/walk.ts';
import { untouchedTree } from '../../src/tree/tree.ts';
import { snapshotOf } from '../support/plan.ts';

const USUAL = {
  'api/CLAUDE.md': '@AGENTS.md\n',
  'api/AGENTS.md': '# Rules\n\n- Run the tests.\n',
  'api/more.md': 'More.\n',
};

describe.each([OLDEST_MEASURED, NEWEST_MEASURED])('a bare stub loads what a session of %s does', (version) => {
  it.each([
    ['beside plain rules', {}],
    ['with CRLF', { 'api/CLAUDE.md': '@AGENTS.md\r\n\r\n' }],
    ['above rules of its own', { 'api/CLAUDE.md': '@AGENTS.md\n\n- Use plan mode.\n' }],
    ['above another import', { 'api/CLAUDE.md': '@AGENTS.md\n\n@more.md\n' }],
    ['above a comment', { 'api/CLAUDE.md': '@AGENTS.md\n\n<!-- hidden -->\n' }],
    ['with a longer name', { 'api/CLAUDE.md': '@AGENTS.mdx\n' }],
    ['beside empty rules', { 'api/AGENTS.md': '\n' }],
    ['beside front matter', { 'api/AGENTS.md': '---\na: b\n---\nRule.\n' }],
    ['beside a comment', { 'api/AGENTS.md': 'Rule.\n\n<!-- hidden -->\n' }],
    ['beside an import', { 'api/AGENTS.md': 'See @more.md\n' }],
    ['beside a link', { 'api/AGENTS.md': { link: 'more.md' } }],
    ['beside private notes', { 'api/CLAUDE.local.md': 'Mine.\n' }],
    ['beside a rules file', { 'api/.claude/rules/a.md': 'Rule.\n' }],
    ['under other settings', { '.claude/settings.json': '{}' }],
    ['where the rules are excluded', { '.claude/settings.json': '{"claudeMdExcludes":["**/api/AGENTS.md"]}' }],
    ['where it is excluded', { '.claude/settings.json': '{"claudeMdExcludes":["**/api/CLAUDE.md"]}' }],
  ])('%s', (_, more) => {
    const tree = untouchedTree(snapshotOf({ ...USUAL, ...more }));
    const cwd = tree.absolute('api');
    const setup = { ...tree.claudeSetup(version), cwd, importsApproved: true };
    const { loaded } = loadClaude(tree.mounted(tree.before), setup, { top: cwd });
    expect(tree.loadedFrom('api', tree.before, version)).toEqual(withinRepository(tree.snapshot.root, loaded));
  });
});
