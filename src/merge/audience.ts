import type { Audience, Surroundings } from '../agents/agent.ts';
import { CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize, once } from '../base/collections.ts';
import { bannerOf } from '../prose/banner.ts';
import { opensByLeaning } from '../prose/leaning.ts';
import { pointerIn } from '../prose/pointers.ts';
import { type PointerContext, readReferences } from '../prose/references.ts';
import { soundsLikeRule, speaksOfItsFile } from '../prose/wording.ts';
import { type Import, importsOf } from '../syntax/imports.ts';
import { type Block, headingText, IMPORT_LINE, type MarkdownDocument, parseMarkdown } from '../syntax/markdown.ts';
import { announcesMore, endsInColon, flatten, isSection, type Node, outlineOf } from '../syntax/outline.ts';
import { rulesOf } from '../syntax/rules.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { ACCEPTANCE } from '../tree/accepted.ts';
import { blocksInTopics, partAround, passagesIn } from './passages.ts';
import { signpostsIn } from './signposts.ts';
import { keyWithoutProduct } from './similarity.ts';

/** Whose file a source is, and what its repository can tell about its text. */
export interface Readership {
  audience: Audience;
  surroundings: Surroundings;
  /** Absent where the folder has no AGENTS.md yet. */
  towardsAgents?: PointerContext;
}

/** Why a block stays in its agent's own file. */
export type Cause = 'addressed' | 'feature' | 'import' | 'about-the-file';

/** Text about the file's own role, which would be false or pointless in AGENTS.md. */
function describesArrangement(sentence: string, { audience, towardsAgents }: Readership): boolean {
  // Where the file becomes AGENTS.md, what it says of "this file" goes with it.
  if (towardsAgents && /\bthis file\b|^\W*audience\b/i.test(sentence) && audience.name.test(sentence)) return true;
  if (
    /\b(?:do not|don't|never) (?:add|duplicate|put|write|repeat|copy|edit)\b[^.]{0,60}(?:\bhere|\bthis file)\W*(?:$|;|—)/i.test(
      sentence,
    ) &&
    /\b(?:rules|instructions|guidance|content|anything)\b/i.test(sentence)
  )
    return true;
  if (!towardsAgents) return false;
  if (/\]\((?:\.\.\/)+CLAUDE\.md\)/.test(sentence)) return true;
  // In any language, AGENTS.md would link to itself, or take itself for a CLAUDE.md. An order may still be meant for all.
  const isOfTheTwo =
    /\]\((?:\.\/)?AGENTS\.md\)/.test(sentence) ||
    (speaksOfItsFile(sentence) && sentence.includes(CLAUDE) && !/\(CLAUDE\.md\)|\(this file\)/i.test(sentence));
  if (isOfTheTwo && !soundsLikeRule(sentence)) return true;
  if (
    /^\W*this file\b.{0,60}\b(?:intentionally|pointer|stub|thin|minimal|(?:is|was) [\w -]{0,20}(?:generated|synced)|exists (?:only|so)|only exists)\b/i.test(
      sentence,
    )
  )
    return true;
  const sendsThere =
    /\b(?:read|see|follow|refer(?:ence)?|consult|instead|authoritative|canonical|precedence|truth|lives?|maintained|imported|ignore|(?:documented|described|defined|found|located|kept) in)\b|\bthis file\b|\b(?:above|below)\b(?! \d)|:\W+(?:[\w./-]{0,100}AGENTS\.md\W*){1,2}$|읽|참[고조]|이 파일|読|このファイル|[见見]|参[照考阅]|阅读|遵|本文件|\b(?:lies|lee|leia|lisez|leggi|siehe|voir|ver|consult\w+)\b|читай/i;
  return sendsThere.test(sentence) && readReferences(sentence, towardsAgents) !== undefined;
}

/** A file of the project, with any extension but a document's. */
const SOURCE_FILE = /^\.?\w.*\.(?!(?:md[cx]?|markdown|txt|rst|adoc)\W*$)\w+\W*$/i;

function isRealImport({ target }: Import, surroundings: Surroundings): boolean {
  return /^(?:~|\.\.?)\/|\.(?:md|txt)\W*$/.test(target) || surroundings.isFile(target);
}

