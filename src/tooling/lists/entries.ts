// Finds the entries of lists by their shape in the text, which is alike in JSON, TOML, YAML, XML and code.
import { type Edit, lineAt, lineEndOf, lineStart, nextLineStart, type Range, withoutBom } from '../../syntax/text.ts';
import { LISTS_FILES, type ListFormat } from './formats.ts';

export interface ListEntry {
  pattern: string;
  line: number;
  /** The names of the keys that it stands under. */
  key: string;
  /** The patterns of its list that have the same effect. */
  siblings: string[];
  /** The edit that adds a pattern beside it. */
  add(pattern: string): Edit;
}

interface Found extends Range {
  text: string;
  pattern: string;
  /** The rest of its line, on each side. */
  before: string;
  after: string;
}

const PATTERN =
  /(?<![\w!#^*./\\@-])[\w!#^*./\\@-]{0,200}?(?:(?:AGENTS|CLAUDE)\\{0,2}\.md|\.claude(?:\/\*{0,2})?)\$?(?![\w/*-]|\.\w|\\\.)/g;
const WORDS = /[^\s"',[\]<>|=:]+/g;
const FURTHEST = 20_000;

const isNegated = (pattern: string): boolean => /^[!#]/.test(pattern);

/** A new entry goes where it would be sorted. */
function beside({ pattern: own }: Found, { start, end }: Range, copy: (pattern: string) => string, separator: string) {
  return (pattern: string): Edit =>
    pattern < own && /AGENTS/.test(pattern)
      ? { start, end: start, text: copy(pattern) + separator }
      : { start: end, end, text: separator + copy(pattern) };
}

function ownLine(found: Found): ListEntry['add'] {
  const { text, start, end, before, after } = found;
  const rest = after.replace(/\s+(?:#|\/\/|<!--).*/, '');
  const line = { start: start - before.length, end: end + after.length };
  return beside(found, line, (pattern) => before + pattern + rest, lineEndOf(text));
}

/** The keys of the lines above that are indented less, or as much where the entry is an item of YAML. */
function keysAbove({ text, start, before }: Found): string {
  let indent = /^\s*(?:- )?/.exec(before)?.[0].length ?? 0;
  const lines = text
    .slice(Math.max(0, start - FURTHEST), start - before.length)
    .split('\n')
    .reverse();
  return lines
    .filter((line) => {
      const own = line.search(/[^\s-]/);
      const isParent = own !== -1 && own < indent && !/^\s*#/.test(line);
      if (isParent) indent = own;
      return isParent;
    })
    .slice(0, 2)
    .map((line) => /[\w-]+/.exec(line.replace(/^\W+/, ''))?.[0])
    .join(' ');
}

/** The words of the lines around an entry that are indented as it is. */
function wordsAround({ text, start, end, before }: Found): string[] {
  const indent = /^\s*/.exec(before)?.[0] ?? '';
  const run = (lines: string[]): string[] => {
    const stop = lines.findIndex((line, at) => at > 0 && line.trim() !== '' && /^\s*/.exec(line)?.[0] !== indent);
    return stop === -1 ? lines : lines.slice(0, stop);
  };
  const [above, below] = [text.slice(Math.max(0, start - FURTHEST), start), text.slice(end, end + FURTHEST)];
  return [...run(above.split('\n').reverse()), ...run(below.split('\n'))].join(' ').match(WORDS) ?? [];
}

type Shape = (found: Found) => Pick<ListEntry, 'key' | 'siblings' | 'add'> | undefined;

/** `--ignore CLAUDE.md`, or `'!CLAUDE.md'`, in a command. */
const argument: Shape = (found) => {
  const { start, end, before, after, pattern } = found;
  const [lead = '', flag, quote = ''] = /(?<= )(--(?:ignore|exclude)[\w-]*[ =])?(\\"|["'])?$/.exec(before) ?? [];
  const isCommand = /(?:lint|prettier|cspell|remark|lychee|rumdl|typos|fmt)[\w@.-]* /.test(before);
  if (!isCommand || !(flag || isNegated(pattern)) || !after.startsWith(quote)) return undefined;
  const add = beside(found, { start: start - lead.length, end: end + quote.length }, (own) => lead + own + quote, ' ');
  const line = (before + after).replaceAll('\\"', ' ');
  const siblings = flag ? line.match(/(?<=--(?:ignore|exclude)[\w-]*[ =]\W?)[^\s"']+/g) : line.match(WORDS);
  return { key: 'ignore', siblings: siblings ?? [], add };
};

/** An element between brackets, with or without quotes, and Ruby's `%w[…]`. */
const bracketed: Shape = (found) => {
  const { text, start, end, before, after } = found;
  const above = text.slice(Math.max(0, start - FURTHEST), start);
  const bracket = above.lastIndexOf('[');
  if (bracket <= above.lastIndexOf(']')) return undefined;
  const opening = /([\w-]+)["']?\s*(?:[:=+]+|\.\w+|\??\(\*?)?\s*(%w)?\[$/.exec(
    above.slice(Math.max(0, bracket - 100), bracket + 1),
  );
  const quote = /["'`]$/.exec(before)?.[0] ?? '';
  const [, key = '', isWords] = opening ?? [];
  const earlier = above.slice(bracket + 1);
  const isElement =
    isWords ||
    (/(?:^|[[,])\s*["'`]?$/.test(before) &&
      after.startsWith(quote) &&
      /^\s*(?:[,\]#/]|$)/.test(after.slice(quote.length)));
  if (!opening || !isElement) return undefined;
  const isOnItsLine = before.trim() === quote;
  const gap = isOnItsLine
    ? lineEndOf(text) + before.slice(0, before.length - quote.length)
    : isWords || !/,\S/.test(before + after)
      ? ' '
      : '';
  const literal = { start: start - quote.length, end: end + quote.length };
  const later = text.slice(end, end + FURTHEST).split(']', 1)[0];
  return {
    key: isWords
      ? `${key} ${above
          .slice(-earlier.length - 200)
          .match(/files|reject|exclu/g)
          ?.join(' ')}`
      : key,
    siblings: `${earlier} ${later}`.match(WORDS) ?? [],
    add:
      isOnItsLine && /^\W?,/.test(after)
        ? ownLine(found)
        : beside(found, literal, (own) => quote + own + quote, (isWords ? '' : ',') + gap),
  };
};

/** An item of YAML, a line of a block, an XML element, or a call with one argument. */
const alone: Shape = (found) => {
  const [, tag, call] = /^\s*(?:- +|<(\w+)>|([\w.]+)[ (])?["']?$/.exec(found.before) ?? [undefined];
  const isAlone =
    /^\s*(?:- +|<\w+>|[\w.]+[ (])?["']?$/.test(found.before) &&
    /^["']?(?:<\/\w+>|\);?)?\s*(?:#.*|<!--.*)?$/.test(found.after);
  return isAlone
    ? { key: tag ?? call ?? keysAbove(found), siblings: wordsAround(found), add: ownLine(found) }
    : undefined;
};

/** `path = "CLAUDE.md"`, which REUSE also takes as a list. */
const single: Shape = ({ start, end, pattern: own, before, after }) =>
  /^path\s*=\s*"$/.test(before) && after.startsWith('"')
    ? {
        key: 'path',
        siblings: [],
        add: (pattern) => ({ start: start - 1, end: end + 1, text: `["${own}", "${pattern}"]` }),
      }
    : undefined;

/** One alternative of a regular expression. */
const alternative: Shape = (found) => {
  const { start, end, pattern: own, before } = found;
  const key = /^[\s-]*(exclude|files):/.exec(before)?.[1] ?? /^(?:exclude|files)\b/.exec(keysAbove(found))?.[0];
  const both = own.replace(/AGENTS|CLAUDE/, '(AGENTS|CLAUDE)');
  return key && both !== own
    ? { key, siblings: wordsAround(found), add: () => ({ start, end, text: both }) }
    : undefined;
};

/** A line of a file that is one list. Its other words, such as owners or attributes, are its effect. */
function lineEntry(found: Found, path: string): ReturnType<Shape> {
  const { text, start, end, before, after } = found;
  if (/^\s*#|\s#/.test(before) || found.pattern.startsWith('#')) return undefined;
  const isWords = /MANIFEST\.in$|dep5$/.test(path);
  const effectOf = (line: string): string =>
    (isWords
      ? /^\S*/.exec(line)?.[0]
      : line
          .trim()
          .replace(/^\S+\s*/, '')
          .replace(/\s+/g, ' ')) ?? '';
  const effect = effectOf(before + found.pattern + after);
  const lines = withoutBom(text)
    .split('\n')
    .filter((line) => effectOf(line) === effect && !line.startsWith('#'));
  const siblings = lines.flatMap((line) =>
    line
      .trim()
      .split(/\s+/)
      .slice(0, isWords ? undefined : 1),
  );
  const isShared = isWords && (path.endsWith('dep5') || `${before}${after}`.trim().includes(' '));
  const add = isShared ? beside(found, { start, end }, (own) => own, ' ') : ownLine(found);
  return { key: /^(?:global-|recursive-)?include/.test(effect) ? 'include' : 'exclude', siblings, add };
}

/** The entries of a configuration file's lists that name an instruction file, or the folder `.claude`. */
export function entriesIn(path: string, text: string, { isLines, dialect, purpose }: ListFormat): ListEntry[] {
  const shapes = dialect === 'regex' ? [alternative] : [argument, single, bracketed, alone];
  return [...text.matchAll(PATTERN)].slice(0, 200).flatMap(({ 0: pattern, index: start }) => {
    const end = start + pattern.length;
    const before = withoutBom(text.slice(lineStart(text, start), start));
    const after = text.slice(end, nextLineStart(text, end)).replace(/\r?\n$/, '');
    const found = { text, start, end, pattern, before, after };
    if (before.length + after.length > 2000 || /^\s*(?:#|\/\/|\*\s|<!--)/.test(before)) return [];
    const entry = isLines ? lineEntry(found, path) : shapes.map((shape) => shape(found)).find(Boolean);
    if (!entry || !LISTS_FILES.test(entry.key)) return [];
    const siblings = entry.siblings.filter((other) => isNegated(other) === isNegated(pattern));
    return { ...entry, key: purpose ?? entry.key, siblings, pattern, line: lineAt(text, start) };
  });
}
