import { type Files, textAt } from '../base/files.ts';
import { maskCodeSpans } from '../syntax/links.ts';
import { parseMarkdown } from '../syntax/markdown.ts';
import { unlessUnparsable } from '../syntax/text.ts';

export const DRIFT_KINDS = [
  'below-import',
  'twice',
  'codex-limit',
  'start-folder',
  'other-agent',
  'dangling',
  'not-migrated',
] as const;
export type DriftKind = (typeof DRIFT_KINDS)[number];

/** Opens the comment with which a team accepts drift in a file. What follows the kinds is their reason. */
export const ACCEPTANCE = /<!--\s*migrate-agents-md:?\s+accept:?\s+([\w-]+(?:,\s*[\w-]+)*)/g;

export function acceptanceOf(kind: DriftKind): string {
  return `<!-- migrate-agents-md accept ${kind} -->`;
}

/** A comment in code is only quoted. */
function withoutCode(text: string): string {
  const blocks = unlessUnparsable(() => parseMarkdown(text).blocks);
  return blocks?.map((block) => (block.kind === 'code' ? '' : maskCodeSpans(block.text))).join('') ?? text;
}

export function accepts(files: Files, path: string, kind: DriftKind): boolean {
  const text = textAt(files, path);
  if (!text?.includes('migrate-agents-md')) return false;
  const comments = [...withoutCode(text).matchAll(ACCEPTANCE)];
  return comments.some(([, kinds = '']) => kinds.split(/,\s*/).includes(kind));
}
