import type { Draft } from '../src/core/draft.ts';
import { CLAUDE, child, DOT_CLAUDE } from '../src/core/paths.ts';
import { LeftForYou, type Problem } from '../src/core/plan.ts';
import { dropPointers, dropPointersToAgents, missingTarget } from '../src/core/pointers/apply.ts';
import type { Run } from '../src/core/run.ts';
import type { Transform } from '../src/core/transform.ts';

const POINTER: Problem = {
  id: 'pointer-to-agents',
  transform: 'prose-pointer',
  found: 'CLAUDE.md asks Claude to read AGENTS.md',
  why: 'A sentence loads nothing, so the rules only arrive if the model chooses to open the file.',
  action: 'The sentence becomes an import.',
};

const REVERSE_POINTER: Problem = {
  id: 'pointer-to-claude',
  transform: 'prose-pointer',
  found: 'AGENTS.md points to CLAUDE.md',
  why: 'Other agents get that line instead of the rules.',
  action: 'The line is removed, and the rules move to AGENTS.md.',
};

function dropReversePointers(run: Run, draft: Draft): void {
  const [shared] = draft.shared;
  // Rules in a private CLAUDE.md do not move, so a pointer to them still serves.
  if (!shared || shared.linksTo || draft.isPrivate) return;
  const { folder } = draft;
  const { path, text } = shared;
  const context = { folder, source: path, targets: [CLAUDE, DOT_CLAUDE].map((name) => child(folder, name)) };
  const droppedBefore = draft.dropped.length;
  const [line] = (['import', 'prose'] as const).flatMap((kind) => dropPointers(draft, shared, context, kind));
  if (line === undefined) return;
  const isOnlyPointer = shared.text.trim() === '';
  if (draft.replaced.length === 0) {
    if (isOnlyPointer) throw missingTarget(path, line, CLAUDE);
    run.left.push(missingTarget(path, line, CLAUDE).note);
    shared.text = text;
    draft.dropped.length = droppedBefore;
    return;
  }
  if (isOnlyPointer && draft.claude.every((document) => document.text.trim() === '')) {
    const reason = 'AGENTS.md and CLAUDE.md only point to each other, so no agent gets any rules.';
    throw new LeftForYou({
      kind: 'no-rules',
      path,
      line,
      reason,
      remedy: 'Look for the rules with `git log -p` on both files.',
    });
  }
  if (isOnlyPointer) draft.works = false;
  draft.findings.push({ problem: REVERSE_POINTER, path, line });
}

/** Sentences that only say "read the other file", in either direction. */
export const prosePointer: Transform = {
  id: 'prose-pointer',
  start: (run: Run) => ({
    folder(draft: Draft): void {
      dropPointersToAgents(draft, 'prose', POINTER);
      dropReversePointers(run, draft);
    },
  }),
};
