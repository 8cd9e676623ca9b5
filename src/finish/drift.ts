// The items that a strict plan finds. Its changes are not made, so all lines are those of the files as they are.
import { otherAgentOf } from '../agents/index.ts';
import { AGENTS } from '../agents/shared.ts';
import { textAt } from '../base/files.ts';
import { placeKey } from '../base/messages.ts';
import { child, dirname } from '../base/paths.ts';
import { driftOf } from '../plan/drift.ts';
import type { Planned } from '../plan/plan.ts';
import { lineAt, withLineEnd } from '../syntax/text.ts';
import type { DriftKind } from '../tree/accepted.ts';
import { folderOfRules } from '../tree/agent-files.ts';
import type { Question } from '../tree/questions.ts';
import type { Tree } from '../tree/tree.ts';
import type { Item, ItemKind } from './item.ts';

function conflictItems(question: Question, tree: Tree): Item[] {
  const { before } = tree;
  const folderOf = (path: string): string => folderOfRules(tree, path) ?? dirname(path);
  return question.places.map((place) => ({
    kind: 'conflict',
    path: place.path,
    line: place.line ?? 1,
    message: question.why,
    quotes: question.texts.flatMap((text, at) => {
      if (text === '') return [];
      const path = at % 2 === 0 ? (question.variants?.[0]?.path ?? child(folderOf(place.path), AGENTS)) : place.path;
      const whole = withLineEnd(textAt(before, path) ?? '', '\n');
      const wanted = withLineEnd(text, '\n').trim();
      const offset = [wanted, wanted.split('\n')[0] ?? ''].map((part) => whole.indexOf(part)).find((one) => one !== -1);
      return { path, line: offset === undefined ? undefined : lineAt(whole, offset), text };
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
