import {
  type Block,
  headingText,
  isComment,
  type MarkdownDocument,
  parseMarkdown,
  renderBlocks,
} from '../../syntax/markdown.ts';
import { sentencesOf } from '../../syntax/sentences.ts';
import { terminated, withLineEnd } from '../../syntax/text.ts';
import { memoize } from '../collections.ts';
import { bannerOf, neutralised } from '../pointers/banner.ts';
import { withoutSentences } from '../pointers/remove.ts';
import { soundsLikeRule } from '../pointers/wording.ts';
import type { Answer } from '../questions.ts';
import { addressesClaude, claudeOnlyTest, type Surroundings } from './claude-only.ts';
import { type Addition, type Conflict, compare } from './match.ts';
import { endOf, flatten, headingKey, keyOf, type Node, outlineOf, titleOf, withoutTitle } from './outline.ts';
import { type Insertion, placeAddition, rendered, withInsertions } from './place.ts';

export interface MergeInput {
  /** Blank where there is no AGENTS.md yet. */
  agents: string;
  claude: string;
  surroundings: Surroundings;
  /** How many bytes AGENTS.md may gain. */
  room(): number;
  /** Decides a conflict, given AGENTS.md's and CLAUDE.md's version of each pair. */
  decide(texts: string[], line: number): Answer;
}

export interface MergeResult {
  agents: string;
  /** What stays below the import. */
  rest: string;
  duplicates: number;
  /** The first line of CLAUDE.md that stays only for want of room. */
  overflowLine?: number;
  /** The /init banner and a title that names the file. */
  boilerplate: string[];
  /** The sides of conflicts that the user gave up. */
  declined: { agents: string[]; claude: string[] };
}

/** Merges a CLAUDE.md into an AGENTS.md by splicing blocks; neither text is printed anew. */
export function mergeDocuments(input: MergeInput): MergeResult {
  return input.agents.trim() === '' ? adopt(input) : combine(input);
}

function claudeOnlyNodes(
  document: MarkdownDocument,
  surroundings: Surroundings,
  title: Node | undefined,
): (node: Node) => boolean {
  const test = claudeOnlyTest(document, surroundings);
  return memoize((node: Node) =>
    node.block.kind === 'heading' ? addressesClaude(node, node === title) : test(node.block),
  );
}

/** The blocks of some nodes that are not Claude-only. A heading or lead-in goes only with some of its text. */
function movable(nodes: Node[], isClaudeOnly: (node: Node) => boolean, staying: Set<Block>): Block[] {
  return nodes.flatMap((node) => {
    if (isClaudeOnly(node)) {
      for (const block of flatten([node])) staying.add(block);
      return [];
    }
    const inner = movable(node.children, isClaudeOnly, staying);
    const onlyFrames = node.block.kind !== 'bullet' && inner.every((block) => block.kind === 'rule');
    return onlyFrames && node.children.some(({ block }) => block.kind !== 'rule') ? [] : [node.block, ...inner];
  });
}

/** How many of the blocks fit. The cut falls before a heading where one can, and never after a heading or lead-in. */
function fitting(blocks: Block[], roots: Node[], fits: (kept: Block[]) => boolean): number {
  if (fits(blocks)) return blocks.length;
  const bound = new Set<Block>();
  const visit = (node: Node): void => {
    node.children.forEach((inner, index) => {
      if (index === 0 || node.block.kind !== 'heading') bound.add(inner.block);
      visit(inner);
    });
  };
  roots.forEach(visit);
  const free = blocks.flatMap((block, index) => (bound.has(block) && index > 0 ? [] : [index]));
  const largest = (cuts: number[]): number => {
    let [low, high] = [-1, cuts.length - 1];
    while (low < high) {
      const middle = Math.ceil((low + high) / 2);
      if (fits(blocks.slice(0, cuts[middle]))) low = middle;
      else high = middle - 1;
    }
    return cuts[low] ?? 0;
  };
  const atBlock = largest(free);
  const atHeading = largest(free.filter((index) => blocks[index]?.kind === 'heading'));
  return atHeading * 2 > atBlock ? atHeading : atBlock;
}

