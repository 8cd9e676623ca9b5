import { CODEX_MAX_BYTES } from '../agents/codex/load.ts';
import { oncePer, sum } from '../base/collections.ts';
import { type Block, headingText } from '../syntax/markdown.ts';
import { flatten, isSection, type Node } from '../syntax/outline.ts';
import { grouped } from '../syntax/text.ts';
import { givesDirections, titleWords } from './directions.ts';
import type { Decide } from './resolve.ts';

/** A file no larger than this has at most a title so far. */
const TITLE_BYTES = 200;

/** The new text of one section of a source, which moves or stays as one. */
export interface Portion {
  /** Its heading; empty for the text before the first one. */
  name: string;
  line: number;
  blocks: Block[];
  /** The headings that it stands under, and that move if it does. */
  frames: Block[];
  bytes: number;
}

/** A section is one portion. Only one that could never fit is divided, into its own text and its subsections. */
function portionsOf(nodes: Node[], movable: ReadonlySet<Block>, room: number, frames: Block[] = []): Portion[] {
  const portion = (heading: Block | undefined, all: Block[]): Portion[] => {
    const blocks = all.filter((block) => movable.has(block));
    // A blank line parts all blocks but bullets.
    const bytes = sum(blocks.map(({ kind, text }) => Buffer.byteLength(text) + Number(kind !== 'bullet')));
    const name = heading ? headingText(heading) : '';
    return blocks[0] ? [{ name, line: (heading ?? blocks[0]).line, blocks, frames, bytes }] : [];
  };
  const sections = nodes.filter(isSection).flatMap((node) => {
    const whole = portion(node.block, flatten([node]));
    const isDivided = whole.some(({ bytes }) => bytes > room) && node.children.some(isSection);
    return isDivided ? portionsOf(node.children, movable, room, [...frames, node.block]) : whole;
  });
  return [...portion(frames.at(-1), flatten(nodes.filter((node) => !isSection(node)))), ...sections];
}

/** People put first what matters most, so each portion in turn takes room if enough is left. */
function earliest(portions: Portion[], room: number): Portion[] {
  let left = room;
  return portions.filter(({ bytes }) => {
    const fits = bytes <= left;
    if (fits) left -= bytes;
    return fits;
  });
}

const labelOf = ({ name, bytes }: Portion): string => `${name} (${grouped(bytes)} bytes)`;

/** In any language, a title in quotation marks is cited. */
const SENDS_ON = /[§"“«「]|\b(?:see|section)\b/i;
const NUMBERED = /(?:§|\bsection) ?(\d+)/gi;

const sendsOn = (text: string): boolean => givesDirections(text) || SENDS_ON.test(text);

/** The lines of a portion that may cite a title, and the section numbers that it cites. */
const citationsIn = oncePer(({ blocks }: Portion): { lines: string[]; numbers: (string | undefined)[] } => {
  const lines = blocks.flatMap(({ kind, text }) => (kind === 'heading' ? [] : text.toLowerCase().split('\n')));
  const numbers = lines.flatMap((line) => [...line.matchAll(NUMBERED)].map(([, number]) => number));
  return { lines: lines.filter(sendsOn), numbers };
});

const titlesOf = oncePer(({ name, blocks }: Portion): string[] =>
  [name, ...blocks.filter(({ kind }) => kind === 'heading').map(headingText)].map(titleWords).filter(Boolean),
);

/** Whether a portion sends its reader to another, as "See Mocking below" or "See §10.1" does. */
function refersTo(portion: Portion, other: Portion): boolean {
  const { lines, numbers } = citationsIn(portion);
  const citesTitle = lines.some((line) => titlesOf(other).some((title) => line.includes(title)));
  return citesTitle || numbers.includes(/^\W*(\d+)/.exec(other.name)?.[1]);
}

export interface Budget {
  maxBytes: number;
  /** The size of the shared file with some blocks. */
  bytesWith(blocks: Block[]): number;
  decide: Decide;
}

/** Where not all fits, whole sections stay: the user's choice, and then the latest. */
export function withinBudget(
  nodes: Node[],
  blocks: Block[],
  { maxBytes, bytesWith, decide }: Budget,
): { moving: Block[]; overflow: Portion[] } {
  if (blocks.length === 0 || bytesWith(blocks) <= maxBytes) return { moving: blocks, overflow: [] };
  const movable = new Set(blocks);
  let room = maxBytes - bytesWith([]);
  const portions = portionsOf(nodes, movable, room);
  // In the scraps of room that other folders leave, a new file would be a few sections picked by their size.
  if (maxBytes - room <= TITLE_BYTES && room < CODEX_MAX_BYTES / 2) return { moving: [], overflow: portions };
  const opening = portions.filter(({ name }) => !name);
  const sections = portions.filter(({ name }) => name);
  const hasChoice = sections.filter(({ bytes }) => bytes <= room).length > 1;
  const answer = hasChoice
    ? decide({ kind: 'size-limit', texts: sections.map(labelOf), line: sections[0]?.line ?? 1 })
    : undefined;
  const chosen = new Set(answer?.choice === 'chosen' ? answer.text?.split('\n').map((line) => line.trim()) : []);
  let open = [...opening, ...sections.filter((portion) => !chosen.has(portion.name) && !chosen.has(labelOf(portion)))];
  const directing = portions.filter((portion) => portion.blocks.some(({ text }) => sendsOn(text)));
  for (;;) {
    const taken = new Set(earliest(open, room));
    const overflow = portions.filter((portion) => !taken.has(portion));
    const stranded = directing.filter((one) => taken.has(one) && overflow.some((other) => refersTo(one, other)));
    open = open.filter((portion) => !stranded.includes(portion));
    if (stranded.length > 0) continue;
    const going = new Set([...taken].flatMap((portion) => [...portion.frames, ...portion.blocks]));
    const moving = blocks.filter((block) => going.has(block));
    const excess = bytesWith(moving) - maxBytes;
    if (excess <= 0 || taken.size === 0) return { moving, overflow };
    room = Math.min(room, sum([...taken].map(({ bytes }) => bytes))) - excess;
  }
}
