import { oncePer } from '../base/collections.ts';
import { isOnlyATitle, projectNameOf } from '../prose/headings.ts';
import { isLabel } from '../prose/labels.ts';
import type { Block } from '../syntax/markdown.ts';
import { flatten, isSection, type Node } from '../syntax/outline.ts';
import { CHOICES } from '../tree/questions.ts';
import type { Cause } from './audience.ts';
import { type Portion, withinBudget } from './budget.ts';
import { type Classes, classify, sharesNothing } from './classify.ts';
import { disputesIn } from './disputes.ts';
import { headingKey, isRule } from './keys.ts';
import { placeDefinitions } from './labels.ts';
import { type Pair, pairOf, type Source } from './pair.ts';
import { place, placeTitle } from './place.ts';
import { renderRest, renderShared, withFrames } from './render.ts';
import { type Decide, resolveAll } from './resolve.ts';
import { withWholeLists } from './whole-lists.ts';

export interface MergeOptions {
  /** Text that names the project, to tell a title from a rule. */
  folder: string;
  /** The most bytes that the shared file may have. */
  maxBytes(): number;
  /** By key, the day on which the shared file deleted a rule. Without it no new text may move, so none is disputed. */
  deletions?: () => ReadonlyMap<string, string>;
}

export interface MergeSource extends Source {
  /** What it repeats of the shared file is there on purpose, and stays. */
  keepsDuplicates?: boolean;
}

/** What became of one source. Lines are those of its text. */
export interface Merged {
  /** What stays in its own file. */
  rest: string;
  duplicates: number;
  /** The shared file gained or changed text. */
  hasGiven: boolean;
  /** The sections that stay only for want of room. */
  overflow: Portion[];
  /** The first line of each block for which no place keeps its context. */
  unplacedLines: number[];
  /** The first line of each block or section that only its own agent can use. */
  agentOnly: { text: string; cause: Cause }[];
  /** An answer gave up some text. */
  hasGivenUp: boolean;
}

/** A lone first heading that the shared file knows nothing of, and that does not name the project, is a subject. */
function titleIsSection(pair: Pair, classes: Classes, folder: string, source: MergeSource): boolean {
  const { sourceTitle: title, sharedTitle, shared, isFirst } = pair;
  const { isTitledBySubject, isBelowImport } = source;
  if (!title || isFirst || title.children.length === 0) return false;
  // An earlier run leaves a later heading here, over the text that stays, and it must not be read as a title now.
  const mayBeLeft = isBelowImport && sharesNothing(title, pair.isAgentOnly);
  if (title.children.some(isSection) && !isTitledBySubject && !mayBeLeft) return false;
  if (sharedTitle && headingKey(sharedTitle.block) === headingKey(title.block)) return false;
  if (isTitledBySubject) return classes.duplicates.length === 0 || classes.additions.length > 0;
  const known = projectNameOf(folder, shared.text);
  const namesDocument =
    isOnlyATitle(title.block, known) &&
    headingKey(title.block)
      .split(' ')
      .some((word) => isLabel(word) || known.toLowerCase().includes(word));
  return !namesDocument && (mayBeLeft || classes.duplicates.length + classes.conflicts.length === 0);
}

/** A lead-in may stay for the sake of a block under it. */
function causeIn(pair: Pair, node: Node): Merged['agentOnly'] {
  const cause = pair.causeOf(node);
  return cause ? [{ text: node.block.text, cause }] : node.children.flatMap((inner) => causeIn(pair, inner));
}

