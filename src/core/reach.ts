import { visibleText } from '../syntax/imports.ts';
import { append, groupBy, memoize } from './collections.ts';
import { type Files, inRepository, mountedAt, textAt, withChanges } from './files.ts';
import { loadClaude } from './load/claude.ts';
import { setupOf } from './load/claude-setup.ts';
import { loadCodex } from './load/codex.ts';
import { NEWEST_MEASURED } from './load/versions.ts';
import type { LoadedFile } from './load/walk.ts';
import { AGENTS, child, ownerOf, resolve } from './paths.ts';
import type { Place, Plan } from './plan.ts';
import { type Rule, RuleIndex, readRules } from './rule-index.ts';
import type { Snapshot } from './snapshot.ts';
import { withoutDropped } from './verifier.ts';

export const READERS = ['claude-at-root', 'claude-in-subfolder', 'codex'] as const;
export type Reader = (typeof READERS)[number];

/** How many rules (paragraphs, list items, table rows, code blocks) one kind of start gets, over all folders. */
export interface Reach {
  reader: Reader;
  before: number;
  after: number;
  gained: number;
  noLongerTwice: number;
  lost: number;
  /** The first rule that would stop arriving, for each folder that has one. */
  lostAt: (Place & { text: string })[];
}

type Arrival = Pick<LoadedFile, 'realPath' | 'text'>;

/** For each folder, the texts that a reader gets from it. */
function arrivals(
  reader: Reader,
  snapshot: Snapshot,
  repository: Files,
  folders: string[],
  printed: string[],
): Map<string, Arrival[]> {
  const { root } = snapshot;
  const files = mountedAt(root, repository);
  const absolute = (path: string): string => (path === '.' ? root : child(root, path));
  const found = new Map<string, Arrival[]>();
  const collect = (loaded: LoadedFile[], only?: string): void => {
    let owner = '.';
    for (const file of loaded) {
      if (file.via !== 'import') owner = ownerOf(inRepository(root, file.path));
      if (only === undefined || owner === only) append(found, owner, file);
    }
  };
  const start = { gitRoot: root, version: NEWEST_MEASURED };
  if (reader === 'codex') {
    for (const folder of folders) collect(loadCodex(files, { cwd: absolute(folder), gitRoot: root }).loaded, folder);
  } else if (reader === 'claude-at-root') {
    const opened = folders.map((folder) => child(absolute(folder), AGENTS));
    collect(loadClaude(files, setupOf(files, { ...start, cwd: root }), { opened, top: root }).loaded);
    for (const path of printed)
      append(found, ownerOf(path), { realPath: absolute(path), text: visibleText(textAt(repository, path) ?? '') });
  } else {
    // A folder with no settings or rules of its own stands for any subfolder.
    const plain = 'any subfolder';
    const setup = setupOf(files, { ...start, cwd: resolve(root, plain) });
    for (const folder of folders)
      collect(loadClaude(files, { ...setup, cwd: child(absolute(folder), plain) }, { top: root }).loaded, folder);
  }
  return found;
}

/** Who reads what, before and after a plan, according to the load model. */
export function reachOf(snapshot: Snapshot, plan: Plan): Reach[] {
  const after = withChanges(snapshot.files, new Map(plan.changes.map((change) => [change.path, change])));
  const printed = (paths: Plan['printed']): string[] => paths.map(({ path }) => path);
  const sides = READERS.map((reader) => ({
    reach: { reader, before: 0, after: 0, gained: 0, noLongerTwice: 0, lost: 0, lostAt: [] } as Reach,
    before: arrivals(reader, snapshot, snapshot.files, plan.folders, printed(plan.printed)),
    after: arrivals(reader, snapshot, after, plan.folders, printed(plan.printed.filter(({ isRemoved }) => !isRemoved))),
  }));
  const drops = groupBy(plan.dropped, ({ path }) => path);

  for (const folder of plan.folders) {
    const rulesOf = memoize((text: string) =>
      readRules(text).filter((rule) => !/^(?:@\S+|\S*(?:AGENTS|CLAUDE)\.md)$/.test(rule.firstLine)),
    );
    const read = (files: Arrival[] = []): { path: string; rules: Rule[] }[] =>
      files.map(({ realPath, text }) => {
        const path = inRepository(snapshot.root, realPath);
        const dropped = drops.get(path);
        return { path, rules: rulesOf(dropped ? withoutDropped(text, dropped) : text) };
      });
    for (const { reach, ...side } of sides) tally(reach, read(side.before.get(folder)), read(side.after.get(folder)));
  }
  return sides.map(({ reach }) => reach);
}

function arrivalCounts(files: { rules: Rule[] }[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { rules } of files)
    for (const key of new Set(rules.map((rule) => rule.key))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}

function tally(reach: Reach, before: { path: string; rules: Rule[] }[], after: { rules: Rule[] }[]): void {
  const [was, is] = [arrivalCounts(before), arrivalCounts(after)];
  const index = new RuleIndex(after.flatMap(({ rules }) => rules));
  const lost = before.flatMap(({ path, rules }) =>
    rules.filter((rule) => !is.has(rule.key) && !index.has(rule)).map((rule) => ({ path, rule })),
  );
  reach.before += was.size;
  reach.after += is.size;
  for (const [key, count] of is) {
    if (!was.has(key)) reach.gained += 1;
    else if (count === 1 && (was.get(key) ?? 0) > 1) reach.noLongerTwice += 1;
  }
  reach.lost += new Set(lost.map(({ rule }) => rule.key)).size;
  const [first] = lost;
  if (first) reach.lostAt.push({ path: first.path, line: first.rule.line, text: first.rule.firstLine });
}
