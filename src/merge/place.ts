import { groupBy } from '../base/collections.ts';
import { headerOf } from '../prose/header.ts';
import { isIntroduction } from '../prose/subjects.ts';
import { type Block, headingText, markerPrefix } from '../syntax/markdown.ts';
import { endOf, isBullet, isSection, mayLeadIn, type Node, takesLeadIn } from '../syntax/outline.ts';
import type { Addition, Parent } from './classify.ts';
import { closersOf, precedesCloser } from './closers.ts';
import { followerOf, hasDirections } from './directions.ts';
import { isCompared } from './keys.ts';
import type { Pair } from './pair.ts';
import { neighbourOf, subjectOfSection } from './sections.ts';
import { keyWithoutProduct } from './similarity.ts';

/** Nodes of the source, and where in the shared file they go. */
export interface Placement {
  nodes: Node[];
  at: number;
  /** Of two at one offset, the one with the higher rank belongs closer to the text before. */
  rank: number;
  /** The bullet whose list they join. */
  like?: Block;
  /** No blank line parts them from their neighbours. */
  isTight?: boolean;
  /** They go directly before the text at `at`, not directly after the text before it. */
  isBefore?: boolean;
  /** A `---` parts them from the paragraph before them, which is not their lead-in. */
  isSetApart?: boolean;
  /** The level that their headings get. */
  level?: number;
}