/** A rule that names a source or settings file reads the same to an agent that does not expand it, and still imports it. */
function namesSourceFile({ target }: Import, block: Block, surroundings: Surroundings): boolean {
  return SOURCE_FILE.test(target) && !IMPORT_LINE.test(block.text) && surroundings.isFile(target);
}

/** The blocks for whose sake the pointer before them has stayed. Without it, they would speak of something else. */
function leaningOnPointers({ blocks }: MarkdownDocument, { towardsAgents }: Readership): Block[] {
  const leansOn = (block: Block, { text }: Block): boolean => {
    const last = text.includes(AGENTS) ? sentencesOf(text).at(-1) : undefined;
    const pointer = last && towardsAgents && pointerIn(text.slice(last.start, last.end), towardsAgents, true);
    return pointer?.kind === 'prose' && opensByLeaning(block.text, pointer.language);
  };
  return blocks.filter((block, at) => at > 0 && block.kind !== 'heading' && leansOn(block, blocks[at - 1] as Block));
}

/** Each pointer that has stayed because it completes a paragraph such as "The rules are in:", with that paragraph. */
function announcedPointers({ blocks }: MarkdownDocument, { towardsAgents }: Readership): Block[] {
  return blocks.flatMap((block, at) => {
    const previous = blocks[at - 1];
    const opensList = block.kind === 'bullet' && blocks[at + 1]?.kind === 'bullet';
    if (!towardsAgents || !endsInColon(previous) || opensList) return [];
    const [first] = sentencesOf(block.text);
    return first && pointerIn(block.text.slice(first.start, first.end), towardsAgents, true) ? [previous, block] : [];
  });
}

/** The forks of claude-mem rename its `<claude-mem-context>`, which is empty or says that a program fills it. */
const isMemoryBlock = ({ text }: Block): boolean =>
  /^<[\w-]+-context>\s*(?:<\/|[\s\S]{0,200}auto-generated)/.test(text);

/** A feature that is only named in brackets is not what the sentence asks for, unless the brackets give the order. */
function withoutAsides(text: string): string {
  return text.includes(' (')
    ? text.replace(/ \((?!(?:always |then )?(?:use|run|via|with|in|through)\b)[^()]{30,200}\)/gi, '')
    : text;
}

export function addressesAgent(node: Node, { audience }: Readership, isTitle: boolean): boolean {
  const body = (): string =>
    flatten(node.children)
      .map(({ text }) => text)
      .join('');
  return audience.isHeading(headingText(node.block), body, isTitle);
}

/** Whether a test holds of a node's own block, or else of all that is under it. */
function isWholly({ block, children }: Node, applies: (block: Block) => boolean): boolean {
  return applies(block) || (children.length > 0 && children.every((inner) => isWholly(inner, applies)));
}

