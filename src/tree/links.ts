import { EITHER_NAME } from '../agents/claude/files.ts';
import { type Entry, inRepository, type Resolved } from '../base/files.ts';
import { dirname, isOutside, resolve } from '../base/paths.ts';
import { withoutBom } from '../syntax/text.ts';
import type { Tree } from './tree.ts';

const MAX_HOPS = 8;
const ONLY_A_NAME = new RegExp(String.raw`^(?:\.{1,2}/|\.claude/)*${EITHER_NAME}$`);

export interface Destination extends Resolved {
  /** Every link on the way, the first included. */
  via: string[];
  /** Some link on the way is only text in this checkout. */
  isText: boolean;
  isLoop: boolean;
}

/** A link's target, also where the link was checked out, or committed, as a file that holds nothing else. */
export function linkTargetOf(entry: Entry | undefined): string | undefined {
  if (entry?.kind === 'link') return entry.target;
  const text = entry?.kind === 'file' && entry.text.length < 200 ? withoutBom(entry.text).trim() : '';
  return ONLY_A_NAME.test(text) ? text : undefined;
}

/** Where a link was meant to lead before the run, whether or not it works in this checkout. */
export function destinationOf(tree: Tree, link: string): Destination {
  const { files, root } = tree.snapshot;
  const via: string[] = [];
  let path = link;
  while (via.length < MAX_HOPS) {
    const target = linkTargetOf(files.entry(path));
    if (target === undefined) break;
    via.push(path);
    path = inRepository(root, resolve(dirname(path), target));
  }
  const isText = via.map((hop) => files.entry(hop)).some((entry) => entry?.kind !== 'link' || entry.asText);
  const entry = files.entry(path);
  const end = entry || isOutside(path) ? { path, entry } : tree.follow(path, files);
  return {
    path: end.path,
    entry: end.entry,
    via,
    isText,
    isLoop: via.length === MAX_HOPS || end.entry?.kind === 'link',
  };
}
