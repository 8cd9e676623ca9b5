import { hasClaudeFile, ownerOf } from '../agents/claude/files.ts';
import { loadClaude } from '../agents/claude/load.ts';
import { type ClaudeSetup, setupOf } from '../agents/claude/setup.ts';
import { NEWEST_MEASURED } from '../agents/claude/versions.ts';
import { withinRepository } from '../agents/claude/walk.ts';
import type { LoadedFile } from '../agents/loading.ts';
import { memoize, oncePer } from '../base/collections.ts';
import { type Entry, type Files, follow, inRepository, mountedAt, type Resolved } from '../base/files.ts';
import { ancestorsOf, resolve } from '../base/paths.ts';
import type { Limits } from './options.ts';
import { NO_LIMITS, type PlanOptions } from './options.ts';
import { type Answer, type Answers, answerTo, choiceByFlag, type Question } from './questions.ts';
import { type Scope, scopeOf } from './scope.ts';
import type { Snapshot } from './snapshot.ts';

/** What becomes of one path. */
export interface Change {
  path: string;
  /** The folder whose migration this belongs to; none for hooks, scripts and docs that serve several. */
  folder?: string;
  before: Entry | undefined;
  after: Entry | undefined;
  /** A change to a file that git does not track is in neither the patch nor the commit. */
  tracked: boolean;
  /** It takes away something that would undo the other changes, so it must not be committed after them. */
  comesFirst?: boolean;
}

/** The changes that the planner has accepted so far. Only the planner adds to them. */
export interface Progress {
  files: Files;
  changes: ReadonlyMap<string, Change>;
  migrated: ReadonlySet<string>;
  held: ReadonlySet<string>;
}

const scopeIn = oncePer((snapshot: Snapshot) => oncePer((limits: Limits) => scopeOf(snapshot, limits)));

/** All that a transform can see: the repository before the run and with the changes so far. It is read-only. */
export class Tree {
  readonly snapshot: Snapshot;
  readonly options: PlanOptions;
  readonly scope: Scope;
  readonly before: Files;
  readonly files: Files;
  readonly changes: ReadonlyMap<string, Change>;
  /** The folders whose instruction files have changed. */
  readonly migrated: ReadonlySet<string>;
  /** The folders, and the other agents' files, that must stay as they are because something refers to them. */
  readonly held: ReadonlySet<string>;
  private readonly answers: Answers;

  constructor(snapshot: Snapshot, options: PlanOptions, answers: Answers, progress: Progress) {
    this.snapshot = snapshot;
    this.options = options;
    this.answers = answers;
    this.scope = scopeIn(snapshot)(options);
    this.before = snapshot.files;
    this.files = progress.files;
    this.changes = progress.changes;
    this.migrated = progress.migrated;
    this.held = progress.held;
  }

  /** The answer known so far, or else the one that a flag gives, or else the safe one. */
  answerTo(question: Question): Answer {
    const choice = this.answers.has(question.id) ? undefined : choiceByFlag(question, this.options);
    return choice ? { choice } : answerTo(question, this.answers);
  }

  isEnabled(transform: string): boolean {
    return !this.options.skipped.includes(transform);
  }

  /** Whether everyone gets a file, once the run is committed. */
  isShared(path: string): boolean {
    return this.changes.get(path)?.tracked ?? this.snapshot.tracking(path) === 'tracked';
  }

  /** The text of a regular file, with the changes so far. */
  text(path: string): string | undefined {
    const entry = this.files.entry(path);
    return entry?.kind === 'file' ? entry.text : undefined;
  }

  absolute(path: string): string {
    return resolve(this.snapshot.root, path);
  }

  mounted(files: Files): Files {
    return mountedAt(this.snapshot.root, files);
  }

  /** Where a path leads through links, absolute ones included. */
  follow(path: string, files: Files): Resolved {
    const entry = files.entry(path);
    if (entry?.kind === 'file') return { path, entry };
    const real = follow(this.mounted(files), this.absolute(path));
    return { path: inRepository(this.snapshot.root, real.path), entry: real.entry };
  }

  /** What Claude Code gets from one folder's own files when it is started there, with imports approved. */
  loadedFrom(folder: string, files: Files, version = NEWEST_MEASURED): LoadedFile[] {
    const cwd = this.absolute(folder);
    const setup = { ...this.claudeSetup(version), cwd, importsApproved: true };
    return withinRepository(this.snapshot.root, loadClaude(this.mounted(files), setup, { top: cwd }).loaded);
  }

  /** The file that imports an AGENTS.md for Claude Code, and that AGENTS.md. Empty where nothing imports it. */
  importChainOf(path: string): string[] {
    const real = (file: string): string => this.follow(file, this.files).path;
    const from = this.loadedFrom(ownerOf(path), this.files).find((file) => file.realPath === real(path))?.from;
    return from === undefined ? [] : [real(from), path];
  }

  /** A version of Claude Code at the root, with the repository's own settings. */
  readonly claudeSetup = memoize(
    (version: string): ClaudeSetup => setupOf(this.mounted(this.before), { cwd: this.snapshot.root, version }),
  );

  /** The folder above whose new CLAUDE.md would hide an AGENTS.md that has so far loaded by itself. */
  newHiderOf(folder: string): string | undefined {
    const above = ancestorsOf(folder);
    if (hasClaudeFile(this.files, folder) || above.some((outer) => hasClaudeFile(this.before, outer))) return undefined;
    return above.find((outer) => hasClaudeFile(this.files, outer));
  }
}

/** A repository with no change, for the commands that only look. */
export function untouchedTree(snapshot: Snapshot, options: PlanOptions = { ...NO_LIMITS, skipped: [] }): Tree {
  const progress = { files: snapshot.files, changes: new Map(), migrated: new Set<string>(), held: new Set<string>() };
  return new Tree(snapshot, options, new Map(), progress);
}
