import { CLAUDE } from '../agents/claude/files.ts';
import { type Block, headingText, type MarkdownDocument } from '../syntax/markdown.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { type Edit, escaped, type Range, UnparsableError } from '../syntax/text.ts';

/** A place where a text names a CLAUDE.md. The range is the whole path, or the whole link. */
export interface Mention extends Range {
  /** The path as written; for a link, its destination. */
  path: string;
  isLink: boolean;
  /** It is in the words of a link that leads to some other place. */
  isInLabel: boolean;
  sentence: string;
  sentenceStart: number;
  /** The rest of the sentence on each side. */
  before: string;
  after: string;
  /** The paragraph that it is in, or the whole list or table where it is an entry of one. */
  context: string;
  /** `code` for a command or code that is no comment or file tree, and `managed` for text that a tool writes. */
  within: 'prose' | 'words-in-code' | 'code' | 'managed';
  /** It stands under a changelog's heading, or in a task that is ticked off. */
  isDated: boolean;
}

const NAMED = new RegExp(
  String.raw`\[[^[\]\n]{0,200}\]\(<?([^()\s<>]{0,200}${escaped(CLAUDE)})(#[^()\s<>]{0,200})?>?\)|(?<![\w.$~/\\>}-])(?:(?:[\w.$~@:-]|\*(?=\*?/)|<\w[\w-]*>|\$?\{[\w,-]+\}){0,80}[/\\]){0,20}${escaped(CLAUDE)}(?![\w-]|\.\w)`,
  'g',
);
const WORDED = /^\s*(?:[-*] (?:\[ \] )?|\d+\. |#+ |\/\/ )?\**[A-Z][a-z]+\b[\w ,:*`'’()]*$/;
/** An entry of a file tree up to its name, or up to its remark. */
const TREE_ENTRY = /^[\s│]*[├└]─+ (?:$|\S+ +(?=# ))/;
/** An entry of a log opens with its date or a bare version. A guide may say "as of 2026-03", or "2.6.1 Invariants". */
const DATED_HEADING =
  /change ?log|history|release notes|^\W*20\d\d-[01]\d|^\W*(?:v\d+\.\d+\.\d+|\d+\.\d+\.\d+(?![\d.]* +\p{L}))|変更履歴|更新日志|변경 이력/iu;
const AS_PROSE = { kind: 'paragraph', text: '' } as const;
const LONGEST_SIDE = 300;
const MOST_MENTIONS = 500;

const unmarked = (text: string): string => text.replace(/[`*_]|\]\([^()\s]*\)/g, '').replace(/\s+/g, ' ');

/** The parts of a block that are read by themselves: rows, lines of code, or sentences. */
function partsOf({ kind, text }: Block): Range[] {
  if (kind === 'paragraph' || kind === 'bullet' || kind === 'quote' || kind === 'ordered') return sentencesOf(text);
  return Array.from(text.matchAll(/.+/g), ({ 0: line, index }) => ({ start: index, end: index + line.length }));
}

/** The whole list or table that an offset is in, or else its block. */
export function listAround({ text, blocks }: MarkdownDocument, offset: number): string {
  let first = blocks.findLastIndex(({ start }) => start <= offset);
  let last = first;
  if (blocks[first]?.kind === 'bullet') {
    while (blocks[first - 1]?.kind === 'bullet') first -= 1;
    while (blocks[last + 1]?.kind === 'bullet') last += 1;
  }
  return text.slice(blocks[first]?.start, blocks[last]?.end);
}

function withinOf(
  block: Pick<Block, 'kind' | 'text'>,
  start: number,
  before: string,
  after: string,
): Mention['within'] {
  if (block.kind === 'managed' && !block.text.startsWith('<details')) return 'managed';
  const isFenced = block.text.slice(0, start).split(/^[ \t>]*(?:```|~~~)/m).length % 2 === 0;
  const isInSpan = before.split(/`+/).length % 2 === 0;
  const isInCommand = isInSpan && !(/`@?$/.test(before) && /^(?:[#:][\w-]+| ?[§→][^`]*)?`/.test(after));
  const key =
    block.kind === 'front-matter' &&
    block.text
      .slice(0, start)
      .match(/^[\w-]+(?=:)/gm)
      ?.at(-1);
  const isSetting = key !== false && key !== 'description' && !/^\s+\w+ \w/.test(before);
  return block.kind === 'code' || isFenced || isInCommand || isSetting ? 'code' : 'prose';
}

export function mentionsOf(document: MarkdownDocument): Mention[] {
  const mentions: Mention[] = [];
  let datedLevel = Infinity;
  for (const block of document.blocks) {
    if (block.kind === 'heading' && block.level <= datedLevel)
      // A date in the title only says when a guide was written.
      datedLevel = DATED_HEADING.test(headingText(block).replace(block.level === 1 ? /\d/g : /^$/, ''))
        ? block.level
        : Infinity;
    if (!block.text.includes(CLAUDE) || block.kind === 'definition') continue;
    for (const part of partsOf(block)) {
      const sentence = block.text.slice(part.start, part.end);
      for (const { 0: written, 1: destination, 2: anchor, index } of sentence.includes(CLAUDE)
        ? sentence.matchAll(NAMED)
        : []) {
        // Such a link follows its section, wherever that is now.
        if (anchor && !destination?.includes('://')) continue;
        const start = block.start + part.start + index;
        const end = index + written.length;
        const before = sentence.slice(Math.max(0, index - LONGEST_SIDE), index);
        const after = sentence.slice(end, end + LONGEST_SIDE);
        const line = block.text.slice(block.text.lastIndexOf('\n', part.start + index) + 1, part.start + index);
        const isEntry = block.kind !== 'paragraph' && /(?:^|\|)\W*(?:(?:\d+[.)]|the|root) \W*)*$/i.test(before);
        const own = block.kind === 'table' || block.kind === 'ordered' ? sentence : block.text;
        const within = withinOf(block, part.start + index, before, destination ? '' : after);
        const rest = line.replace(TREE_ENTRY, '');
        const isWorded =
          (WORDED.test(rest) || (rest === '' && line !== '')) && withinOf(AS_PROSE, 0, line, after) === 'prose';
        mentions.push({
          start,
          end: start + written.length,
          path: (destination ?? written).replace(/^@(?=\.|[^/]*$)/, ''),
          isLink: destination !== undefined,
          isInLabel: /\[[^[\]]*$|<a [^<>]*>(?:<code>)?[^<>]*$/.test(before) && /^[^[\]]*\]|<\/a>/.test(after),
          sentence,
          sentenceStart: block.start + part.start,
          // The past tense in a task that is not ticked off tells of nothing done.
          before: (/^[\s>]*[-*+] \[ \]/.test(line) ? '[ ] ' : '') + unmarked(before),
          after: unmarked(after),
          context: isEntry || block.kind === 'code' ? listAround(document, start) : own,
          within: within === 'code' && isWorded ? 'words-in-code' : within,
          isDated: datedLevel !== Infinity || /^\W*(?:\[x\]|✅)/i.test(block.text),
        });
        if (mentions.length > MOST_MENTIONS)
          throw new UnparsableError(`it names ${CLAUDE} more than ${MOST_MENTIONS} times`);
      }
    }
  }
  return mentions;
}

/** The edit that makes "a" of "a CLAUDE.md" fit the new name. */
export function articleBefore(text: string, start: number): Edit[] {
  const from = Math.max(0, start - 8);
  const found = /(?<=^|\s)[Aa](?=\s[`*[]*$)/.exec(text.slice(from, start));
  const isBare = /^[`*[]*CLAUDE\.md/.test(text.slice(start, start + 15));
  return found && isBare ? [{ start: from + found.index + 1, end: from + found.index + 1, text: 'n' }] : [];
}
