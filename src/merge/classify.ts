import type { Block } from '../syntax/markdown.ts';
import { isBullet, isLeadIn, isSection, type Node } from '../syntax/outline.ts';
import { align } from './align.ts';
import { withoutDisplaced } from './displaced.ts';
import { oneSaysMore } from './elaboration.ts';
import { isCompared, keyOf } from './keys.ts';
import { commonShare, nameOfSection, overlapped, termsOf } from './sections.ts';

/** A node of the shared file that can take children; the document itself has no block. */
export interface Parent {
  block?: Block;
  children: Node[];
  depth: number;
}

/** Neighbouring nodes of the source that the shared file lacks. */
export interface Addition {
  nodes: Node[];
  parent: Parent;
  /** The shared file's copies of the nearest common siblings before and after them. */
  previous?: Node;
  next?: Node;
  /** They go directly after `previous`, a section on the same subject. */
  isAdjacent?: boolean;
}

/** Two sections that cover one subject in different words, or two blocks of which one says more. */
export interface Overlap {
  shared: Node;
  /** Without what only its agent can use. */
  source: Node;
  /** What keeping both adds to the shared file. */
  additions: Addition[];
}

export interface Conflict {
  shared: Node;
  source: Node;
  parent: Parent;
  /** The two differ only by swapped product names. */
  isSwap: boolean;
}

/** Every node of the source is in one of these, or inside one that is, or is a duplicate. */
export interface Classes {
  additions: Addition[];
  conflicts: Conflict[];
  overlaps: Overlap[];
  /** What only the source's own agent can use. */
  agentOnly: Node[];
  duplicates: Block[];
}

/** A lead-in with several lists, tables or code blocks: one that is taken out would leave another in its place. */
export function isIndivisible(node: Node): boolean {
  return isLeadIn(node) && node.children.length > 1 && !node.children.every(isBullet);
}

/** A node without the parts that only one agent can use. A heading or lead-in goes only with some of its text. */
function movablePart(node: Node, isAgentOnly: (node: Node) => boolean, agentOnly: Node[]): Node[] {
  const holdsSome = (outer: Node): boolean => outer.children.some((inner) => isAgentOnly(inner) || holdsSome(inner));
  if (isAgentOnly(node) || (isIndivisible(node) && holdsSome(node))) {
    agentOnly.push(node);
    return [];
  }
  const children = node.children.flatMap((inner) =>
    inner.block.kind === 'definition' ? [] : movablePart(inner, isAgentOnly, agentOnly),
  );
  const onlyFrames = !isBullet(node) && node.children.some(isCompared) && !children.some(isCompared);
  return onlyFrames ? [] : [{ block: node.block, children }];
}

export function sharesNothing(node: Node, isAgentOnly: (node: Node) => boolean): boolean {
  return movablePart(node, isAgentOnly, []).length === 0;
}

/** Under a common lead-in, only bullets can be added first: anything else would come between it and its own block. */
function partsLeadIn(source: Node, shared: Node, { additions }: Classes): boolean {
  const first = source.children[0];
  const theirs = shared.children[0];
  if (isIndivisible(source) && additions.some(({ nodes, next }) => next && !nodes.every(isBullet))) return true;
  const isAdded = additions.some(({ nodes }) => nodes[0]?.block === first?.block);
  return (
    isLeadIn(source) &&
    theirs !== undefined &&
    (isAdded ? !(isBullet(first) && isBullet(theirs)) : first?.block.kind !== theirs.block.kind)
  );
}

/** A list that directly follows its lead-in is only compared with a list that does so too. */
function asParentFor(source: Node, shared: Node, depth: number): Parent {
  const isOneList = isLeadIn(source) && source.children.every(isBullet) && isBullet(shared.children[0]);
  const end = isOneList ? shared.children.findIndex((node) => !isBullet(node)) : -1;
  return { block: shared.block, children: end === -1 ? shared.children : shared.children.slice(0, end), depth };
}

/** A lead-in speaks of one table or code block, and text for one agent cannot join the shared file. */
function mayStandTwice(node: Node, { block }: Parent, isAgentOnly: (node: Node) => boolean): boolean {
  const isForAll = (one: Node): boolean => !isAgentOnly(one) && one.children.every(isForAll);
  return (isBullet(node) || block?.kind !== 'paragraph') && isForAll(node);
}

function addTo(classes: Classes, inner: Classes): void {
  for (const one of inner.additions) classes.additions.push(one);
  for (const one of inner.conflicts) classes.conflicts.push(one);
  for (const one of inner.overlaps) classes.overlaps.push(one);
  for (const one of inner.agentOnly) classes.agentOnly.push(one);
  for (const one of inner.duplicates) classes.duplicates.push(one);
}

