// The verifier's own reading of what a document says. It shares the parser with the merger, and none of its logic,
// so that one mistake cannot hide in both.

import { EITHER_NAME, NAMES_EITHER } from '../../agents/claude/files.ts';
import { AGENTS } from '../../agents/shared.ts';
import { type Block, type BlockKind, headingText, parseMarkdown } from '../../syntax/markdown.ts';
import { isAscii, lineAt } from '../../syntax/text.ts';

/** A block, with all that gives it its meaning. */
export interface Statement {
  path: string;
  block: Block;
  /** Its words, without what a merge or a formatter may change: spacing, markers, and how links are spelled. */
  key: string;
  /** Where its links, references and imports lead, as written; for a footnote, its text. */
  targets: string[];
  heading?: Statement;
  /** The bullet that it is nested in, or the paragraph that leads into it. */
  frame?: Statement;
  /** For a paragraph, the one directly before it. */
  previousParagraph?: Statement;
  /** It is a heading that names the whole document, and so says nothing about the text under it. */
  isTitle?: boolean;
}

const LED_INTO = new Set<BlockKind>(['bullet', 'ordered', 'table', 'code']);
const FORBIDS = /\b(?:never|don['’]?t|do not|avoid|forbidden)\b|[❌⛔🚫]/iu;
const FILE_NAME = new RegExp(String.raw`(?:\.claude/(?:rules/)?)?(?:${EITHER_NAME}|claude\.md)`, 'g');
/** The markers that open a line, white space, emphasis and escapes. */
const SHAPING = /^[ \t>]*(?:[-*+]|\d{1,9}[.)])[ \t]|^[ \t>]+|[^\S\n]+|[\n*_\\]/gm;
const TABLE_BORDERS = /^[ \t]*\||\|[ \t\r]*$/gm;
const DESTINATION = /(\]\(\s*)(<[^<>\n]*>|[^\s()<>]*)|(\b(?:href|src)=["'])([^"'\n]*)|((?:^|\s)@)((?:[^\s\\]|\\ )+)/g;
const REFERENCE = /\[([^[\]]{0,999})\](?:\[([^[\]]{0,999})\])?(?!\()/g;
const DEFINITION = /^ {0,3}\[([^\]]+)\]:\s*([\s\S]*)/;

const labelOf = (written: string): string => written.trim().toLowerCase().replace(/\s+/g, ' ');

/** The key of some prose, and the targets that it leaves out. */
function readProse(text: string, definitions: ReadonlyMap<string, string>): Pick<Statement, 'key' | 'targets'> {
  const targets: string[] = [];
  const withoutDestination = (_: string, ...groups: (string | undefined)[]): string => {
    targets.push((groups[1] ?? groups[3] ?? groups[5] ?? '').replace(/^<|>$/g, ''));
    return groups[0] ?? groups[2] ?? groups[4] ?? '';
  };
  const withoutLabel = (whole: string, words: string, label: string | undefined): string => {
    const labels = words.startsWith('^') ? [words, label ?? words] : [label || words];
    targets.push(...labels.flatMap((written) => definitions.get(labelOf(written)) ?? []));
    return whole.includes('[^') ? whole.replace(/\[\^[^\]]*\]/g, '[^]') : `[${words}]`;
  };
  const words = /[[@=]|\.md/.test(text)
    ? text.replace(DESTINATION, withoutDestination).replace(REFERENCE, withoutLabel).replace(FILE_NAME, AGENTS)
    : text;
  return { key: words.replace(SHAPING, ''), targets };
}

/** The key that some text would have as part of a paragraph. */
export function proseKey(text: string): string {
  return readProse(text.normalize(), new Map()).key;
}

function read(block: Block, definitions: ReadonlyMap<string, string>): Pick<Statement, 'key' | 'targets'> {
  const text = block.text.normalize();
  if (block.kind === 'code')
    return {
      key: `code ${text
        .replace(/^[ \t]*(?:```|~~~).*/gm, '')
        .replace(FILE_NAME, AGENTS)
        .replace(/\s+/g, '')}`,
      targets: [],
    };
  if (block.kind === 'definition') {
    const target = targetOf(text);
    return { key: `definition ${target.startsWith('^') ? target : ''}`, targets: [target] };
  }
  if (block.kind === 'table')
    return readProse(text.replace(/^[-:| \t\r]+$/m, '').replace(TABLE_BORDERS, ''), definitions);
  if (block.kind !== 'heading') return readProse(block.closer ? text + block.closer : text, definitions);
  const { key, targets } = readProse(headingText({ text }).replace(/^\d[\d.]*[.)]\s/, ''), definitions);
  const words = key.toLowerCase().replace(isAscii(key) ? /[^a-z\d<>]+/g : /[^\p{L}\p{N}<>]+/gu, '');
  return { key: `# ${/[❌✗✘⛔🚫👎]/u.test(key) ? 'not ' : ''}${words || key}`, targets };
}

/** A link definition's destination, or `^` and a footnote's words. */
function targetOf(definition: string): string {
  const [, label = '', body = ''] = DEFINITION.exec(definition) ?? [];
  return label.startsWith('^') ? `^${proseKey(body)}` : (/^<([^<>]*)>|\S*/.exec(body)?.findLast(Boolean) ?? '');
}

/** Most blocks stand in several of a folder's files. `known` keeps the keys of those that have no links. */
export function statementsOf(path: string, text: string, known = new Map<string, string>()): Statement[] {
  const { blocks } = parseMarkdown(text);
  // The first definition of a label is the one that counts.
  const definitions = new Map(
    (text.includes(']:') ? blocks : [])
      .filter(({ kind }) => kind === 'definition')
      .map(
        ({ text: written }) => [labelOf(DEFINITION.exec(written)?.[1] ?? ''), targetOf(written.normalize())] as const,
      )
      .reverse(),
  );
  const statements: Statement[] = [];
  const bullets: Statement[] = [];
  let heading: Statement | undefined;
  let leadIn: Statement | undefined;
  let firstHeading: Statement | undefined;
  for (const block of blocks) {
    const plainKey = block.kind === 'bullet' ? known.get(block.text) : undefined;
    const { key, targets } = plainKey === undefined ? read(block, definitions) : { key: plainKey, targets: [] };
    if (block.kind === 'bullet' && targets.length === 0 && !block.text.includes('[')) known.set(block.text, key);
    const statement: Statement = { path, block, key, targets, heading: undefined, frame: undefined };
    if (block.kind === 'heading') while (heading && heading.block.level >= block.level) heading = heading.heading;
    // A definition, a tool's block and one with headings of its own mean the same anywhere.
    const standsAlone =
      block.kind === 'definition' || block.owner || (block.kind === 'managed' && /^#{1,6} /m.test(block.text));
    if (!standsAlone) statement.heading = heading;
    bullets.length = block.kind === 'bullet' ? block.level - 1 : 0;
    if (LED_INTO.has(block.kind)) statement.frame = bullets.at(-1) ?? leadIn;
    else {
      if (leadIn && leadIn === statements.at(-1)) statement.previousParagraph = leadIn;
      leadIn = block.kind === 'paragraph' && statement.key !== '@' ? statement : undefined;
    }
    if (block.kind === 'bullet') bullets.push(statement);
    if (block.kind === 'heading') {
      firstHeading ??= statement;
      const mayBeTitle = firstHeading.block.level === 1 || NAMES_EITHER.test(firstHeading.block.text);
      if (statement === firstHeading) statement.isTitle = mayBeTitle && !FORBIDS.test(block.text);
      else if (statement.heading === firstHeading) firstHeading.isTitle = mayBeTitle;
      heading = statement;
    }
    if (block.kind !== 'rule') statements.push(statement);
  }
  return statements;
}

/** The first line of a text that the parser has put in no block, and that no statement would speak for. */
export function unreadLine(text: string): number | undefined {
  let end = 0;
  for (const block of [...parseMarkdown(text).blocks, { start: text.length, end: text.length }]) {
    const stray = text.slice(end, block.start).search(/\S/);
    if (stray !== -1) return lineAt(text, end + stray);
    end = block.end;
  }
  return undefined;
}
