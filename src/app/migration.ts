import { TRANSFORM_IDS, transforms } from '../../transforms/index.ts';
import { CLAUDE } from '../agents/claude/files.ts';
import { codex } from '../agents/codex/index.ts';
import { otherAgents } from '../agents/index.ts';
import { oncePer } from '../base/collections.ts';
import { noteMessage } from '../base/messages.ts';
import { child } from '../base/paths.ts';
import { type Decisions, readDecisions } from '../io/answers-file.ts';
import { type Stored, storedForm } from '../io/blobs.ts';
import { isInOwnHook } from '../io/git.ts';
import { refuseIfUnfinished, stateFolderOf } from '../io/journal.ts';
import { scan } from '../io/scan.ts';
import type { Scan } from '../io/scanned.ts';
import { driftOf } from '../plan/drift.ts';
import { lineInOtherFile } from '../plan/lines.ts';
import type { Plan, Planned } from '../plan/plan.ts';
import { planMigration } from '../plan/planner.ts';
import { type Reach, reachOf } from '../plan/reach.ts';
import { type Standing, standingsOf } from '../plan/standing.ts';
import { doubleNotices, isMergeable } from '../report/agent-files.ts';
import { withCommands } from '../report/drift.ts';
import type { Outcome } from '../report/outcome.ts';
import { reachNotices } from '../report/reach.ts';
import { oldPins } from '../tooling/pins.ts';
import { agentsInUse } from '../tree/agent-files.ts';
import { layoutInUse } from '../tree/layout-in-use.ts';
import { LAYOUTS, type Layout, type Preference } from '../tree/options.ts';
import { AGENTS_QUESTION, type Answer, CHOICES, LAYOUT_QUESTION, type Question } from '../tree/questions.ts';
import { type Tree, untouchedTree } from '../tree/tree.ts';

const messages = {
  unusedAnswer: noteMessage('unused-answer', (id: string) => ({
    reason: `The saved answer ${id} is not applied: its text has changed since, or is not in this repository.`,
    remedy: 'If the question still stands, answer it again.',
  })),
  uncommitted: noteMessage('uncommitted', (isAllowed?: boolean) => ({
    reason: 'It has uncommitted edits, which become part of the migration.',
    remedy: isAllowed ? '' : 'Commit or stash them first to keep them apart.',
  })),
};

/** What to migrate, as the flags say it. */
export interface MigrationOptions {
  layout?: Layout;
  include?: string[];
  exclude?: string[];
  includePayload?: string[];
  only?: string[];
  skip?: string[];
  /** The other agents whose files are merged too. `all` stands for those that the repository shows signs of. */
  agents?: readonly string[] | 'all';
  skills?: boolean;
  check?: boolean;
  strict?: boolean;
  allowDirty?: boolean;
  acceptSuggestions?: boolean;
  prefer?: Preference;
  /** The run's folder as seen from where the user stands, if that is not the working folder. */
  usersDir?: string;
  /** The path of an answers file. */
  answers?: string;
}

/** A scanned repository with the decisions made so far, and the plan that follows from them. */
export class Migration {
  readonly scan: Scan;
  readonly options: MigrationOptions;
  readonly saved: Decisions;
  readonly answers: Map<string, Answer>;
  readonly deselected: Set<string>;
  private readonly dir: string;
  private known: Planned | undefined;
  private readonly standingsOf = oncePer(standingsOf);
  private readonly reachOf = oncePer(reachOf);
  private readonly storedOf = oncePer((planned: Planned) => storedForm(this.scan, planned));

  private constructor(dir: string, scanned: Scan, options: MigrationOptions, saved: Decisions) {
    this.dir = dir;
    this.scan = scanned;
    this.options = options;
    this.saved = saved;
    this.answers = new Map(saved.answers.map(({ id, choice, text }) => [id, { choice, text }]));
    this.deselected = new Set(saved.deselected);
  }

  /** `given` is a scan to use in place of the work tree's. */
  static async open(dir: string, options: MigrationOptions, given?: Scan): Promise<Migration> {
    const saved = options.answers ? readDecisions(options.answers) : { answers: [], deselected: [] };
    const scanned = given ?? (await scan(dir));
    if (!isInOwnHook()) refuseIfUnfinished(stateFolderOf(scanned.snapshot.root, scanned.repository));
    return new Migration(dir, scanned, options, saved);
  }

  /** The same repository, to be planned otherwise. */
  withOptions(options: MigrationOptions): Migration {
    return new Migration(this.dir, this.scan, options, this.saved);
  }

  /** The answer `import` only rules out links; unlike the flag, it leaves folders that already work. */
  get layout(): Layout | undefined {
    return (
      this.options.layout ?? LAYOUTS.slice(1).find((layout) => layout === this.answers.get(LAYOUT_QUESTION.id)?.choice)
    );
  }

