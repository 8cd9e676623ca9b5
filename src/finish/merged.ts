import { claudePathsIn } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { type Files, textOf } from '../base/files.ts';
import { child } from '../base/paths.ts';
import { wordsOfRules } from '../syntax/rules.ts';

/** Whether a folder's AGENTS.md has since come to join documents that were written apart. */
export function wasMerged(folder: string, before: Files, after: Files): boolean {
  const rulesAt = (files: Files, path: string): Set<string> => new Set(wordsOfRules(textOf(files.entry(path)) ?? ''));
  const shared = child(folder, AGENTS);
  if (textOf(before.entry(shared)) === textOf(after.entry(shared))) return false;
  const documents = [shared, ...claudePathsIn(folder)].map((path) => rulesAt(before, path));
  const staying = new Set(claudePathsIn(folder).flatMap((path) => [...rulesAt(after, path)]));
  const hasGivenItsOwn = (rules: Set<string>): boolean =>
    [...rules].some((rule) => !staying.has(rule) && documents.every((other) => other === rules || !other.has(rule)));
  return documents.filter(hasGivenItsOwn).length > 1;
}
