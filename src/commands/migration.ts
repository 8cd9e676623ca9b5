import { transforms } from '../../transforms/index.ts';
import { LAYOUTS, type Layout, type Note, type Plan, type PlanOptions } from '../core/plan.ts';
import { planMigration } from '../core/planner.ts';
import { type Answer, CHOICES, LAYOUT_QUESTION, type Question } from '../core/questions.ts';
import { type Reach, reachOf } from '../core/reach.ts';
import type { Decisions } from '../io/answers-file.ts';
import type { Scan } from '../io/scan.ts';
import { type Outcome, reachNotices } from '../ui/outcome.ts';

/** A scanned repository with the decisions made so far, and the plan that follows from them. */
export class Migration {
  readonly scan: Scan;
  readonly answers: Map<string, Answer>;
  readonly leftOut: Set<string>;
  private readonly options: Omit<PlanOptions, 'leftOut'>;
  private readonly saved: Decisions;
  private planned: Plan | undefined;
  private reached: Reach[] | undefined;

  constructor(scan: Scan, options: Omit<PlanOptions, 'leftOut'>, saved: Decisions) {
    this.scan = scan;
    this.options = options;
    this.saved = saved;
    this.answers = new Map(saved.answers.map(({ id, choice, text }) => [id, { choice, text }]));
    this.leftOut = new Set(saved.leftOut);
  }

  /** The answer `import` only keeps the default; unlike the flag, it leaves folders that already work. */
  get layout(): Layout | undefined {
    return (
      this.options.layout ?? LAYOUTS.slice(1).find((layout) => layout === this.answers.get(LAYOUT_QUESTION.id)?.choice)
    );
  }

  get plan(): Plan {
    this.planned ??= planMigration(
      this.scan.snapshot,
      { ...this.options, layout: this.layout, leftOut: this.leftOut },
      this.answers,
      transforms,
    );
    return this.planned;
  }

  get reach(): Reach[] {
    this.reached ??= reachOf(this.scan.snapshot, this.plan);
    return this.reached;
  }

  answer(question: Question, answer: Answer): void {
    this.answers.set(question.id, answer);
    if (answer.choice !== CHOICES[question.kind][0]) this.replan();
  }

  leaveOut(folders: string[]): void {
    for (const folder of folders) this.leftOut.add(folder);
    if (folders.length > 0) this.replan();
  }

  /** `withReach` is off where only the findings matter, as it is the larger part of the work. */
  outcome(withReach = true): Outcome {
    const { plan, layout, answers } = this;
    const reach = withReach ? this.reach : [];
    return {
      plan,
      layout,
      answers,
      reach,
      notices: [...reachNotices(reach, layout), ...this.unusedAnswers(), ...plan.notices],
    };
  }

  private replan(): void {
    this.planned = undefined;
    this.reached = undefined;
  }

  private unusedAnswers(): Note[] {
    const asked = new Set([LAYOUT_QUESTION, ...this.plan.questions].map(({ id }) => id));
    return this.saved.answers
      .filter(({ id }) => !asked.has(id))
      .map(({ id, path }) => ({
        kind: 'unused-answer',
        path: typeof path === 'string' ? path : '.',
        reason: `The saved answer ${id} is not applied: its text has changed since, or is not in this repository.`,
        remedy: 'If the question still stands, answer it again.',
      }));
  }
}
