// Which blocks only make sense beside their neighbours, and so must not be parted from them.

import { opensByLeaning } from '../prose/leaning.ts';
import { ENGLISH } from '../prose/shapes/english.ts';
import type { Block } from '../syntax/markdown.ts';
import { announcesMore, isSection, type Node } from '../syntax/outline.ts';

const CONTINUES = /^\W*(?:next\b|if (?:yes|no)\b|(?:[A-Z]+: )?use this (?:when|if|to|for)\b)/i;

const isProse = ({ kind }: Block): boolean => kind === 'paragraph' || kind === 'quote';

const countsOn = ({ block, children }: Node): boolean =>
  block.kind === 'ordered'
    ? /^\s*(?![01]\D)\d/.test(block.text)
    : block.kind === 'paragraph' && children.slice(0, 1).some(countsOn);

/** Whether a node is what the one before it announces, as after "Claude must:", refers back to it, or has its next steps. */
function goesOnFrom(previous: Node, node: Node): boolean {
  const { block } = node;
  if (countsOn(node) && !isSection(previous)) return true;
  const isAnnounced = isProse(previous.block) && previous.children.length === 0 && announcesMore(previous.block);
  const mayGoOn = !isSection(previous) && previous.block.kind !== 'rule' && isProse(block);
  return mayGoOn && (isAnnounced || CONTINUES.test(block.text) || opensByLeaning(block.text, ENGLISH));
}

/** The runs of two or more nodes, in any section, in which each goes on from the one before. */
export function passagesIn(nodes: readonly Node[]): Node[][] {
  const runs: Node[][] = [];
  for (const node of nodes) {
    const run = runs.at(-1);
    if (run && goesOnFrom(run.at(-1) as Node, node)) run.push(node);
    else runs.push([node]);
  }
  return [
    ...runs.filter(({ length }) => length > 1),
    ...nodes.filter(isSection).flatMap(({ children }) => passagesIn(children)),
  ];
}

/** A passage from its first node that passes a test, with the paragraph that announces that node. */
export function partAround(passage: Node[], applies: (node: Node) => boolean): Node[] {
  const first = passage.findIndex(applies);
  if (first === -1) return [];
  const previous = passage[first - 1];
  const isAnnounced = previous?.children.length === 0 && announcesMore(previous.block);
  return passage.slice(isAnnounced ? first - 1 : first);
}

/** The blocks after bold words that divide a section in place of headings, from the second such topic on. */
export function blocksInTopics(blocks: readonly Block[]): Set<Block> {
  let topics = 0;
  return new Set(
    blocks.filter((block) => {
      const opensTopic = block.kind === 'paragraph' && block.text.startsWith('**');
      topics = block.kind === 'heading' ? 0 : topics + Number(opensTopic);
      return topics >= 2 && !opensTopic;
    }),
  );
}
