import type { Arrival, Checkout, Reader } from '../agents/agent.ts';
import { claude } from '../agents/claude/index.ts';
import { codex } from '../agents/codex/index.ts';
import { type Files, withLinksAsText } from '../base/files.ts';
import type { Location } from '../base/messages.ts';
import { dirname } from '../base/paths.ts';
import { printedByHooks } from '../tooling/hooks/context-hooks.ts';
import { agentFilesOf, agentsInUse, folderOfRules } from '../tree/agent-files.ts';
import type { Change, Tree } from '../tree/tree.ts';
import type { Planned } from './plan.ts';
import { type Standing, standingFinder } from './standing.ts';
import { FolderTrace, type TracedRule } from './trace.ts';

/** How many rules one kind of start gets, over all folders. */
export interface Reach {
  reader: Reader;
  before: number;
  after: number;
  gained: number;
  lost: number;
  /** The rules that some other start gets after the run, and this one does not. */
  missing: number;
  twiceBefore: number;
  twice: number;
  noLongerTwice: number;
  /** The first rule that would stop arriving, where it stands after the run, for each folder that has one. */
  lostAt: (Location & { text: string; folder: string })[];
}

type Counts = Omit<Reach, 'reader' | 'lostAt'>;

function noCounts(): Counts {
  return { before: 0, after: 0, gained: 0, lost: 0, missing: 0, twiceBefore: 0, twice: 0, noLongerTwice: 0 };
}

type Arrivals = (folder: string) => Arrival[] | undefined;
/** One folder's part of a row. */
interface Share {
  counts: Counts;
  firstLost?: TracedRule;
}

/** What some arrivals bring of a folder that has `total` rules. */
function shareOf(trace: FolderTrace, before: Arrival[], after: Arrival[], total: number): Share {
  const counts = noCounts();
  const seen: TracedRule['tally'][] = [];
  for (const { path, cutAt = Infinity } of after)
    for (const { line, tally } of trace.after(path)) {
      if (line >= cutAt) break;
      if (tally.after === 0) seen.push(tally);
      tally.after += 1;
    }
  counts.missing = total - seen.length;
  let firstLost: TracedRule | undefined;
  for (const { path, cutAt = Infinity } of before) {
    const { rules, becomes } = trace.before(path);
    for (let at = 0; (rules[at]?.line ?? Infinity) < cutAt; at += 1) {
      const rule = becomes[at];
      if (!rule) {
        counts.before += 1;
        continue;
      }
      const { tally } = rule;
      if (tally.before + tally.after === 0) seen.push(tally);
      if (tally.after === 0) firstLost ??= rule;
      tally.before += 1;
    }
  }
  for (const tally of seen) {
    if (tally.before > 0) counts.before += 1;
    else counts.gained += 1;
    if (tally.after > 0) counts.after += 1;
    else counts.lost += 1;
    if (tally.before > 1) counts.twiceBefore += 1;
    if (tally.after > 1) counts.twice += 1;
    if (tally.before > 1 && tally.after === 1) counts.noLongerTwice += 1;
    tally.before = tally.after = 0;
  }
  return { counts, firstLost };
}

function addTo(reach: Reach, folder: string, { counts, firstLost }: Share): void {
  for (const name in counts) reach[name as keyof Counts] += counts[name as keyof Counts];
  if (firstLost) reach.lostAt.push({ path: firstLost.path, line: firstLost.line, text: firstLost.firstLine, folder });
}

export function checkoutOf(tree: Tree, files: Files): Checkout {
  const { startsBelow } = tree.scope;
  const folders = [...new Set([...tree.scope.folders, ...agentFilesOf(tree).keys()])];
  const folderOf = (path: string): string => folderOfRules(tree, path) ?? tree.scope.homeOf(dirname(path));
  const { root } = tree.snapshot;
  return { root, files, folders, startsBelow, folderOf, printedByHooks: printedByHooks(tree, files) };
}

/** A pointer in another agent's file is no rule. What is left of a file with rules is still counted as it was. */
function withoutPointers(tree: Tree, files: Files): (arrivals: Arrivals) => Arrivals {
  const standings = [...agentFilesOf(tree).values()]
    .flat()
    .filter(({ path }) => files.entry(path))
    .map(standingFinder(tree, files));
  const hadRules = ({ file }: Standing): boolean =>
    tree.changes.get(file.path)?.before?.kind === 'file' && standingFinder(tree, tree.before)(file).rules > 0;
  const pointers = new Set(
    standings.filter((one) => one.kind === 'pointer' && !hadRules(one)).map(({ file }) => file.path),
  );
  return (arrivals: Arrivals): Arrivals =>
    pointers.size === 0 ? arrivals : (folder: string) => arrivals(folder)?.filter(({ path }) => !pointers.has(path));
}

function reachBy(
  { plan: { accounts }, tree }: Planned,
  arrivalsOf: (reader: Reader, checkout: Checkout) => Arrivals,
): Reach[] {
  const old = checkoutOf(tree, tree.before);
  const now = checkoutOf(tree, tree.files);
  const was = withoutPointers(tree, old.files);
  const is = withoutPointers(tree, now.files);
  const rows = [claude, codex, ...agentsInUse(tree)]
    .flatMap(({ readers }) => readers)
    .map((reader) => ({
      reach: { reader, ...noCounts(), lostAt: [] },
      before: was(arrivalsOf(reader, old)),
      after: is(arrivalsOf(reader, now)),
    }));
  for (const folder of now.folders) {
    const trace = new FolderTrace(tree, accounts.get(folder)?.fates ?? []);
    const arrivals = rows.map(({ after }) => after(folder));
    const total = trace.countIn(new Set(arrivals.flatMap((own = []) => own.map(({ path }) => path))));
    rows.forEach(({ reach, before }, at) => {
      if (arrivals[at]) addTo(reach, folder, shareOf(trace, before(folder) ?? [], arrivals[at], total));
    });
  }
  return rows.map(({ reach }) => reach);
}

/** Who reads what, before and after a plan: the fates, seen through each agent's load model. */
export function reachOf(planned: Planned): Reach[] {
  return reachBy(planned, (reader, checkout) => reader.arrivalsIn(checkout));
}

/** The same where git writes each link as a text file, for a plan that adds or removes links. `usual` is its reach. */
export function reachWithoutSymlinks(planned: Planned, usual: readonly Reach[]): Reach[] {
  const changesLink = ({ folder, before, after }: Change): boolean =>
    folder !== undefined && (before?.kind === 'link') !== (after?.kind === 'link');
  if (usual.length === 0 || !planned.plan.changes.some(changesLink)) return [];
  const rows = reachBy(planned, (reader, checkout) => {
    const arrivals = reader.arrivalsIn({ ...checkout, files: withLinksAsText(checkout.files) });
    return (folder) => arrivals(folder)?.filter(({ path }) => checkout.files.entry(path)?.kind !== 'link');
  });
  // The first row shows what the stubs are for; the others are only given where links make a difference.
  return rows.flatMap((row, at) => {
    const { before, after, missing } = usual[at] as Reach;
    const differs = at === 0 || before !== row.before || after !== row.after;
    return differs ? { ...row, missing: missing + after - row.after } : [];
  });
}
