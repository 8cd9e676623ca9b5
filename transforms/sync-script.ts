import { memoize } from '../src/core/collections.ts';
import { searchableTextOf, textOf, withChanges } from '../src/core/files.ts';
import { AGENTS, basename, CLAUDE, child, DOT_CLAUDE, isOutside, isWithin, ownerOf } from '../src/core/paths.ts';
import type { Note, Place, Problem } from '../src/core/plan.ts';
import { questionOf } from '../src/core/questions.ts';
import type { Run } from '../src/core/run.ts';
import type { Act, Callee, Copy, Step } from '../src/core/scripts/acts.ts';
import { codeLines } from '../src/core/scripts/kinds.ts';
import { callerOfTask, matching, noteStaleDocs, usersOf } from '../src/core/scripts/users.ts';
import { isInstructionFile, UNKNOWN } from '../src/core/scripts/values.ts';
import type { FileSteps } from '../src/core/sync/host.ts';
import { isOtherAgentsFile, isSync } from '../src/core/sync/judge.ts';
import { Sweep } from '../src/core/sync/sweep.ts';
import type { Transform } from '../src/core/transform.ts';

const SYNC: Problem = {
  id: 'sync-command',
  transform: 'sync-script',
  found: 'A command copies or links one instruction file onto the other',
  why: 'The next time it ran, it would undo the migration, or replace all the rules with the stub.',
  action: 'It is removed, with whatever only existed to call it.',
};

const COMMITS = /\bgit (?:commit|push)\b|create-pull-request|auto-commit|add-and-commit/;
const LIFECYCLE = /^(?:pre|post)\w+$|^(?:prepare|install)$/;

class SyncScripts {
  private readonly run: Run;
  private readonly changed: Set<string | undefined>;

  constructor(run: Run) {
    this.run = run;
    this.changed = new Set([...run.changes.values()].map(({ folder }) => folder));
  }

  /** The folders that a path's folder stands for. Where a script does not tell, those that look like its work. */
  private readonly foldersOf = memoize((folder: string): string[] => {
    const { run } = this;
    const text = (own: string, name: string): string | undefined => textOf(run.follow(child(own, name)).entry);
    const endAlike = (own: string): boolean => {
      const [agents, claude] = [AGENTS, CLAUDE].map((name) => text(own, name)?.trimEnd());
      return Boolean(agents && claude && (agents.endsWith(claude.slice(-200)) || claude.endsWith(agents.slice(-200))));
    };
    if (folder.includes(UNKNOWN)) return run.folders.filter(endAlike);
    if (isOutside(folder)) return [];
    const found = matching(
      child(folder, AGENTS),
      run.folders.map((own) => child(own, AGENTS)),
    );
    return found.map(ownerOf);
  });

  /** Everyone's checkout gets the folder's rules through a stub, or natively, with no help from a script. */
  private readonly worksAlone = memoize((folder: string): boolean => {
    const { run } = this;
    if (run.options.layout === 'native' && this.changed.has(folder) && !run.after.entry(child(folder, CLAUDE)))
      return true;
    const isCommitted = (path: string): boolean =>
      run.changes.get(path)?.tracked ?? run.snapshot.tracking(path) === 'tracked';
    return run
      .loadedFrom(folder, run.after)
      .some(
        ({ path, from }) =>
          basename(path) === AGENTS &&
          from !== undefined &&
          run.after.entry(run.follow(from, run.after).path)?.kind === 'file' &&
          isCommitted(run.follow(from, run.after).path) &&
          isCommitted(path),
      );
  });

  private readonly isSettled = (pattern: string): boolean => {
    const folders = this.foldersOf(pattern);
    return (
      folders.length > 0 &&
      folders.every(this.worksAlone) &&
      folders.some((folder) => this.run.scope.isWithinLimits(folder) || this.changed.has(folder))
    );
  };

  /** Keeps the folders that this run would change as they are, and says why. */
  private hold(folders: string[], note: Note): void {
    const { run } = this;
    for (const folder of folders) {
      if (this.changed.has(folder) && !run.held.has(folder)) run.held.set(folder, note);
      else if (note.kind === 'sync' && run.scope.isWithinLimits(folder) && this.worksAlone(folder)) run.left.push(note);
    }
  }

