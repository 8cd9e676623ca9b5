// What a counterpart lacks of the rule that it stands for.

import { sum } from '../base/collections.ts';
import { basename } from '../base/paths.ts';
import { NEGATIVE_SIGN } from '../prose/signs.ts';
import { maskCodeSpans } from '../syntax/links.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { listed, quoted } from '../syntax/text.ts';
import { commonTerms, type Match } from './counterparts.ts';
import { contextOf, type Part, partsOf, type Rule, termsOf } from './rules.ts';

export interface Rewrite {
  old: Rule;
  /** The parts of the old rule that are more than the workaround. */
  parts: Part[];
  matches: ReadonlyMap<Part, Match>;
  counterparts: Rule[];
  /** The text of the counterparts, with their headings, their lead-ins and what they lead into. */
  around: string;
}

/** What must stay to the letter. Each pattern has it in its last group that matches. */
const FACTS = [
  /``(.{1,300}?)``|`([^`]{1,300})`/g,
  /\]\(<?([^\s()<>#]{1,300})|(https?:\/\/[^\s()<>]{0,300}[\w/])/g,
  /(?<![\w./@-])((?:\.{0,2}\/|\.)[\w@*-]+(?:[./][\w@*-]+)+|[\w@*-]{1,80}(?:\/[\w@*.-]{1,80}){0,20}\.[a-z]{1,5}\b(?!\.\w)|[\w-]{1,80}\/(?=\s|$))/g,
  /(?<![\w.#-])(\d+(?:[.,]\d+)*)(?![\w])/g,
];
const NO_FACT = /^(?:e\.g|i\.e)$/;
const NEGATION = new RegExp(
  String.raw`\b(?:never|not|no|none|nothing|cannot|don['’]?ts|avoid\w*|forbid\w*|prohibited|disallowed|without|instead of|rather than|nicht|nie|kein\w*|jamais|pas|nunca|não|non)\b(?!-)|n['’]t\b|금지|지 ?[마말않]|禁止|不[要得能]|ない|避免|${NEGATIVE_SIGN.source}`,
  'giu',
);
/** In a rule of so few terms, two in common with another are chance. */
const SHORT_RULE = 5;
/** The words that limit a rule, and those that would let its reader off. */
const CONDITION = /\b(?:unless|except|exceptions?|only|until)\b/i;
const LEEWAY = /\b(?:unless|except|may|optional(?:ly)?|consider|try to|(?:if|where|when) possible)\b/i;

/** A migration renames the file, and moves text to another folder's depth. `<name>` and `{package}` are one placeholder. */
const comparable = (text: string): string =>
  text
    .replace(/(?:\.claude\/)?CLAUDE\.md/g, 'AGENTS.md')
    .replace(/(?<![\w.])\.{1,2}\//g, '')
    .replace(/<[\w -]{1,40}>|\{[\w-]{1,40}\}/g, '<…>')
    .replace(/https?:\/\//g, '')
    .replace(/\s+/g, ' ')
    .trim();

/** In code, a whole line is a fact, but for its comment and the branches of a drawn tree. */
const commandIn = (line: string): string => line.replace(/(?:^|\s)(?:#|\/\/|←).*|^[\s$│├└─|]+/g, '');

function factsIn(text: string, isCode: boolean): string[] {
  if (isCode)
    return text
      .split(/\n| && /)
      .map(commandIn)
      .map(comparable)
      .filter((line) => /\w/.test(line) && !/^(?:```|~~~)/.test(line));
  let rest = text.replace(/^\s*\d+[.)]\s/gm, '');
  return FACTS.flatMap((pattern) => {
    const found = [...rest.matchAll(pattern)].map((match) => comparable(match.findLast(Boolean) ?? ''));
    rest = rest.replace(pattern, ' ');
    return found.filter((fact) => fact !== '' && !NO_FACT.test(fact));
  });
}

/** `npm test` is not in `pnpm test`, nor 80 in 180. */
function holds(text: string, fact: string): boolean {
  for (let at = text.indexOf(fact); at !== -1; at = text.indexOf(fact, at + 1))
    if (
      !/^\w\w$/.test(text.charAt(at - 1) + fact.charAt(0)) &&
      !/^\w(?:\w|[.:-]\w)/.test(text.slice(at + fact.length - 1, at + fact.length + 2))
    )
      return true;
  return false;
}