/** Gives, for a node of a document, why only its own agent can use it, if that is so. */
export function agentOnlyTest(
  document: MarkdownDocument,
  readership: Readership,
  title: Node | undefined,
): (node: Node) => Cause | undefined {
  const { audience, surroundings, towardsAgents } = readership;
  const importing = new Set<Block>();
  let at = 0;
  for (const found of document.text.includes('@') ? importsOf(document) : []) {
    while ((document.blocks[at]?.end ?? Infinity) <= found.start) at += 1;
    const block = document.blocks[at];
    if (!block || !isRealImport(found, surroundings) || namesSourceFile(found, block, surroundings)) continue;
    importing.add(block);
    const previous = document.blocks[at - 1];
    const announcesIt = previous?.kind === 'paragraph' && (announcesMore(previous) || /\bimport/i.test(previous.text));
    if (announcesIt && IMPORT_LINE.test(block.text)) importing.add(previous);
    // A tool that keeps the imports up to date finds them by the tags around them.
    const next = document.blocks[at + 1];
    const tag = /^<([\w-]+)>\s*$/.exec(previous?.text ?? '')?.[1];
    if (previous && tag && next?.text.trim() === `</${tag}>`) importing.add(previous).add(next);
  }
  const dependent = blocksInTopics(document.blocks);
  const withPointers = new Set([
    ...leaningOnPointers(document, readership),
    ...announcedPointers(document, readership),
  ]);
  const outline = once(() => outlineOf(document.blocks));
  const signposts = new Set(
    towardsAgents && document.text.includes(AGENTS) ? signpostsIn(outline(), towardsAgents) : [],
  );
  const isForAgent = (text: string): boolean =>
    audience.isAddressed(text) || audience.usesFeature(withoutAsides(text), surroundings);

  const causeOf = memoize((block: Block): Cause | undefined => {
    const { kind, text } = block;
    const isImport = importing.has(block);
    if ((isImport && text.includes(AGENTS)) || (kind === 'html' && text.search(ACCEPTANCE) !== -1))
      return 'about-the-file';
    if (withPointers.has(block)) return 'about-the-file';
    if (isImport) return 'import';
    if (signposts.has(block)) return 'about-the-file';
    if (kind === 'code' || kind === 'front-matter' || kind === 'definition') return undefined;
    // A plugin for one agent, such as claude-mem, names its block so, and writes it to that agent's file again.
    if (block.owner && (audience.name.test(block.owner) || isMemoryBlock(block))) return 'addressed';
    if (kind === 'managed')
      return audience.fullName.test(text.slice(0, 600)) && text.split('\n').some(isForAgent) ? 'addressed' : undefined;
    // One step or row for one agent does not keep a whole list or table from the others.
    const isWhole = kind === 'ordered' || kind === 'table';
    const parts = isWhole
      ? text.trim().split(kind === 'table' ? '\n' : /^(?=\d+[.)])/m)
      : sentencesOf(text).map(({ start, end }) => text.slice(start, end));
    if (!isWhole && parts.some((sentence) => describesArrangement(sentence, readership))) return 'about-the-file';
    // A rule for all stays one where it goes on to name a feature as the means.
    const isMeans = !isWhole && soundsLikeRule(parts[0] ?? '') && !isForAgent(parts[0] ?? '');
    const count = parts.filter(dependent.has(block) || isMeans ? audience.isAddressed : isForAgent).length;
    const isMostly = count * 2 >= parts.length - (kind === 'table' ? 2 : 0) || (!isWhole && isForAgent(parts[0] ?? ''));
    if (count === 0 || !isMostly) return undefined;
    return parts.some(audience.isAddressed) ? 'addressed' : 'feature';
  });
  const isOwn = (node: Node): boolean => isWholly(node, (block) => causeOf(block) !== undefined);
  const isImports = (node: Node): boolean => isWholly(node, (block) => causeOf(block) === 'import');
  const passages = once(() => passagesIn(outline()));
  // In AGENTS.md, a passage still says which of its parts is for one agent. Torn apart, it may say nothing.
  const inSharedPassages = once(
    () => new Set(flatten(passages().flatMap((nodes) => (nodes.every(isOwn) ? [] : nodes)))),
  );
  // Imports cannot move, so the words that announce them or go on from them stay too.
  const besideImports = once(() => new Set(flatten(passages().flatMap((nodes) => partAround(nodes, isImports)))));
  return memoize((node: Node): Cause | undefined => {
    const { block } = node;
    if (block.kind === 'heading')
      return addressesAgent(node, readership, block.text.trim() === title?.block.text.trim()) ? 'addressed' : undefined;
    const cause = causeOf(block);
    if (cause !== 'about-the-file' && importing.size > 0 && besideImports().has(block)) return 'import';
    return (cause === 'addressed' || cause === 'feature') && inSharedPassages().has(block) ? undefined : cause;
  });
}

/** Whether a text has no heading, no banner, and in each block a word that another text lacks, so that none is a copy. */
export function hasNothingToDrop(text: string, other: string): boolean {
  const document = parseMarkdown(text);
  if (document.blocks.some(({ kind }) => kind === 'heading') || bannerOf(document)) return false;
  const known = other.normalize().toLowerCase();
  const isOwn = (word: string): boolean => !known.includes(word) && keyWithoutProduct(word) === undefined;
  return document.blocks.every((block) =>
    block.text
      .normalize()
      .toLowerCase()
      .match(/[a-z]{4,}/g)
      ?.some(isOwn),
  );
}

/** Whether a text has no rule for any other agent. */
export function isForAgentAlone(text: string, readership: Readership): boolean {
  const document = parseMarkdown(text);
  const causeOf = agentOnlyTest(document, readership, undefined);
  const holdsNoOther = (node: Node): boolean =>
    causeOf(node) !== undefined ||
    (node.children.every(holdsNoOther) && (isSection(node) || rulesOf(node.block.text).length === 0));
  return outlineOf(document.blocks).every(holdsNoOther);
}
