import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { DOCUMENT_NOUNS } from '../../src/prose/labels.ts';
import { EMPTY_WORDS, GENERAL_WORDS, SYNONYMS } from '../../src/prose/section-names.ts';
import { LANGUAGES } from '../../src/prose/shapes/index.ts';
import { folded, matchersWith, NAMES } from '../../src/prose/shapes/template.ts';
import { sentencesOf as split } from '../../src/syntax/sentences.ts';
import { runs } from '../support/generators.ts';
import { auditedRules, planned } from '../support/plan.ts';
import { STUB } from '../support/repo.ts';
import { sentencesOf } from '../support/templates.ts';

const RULES = '# Orchard\n\nKeep functions short.\n';
const MIGRATED = { 'AGENTS.md': RULES, 'CLAUDE.md': STUB };
const ROWS = LANGUAGES.flatMap(({ name, slots, shapes }) => shapes.map((shape) => ({ name, slots, ...shape })));

const inLinked = (sentence) => ({ 'CLAUDE.md': `${RULES}\n${sentence}\n`, 'AGENTS.md': { link: 'CLAUDE.md' } });
/** For each meaning, a repository that is migrated once the sentence has gone. */
const SETTINGS = {
  pointer: (sentence) => ({ 'AGENTS.md': RULES, 'CLAUDE.md': `${sentence}\n` }),
  link: inLinked,
  twins: inLinked,
  upkeep: inLinked,
  banner: (sentence) => ({ 'AGENTS.md': RULES, 'CLAUDE.md': `${sentence}\n\nRead AGENTS.md.\n` }),
  urging: (sentence) => ({ 'AGENTS.md': RULES, 'CLAUDE.md': `## ${sentence}\n\nRead AGENTS.md.\n` }),
};

describe('the table of shapes', { timeout: 3_600_000 }, () => {
  it('has pointers in 13 languages', () => {
    expect(new Set(ROWS.filter(({ means }) => means === 'pointer').map(({ name }) => name)).size).toBe(13);
  });

  it.each(ROWS)('takes, in $name: $takes', ({ template, slots, takes }) => {
    const named = takes
      .replace('AGENTS.md', NAMES.file)
      .replace('CLAUDE.md', NAMES.other)
      .replace('Claude Code (claude.ai/code)', NAMES.client);
    const [fits, words] = [matchersWith(slots)(template), folded(named).replace(/[.。]$/, '')];
    expect([words, `${words}q`, `q${words}`].map(fits)).toEqual([true, false, false]);
  });

  it('repeats a part up to eight times, and refuses a slot that the language lacks', () => {
    const fits = matchersWith({ item: 'a|b c' })('{item} [, {item}]...');
    expect(['a', 'bc,a', `a${',bc'.repeat(8)}`, `a${',a'.repeat(9)}`, 'a,', ''].filter(fits)).toHaveLength(3);
    expect(() => matchersWith({})('{item}')('a')).toThrow('unknown slot {item}');
  });

  // The verifier judges by other means, and would leave the folder where it did not agree.
  it.each(ROWS.filter(({ means }) => means in SETTINGS))(
    'and the verifier and the audit agree on sentences like: $takes',
    ({ template, slots, means }) => {
      const names = { file: 'AGENTS.md', other: 'CLAUDE.md', client: 'Claude Code (claude.ai/code)' };
      const property = fc.property(sentencesOf(template, slots, names), (sentence) => {
        const { result, leftForYou, notices, after } = planned(SETTINGS[means](sentence), { acceptSuggestions: true });
        // The commit has a trailer for a sentence that only goes as a suggestion.
        if (means !== 'upkeep') expect(auditedRules(after)).toEqual([]);
        expect([...leftForYou, ...notices].filter(({ reason }) => reason.includes('safety check'))).toEqual([]);
        // "Important! Read AGENTS.md" is two sentences.
        if (means === 'urging' || split(sentence).length === 1) expect(result).toEqual(MIGRATED);
      });
      fc.assert(property, runs(60));
    },
  );
});

describe('the verifier agrees', () => {
  it.each([...DOCUMENT_NOUNS])('that "Project %s" only names the rules', (noun) => {
    expect(planned({ 'AGENTS.md': RULES, 'CLAUDE.md': `## Project ${noun}\n\nRead AGENTS.md.\n` }).result).toEqual(
      MIGRATED,
    );
  });

  const pairs = [
    ...SYNONYMS.flatMap((line) => line.split(' ').map((word, _, [first]) => [first, word])),
    ...[...EMPTY_WORDS].map((word) => ['Cellar', `Cellar ${word}`]),
    ...[...GENERAL_WORDS].map((word) => ['Cellar', `${word}\n\n### Cellar`]),
  ];

  it.each(pairs)('that %j and %j are one section', (one, other) => {
    const [agents, claude] = [one, other].map((heading) => `# Orchard\n\n## ${heading}\n\n- Mock the clock.\n`);
    expect(planned({ 'AGENTS.md': agents, 'CLAUDE.md': claude }).result).toEqual({
      'AGENTS.md': agents,
      'CLAUDE.md': STUB,
    });
  });
});
