// Takes whole sentences out of a document, with the headings that only framed them.
import { groupBy } from '../base/collections.ts';
import { type Block, headingText, type MarkdownDocument, parseMarkdown } from '../syntax/markdown.ts';
import {
  announcesMore,
  endsInColon,
  flatten,
  isSection,
  type Node,
  outlineOf,
  takesLeadIn,
} from '../syntax/outline.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { type Edit, lineFinder, type Range, splice, UnparsableError } from '../syntax/text.ts';
import { bannerOf } from './banner.ts';
import { opensByLeaning } from './leaning.ts';
import { blockRemovals, type Item, itemRemovals, itemsOf } from './removal-edits.ts';
import type { Language } from './shapes/template.ts';
import { isNegative } from './wording.ts';

const MOST_REMOVALS = 200;

/** Tells the sentences that are to go. */
export interface SentenceTest {
  /** Every block with such a sentence matches this. */
  mention: RegExp;
  /** The language of a sentence that may go. `standsAlone` where it is all that its paragraph or document says. */
  goes(sentence: string, standsAlone: boolean): Pick<Language, 'leans'> | undefined;
  /** Whether a heading says nothing once its text is gone. */
  isFrame(heading: Block): boolean;
}

export interface Removed {
  text: string;
  edits: Edit[];
  /** The sentences that went, without their frames. */
  sentences: { line: number; text: string }[];
}

/** Under "Never:", a pointer says the opposite. The one item under "Before a release:" ends that sentence. */
function boundBlocks(nodes: Node[], bound = new Set<Block>()): Set<Block> {
  for (const { block, children } of nodes) {
    const isLeadIn = block.kind !== 'heading' && children.length > 0;
    if (isLeadIn) bound.add(block);
    if (children.length > 0 && isNegative(block.text)) for (const inner of flatten(children)) bound.add(inner);
    else if (isLeadIn && children.length === 1) bound.add((children[0] as Node).block);
    boundBlocks(children, bound);
  }
  return bound;
}

/** Without the paragraph between them, a list would go on from the list before it. */
function partsTwoLists({ blocks }: MarkdownDocument, at: number): boolean {
  const before = blocks[at - 1];
  const block = blocks[at];
  const after = blocks[at + 1];
  return Boolean(block && before && after && !takesLeadIn(block) && takesLeadIn(before) && takesLeadIn(after));
}

/** The sentences of each item that go. It reads backwards, as a sentence stays where one that stays leans on it. */
function goneSentences(document: MarkdownDocument, roots: Node[], test: SentenceTest): Map<Item, Range[]> {
  const { text, blocks } = document;
  const bound = boundBlocks(roots);
  const isOnlyText = blocks.filter(({ kind }) => kind !== 'heading').length <= 2;
  const gone = new Map<Item, Range[]>();
  let next = '';
  for (let at = blocks.length - 1; at >= 0; at -= 1) {
    const block = blocks[at] as Block;
    if (!test.mention.test(block.text)) {
      next = ['paragraph', 'bullet', 'quote'].includes(block.kind) ? block.text : '';
      continue;
    }
    const isHeld = bound.has(block) || partsTwoLists(document, at);
    const previous = blocks[at - 1];
    const completesPrevious = block.kind === 'paragraph' && endsInColon(previous) && !test.mention.test(previous.text);
    for (const item of itemsOf(block, isOnlyText).reverse()) {
      const standsAlone = item.sentences.length === 1 && (isOnlyText || block.kind === 'paragraph');
      let isInItem = false;
      for (const range of item.sentences.toReversed()) {
        const sentence = text.slice(range.start, range.end);
        // "**Read AGENTS.md. Be brief.**" has its emphasis around both.
        const isWhole = sentence.split('**').length % 2 === 1;
        const isNeeded =
          ((isHeld || item.holdsMore) && range === item.sentences.at(-1)) ||
          (completesPrevious && range === item.sentences[0]);
        const language = isWhole && !isNeeded ? test.goes(sentence, standsAlone) : undefined;
        const isLeanedOn = language && (isInItem ? language.leans.test(next) : opensByLeaning(next, language));
        if (language && !isLeanedOn) gone.set(item, [range, ...(gone.get(item) ?? [])]);
        else [next, isInItem] = [sentence, true];
      }
    }
    if (block.kind === 'heading') next = '';
  }
  return gone;
}

/** The headings, rules and banner that have nothing left to frame. */
function framesOf(nodes: Node[], emptied: ReadonlySet<Block>, isFrame: (block: Block) => boolean): Block[] {
  const blocks = flatten(nodes);
  const last = blocks.findLast((block) => emptied.has(block));
  if (!last) return [];
  const rest = blocks.filter((block) => !emptied.has(block));
  // A heading after the sentence does not frame it.
  if (rest.every((block) => isFrame(block) && (block.kind !== 'heading' || block.start < last.start))) return rest;
  return nodes.flatMap((node) => framesOf(nodes.length > 1 ? [node] : node.children, emptied, isFrame));
}

const sectionsIn = (nodes: Node[]): Node[] =>
  nodes.filter(isSection).flatMap((node) => [node, ...sectionsIn(node.children)]);

export function removeSentences(text: string, test: SentenceTest): Removed {
  if (!test.mention.test(text)) return { text, edits: [], sentences: [] };
  const document = parseMarkdown(text);
  // A sentence that happens to stand before a list is no part of that list.
  const roots = outlineOf(document.blocks, announcesMore);
  const gone = goneSentences(document, roots, test);
  const isSuchASentence = (heading: Block): boolean => test.goes(headingText(heading), false) !== undefined;
  const headings = sectionsIn(roots)
    .filter(({ block, children }) => children.length === 0 && isSuchASentence(block))
    .map(({ block }) => block);
  const ranges = [...headings, ...[...gone.values()].flat()].sort((a, b) => a.start - b.start);
  if (ranges.length > MOST_REMOVALS)
    throw new UnparsableError(`it points to the other file more than ${MOST_REMOVALS} times`);

  const emptied = new Set(headings);
  const inner = [...groupBy(gone, ([{ block }]) => block)].flatMap(([block, items]) => {
    const edits = itemRemovals(text, block, new Map(items));
    if (!edits) emptied.add(block);
    return edits ?? [];
  });
  const isFrame = (block: Block): boolean =>
    block.kind === 'heading'
      ? test.isFrame(block) || isSuchASentence(block)
      : block.kind === 'rule' || (block === bannerOf(document)?.block && sentencesOf(block.text).length === 1);
  const edits = [...inner, ...blockRemovals(document, new Set([...emptied, ...framesOf(roots, emptied, isFrame)]))];
  const lineOf = lineFinder(text);
  const sentences = ranges.map(({ start, end }) => ({ line: lineOf(start), text: text.slice(start, end).trim() }));
  return { text: splice(text, edits), edits, sentences };
}