  /** The folders of a path in which this run changes that file, or the CLAUDE.md whose text would be lost with it. */
  private changedAt(path: string): string[] {
    const names = [basename(path), CLAUDE, DOT_CLAUDE];
    return this.foldersOf(ownerOf(path)).filter((folder) =>
      names.some((name) => this.run.changes.has(child(folder, name))),
    );
  }

  private holdForSync(place: Place, to: string, why?: string): void {
    const reason = `This command copies or links one of AGENTS.md and CLAUDE.md onto the other, which would undo the migration${why ? `. It is not removed, because ${why}` : ''}.`;
    this.hold(this.foldersOf(ownerOf(to)), {
      kind: 'sync',
      ...place,
      reason,
      remedy: 'Remove the command, then run this again.',
    });
  }

  /** A command that writes an instruction file from something else, or something else from CLAUDE.md. */
  private holdForWrite(place: Place, { from, to: written, text }: Copy): void {
    const { run } = this;
    const code = codeLines(searchableTextOf(run.snapshot.files.entry(place.path)) ?? '');
    const namesBoth = [AGENTS, CLAUDE].every((name) => code.some((line) => line.text.includes(name)));
    // Where the script does not tell which of several names it writes, it may be either.
    const isVague =
      basename(written).includes(UNKNOWN) &&
      namesBoth &&
      (isInstructionFile(from) || /(?:AGENTS|CLAUDE)\.md/.test(written));
    const to = isVague
      ? child(isInstructionFile(from) ? ownerOf(from) : UNKNOWN, basename(from) === AGENTS ? CLAUDE : AGENTS)
      : written;
    if (isInstructionFile(to) && !isOutside(to) && (namesBoth || !to.includes(UNKNOWN))) {
      // A script that writes the very stub does no harm, nor one that writes an AGENTS.md which gains nothing here.
      const isHarmless = (folder: string): boolean =>
        basename(to) === CLAUDE
          ? text !== undefined && text.trim() === textOf(run.after.entry(child(folder, CLAUDE)))?.trim()
          : !namesBoth && !run.changes.has(child(folder, AGENTS));
      const remedy =
        'Put the shared rules in its source, and have it write AGENTS.md and a CLAUDE.md that is only @AGENTS.md.';
      this.hold(
        this.changedAt(to).filter((folder) => !isHarmless(folder)),
        {
          kind: 'generated',
          ...place,
          reason: `This script writes ${basename(to)}, so it would undo the migration.`,
          remedy,
        },
      );
    } else if (basename(from) === CLAUDE && !from.includes(UNKNOWN)) {
      const folders = this.changedAt(from);
      const reason = `This command copies CLAUDE.md${to.includes(UNKNOWN) ? '' : ` to ${to.replace('/~', '~')}`}, which would get the stub in place of the rules.`;
      const note = { kind: 'copied', ...place, reason, remedy: 'Have it copy AGENTS.md.' };
      if (isOtherAgentsFile(to) || basename(to) === AGENTS) this.hold(folders, note);
      else if (folders.length > 0) run.notices.push(note);
    }
  }

  /** Holds the folders that the commands which stay in a file would overwrite or fail on. */
  private holdForFile(file: FileSteps, obstacle: string | undefined): void {
    const does = (kind: Act['kind']): boolean => file.steps.some(({ acts }) => acts.some((act) => act.kind === kind));
    const isPruned = file.steps.some(({ isRemoved }) => isRemoved);
    for (const step of file.steps) {
      const place = { path: file.path, line: step.line };
      const stays = !step.isRemoved || obstacle !== undefined;
      for (const act of step.acts) {
        if (act.kind === 'compare' || act.kind === 'link-test') {
          // A test that only guards a sync goes with it; one that can fail the script is a check.
          if (stays ? !does('copy') || isPruned : act.kind === 'compare' && does('fail'))
            this.holdForCheck(file, step, act.paths);
        } else if (stays && act.kind === 'copy') {
          if (isSync(act.copy)) this.holdForSync(place, act.copy.to, obstacle);
          else this.holdForWrite(place, act.copy);
        } else if (stays && act.kind === 'remove' && isPruned) {
          for (const path of act.paths) this.holdForSync(place, path, obstacle ?? 'it is spread over several commands');
        }
      }
    }
  }

