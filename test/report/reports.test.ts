import { describe, expect, it } from 'vitest';
import { CONFLICT, hookSettings, link, POINTER, packages, RULES, repoWith } from '../support/repo.ts';

const WORKSPACE = { 'CLAUDE.md': RULES, 'packages/cart/package.json': '{}\n' };

async function reachOf(files, ...args) {
  const { reach } = await repoWith(files).json('--dry-run', ...args);
  return Object.fromEntries(
    reach.map((row) => [row.reader, [row.before, row.after, row.lost, row.missing, row.noLongerTwice]]),
  );
}

describe('who gets which rules', () => {
  it('counts no subfolder where nobody starts in one, and shows what a removed link was costing', async () => {
    const files = { 'AGENTS.md': RULES, 'CLAUDE.md': link('AGENTS.md') };
    expect(await reachOf(files)).toEqual({
      'claude-at-root': [3, 3, 0, 0, 0],
      'claude-in-subfolder': [0, 0, 0, 0, 0],
      codex: [3, 3, 0, 0, 0],
      'claude-at-root-without-symlinks': [0, 3, 0, 0, 0],
    });
    const hooked = await reachOf({ ...files, '.claude/settings.json': hookSettings('cat AGENTS.md') });
    expect(hooked['claude-at-root']).toEqual([3, 3, 0, 0, 3]);
  });

  it('loses nothing in a package, but for a checkout without symlinks', async () => {
    expect(await reachOf(WORKSPACE)).toMatchObject({
      'claude-in-subfolder': [3, 3, 0, 0, 0],
      'claude-in-subfolder-without-symlinks': [3, 0, 3, 3, 0],
    });
  });

  it('names the start folders that lose rules without a link', async () => {
    const { notices } = await repoWith(WORKSPACE).json('--dry-run', '--layout', 'import');
    expect(notices).toMatchObject([
      {
        kind: 'lost-claude-in-subfolder',
        path: 'AGENTS.md',
        line: 5,
        reason: expect.stringContaining('packages/cart'),
      },
    ]);
  });

  it('shows what Codex still misses', async () => {
    expect((await reachOf(CONFLICT)).codex).toEqual([3, 3, 0, 1, 0]);
  });
});

describe('the description', () => {
  const FILES = {
    'AGENTS.md': RULES,
    'CLAUDE.md':
      '## Commands\n\n- Build with `make all`.\n- Test with `npm test`.\n\n## Upkeep\n\n- Update this CLAUDE.md with each release.\n- Date each decision.\n',
    'README.md': 'Read CLAUDE.md first.\n',
    'api/CLAUDE.md': link('gone.md'),
  };

  it('has the summary, the open items and what was dropped, and folds what the diff shows', async () => {
    const repo = repoWith({
      ...FILES,
      'CLAUDE.md': `Read AGENTS.md first.\n\n${FILES['CLAUDE.md']}\n## Claude Code\n\n- Use plan mode.\n`,
    });
    await repo.migrate('--summary-file', '../pr.md', '--accept-suggestions');
    const [shown, folded] = repo.read('../pr.md').split('<details>');
    for (const part of [
      'Moved 2 rules from CLAUDE.md to AGENTS.md. Dropped 1 rule of CLAUDE.md that AGENTS.md has already.',
      'Added the symlink .claude/CLAUDE.md.',
      'Codex: 5 of the 7 rules, up from 3.',
      '- [ ] `api/CLAUDE.md`',
      '- [ ] `CLAUDE.md:5`: In conflict',
      '## Dropped\n\n- `Read AGENTS.md first.`, from `CLAUDE.md`',
      '## What stays for one agent\n\n- `CLAUDE.md`: Kept for Claude Code',
    ])
      expect(shown).toContain(part);
    for (const part of [
      '- `AGENTS.md:10`\n  - Before: `- Update this CLAUDE.md with each release.`\n  - After: `- Update this AGENTS.md with each release.`',
      '- `README.md:1`\n  - Before: `Read CLAUDE.md first.`',
      "- Conflict in `CLAUDE.md`: kept AGENTS.md's version",
    ])
      expect(folded).toContain(part);
    const message = repo.git('log', '-1', '--format=%B').replace(/\s+/g, ' ');
    expect(message).toMatch(/Moved 2 rules .* Added the symlink .* Left for a reader: - api\/CLAUDE\.md/);
  });

  it('speaks of no stub in the native layout', async () => {
    const repo = repoWith(POINTER);
    const { text } = await repo.migrate('--layout', 'native');
    expect(text + repo.git('log', '-1', '--format=%B')).not.toMatch(/stub|imports/);
  });

  it("does not call an agent's folder a fixture", async () => {
    const { text } = await repoWith({ ...POINTER, '.codex/AGENTS.md': RULES }).cli('--dry-run');
    expect(text).toContain(".codex: Skipped 1 folder with an agent's or generator's own files");
  });
});

