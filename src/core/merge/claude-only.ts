import { type Import, importsOf } from '../../syntax/imports.ts';
import { type Block, headingText, type MarkdownDocument } from '../../syntax/markdown.ts';
import { sentencesOf } from '../../syntax/sentences.ts';
import { wordSet } from '../../syntax/text.ts';
import { type PointerContext, readReferences } from '../pointers/references.ts';
import { flatten, type Node } from './outline.ts';

/** What the repository can tell about a CLAUDE.md's text. */
export interface Surroundings {
  /** Whether an `@` word names a file, rather than a package or a person. */
  isFile(target: string): boolean;
  /** Whether `/name` is one of the repository's own slash commands or skills. */
  isCommand(name: string): boolean;
  /** Absent where the folder has no AGENTS.md yet. */
  towardsAgents?: PointerContext;
}

const HEADING_WORDS = wordSet(`
  claude code specific specifics only for to with using when in and the notes note instructions rules settings tips
  workflow workflows hooks skills commands guidance guidelines usage configuration config tools tool memory behavior
  behaviour preferences additions additional extra extras overrides users working setup permissions subagents agents
  slash custom features sessions session cli reminders`);
const PRODUCT_USE =
  /\b(?:sdk|api|adapter|provider|backend|integration|client|parser|runner|wrapper|driver|support|models?|logs?|data|plugin)\b/i;
const CLAUDE_ALONE =
  /claude(?: code)?[- ]?(?:specific|only|専用|固有|用|向け|전용|专用|專用|特有)|\b(?:if you are|only for|specific to) claude\b/i;

