// Rehearses a dry run, so that the bytecode holds the functions that most runs need, and no others.
import { execFileSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { tmpdir } from 'node:os';
import { join } from 'node:path';

const sample = mkdtempSync(join(tmpdir(), 'migrate-agents-md-build-'));
const hook = { type: 'command', command: '[ -f AGENTS.md ] && cat "$CLAUDE_PROJECT_DIR/AGENTS.md"' };
const files = {
  'AGENTS.md': '# Sample\n\n## Commands\n\n- Test with `pnpm test`.\n\n```sh\nmake\n```\n',
  'CLAUDE.md': '# CLAUDE.md\n\nRead AGENTS.md first.\n\n## Commands\n\n- Test with `npm test`.\n- See [this](a.md).\n',
  'api/CLAUDE.md': '# API\n\n1. Use plan mode.\n\nTest every route.\n',
  '.claude/settings.json': JSON.stringify({ hooks: { SessionStart: [{ hooks: [hook] }] } }),
};
for (const folder of ['api', '.claude']) mkdirSync(join(sample, folder));
for (const [name, text] of Object.entries(files)) writeFileSync(join(sample, name), text);

const env = { PATH: process.env.PATH, GIT_CONFIG_NOSYSTEM: '1' };
const identity = ['-c', 'user.name=Build', '-c', 'user.email=build@example.com'];
for (const args of [['init'], ['add', '-A'], [...identity, 'commit', '-m', 'Sample']])
  execFileSync('git', args, { cwd: sample, env });

process.argv.push('--dry-run', sample);
const { program, bytecodeFile } = createRequire(import.meta.url)('../dist/src/cli.js');
process.on('exit', () => {
  writeFileSync(bytecodeFile, program.createCachedData());
  rmSync(sample, { recursive: true, force: true });
});
