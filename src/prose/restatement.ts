// Sentences that have a point of their own, and say in passing how the two files were arranged.
import { CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import type { Edit } from '../syntax/text.ts';
import { LINKS, TWINS } from './arrangement-words.ts';

/** A file's name, bare, in code or bold, or as a link. `inPath` has the characters that would make it part of a path. */
function named(name: string, inPath = String.raw`\w/`): string {
  const code = String.raw`(?:\x60${name}\.md\x60|${name}\.md(?!\x60))`;
  const plain = String.raw`(?:\*\*${code}\*\*|${code})`;
  return String.raw`(?:\[${plain}\]\((?:\./)?${name}\.md\)|(?<![${inPath}.@[\x60-])${plain}(?![${inPath}#\]-]|\.\w))`;
}

const IS_A_LINK = String.raw`\s(?:is\s(?:(?:just|simply|only)\s)?(?:a\s(?:sym(?:bolic\s|-)?)?link\sto|symlinked\sto|a\s(?:copy|mirror)\sof)|symlinks\sto)\s`;
const SHARED = String.raw`${named('AGENTS')}|this\sfile\b`;

/** What would be false of an import, where the sentence or the next one goes on to say it. */
const ONLY_OF_A_LINK =
  /\b(?:either|both files|them|the other|same|one file|edit\w* (?:both|one)|aligned|drift|inode|windows|replace|resync|regenerate\w*)\b/i;

function holdsOfImport(rest: string): boolean {
  const words = rest.toLowerCase();
  return !LINKS.test(words) && !TWINS.test(words) && !ONLY_OF_A_LINK.test(words);
}

/**
 * A sentence that says "CLAUDE.md imports AGENTS.md" where it called one a link to the other. `isInRules` where "this
 * file" is AGENTS.md.
 */
export function withImport(sentence: string, next: string, isInRules: boolean): string | undefined {
  const target = isInRules ? SHARED : named('AGENTS');
  const hasIt = sentence.indexOf(AGENTS) !== -1 && sentence.indexOf(AGENTS) < sentence.indexOf(CLAUDE);
  const forward = new RegExp(`(${named('CLAUDE')})${IS_A_LINK}(${target}${hasIt ? '|it\\b' : ''})`).exec(sentence);
  const reverse = new RegExp(
    `(${named('AGENTS')})${IS_A_LINK}(${named('CLAUDE')}${isInRules ? '|this\\sfile\\b' : ''})`,
  ).exec(sentence);
  const found = forward ?? reverse;
  if (!found) return undefined;
  const [whole, subject = '', object = ''] = found;
  const [before, after] = [sentence.slice(0, found.index), sentence.slice(found.index + whole.length)];
  const rest = `${before} ${after} ${next}`;
  if (!holdsOfImport(rest)) return undefined;
  // Once the two have changed places, the rest would mean the wrong file.
  if (!forward && /\.md\b|\b(?:edit\w*|it|there)\b/i.test(rest)) return undefined;
  return `${before}${subject.replaceAll(AGENTS, CLAUDE)} imports ${object.replaceAll(CLAUDE, AGENTS)}${after}`;
}

/** A sentence that calls CLAUDE.md and one more file links to AGENTS.md, as it reads for that file alone. */
export function withOneLink(sentence: string): string | undefined {
  const other = String.raw`\x60?(?!AGENTS|CLAUDE)[\w/-]*\.[\w./-]*\w\x60?`;
  const [, second, first, tail] =
    new RegExp(
      String.raw`^(?:${named('CLAUDE')}\sand\s(${other})|(${other})\sand\s${named('CLAUDE')})\sare\ssymlinks(\sto\s(?:${SHARED})\.?)$`,
    ).exec(sentence) ?? [];
  return tail && `${first ?? second} is a symlink${tail}`;
}

const ORDER = String.raw`(?:^\W*|[,:;]\s|\b(?:please|must|should|always|also|then|and)\s)(?:update|edit|see|read|follow|consult|refer\sto)\s|\b(?:instructions|rules|conventions|guidelines)\s(?:live|are)\sin\s`;
const JOINT = String.raw`(?:\s(?:and|or|&|/)\s|/)`;
const NEEDS_TWO =
  /\b(?:files|both|they|their|each|whichever|depending|together|exists?|present|if any|claude|codex)\b/i;
const ONE_MORE_FILE = /^\W*(?:,|\/|and |or )\W*\S+\.\w/;

/** In an order to read or update both files, the words that become one name. */
export function bothNamesIn(sentence: string): Edit | undefined {
  // Side by side, the two names are no path.
  const [claude, agents] = ['CLAUDE', 'AGENTS'].map((name) => named(name, String.raw`\w`));
  const found = new RegExp(
    String.raw`(${ORDER})((?:both\s)?(?:${claude}${JOINT}(${agents})|(${agents})${JOINT}${claude}))`,
    'i',
  ).exec(sentence);
  if (!found) return undefined;
  const [whole, order = '', , second, first] = found;
  const rest = sentence.replace(whole, ' ');
  const end = found.index + whole.length;
  if (!holdsOfImport(rest) || NEEDS_TWO.test(rest) || ONE_MORE_FILE.test(sentence.slice(end))) return undefined;
  return { start: found.index + order.length, end, text: second ?? first ?? AGENTS };
}
