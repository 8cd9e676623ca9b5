// Finds the passages that do little but send their reader to AGENTS.md, in words that fit no shape.

import { type PointerContext, readReferences } from '../prose/references.ts';
import { soundsLikeRule } from '../prose/wording.ts';
import type { Block } from '../syntax/markdown.ts';
import { flatten, isSection, type Node } from '../syntax/outline.ts';

const partsOf = (nodes: Node[]): Node[] =>
  nodes.flatMap((node) => (isSection(node) ? partsOf(node.children) : node.block.kind === 'rule' ? [] : node));

/**
 * The paragraphs of a document, or of a section's own text, that mostly names AGENTS.md. Moved there, "Legacy stub."
 * would be said of the wrong file. An order that stands among them is still a rule for all.
 */
export function signpostsIn(nodes: Node[], towardsAgents: PointerContext): Block[] {
  const lines = (part: Node): string[] => flatten([part]).flatMap(({ text }) => text.split('\n'));
  const namesIt = (part: Node): boolean => lines(part).some((line) => readReferences(line, towardsAgents));
  const among = (parts: Node[]): Block[] => {
    const prose = parts.filter(({ block }) => block.kind === 'paragraph' || block.kind === 'quote');
    const naming = prose.filter(namesIt).length;
    const isSignpost = naming >= 2 && naming * 2 > parts.length;
    return isSignpost ? flatten(prose.filter((part) => !lines(part).some(soundsLikeRule))) : [];
  };
  const inSections = (level: Node[]): Block[] => [
    ...among(partsOf(level.filter((node) => !isSection(node)))),
    ...level.filter(isSection).flatMap(({ children }) => inSections(children)),
  ];
  return [...among(partsOf(nodes)), ...inSections(nodes)];
}
