// The trailers with which a migration's own commit passes an audit.

import { uniqueBy } from '../base/collections.ts';
import type { Planned } from '../plan/plan.ts';
import type { Reach } from '../plan/reach.ts';
import type { Question } from '../tree/questions.ts';
import { CHOICES } from '../tree/questions.ts';
import { auditOf, isFailing } from './audit.ts';
import type { State } from './holdings.ts';
import { trailerOf } from './trailers.ts';

/** Only where the run reports a loss, or the user has chosen one. The verifier lets nothing else go. */
export function trailersOf({ plan, tree }: Planned, reach: readonly Reach[]): string[] {
  const isChosen = (question: Question): boolean => tree.answerTo(question).choice !== CHOICES[question.kind][0];
  const answered = new Set(
    [...plan.accounts].filter(([, { questions }]) => questions.some(isChosen)).map(([folder]) => folder),
  );
  const unreached = new Set(
    reach.flatMap(({ reader, lostAt }) => (reader.isBelowRoot ? [] : lostAt.map(({ folder }) => folder))),
  );
  if (answered.size + unreached.size === 0) return [];
  const isAudited = (folder: string): boolean => answered.has(folder) || unreached.has(folder);
  const [before, after] = [tree.before, tree.files].map((files) => ({ tree, files })) as [State, State];
  const { rules } = auditOf(before, after, { isAudited, changed: [], reasons: new Map() });
  const dropped = rules.filter((rule) => isFailing(rule) && tree.snapshot.tracking(rule.path) === 'tracked');
  return uniqueBy(dropped, ({ id }) => id).map(({ id, fate, path, line }) =>
    trailerOf(
      id,
      `The rule that was at ${path}:${line} ${fate === 'unreached' ? 'no longer reaches every agent that got it' : 'gave way to another version'}`,
    ),
  );
}