/** The staying blocks, each under the headings and lead-ins that it had. */
function restOf(document: MarkdownDocument, nodes: Node[], staying: Set<Block>): string {
  const keep = (node: Node): boolean => {
    const holdsSome = node.children.filter(keep).length > 0;
    if (holdsSome) staying.add(node.block);
    return staying.has(node.block);
  };
  nodes.forEach(keep);
  const last = document.blocks.findLast((block) => staying.has(block) && block.kind !== 'rule');
  return renderBlocks(
    document,
    (block) => (last && staying.has(block) && block.start <= last.start ? block.text : undefined),
    false,
  );
}

/** A CLAUDE.md with no AGENTS.md beside it becomes one, byte for byte, less what stays behind. */
function adopt({ claude, surroundings, room }: MergeInput): MergeResult {
  const neutral = neutralised(claude);
  const document = parseMarkdown(neutral.text);
  const roots = outlineOf(document.blocks);
  const title = titleOf(roots);
  const isClaudeOnly = claudeOnlyNodes(document, surroundings, title);
  const staying = new Set<Block>();
  const blocks = movable(roots, isClaudeOnly, staying);
  const render = (kept: Block[]): string => {
    const moving = new Set(kept);
    return renderBlocks(document, (block) => (moving.has(block) ? block.text : undefined));
  };
  const limit = room();
  const count = fitting(
    blocks,
    roots,
    (kept) => Buffer.byteLength(kept === blocks && staying.size === 0 ? neutral.text : render(kept)) <= limit,
  );
  const result = { duplicates: 0, overflowLine: blocks[count]?.line, declined: { agents: [], claude: [] } };
  const isRule = (block: Block): boolean =>
    !['heading', 'rule', 'front-matter'].includes(block.kind) && !isComment(block);
  const moved = blocks.slice(0, count);
  const bannerLine = neutral.replaced.length > 0 ? bannerOf(parseMarkdown(claude))?.block.line : undefined;
  const holdsRules = moved.some(
    (block) => isRule(block) && (block.line !== bannerLine || sentencesOf(block.text).length > 1),
  );
  if (!holdsRules && (staying.size > 0 || count < blocks.length))
    return { ...result, agents: '', rest: claude, boilerplate: [] };
  for (const block of blocks.slice(count)) staying.add(block);
  const rest = restOf(document, title && isClaudeOnly(title) ? roots : withoutTitle(roots, title), staying);
  return { ...result, agents: staying.size === 0 ? neutral.text : render(moved), rest, boilerplate: neutral.replaced };
}

/** The two titles, unless one is really a section: it says something itself, or the other file has such a section. */
function titlesOf(agents: Node[], claude: Node[]): [Node | undefined, Node | undefined] {
  const [ours, theirs] = [titleOf(agents), titleOf(claude)];
  if (ours && theirs && headingKey(ours.block) === headingKey(theirs.block)) return [ours, theirs];
  const isSectionOf = (title: Node, roots: Node[], other: Node | undefined): boolean =>
    withoutTitle(roots, other).some(
      ({ block }) => block.kind === 'heading' && headingKey(block) === headingKey(title.block),
    );
  const agentsTitle = ours && !isSectionOf(ours, claude, theirs) ? ours : undefined;
  if (
    !theirs ||
    isSectionOf(theirs, agents, ours) ||
    addressesClaude(theirs, true) ||
    soundsLikeRule(theirs.block.text)
  )
    return [agentsTitle, undefined];
  const words = headingKey(theirs.block).split(' ');
  const isName =
    /claude|agent|instruction|guid|rules|notes|context|memory|project|convention/i.test(headingText(theirs.block)) ||
    (ours &&
      headingKey(ours.block)
        .split(' ')
        .some((word) => words.includes(word)));
  const shared = new Set(withoutTitle(agents, ours).map(({ block }) => keyOf(block)));
  const isTopic =
    !isName &&
    theirs.children.length > 0 &&
    theirs.children.every(({ block }) => block.kind !== 'heading' && !shared.has(keyOf(block)));
  return [agentsTitle, isTopic ? undefined : theirs];
}

function withoutBanner(text: string, boilerplate: string[]): MarkdownDocument {
  const document = parseMarkdown(text);
  const banner = bannerOf(document);
  if (!banner) return document;
  const { block } = banner;
  boilerplate.push(block.text.slice(banner.start, banner.end));
  const rest =
    withoutSentences(block.text, sentencesOf(block.text), [banner]) ?? '\n'.repeat(block.text.split('\n').length - 1);
  return parseMarkdown(text.slice(0, block.start) + withLineEnd(rest, document.lineEnd) + text.slice(block.end));
}

