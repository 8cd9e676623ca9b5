import { CLAUDE, EITHER_NAME, NAMES_EITHER } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import { isAscii, type Range } from '../syntax/text.ts';
import {
  ALL_LINKED,
  ARRANGEMENT_WORDS,
  CLAUDE_LEADS,
  COMMENT_WORDS,
  FARTHER_FILE,
  GOES_ON,
  LINKS,
  OTHER_NAME,
  PURPOSE,
  RANK_WORDS,
  RANKS,
  SHOWS_THE_WAY,
  STAYS_TRUE,
  THE_OTHER_PARTY,
  TWINS,
  UPKEEP_WORDS,
  WITH_OTHERS,
} from './arrangement-words.ts';
import { NAMED_FILE, soundsLikeRule, wordTest } from './wording.ts';

const LONGEST_SENTENCE = 500;
const NAME = new RegExp(String.raw`(?<![\w-])(?:\.{1,2}/|\.claude/|/)*(${EITHER_NAME})(?![\w-]|\.\w)`, 'g');

/** Made with the first sentence that needs them; most runs have none. */
const tests = memoize(() => ({
  sentence: wordTest(ARRANGEMENT_WORDS),
  comment: wordTest(`${ARRANGEMENT_WORDS} ${COMMENT_WORDS}`),
  rank: wordTest(RANK_WORDS),
  heading: wordTest(`${ARRANGEMENT_WORDS} ${UPKEEP_WORDS}`),
}));

function normalised(sentence: string): string {
  const text = sentence
    .replace(/<!--|-->|<\/?[a-z]+>/g, ' ')
    .replace(/\[([^[\]]*)\]\([^()\s]*(?:AGENTS|CLAUDE)\.md\)/g, '$1')
    .replace(/[`*_]/g, (mark, at: number, whole: string) =>
      mark === '`' && !NAMES_EITHER.test(whole.slice(Math.max(0, at - 10), at + 20)) ? mark : '',
    )
    .replace(NAME, (_, name: string) => (name === CLAUDE ? 'claude§' : 'agents§'))
    .replace(/\bagents\.md(?=\s+(?:\S+\s+)?standard)/g, '')
    .replace(/\s+/g, ' ');
  return (
    isAscii(text.replaceAll('§', ''))
      ? text
      : text
          .normalize('NFD')
          .replace(/[\u0300-\u036f]/g, '')
          .normalize()
  ).toLowerCase();
}

/** Whether a text has no word, and names no file, that such a sentence could do without. */
function saysNothingElse(text: string, test: (sentence: string) => boolean): boolean {
  const purpose = PURPOSE.exec(text)?.[0] ?? '';
  const words = (soundsLikeRule(purpose) ? text : text.slice(0, text.length - purpose.length)).replace(
    /\w+§/g,
    NAMED_FILE,
  );
  return !/\w\.(?!g\b)[a-z]|(?:^|\s)\.\w|\w\/\w*\uE000/.test(text.replace(/\w+§/g, NAMED_FILE)) && test(words);
}

/** Whether a sentence tells where the rules are, and of the link or copy only in passing. */
function hasOwnPoint(text: string, isInRules: boolean): boolean {
  const main = text.replace(/\([^()]*\)|（[^（）]*）/g, '');
  const isAside = main !== text && ![LINKS, TWINS, CLAUDE_LEADS].some((words) => words.test(main));
  return (isAside && /\p{L}/u.test(main.replace(/\w+§/g, ''))) || (!isInRules && SHOWS_THE_WAY.test(main));
}

/**
 * Whether a sentence describes a link or copy between the two files, which the migration ends: `only` that, or `mixed`
 * with something else. `isInRules` where "this file" is one of the two.
 */
export function describesWorkaround(sentence: string, isInRules: boolean): 'only' | 'mixed' | undefined {
  if (!NAMES_EITHER.test(sentence)) return undefined;
  const text = normalised(sentence.slice(0, LONGEST_SENTENCE));
  const names = new Set(text.match(/\w+§/g)).size;
  const hasTwo =
    names > 1 || (isInRules && THE_OTHER_PARTY.test(text.replace(/this (?:file )?\(?\w+§|§ \(this file\)/g, '')));
  const isLink = LINKS.test(text) && (hasTwo || /§ is (?:\w+ ){0,2}(?:sym|link)/.test(text));
  const isTwin = hasTwo && TWINS.test(text) && !WITH_OTHERS.test(text);
  if (names === 0 || !(isLink || isTwin || (hasTwo && CLAUDE_LEADS.test(text)))) return undefined;
  if (STAYS_TRUE.test(text) && !/§\W+(?:is|are) (?:(?!not )\w+ ){0,2}(?:sym|cop|mirror)/.test(text)) return undefined;
  if (hasOwnPoint(text, isInRules)) return 'mixed';
  const test = tests(undefined)[sentence.startsWith('<!--') ? 'comment' : 'sentence'];
  return sentence.length <= LONGEST_SENTENCE && saysNothingElse(text, test) ? 'only' : 'mixed';
}

/** Whether a sentence of AGENTS.md ranks that file and the CLAUDE.md beside it: `only` that, or `mixed` with more. */
export function ranksTheFiles(sentence: string): 'only' | 'mixed' | undefined {
  if (!sentence.includes(CLAUDE) || sentence.length > LONGEST_SENTENCE || FARTHER_FILE.test(sentence)) return undefined;
  const text = normalised(sentence);
  const hasTwo = THE_OTHER_PARTY.test(text) || /agents§|\b(?:they|the two)\b/.test(text);
  if (!hasTwo || !RANKS.test(text)) return undefined;
  return saysNothingElse(text, tests(undefined).rank) ? 'only' : 'mixed';
}

/** Whether a remark after one of the two names only gives the other. */
export function givesOtherName(name: string, remark: string): boolean {
  const [one, other] = [/(?<![\w/])(\w+§)\W*$/.exec(normalised(name)), OTHER_NAME.exec(normalised(remark))];
  return one !== null && other !== null && one[1] !== other[1];
}

/** CLAUDE.md and its comma, where it is one of three or more files that are called links to AGENTS.md. The others still are. */
export function amongLinks(text: string): Range[] {
  if (!text.includes('link')) return [];
  return [...text.matchAll(/(?:`[^`\s]{1,80}`,\s+){1,9}(?:`[^`\s]{1,80}`,?\s+and\s+|and\s+)?`[^`\s]{1,80}`/g)].flatMap(
    ({ 0: list, index }) => {
      const item = /`CLAUDE\.md`, /.exec(list);
      const rest = normalised(text.slice(index + list.length, index + list.length + 80));
      if (!item || list.split('`').length < 7 || list.includes(AGENTS) || !ALL_LINKED.test(rest)) return [];
      return { start: index + item.index, end: index + item.index + item[0].length };
    },
  );
}

/** Whether a sentence only goes on about the arrangement: "Edit this file only." */
export function continuesWorkaround(sentence: string): boolean {
  const text = normalised(sentence.slice(0, LONGEST_SENTENCE));
  const isAboutFiles = /§|\b(?:files?|it|they|them|both|other|either|one|link|symlink)\b/.test(text) || !isAscii(text);
  return (
    isAboutFiles && GOES_ON.test(text) && !WITH_OTHERS.test(text) && saysNothingElse(text, tests(undefined).sentence)
  );
}

/** Whether a heading only announces text about the files themselves. */
export function framesWorkaround(heading: string): boolean {
  return !soundsLikeRule(heading) && saysNothingElse(normalised(heading), tests(undefined).heading);
}
