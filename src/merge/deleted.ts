// The rules that both files once had, and that only the shared one has deleted since.

import { CLAUDE } from '../agents/claude/files.ts';
import { parseMarkdown } from '../syntax/markdown.ts';
import { unlessUnparsable } from '../syntax/text.ts';
import type { Revision } from '../tree/snapshot.ts';
import { isRule, keyOf } from './keys.ts';

function ruleKeysOf(text: string): Set<string> {
  return new Set(unlessUnparsable(() => parseMarkdown(text).blocks.filter(isRule).map(keyOf)));
}

const mentionsIn = (text: string): number => text.split(CLAUDE).length;

/** By key, the day on which each went. `path` is the source's. */
export function deletionsIn(revisions: readonly Revision[], path: string): Map<string, string> {
  const days = new Map<string, string>();
  for (const { date, before, after, beside } of revisions.toReversed()) {
    // Rules that make way for "See CLAUDE.md" are still meant.
    if (!beside.get(path) || mentionsIn(after) > mentionsIn(before)) continue;
    const was = ruleKeysOf(before);
    const is = ruleKeysOf(after);
    const gone = [...was].filter((key) => !is.has(key));
    // A file that is written anew passes no verdict on any one rule.
    if (gone.length === 0 || gone.length === was.size) continue;
    const theirs = ruleKeysOf(beside.get(path) ?? '');
    for (const key of gone) if (theirs.has(key)) days.set(key, date.toISOString().slice(0, 10));
  }
  return days;
}