/** What one section adds to its twin may only say the twin's own text again. */
function withParaphrase(shared: Node, source: Node, inner: Classes): Classes {
  const { additions, conflicts, overlaps, agentOnly } = inner;
  const isPlain = ({ children }: Node): boolean => !children.some((node) => isSection(node) || node.block.owner);
  if (
    additions.length === 0 ||
    conflicts.length + overlaps.length + agentOnly.length > 0 ||
    !isPlain(shared) ||
    !isPlain(source)
  )
    return inner;
  const own = new Set(source.children.map(({ block }) => block.text));
  const theirs = termsOf(shared.children.filter(({ block }) => !own.has(block.text)));
  const isParaphrase = commonShare(theirs, termsOf(additions.flatMap(({ nodes }) => nodes))) >= 0.5;
  return isParaphrase ? { ...inner, additions: [], overlaps: [{ shared, source, additions }] } : inner;
}

/** Sorts a whole source. A heading that narrows nothing goes where all its sections stand elsewhere in the shared file. */
export function classify(
  shared: Node[],
  source: Node[],
  isAgentOnly: (node: Node) => boolean,
  isAppended = false,
): Classes {
  const { nodes, displaced, emptied } = withoutDisplaced(shared, source, isAgentOnly, isAppended);
  const root = { children: shared, depth: 0 };
  const claimed = new Set(displaced.map((one) => one.shared));
  const classes = classifyLevel(root, nodes, isAgentOnly, claimed);
  for (const { shared: theirs, source: ours, depth } of displaced)
    if (isSection(ours)) addTo(classes, classifyLevel({ ...theirs, depth }, ours.children, isAgentOnly, claimed));
    else if (keyOf(theirs.block) === keyOf(ours.block)) classes.duplicates.push(ours.block);
    else classes.conflicts.push({ shared: theirs, source: ours, parent: root, isSwap: false });
  const isGeneral = (node: Node): boolean => nameOfSection(node).narrowsNothing;
  classes.agentOnly.push(...emptied.filter((node) => !isGeneral(node)));
  return classes;
}

/** Sorts the nodes of a source level by level, so that each is only compared in its own context. */
function classifyLevel(
  parent: Parent,
  sources: Node[],
  isAgentOnly: (node: Node) => boolean,
  claimed: Set<Node>,
): Classes {
  const classes: Classes = { additions: [], conflicts: [], overlaps: [], agentOnly: [], duplicates: [] };
  const nodes = sources.filter(isCompared);
  const counterparts = align(parent.children.filter(isCompared), nodes, isAgentOnly);
  const isFree = (node: Node): boolean => !claimed.has(node) && !node.block.owner && node.children.every(isFree);
  for (const { node } of counterparts.values()) if (node && isSection(node)) claimed.add(node);
  let previous: Node | undefined;
  let addition: Addition | undefined;

  for (const node of nodes) {
    const found = counterparts.get(node);
    if (found?.relation === 'covered') {
      classes.duplicates.push(node.block);
      continue;
    }
    const inner =
      found?.relation === 'equal' && node.children.length > 0
        ? classifyLevel(asParentFor(node, found.node, parent.depth + 1), node.children, isAgentOnly, claimed)
        : undefined;
    if (!found || (inner && partsLeadIn(node, found.node, inner))) {
      const [part] = movablePart(node, isAgentOnly, classes.agentOnly);
      const shared =
        part &&
        isSection(part) &&
        overlapped(
          parent.children.slice(0, 200).filter((one) => isSection(one) && isFree(one)),
          part,
        );
      if (shared) {
        claimed.add(shared);
        classes.overlaps.push({
          shared,
          source: part,
          additions: [{ nodes: [part], parent, previous: shared, isAdjacent: true }],
        });
        continue;
      }
      if (part && !addition) {
        addition = { nodes: [], parent, previous: found?.node ?? previous };
        classes.additions.push(addition);
      }
      if (part) addition?.nodes.push(part);
      continue;
    }
    previous = found.node;
    if (addition) addition.next = previous;
    addition = undefined;
    const wouldSplit =
      inner && isIndivisible(node) && inner.conflicts.length + inner.overlaps.length + inner.agentOnly.length > 0;
    if (found.relation === 'rival' && mayStandTwice(node, parent, isAgentOnly) && oneSaysMore(found.node, node))
      classes.overlaps.push({
        shared: found.node,
        source: node,
        additions: [{ nodes: [node], parent, previous, next: previous }],
      });
    else if (found.relation !== 'equal' || wouldSplit)
      classes.conflicts.push({ shared: found.node, source: node, parent, isSwap: found.relation === 'swapped' });
    else if (!isSection(node)) classes.duplicates.push(node.block);
    if (inner && !wouldSplit) addTo(classes, isSection(node) ? withParaphrase(found.node, node, inner) : inner);
  }
  return classes;
}
