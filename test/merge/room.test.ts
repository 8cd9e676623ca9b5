import { describe, expect, it } from 'vitest';
import { planned } from '../support/plan.ts';
import { RULES, repoWith, STUB } from '../support/repo.ts';

const section = (name, bytes) => `## ${name}\n\n- ${name} ${'x'.repeat(bytes)}\n\n`;
const remedies = (notes) => notes.filter(({ kind }) => kind === 'codex-limit').map(({ remedy }) => remedy);

describe("the note on Codex's limit", () => {
  const own = { 'AGENTS.md': section('Kiln', 500), 'CLAUDE.md': section('Glaze', 6000) + section('Clay', 7000) };

  it('names the file of another folder that uses up the room', () => {
    const { notices, result } = planned({ ...own, 'web/AGENTS.md': section('Wheel', 24_000) });
    expect(remedies(notices)).toEqual([expect.stringMatching(/^web\/AGENTS.md uses up the room/)]);
    expect(result['CLAUDE.md']).toMatch(/^@AGENTS.md\n\n## Clay/);
  });

  it('does not blame a small file', () => {
    const { notices } = planned({ ...own, 'AGENTS.md': section('Kiln', 24_000), 'web/AGENTS.md': RULES });
    expect(remedies(notices)).toEqual([expect.stringMatching(/^AGENTS.md uses up the room/)]);
  });

  it('names the file above a folder that gets no AGENTS.md', () => {
    const { leftForYou } = planned({ 'AGENTS.md': section('Kiln', 30_000), 'web/CLAUDE.md': own['CLAUDE.md'] });
    expect(remedies(leftForYou)).toEqual(['Shorten it, or AGENTS.md, which uses up the room.']);
  });
});

describe('a run that changes nothing', () => {
  it.each([
    ['could move', section('Glaze', 20)],
    ['do not fit', section('Glaze', 40_000)],
  ])('says that Codex misses rules below the import that %s', async (_, text) => {
    const { stdout } = await repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': `${STUB}\n${text}` }).cli('--yes');
    expect(stdout).toMatch(
      /Codex misses the shared rules below the import in CLAUDE.md.\n {2}migrate-agents-md finish .*\n$/,
    );
  });

  it('has nothing to do where that text is for Claude Code alone', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': `${STUB}\n- Run /compact between tasks.\n` });
    expect((await repo.cli('--yes')).stdout).toContain('Nothing to do');
  });
});

it.each([
  'Use the Glaze recipes below.',
  'See "Glaze recipes".',
  'Stir well (§3.1).',
  'Mind the Kiln log below.',
  'Ver «Kiln log».',
])('leaves a section below the import with the one that it sends its reader to: %s', (line) => {
  const pointing = `## Firing\n\n${line}\n\n## Tools\n\nGlaze recipes need a sieve.\n\nRinse it (§30).\n\n`;
  const { result } = planned({
    'CLAUDE.md':
      section('Clay', 20_000) +
      pointing +
      `${section('3. Glaze recipes (`glaze.ts`)', 20_000)}### Kiln log: daily\n\n- Keep it.\n`,
  });
  expect(result['AGENTS.md'].match(/^## .*/gm)).toEqual(['## Clay', '## Tools']);
  expect(result['CLAUDE.md'].match(/^## .*/gm)).toEqual(['## Firing', '## 3. Glaze recipes (`glaze.ts`)']);
});

it('does not let a folder that is left stand for those that are split', async () => {
  const folders = (name, text) => Array.from({ length: 9 }, (_, at) => [`${name}${at}/CLAUDE.md`, text]);
  const files = [
    ...folders('left', section('Kiln', 40_000)),
    ...folders('split', section('Clay', 20_000) + section('Glaze', 20_000)),
  ];
  const { text } = await repoWith(Object.fromEntries(files)).migrate();
  expect(text).toContain('Each changed CLAUDE.md');
  expect(text).toMatch(/left0\/CLAUDE.md and 8 more: As an AGENTS.md.*split0\/CLAUDE.md:3 and 8 more: Codex reads/s);
});

it('lists a line that moves and may speak of a section that stays', () => {
  const opening = '# Pottery\n\nKeep pots below 30 cm.\n\nTrust the long history below.\n\n';
  const { notices } = planned({ 'CLAUDE.md': opening + section('Clay', 20_000) + section('Log', 20_000) });
  expect(notices.filter(({ kind }) => kind === 'stale-mention')).toMatchObject([{ path: 'AGENTS.md', line: 5 }]);
});
