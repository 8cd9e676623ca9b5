import type { Block } from '../../syntax/markdown.ts';
import { sentencesOf } from '../../syntax/sentences.ts';
import { groupBy, memoize } from '../collections.ts';
import { isNegative } from '../pointers/wording.ts';
import { flatten, isLeadIn, keyOf, type Node } from './outline.ts';
import { keyWithoutProduct, pairNearEqual, type Words, wordsOf } from './similarity.ts';

/** A node of AGENTS.md that can take children; the document itself has no block. */
export interface Parent {
  block?: Block;
  children: Node[];
  depth: number;
}

/** Neighbouring nodes of CLAUDE.md that AGENTS.md lacks. */
export interface Addition {
  nodes: Node[];
  parent: Parent;
  /** AGENTS.md's copies of the nearest shared siblings before and after them. */
  previous?: Node;
  next?: Node;
}

export interface Conflict {
  agents: Node;
  claude: Node;
  parent: Parent;
  /** The two differ only by swapped product names. */
  isSwap: boolean;
}

export interface Comparison {
  additions: Addition[];
  conflicts: Conflict[];
  /** Nodes that only Claude Code can use and that AGENTS.md does not have. */
  claudeOnly: Node[];
  duplicates: number;
}

const isSection = (node: Node): boolean => node.block.kind === 'heading';

/** Only blocks of one sort can be versions of each other. */
const sortOf = ({ block: { kind } }: Node): string => (kind === 'bullet' || kind === 'quote' ? 'paragraph' : kind);

function sameFenceLanguage(agents: Block, claude: Block): boolean {
  const language = (block: Block): string => /^\s*(?:`{3,}|~{3,})(.*)/.exec(block.text)?.[1]?.trim() ?? '';
  return claude.kind !== 'code' || language(agents).startsWith(language(claude));
}

/** Sorts CLAUDE.md's nodes into duplicates, conflicts, Claude-only text and additions, level by level. */
export function compare(agents: Node[], claude: Node[], isClaudeOnly: (node: Node) => boolean): Comparison {
  const comparison: Comparison = { additions: [], conflicts: [], claudeOnly: [], duplicates: 0 };
  const key = memoize((node: Node) => keyOf(node.block));
  const wordsFor = (nodes: Node[]): Map<Node, Words> =>
    new Map(nodes.map((node) => [node, wordsOf(isLeadIn(node) ? flatten([node]).map(keyOf).join(' ') : key(node))]));

  const compareChildren = (parent: Parent, sources: Node[]): void => {
    // A plain bullet also counts as present in a list that has a lead-in, unless that one says "never".
    const listed = parent.children
      .filter((node) => isLeadIn(node) && !isNegative(node.block.text))
      .flatMap((node) => node.children);
    const targets = [...parent.children, ...listed].filter((node) => node.block.kind !== 'rule');
    const nodes = sources.filter((node) => node.block.kind !== 'rule');
    const byKey = groupBy(targets, key);
    const uses = new Map<string, number>();
    const twins = new Map<Node, Node>();
    for (const node of nodes) {
      const equals = byKey.get(key(node)) ?? [];
      const used = uses.get(key(node)) ?? 0;
      const twin = equals[Math.min(used, equals.length - 1)];
      uses.set(key(node), used + 1);
      if (twin && sameFenceLanguage(twin.block, node.block)) twins.set(node, twin);
    }
    // The bullets of a shared lead-in are compared with its own, one level down.
    const matched = new Set([...twins.values()].flatMap((twin) => (isLeadIn(twin) ? [twin, ...twin.children] : twin)));
    const free = targets.filter((node) => !matched.has(node) && !isSection(node));
    const unmatched = nodes.filter((node) => !twins.has(node) && !isSection(node));
    const sentences = unmatched.length > 0 ? sentencesIn(free, key) : new Set<string>();
    const covered = new Set(unmatched.filter((node) => node.children.length === 0 && sentences.has(key(node))));
    const swapped = groupBy(free, (node) => keyWithoutProduct(key(node)));
    swapped.delete(undefined);
    const swapOf = (node: Node): Node | undefined =>
      isSection(node) ? undefined : swapped.get(keyWithoutProduct(key(node)))?.[0];
    const open = unmatched.filter((node) => !covered.has(node) && !swapOf(node) && !isClaudeOnly(node));
    const freeBySort = groupBy(free, sortOf);
    const shared = (): Map<Node, Words> => wordsFor([...twins.keys()].filter((node) => !isSection(node)));
    const rivals = new Map(
      [...groupBy(open, sortOf)].flatMap(([sort, ours]) => {
        const theirs = freeBySort.get(sort);
        return theirs ? [...pairNearEqual(wordsFor(ours), wordsFor(theirs), shared)] : [];
      }),
    );

    const direct = new Set(parent.children);
    const leadInOf = new Map(
      parent.children.filter(isLeadIn).flatMap((leadIn) => leadIn.children.map((node) => [node, leadIn] as const)),
    );
    let previous: Node | undefined;
    let addition: Addition | undefined;
    for (const node of nodes) {
      const twin = twins.get(node);
      const swap = twin ? undefined : swapOf(node);
      const counterpart = twin ?? swap ?? rivals.get(node);
      if (counterpart) {
        previous = direct.has(counterpart) ? counterpart : leadInOf.get(counterpart);
        if (addition) addition.next = previous;
        addition = undefined;
        if (!twin) comparison.conflicts.push({ agents: counterpart, claude: node, parent, isSwap: swap !== undefined });
        else if (node.children.length > 0) compareChildren({ ...twin, depth: parent.depth + 1 }, node.children);
        if (twin && !isSection(node)) comparison.duplicates += 1;
      } else if (covered.has(node)) comparison.duplicates += 1;
      else if (isClaudeOnly(node)) comparison.claudeOnly.push(node);
      else {
        if (!addition) {
          addition = { nodes: [], parent, previous };
          comparison.additions.push(addition);
        }
        addition.nodes.push(node);
      }
    }
  };
  compareChildren({ children: agents, depth: 0 }, claude);
  return comparison;
}

/** The opening sentence of each longer paragraph or bullet: a block that says only that is already there. */
function sentencesIn(nodes: Node[], key: (node: Node) => string): Set<string> {
  const prose = nodes.filter(({ block }) => block.kind === 'paragraph' || block.kind === 'bullet').map(key);
  return new Set(
    prose.flatMap((text) =>
      sentencesOf(text)
        .map(({ end }) => text.slice(0, end))
        .slice(0, 8),
    ),
  );
}
