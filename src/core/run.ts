import { memoize } from './collections.ts';
import {
  type Entry,
  type Files,
  follow,
  inRepository,
  mountedAt,
  type Resolved,
  sameEntry,
  withChanges,
} from './files.ts';
import { foldersOf, type Scope, scopeOf } from './folders.ts';
import { type FolderLoad, oncePerShape } from './load/alike.ts';
import { loadClaude } from './load/claude.ts';
import { type ClaudeSetup, setupOf } from './load/claude-setup.ts';
import { NEWEST_MEASURED } from './load/versions.ts';
import { type LoadedFile, withinRepository } from './load/walk.ts';
import { isWithin, resolve } from './paths.ts';
import type { Change, Dropped, Finding, Note, PlanOptions, Printed } from './plan.ts';
import { type Answer, type Answers, answerTo, type Question } from './questions.ts';
import type { Snapshot } from './snapshot.ts';

/** One pass of the planner: what it reads, and what the transforms have decided so far. */
export class Run {
  readonly snapshot: Snapshot;
  readonly options: PlanOptions;
  readonly scope: Scope;
  /** The folders with rules that are not payload, outermost first. */
  readonly folders: string[];
  readonly payload: string[];
  readonly changes = new Map<string, Change>();
  /** The repository with the changes so far. */
  readonly after: Files;
  readonly findings: Finding[] = [];
  readonly questions: Question[] = [];
  readonly dropped: Dropped[] = [];
  readonly left: Note[] = [];
  readonly notices: Note[] = [];
  /** Folders that must stay as they are. Adding one makes the planner start again. */
  readonly held: Map<string, Note>;
  /** Set by a transform whose removal of a workaround makes every AGENTS.md need a stub. */
  stubsWanted = false;
  /** The AGENTS.md files that hooks print, and whether each hook goes. */
  readonly printed: Printed[] = [];
  /** Claude Code at the root with the repository's own settings. */
  readonly setup: ClaudeSetup;
  private readonly answers: Answers;

  constructor(snapshot: Snapshot, options: PlanOptions, answers: Answers, held: Map<string, Note>) {
    this.snapshot = snapshot;
    this.options = options;
    this.answers = answers;
    this.held = held;
    this.scope = scopeOf(snapshot, options);
    this.after = withChanges(snapshot.files, this.changes);
    const all = foldersOf(snapshot);
    const payload = new Set(all.filter(this.scope.isPayload));
    this.folders = all.filter((folder) => !payload.has(folder));
    this.payload = [...payload].filter((folder) => isWithin(options.dir, folder));
    this.setup = setupOf(this.mounted(snapshot.files), { cwd: snapshot.root, version: NEWEST_MEASURED });
  }

  isEnabled(transform: string): boolean {
    return !this.options.skipped.includes(transform);
  }

  /** Records a question in `asked` and gives the answer known so far, or the safe one. */
  ask(question: Question, asked = this.questions): Answer {
    asked.push(question);
    return answerTo(question, this.answers);
  }

  /** The change that would put an entry at a path, if that is a change. */
  changeOf(path: string, after: Entry | undefined, folder?: string): Change | undefined {
    const before = this.snapshot.files.entry(path);
    const tracked = !before || this.snapshot.tracking(path) === 'tracked';
    return sameEntry(before, after) ? undefined : { path, folder, before, after, tracked };
  }

  /** Gives a file new text and keeps its mode, or deletes it. */
  write(path: string, text: string | undefined, comesFirst = this.changes.get(path)?.comesFirst): void {
    const before = this.snapshot.files.entry(path);
    const executable = before?.kind === 'file' && before.executable;
    const change = this.changeOf(
      path,
      text === undefined ? undefined : { kind: 'file', text, executable },
      this.changes.get(path)?.folder,
    );
    if (change) this.changes.set(path, { ...change, comesFirst });
    else this.changes.delete(path);
  }

  absolute(path: string): string {
    return resolve(this.snapshot.root, path);
  }

  mounted(files: Files): Files {
    return mountedAt(this.snapshot.root, files);
  }

  /** Where a path leads through links, absolute ones included. */
  follow(path: string, files = this.snapshot.files): Resolved {
    const entry = files.entry(path);
    if (entry?.kind === 'file') return { path, entry };
    const real = follow(this.mounted(files), this.absolute(path));
    return { path: inRepository(this.snapshot.root, real.path), entry: real.entry };
  }

  /** What Claude Code gets from one folder's own files when it is started there, with imports approved. */
  loadedFrom(folder: string, files: Files, version = NEWEST_MEASURED): LoadedFile[] {
    return this.loaderFor(version)(files, folder);
  }

  private readonly loaderFor = memoize((version: string): FolderLoad => {
    const { root, files: before } = this.snapshot;
    const setup = setupOf(this.mounted(before), { cwd: root, version });
    return oncePerShape(setup, (files, folder) => {
      const cwd = this.absolute(folder);
      return withinRepository(
        root,
        loadClaude(this.mounted(files), { ...setup, cwd, importsApproved: true }, { top: cwd }).loaded,
      );
    });
  });
}
