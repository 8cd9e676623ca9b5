import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { groupBy } from '../base/collections.ts';
import { COMMIT_FILES, setIndexEntries } from './commit.ts';
import { git, gitFields, nulTerminated } from './git.ts';
import { GitIndex } from './git-index.ts';
import { createdBranchOf, discardJournal, type Indexed, isSameState, type Journal } from './journal.ts';
import { shortRef } from './repository.ts';
import { diskStateOf, putFile, removeEmptyFolders, removeTemporary } from './write.ts';

/** What a run keeps in the state folder only while it writes. */
export const SCRATCH_FILES = { ...COMMIT_FILES, indexLock: `${COMMIT_FILES.index}.lock`, reserve: 'reserve' };

export async function commitAt(root: string, name: string): Promise<string | undefined> {
  return (
    (await git(root, ['rev-parse', '--quiet', '--verify', `${name}^{commit}`], { accept: [1] })).trim() || undefined
  );
}

export function indexedAs(index: GitIndex, path: string): string | null {
  const entry = index.get(path);
  return entry ? `${entry.mode} ${entry.oid}` : null;
}

/** Puts back the index entries, and the files that only a commit hook wrote. */
async function restoreIndex(root: string, head: string, { files, hookFiles = [] }: Journal): Promise<void> {
  const current = await GitIndex.read(root);
  const edited = new Set(hookFiles.length > 0 ? await gitFields(root, ['ls-files', '--modified', '-z']) : []);
  const untouched = hookFiles.filter(({ path, index }) => indexedAs(current, path) === index.after);
  const entries = [...files, ...untouched].flatMap(({ path, index }) => (index ? { path, ...index } : []));
  const marked = (mark: NonNullable<Indexed['marks']>[number]): string[] =>
    entries.filter(({ marks }) => marks?.includes(mark)).map(({ path }) => path);
  const stale = entries.filter(
    ({ path, before, marks }) => marks?.includes('intent-to-add') || before !== indexedAs(current, path),
  );
  await setIndexEntries(
    root,
    head,
    stale.map(({ path, before, marks }) => [path, marks?.includes('intent-to-add') ? null : before]),
  );
  const input = nulTerminated(marked('intent-to-add').map((path) => `:(literal)${path}`));
  await git(root, ['add', '--intent-to-add', '--force', '--pathspec-from-file=-', '--pathspec-file-nul'], { input });
  await git(root, ['update-index', '--assume-unchanged', '-z', '--stdin'], {
    input: nulTerminated(marked('assume-unchanged')),
  });

  const hooks = groupBy(
    untouched.filter(({ path, isHooks }) => isHooks && !edited.has(path)),
    ({ index }) => index.before !== null,
  );
  for (const { path } of hooks.get(false) ?? []) await putFile(root, path, null);
  await git(root, ['checkout-index', '--force', '-u', '-z', '--stdin'], {
    input: nulTerminated((hooks.get(true) ?? []).map(({ path }) => path)),
  });
}

/** Puts back the files, the index, HEAD and the branches. It can be cut off and run again. */
export async function restore(root: string, stateFolder: string, journal: Journal): Promise<void> {
  // Without its message file, a `git commit` that outlived a killed run cannot finish.
  for (const name of Object.values(SCRATCH_FILES)) rmSync(join(stateFolder, name), { force: true });
  for (const { path } of journal.files) removeTemporary(root, path);
  // Deletions come first, as they make room.
  for (const { path, before } of journal.files.toSorted(
    (a, b) => Number(a.before !== null) - Number(b.before !== null),
  )) {
    if (!isSameState(diskStateOf(root, path), before)) await putFile(root, path, before);
  }
  removeEmptyFolders(root, journal.createdFolders);

  if (journal.git) {
    const { head, ref, branch } = journal.git;
    await restoreIndex(root, head, journal);
    const ours = createdBranchOf(journal) && `refs/heads/${branch}`;
    if (branch && ref && !ours) await git(root, ['update-ref', '-m', 'migrate-agents-md: undo', ref, head]);
    if (ours && (await git(root, ['symbolic-ref', '--quiet', 'HEAD'], { accept: [1] })).trim() === ours) {
      const reason = ['-m', `checkout: moving from ${branch} to ${ref ? shortRef(ref) : head}`];
      // A branch that has moved on since no longer matches these files.
      const isStillThere = ref && (await commitAt(root, ref)) === head;
      await git(
        root,
        isStillThere ? ['symbolic-ref', ...reason, 'HEAD', ref] : ['update-ref', ...reason, '--no-deref', 'HEAD', head],
      );
    }
    if (ours && (await commitAt(root, ours))) await git(root, ['update-ref', '-d', ours]);
  }
  discardJournal(stateFolder, journal);
}
