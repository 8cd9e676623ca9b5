import { type Block, headingText } from '../../syntax/markdown.ts';
import { isAscii } from '../../syntax/text.ts';

/** A block with what belongs to it: a heading's section, a lead-in's list or code, a bullet's nested bullets. */
export interface Node {
  block: Block;
  children: Node[];
}

const INTRODUCES =
  /[:：][*_]{0,3}$|^(?:\*\*|__)[^*_]+(?:\*\*|__)$|\b(?:below|following|as follows|like (?:this|so))\b[^.]{0,40}\.?$|(?:以下|如下|다음|아래)[^。.]{0,40}[。.]?$/;
const INTRODUCIBLE = ['bullet', 'ordered', 'code', 'table', 'quote'];

export function outlineOf(blocks: readonly Block[]): Node[] {
  const roots: Node[] = [];
  const sections: Node[] = [];
  const bullets: Node[] = [];
  let leadIn: Node | undefined;
  for (const block of blocks) {
    const node: Node = { block, children: [] };
    const introduced = leadIn?.children[0]?.block.kind;
    if (introduced ? introduced !== 'bullet' || block.kind !== 'bullet' : !INTRODUCIBLE.includes(block.kind))
      leadIn = undefined;
    if (block.kind === 'heading') while ((sections.at(-1)?.block.level ?? 0) >= block.level) sections.pop();
    bullets.length = block.kind === 'bullet' ? block.level - 1 : 0;
    ((bullets.at(-1) ?? leadIn ?? sections.at(-1))?.children ?? roots).push(node);
    if (block.kind === 'heading') sections.push(node);
    if (block.kind === 'bullet') bullets.push(node);
    if (block.kind === 'paragraph' && INTRODUCES.test(block.text.trim().slice(-200))) leadIn = node;
  }
  return roots;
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

/** A heading without its case, numbering, emoji and punctuation. */
export function headingKey(block: Block): string {
  const text = headingText(block).normalize().toLowerCase();
  const words = text
    .replace(/^\d+(?:\.\d+)*[.)]\s/, '')
    .match(isAscii(text) ? /[a-z\d]+[+#]*/g : /[\p{L}\p{N}][\p{L}\p{N}\p{M}]*[+#]*/gu);
  return words?.join(' ') ?? text;
}

/** Equal for blocks that differ only in wrapping, list markers and Unicode form. */
export function keyOf(block: Block): string {
  if (block.kind === 'heading') return `# ${headingKey(block)}`;
  const simple =
    block.kind === 'bullet' &&
    /^[ \t]*[-*+] ((?:[!-{]+ )*[!-{]+)\r?\n?$/.exec(block.text.length < 400 ? block.text : '')?.[1];
  if (simple && !simple.startsWith('```')) return simple;
  const text = block.text.normalize();
  if (block.kind === 'code') return `\`\`\`${codeOf(text)}`;
  const key = text
    .replace(block.kind === 'quote' ? /\n[ \t]*>/g : /^[ \t]*(?:[-*+]|\d{1,9}[.)])[ \t]/gm, ' ')
    .replace(/\s+/g, ' ')
    .replace(/(?<=[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|]) | (?=[\u3000-\u30ff\u4e00-\u9fff\uff00-\uffef|])/g, '')
    .trim();
  // Indentation has a meaning in the code that a list item or managed block holds.
  return /^[ \t]*(?:```|~~~)/m.test(text)
    ? `${key}\n${codeOf(text)
        .match(/^ */gm)
        ?.map((indent) => indent.length)}`
    : key;
}

function codeOf(text: string): string {
  const lines = text.split('\n').map((line) => line.trimEnd());
  return lines
    .filter((line) => !/^\s*(?:```|~~~)/.test(line))
    .join('\n')
    .trimEnd();
}

/** The heading that names the whole document, which takes no part in heading paths. */
export function titleOf(roots: readonly Node[]): Node | undefined {
  const headings = roots.filter((node) => node.block.kind === 'heading');
  const [first] = headings;
  if (!first) return undefined;
  if (/^\W*(?:AGENTS|CLAUDE)\.md/.test(first.block.text)) return first;
  const hasSections = first.children.some((node) => node.block.kind === 'heading');
  return first.block.level === 1 && (headings.length === 1 || hasSections) ? first : undefined;
}

/** The top level of a document with its title's section dissolved. */
export function withoutTitle(roots: readonly Node[], title: Node | undefined): Node[] {
  return roots.flatMap((node) => (node === title ? node.children : node));
}