  private holdForCheck(file: FileSteps, { line }: Step, paths: string[]): void {
    const { run } = this;
    const folders = paths
      .flatMap((path) => this.foldersOf(ownerOf(path)))
      .filter((folder) => this.changed.has(folder) || run.held.get(folder)?.kind === 'ci-check');
    if (folders.length === 0) return;
    const place = { path: file.path, line };
    const code = searchableTextOf(run.snapshot.files.entry(file.path))?.split('\n')[line - 1]?.trim() ?? '';
    const note = {
      kind: 'ci-check',
      ...place,
      reason: 'This check compares the two files or expects a link, so it would fail after the migration.',
    };
    if (run.ask(questionOf('ci-check', place, [code])).choice === 'yes')
      run.notices.push({ ...note, remedy: 'Replace it with `migrate-agents-md --check`.' });
    else
      this.hold(folders, {
        ...note,
        remedy: 'Replace it with `migrate-agents-md --check`, or run this in a terminal to go on regardless.',
      });
  }

  /** A file that still names a removed script or task. */
  private remainingUser(callee: Callee, sweep: Sweep): Place | undefined {
    const { run } = this;
    const edited = new Map(
      [...sweep.files].map(([path, { text }]) => [
        path,
        { after: text === undefined ? undefined : { kind: 'file' as const, text } },
      ]),
    );
    const after = withChanges(run.after, edited);
    if (callee.kind === 'file')
      return /(?:^|\/)\.husky\//.test(callee.path) ? undefined : usersOf(run, after, callee.path).programs[0];
    return callee.kind === 'npm' && LIFECYCLE.test(callee.name)
      ? undefined
      : callerOfTask(run, after, callee.kind, callee.name);
  }

  /** Why the edits, which stand or fall together, are not plainly safe. */
  private objection(sweep: Sweep, edited: FileSteps[]): string | undefined {
    const { run } = this;
    if (!run.isEnabled('sync-script')) return '--only or --skip leaves sync-script out';
    const unreadable = edited.find(({ path }) => run.snapshot.files.entry(path)?.kind === 'unreadable');
    if (unreadable) return `${unreadable.path} is not UTF-8 text`;
    const outside = edited.find(({ path }) => !isWithin(run.options.dir, path));
    if (outside) return `${outside.path} is outside the folder that this run is limited to`;
    const committing = edited.find(
      ({ text, path }) =>
        !path.endsWith('.json') &&
        !/(?:ake|ust)file$/.test(path) &&
        codeLines(text ?? '').some((line) => COMMITS.test(line.text)),
    );
    if (committing) return `${committing.path} goes on to commit the result`;
    const user = [...sweep.gone.values()].map((callee) => this.remainingUser(callee, sweep)).find(Boolean);
    return user && `${user.path}:${user.line} would still call what is removed`;
  }

  apply(): void {
    const { run } = this;
    const sweep = new Sweep(run, this.isSettled);
    const files = [...sweep.files.values()];
    const edited = files.filter(({ path, text }) => text !== searchableTextOf(run.snapshot.files.entry(path)));
    const objection = edited.length > 0 ? this.objection(sweep, edited) : undefined;
    const heldBefore = run.held.size;
    for (const file of files) this.holdForFile(file, file.failure ?? objection);
    if (objection || run.held.size > heldBefore) return;
    for (const { path, text, steps } of edited) {
      run.write(
        path,
        text ?? (run.snapshot.tracking(path) === 'tracked' || !path.endsWith('.json') ? undefined : '{}\n'),
        true,
      );
      const sync = steps.find(({ isRemoved, acts }) => isRemoved && acts.some(({ kind }) => kind === 'copy'));
      if (sync) run.findings.push({ problem: SYNC, path, line: sync.line });
      if (text === undefined) noteStaleDocs(run, usersOf(run, run.after, path).docs, path);
    }
  }
}

/** Commands in the repository's tooling that would undo the migration, or fail because of it. */
export const syncScript: Transform = {
  id: 'sync-script',
  start: (run: Run) => ({ finish: (): void => new SyncScripts(run).apply() }),
};
