import { CLAUDE, claudePathsIn } from '../src/agents/claude/files.ts';
import { textOf } from '../src/base/files.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { roomIn } from '../src/plan/merging/driver.ts';
import { missingTarget, towardsAgents, withoutPointersToAgents } from '../src/plan/pointers.ts';
import { change, leave, notice, type Proposal, type Transform, written } from '../src/plan/proposal.ts';
import { projectNameOf } from '../src/prose/headings.ts';
import { staleLinesOfStub } from '../src/prose/misplaced.ts';
import { mayPointTo, removePointers } from '../src/prose/pointers.ts';
import { type Folder, parsing, type RulesFile } from '../src/tree/folder.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  pointer: findingMessage('pointer-to-agents', {
    found: 'CLAUDE.md asks Claude to read AGENTS.md',
    why: 'A sentence loads nothing, so the rules only arrive if the model chooses to open the file.',
    action: 'The sentence goes.',
    done: 'Removed the sentence that asked Claude to read AGENTS.md, which loaded nothing',
  }),
  reversePointer: findingMessage('pointer-to-claude', {
    found: 'AGENTS.md points to CLAUDE.md',
    why: 'Other agents get that line instead of the rules.',
    action: 'The line goes, and the rules move to AGENTS.md.',
    done: 'Removed the line that sent other agents to CLAUDE.md',
  }),
  circle: noteMessage('no-rules', () => ({
    reason: 'AGENTS.md and CLAUDE.md only point to each other, so no agent gets any rules.',
    remedy: 'Look for the rules with `git log -p` on both files.',
  })),
};

/** Where Codex has no room for all, some rules stay in CLAUDE.md, and the pointer is its only way to them. */
function mayNotFit({ path, shared, claudeFiles }: Folder, tree: Tree): boolean {
  const lines = new Set([...shared, ...claudeFiles].flatMap(({ text }) => text.split('\n')));
  return Buffer.byteLength([...lines].join('\n')) > roomIn(tree, path);
}

function withoutReversePointers(folder: Folder, tree: Tree): Proposal[] {
  const [shared] = folder.shared;
  // Rules in a private CLAUDE.md do not move, so a pointer to them still serves.
  if (!shared || shared.linksTo || folder.isPrivate || !mayPointTo(CLAUDE, shared.text)) return [];
  const { path } = shared;
  const projectName = projectNameOf(folder.path, folder.claudeFiles[0]?.text ?? '');
  const context = { folder: folder.path, source: path, targets: claudePathsIn(folder.path), projectName };
  const prose = parsing(path, () => removePointers(shared.text, context));
  const line = prose.sentences[0]?.line;
  if (line === undefined) return [];
  const isOnlyPointer = prose.text.trim() === '';
  if (folder.claudePaths.length === 0)
    return [leave(missingTarget({ path, line }, CLAUDE), isOnlyPointer ? [folder.path] : [])];
  if (!isOnlyPointer && mayNotFit(folder, tree)) return [];
  const holdsRules = (file: RulesFile): boolean =>
    parsing(file.path, () => removePointers(file.text, towardsAgents(folder, file.path), 'prose')).text.trim() !== '';
  if (isOnlyPointer && !folder.claudeFiles.some(holdsRules))
    return [leave(messages.circle({ path, line }), [folder.path])];
  return [change(messages.reversePointer({ path, line }), [written(path, prose.text)], { isNeeded: isOnlyPointer })];
}

/** Sentences that only say "read the other file", in either direction. */
export const prosePointer: Transform = {
  id: 'prose-pointer',
  phase: 'folder',
  run: (folder: Folder, tree: Tree): Proposal[] => [
    // Below an import that works, a pointer does no harm, and may be one that an earlier run had to leave.
    ...(folder.works && tree.options.layout !== 'native'
      ? []
      : withoutPointersToAgents(folder, 'prose', messages.pointer)),
    ...withoutReversePointers(folder, tree),
  ],
};

/** What is left below a new import of the old arrangement. */
export const remainingPointer: Transform = {
  id: 'prose-pointer',
  phase: 'references',
  run: ({ migrated, changes }: Tree): Proposal[] =>
    [...migrated].flatMap((folder) => {
      const path = child(folder, CLAUDE);
      return staleLinesOfStub(path, textOf(changes.get(path)?.after) ?? '').map(notice);
    }),
};
