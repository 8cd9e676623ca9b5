// What a block says, without what a merge or a formatter may change: wrapping, markers, and how links are spelled.
import { AGENTS } from '../../agents/shared.ts';
import { basename } from '../../base/paths.ts';
import { type Block, headingText } from '../../syntax/markdown.ts';
import { escaped } from '../../syntax/text.ts';

/** Opens an item of a list, in `Reading.words`. */
export const ITEM = '\uE003';
/** Stands where a link's destination did. */
export const TARGET = '\uE004';
/** A space or line break in code, which is no wrapping. */
const CODE_SPACE = '\uE005';
const CODE_LINE = '\uE006';

export interface Reading {
  /** It still has its line breaks and the two marks, so that it can be cut into sentences. */
  words: string;
  /** Where its links, references and imports lead, as written; for a footnote, its text. */
  targets: string[];
}

export interface Reader {
  /** What each label of the document stands for. */
  definitions: ReadonlyMap<string, string>;
  /** A formatter may have been over the code. */
  isFormatted: boolean;
}

const FENCE = /^([ \t]*)(`{3,}(?!.*`)|~{3,})\s*([\w-]*)/;
const MARKERS = /^[ \t>]*(?:([-*+]|\d{1,9}[.)])[ \t]+(\[[ xX]\] )?)?/;
const CODE_SPAN = /(?<![`\\])(`{1,4})(?!`)([\s\S]{1,2000}?)(?<!`)\1(?!`)/g;
const LABELLED =
  /\[([^[\]]{1,300})\]\(\s*<?([^\s()<>#]*)|href=["']([^"'#\n]*)[^<>]{0,300}>(?:<code>)?([^<>]{1,300})<\//g;
const DESTINATION =
  /(\]\(\s*)(<[^<>\n]*>|[^\s()<>]*)|(\b(?:href|src)=["'])([^"'\n]*)|((?:^|[\s\uE003])@)((?:[^\s\\]|\\ )+)/g;
const REFERENCE = /\[([^[\]]{0,999})\](?:\[([^[\]]{0,999})\])?(?!\()/g;
/** Text without any of these is read as it is written. */
const MARKUP = /[`[\]<=@\\_—–‘’“”]|--|\.md/;
const NUMBERED_TARGET = /\uE004(\d+)\uE004/g;
const SHELL = /^(?:|(?:ba|z)?sh|shell|console|text|txt|powershell|ps1)$/i;

export const labelOf = (written: string): string => written.trim().toLowerCase().replace(/\s+/g, ' ');

/** A formatter changes the spacing, quotes, commas and brackets of a program. In a command, it only spaces the words. */
function codeWords(lines: string[], indent: number, language: string, isFormatted: boolean): string {
  const margin = new RegExp(`^[ \\t]{0,${indent}}`);
  const code = lines.map((line) => line.replace(margin, '').trimEnd()).join('\n');
  const tokens = isFormatted ? code.match(SHELL.test(language) ? /\S+/g : /\w+|[^\w\s;,'"()]/g)?.join(' ') : undefined;
  return `\`\`\`${(tokens ?? code.trimEnd()).replaceAll(' ', CODE_SPACE).replaceAll('\n', CODE_LINE)}\`\`\``;
}

/** A label that is the name of its link's file changes with the link, and so is not compared. */
function withoutFileLabels(text: string): string {
  return text.replace(LABELLED, (link, label?: string, destination?: string, href?: string, content?: string) => {
    const [words = '', name] = [label ?? content, basename(destination ?? href ?? '')];
    const names = new RegExp(
      String.raw`[\w./-]*(?:${/\w/.test(name) ? escaped(name) : 'CLAUDE\\.md|AGENTS\\.md'})`,
      'g',
    );
    const at = label === undefined ? link.lastIndexOf(words) : 1;
    return link.slice(0, at) + words.replace(names, AGENTS) + link.slice(at + words.length);
  });
}

function readProse(text: string, { definitions }: Reader): Reading {
  if (!MARKUP.test(text)) return { words: text, targets: [] };
  const found: string[] = [];
  const marked = (...targets: string[]): string =>
    targets.map((target) => `${TARGET}${found.push(target) - 1}${TARGET}`).join('');
  const withoutDestination = (_: string, ...groups: (string | undefined)[]): string =>
    (groups[0] ?? groups[2] ?? groups[4]) + marked((groups[1] ?? groups[3] ?? groups[5] ?? '').replace(/^<|>$/g, ''));
  const withoutLabel = (whole: string, words: string, label: string | undefined): string => {
    const labels = words.startsWith('^') ? [words, label ?? words] : [label || words];
    const marks = marked(...labels.flatMap((written) => definitions.get(labelOf(written)) ?? []));
    if (whole.includes('[^')) return whole.replace(/\[\^[^\]]*\]/g, '[^]') + marks;
    return `[${words}]${marks}`;
  };
  const spans: string[] = [];
  const withoutSpan = (_: string, __: string, code: string): string => {
    const exact = code.replace(/\s*\n\s*/g, ' ').replace(/^ (.+) $/, '$1');
    return `${CODE_LINE}${spans.push(`\`${exact.replaceAll(' ', CODE_SPACE)}\``) - 1}${CODE_LINE}`;
  };
  const numbered = withoutFileLabels(text)
    .replace(/\b([Aa])n(?=\s[`*[]*(?:AGENTS|CLAUDE)\.md)/g, '$1')
    .replace(CODE_SPAN, withoutSpan)
    .replace(DESTINATION, withoutDestination)
    .replace(REFERENCE, withoutLabel)
    .replace(/\\([!-/:-@[-`{-~])|<(https?:[^\s<>]+)>/g, '$1$2')
    .replaceAll('_', '*')
    .replace(/[ \n]?—[ \n]?|[ \n](?:–|--)[ \n]/g, ' - ')
    .replace(/[–‘’“”]/g, (mark) => (mark === '–' ? '-' : '‘’'.includes(mark) ? "'" : '"'))
    .replace(/\uE006(\d+)\uE006/g, (_, at: string) => spans[Number(at)] ?? '');
  const targets = Array.from(numbered.matchAll(NUMBERED_TARGET), ([, at]) => found[Number(at)] ?? '');
  return { words: numbered.replace(NUMBERED_TARGET, TARGET), targets };
}

const withItemMarks = (line: string): string =>
  line.replace(MARKERS, (_, marker?: string, box?: string) => (marker ? ITEM : '') + (box ? box + ITEM : ''));

/** A list item or a tool's block may hold fenced code between its lines of prose. */
function readLines(text: string, isQuote: boolean, reader: Reader): Reading {
  if (!isQuote && !/```|~~~/.test(text)) return readProse(text.split(/\r?\n/).map(withItemMarks).join('\n'), reader);
  const parts: Reading[] = [];
  let prose: string[] = [];
  let fence: { opener: RegExpExecArray; lines: string[] } | undefined;
  const close = (): void => {
    parts.push(readProse(prose.join('\n'), reader));
    const [, indent = '', , language = ''] = fence?.opener ?? [];
    if (fence) parts.push({ words: codeWords(fence.lines, indent.length, language, reader.isFormatted), targets: [] });
    [prose, fence] = [[], undefined];
  };
  for (const written of text.split(/\r?\n/)) {
    const line = isQuote ? written.replace(/^[ \t]*> ?/, '') : written;
    const opener = FENCE.exec(line);
    if (fence && opener?.[2]?.startsWith(fence.opener[2] ?? '') && line.trim() === opener[2]) close();
    else if (fence) fence.lines.push(line);
    else if (opener) fence = { opener, lines: [] };
    else prose.push(withItemMarks(line));
  }
  close();
  return { words: parts.map(({ words }) => words).join(ITEM), targets: parts.flatMap(({ targets }) => targets) };
}

export const DEFINITION = /^ {0,3}\[([^\]]+)\]:\s*([\s\S]*)/;

/** A link definition's destination, or `^` and a footnote's words. */
export function targetOf(definition: string): string {
  const [, label = '', body = ''] = DEFINITION.exec(definition) ?? [];
  if (label.startsWith('^')) return `^${keyOf(readProse(body, { definitions: new Map(), isFormatted: false }).words)}`;
  return /^<([^<>]*)>|\S*/.exec(body)?.findLast(Boolean) ?? '';
}

export function read(block: Block, reader: Reader): Reading {
  const text = block.text.normalize();
  switch (block.kind) {
    case 'heading':
      return readProse(headingText({ text }), reader);
    case 'definition':
      return {
        words: `[]: ${targetOf(text).startsWith('^') ? targetOf(text) : ''}${TARGET}`,
        targets: [targetOf(text)],
      };
    case 'table':
      return readProse(text.replace(/^[-:| \t\r]+$/m, '').replace(/^[ \t]*\||\|[ \t\r]*$/gm, ''), reader);
    case 'code':
      if (!/^ {0,3}[`~]/.test(text))
        return { words: codeWords(text.split('\n'), 4, '', reader.isFormatted), targets: [] };
      return readLines(text, false, reader);
    default:
      return readLines(text + (block.closer ?? ''), block.kind === 'quote', reader);
  }
}

/** Beside a table's bar, or in a script without spaces, a space is only wrapping. */
const ONLY_WRAPS = /(?<=[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|]) | (?=[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|])/g;

/** The form in which some words are compared. */
export function keyOf(words: string): string {
  return words
    .replaceAll(TARGET, '')
    .replace(/[\s\uE003]{2,}|[^\S ]|\uE003/g, ' ')
    .replace(ONLY_WRAPS, '')
    .trim();
}
