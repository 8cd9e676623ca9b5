// The items that a strict plan finds. Its changes are not made, so all lines are those of the files as they are.
import { otherAgentOf } from '../agents/index.ts';
import { textOf } from '../base/files.ts';
import { placeKey } from '../base/messages.ts';
import { driftOf } from '../plan/drift.ts';
import type { Planned } from '../plan/plan.ts';
import type { DriftKind } from '../tree/accepted.ts';
import { fileOfText, type Question } from '../tree/questions.ts';
import type { Tree } from '../tree/tree.ts';
import type { Item, ItemKind } from './item.ts';

function conflictItems(question: Question, { before }: Tree): Item[] {
  return question.places.map((place) => ({
    kind: 'conflict',
    path: place.path,
    line: place.line ?? 1,
    message: question.why,
    quotes: question.texts.flatMap((text, at) => {
      if (text === '') return [];
      const path = fileOfText({ ...question, places: [place] }, at);
      const index = (textOf(before.entry(path)) ?? '')
        .split('\n')
        .findIndex((line) => line.trim() === text.split('\n')[0]?.trim());
      return { path, line: index + 1 || undefined, text };
    }),
  }));
}

const kindOf = (kind: DriftKind): ItemKind => (kind === 'dangling' ? 'missing' : kind);

/** `planned` is strict. */
export function driftItems(planned: Planned): Item[] {
  const conflicts = planned.plan.questions
    // Between two files of other agents, it only arises once they are merged.
    .filter(({ kind, variants }) => kind === 'conflict' && !otherAgentOf(variants?.[0]?.path ?? ''))
    .flatMap((question) => conflictItems(question, planned.tree));
  const inConflict = new Set(conflicts.map(placeKey));
  const others = driftOf(planned)
    .filter((found) => found.kind !== 'not-migrated' && found.mendedBy !== 'ask' && !inConflict.has(placeKey(found)))
    .map(({ kind, path, line, message }) => ({ kind: kindOf(kind), path, line, message }));
  return [...conflicts, ...others];
}
