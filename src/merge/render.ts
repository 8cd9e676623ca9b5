import { oncePer } from '../base/collections.ts';
import { type Block, HTML_HEADING, headingText, type MarkdownDocument, renderBlocks } from '../syntax/markdown.ts';
import { flatten, isSection, mayLeadIn, type Node, takesLeadIn } from '../syntax/outline.ts';
import { type Edit, splice, terminated, withLineEnd, withoutBom } from '../syntax/text.ts';
import type { Pair } from './pair.ts';
import type { Placement } from './place.ts';

/** Text for the shared file, with the rank of its placement. */
export interface Insertion extends Edit {
  rank: number;
}

/** The paragraph that leads into each of some blocks, read in that order. */
function leadInsOf(blocks: readonly Block[]): Map<Block, Block | undefined> {
  let leadIn: Block | undefined;
  return new Map(
    blocks.map((block) => {
      if (!takesLeadIn(block)) leadIn = mayLeadIn(block) ? block : undefined;
      return [block, takesLeadIn(block) ? leadIn : undefined];
    }),
  );
}

const ownLeadIns = oncePer(({ blocks }: MarkdownDocument) => leadInsOf(blocks));

/**
 * Writes some blocks of a document. Where one that is left out stood between a paragraph and a list, or between two
 * numbered lists, a rule takes its place, so that they are not read as one.
 */
function renderSome(
  document: MarkdownDocument,
  range: readonly Block[],
  textOfBlock: (block: Block) => string | undefined,
  isWhole = false,
): string {
  const own = ownLeadIns(document);
  let [previous, leadIn]: (Block | undefined)[] = [];
  const parted = (block: Block): string | undefined => {
    const text = textOfBlock(block);
    if (text === undefined) return undefined;
    const gainsLeadIn = takesLeadIn(block) && leadIn !== undefined && leadIn !== own.get(block);
    const fuses =
      block.kind === 'ordered' &&
      previous?.kind === 'ordered' &&
      document.text.slice(previous.end, block.start).trim() !== '';
    if (gainsLeadIn || !takesLeadIn(block)) leadIn = mayLeadIn(block) ? block : undefined;
    previous = block;
    return gainsLeadIn || fuses ? withLineEnd('---\n\n', document.lineEnd) + text : text;
  };
  return renderBlocks(document, parted, isWhole, range);
}

function relevelled(block: Block, shift: number): string {
  if (block.kind !== 'heading' || shift === 0) return block.text;
  const level = Math.min(6, Math.max(1, block.level + shift));
  if (HTML_HEADING.test(block.text)) return block.text.replace(/(?<=<\/?h)[1-6]/gi, `${level}`);
  return `${'#'.repeat(level)} ${headingText(block).replace(/\s*\n\s*/g, ' ')}\n`;
}

function bulletStyle(block: Block): { indent: string; marker: string } {
  const [, indent = '', marker = '-'] = /^([ \t]*)([-*+])/.exec(block.text) ?? [];
  return { indent, marker };
}

const indexesOf = oncePer(({ blocks }: MarkdownDocument) => new Map(blocks.map((block, index) => [block, index])));

/** Writes nodes of the source with the shared file's line ends, bullet style and heading levels. */
export function renderNodes(
  { source, shared }: Pair,
  nodes: Node[],
  { like, level }: Pick<Placement, 'like' | 'level'>,
  moves: (block: Block) => boolean = () => true,
): string {
  const [first] = nodes;
  const [own, style] = [first?.block, like].map((block) => (block?.kind === 'bullet' ? bulletStyle(block) : undefined));
  const shifts = new Map(
    nodes.flatMap((node) =>
      flatten([node]).map((block) => [block, level && isSection(node) ? level - node.block.level : 0]),
    ),
  );
  const textOfBlock = (block: Block): string | undefined => {
    const shift = shifts.get(block);
    if (shift === undefined || !moves(block)) return undefined;
    const text = terminated(relevelled(block, shift), '\n') + (block.closer ? `${block.closer}\n` : '');
    if (!own || !style) return text;
    const indented = text.replace(new RegExp(`^${own.indent}(?=.*\\S)`, 'gm'), style.indent);
    return block.level === first?.block.level ? indented.replace(/[-*+]/, style.marker) : indented;
  };
  const blocks = [...shifts.keys()];
  const [from = 0, to = 0] = [blocks[0], blocks.at(-1)].map((block) => block && indexesOf(source).get(block));
  return withLineEnd(renderSome(source, source.blocks.slice(from, to + 1), textOfBlock), shared.lineEnd);
}

function insertionOf(pair: Pair, placement: Placement, moves: (block: Block) => boolean): Insertion[] {
  const { text, lineEnd } = pair.shared;
  const { at, rank, isTight, isBefore, isSetApart } = placement;
  const body = renderNodes(pair, placement.nodes, placement, moves);
  const blank = isTight ? '' : lineEnd;
  const divider = isSetApart ? `---${lineEnd}${lineEnd}` : '';
  const isAtTop = withoutBom(text.slice(0, Math.min(at, 2))) === '';
  const touchesNext = !/^[ \t]*(?:\r?\n|$)/.test(text.slice(at, at + 80));
  return body === ''
    ? []
    : [
        {
          start: at,
          end: at,
          rank,
          text: (isAtTop || isBefore ? '' : blank) + divider + body + (touchesNext ? blank : ''),
        },
      ];
}

