import { Cancelled, Refusal } from '../core/plan.ts';
import { git } from '../io/git.ts';
import { type Journal, readJournal, stateFolderOf } from '../io/journal.ts';
import { clearLocksOfKilledRun, refuseToDestroyLaterWork } from '../io/later-work.ts';
import { withLock } from '../io/lock.ts';
import { findRepository, realFolder, shortRef } from '../io/repository.ts';
import { restore } from '../io/restore.ts';
import { counted } from '../syntax/text.ts';
import { jsonLine } from '../ui/json.ts';
import { listed } from '../ui/outcome.ts';
import { Screen } from '../ui/screen.ts';

export interface UndoFlags {
  yes?: boolean;
  json?: boolean;
}

async function askToUndo({ state, startedAt, files, git: record }: Journal): Promise<void> {
  if (!process.stdin.isTTY || !process.stderr.isTTY)
    throw new Refusal('There is a run to undo, but no terminal to ask in.', 'Add --yes.');
  const screen = new Screen(process.stderr);
  screen.say(
    `The run of ${new Date(startedAt).toLocaleString()}${state === 'writing' ? ', which was cut off,' : ''} changed ${listed(
      files.map(({ path }) => path),
      4,
    )}.`,
  );
  const { confirm } = await import('../ui/prompts.ts');
  if (
    !(await confirm(
      `Restore ${counted(files.length, 'file')}${record?.branch ? ` and remove the branch ${record.branch}` : ''}?`,
    ))
  )
    throw new Cancelled();
}

/** Reverses the last run. Gives the exit code. */
export async function undo(dir: string, flags: UndoFlags): Promise<number> {
  const folder = realFolder(dir);
  const found = await findRepository(folder);
  const root = found?.root ?? folder;
  const stateFolder = stateFolderOf(root, found);
  const screen = new Screen(process.stdout);
  const journal = readJournal(stateFolder);
  if (!journal) {
    if (flags.json) process.stdout.write(jsonLine({ status: 'nothing-to-do', root, files: [] }));
    else screen.say('Nothing to undo: no run is recorded here.');
    return 0;
  }
  if (!flags.yes) {
    await refuseToDestroyLaterWork(root, found, journal);
    await askToUndo(journal);
  }
  const { branch, ref } = journal.git ?? {};
  await withLock(stateFolder, async () => {
    if (readJournal(stateFolder)?.startedAt !== journal.startedAt)
      throw new Refusal('Another run has come in between.', 'Run undo again.');
    if (found && journal.state === 'writing') await clearLocksOfKilledRun(found, journal);
    const repository = await findRepository(root);
    await refuseToDestroyLaterWork(root, repository, journal);
    await restore(root, stateFolder, journal).catch((error: Error) => {
      throw new Refusal(`Undo could not finish: ${error.message}`, 'Fix that, then run undo again.', true);
    });
    // The first branch has new commits, so going back to it is a real checkout. If that fails, HEAD stays detached.
    const wasOnOurs = branch && repository?.ref === `refs/heads/${branch}`;
    if (wasOnOurs && ref && !(await findRepository(root))?.ref)
      await git(root, ['switch', '--quiet', '--no-guess', shortRef(ref)], { accept: [1, 128] });
  });
  if (flags.json)
    process.stdout.write(jsonLine({ status: 'undone', root, files: journal.files.map(({ path }) => path), branch }));
  else
    screen.say(
      `Restored ${counted(journal.files.length, 'file')}${branch ? ` and removed the branch ${branch}` : ''}.`,
      { style: 'green' },
    );
  return 0;
}
