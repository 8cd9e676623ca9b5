import { CLAUDE, ownerOf } from '../src/agents/claude/files.ts';
import { type Note, noteMessage } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { notesOnMovedLines } from '../src/plan/moved-lines.ts';
import { homesOfMovedRules } from '../src/plan/moves.ts';
import { notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { bannerOf, MAY_NAME_THE_CLIENT, openingsForClaude } from '../src/prose/banner.ts';
import { linesForClaude, staleLinesOfStub } from '../src/prose/misplaced.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { quoted, unlessUnparsable } from '../src/syntax/text.ts';
import type { Tree } from '../src/tree/tree.ts';

const reword = noteMessage('stale-mention', (words: string) => ({
  reason: `${quoted(words, 70)} may be out of date now that the rules are in AGENTS.md.`,
  remedy: 'Reword it if so.',
}));

function notesOnAddressee(path: string, text: string): Note[] {
  if (!MAY_NAME_THE_CLIENT.test(text)) return [];
  const document = unlessUnparsable(() => parseMarkdown(text));
  const openings = document && !bannerOf(document) ? openingsForClaude(document) : [];
  return [...openings.map(({ line, text: words }) => reword({ path, line }, words)), ...linesForClaude(path, text)];
}

/** Lists the lines that were right in their old file, and may not be in the new one. */
export const movedLines: Transform = {
  id: 'mention',
  phase: 'references',
  run: (tree: Tree): Proposal[] =>
    homesOfMovedRules(tree).flatMap((path) => {
      const folder = ownerOf(path);
      const stub = child(folder, CLAUDE);
      const notes = notesOnAddressee(path, tree.text(path) ?? '');
      const noted = [...notes, ...staleLinesOfStub(stub, tree.text(stub) ?? '')];
      return [...notes, ...notesOnMovedLines(tree, folder, tree.before, noted)].map(notice);
    }),
};