/** A managed block that has headings ends the text of the section before it, as a heading does. */
function opensSection(node: Node): boolean {
  return isSection(node) || (node.block.kind === 'managed' && /^#{1,6} /m.test(node.block.text));
}

/** Where the text of some nodes ends, before the `---` or the definitions that close a section. */
export function contentEnd(nodes: Node[]): number | undefined {
  const last = nodes.findLast(isCompared);
  return last && (contentEnd(last.children) ?? last.block.end);
}

/** Whether a node that has no lead-in keeps its meaning directly after a sibling. */
function mayFollow(earlier: Node | undefined, node: Node | undefined): boolean {
  if (!earlier || !node || !takesLeadIn(node.block)) return true;
  const [before, { kind, text }] = [earlier.block.kind, node.block];
  const isIndented = kind === 'code' && /^(?: {4}|\t)/.test(text);
  return (
    !mayLeadIn(earlier.block) && !(kind === 'ordered' && before === kind) && !(isIndented && takesLeadIn(earlier.block))
  );
}

/** The gaps among a parent's own text, before its subsections. Gap n lies before its nth child. */
class Gaps {
  readonly own: Node[];
  /** The gap after the last text. */
  readonly last: number;
  readonly top: number;
  private readonly indexes: Map<Node, number>;
  private readonly filledWith = new Map<number, Node>();

  private readonly pair: Pair;

  constructor(pair: Pair, { block, children }: Parent, bodyStart: number) {
    this.pair = pair;
    this.top = block?.end ?? bodyStart;
    const body = children.filter((node) => node.block.start >= this.top);
    const firstSection = body.findIndex(opensSection);
    this.own = firstSection === -1 ? body : body.slice(0, firstSection);
    this.last = this.own.findLastIndex(isCompared) + 1;
    this.indexes = new Map(this.own.map((node, index) => [node, index]));
  }

  indexOf(node: Node | undefined): number | undefined {
    return node && this.indexes.get(node);
  }

  offsetOf(gap: number): number {
    const earlier = this.own[gap - 1];
    return earlier ? endOf(earlier) : this.top;
  }

  /** The first gap from one on, in a direction, that is not inside a list. */
  outsideList(gap: number, step: 1 | -1): number {
    let at = gap;
    while (isBullet(this.own[at - 1]) && isBullet(this.own[at])) at += step;
    return at;
  }

  /** Whether a paragraph that closes a list would come to speak of a node in a gap. */
  isClosed(gap: number, node: Node | undefined): boolean {
    return node !== undefined && precedesCloser(this.pair, node.block, this.offsetOf(gap));
  }

  /** Takes the first of some gaps in which the nodes, and the text after them, keep their context. */
  take(gaps: (number | undefined)[], nodes: Node[]): number | undefined {
    const first = nodes[0];
    const last = nodes.at(-1);
    const gap = gaps.find(
      (at) =>
        at !== undefined &&
        !this.isClosed(at, first) &&
        mayFollow(this.filledWith.get(at) ?? this.own[at - 1], first) &&
        mayFollow(last, this.own[at]),
    );
    if (gap !== undefined && last) this.filledWith.set(gap, last);
    return gap;
  }

  isTightAt(index: number): boolean {
    const { own } = this;
    const [a, b] = isBullet(own[index - 1]) ? [own[index - 1], own[index]] : [own[index], own[index + 1]];
    return !a || !b || !isBullet(a) || !isBullet(b) || endOf(a) === b.block.start;
  }
}

/** Bullets join the list that their neighbours are in, or else the last one with the same lead-in, which may be none. */
function placeBullets(gaps: Gaps, { parent, previous, next }: Addition, nodes: Node[]): Placement | undefined {
  const { own } = gaps;
  const after = gaps.indexOf(previous);
  const before = gaps.indexOf(next);
  const rank = parent.depth * 3 + 2;
  const isListed = (index: number | undefined): index is number => index !== undefined && isBullet(own[index]);
  // A nested bullet is part of an item that is there already.
  const isOpen = (gap: number): boolean => parent.block?.kind === 'bullet' || !gaps.isClosed(gap, nodes[0]);
  if (!isListed(after) && isListed(before) && isOpen(before))
    return {
      nodes,
      at: own[before]?.block.start ?? 0,
      rank: -1,
      like: own[before]?.block,
      isTight: gaps.isTightAt(before),
      isBefore: true,
    };
  const host = isListed(after)
    ? before === undefined
      ? gaps.outsideList(after + 1, 1) - 1
      : after
    : own.findLastIndex(isBullet);
  if (host !== -1 && isOpen(host + 1))
    return { nodes, at: gaps.offsetOf(host + 1), rank, like: own[host]?.block, isTight: gaps.isTightAt(host) };
  if (parent.block?.kind === 'bullet') {
    const like = {
      ...parent.block,
      text: markerPrefix(parent.block.text).replace(
        /^(\s*)([-*+]\s+).*/,
        (_, indent: string, marker: string) =>
          `${indent}${' '.repeat(Math.max(2, marker.replace('\t', '   ').length))}${marker}`,
      ),
    };
    return { nodes, at: gaps.top, rank, like, isTight: true };
  }
  const gap = gaps.take([after === undefined ? undefined : after + 1, gaps.last, 0], nodes);
  if (gap !== undefined) return { nodes, at: gaps.offsetOf(gap), rank: rank - 1 };
  const isClosed = parent.block?.kind !== 'paragraph' && gaps.isClosed(0, nodes[0]);
  return isClosed ? { nodes, at: gaps.offsetOf(gaps.last), rank: rank - 1.5, isSetApart: true } : undefined;
}

function placeText(gaps: Gaps, { parent, previous, next }: Addition, nodes: Node[]): Placement | undefined {
  const after = gaps.indexOf(previous);
  const before = gaps.indexOf(next);
  const between =
    before === undefined
      ? undefined
      : after === undefined
        ? gaps.outsideList(before, -1)
        : gaps.outsideList(after + 1, 1);
  // Under a lead-in, nothing may come between it and its first block.
  const top = parent.block?.kind === 'paragraph' && gaps.own.length > 0 ? undefined : 0;
  const gap = gaps.take([between === 0 ? top : between, gaps.last, top], nodes);
  return gap === undefined ? undefined : { nodes, at: gaps.offsetOf(gap), rank: parent.depth * 3 + 1 };
}

/** Sections go before the section that follows them in the source, or else last, at the level of their neighbour. */
function placeSections(gaps: Gaps, addition: Addition, nodes: Node[], pair: Pair): Placement {
  const { parent, previous, next, isAdjacent } = addition;
  const { children, depth } = parent;
  if (previous && isAdjacent)
    return { nodes, at: contentEnd([previous]) ?? 0, rank: depth * 3 + 0.5, level: previous.block.level };
  // The first heading may be the title for other rules, and would no longer be.
  const mayBeTitle =
    next?.block.level === 1 && next.block === pair.shared.blocks.find(({ kind }) => kind === 'heading');
  const follower = next && isSection(next) && next.block.start >= gaps.top && !mayBeTitle ? next : undefined;
  const earlier = follower && children[children.indexOf(follower) - 1];
  const sibling = follower ?? children.findLast(isSection);
  const above = parent.block ?? pair.sharedTitle?.block;
  const level = sibling?.block.level ?? (above ? above.level + 1 : nodes.find(isSection)?.block.level);
  const at = follower ? earlier && endOf(earlier) : contentEnd(children);
  return { nodes, at: Math.max(at ?? 0, gaps.top), rank: depth * 3, level };
}

/** A source that gives the order has its new sections before those that only the shared file has, unless they are numbered. */
function inSourceOrder(addition: Addition, gaps: Gaps): Addition {
  const { parent, previous, isAdjacent } = addition;
  if (isAdjacent || addition.nodes.some((node) => isSection(node) && isNumbered(node))) return addition;
  const from = Math.max(gaps.top, previous ? endOf(previous) : 0);
  return { ...addition, next: parent.children.find((node) => isSection(node) && node.block.start >= from) };
}

/** A numbered section belongs to its sequence, whatever its subject. */
const isNumbered = ({ block }: Node): boolean => /^\W*(?:\w+ )?\d/.test(headingText(block));

/** A section follows one on the same topic, and the introduction that opens the source opens the result too. */
function placeBySubject(gaps: Gaps, { parent, isAdjacent }: Addition, node: Node, pair: Pair): Placement | undefined {
  if (pair.sourceLeads || hasDirections(pair) || isAdjacent || !isSection(node) || isNumbered(node)) return undefined;
  const siblings = parent.children.slice(0, 200).filter((one) => isSection(one) && one.block.start >= gaps.top);
  const rank = parent.depth * 3 + 0.25;
  const neighbour = neighbourOf(siblings, node);
  if (neighbour && !isNumbered(neighbour))
    return { nodes: [node], at: contentEnd([neighbour]) ?? 0, rank, level: neighbour.block.level };
  const [first] = siblings;
  const opensSource = isIntroduction(subjectOfSection(node)) && node.block === pair.sourceNodes.find(isSection)?.block;
  if (!first || parent.block || !opensSource) return undefined;
  return { ...placeSections(gaps, { nodes: [node], parent, next: first }, [node], pair), rank };
}

function bodyStartOf({ shared, sharedTitle }: Pair): number {
  const [first] = shared.blocks;
  return sharedTitle?.block.end ?? (first?.kind === 'front-matter' ? first.end : (first?.start ?? 0));
}

/** The title of a source that gives the order opens a shared file that has none, unless it names the source's agent. */
export function placeTitle(pair: Pair, { block }: Node): Placement | undefined {
  const hasTop = pair.shared.blocks.some(({ text, kind, level }) =>
    kind === 'heading' ? level === 1 : kind === 'managed' && /^# /m.test(text),
  );
  const isFree = !pair.sharedTitle && !hasTop && headerOf(pair.shared).length === 0;
  const isForAll = block.level === 1 && keyWithoutProduct(block.text) === undefined;
  return pair.sourceLeads && isFree && isForAll
    ? { nodes: [{ block, children: [] }], at: bodyStartOf(pair), rank: Number.MAX_SAFE_INTEGER }
    : undefined;
}

/** Finds a place for each addition in which every block keeps its context. The others have none. */
export function place(pair: Pair, additions: Addition[]): { placements: Placement[]; unplaced: Node[] } {
  const bodyStart = bodyStartOf(pair);
  const known = new Map<Block | undefined, Gaps>();
  const placements: Placement[] = [];
  const unplaced: Node[] = [];
  for (const addition of additions) {
    const gaps = known.get(addition.parent.block) ?? new Gaps(pair, addition.parent, bodyStart);
    known.set(addition.parent.block, gaps);
    const nodes = addition.nodes.filter((node) => !opensSection(node));
    const firstOther = nodes.findIndex((node) => !isBullet(node));
    const bulletsEnd = firstOther === -1 ? nodes.length : firstOther;
    const add = (part: Node[], find: (part: Node[]) => Placement | undefined): boolean => {
      const placement = part.length > 0 ? find(part) : undefined;
      if (placement) placements.push(placement);
      return placement !== undefined;
    };
    const bullets = nodes.slice(0, bulletsEnd);
    const text = nodes.slice(bulletsEnd);
    // The source's own closing paragraph must not come to close a list of which the source has no item.
    const closesBullets = bullets.length > 0 && text[0] !== undefined && closersOf(pair.source).has(text[0].block);
    if (closesBullets && !isBullet(addition.previous) && gaps.own.some(isBullet))
      unplaced.push(...bullets.splice(0), ...text.splice(0, 1));
    if (!add(bullets, (part) => placeBullets(gaps, addition, part))) for (const node of bullets) unplaced.push(node);
    // Only the first block can lack a place, so the others still go.
    while (text.length > 0 && !add(text, (part) => placeText(gaps, addition, [...part])))
      unplaced.push(...text.splice(0, 1));
    const inOrder: Node[] = [];
    for (const node of addition.nodes.filter(opensSection))
      if (!add([node], () => placeBySubject(gaps, addition, node, pair))) inOrder.push(node);
    const ordered = pair.sourceLeads ? inSourceOrder(addition, gaps) : addition;
    for (const [next, sections] of groupBy(inOrder, (node) => followerOf(pair, node, ordered)))
      placements.push(placeSections(gaps, { ...ordered, next }, sections, pair));
  }
  return { placements, unplaced };
}
