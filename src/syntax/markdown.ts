import MarkdownIt, { type Token } from 'markdown-it';
import { memoizeLast } from '../base/collections.ts';
import { BOM, grouped, lineEndOf, MAX_DEPTH, MOST_LINES, type Range, UnparsableError } from './text.ts';

export type BlockKind =
  | 'front-matter'
  | 'heading'
  | 'paragraph'
  | 'bullet'
  | 'ordered'
  | 'table'
  | 'code'
  | 'quote'
  | 'html'
  | 'managed'
  | 'rule'
  | 'definition';

/** Whole lines of a document. A bullet's range ends where its nested bullets begin. */
export interface Block extends Range {
  kind: BlockKind;
  line: number;
  text: string;
  /** A heading's level or a bullet's depth, from 1. */
  level: number;
  /** What would close a fence or comment that runs to the end of the file. */
  closer?: string;
  /** For a managed block, the name in its markers, unless they are plain HTML or switch a linter off. */
  owner?: string;
}

export interface MarkdownDocument {
  text: string;
  lineEnd: string;
  blocks: Block[];
  /** The ranges whose text is parsed for inline syntax: not code, HTML or front matter. */
  prose: (Range & { content: string; inListItem: boolean })[];
}

const MOST_TOKENS = MOST_LINES * 5;
const LONGEST_INLINE = 100_000;

const parser = new MarkdownIt({ html: true, maxNesting: MAX_DEPTH * 2 + 8 });

/** Stops the parser before a file of tiny blocks fills the heap. */
class LimitedTokens extends Array<Token> {
  override push(token: Token): number {
    if (this.length >= MOST_TOKENS)
      throw new UnparsableError(`it has more than ${grouped(MOST_LINES)} list items or table cells`);
    return super.push(token);
  }
}

const KINDS: Record<string, BlockKind> = {
  heading_open: 'heading',
  paragraph_open: 'paragraph',
  ordered_list_open: 'ordered',
  table_open: 'table',
  fence: 'code',
  code_block: 'code',
  blockquote_open: 'quote',
  html_block: 'html',
  hr: 'rule',
  reference_definition: 'definition',
};

const FOOTNOTE = /^ {0,3}\[\^[^\]\s]+\]:/;
export const HTML_HEADING = /^ {0,3}<h([1-6])[\s>]/i;
export const IMPORT_LINE = /^[ \t]{0,3}@\S+\s*$/;

