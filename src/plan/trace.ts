import { groupBy, memoize } from '../base/collections.ts';
import { type Files, textOf } from '../base/files.ts';
import { type Rule, ruleKey, rulesOf } from '../syntax/rules.ts';
import type { Tree } from '../tree/tree.ts';
import type { Fate } from './verifier/fates.ts';

/** A rule as it stands after the run. Copies in several files of a folder share one tally. */
export interface TracedRule extends Rule {
  path: string;
  /** How often it arrives at the start that is being counted. */
  tally: { before: number; after: number };
}

/** The rules of an old file, and what each has become. One that the user gave up has become nothing. */
export interface Trace {
  rules: Rule[];
  becomes: (TracedRule | undefined)[];
}

function firstIndexFrom(rules: Rule[], line: number): number {
  let low = 0;
  let high = rules.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((rules[middle]?.line ?? 0) < line) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Follows the rules of one folder through the fates of their blocks. */
export class FolderTrace {
  private readonly tree: Tree;
  private readonly fates: Map<string, Fate[]>;
  private read: TracedRule[] = [];

  constructor(tree: Tree, fates: readonly Fate[]) {
    this.tree = tree;
    this.fates = groupBy(fates, ({ from }) => from.path);
  }

  readonly after = memoize((path: string): TracedRule[] => {
    const rules = rulesOf(this.textIn(this.tree.files, path)).map(({ line, firstLine }) => ({
      line,
      firstLine,
      path,
      tally: { before: 0, after: 0 },
    }));
    if (rules.length === 0) return rules;
    if (this.read.length > 0) {
      const earlier = groupBy(this.read, ruleKey);
      earlier.delete('');
      for (const rule of rules) rule.tally = earlier.get(ruleKey(rule))?.shift()?.tally ?? rule.tally;
    }
    this.read = this.read.concat(rules);
    return rules;
  });

  /** How many rules some files have after the run, with copies counted once. */
  countIn(paths: Iterable<string>): number {
    const files = [...paths].map((path) => this.after(path)).filter(({ length }) => length > 0);
    if (files.length <= 1) return files[0]?.length ?? 0;
    const tallies = new Set<TracedRule['tally']>();
    for (const rules of files) for (const { tally } of rules) tallies.add(tally);
    return tallies.size;
  }

  /** Workarounds are no rules, and are left out. */
  readonly before = memoize((path: string): Trace => {
    const fates = this.fates.get(path) ?? [];
    const text = this.textIn(this.tree.before, path);
    const home = fates[0]?.to?.path ?? path;
    if (fates.length === 0 || (fates.length === 1 && text === this.textIn(this.tree.files, home)))
      return { rules: this.after(home), becomes: this.after(home) };
    const trace: Trace = { rules: [], becomes: [] };
    let at = -1;
    let first = 0;
    for (const [index, rule] of rulesOf(text).entries()) {
      while ((fates[at + 1]?.from.line ?? Infinity) <= rule.line) [at, first] = [at + 1, index];
      const { to, because } = fates[at] ?? {};
      const others = to ? this.after(to.path) : [];
      const becomes = to && others[Math.min(firstIndexFrom(others, to.line) + index - first, others.length - 1)];
      if (!becomes && because !== 'answer') continue;
      trace.rules.push(rule);
      trace.becomes.push(becomes);
    }
    return trace;
  });

  private textIn(files: Files, path: string): string {
    return textOf(this.tree.follow(path, files).entry) ?? '';
  }
}
