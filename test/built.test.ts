import { expect, it } from 'vitest';
import { ON_FIRST_CALL } from '../scripts/start-up.mjs';
import { hookSettings, RULES, repoWith } from './support/repo.ts';

const NEEDS_EVERY_PARSER = {
  'CLAUDE.md': `${RULES}- Ask @ops &copy; *first*.\n`,
  'README.md': 'See [the style](CLAUDE.md#style).\n',
  '.codex/config.toml': 'project_doc_max_bytes = 40000\n',
  '.claude/settings.json': hookSettings('cat AGENTS.md && echo ready'),
  'old/CLAUDE.md': RULES,
};
const LOG_LOADS = `process.on('exit', () => console.error(Object.keys(require.cache).join(' ')));`;

async function builtRun(files, ...args) {
  const repo = repoWith(files).write({ '../log.cjs': LOG_LOADS });
  const env = { NODE_OPTIONS: `--require ${repo.path('../log.cjs')}` };
  const { code, stderr } = await repo.cli(...args, { built: true, env });
  expect(code, stderr).toBe(0);
  return { repo, loaded: Object.keys(ON_FIRST_CALL).filter((name) => stderr.includes(`/${name}.cjs`)) };
}

it('the built command does what the source does where it needs each package that is bundled apart', async () => {
  const args = ['--yes', '--exclude', 'ol*'];
  const { repo, loaded } = await builtRun(NEEDS_EVERY_PARSER, ...args);
  expect(loaded).toEqual(Object.keys(ON_FIRST_CALL));
  const twin = repoWith(NEEDS_EVERY_PARSER);
  await twin.migrate(...args);
  expect(repo.tree()).toEqual(twin.tree());
  expect(repo.read('README.md')).toBe('See [the style](AGENTS.md#style).\n');
});

it('the built command loads none of them for a plain dry run', async () => {
  expect((await builtRun({ 'CLAUDE.md': RULES }, '--dry-run')).loaded).toEqual([]);
});
