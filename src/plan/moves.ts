import { CLAUDE, CLAUDE_RULES, DOT_AGENTS, hasClaudeFile, ownerOf, sharedPathsIn } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { oncePer, sum } from '../base/collections.ts';
import { type Entry, textOf } from '../base/files.ts';
import { basename, child, dirname, relative } from '../base/paths.ts';
import { anchorsOf } from '../syntax/anchors.ts';
import { rulesOf } from '../syntax/rules.ts';
import { agentFileIn } from '../tree/agent-files.ts';
import { linkTargetOf } from '../tree/links.ts';
import type { Tree } from '../tree/tree.ts';

/** Where the text of a CLAUDE.md has gone. */
export interface Move {
  /** The file that has a section now; the rules as a whole where there is no anchor. */
  homeOf(anchor: string): string;
  /** Whether the rules that moved have a section. */
  hasSection(anchor: string): boolean;
  isDeleted: boolean;
}

const ruleCount = (entry: Entry): number => rulesOf(textOf(entry) ?? '').length;
const anchorsIn = oncePer((entry: Entry): Set<string> => anchorsOf(textOf(entry) ?? ''));

/** Whether a path is that of a `.claude/AGENTS.md` which gives rules to the folder's AGENTS.md. */
export function hasLeftDotAgents({ changes }: Tree, path: string): boolean {
  const made = path.endsWith(DOT_AGENTS) ? changes.get(path) : undefined;
  if (!made?.before) return false;
  return !made.after || (changes.has(child(ownerOf(path), AGENTS)) && ruleCount(made.after) < ruleCount(made.before));
}

/** Undefined for any path but that of a CLAUDE.md, a `.claude/AGENTS.md` or another agent's file, which this run merges. */
export function moveOf(tree: Tree, path: string): Move | undefined {
  const made = tree.changes.get(path);
  if (!made?.before || !made.tracked) return undefined;
  const joined = made.folder === undefined ? undefined : agentFileIn(tree, path);
  const folder = joined?.folder ?? ownerOf(path);
  if (!joined && !(tree.migrated.has(folder) && (basename(path) === CLAUDE || hasLeftDotAgents(tree, path))))
    return undefined;
  const shared = sharedPathsIn(folder).find((other) => tree.files.entry(other));
  if (!shared) return undefined;
  const has = (file: string, anchor: string): boolean => {
    const { entry } = tree.follow(file, tree.files);
    return entry !== undefined && anchorsIn(entry).has(anchor);
  };
  const own = [path, child(folder, CLAUDE), child(folder, CLAUDE_RULES)].filter(
    (file) => tree.text(file) !== undefined,
  );
  return {
    homeOf: (anchor: string): string =>
      anchor === '' ? shared : ([shared, ...own].find((file) => has(file, anchor)) ?? shared),
    hasSection: (anchor: string): boolean => anchor !== '' && has(shared, anchor),
    isDeleted: !tree.files.entry(path),
  };
}

/** How much of what a reader found in a CLAUDE.md is now elsewhere. A pointer had nothing to give. */
export function shareMoved(tree: Tree, path: string): 'most' | 'some' | 'none' {
  if (!moveOf(tree, path)) return 'none';
  const old = tree.before.entry(path);
  if (linkTargetOf(old) !== undefined || basename(path) !== CLAUDE) return 'most';
  const count = (text = ''): number =>
    rulesOf(text).filter(({ firstLine }) => !/AGENTS\.md|\.ai\/code/.test(firstLine)).length;
  const stays = sum([CLAUDE, CLAUDE_RULES].map((name) => count(tree.text(child(ownerOf(path), name)))));
  const had = count(textOf(old));
  return had <= stays ? 'none' : stays * 2 <= had ? 'most' : 'some';
}

/** The committed AGENTS.md files of the migrated folders that had a CLAUDE.md. */
export function homesOfMovedRules(tree: Tree): string[] {
  return [...tree.migrated]
    .filter((folder) => hasClaudeFile(tree.before, folder))
    .map((folder) => child(folder, AGENTS))
    .filter((path) => tree.isShared(path));
}

/** Whether all that a folder's CLAUDE.md said is now in AGENTS.md. */
export function keepsNoRules(tree: Tree, folder: string): boolean {
  return [CLAUDE, CLAUDE_RULES].every((name) => rulesOf(tree.text(child(folder, name)) ?? '').length === 0);
}

/** Whether a folder's CLAUDE.md keeps a section that a pointer to its rules may mean, as where Codex had no room for it. */
export function keepsSection(tree: Tree, folder: string): boolean {
  const headings = [CLAUDE, CLAUDE_RULES].flatMap((name) => tree.text(child(folder, name))?.match(/^## .*/gm) ?? []);
  return headings.some((heading) => !/claude/i.test(heading));
}

/** A path that `file` has for `from`, changed to lead to `to`. Only its end changes, where that is enough. */
export function respelled(file: string, written: string, from: string, to: string): string {
  const tail = relative(ownerOf(from), from);
  return basename(from) === CLAUDE && written.endsWith(tail)
    ? written.slice(0, -tail.length) + relative(ownerOf(from), to)
    : relative(dirname(file), to);
}