/** The blocks that move, less the rules that parted them from text which stays, and now part nothing. */
function withoutStrayRules(blocks: readonly Block[], moves: (block: Block) => boolean): Set<Block> {
  const kept: Block[] = [];
  let followsGap = false;
  const wouldPartNothing = (): boolean => (kept.at(-1)?.kind ?? 'rule') === 'rule';
  for (const block of blocks) {
    const isKept: boolean = moves(block) && !(block.kind === 'rule' && followsGap && wouldPartNothing());
    if (isKept) kept.push(block);
    followsGap = !isKept;
  }
  return new Set(followsGap ? kept.slice(0, kept.findLastIndex(({ kind }) => kind !== 'rule') + 1) : kept);
}

/** A source as the shared file's document. Managed blocks with headings of their own follow it; others would join its last section. */
function withManagedBlocks(
  { shared, source }: Pair,
  replacements: Insertion[],
  moves: (block: Block) => boolean,
): string {
  const kept = withoutStrayRules(source.blocks, moves);
  const document = renderSome(source, source.blocks, (block) => (kept.has(block) ? block.text : undefined), true);
  if (shared.blocks.length === 0) return document;
  const managed = splice(shared.text, replacements);
  if (document === '') return managed;
  const closer = source.blocks.findLast(moves)?.closer;
  const own = withLineEnd(withoutBom(document).trimEnd() + (closer ? `\n${closer}` : ''), shared.lineEnd);
  const parts = /^#{1,6} /m.test(shared.blocks[0]?.text ?? '') ? [own, withoutBom(managed)] : [managed, own];
  return parts.map((part) => part.trimEnd() + shared.lineEnd).join(shared.lineEnd);
}

/** Text that goes from between two blank lines takes the first along, unless other text comes to stand there. */
function withoutDoubleGaps(text: string, edits: Insertion[]): Insertion[] {
  const filled = new Set(edits.flatMap((edit) => (edit.text === '' ? [] : [edit.start, edit.end])));
  return edits.map((edit) => {
    const { start, end } = edit;
    const leavesGap =
      edit.text === '' && !filled.has(start) && !filled.has(end) && /^(?:\r?\n|$)/.test(text.slice(end, end + 2));
    const blank = leavesGap ? /(?<=\n)\r?\n$/.exec(text.slice(Math.max(0, start - 3), start)) : null;
    return blank ? { ...edit, start: start - blank[0].length } : edit;
  });
}

/** The shared file with the blocks that move. An open fence or unfinished line at its end is closed first. */
export function renderShared(
  pair: Pair,
  placements: Placement[],
  replacements: Insertion[],
  moving: ReadonlySet<Block>,
): string {
  const { text, lineEnd, blocks } = pair.shared;
  const moves = (block: Block): boolean => moving.has(block);
  const last = blocks.at(-1);
  if (!last || pair.isFirst) return withManagedBlocks(pair, replacements, moves);
  const edits = [...replacements, ...placements.flatMap((placement) => insertionOf(pair, placement, moves))];
  const definitions = [...moving].filter(({ kind }) => kind === 'definition');
  if (definitions.length > 0) {
    const lines = definitions
      .map((block) => (block.text.includes('[^') ? '\n' : '') + terminated(block.text, '\n'))
      .join('');
    const gap = last.kind === 'definition' && !last.text.includes('[^') ? lines : `\n${lines.replace(/^\n/, '')}`;
    edits.push({ start: last.end, end: last.end, text: withLineEnd(gap, lineEnd), rank: -3 });
  }
  if (edits.some(({ start, end }) => start === last.end && end === start)) {
    const isReplaced = replacements.some(({ end }) => end === last.end);
    const closing = (last.text.endsWith('\n') ? '' : lineEnd) + (last.closer ? last.closer + lineEnd : '');
    if (!isReplaced) edits.push({ start: last.end, end: last.end, text: closing, rank: Infinity });
  }
  return splice(
    text,
    withoutDoubleGaps(text, edits).sort((a, b) => b.rank - a.rank),
  );
}

/** Adds the headings, lead-ins and bullets that some staying blocks stand under. */
export function withFrames(nodes: Node[], staying: Set<Block>): Set<Block> {
  const holdsSome = (node: Node): boolean => {
    if (node.children.filter(holdsSome).length > 0) staying.add(node.block);
    return staying.has(node.block);
  };
  nodes.forEach(holdsSome);
  return staying;
}

/** What is left of the source, in its own spelling. */
export function renderRest({ source, original, bannerGap }: Pair, staying: ReadonlySet<Block>): string {
  const last = source.blocks.findLastIndex((block) => staying.has(block) && block.kind !== 'rule');
  const kept = new Set(
    original.blocks.filter((_, index) => index <= last && staying.has(source.blocks[index] as Block)),
  );
  const rest = renderSome(original, original.blocks, (block) => (kept.has(block) ? block.text : undefined));
  if (bannerGap === undefined) return rest;
  const at = original.blocks.findLastIndex(({ end }) => end <= bannerGap);
  const above = original.blocks[at];
  const below = original.blocks[at + 1];
  return above && below
    ? rest.replace(original.text.slice(above.start, below.start), () => above.text + original.lineEnd)
    : rest;
}
