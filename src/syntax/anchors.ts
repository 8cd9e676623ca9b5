import { headingText, parseMarkdown } from './markdown.ts';

/** The anchors that GitHub gives a document's headings, and those that it names itself. */
export function anchorsOf(text: string): Set<string> {
  const anchors = new Set<string>();
  const uses = new Map<string, number>();
  for (const block of parseMarkdown(text).blocks) {
    const managed = block.kind === 'managed' ? (block.text.match(/(?<=^#{1,6} ).*/gm) ?? []) : [];
    for (const heading of block.kind === 'heading' ? [headingText(block)] : managed) {
      const slug = heading
        .toLowerCase()
        .trim()
        .replace(/\]\([^()]*\)/g, '')
        .replace(/[^\p{L}\p{N}\p{M} _-]/gu, '')
        .replaceAll(' ', '-');
      const used = uses.get(slug) ?? 0;
      uses.set(slug, used + 1);
      anchors.add(used === 0 ? slug : `${slug}-${used}`);
    }
  }
  for (const [, name = ''] of text.matchAll(/<a (?:id|name)="([^"\n]{1,200})"/g)) anchors.add(name.toLowerCase());
  return anchors;
}