/** One pass through the stages: align and classify, resolve, place, budget, render. */
function mergeOnce(
  sharedText: string,
  source: MergeSource,
  options: MergeOptions,
  decide: Decide,
): Merged & { shared: string; isSettled: boolean; hadTitle: boolean; keepsTitle: boolean } {
  const pair = pairOf(sharedText, source, options.folder);
  const { isFirst, sharedNodes: root } = pair;
  let { sourceNodes: nodes, sourceTitle: title } = pair;
  const { isBelowImport = false } = source;
  const sorted = (): Classes =>
    withWholeLists(pair, isBelowImport, (isAgentOnly) => classify(root, nodes, isAgentOnly, isBelowImport));
  let classes = sorted();
  if (title && titleIsSection(pair, classes, options.folder, source)) {
    const { start } = title.block;
    nodes = [...nodes.filter(({ block }) => block.start < start), title];
    [classes, title] = [sorted(), undefined];
  }
  const disputes = options.deletions && !isFirst ? disputesIn(pair, classes, options.deletions) : [];
  const resolution = resolveAll(pair, classes, disputes, decide);
  const { additions } = resolution;
  const { placements, unplaced } = isFirst ? { placements: [], unplaced: [] } : place(pair, additions);
  const movable = (isFirst ? additions : placements)
    .flatMap((part) => part.nodes)
    .sort((a, b) => a.block.start - b.block.start);

  const isRepeated = title && pair.sharedTitle && headingKey(title.block) === headingKey(pair.sharedTitle.block);
  const isDropped =
    title && !isFirst && !isRepeated && isOnlyATitle(title.block, projectNameOf(options.folder, sharedText));
  const titled = title && placements.length > 0 ? placeTitle(pair, title) : undefined;
  const keptTitle = title && !isFirst && !isRepeated && !isDropped && !titled ? [title.block] : [];
  const blocks = flatten(movable);
  // A first file keeps its title, and the rules that part its sections.
  const shaping = isFirst
    ? [...(title ? [title] : []), ...nodes.filter(({ block }) => block.kind === 'rule')].map(({ block }) => block)
    : flatten(titled?.nodes ?? []);
  const outcomeOf = oncePer((going: Block[]) => {
    const isGoing = new Set(going);
    const held = flatten([...classes.agentOnly, ...resolution.undecided, ...unplaced]);
    const repeated = source.keepsDuplicates ? classes.duplicates : [];
    const staying = withFrames(
      nodes,
      new Set([...held, ...repeated, ...blocks.filter((block) => !isGoing.has(block))]),
    );
    const definitions = placeDefinitions(pair, staying, [...going, ...resolution.adopted]);
    const moving = new Set([...shaping, ...going, ...definitions.moving]);
    return {
      shared: renderShared(pair, titled ? [titled, ...placements] : placements, resolution.replacements, moving),
      staying: new Set([...pair.header, ...keptTitle, ...staying, ...definitions.staying]),
    };
  });
  const { moving, overflow } = withinBudget(nodes, blocks, {
    maxBytes: blocks.length > 0 ? Math.max(options.maxBytes(), Buffer.byteLength(sharedText)) : Infinity,
    bytesWith: (going: Block[]): number => Buffer.byteLength(outcomeOf(going).shared),
    decide,
  });
  const { shared, staying } = outcomeOf(moving);
  const report = {
    hadTitle: pair.sourceTitle !== undefined,
    keepsTitle: keptTitle.length > 0,
    overflow,
    unplacedLines: unplaced.map(({ block }) => block.line),
    agentOnly: classes.agentOnly.flatMap((node) => causeIn(pair, node)),
    hasGivenUp: resolution.hasGivenUp,
  };
  const isText = (block: Block): boolean => block.kind !== 'heading' && block.kind !== 'rule';
  const givesNothing = isFirst
    ? staying.size > 0 && !moving.some(isRule)
    : shared === sharedText &&
      pair.source.blocks.every(
        (block) =>
          staying.has(block) ||
          block.kind === 'rule' ||
          (!isText(block) && block === title?.block && source.isBelowImport),
      );
  // A source that gives nothing up stays as it is.
  if (givesNothing && (isFirst || (!pair.hadBanner && source.isBelowImport)))
    return {
      shared: sharedText,
      rest: source.text,
      duplicates: 0,
      hasGiven: false,
      isSettled: true,
      ...report,
    };
  const rest = renderRest(pair, staying);
  return {
    shared,
    rest,
    duplicates: source.keepsDuplicates ? 0 : classes.duplicates.length,
    hasGiven: shared !== sharedText,
    isSettled: shared === sharedText && rest.trim() === source.text.trim() && !pair.sourceTitle,
    ...report,
  };
}

/**
 * Merges a source into the shared text by splicing blocks; no text is printed anew. What stays is judged by its
 * neighbours too, so it is merged again, with the safe answers, until it gives up nothing more.
 */
export function mergeSource(
  sharedText: string,
  source: MergeSource,
  options: MergeOptions,
  decide: Decide,
): Merged & { shared: string } {
  const safely: Decide = ({ kind }) => ({ choice: CHOICES[kind][0] });
  let total = mergeOnce(sharedText, source, options, decide);
  // Text that found no room would creep over, a block with each pass.
  while (!total.isSettled && total.rest.trim() !== '' && total.overflow.length === 0) {
    const again = mergeOnce(total.shared, { ...source, text: total.rest, isBelowImport: true }, options, safely);
    // A heading that only comes first now that its neighbours are gone is no title.
    if ((again.hadTitle && !total.keepsTitle) || again.isSettled || again.rest.length >= total.rest.length) break;
    total = {
      ...total,
      shared: again.shared,
      rest: again.rest,
      hasGiven: total.hasGiven || again.hasGiven,
      unplacedLines: again.unplacedLines.length > 0 ? total.unplacedLines : [],
    };
  }
  return total;
}
