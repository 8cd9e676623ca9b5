// What a text orders, forbids or limits about a command or a path. This only ever leads to a question.
import { sentencesOf } from '../syntax/sentences.ts';
import { isNegative } from './wording.ts';

/** `demands` holds every time, as "Run it before each commit" does; `orders` may only say how to do a thing. */
export type Stance = 'demands' | 'orders' | 'limits' | 'forbids';

export interface Order {
  /** The action and its object: "Never commit `.env`" does not contradict "Edit `.env`". */
  about: string;
  /** The command or path. */
  term: string;
  stance: Stance;
}

const ACTIONS: Record<string, string> = {
  run: 'run|running|use|using|call|calling|execute|executing|start|starting|needs?|requires?',
  edit: 'edit|editing|modify|modifying|change|changing|update|updating|touch|touching|write to',
  commit: 'commit|committing|check in',
  delete: 'delete|deleting|remove|removing',
};
const VERBS = Object.entries(ACTIONS).map(([action, verbs]) => ({ action, verb: new RegExp(`^(?:${verbs})$`) }));

/** A code span stands in a clause as its number between these. */
const SPAN = /\uE000(\d+)\uE001/g;
const OBJECTS = /\uE000\d+\uE001(?:(?:,? (?:and|or|then)|,| \/) \uE000\d+\uE001)*/g;
/** The verb directly before its objects, but for words such as "the full". */
const VERB = new RegExp(
  `\\b(${Object.values(ACTIONS).join('|')}):? (?:(?:the|a|any|full|whole|files?|anything|in|under) ){0,3}$`,
);
const FORBIDDING = /\b(?:never|do not|don['’]t|must not|avoid)(?: ever)? $/;
/** An order opens its clause or follows a condition, unlike "CI will run". */
const ORDERING = /(?:^|[,:→] |\b(?:always|must|should|then|and|also|first|please) )$/;
/** "Rust: `cargo fmt`" has no verb. */
const LABELLED = /(?:^|[:→] )$/;
const LIMIT = /\bonly (?:when|if|for|on request)\b|\bunless\b/;
/** "Never run it in production" leaves it open elsewhere. */
const CIRCUMSTANCE =
  /^ (?:in|inside|on|from|with|without|before|after|while|during|if|when|until|for|to|against|outside|alone|twice|again|more)\b/;
const EVERY_TIME = /\b(?:always|every|each|must|before|after|needs?|required?|requires|mandatory)\b/i;
const ON_REQUEST = /\b(?:ask(?:s|ed)?|request(?:s|ed)?|needed|necessary|optional(?:ly)?)\b/;

const isCommand = (code: string): boolean => /^[a-z./][\w./-]* [^=(]*$/.test(code);
const isPath = (code: string): boolean => /^[\w*.@/-]*(?:\/[\w*./-]*|\.[a-z]+)$/.test(code);

/** `before` and `after` are the rest of the clause around a verb and its objects. */
function stanceOf(before: string, after: string, isDemanded: boolean): Stance | undefined {
  if (FORBIDDING.test(before))
    return /\bunless\b/.test(after) ? 'limits' : CIRCUMSTANCE.test(after) ? undefined : 'forbids';
  if (isNegative(before)) return undefined;
  if (/\bonly $/.test(before)) return /\b(?:when|if)\b/.test(after) ? 'limits' : undefined;
  if (LIMIT.test(after)) return ON_REQUEST.test(after) || !/\bunless\b/.test(after) ? 'limits' : undefined;
  if (LIMIT.test(before) || ON_REQUEST.test(before + after)) return undefined;
  return isDemanded ? 'demands' : 'orders';
}

function ordersInClause(clause: string, spans: string[], frame: string): Order[] {
  return [...clause.matchAll(OBJECTS)].flatMap(({ 0: objects, index }) => {
    const head = clause.slice(0, index);
    const after = clause.slice(index + objects.length);
    const verb = VERB.exec(head);
    const before = head.slice(0, verb?.index);
    const isDemanded = EVERY_TIME.test(clause) || EVERY_TIME.test(frame);
    const stance = stanceOf(before, after, isDemanded);
    const isAddressed = verb
      ? ORDERING.test(before) || /^(?:need|require)/.test(verb[0])
      : LABELLED.test(before) && /^(?:\W*$| \(| before| after)/.test(after) && isDemanded;
    if (!stance || (!isAddressed && (stance === 'orders' || stance === 'demands'))) return [];
    const action = VERBS.find((one) => one.verb.test(verb?.[1] ?? 'run'))?.action;
    return [...objects.matchAll(SPAN)]
      .map(([, at]) => spans[Number(at)] ?? '')
      .filter((term) => isCommand(term) || (verb && isPath(term)))
      .map((term) => ({ about: `${action} ${term.replace(/^\.\/|\/$/g, '')}`, term, stance }));
  });
}

/** Longer sentences are data, not orders. */
const LONGEST_SENTENCE = 1000;

/** `frame` is the heading and lead-in above the text. Under "Never do this:", a plain order means the opposite. */
export function ordersIn(text: string, frame: string): Order[] {
  if (!text.includes('`')) return [];
  return sentencesOf(text)
    .filter(({ start, end }) => end - start <= LONGEST_SENTENCE)
    .flatMap(({ start, end }) => {
      const spans: string[] = [];
      const words = text
        .slice(start, end)
        .replace(/\s+/g, ' ')
        .replace(/`([^`]+)`/g, (_, code: string) => `\uE000${spans.push(code.trim()) - 1}\uE001`)
        .replace(/[*_]/g, '')
        .toLowerCase();
      return words.split(/; | [—–-] |,? but /).flatMap((clause) => ordersInClause(clause, spans, frame));
    })
    .filter(({ stance }) => isAgainst(stance) || !isNegative(frame));
}

export function isAgainst(stance: Stance): boolean {
  return stance === 'limits' || stance === 'forbids';
}

export const CONTRADICTED: Record<Stance, Stance[]> = {
  forbids: ['demands', 'orders'],
  limits: ['demands'],
  demands: ['forbids', 'limits'],
  orders: ['forbids'],
};
