import { claudePathsIn } from '../src/agents/claude/files.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { textOf } from '../src/base/files.ts';
import { noteMessage } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { hold } from '../src/plan/holds.ts';
import type { Proposal, TreeTransform } from '../src/plan/proposal.ts';
import { lineAt } from '../src/syntax/text.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  ownRoles: noteMessage('own-roles', () => ({
    reason:
      'This gives its reader the role of Codex, and CLAUDE.md speaks of Codex as someone else. With an import, Claude Code would take that role too.',
    remedy: 'Say in AGENTS.md which agent each part is for, then run this again.',
  })),
};

const CASTS_AS_CODEX = /\byou(?: are|'re) (?:the |OpenAI )?\**codex\b|\bcodex\** \(you\)|\byou \(codex\)/i;

/** Where two agents work together, each file may tell its reader to do what the other must not. */
function roleIn(tree: Tree, folder: string): Proposal[] {
  const path = child(folder, AGENTS);
  const text = textOf(tree.before.entry(path)) ?? '';
  const cast = CASTS_AS_CODEX.exec(text);
  if (!cast || tree.loadedFrom(folder, tree.before).some(({ realPath }) => realPath === path)) return [];
  const namesCodexAsAnother = claudePathsIn(folder)
    .map((own) => textOf(tree.before.entry(own)) ?? '')
    .some((own) => /\bcodex\b/i.test(own) && !CASTS_AS_CODEX.test(own));
  const note = messages.ownRoles({ path, line: lineAt(text, cast.index) });
  return namesCodexAsAnother ? hold(tree, note, cast[0], [folder]) : [];
}

export const ownRoles: TreeTransform = {
  id: 'merge',
  phase: 'references',
  run: (tree: Tree): Proposal[] => [...tree.migrated].flatMap((folder) => roleIn(tree, folder)),
};
