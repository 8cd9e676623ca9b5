import { append, sum } from '../base/collections.ts';
import { isAscii } from '../syntax/text.ts';

/** Words that stand for competing choices: a line that differs only in these gives the opposite order. */
const RIVALS = [
  'npm pnpm yarn bun deno npx pnpx bunx',
  'pip pipenv poetry uv conda pdm',
  'jest vitest mocha ava pytest unittest',
  'eslint biome oxlint prettier ruff black flake8',
  'tab tabs space spaces',
  'single double',
  'main master develop dev trunk',
  'named default',
  'rebase merge squash',
  'camelcase snake_case pascalcase kebab',
  'maven gradle mvn',
  'before after',
  'enable disable enabled disabled true false on off',
];
const NEGATIONS = 'always never not no do don t avoid use prefer must should may';

const familyOf = new Map(
  [...RIVALS, NEGATIONS].flatMap((family, index) => family.split(' ').map((word) => [word, index] as const)),
);
const NEGATION_FAMILY = RIVALS.length;
const NEAR_EQUAL = 0.75;
const SAME_LABEL = 0.5;
const CANDIDATES = 24;

/** A block's words, prepared for comparing. */
export interface Words {
  counts: Map<string, number>;
  size: number;
  /** The code span or bold text that opens a line such as "`make lint`: runs the linter". */
  label: string | undefined;
  plain: string;
}

export function wordsOfKey(key: string): Words {
  const plain = key.toLowerCase();
  const counts = new Map<string, number>();
  const words =
    plain.match(
      isAscii(plain) ? /\w+/g : /[\u3040-\u30ff\u4e00-\u9fff]|(?:(?![\u3040-\u30ff\u4e00-\u9fff])[\p{L}\p{N}_])+/gu,
    ) ?? [];
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + 1);
  const label =
    /^(?:`([^`]{1,80})`\s?[:：—–-]|\*\*([^*]{1,60})(?::\*\*|\*\*\s?[:：—–-])|([a-z /\u00C0-\u1FFF\u3040-\uD7FF]{1,24}): )/.exec(
      plain,
    );
  return { counts, size: words.length, label: label?.slice(1).find(Boolean), plain };
}

export function onlyIn(a: Words, b: Words): string[] {
  return [...a.counts].filter(([word, count]) => count > (b.counts.get(word) ?? 0)).map(([word]) => word);
}

function overlap(a: Words, b: Words): number {
  const shared = sum([...a.counts].map(([word, count]) => Math.min(count, b.counts.get(word) ?? 0)));
  return (2 * shared) / (a.size + b.size || 1);
}

/** Whether two blocks differ only in rival words or a negation. */
function opposes(a: Words, b: Words, countsNumbers: boolean): boolean {
  const families = (words: string[]): Set<number | undefined> =>
    new Set(
      words
        .filter((word) => word !== 'run')
        .map((word) => (countsNumbers && /^v?\d/.test(word) ? -1 : familyOf.get(word))),
    );
  const left = families(onlyIn(a, b));
  const right = families(onlyIn(b, a));
  const all = [...left, ...right];
  return (
    all.length > 0 &&
    all.every((family) => family === NEGATION_FAMILY || (family !== undefined && left.has(family) && right.has(family)))
  );
}

/** How likely two blocks are versions of one rule, from 0 (unrelated) to 2. */
function closeness(a: Words, b: Words): number {
  const score = overlap(a, b);
  if (score >= 0.3 && opposes(a, b, true)) return 1 + score;
  if (a.label !== undefined && b.label !== undefined) {
    if (a.label === b.label) return score >= SAME_LABEL ? score : 0;
    return score >= 0.9 ? score : 0;
  }
  const [shorter, longer] = a.size < b.size ? [a, b] : [b, a];
  const isExtended = shorter.size >= 3 && longer.plain.startsWith(shorter.plain.replace(/[.。]$/, ''));
  return isExtended || (score >= NEAR_EQUAL && shorter.size >= 3) || score === 1 ? Math.max(score, NEAR_EQUAL) : 0;
}

/** Gives the few items that share a block's rarest words, so that pairing stays linear. */
export function neighbourFinder<T>(items: ReadonlyMap<T, Words>): (words: Words) => [T, Words][] {
  const holders = new Map<string, [T, Words][]>();
  for (const item of items) for (const word of item[1].counts.keys()) append(holders, word, item);
  return (words: Words): [T, Words][] => {
    const lists = [...words.counts.keys()].map((word) => holders.get(word) ?? []).sort((a, b) => a.length - b.length);
    const found = new Set<[T, Words]>();
    for (const list of lists) {
      // A word that very many blocks hold tells nothing about which one is meant.
      if (found.size >= CANDIDATES || list.length > CANDIDATES * 2) break;
      for (const item of list) found.add(item);
    }
    return [...found];
  };
}

/**
 * Pairs each of `ours` with the one of `theirs` that is another version of it, if any.
 * `common` are the siblings that both sides share: a block just as close to one of those only follows the list's pattern.
 */
export function pairNearEqual<T>(
  ours: ReadonlyMap<T, Words>,
  theirs: ReadonlyMap<T, Words>,
  common: () => ReadonlyMap<T, Words>,
): Map<T, T> {
  const near = neighbourFinder(theirs);
  const scored = [...ours].flatMap(([one, words]) =>
    near(words).flatMap(([other, otherWords]) => {
      const score = closeness(words, otherWords);
      return score > 0 ? [{ one, other, words, otherWords, score }] : [];
    }),
  );
  const pairs = new Map<T, T>();
  const taken = new Set<T>();
  const siblings = scored.length > 0 ? [...common().values()].slice(0, CANDIDATES * 2) : [];
  for (const { one, other, words, otherWords } of scored.sort((a, b) => b.score - a.score)) {
    if (pairs.has(one) || taken.has(other)) continue;
    const alike = overlap(words, otherWords);
    if (!opposes(words, otherWords, false) && siblings.some((sibling) => overlap(words, sibling) >= alike)) continue;
    pairs.set(one, other);
    taken.add(other);
  }
  return pairs;
}

const PRODUCT_NAME = /claude(?:[ -]code)?|codex(?: cli)?|gemini(?: cli)?|anthropic|openai|agents(?=\.md)/gi;

/** Equal for lines that differ only by a search and replace of the product's name; undefined for lines without one. */
export function keyWithoutProduct(key: string): string | undefined {
  const neutral = key.replace(PRODUCT_NAME, '\uE000');
  return neutral === key ? undefined : neutral;
}
