import { type Block, IMPORT_LINE } from './markdown.ts';

/** A block with what belongs to it: a heading's section, a lead-in's lists, tables and code, a bullet's nested bullets. */
export interface Node {
  block: Block;
  children: Node[];
}

const ANNOUNCES =
  /[:：][*_]{0,3}$|^(?:\*\*|__)[^*_]+(?:\*\*|__)$|\b(?:below|following|as follows|like (?:this|so))\b[^.]{0,40}\.?$|(?:以下|如下|다음|아래)[^。.]{0,40}[。.]?$/;

/** Whether a paragraph says in words that something follows. */
export function announcesMore(paragraph: Block): boolean {
  return ANNOUNCES.test(paragraph.text.trim().slice(-200));
}

/** Whether a block is a paragraph that the next block completes, as "The rules are in:" is. */
export function endsInColon(block: Block | undefined): block is Block {
  return block?.kind === 'paragraph' && /[:：][*_]{0,3}$/.test(block.text.trimEnd().slice(-4));
}

/** Whether a paragraph before a block would be taken to speak of it. */
export function takesLeadIn({ kind }: Block): boolean {
  return kind === 'bullet' || kind === 'ordered' || kind === 'table' || kind === 'code';
}

export function mayLeadIn({ kind, text }: Block): boolean {
  return kind === 'paragraph' && !IMPORT_LINE.test(text);
}

/** Any paragraph leads into the lists, tables and code directly after it; into a quote only where it says so. */
export function outlineOf(blocks: readonly Block[], leadsIn: (paragraph: Block) => boolean = mayLeadIn): Node[] {
  const roots: Node[] = [];
  const sections: Node[] = [];
  const bullets: Node[] = [];
  let leadIn: Node | undefined;
  for (const block of blocks) {
    const node: Node = { block, children: [] };
    const isQuoted = block.kind === 'quote' && leadIn?.children.length === 0 && announcesMore(leadIn.block);
    if (!takesLeadIn(block) && !isQuoted) leadIn = undefined;
    if (block.kind === 'heading') while ((sections.at(-1)?.block.level ?? 0) >= block.level) sections.pop();
    bullets.length = block.kind === 'bullet' ? block.level - 1 : 0;
    ((bullets.at(-1) ?? leadIn ?? sections.at(-1))?.children ?? roots).push(node);
    if (block.kind === 'heading') sections.push(node);
    if (block.kind === 'bullet') bullets.push(node);
    if (block.kind === 'paragraph' && leadsIn(block)) leadIn = node;
    if (isQuoted) leadIn = undefined;
  }
  return roots;
}

export function isSection(node: Node): boolean {
  return node.block.kind === 'heading';
}

export function isBullet(node: Node | undefined): boolean {
  return node?.block.kind === 'bullet';
}

export function flatten(nodes: readonly Node[], blocks: Block[] = []): Block[] {
  for (const node of nodes) {
    blocks.push(node.block);
    flatten(node.children, blocks);
  }
  return blocks;
}

export function endOf(node: Node): number {
  const last = node.children.at(-1);
  return last ? endOf(last) : node.block.end;
}

export function isLeadIn(node: Node): boolean {
  return node.block.kind === 'paragraph' && node.children.length > 0;
}