export function frontMatterOf(text: string): string {
  return /^\uFEFF?---[ \t]*\r?\n(?:(?:[\w#-][^\n]*\n)(?:[^\n]*\n)*?)?---[ \t]*(?:\r?\n|$)/.exec(text)?.[0] ?? '';
}

/** Some editors add their front matter again with each save. Read as Markdown, a repeat would be a heading. */
export function allFrontMatterOf(text: string): string {
  const first = frontMatterOf(text);
  const repeats = /(?:[ \t]*\r?\n)*---[ \t]*\r?\n(?:[a-z][\w-]*:[^\n]*\n)+---[ \t]*\r?\n/gy;
  return first && first + (text.slice(first.length).match(repeats) ?? []).join('');
}

export function inlineTokens(content: string): Token[] {
  if (content.length > LONGEST_INLINE)
    throw new UnparsableError(`it has an @ in a paragraph of more than ${grouped(LONGEST_INLINE)} characters`);
  return parser.parseInline(content, {})[0]?.children ?? [];
}

/**
 * Splits a document into blocks that keep their offsets, so that edits can splice the original text.
 * The transforms, the merger and the verifier read one folder's texts in turn, and many folders have the same stub.
 */
export const parseMarkdown: (text: string) => MarkdownDocument = memoizeLast(24, parseAnew);

function parseAnew(text: string): MarkdownDocument {
  const starts = [text.startsWith(BOM) ? 1 : 0];
  for (const ends = /\r\n?|\n/g; ends.test(text); ) starts.push(ends.lastIndex);
  const offset = (line: number): number => starts[line] ?? text.length;
  const lineText = (line: number): string => text.slice(offset(line), offset(line + 1));

  const blocks: Block[] = [];
  const add = (kind: BlockKind, first: number, after: number, level = 0): Block => {
    let last = after;
    while (last > first + 1 && lineText(last - 1).trim() === '') last -= 1;
    const start = offset(first);
    const end = offset(last);
    const block = { kind, start, end, line: first + 1, text: text.slice(start, end), level };
    blocks.push(block);
    return block;
  };

  const frontMatter = allFrontMatterOf(text);
  const skipped = frontMatter ? frontMatter.trimEnd().split('\n').length : 0;
  if (skipped) add('front-matter', 0, skipped);
  // Counting slows the parser, and only a table makes many tokens of a short text.
  const tokens = text.length > MOST_TOKENS / 10 || text.includes('|') ? new LimitedTokens() : [];
  parser.block.parse('\n'.repeat(skipped) + text.slice(offset(skipped)).replace(/\r\n?/g, '\n'), parser, {}, tokens);
  const { nodes, prose } = toTree(tokens);

  const addBullets = (list: TokenNode, level: number): void => {
    for (const item of list.children) {
      const nested = item.children.at(-1);
      const splits = nested?.token.type === 'bullet_list_open' && nested.first > item.first;
      add('bullet', item.first, splits ? nested.first : item.after, level);
      if (splits) addBullets(nested, level + 1);
    }
  };
  // An import line or a footnote has another fate than the prose that it touches.
  const addParagraph = ({ first, after }: TokenNode): void => {
    let from = first;
    for (let line = first + 1; line <= after; line += 1) {
      const isBreak =
        line === after ||
        FOOTNOTE.test(lineText(line)) ||
        IMPORT_LINE.test(lineText(line)) ||
        IMPORT_LINE.test(lineText(line - 1));
      if (!isBreak) continue;
      add(FOOTNOTE.test(lineText(from)) ? 'definition' : 'paragraph', from, line);
      from = line;
    }
  };
  for (const node of nodes) {
    const { type, tag } = node.token;
    if (type === 'bullet_list_open') addBullets(node, 1);
    else if (type === 'paragraph_open') addParagraph(node);
    // What is indented below a footnote goes on with it.
    else if (type === 'code_block' && FOOTNOTE.test(blocks.at(-1)?.text ?? ''))
      add('definition', (blocks.pop()?.line ?? 1) - 1, node.after);
    else if (type === 'html_block' && HTML_HEADING.test(lineText(node.first)))
      add('heading', node.first, node.after, Number(HTML_HEADING.exec(lineText(node.first))?.[1]));
    else {
      const block = add(KINDS[type] ?? 'html', node.first, node.after, type === 'heading_open' ? Number(tag[1]) : 0);
      if (node === nodes.at(-1)) block.closer = missingCloser(node.token, block.text);
    }
  }

  return {
    text,
    lineEnd: lineEndOf(text),
    blocks: text.includes('<') ? joinManagedBlocks(text, blocks) : blocks,
    prose: prose.map(({ first, after, content, inListItem }) => ({
      start: offset(first),
      end: offset(after),
      content,
      inListItem,
    })),
  };
}

interface TokenNode {
  token: Token;
  first: number;
  after: number;
  children: TokenNode[];
}

interface ProseLines {
  first: number;
  after: number;
  content: string;
  inListItem: boolean;
}

function toTree(tokens: Token[]): { nodes: TokenNode[]; prose: ProseLines[] } {
  const nodes: TokenNode[] = [];
  const prose: ProseLines[] = [];
  const open: TokenNode[] = [];
  for (const token of tokens) {
    if (token.nesting < 0) {
      open.pop();
      continue;
    }
    if (token.level > MAX_DEPTH) throw new UnparsableError(`its Markdown nests more than ${MAX_DEPTH} levels deep`);
    const parent = open.at(-1);
    const [first, after] = token.map ?? [parent?.first ?? 0, parent?.after ?? 0];
    if (token.type === 'inline') {
      prose.push({ first, after, content: token.content, inListItem: parent?.token.hidden === true });
      continue;
    }
    const node = { token, first, after, children: [] };
    (parent?.children ?? nodes).push(node);
    if (token.nesting > 0) open.push(node);
  }
  return { nodes, prose };
}

function missingCloser(token: Token, text: string): string | undefined {
  if (token.type === 'html_block')
    return text.trimStart().startsWith('<!--') && !text.includes('-->') ? '-->' : undefined;
  if (token.type !== 'fence') return undefined;
  const lines = text.trimEnd().split('\n');
  const last = lines.at(-1)?.trim() ?? '';
  return lines.length > 1 && last.startsWith(token.markup) && /^(`+|~+)$/.test(last) ? undefined : token.markup;
}

interface Marker {
  name: string;
  opens: boolean;
}

/** Reads a line such as `<!-- BEGIN lint -->`, `<!-- lint:end -->`, `<!-- /lint -->` or `<details>`. */
function markerOf(line: string): Marker | undefined {
  const trimmed = line.trim();
  if (trimmed.length > 300) return undefined;
  const tag = /^<(\/?)(?!h[1-6]\b)([\w-]+)(?:\s[^<>]*)?>/.exec(trimmed);
  if (tag) return { name: `<${tag[2]}>`, opens: tag[1] === '' };
  const comment = /^<!--(.*)-->$/.exec(trimmed)?.[1]?.trim();
  if (comment === undefined) return undefined;
  const words = comment.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  const closes = /^(\/|<<<)/.test(comment) || words.some((word) => /^(end|stop)$/.test(word));
  // Openers often add a version or a warning, so the first other word is the name.
  const name = words.find((word) => !/^(begin|start|end|stop|of)$/.test(word)) ?? '';
  return { name, opens: !closes };
}

/** The closing marker has the name without the version that the opening one may have. */
function ownerOfMarkers(text: string): string | undefined {
  const lines = text.trim().split('\n');
  const [first = '', last = ''] = [lines[0], lines.at(-1)];
  const name = [last, first]
    .map((line) =>
      (line.toLowerCase().match(/[a-z][a-z\d]*/g) ?? []).filter((word) => !/^(?:begin|start|end|stop|of)$/.test(word)),
    )
    .find(({ length }) => length > 0)
    ?.join(' ');
  const isMarker = /^<(?:!--|\w+[-_])/.test(first) && !/prettier|lint|spell|region/.test(name ?? '');
  return isMarker ? name : undefined;
}

/** With no blank line before it, Markdown takes a closing tag for more of a bullet or paragraph. */
function markerLinesOf({ kind, text }: Block): string[] {
  if (kind === 'html' || HTML_HEADING.test(text)) return text.split('\n');
  return kind !== 'code' && text.includes('\n</') ? (text.match(/^<\/[\w-]+>\s*$/gm) ?? []) : [];
}

/** Makes one block of everything between a pair of marker comments or HTML tags. */
function joinManagedBlocks(text: string, blocks: Block[]): Block[] {
  const lastOf = new Map<number, number>();
  const openAt = new Map<string, number>();
  blocks.forEach((block, index) => {
    for (const marker of markerLinesOf(block).map(markerOf)) {
      if (!marker) continue;
      const first = openAt.get(marker.name);
      if (marker.opens) openAt.set(marker.name, first ?? index);
      else if (first !== undefined) {
        lastOf.set(first, index);
        openAt.delete(marker.name);
      }
    }
  });
  const joined: Block[] = [];
  let next = 0;
  blocks.forEach((block, index) => {
    if (index < next) return;
    next = (lastOf.get(index) ?? index) + 1;
    const end = blocks[next - 1]?.end ?? block.end;
    const whole = text.slice(block.start, end);
    const isManaged = next > index + 1 || (lastOf.has(index) && ownerOfMarkers(whole) !== undefined);
    joined.push(isManaged ? { ...block, kind: 'managed', end, text: whole, owner: ownerOfMarkers(whole) } : block);
  });
  return joined;
}

export function headingText(block: Pick<Block, 'text'>): string {
  const text = block.text.trim();
  if (HTML_HEADING.test(text)) return text.replace(/<\/?h[1-6](?:\s[^<>]*)?>/gi, '').trim();
  if (!/^#{1,6}(\s|$)/.test(text)) return text.slice(0, text.lastIndexOf('\n')).trim();
  return text.replace(/^#+/, '').replace(/\s#+$/, '').trim();
}

export function isComment(block: Block): boolean {
  const text = block.text.trim();
  return block.kind === 'html' && text.startsWith('<!--') && text.indexOf('-->') === text.length - 3;
}

/** What may stand before a block's words: indentation, quote and list markers, a task box. */
export function markerPrefix(text: string): string {
  return /^[ \t]*(?:>[ \t]*){0,9}(?:(?:[-*+]|\d{1,9}[.)])[ \t]+(?:\[[ xX]\][ \t]+)?)?/.exec(text)?.[0] ?? '';
}

/**
 * Writes some blocks of a document, each as `textOf` gives it, with the blank lines that stood between them.
 * With every block kept and `whole` set, the result is the document itself.
 */
export function renderBlocks(
  document: MarkdownDocument,
  textOf: (block: Block) => string | undefined,
  whole = true,
  blocks: readonly Block[] = document.blocks,
): string {
  const { text, lineEnd } = document;
  let result = '';
  let previous: Block | undefined;
  let written: Block | undefined;
  let isTight = true;
  // Asking `result` itself would copy it for every block.
  let endsLine = true;
  for (const block of blocks) {
    const gap = previous ? text.slice(previous.end, block.start) : '';
    isTight &&= gap === '' && (block.kind === 'bullet' || written === previous);
    const body = textOf(block);
    if (body !== undefined) {
      if (written && !endsLine) result += lineEnd;
      if (written && written === previous && gap.trim() === '') result += gap;
      else if (written && !(isTight && block.kind === 'bullet')) result += lineEnd;
      result += body;
      endsLine = body.endsWith('\n');
      written = block;
      isTight = true;
    }
    previous = block;
  }
  if (!whole || !written) return result;
  return text.slice(0, blocks[0]?.start) + result + (written === previous ? text.slice(written.end) : '');
}
