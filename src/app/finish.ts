import { CLAUDE } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { uniqueBy } from '../base/collections.ts';
import type { Files } from '../base/files.ts';
import { placeKey } from '../base/messages.ts';
import { child, dirname } from '../base/paths.ts';
import { driftItems } from '../finish/drift.ts';
import { importItems } from '../finish/imports.ts';
import type { Item } from '../finish/item.ts';
import { wasMerged } from '../finish/merged.ts';
import { missingItems } from '../finish/missing.ts';
import { overlapItems } from '../finish/overlaps.ts';
import { misplacedItems, openingItems, referenceItems } from '../finish/references.ts';
import { branchPointOf, commitNamed, lastCommitWith } from '../io/commits.ts';
import type { Scan } from '../io/scanned.ts';
import { stateAt } from '../io/states.ts';
import { sameLineIn } from '../plan/lines.ts';
import { notesOf } from '../report/notes.ts';
import { taskOf } from '../report/task.ts';
import { unlessUnparsable } from '../syntax/text.ts';
import { type Tree, untouchedTree } from '../tree/tree.ts';
import { Migration } from './migration.ts';

export interface Work {
  scan: Scan;
  items: Item[];
  /** Empty where there are no items. */
  task: string;
}

/** The files before the latest changes to the rules. Undefined where a shallow clone does not show them. */
async function earlierFiles(scan: Scan): Promise<Files[] | undefined> {
  const { repository } = scan;
  if (!repository?.head) return [];
  const latest = await lastCommitWith(repository, [AGENTS, CLAUDE]);
  const parent = latest && (await commitNamed(repository, `${latest}^`));
  if (latest && !parent && repository.isShallow) return undefined;
  const commits = new Set([parent, await branchPointOf(repository), repository.head].flatMap((commit) => commit || []));
  return Promise.all([...commits].map(async (commit) => (await stateAt(scan, commit)).snapshot.files));
}

/** A line that holds a folder would hide what else is wrong there, so this plan goes on regardless. */
function driftIn(migration: Migration): Item[] {
  const strict = migration.withOptions({ strict: true, allowDirty: true });
  for (const question of strict.plan.questions.filter(({ kind }) => kind === 'hold' || kind === 'ci-check'))
    strict.answer(question, { choice: 'yes' });
  return driftItems({ plan: strict.plan, tree: strict.tree });
}

/** What a plain migration would change, or has to leave. While it would change files, its other notes are about that. */
function unmigratedIn(migration: Migration): Item[] {
  const { plan, tree } = migration;
  const notes = plan.changes.length > 0 ? plan.leftForYou : notesOf(migration.outcome([], false)).toDo;
  return [
    ...plan.findings.map(({ path, line, words }) => ({ path, line, message: `${words.found}.` })),
    ...notes
      .filter(({ kind }) => kind !== 'below-import')
      .map((note) => ({ ...sameLineIn(note, tree.files, tree.before), message: `${note.reason} ${note.remedy}` })),
  ].map(({ path, line = 1, message }) => ({ kind: 'not-migrated', path, line, message }));
}

function itemsOfFolder(folder: string, tree: Tree, { index }: Scan, earlier: Files[] | undefined): Item[] {
  const path = child(folder, AGENTS);
  const text = tree.text(path);
  if (text === undefined) return [];
  const isMerged = earlier?.some((files) => wasMerged(folder, files, tree.before)) ?? folder === '.';
  const message = earlier ? undefined : 'This clone is shallow, and does not show whether that was so here.';
  const ofText = (): Item[] => [
    ...(isMerged ? overlapItems(path, text) : []),
    ...openingItems(path, text),
    ...importItems(tree, folder, text),
  ];
  return [
    ...(isMerged ? [{ kind: 'merged', path, line: 1, message } as const] : []),
    ...(unlessUnparsable(ofText) ?? []),
    ...misplacedItems(tree, folder, earlier ?? []),
    ...missingItems(tree, path, (ending) => index.hasEnding(ending)),
  ];
}

/** What needs a reader in a folder and below. No record of a migration is read, so it also works in a clone. */
export async function workIn(dir: string): Promise<Work> {
  const migration = await Migration.open(dir, { allowDirty: true });
  const { scan } = migration;
  const tree = untouchedTree(scan.snapshot, migration.plan.options);
  const { folders, isWithinLimits } = tree.scope;
  const earlier = await earlierFiles(scan);
  const references = referenceItems(tree).filter(({ path }) => isWithinLimits(dirname(path)));
  const named = new Set(references.map(placeKey));
  const all = [
    ...unmigratedIn(migration).filter((item) => !named.has(placeKey(item))),
    ...driftIn(migration),
    ...folders.filter(isWithinLimits).flatMap((folder) => itemsOfFolder(folder, tree, scan, earlier)),
    ...references,
  ];
  const items = uniqueBy(all, (item) => `${item.kind} ${placeKey(item)} ${item.message}`);
  return { scan, items, task: items.length > 0 ? taskOf(items, scan.repository?.head, scan.dir) : '' };
}
