import { oncePer } from '../base/collections.ts';
import { isOnlyATitle, projectNameOf } from '../prose/headings.ts';
import { isLabel } from '../prose/labels.ts';
import { isNegative, soundsLikeRule } from '../prose/wording.ts';
import { type Block, isComment, markerPrefix } from '../syntax/markdown.ts';
import { flatten, isSection, type Node } from '../syntax/outline.ts';
import type { Answer } from '../tree/questions.ts';
import { type Portion, withinBudget } from './budget.ts';
import { type Classes, classify, sharesNothing } from './classify.ts';
import { headingKey } from './keys.ts';
import { placeDefinitions } from './labels.ts';
import { type Pair, pairOf, type Source } from './pair.ts';
import { place } from './place.ts';
import { renderRest, renderShared, withFrames } from './render.ts';
import { type Asked, type Decide, resolveAll } from './resolve.ts';

export interface MergeOptions {
  /** Text that names the project, to tell a title from a rule. */
  folder: string;
  /** The most bytes that the shared file may have. */
  maxBytes(): number;
}

export interface MergeSource extends Source {
  /** What its first heading may be, where that is not simply the name of the document. */
  titleIs?: 'a subject' | 'unknown';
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
  /** The banner, and a title that only names the document. */
  boilerplate: { text: string; replacement?: string }[];
  givenUp: string[];
  rewritten: string[];
}

/** A lone first heading that the shared file knows nothing of, and that does not name the project, is a subject. */
function titleIsSection(pair: Pair, classes: Classes, folder: string, source: MergeSource): boolean {
  const { sourceTitle: title, sharedTitle, shared, isFirst } = pair;
  const { titleIs, isBelowImport } = source;
  if (!title || isFirst || title.children.length === 0) return false;
  // An earlier run leaves a later heading here, over the text that stays, and it must not be read as a title now.
  const mayBeLeft = isBelowImport && sharesNothing(title, pair.isAgentOnly);
  if (title.children.some(isSection) && !titleIs && !mayBeLeft) return false;
  if (sharedTitle && headingKey(sharedTitle.block) === headingKey(title.block)) return false;
  if (titleIs === 'a subject') return classes.duplicates.length === 0 || classes.additions.length > 0;
  const known = projectNameOf(folder, shared.text);
  const namesDocument =
    isOnlyATitle(title.block, known) &&
    headingKey(title.block)
      .split(' ')
      .some((word) => isLabel(word) || known.toLowerCase().includes(word));
  return !namesDocument && (mayBeLeft || classes.duplicates.length + classes.conflicts.length === 0);
}

function holdsRules(pair: Pair, blocks: Block[]): boolean {
  const isBanner = ({ text }: Block): boolean =>
    pair.banner.some(({ replacement }) => replacement && proseOf(text) === proseOf(replacement));
  return blocks.some(
    (block) =>
      !['heading', 'rule', 'front-matter', 'definition'].includes(block.kind) && !isComment(block) && !isBanner(block),
  );
}

const proseOf = (text: string): string => text.slice(markerPrefix(text).length).trim();