const ADDRESSED = [
  CLAUDE_ALONE,
  /^\W*(?:(?:note |tips? )?(?:for|to|in) )?claude(?: code)?(?: users)?\W{0,2}[:,：]/i,
  /\bclaude(?: code)? (?:should|must|needs to|may not|shall)\b/i,
  /\b(?:when|while|if) (?:you(?: are|'re)? )?(?:using|running|working|use|run)(?: in| with| as| under| inside)? claude code\b/i,
  /\byou(?: are|'re) (?:claude\b|running .{0,80}claude code)/i,
  /^\W*claude code [^\s:：]{1,20}[:：]/i,
];

const FEATURES = [
  /^.{0,60}\.claude\/settings(?:\.local)?\.json.{0,40}$/,
  /\b(?:plan|auto-accept|accept-edits) mode\b|\bultrathink\b|\bthink hard(?:er)?\b|\bshift\s?\+\s?tab\b.{0,40}\bmode|プランモード|플랜 모드|计划模式/i,
  /\b(?:TodoWrite|TodoRead|AskUserQuestion|WebFetch|WebSearch|NotebookEdit|MultiEdit|(?:Enter|Exit)PlanMode|subagent_type|mcp__\w)/,
  /\b(?:Task|Bash|Read|Edit|Write|Grep|Glob|Agent|Skill)[`*]{0,2} tools?\b/,
  /\b(?:use|launch|spawn|delegate|dispatch|prefer|invoke)\b[^.]{0,50}\bsub-?agents?\b/i,
];

const ALWAYS_COMMANDS = wordSet('compact rewind security-review pr-comments add-dir');
const BUILT_IN_COMMANDS = wordSet(
  'clear init memory review plan agents model context permissions hooks mcp resume cost doctor simplify loop',
);
const SLASH_WORD = /(?<=^|[\s`(*])\/([a-z][\w:-]*)(?![\w/:-]|\.\w)/g;

function namesSlashCommand(sentence: string, surroundings: Surroundings): boolean {
  return [...sentence.matchAll(SLASH_WORD)].some(({ 0: written, 1: name = '', index }) => {
    const before = sentence.slice(Math.max(0, index - 20), index);
    const after = sentence.slice(index + written.length, index + written.length + 20);
    if (
      /\b(?:GET|POST|PUT|PATCH|DELETE)\W*$/.test(before) ||
      /^\W*(?:endpoint|route|page|path|folder|directory|prefix)/.test(after)
    )
      return false;
    if (ALWAYS_COMMANDS.has(name) || surroundings.isCommand(name) || /^\W*(?:skill|slash command)/.test(after))
      return true;
    return (
      BUILT_IN_COMMANDS.has(name) ? /\b(?:run|invoke|type|use|try)(?: the)?\W*$/i : /\b(?:run|invoke)(?: the)?\W*$/i
    ).test(before);
  });
}

/** Whether a heading addresses its section to Claude Code. A title does so only in plain terms. */
export function addressesClaude(node: Node, isTitle: boolean): boolean {
  const text = headingText(node.block);
  if (CLAUDE_ALONE.test(text) || /\b(?:from|summary of) \W?AGENTS\.md/.test(text)) return true;
  if (isTitle) return /^claude(?: code)? (?:skills|hooks|commands|settings)$/i.test(text);
  if (/^\W*(?:(?:custom|slash) )+commands\b|^\W*(?:hooks|skills|sub-?agents)$/i.test(text)) {
    return flatten(node.children).some((block) =>
      /\.claude\/(?:commands|hooks|agents|settings)|claude code/i.test(block.text),
    );
  }
  if (!/\bclaude\b(?!\.md)/i.test(text)) return false;
  const words = text.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  return (
    words.every((word) => HEADING_WORDS.has(word) || /^\d+$/.test(word)) ||
    (/claude code/i.test(text) && !PRODUCT_USE.test(text))
  );
}

/** Text about CLAUDE.md's own role, which would be false or pointless in AGENTS.md. */
function describesArrangement(sentence: string, { towardsAgents }: Surroundings): boolean {
  const isBanner = /provides guidance/i.test(sentence) && !towardsAgents;
  if (/\bthis file\b|^\W*audience\b/i.test(sentence) && /\bclaude\b(?!\.md)/i.test(sentence) && !isBanner) return true;
  if (
    /\b(?:do not|don't|never) (?:add|duplicate|put|write|repeat|copy|edit)\b[^.]{0,60}(?:\bhere|\bthis file)\W*(?:$|;|—)/i.test(
      sentence,
    ) &&
    /rule|instruction|guidance|content|anything/i.test(sentence)
  )
    return true;
  if (!towardsAgents) return false;
  if (/\]\((?:\.\.\/)+CLAUDE\.md\)/.test(sentence)) return true;
  if (
    /^\W*this file\b.{0,60}\b(?:intentionally|pointer|stub|thin|minimal|exists (?:only|so)|only exists)\b/i.test(
      sentence,
    )
  )
    return true;
  const sendsThere =
    /\b(?:read|see|follow|refer|consult|instead|authoritative|canonical|precedence|truth|lives?|maintained|imported|ignore)\b|읽|참[고조]|読|参[照考阅见]|阅读|遵|\b(?:lies|lee|leia|lisez|leggi|siehe|voir)\b|читай/i;
  return sendsThere.test(sentence) && readReferences(sentence, towardsAgents) !== undefined;
}

function isRealImport({ target }: Import, surroundings: Surroundings): boolean {
  return /^(?:~|\.\.?)\/|\.(?:md|txt)\W*$/.test(target) || surroundings.isFile(target);
}

const CONTINUES = /^(?:Then|Next|After(?:wards| that)|Otherwise|This (?:is|will|lets|gives)|These|It)\b/;

/** The blocks that go on from the text before them, and would make no sense apart from it. */
function continuations({ blocks }: MarkdownDocument): Set<Block> {
  const found = new Set<Block>();
  let topics = 0;
  let isInTopic = false;
  blocks.forEach((block, at) => {
    if (block.kind === 'heading') [topics, isInTopic] = [0, false];
    else if (block.kind === 'paragraph') {
      // A section may be divided by bold words in place of headings.
      const opensTopic = block.text.startsWith('**');
      topics += Number(opensTopic);
      isInTopic = !opensTopic && topics >= 2;
      if (isInTopic || (CONTINUES.test(block.text) && (blocks[at - 1]?.kind ?? 'heading') !== 'heading'))
        found.add(block);
    } else if (isInTopic) found.add(block);
  });
  return found;
}

/** Gives a test for the blocks of a document that only Claude Code can use. */
export function claudeOnlyTest(document: MarkdownDocument, surroundings: Surroundings): (block: Block) => boolean {
  const importing = new Set<Block>();
  let at = 0;
  for (const found of document.text.includes('@') ? importsOf(document) : []) {
    while ((document.blocks[at]?.end ?? Infinity) <= found.start) at += 1;
    const block = document.blocks[at];
    if (block && isRealImport(found, surroundings)) importing.add(block);
  }
  const dependent = continuations(document);
  const isAddressed = (text: string): boolean => ADDRESSED.some((pattern) => pattern.test(text));
  const isForClaude = (text: string): boolean =>
    isAddressed(text) ||
    FEATURES.some((pattern) => pattern.test(text)) ||
    (text.includes('/') && namesSlashCommand(text, surroundings));

  return (block: Block): boolean => {
    const { kind, text } = block;
    if (importing.has(block)) return true;
    if (kind === 'code' || kind === 'heading' || kind === 'front-matter') return false;
    if (
      !/claude|agent|mode\b|tool|think|this file|here|audience|[/_]|[^\0-\x7f]/i.test(text) &&
      !/[a-z][A-Z]/.test(text)
    )
      return false;
    if (kind === 'managed') return /\bclaude code\b/i.test(text.slice(0, 600)) && text.split('\n').some(isForClaude);
    // One step or row for Claude does not keep a whole list or table from the other clients.
    const isWhole = kind === 'ordered' || kind === 'table';
    const parts = isWhole
      ? text.trim().split(kind === 'table' ? '\n' : /^(?=\d+[.)])/m)
      : sentencesOf(text).map(({ start, end }) => text.slice(start, end));
    if (!isWhole && parts.some((sentence) => describesArrangement(sentence, surroundings))) return true;
    const count = parts.filter(dependent.has(block) ? isAddressed : isForClaude).length;
    return (
      count > 0 && (count * 2 >= parts.length - (kind === 'table' ? 2 : 0) || (!isWhole && isForClaude(parts[0] ?? '')))
    );
  };
}
