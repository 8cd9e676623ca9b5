import { type Document, type Draft, parsing } from '../draft.ts';
import { AGENTS, child, DOT_AGENTS } from '../paths.ts';
import { LeftForYou, type Problem } from '../plan.ts';
import type { PointerContext, PointerKind } from './references.ts';
import { removePointers } from './remove.ts';

export function towardsAgents(draft: Draft, source: string): PointerContext {
  return { folder: draft.folder, source, targets: [AGENTS, DOT_AGENTS].map((name) => child(draft.folder, name)) };
}

/** Takes the pointers out of one document of a draft, and gives their lines. */
export function dropPointers(draft: Draft, document: Document, context: PointerContext, kind: PointerKind): number[] {
  const { text, lines, removed } = parsing(document.path, () => removePointers(document.text, context, kind));
  document.text = text;
  for (const gone of removed) draft.dropped.push({ path: document.path, text: gone, because: 'workaround' });
  return lines;
}

export function missingTarget(path: string, line: number | undefined, name: string): LeftForYou {
  return new LeftForYou({
    kind: 'missing-target',
    path,
    line,
    reason: `It points to ${name}, but this folder has no such file.`,
    remedy: `Restore ${name}, correct the path or delete the line, then run this again.`,
  });
}

/** Takes one kind of pointer to AGENTS.md out of the folder's CLAUDE.md files. */
export function dropPointersToAgents(draft: Draft, kind: PointerKind, problem: Problem): void {
  for (const document of draft.claude) {
    const { path } = document;
    const [line] = dropPointers(draft, document, towardsAgents(draft, path), kind);
    if (line === undefined) continue;
    if (draft.shared.length === 0) throw missingTarget(path, line, AGENTS);
    if (!draft.works) draft.findings.push({ problem, path, line });
  }
}