/** One pass through the stages: align and classify, resolve, place, budget, render. */
function mergeOnce(
  sharedText: string,
  source: MergeSource,
  options: MergeOptions,
  decide: Decide,
): Merged & { shared: string; isSettled: boolean; hadTitle: boolean; keepsTitle: boolean } {
  const pair = pairOf(sharedText, source);
  const { isFirst, sharedNodes: root } = pair;
  let { sourceNodes: nodes, sourceTitle: title } = pair;
  let classes = classify(root, nodes, pair.isAgentOnly, source.isBelowImport);
  if (title && titleIsSection(pair, classes, options.folder, source)) {
    const { start } = title.block;
    nodes = [...nodes.filter(({ block }) => block.start < start), title];
    [classes, title] = [classify(root, nodes, pair.isAgentOnly, source.isBelowImport), undefined];
  }
  const resolution = resolveAll(pair, classes, decide);
  const additions = [...classes.additions, ...resolution.additions];
  const { placements, unplaced } = isFirst ? { placements: [], unplaced: [] } : place(pair, additions);
  const movable = (isFirst ? additions : placements)
    .flatMap((part) => part.nodes)
    .sort((a, b) => a.block.start - b.block.start);

  const isRepeated = title && pair.sharedTitle && headingKey(title.block) === headingKey(pair.sharedTitle.block);
  // Over text that the shared file has too, another agent's title can only be a second name for that file.
  const saysNothing = ({ block }: Node): boolean =>
    isOnlyATitle(block, projectNameOf(options.folder, sharedText)) ||
    (source.titleIs !== undefined && !soundsLikeRule(block.text) && !isNegative(block.text));
  const isDropped = title && !isFirst && !isRepeated && saysNothing(title);
  const keptTitle = title && !isFirst && !isRepeated && !isDropped ? [title.block] : [];
  const blocks = flatten(movable);
  // A first file keeps its title, and the rules that part its sections.
  const shaping = isFirst
    ? [...(title ? [title] : []), ...nodes.filter(({ block }) => block.kind === 'rule')].map(({ block }) => block)
    : [];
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
      shared: renderShared(pair, placements, resolution.replacements, moving),
      staying: new Set([...pair.header, ...keptTitle, ...staying, ...definitions.staying]),
    };
  });
  const { moving, overflow } = withinBudget(nodes, blocks, {
    maxBytes: blocks.length > 0 ? Math.max(options.maxBytes(), Buffer.byteLength(sharedText)) : Infinity,
    bytesWith: (going: Block[]): number => Buffer.byteLength(outcomeOf(going).shared),
    decide,
  });
  const { shared, staying } = outcomeOf(moving);
  const { givenUp, rewritten } = resolution;
  const report = {
    hadTitle: title !== undefined,
    keepsTitle: keptTitle.length > 0,
    overflow,
    unplacedLines: unplaced.map(({ block }) => block.line),
    givenUp,
    rewritten,
  };
  const isRule = (block: Block): boolean => block.kind !== 'heading' && block.kind !== 'rule';
  const givesNothing = isFirst
    ? staying.size > 0 && !holdsRules(pair, moving)
    : shared === sharedText &&
      pair.source.blocks.every(
        (block) =>
          staying.has(block) ||
          block.kind === 'rule' ||
          (!isRule(block) && block === title?.block && source.isBelowImport),
      );
  // A source that gives nothing up stays as it is.
  if (givesNothing && (isFirst || (pair.banner.length === 0 && source.isBelowImport)))
    return {
      shared: sharedText,
      rest: source.text,
      duplicates: 0,
      hasGiven: false,
      boilerplate: [],
      isSettled: true,
      ...report,
    };
  const headings = [...(title && isDropped ? [title.block] : []), ...classes.emptied];
  const boilerplate = [...pair.banner, ...headings.map(({ text }) => ({ text: text.trim() }))];
  const rest = renderRest(pair, staying);
  return {
    shared,
    rest,
    duplicates: source.keepsDuplicates ? 0 : classes.duplicates.length,
    hasGiven: shared !== sharedText,
    boilerplate,
    isSettled: shared === sharedText && rest.trim() === source.text.trim() && !pair.sourceTitle,
    ...report,
  };
}

/**
 * Merges sources into the shared text, one after the other, by splicing blocks; no text is printed anew.
 * What stays is judged by its neighbours too, so it is merged again without them until it gives up nothing more.
 * A later run then finds nothing to do.
 */
export function mergeSources<One extends MergeSource>(
  sharedText: string,
  sources: readonly One[],
  options: MergeOptions,
  decide: (source: One, asked: Asked, isFirstPass: boolean) => Answer,
): { shared: string; merged: Merged[] } {
  let shared = sharedText;
  const merged = sources.map((source): Merged => {
    let total = mergeOnce(shared, source, options, (asked) => decide(source, asked, true));
    // Text that found no room would creep over, a block with each pass.
    while (!total.isSettled && total.rest.trim() !== '' && total.overflow.length === 0) {
      const again = mergeOnce(total.shared, { ...source, text: total.rest, isBelowImport: true }, options, (asked) =>
        decide(source, asked, false),
      );
      // A heading that only comes first now that its neighbours are gone is no title.
      if ((again.hadTitle && !total.keepsTitle) || again.isSettled || again.rest.length >= total.rest.length) break;
      total = {
        ...total,
        shared: again.shared,
        rest: again.rest,
        hasGiven: total.hasGiven || again.hasGiven,
        unplacedLines: again.unplacedLines.length > 0 ? total.unplacedLines : [],
        boilerplate: [...total.boilerplate, ...again.boilerplate],
        givenUp: [...total.givenUp, ...again.givenUp],
        rewritten: [...total.rewritten, ...again.rewritten],
      };
    }
    shared = total.shared;
    return total;
  });
  return { shared, merged };
}
