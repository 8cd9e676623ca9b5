import { describe, expect, it } from 'vitest';
import { SITES } from './support/generators.ts';
import { planned } from './support/plan.ts';
import { IS_LONG } from './support/repo.ts';

// Nothing is timed: at the greater length, a quadratic pattern would not end before the runner gives up.
const LENGTH = IS_LONG ? 400_000 : 10_000;
const UNITS = [' ', '\n', '(', '{', '<', '.', 'a', 'a/', '*a', '[a](', '@'];

describe.each(Object.keys(SITES))('a long run of one thing in %s', (site) => {
  it('leaves the other folders to be migrated', () => {
    for (const unit of UNITS) {
      const tree = {
        ...SITES[site](`a ${unit.repeat(LENGTH / unit.length)}x`),
        'api/CLAUDE.md': '- Test every route.\n',
      };
      const { result: after, leftForYou: left } = planned(tree);
      // An AGENTS.md of this size is past Codex's limit already, so it holds nothing up.
      expect(after['api/AGENTS.md'], JSON.stringify([unit, left])).toBe('- Test every route.\n');
    }
  });
});
