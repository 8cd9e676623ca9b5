import { type Block, headingText, type MarkdownDocument, renderBlocks } from '../../syntax/markdown.ts';
import { type Edit, splice, terminated, withLineEnd } from '../../syntax/text.ts';
import type { Addition, Parent } from './match.ts';
import { endOf, flatten, isLeadIn, type Node } from './outline.ts';

/** Text for AGENTS.md. Of two at one offset, the one with the higher rank belongs closer to the text before. */
export interface Insertion extends Edit {
  rank: number;
}

/** The two documents, and the blocks of CLAUDE.md that go to AGENTS.md. */
export interface Move {
  agents: MarkdownDocument;
  claude: MarkdownDocument;
  moving: ReadonlySet<Block>;
  /** Where AGENTS.md's body begins, after its front matter and title. */
  bodyStart: number;
}

const isBullet = (node: Node | undefined): node is Node => node?.block.kind === 'bullet';

/** A managed block that has headings ends the text of the section before it, as a heading does. */
function opensSection({ block }: Node): boolean {
  return block.kind === 'heading' || (block.kind === 'managed' && /^#{1,6} /m.test(block.text));
}

/** Where a node's text ends, before the `---` that separates it from the next section. */
function contentEnd(nodes: Node[]): number | undefined {
  const last = nodes.findLast((node) => node.block.kind !== 'rule');
  return last && (contentEnd(last.children) ?? last.block.end);
}

function relevelled(block: Block, shift: number): string {
  if (block.kind !== 'heading' || shift === 0) return block.text;
  return `${'#'.repeat(Math.min(6, Math.max(1, block.level + shift)))} ${headingText(block).replace(/\s*\n\s*/g, ' ')}\n`;
}

function bulletStyle(block: Block): { indent: string; marker: string } {
  const [, indent = '', marker = '-'] = /^([ \t]*)([-*+])/.exec(block.text) ?? [];
  return { indent, marker };
}

/** Writes nodes of CLAUDE.md with AGENTS.md's line ends, and bullets in the style of the list that they join. */
export function rendered(
  move: Pick<Move, 'agents' | 'claude'>,
  nodes: Node[],
  keeps: (block: Block) => boolean,
  like?: Block,
  shift = 0,
): string {
  const [first] = nodes;
  const own = isBullet(first) ? bulletStyle(first.block) : undefined;
  const style = like?.kind === 'bullet' ? bulletStyle(like) : undefined;
  const textOf = (block: Block): string | undefined => {
    if (!keeps(block)) return undefined;
    const text = terminated(relevelled(block, shift), '\n') + (block.closer ? `${block.closer}\n` : '');
    if (!own || !style) return text;
    const lines = text
      .split('\n')
      .map((line) =>
        line.trim() !== '' && line.startsWith(own.indent) ? style.indent + line.slice(own.indent.length) : line,
      );
    return block.level === first?.block.level ? lines.join('\n').replace(/[-*+]/, style.marker) : lines.join('\n');
  };
  return withLineEnd(renderBlocks(move.claude, textOf, false, flatten(nodes)), move.agents.lineEnd);
}

/** The facts about a parent's children that placing needs, worked out once. */
interface Slots {
  own: Node[];
  indexOf: Map<Node, number>;
  /** For each bullet, the last bullet of its list. */
  listEnd: Map<Node, Node>;
  /** For the last bullet of each list, its first. */
  listStart: Map<Node | undefined, Node>;
  lastBullet: Node | undefined;
  firstLeadIn: Node | undefined;
  firstHeading: Node | undefined;
}

const slotsOfParents = new WeakMap<Parent, Slots>();

function slotsOf(parent: Parent): Slots {
  let slots = slotsOfParents.get(parent);
  if (!slots) {
    const { children } = parent;
    const firstSection = children.findIndex(opensSection);
    const listEnd = new Map<Node, Node>();
    const listStart = new Map<Node | undefined, Node>();
    let last: Node | undefined;
    for (const node of children.toReversed()) {
      last = isBullet(node) ? (last ?? node) : undefined;
      if (!last) continue;
      listEnd.set(node, last);
      listStart.set(last, node);
    }
    const own = firstSection === -1 ? children : children.slice(0, firstSection);
    slots = {
      own,
      indexOf: new Map(children.map((node, index) => [node, index])),
      listEnd,
      listStart,
      lastBullet: own.findLast(isBullet),
      firstLeadIn: own.find(isLeadIn),
      firstHeading: children.find(({ block }) => block.kind === 'heading'),
    };
    slotsOfParents.set(parent, slots);
  }
  return slots;
}

/** Finds the place in AGENTS.md for each part of an addition: its first bullets, its other blocks, its sections. */
export function placeAddition(move: Move, { nodes, parent, previous, next }: Addition): Insertion[] {
  const { agents, moving } = move;
  const { own, indexOf, listEnd, listStart, lastBullet, firstLeadIn, firstHeading } = slotsOf(parent);
  const { children } = parent;
  const top = parent.block?.end ?? move.bodyStart;
  const before = (node: Node): number => {
    const earlier = children[(indexOf.get(node) ?? 0) - 1];
    return earlier ? endOf(earlier) : top;
  };
  const insertions: Insertion[] = [];
  const insert = (
    part: Node[],
    at: number,
    order: number,
    options: { like?: Block; shift?: number; isTight?: boolean } = {},
  ): void => {
    if (part.length === 0) return;
    const body = rendered(move, part, (block) => moving.has(block), options.like, options.shift);
    if (body === '') return;
    const isAtTop = agents.text.slice(0, Math.min(at, 2)).replace('\uFEFF', '') === '';
    const touchesNext = !/^[ \t]*(?:\r?\n|$)/.test(agents.text.slice(at, at + 80));
    const blank = options.isTight ? '' : agents.lineEnd;
    insertions.push({
      start: at,
      end: at,
      text: (isAtTop ? '' : blank) + body + (touchesNext ? blank : ''),
      rank: parent.depth * 3 + order,
    });
  };

  const firstSection = nodes.findIndex(opensSection);
  const sections = firstSection === -1 ? [] : nodes.slice(firstSection);
  let blocks = nodes.slice(0, nodes.length - sections.length);
  const anchor = previous && !opensSection(previous) ? previous : undefined;
  const following = next && !opensSection(next) ? next : undefined;

  const host = isBullet(anchor)
    ? following
      ? anchor
      : listEnd.get(anchor)
    : isBullet(following)
      ? undefined
      : lastBullet;
  const firstOther = blocks.findIndex((node) => !isBullet(node));
  const bullets = firstOther === -1 ? blocks : blocks.slice(0, firstOther);
  const isTight = (bullet: Node): boolean => {
    const index = indexOf.get(bullet) ?? 0;
    const [a, b] = isBullet(children[index - 1]) ? [children[index - 1], bullet] : [bullet, children[index + 1]];
    return !isBullet(a) || !isBullet(b) || endOf(a) === b.block.start;
  };
  if (bullets.length > 0) {
    const leadIn = own.findLast((node) => node.block.kind !== 'rule');
    if (host) insert(bullets, endOf(host), 2, { like: host.block, isTight: isTight(host) });
    else if (isBullet(following)) insertBefore(following);
    else if (parent.block?.kind === 'bullet')
      insert(bullets, top, 2, { like: nestedUnder(parent.block), isTight: true });
    // After a lead-in's list, new bullets would read as part of it.
    else if (leadIn && isLeadIn(leadIn) && leadIn !== anchor) insert(bullets, before(firstLeadIn ?? leadIn), 2);
    else
      insert(bullets, anchor ? endOf(anchor) : (contentEnd(own) ?? top), 2, {
        like: anchor?.children[0]?.block,
        isTight: isBullet(anchor?.children[0]),
      });
    blocks = blocks.slice(bullets.length);
  }
  function insertBefore(bullet: Node): void {
    const body = rendered(move, bullets, (block) => moving.has(block), bullet.block);
    const at = bullet.block.start;
    if (body !== '')
      insertions.push({ start: at, end: at, text: body + (isTight(bullet) ? '' : agents.lineEnd), rank: -1 });
  }

  if (following)
    insert(
      blocks,
      anchor ? endOf(listEnd.get(anchor) ?? anchor) : before(listStart.get(listEnd.get(following)) ?? following),
      1,
    );
  else insert(blocks, contentEnd(own) ?? top, 1);

  const heading = sections.find((node) => node.block.kind === 'heading')?.block;
  const sibling = [next, previous, firstHeading].find((node) => node?.block.kind === 'heading')?.block;
  const level = sibling?.level ?? (parent.block?.level ?? (move.bodyStart > 1 ? 1 : (heading?.level ?? 1) - 1)) + 1;
  const shift = heading ? level - heading.level : 0;
  if (next && opensSection(next)) insert(sections, before(next), 0, { shift });
  else insert(sections, contentEnd(children) ?? top, 0, { shift });
  return insertions;
}

/** A stand-in for the first bullet of a list nested under `parent`. */
function nestedUnder(parent: Block): Block {
  const { indent, marker } = bulletStyle(parent);
  return { ...parent, text: `${indent}  ${marker} ` };
}

/** AGENTS.md with the insertions made; an open fence or unfinished line at its end is closed first. */
export function withInsertions(agents: MarkdownDocument, insertions: Insertion[]): string {
  const { text, lineEnd, blocks } = agents;
  const last = blocks.at(-1);
  const edits = [...insertions];
  if (last && insertions.some(({ start, end }) => start === last.end && end === start)) {
    const closing = (last.text.endsWith('\n') ? '' : lineEnd) + (last.closer ? last.closer + lineEnd : '');
    edits.push({ start: last.end, end: last.end, text: closing, rank: Infinity });
  }
  return splice(
    text,
    edits.sort((a, b) => b.rank - a.rank),
  );
}
