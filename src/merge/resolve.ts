import { once } from '../base/collections.ts';
import { type Block, type MarkdownDocument, markerPrefix } from '../syntax/markdown.ts';
import { endOf, flatten, type Node } from '../syntax/outline.ts';
import { withLineEnd } from '../syntax/text.ts';
import type { Answer, Choice, Question } from '../tree/questions.ts';
import type { Addition, Classes, Overlap } from './classify.ts';
import { type Dispute, withoutNodes } from './disputes.ts';
import { keyOf } from './keys.ts';
import type { Pair } from './pair.ts';
import { contentEnd } from './place.ts';
import { type Insertion, renderNodes } from './render.ts';

/** A question of the merger, at a line of the source. */
export interface Asked extends Pick<Question, 'kind' | 'texts' | 'choices'> {
  line: number;
  /** For an overlap, the line of the shared file's section. */
  sharedLine?: number;
  /** For a conflict that is not between two versions of one rule. */
  dispute?: Dispute;
}

export type Decide = (asked: Asked) => Answer;

export interface Resolution {
  /** Edits of the shared file that put another version in place of its own. */
  replacements: Insertion[];
  /** All that joins the shared file. */
  additions: Addition[];
  /** The source's versions that stay where they are. */
  undecided: Node[];
  /** An answer gave up some text. */
  hasGivenUp: boolean;
  /** The source's blocks that take the place of a section. */
  adopted: Block[];
}

function textIn(document: MarkdownDocument, node: Node): string {
  return document.text.slice(node.block.start, endOf(node)).trimEnd();
}

