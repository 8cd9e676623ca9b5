// What a pointer says that the other file is about. No vocabulary can list a project's topics, so their place tells.
import { memoize } from '../base/collections.ts';
import { NAMED_FILE, soundsLikeRule } from './wording.ts';

/** Not "check" or "use": one checks a file for faults, and uses it for notes. */
const LOOK = String.raw`(?:see|read|consult|refer\sto)\W+(?:the\W+)?${NAMED_FILE}`;

/** The words before a list of topics, and those after it. */
const PLACES: [before: string, after: string][] = [
  [String.raw`^\W*For\s`, String.raw`,\s(?:please\s)?${LOOK}\W*$`],
  [
    String.raw`^\W*(?:More|Further|Full)\s(?:details?|information)\s(?:on|about)\s`,
    String.raw`\s(?:is|are|lives?|can\sbe\sfound)\sin\W+${NAMED_FILE}\W*$`,
  ],
  [String.raw`(?:\b${LOOK}\W+|${NAMED_FILE}[^.;]{0,60}\ssource\sof\struth\s)for\s`, String.raw`\.?[\s*_]*$`],
];
const patterns = memoize(() =>
  PLACES.map(([before, after]) => new RegExp(String.raw`(${before})([a-z][a-z\s,/'’-]{2,200}?)(${after})`, 'i')),
);

/** A word that makes a clause of a topic, or ties it to one client. */
const MORE_THAN_A_TOPIC =
  /\b(?:before|after|when|while|if|unless|until|then|but|so|that|which|only|first|is|are|be|you|we|should|use|using|via|without|instead|every|each|claude|codex)\b/i;
/** At the end of a sentence, only these cannot be a second order, as "and squash commits" is. */
const PLAINLY_A_TOPIC = /^(?:the|its|our|other)\s|^\S+\s(?:conventions|guidelines|guidance|details|overview)$/i;
/** In "a, b, and c" the last "and" is needed to close the list, so no order can follow it. */
const LONG_LIST = /,\s(?:(?!\b(?:and|or)\s)[^,])+,?\s(?:and|or)\s(?:(?!\b(?:and|or)\s)[^,])+$/;
const LONGEST_TOPIC = 6;

/** Three or more short topics in brackets. */
const EXAMPLES = /\s\((?:(?:[\w/.-]+\s){0,3}[\w/.-]+,\s){2,12}(?:[\w/.-]+\s){0,3}[\w/.-]+\)(?=\.?[\s*_]*$)/;
/** After the file itself, those below it, each of which gets a stub. */
const NESTED = new RegExp(
  String.raw`(?<=${NAMED_FILE}.*)\bnested\W+${NAMED_FILE}\W+files(?:\sit\slinks(?:\sto)?)?`,
  's',
);

const mayGiveOrder = (words: string): boolean => soundsLikeRule(words) || MORE_THAN_A_TOPIC.test(words);

/** A list that ends a sentence after a colon or dash. */
const CONTENTS = new RegExp(
  String.raw`(?<=${NAMED_FILE}.*\w)(?::|\s[—–])\s[\w\s/-]+(?:,\s[\w\s/-]+){2,12}(?=\.?[\s*_]*$)`,
  's',
);
const PART_OF_A_GUIDE =
  /^(?:[\w/-]+\s){0,2}(?:structure|layout|architecture|overview|commands|conventions|guidelines|rules|workflows?|setup|style|testing|gotchas)$/;
const OPENS_AN_ORDER = /^(?:run|keep|follow|check|update|write|add|fix|prefer|ignore|skip)\s/;

/** Such a list may as well give orders, so most of its items have to be the usual parts of a guide. */
function listsContents(list: string): boolean {
  const items = list.replace(/^\W+/, '').split(/,\s(?:and\s)?|\sand\s/);
  const isShort = (item: string): boolean => item.split(/\s+/).length <= LONGEST_TOPIC && !OPENS_AN_ORDER.test(item);
  const usual = items.filter((item) => PART_OF_A_GUIDE.test(item));
  return !mayGiveOrder(list) && items.every(isShort) && usual.length * 2 > items.length;
}

/** A sentence with each of its topics replaced by a word that any pointer may have. */
export function withoutTopics(whole: string): string {
  const sentence = whole
    .replace(CONTENTS, (list) => (listsContents(list) ? '' : list))
    .replace(EXAMPLES, (list) => (mayGiveOrder(list) || !/\sfor\s/.test(whole) ? list : ''))
    .replace(NESTED, 'details');
  const pattern = /\b(?:for|on|about)\s/i.test(sentence) && patterns(undefined).find((one) => one.test(sentence));
  if (!pattern) return sentence;
  return sentence.replace(pattern, (place, before: string, list: string, after: string) => {
    if (mayGiveOrder(list)) return place;
    const items = list.split(/,?\s(?:and|or)\s|,\s/);
    const isEnclosed = after.includes(NAMED_FILE) || LONG_LIST.test(list);
    const isTopic = (item: string, at: number): boolean =>
      item.split(/\s+/).length <= LONGEST_TOPIC && (at === 0 || isEnclosed || PLAINLY_A_TOPIC.test(item));
    return before + items.map((item, at) => (isTopic(item, at) ? 'details' : item)).join(' and ') + after;
  });
}
