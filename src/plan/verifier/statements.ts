// The verifier's own reading of a document. It shares the parser with the transforms, and none of their judgement,
// so that one mistake cannot hide in both.
import { NAMES_EITHER } from '../../agents/claude/files.ts';
import { type Block, type BlockKind, parseMarkdown } from '../../syntax/markdown.ts';
import { lineAt } from '../../syntax/text.ts';
import { DEFINITION, keyOf, labelOf, type Reading, read, targetOf } from './keys.ts';

/** A block, with all that gives it its meaning. */
export interface Statement extends Reading {
  path: string;
  block: Block;
  key: string;
  heading?: Statement;
  /** The bullet that it is nested in, or the paragraph that leads into it. */
  frame?: Statement;
  /** For a paragraph, the one directly before it. */
  previousParagraph?: Statement;
  /** It is a heading that may name the whole document. */
  isTitle?: boolean;
}

/** The key of a line that is only an import. */
export const IMPORT = '@';

const LED_INTO = new Set<BlockKind>(['bullet', 'ordered', 'table', 'code']);
const FORBIDS = /\b(?:never|don['’]?t|do not|avoid|forbidden)\b|[❌⛔🚫]/iu;

/** The blocks that have been read, by their text. Most stand in an old file and in a new one, and stubs everywhere. */
export type Readings = Map<string, Reading & { key: string; kind: BlockKind }>;

export function statementsOf(
  path: string,
  text: string,
  isFormatted = false,
  known: Readings = new Map(),
): Statement[] {
  const { blocks } = parseMarkdown(text);
  // The first definition of a label is the one that counts.
  const definitions = new Map(
    blocks
      .filter(({ kind }) => kind === 'definition')
      .map(
        ({ text: written }) => [labelOf(DEFINITION.exec(written)?.[1] ?? ''), targetOf(written.normalize())] as const,
      )
      .reverse(),
  );
  const statementOf = (block: Block): Statement => {
    // A reference link reads as its own document defines it.
    const isPortable = definitions.size === 0 && !block.closer && !isFormatted;
    const twin = isPortable ? known.get(block.text) : undefined;
    if (twin?.kind === block.kind) return { path, block, words: twin.words, targets: twin.targets, key: twin.key };
    const { words, targets } = read(block, { definitions, isFormatted });
    const key = keyOf(words);
    if (isPortable) known.set(block.text, { words, targets, key, kind: block.kind });
    return { path, block, words, targets, key };
  };
  const statements: Statement[] = [];
  const bullets: Statement[] = [];
  let heading: Statement | undefined;
  let leadIn: Statement | undefined;
  let firstHeading: Statement | undefined;
  for (const block of blocks) {
    const statement = statementOf(block);
    if (block.kind === 'heading') while (heading && heading.block.level >= block.level) heading = heading.heading;
    // A definition, a tool's block and one with headings of its own mean the same anywhere.
    const standsAlone =
      block.kind === 'definition' || block.owner || (block.kind === 'managed' && /^#{1,6} /m.test(block.text));
    if (!standsAlone) statement.heading = heading;
    bullets.length = block.kind === 'bullet' ? block.level - 1 : 0;
    if (LED_INTO.has(block.kind)) statement.frame = bullets.at(-1) ?? leadIn;
    else {
      if (leadIn && leadIn === statements.at(-1)) statement.previousParagraph = leadIn;
      leadIn = block.kind === 'paragraph' && statement.key !== IMPORT ? statement : undefined;
    }
    if (block.kind === 'bullet') bullets.push(statement);
    if (block.kind === 'heading') {
      firstHeading ??= statement;
      const mayBeTitle = firstHeading.block.level === 1 || NAMES_EITHER.test(firstHeading.block.text);
      if (statement === firstHeading) statement.isTitle = mayBeTitle && !FORBIDS.test(block.text);
      else if (statement.heading === firstHeading) firstHeading.isTitle = mayBeTitle;
      heading = statement;
    }
    if (block.kind !== 'rule') statements.push(statement);
  }
  return statements;
}

/** The first line of a text that the parser has put in no block, and that no statement would speak for. */
export function unreadLine(text: string): number | undefined {
  let end = 0;
  for (const block of [...parseMarkdown(text).blocks, { start: text.length, end: text.length }]) {
    const stray = text.slice(end, block.start).search(/\S/);
    if (stray !== -1) return lineAt(text, end + stray);
    end = block.end;
  }
  return undefined;
}
