import { visibleText } from '../syntax/imports.ts';
import { groupBy, memoize, sum } from './collections.ts';
import { type Files, mountedAt, textAt, withChanges } from './files.ts';
import { type FolderLoad, oncePerShape } from './load/alike.ts';
import { loadClaude } from './load/claude.ts';
import { type ClaudeSetup, setupOf } from './load/claude-setup.ts';
import { CODEX_MAX_BYTES, loadCodex } from './load/codex.ts';
import { NEWEST_MEASURED } from './load/versions.ts';
import { type LoadedFile, withinRepository } from './load/walk.ts';
import { AGENTS, CLAUDE, child, dirname, ownerOf } from './paths.ts';
import type { Place, Plan, Printed } from './plan.ts';
import { type Rule, RuleIndex, readRules } from './rule-index.ts';
import type { Snapshot } from './snapshot.ts';
import { withoutDropped } from './verifier.ts';

const READERS = ['claude-at-root', 'claude-in-subfolder', 'codex'] as const;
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

/** A folder with no settings or rules of its own stands for any subfolder. */
const SUBFOLDER = 'any subfolder';

/** Gives, for a folder, the texts that each reader gets from it. */
function arrivalsIn(
  root: string,
  repository: Files,
  printed: Printed[],
): Record<Reader, (folder: string) => Arrival[]> {
  const files = mountedAt(root, repository);
  const absolute = (path: string): string => (path === '.' ? root : child(root, path));
  const [rootSetup, subfolderSetup] = [root, child(root, SUBFOLDER)].map((cwd) =>
    setupOf(files, { cwd, gitRoot: root, version: NEWEST_MEASURED }),
  ) as [ClaudeSetup, ClaudeSetup];

  const openFile = oncePerShape(rootSetup, (_, folder) => {
    const { loaded } = loadClaude(files, rootSetup, { opened: [child(absolute(folder), AGENTS)], top: root });
    let owner = '.';
    return withinRepository(root, loaded).filter(({ path, via }) => {
      if (via !== 'import') owner = ownerOf(path);
      return owner === folder;
    });
  });
  const printedIn = groupBy(printed, ({ path }) => ownerOf(path));
  const hookOutput = ({ path }: Printed): Arrival => ({
    realPath: path,
    text: visibleText(textAt(repository, path) ?? ''),
  });

  const [whenHidden, whenOpen] = [CLAUDE, undefined].map((hiddenBy) =>
    oncePerShape(subfolderSetup, (_, folder) => {
      const top = absolute(folder);
      return withinRepository(
        root,
        loadClaude(files, { ...subfolderSetup, cwd: child(top, SUBFOLDER) }, { top, hiddenBy }).loaded,
      );
    }),
  ) as [FolderLoad, FolderLoad];
  const isHidden = (folder: string): boolean => folder !== '.' && hides(dirname(folder));
  const startBelow = (folder: string): LoadedFile[] => (isHidden(folder) ? whenHidden : whenOpen)(repository, folder);
  const hides = memoize(
    (folder: string): boolean =>
      isHidden(folder) || startBelow(folder).some(({ via }) => via === 'project' || via === 'local'),
  );

  // Codex has one budget, so a folder gets what those above it leave.
  const startCodex = (folder: string, maxBytes: number): LoadedFile[] =>
    loadCodex(repository, { cwd: folder, maxBytes }).loaded;
  const budgetAt = (folder: string): number => (folder === '.' ? CODEX_MAX_BYTES : budgetBelow(dirname(folder)));
  const budgetBelow = memoize((folder: string): number =>
    Math.max(0, budgetAt(folder) - (startCodex(folder, budgetAt(folder))[0]?.bytes ?? 0)),
  );
  return {
    'claude-at-root': (folder) =>
      (openFile(repository, folder) as Arrival[]).concat(printedIn.get(folder)?.map(hookOutput) ?? []),
    'claude-in-subfolder': startBelow,
    codex: (folder) => startCodex(folder, budgetAt(folder)),
  };
}

/** The rules of one file as it arrives. */
interface Read {
  path: string;
  rules: Rule[];
}

/** Who reads what, before and after a plan, according to the load model. */
export function reachOf({ root, files }: Snapshot, { changes, folders, printed, dropped }: Plan): Reach[] {
  const before = arrivalsIn(root, files, printed);
  const after = arrivalsIn(
    root,
    withChanges(files, new Map(changes.map((change) => [change.path, change]))),
    printed.filter(({ isRemoved }) => !isRemoved),
  );
  const drops = groupBy(dropped, ({ path }) => path);
  const reaches = READERS.map(
    (reader): Reach => ({ reader, before: 0, after: 0, gained: 0, noLongerTwice: 0, lost: 0, lostAt: [] }),
  );
  const isOnlyAName = ({ firstLine }: Rule): boolean =>
    !firstLine.includes(' ') && /^@|(?:AGENTS|CLAUDE)\.md$/.test(firstLine);

  for (const folder of folders) {
    const rulesOf = memoize((text: string) => readRules(text).filter((rule) => !isOnlyAName(rule)));
    const read = (arrivals: Arrival[]): Read[] =>
      arrivals
        .map(({ realPath: path, text }) => {
          const gone = drops.get(path);
          return { path, rules: rulesOf(gone ? withoutDropped(text, gone) : text) };
        })
        .filter(({ rules }) => rules.length > 0);
    for (const reach of reaches) tally(reach, read(before[reach.reader](folder)), read(after[reach.reader](folder)));
  }
  return reaches;
}

function tally(reach: Reach, before: Read[], after: Read[]): void {
  // A file that arrives before and after with the same text needs no comparing.
  const old = before.filter(({ rules }) => !after.some((read) => read.rules === rules));
  const fresh = after.filter(({ rules }) => !before.some((read) => read.rules === rules));
  let lost = old;
  if (
    after.length === 0
      ? old.length <= 1
      : old.length === 0 && fresh.length <= 1 && before.length + fresh.length === after.length
  ) {
    reach.before += ruleCount(before);
    reach.after += ruleCount(after);
    reach.gained += ruleCount(fresh);
    reach.lost += ruleCount(old);
  } else {
    const [was, is] = [arrivalCounts(before), arrivalCounts(after)];
    const index = new RuleIndex(after.flatMap(({ rules }) => rules));
    lost = old.map(({ path, rules }) => ({
      path,
      rules: rules.filter((rule) => !is.has(rule.key) && !index.has(rule)),
    }));
    reach.before += was.size;
    reach.after += is.size;
    reach.lost += arrivalCounts(lost).size;
    for (const [key, times] of is) {
      if (!was.has(key)) reach.gained += 1;
      else if (times === 1 && (was.get(key) ?? 0) > 1) reach.noLongerTwice += 1;
    }
  }
  const first = lost.find(({ rules }) => rules.length > 0);
  if (first?.rules[0])
    reach.lostAt.push({ path: first.path, line: first.rules[0].line, text: first.rules[0].firstLine });
}

function ruleCount(reads: Read[]): number {
  return sum(reads.map(({ rules }) => rules.length));
}

function arrivalCounts(reads: Read[]): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { rules } of reads)
    for (const key of new Set(rules.map((rule) => rule.key))) counts.set(key, (counts.get(key) ?? 0) + 1);
  return counts;
}