/** Some words in the shape of the paragraph, bullet or quote whose place they take. */
function shapedLike(block: Block, text: string): string {
  const prefix = markerPrefix(block.text);
  const hanging = prefix.includes('>') ? prefix : ' '.repeat(prefix.length);
  const lines = text.trimEnd().split('\n');
  const isProse =
    ['paragraph', 'bullet', 'quote'].includes(block.kind) &&
    lines.slice(1).every((line) => /^[\s>]*[^\s\d*+`~|-]/.test(line));
  if (!isProse) return `${lines.join('\n')}\n`;
  return `${lines.map((line, at) => (at === 0 ? prefix : hanging) + line.slice(markerPrefix(line).length)).join('\n')}\n`;
}

function resolveOverlap(
  pair: Pair,
  { shared, source, additions }: Overlap,
  decide: Decide,
  resolution: Resolution,
): void {
  const { start, level, line: sharedLine } = shared.block;
  const end = contentEnd([shared]) ?? start;
  const ours = pair.shared.text.slice(start, end);
  const theirs = renderNodes(pair, [source], { level, like: shared.block });
  const holdsDefinition = flatten([shared]).some((block) => block.kind === 'definition' && block.start < end);
  const choices: Choice[] | undefined = holdsDefinition ? ['both', 'agents'] : undefined;
  const { choice } = decide({
    kind: 'overlap',
    texts: [ours.trimEnd(), theirs.trimEnd()],
    choices,
    line: source.block.line,
    sharedLine,
  });
  if (choice === 'agents' || choice === 'claude') resolution.hasGivenUp = true;
  else resolution.additions.push(...additions);
  if (choice === 'claude') {
    resolution.replacements.push({ start, end, text: theirs, rank: -2 });
    resolution.adopted.push(...flatten([source]));
  }
}

/** Whether a block of the shared file stands for one of the source too, or is part of another question. */
function relianceTest(pair: Pair, { conflicts, duplicates }: Classes): (block: Block) => boolean {
  const keys = once(
    () => new Set([...pair.source.blocks, ...flatten(conflicts.map(({ shared }) => shared))].map(keyOf)),
  );
  // A numbered list may hold the source's shorter one.
  return (block: Block): boolean =>
    keys().has(keyOf(block)) || (block.kind === 'ordered' && duplicates.some(({ kind }) => kind === 'ordered'));
}

/**
 * The two sides stand under different headings, so neither can take the other's place, and no new wording is offered.
 * Gives the source's nodes that do not move, and the shared file's that go.
 */
function resolveDisputes(
  pair: Pair,
  classes: Classes,
  disputes: Dispute[],
  decide: Decide,
  resolution: Resolution,
): { withheld: Node[]; removed: Set<Node> } {
  const isReliedOn = relianceTest(pair, classes);
  const removed = new Set<Node>();
  const withheld = disputes.flatMap((dispute) => {
    const { source, frames, opposite } = dispute;
    const choices: Choice[] = !opposite
      ? ['below', 'agents', 'claude']
      : flatten([opposite.node]).some(isReliedOn)
        ? ['below', 'agents', 'both']
        : ['below', 'agents', 'claude', 'both'];
    const shown = [...frames.map(({ text }) => text.trimEnd()), renderNodes(pair, [source], {}).trimEnd()].join('\n\n');
    const texts = [opposite ? textIn(pair.shared, opposite.node) : '', shown];
    const { choice } = decide({ kind: 'conflict', texts, choices, line: source.block.line, dispute });
    if (choice === 'claude' && opposite) removed.add(opposite.node);
    if (choice === 'below') resolution.undecided.push(source);
    if (choice === 'agents' || removed.size > 0) resolution.hasGivenUp = true;
    return choice === 'below' || choice === 'agents' ? source : [];
  });
  return { withheld, removed };
}

/** Puts each conflict and overlap to the user. All the lines with swapped product names are one question. */
export function resolveAll(pair: Pair, classes: Classes, disputes: Dispute[], decide: Decide): Resolution {
  const resolution: Resolution = {
    replacements: [],
    additions: [],
    undecided: [],
    hasGivenUp: false,
    adopted: [],
  };
  const { withheld, removed } = resolveDisputes(pair, classes, disputes, decide, resolution);
  const { additions, conflicts, overlaps } = withoutNodes(classes, withheld);
  resolution.additions = [...additions];
  for (const node of removed)
    resolution.replacements.push({ start: node.block.start, end: endOf(node), text: '', rank: -3 });
  for (const overlap of overlaps) resolveOverlap(pair, overlap, decide, resolution);
  const groups = [
    conflicts.filter(({ isSwap }) => isSwap),
    ...conflicts.filter(({ isSwap }) => !isSwap).map((conflict) => [conflict]),
  ];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const texts = group.flatMap(({ shared, source }) => [textIn(pair.shared, shared), textIn(pair.source, source)]);
    // The tool that owns a managed block would only keep the first of two up to date.
    const owned = group.find(({ source }) => source.block.owner);
    const isOnlyRival = owned && conflicts.every((other) => other === owned || other.shared !== owned.shared);
    const choices: Choice[] | undefined = owned && (isOnlyRival ? ['below', 'agents', 'claude'] : ['below', 'agents']);
    const { choice, text = '' } = decide({ kind: 'conflict', texts, choices, line: group[0]?.source.block.line ?? 1 });
    for (const { shared, source, parent } of group) {
      const replaceWith = (wording: string): void => {
        const { start } = shared.block;
        resolution.replacements.push({
          start,
          end: endOf(shared),
          text: withLineEnd(wording, pair.shared.lineEnd),
          rank: -2,
        });
        resolution.hasGivenUp = true;
      };
      if (choice === 'both') resolution.additions.push({ nodes: [source], parent, previous: shared, next: shared });
      else if (choice === 'agents') resolution.hasGivenUp = true;
      else if (choice === 'claude')
        replaceWith(
          shared.block.kind === source.block.kind
            ? renderNodes(pair, [source], { like: shared.block })
            : shapedLike(shared.block, textIn(pair.source, source)),
        );
      else if (choice === 'edit' && group.length === 1) replaceWith(shapedLike(shared.block, text));
      else resolution.undecided.push(source);
    }
  }
  return resolution;
}
