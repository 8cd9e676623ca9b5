// What the shared file has too, but in another place: a section one level up or down, a tool's managed block, and a
// rule that was appended without its heading.

import { groupBy } from '../base/collections.ts';
import { flatten, isSection, type Node } from '../syntax/outline.ts';
import { align } from './align.ts';
import { isCompared, keyOf } from './keys.ts';
import { nameOfSection, sectionFinder } from './sections.ts';

export interface Displaced {
  source: Node;
  shared: Node;
  /** How deep the shared one lies. */
  depth: number;
}

export interface Sorted {
  /** The source without them. */
  nodes: Node[];
  displaced: Displaced[];
  /** The headings that held nothing else, and that the shared file lacks. */
  emptied: Node[];
}

const isGeneral = (node: Node): boolean => isSection(node) && nameOfSection(node).narrowsNothing;

function managedBlocks(nodes: Node[]): Node[] {
  return nodes
    .filter((node) => node.block.owner || isSection(node))
    .flatMap((node) => (node.block.owner ? node : managedBlocks(node.children)));
}

/** A name that stands twice in one file is no tool's, unless it is in comments and the shared file has it once. */
function sameManagedBlocks(shared: Node[], source: Node[]): Displaced[] {
  const [theirs, ours] = [shared, source].map((nodes) => groupBy(managedBlocks(nodes), ({ block }) => block.owner));
  return [...(ours ?? [])].flatMap(([owner, nodes]) => {
    const [other, ...others] = theirs?.get(owner) ?? [];
    const isTools = others.length === 0 && (nodes.length === 1 || other?.block.text.trimStart().startsWith('<!--'));
    return other && isTools ? nodes.map((node) => ({ source: node, shared: other, depth: 0 })) : [];
  });
}

function sameSections(shared: Node[], source: Node[], isAgentOnly: (node: Node) => boolean): Displaced[] {
  const top = shared.filter(isSection);
  const groupsSections = (node: Node): boolean => node.children.some(isSection) && isGeneral(node);
  if (!top.some(groupsSections) && !source.some(groupsSections)) return [];
  const deep = top.filter(isGeneral).flatMap(({ children }) => children.filter(isSection));
  const find = sectionFinder([...top, ...deep], isAgentOnly);
  const withTwins = (targets: Node[], nodes: Node[]): [Node, Node | undefined][] => {
    const twins = align(targets.filter(isSection), nodes.filter(isSection), isAgentOnly);
    return nodes.filter(isSection).map((node) => [node, twins.get(node)?.node]);
  };
  const placed = (node: Node): Displaced[] => {
    const other = find(node, true);
    return other ? [{ source: node, shared: other, depth: top.includes(other) ? 1 : 2 }] : [];
  };
  return withTwins(top, source).flatMap(([node, twin]) => {
    const whole = twin ? [] : placed(node);
    if (whole.length > 0 || !isGeneral(node) || isAgentOnly(node)) return whole;
    return withTwins(twin?.children ?? [], node.children).flatMap(([inner, innerTwin]) =>
      innerTwin ? [] : placed(inner),
    );
  });
}

const isLoneRule = ({ block, children }: Node): boolean =>
  children.length === 0 && (block.kind === 'bullet' || block.kind === 'paragraph');

/** The rules that no heading or lead-in narrows. */
function generalRules(nodes: Node[]): Node[] {
  return nodes.flatMap((node) => {
    if (isSection(node)) return isGeneral(node) ? generalRules(node.children) : [];
    return isLoneRule(node) ? node : [];
  });
}

function sameRules(shared: Node[], source: Node[]): Displaced[] {
  const rules = source.filter(isLoneRule);
  const theirs = groupBy(rules.length > 0 ? generalRules(shared.filter(isSection)) : [], ({ block }) => keyOf(block));
  return rules.flatMap((node) => {
    const [other] = theirs.get(keyOf(node.block)) ?? [];
    return other ? { source: node, shared: other, depth: 0 } : [];
  });
}

/** `isAppended` is for text below an import, which was written with the shared file in mind. */
export function withoutDisplaced(
  shared: Node[],
  source: Node[],
  isAgentOnly: (node: Node) => boolean,
  isAppended: boolean,
): Sorted {
  const blocks = [...sameManagedBlocks(shared, source), ...(isAppended ? sameRules(shared, source) : [])];
  const emptied: Node[] = [];
  const without = (nodes: Node[], found: Displaced[]): Node[] => {
    const gone = new Set(found.map((one) => one.source));
    const visit = (node: Node): Node[] => {
      if (gone.has(node)) return [];
      const children = isSection(node) ? node.children.flatMap(visit) : node.children;
      if (children.every((inner, at) => inner === node.children[at]) && children.length === node.children.length)
        return [node];
      const isEmptied =
        !children.some(isCompared) && !flatten(shared).some((block) => keyOf(block) === keyOf(node.block));
      if (isEmptied) emptied.push({ block: node.block, children: [] });
      return isEmptied ? [] : [{ block: node.block, children }];
    };
    return found.length > 0 ? nodes.flatMap(visit) : nodes;
  };
  const rest = without(source, blocks);
  const sections = sameSections(shared, rest, isAgentOnly);
  return { nodes: without(rest, sections), displaced: [...blocks, ...sections], emptied };
}