function lostFacts({ old, parts, counterparts, around }: Rewrite): string | undefined {
  const had = parts.flatMap(({ text }) => factsIn(text, old.isCode));
  const has = counterparts.flatMap(({ text, isCode }) => factsIn(text, isCode));
  const count = (facts: string[], fact: string): number => facts.filter((one) => one === fact).length;
  // A fact that is still named somewhere may have been replaced where it mattered: `rm a` is in `rm a b`.
  const isReplaced = (fact: string): boolean =>
    count(has, fact) < count(had, fact) &&
    has.length === had.length &&
    has.some((one) => !had.includes(one) && basename(one) !== basename(fact) && !one.endsWith(`/${fact}`));
  const text = comparable(around);
  const lost = [...new Set(had)].filter((fact) => !holds(text, fact) || isReplaced(fact));
  return lost.length > 0
    ? `The rule that is most like it now lacks ${listed(
        lost.map((fact) => quoted(fact)),
        3,
      )}.`
    : undefined;
}

/** Under "Never:", a rule without a negation of its own has one. */
function negationsIn(text: string, rule: Rule): number {
  const own = (words: string): number => maskCodeSpans(words).match(NEGATION)?.length ?? 0;
  const [frame = ''] = contextOf(rule).filter((words) => /^#|[:：]\W*$|\*\*$/.test(words));
  const leadIn = frame.slice(sentencesOf(frame).at(-1)?.start);
  return rule.isCode ? 0 : own(text) || Math.min(1, own(leadIn));
}

function changedNegation({ old, matches, counterparts }: Rewrite): string | undefined {
  const pairs = [...matches].map(([part, match]) => ({
    had: negationsIn(part.text, old),
    has: negationsIn(match.part.text, match.rule),
    likeness: match.likeness,
  }));
  const gained = sum(counterparts.map((rule) => negationsIn(rule.text, rule))) - negationsIn(old.text, old);
  // "Do not A. Do not B." may become "Do not A or B.", and one sentence may become two.
  if (gained < 0 && pairs.some(({ had, has }) => has < had)) return 'A negation is gone.';
  if (gained > 0 && pairs.some(({ had, has, likeness }) => had === 0 && has > 0 && likeness >= 0.7))
    return 'A negation is new.';
  return undefined;
}

function changedCondition({ old, matches, counterparts, around }: Rewrite): string | undefined {
  if (old.isCode) return undefined;
  const lost = CONDITION.test(around) ? undefined : CONDITION.exec(maskCodeSpans(old.text))?.[0];
  const isAlike = [...matches.values()].every(({ likeness }) => likeness >= 0.6) && !LEEWAY.test(old.text);
  const gained = isAlike ? LEEWAY.exec(counterparts.map(({ text }) => maskCodeSpans(text)).join(' '))?.[0] : undefined;
  return (lost && `The new wording lacks ${quoted(lost)}.`) ?? (gained && `The new wording adds ${quoted(gained)}.`);
}

function lostSentence({ old, parts, matches, around }: Rewrite): string | undefined {
  const terms = termsOf(around);
  const isLost = (part: Part): boolean =>
    !matches.has(part) && part.terms.size >= 3 && commonTerms(part.terms, terms) < part.terms.size * 0.4;
  const lost = old.isCode || partsOf(old).length === 1 ? undefined : parts.find(isLost);
  return lost && `It no longer says ${quoted(lost.text.replace(/\s+/g, ' '), 70)}.`;
}

/** A loose match is shown beside its rule, but does not pass for it. */
function lostWords({ old, parts, around }: Rewrite): string | undefined {
  const [had, has] = [termsOf(parts.map(({ text }) => text).join(' ')), termsOf(around)];
  // A rule that is mostly a command or path is still there with fewer words around that.
  const least = old.text.includes('`') && had.size <= SHORT_RULE * 2 ? 0.4 : had.size <= SHORT_RULE ? 0.75 : 0.6;
  return old.isCode || commonTerms(had, has) >= had.size * least ? undefined : 'Much of it is no longer said.';
}

const CHECKS = [changedNegation, lostFacts, lostSentence, changedCondition, lostWords];

/** Why a rewrite is weaker than its rule, as a sentence. */
export function weakeningOf(rewrite: Rewrite): string | undefined {
  return CHECKS.reduce<string | undefined>((why, check) => why ?? check(rewrite), undefined);
}