  /** The ids of the other agents whose files are merged. */
  private get chosenAgents(): string[] {
    const isAnswered = this.answers.get(AGENTS_QUESTION.id)?.choice === 'yes';
    const named = [this.options.agents ?? (isAnswered ? 'all' : [])].flat();
    const inUse = named.includes('all') ? agentsInUse(untouchedTree(this.scan.snapshot)).map(({ id }) => id) : [];
    // Codex has no files of its own, but choosing it moves the rules that it misses in .claude/AGENTS.md.
    const isCodexChosen = named.includes('all') || named.includes(codex.id);
    const others = otherAgents.map(({ id }) => id).filter((id) => named.includes(id) || inUse.includes(id));
    return isCodexChosen ? [codex.id, ...others] : others;
  }

  /** The other agents' files that could be merged, unless the user has decided about that. */
  get unaskedAgentFiles(): Standing[] {
    const isDecided = this.options.agents || this.options.strict || this.answers.has(AGENTS_QUESTION.id);
    const { tree } = this;
    return isDecided ? [] : this.standingsOf(tree).filter((one) => isMergeable(one) && tree.isShared(one.file.path));
  }

  private get planned(): Planned {
    this.known ??= this.inOwnLayout(this.planWith(undefined));
    return this.known;
  }

  get plan(): Plan {
    return this.planned.plan;
  }

  /** The repository with the plan's changes made. */
  get tree(): Tree {
    return this.planned.tree;
  }

  /** The repository's layout only matters where something changes, and is not worked out otherwise. */
  private inOwnLayout(usual: Planned): Planned {
    const isChosen = this.layout !== undefined || this.answers.has(LAYOUT_QUESTION.id);
    const inUse = isChosen || usual.plan.changes.length === 0 ? undefined : layoutInUse(usual.tree);
    const isPinned = inUse === 'native' && oldPins(usual.tree).length > 0;
    return inUse && !isPinned ? this.planWith(inUse) : usual;
  }

  /** `inUse` is the repository's own layout. Unlike the flag, it leaves folders that already work. */
  private planWith(inUse: Layout | undefined): Planned {
    const { include = [], exclude = [], includePayload = [], only, skip = [] } = this.options;
    const { allowDirty, strict, acceptSuggestions, prefer } = this.options;
    const limits = { dir: this.scan.dir, include, exclude, includePayload, deselected: this.deselected };
    const options = {
      ...limits,
      allowDirty,
      strict,
      acceptSuggestions,
      prefer,
      layout: inUse === 'native' ? inUse : this.layout,
      neverLinks: this.answers.get(LAYOUT_QUESTION.id)?.choice === 'import',
      alwaysLinks: inUse === 'linked',
      agents: this.chosenAgents,
      skills: this.options.skills,
      skipped: TRANSFORM_IDS.filter((id) => skip.includes(id) || (only && !only.includes(id))),
    };
    return planMigration(this.scan.snapshot, options, this.answers, transforms);
  }

  get reach(): Reach[] {
    return this.reachOf(this.planned);
  }

  /** The plan as git would store it. */
  stored(): Promise<Stored> {
    return this.storedOf(this.planned);
  }

  answer(question: Question, answer: Answer): void {
    this.answers.set(question.id, answer);
    if (answer.choice !== CHOICES[question.kind][0]) this.known = undefined;
  }

  deselect(folders: string[]): void {
    for (const folder of folders) this.deselected.add(folder);
    if (folders.length > 0) this.known = undefined;
  }

  /** `dirty` are the files whose uncommitted edits join in. Without `withReach`, only the findings are worked out. */
  outcome(dirty: string[] = [], withReach = true): Outcome {
    const { plan, tree } = this;
    const answers = new Map(plan.questions.map((question) => [question.id, tree.answerTo(question)]));
    const { layout = tree.options.alwaysLinks ? 'linked' : undefined, strict } = tree.options;
    const stubs = withReach ? [...tree.migrated].map((folder) => child(folder, CLAUDE)) : [];
    const reach = withReach ? this.reach : [];
    const asked = new Set(
      [LAYOUT_QUESTION, AGENTS_QUESTION, ...plan.questions, ...plan.suggestions].map(({ id }) => id),
    );
    const notices = [
      ...reachNotices(reach, tree.scope),
      ...doubleNotices(
        reach,
        stubs.find((path) => tree.text(path) !== undefined),
      ),
      ...this.saved.answers
        .filter(({ id }) => !asked.has(id))
        .map(({ id, path }) => messages.unusedAnswer({ path: typeof path === 'string' ? path : '.' }, id)),
      // What stays of a .claude/CLAUDE.md that is deleted stands below the import.
      ...plan.notices.map(
        (note) => (tree.text(note.path) === undefined && lineInOtherFile(note, tree.before, tree.files)) || note,
      ),
      ...dirty.map((path) => messages.uncommitted({ path }, this.options.allowDirty)),
    ];
    const limits = { ...this.options, dir: this.options.usersDir ?? this.dir };
    const drift = strict ? withCommands(driftOf(this.planned), limits) : undefined;
    return { plan, tree, layout, answers, reach, notices, agentFiles: this.standingsOf(tree), drift };
  }
}