function combine(input: MergeInput): MergeResult {
  const boilerplate: string[] = [];
  const agents = parseMarkdown(input.agents);
  const claude = withoutBanner(input.claude, boilerplate);
  const [agentsRoots, claudeRoots] = [outlineOf(agents.blocks), outlineOf(claude.blocks)];
  const [agentsTitle, claudeTitle] = titlesOf(agentsRoots, claudeRoots);
  const sources = withoutTitle(claudeRoots, claudeTitle);
  if (claudeTitle) boilerplate.push(claudeTitle.block.text.trim());
  const forClaude = claudeOnlyNodes(claude, input.surroundings, titleOf(claudeRoots));
  // Front matter only counts at the top of a file, so it cannot join AGENTS.md's text.
  const isClaudeOnly = (node: Node): boolean => node.block.kind === 'front-matter' || forClaude(node);
  const { additions, conflicts, claudeOnly, duplicates } = compare(
    withoutTitle(agentsRoots, agentsTitle),
    sources,
    isClaudeOnly,
  );

  const staying = new Set(flatten(claudeOnly));
  const { replacements, kept, declined } = settle(conflicts, { agents, claude }, input.decide, staying);
  const all = [...additions, ...kept];
  const blocks = all.flatMap(({ nodes }) => movable(nodes, isClaudeOnly, staying)).sort((a, b) => a.start - b.start);
  const [first] = agents.blocks;
  const bodyStart = agentsTitle?.block.end ?? (first?.kind === 'front-matter' ? first.end : (first?.start ?? 0));
  const render = memoize((count: number): string => {
    const move = { agents, claude, moving: new Set(blocks.slice(0, count)), bodyStart };
    return withInsertions(agents, [...replacements, ...all.flatMap((addition) => placeAddition(move, addition))]);
  });
  const limit = blocks.length > 0 ? Buffer.byteLength(input.agents) + input.room() : Infinity;
  const count = fitting(blocks, sources, ({ length }) => Buffer.byteLength(render(length)) <= limit);
  for (const block of blocks.slice(count)) staying.add(block);
  return {
    agents: render(count),
    rest: restOf(claude, sources, staying),
    duplicates,
    overflowLine: blocks[count]?.line,
    boilerplate,
    declined,
  };
}

interface Settled {
  replacements: Insertion[];
  /** CLAUDE.md's versions that join AGENTS.md's. */
  kept: Addition[];
  declined: MergeResult['declined'];
}

function settle(
  conflicts: Conflict[],
  documents: { agents: MarkdownDocument; claude: MarkdownDocument },
  decide: MergeInput['decide'],
  staying: Set<Block>,
): Settled {
  const settled: Settled = { replacements: [], kept: [], declined: { agents: [], claude: [] } };
  const textOf = (document: MarkdownDocument, node: Node): string =>
    document.text.slice(node.block.start, endOf(node)).trimEnd();
  const swaps = conflicts.filter((conflict) => conflict.isSwap);
  const groups = [swaps, ...conflicts.filter((conflict) => !conflict.isSwap).map((conflict) => [conflict])];
  for (const group of groups.filter(({ length }) => length > 0)) {
    const texts = group.flatMap(({ agents, claude }) => [
      textOf(documents.agents, agents),
      textOf(documents.claude, claude),
    ]);
    const { choice, text = '' } = decide(texts, group[0]?.claude.block.line ?? 1);
    for (const { agents, claude, parent } of group) {
      const { lineEnd } = documents.agents;
      if (choice === 'both') settled.kept.push({ nodes: [claude], parent, previous: agents, next: agents });
      else if (choice === 'claude' || (choice === 'edit' && group.length === 1)) {
        const wording =
          choice === 'edit'
            ? withLineEnd(terminated(text, '\n'), lineEnd)
            : rendered(documents, [claude], () => true, agents.block);
        settled.replacements.push({ start: agents.block.start, end: endOf(agents), text: wording, rank: -2 });
        settled.declined.agents.push(textOf(documents.agents, agents));
        if (choice === 'edit') settled.declined.claude.push(textOf(documents.claude, claude));
      } else if (choice === 'agents') settled.declined.claude.push(textOf(documents.claude, claude));
      else for (const block of flatten([claude])) staying.add(block);
    }
  }
  return settled;
}
