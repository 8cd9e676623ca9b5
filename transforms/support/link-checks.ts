import { CLAUDE } from '../../src/agents/claude/files.ts';
import { AGENTS } from '../../src/agents/shared.ts';
import { child } from '../../src/base/paths.ts';
import type { Proposal } from '../../src/plan/proposal.ts';
import type { Examined } from '../../src/tooling/sync.ts';
import { codeLines } from '../../src/tree/file-kinds.ts';
import type { Tree } from '../../src/tree/tree.ts';
import { askAboutComparison } from './scripts.ts';

/** Git's mode for a link, or the complaint that a file is none. */
const EXPECTS_LINK = /\b120000\b|\b(?:must be|should be|is not) a sym(?:bolic )?link/;

/** A check for the link that tracing cannot follow, such as one that reads git's index. */
export function checkForLink(tree: Tree, { path, commands }: Examined, text: string): Proposal[] {
  if (!EXPECTS_LINK.test(text) || /\.jsonl?$/.test(path)) return [];
  if (commands.some(({ effects }) => effects.some(({ kind }) => ['link-test', 'compare', 'copy'].includes(kind))))
    return [];
  const code = codeLines(text);
  const isNamed = (name: string): boolean => code.some((line) => line.text.includes(name));
  // The same number is a common time limit.
  const found = code.find((line) => EXPECTS_LINK.test(line.text) && /mode|link|ls-files/i.test(line.text));
  const folders = [...tree.migrated].filter((folder) =>
    [AGENTS, CLAUDE].some((name) => tree.changes.get(child(folder, name))?.before?.kind === 'link'),
  );
  return found && isNamed(AGENTS) && isNamed(CLAUDE) && folders.length > 0
    ? askAboutComparison(tree, { path, line: found.line }, found.text.trim(), folders)
    : [];
}
