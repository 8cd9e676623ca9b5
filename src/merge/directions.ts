// A section that says "see the table above" only stays true while it stands after all that it stood after.
import { groupBy, oncePer } from '../base/collections.ts';
import type { Block } from '../syntax/markdown.ts';
import { endOf, isSection, type Node } from '../syntax/outline.ts';
import type { Addition } from './classify.ts';
import { keyOf } from './keys.ts';
import type { Pair } from './pair.ts';

const UPWARDS = /\b(?:above|preceding|previous section|ci-dessus|oben|arriba|acima)\b|выше|上記|上述|위의/i;
const DOWNWARDS = /\b(?:below|next section|ci-dessous|unten|abajo|abaixo)\b|ниже|下記|下文|아래/i;

export const givesDirections = (text: string): boolean => UPWARDS.test(text) || DOWNWARDS.test(text);

export const hasDirections = oncePer(({ source }: Pair) => givesDirections(source.text));

/** The blocks that both files have once, a tool's managed block in any version. */
const twinsOf = oncePer(({ shared, source }: Pair): { source: Block; shared: Block }[] => {
  const nameOf = (block: Block): string => block.owner ?? keyOf(block);
  const theirs = groupBy(shared.blocks, nameOf);
  return [...groupBy(source.blocks, nameOf)].flatMap(([name, ours]) => {
    const twins = theirs.get(name) ?? [];
    return ours.length === 1 && twins.length === 1 ? { source: ours[0] as Block, shared: twins[0] as Block } : [];
  });
});

/** The section of the shared file before which a new one goes: `next`, unless its directions would be wrong there. */
export function followerOf(pair: Pair, node: Node, { parent, next }: Addition): Node | undefined {
  if (!hasDirections(pair)) return next;
  const text = pair.source.text.slice(node.block.start, endOf(node));
  const sections = parent.children.filter(isSection);
  const at = next?.block.start ?? Infinity;
  const turned = (isTurned: (twin: { source: Block; shared: Block }) => boolean): number[] =>
    twinsOf(pair)
      .filter(isTurned)
      .map(({ shared }) => shared.start)
      .sort((a, b) => a - b);
  const lastAbove = UPWARDS.test(text)
    ? turned(({ source, shared }) => source.start < node.block.start && shared.start >= at).at(-1)
    : undefined;
  if (lastAbove !== undefined) return sections.find(({ block }) => block.start > lastAbove);
  const [firstBelow] = DOWNWARDS.test(text)
    ? turned(({ source, shared }) => source.start >= endOf(node) && shared.start < at)
    : [];
  return (firstBelow !== undefined && sections.findLast(({ block }) => block.start <= firstBelow)) || next;
}

/** The words by which people cite a section: "daily digest" for "3. Daily digest (`digest.ts`)". */
export function titleWords(heading: string): string {
  return heading
    .toLowerCase()
    .replace(/^\P{L}+|(?: \(|: | [-–—] ).*/gu, '')
    .trim();
}
