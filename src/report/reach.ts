import { groupBy } from '../base/collections.ts';
import type { Note } from '../base/messages.ts';
import type { Reach } from '../plan/reach.ts';
import { counted, grouped, listed, quoted } from '../syntax/text.ts';
import type { Scope } from '../tree/scope.ts';

function shareWords({ before, after, lost, missing, twice, noLongerTwice }: Reach): string {
  const amount = missing > 0 ? `${grouped(after)} of the ${counted(after + missing, 'rule')}` : counted(after, 'rule');
  const change =
    after === before
      ? lost > 0
        ? 'as many as before'
        : 'as before'
      : `${after > before ? 'up' : 'down'} from ${grouped(before)}`;
  const repeats =
    twice > 0
      ? `; it reads ${grouped(twice)} of them twice`
      : noLongerTwice > 0
        ? '; it no longer reads any twice'
        : '';
  return `${amount}, ${change}${repeats}`;
}

/** Who gets how many rules. The agents that fare alike, beyond the first two, share a row. */
export function sharesOf(reach: readonly Reach[]): [who: string, share: string][] {
  const rows = reach.filter(({ reader }) => !reader.isBelowRoot);
  if (rows.every(({ before, after }) => before + after === 0)) return [];
  return [...groupBy(rows, (row) => (rows.indexOf(row) < 2 ? row : shareWords(row))).values()].flatMap((same) =>
    same
      .slice(0, 1)
      .map((row): [string, string] => [same.map(({ reader }) => reader.name).join(', '), shareWords(row)]),
  );
}

/** For each reader that would lose rules: which, where, and the remedy. */
export function reachNotices(reach: readonly Reach[], { startsBelow }: Scope): Note[] {
  return reach.flatMap(({ reader, lost, lostAt }) => {
    const [first] = lostAt;
    if (!first) return [];
    const where = lostAt.length > 1 ? ` in ${counted(lostAt.length, 'folder')}` : '';
    const which = `${counted(lost, 'rule')}${where}, ${lost > 1 ? 'such as ' : ''}${quoted(first.text)},`;
    const starts = listed([...new Set(lostAt.flatMap(({ folder }) => startsBelow(folder)))], 5);
    return { kind: `lost-${reader.id}`, path: first.path, line: first.line, ...reader.loss({ which, starts }) };
  });
}