describe('what a run prints', () => {
  const CROWDED = {
    ...packages(40),
    ...Object.fromEntries(
      Array.from({ length: 30 }, (_, at) => [`docs/${at}.md`, `Part ${at} is weighed in CLAUDE.md terms.\n`]),
    ),
    'AGENTS.md': null,
    'CLAUDE.md': `${RULES}- Date each decision.\n\n## Claude Code\n\n- Use plan mode.\n`,
    'GEMINI.md': '- Sign each tag.\n',
    '.junie/guidelines.md': '- Sort the imports.\n',
    '.cursorrules': '- Wrap errors.\n',
    '.claude/skills/ship/SKILL.md': '---\nname: ship\ndescription: Ships.\n---\n',
    'opencode.json': '{}',
    'api/CLAUDE.md': link('gone.md'),
    'test/fixtures/CLAUDE.md': RULES,
  };

  it('is a few plain lines for a lone CLAUDE.md', async () => {
    const { stdout } = await repoWith({ 'CLAUDE.md': RULES }).migrate();
    expect(stdout).toMatch(
      /^Moved 3 rules from CLAUDE\.md to AGENTS\.md\. CLAUDE\.md now imports it\.\n\n {2}Claude Code {3}3 rules, as before\n {2}Codex {9}3 rules, up from 0\n/,
    );
    expect(stdout.trimEnd().split('\n').length).toBeLessThanOrEqual(15);
  });

  it('fits one screen, says a loss first, and names a command that shows the rest at that moment', async () => {
    const repo = repoWith(CROWDED);
    const [dry, whole] = [await repo.cli('--dry-run'), await repo.cli('--dry-run', '--verbose')];
    expect(dry.stderr).toMatch(/^Would move[\s\S]*Add --verbose/);
    expect(whole.stderr).toContain('docs/29.md:1');
    const { stdout } = await repo.migrate();
    for (const output of [dry.stderr, stdout]) expect(output.trimEnd().split('\n').length).toBeLessThanOrEqual(40);
    expect(stdout).toMatch(/stops getting\n[\s\S]*Junie[\s\S]*Left for you[\s\S]*`migrate-agents-md finish` lists/);
    expect(stdout).not.toMatch(/without symlinks|Lost|Missing/);
    expect((await repo.cli('finish')).stdout).toContain('docs/29.md');
  });

  it('names an old pin only where an AGENTS.md has no CLAUDE.md that imports it', async () => {
    const pin = { Dockerfile: 'RUN npm install -g @anthropic-ai/claude-code@2.1.200\n' };
    expect((await repoWith({ ...pin, 'CLAUDE.md': RULES }).migrate()).text).not.toContain('2.1.200');
    expect((await repoWith({ ...pin, 'AGENTS.md': RULES }).migrate()).text).toContain('2.1.200');
  });

  it('blames no hook for a failed commit where there is none', async () => {
    const repo = repoWith(POINTER);
    // To git, a message that is only a sign-off is empty, and it refuses that with the exit code of a hook.
    await repo.expectRefusal(['--yes', '--message', 'Signed-off-by: Test'], /Git could not make the commit/);
  });
});
