// Looks for a folder's old blocks in its new files, as the verifier does for a migration.

import type { Agent } from '../agents/agent.ts';
import { memoize, sum } from '../base/collections.ts';
import { sameEntry, textOf } from '../base/files.ts';
import type { Location } from '../base/messages.ts';
import { dirname } from '../base/paths.ts';
import { Search, type Text } from '../plan/verifier/search.ts';
import { rulesOf } from '../syntax/rules.ts';
import { folderMessages, UnusableFile } from '../tree/folder.ts';
import type { Holdings } from './holdings.ts';
import { type Rule, rulesIn } from './rules.ts';
import { shapeTest } from './workarounds.ts';

export interface Sides {
  before: Holdings;
  after: Holdings;
  agents: readonly Agent[];
}

/** A file that cannot be read stops the audit, unless it has not changed. */
function textsIn(folder: string, side: Holdings, other: Holdings): Text[] {
  return side.pathsIn(folder).flatMap((path) => {
    const entry = side.state.files.entry(path);
    if (entry?.kind !== 'unreadable') return { path, text: textOf(entry) ?? '' };
    if (sameEntry(entry, other.state.files.entry(path))) return [];
    throw new UnusableFile(folderMessages.unreadable({ path }, entry.reason, entry.remedy));
  });
}

export class Comparison {
  readonly folder: string;
  readonly search: Search;
  /** The old rules that are not there as they were. */
  readonly missing: Rule[] = [];
  /** Those that are, at a place where some agent no longer gets them. */
  readonly stranded: { old: Rule; at: Required<Location> }[] = [];
  readonly sources: Text[];
  readonly results: Text[];
  private readonly sides: Sides;
  /** The new files that are an old one, byte for byte. */
  private readonly copies = new Set<string>();

  constructor(folder: string, sides: Sides) {
    const { before, after } = sides;
    this.folder = folder;
    this.sides = sides;
    [this.sources, this.results] = [textsIn(folder, before, after), textsIn(folder, after, before)];
    const mayBeWorkaround = shapeTest(folder, before.pathsIn(folder));
    this.search = new Search(
      { tree: before.state.tree, folder, after: after.state.files, questions: [], mayBeWorkaround },
      this.results,
    );
    for (const source of this.sources) {
      const copies = this.results.filter((result) => this.isCopy(source, result));
      for (const { path } of copies) this.copies.add(path);
      if (copies.length === 0) this.follow(source);
    }
  }

  get count(): number {
    return sum(this.sources.map(({ text }) => rulesOf(text).length));
  }

  readonly rulesOf = memoize((text: Text): Rule[] =>
    this.search.statementsIn(text).flatMap((statement) => rulesIn(statement, this.folder)),
  );

  /** The new rules in which no old block was found. */
  get written(): Rule[] {
    return this.results
      .filter(({ path }) => !this.copies.has(path))
      .flatMap((result) => this.search.statementsIn(result))
      .flatMap((statement) => (this.search.hasFound(statement) ? [] : rulesIn(statement, this.folder)));
  }

  /** The agents that got an old line, and do not get a new one. */
  missedBy(from: Location, to: Location, start = this.folder): Agent[] {
    const { agents, before, after } = this.sides;
    return agents.filter((agent) => before.gets(agent, this.folder, from) && !after.gets(agent, start, to));
  }

  private isCopy(source: Text, result: Text): boolean {
    if (source.text !== result.text || dirname(source.path) !== dirname(result.path)) return false;
    const { agents, before, after } = this.sides;
    const getsAll = (side: Holdings, agent: Agent, { path }: Text): boolean =>
      side.gets(agent, this.folder, { path, line: Number.MAX_SAFE_INTEGER });
    return (
      agents.every((agent) => !before.gets(agent, this.folder, source) || getsAll(after, agent, result)) ||
      this.isUntouched(source, result)
    );
  }

  /** Codex may have cut the file at the same line before. */
  private isUntouched(source: Text, result: Text): boolean {
    return (
      source.path === result.path &&
      rulesOf(source.text).every(
        ({ line }) => this.missedBy({ path: source.path, line }, { path: result.path, line }).length === 0,
      )
    );
  }

  private follow(source: Text): void {
    const { search, results, folder, sides } = this;
    for (const statement of search.statementsIn(source)) {
      const fate = search.fateOf(statement, results);
      const { to } = fate ?? {};
      if (!fate) this.missing.push(...rulesIn(statement, folder));
      if (!fate || !to || fate.isHeading) continue;
      // An agent may get another copy of the block.
      const lacksIt = (agent: Agent): boolean => {
        const homes = results.filter(({ path }) => sides.after.gets(agent, folder, { path }));
        const other = search.fateOf(statement, homes)?.to;
        return !other || !sides.after.gets(agent, folder, other);
      };
      if (!this.missedBy(fate.from, to).some(lacksIt)) continue;
      for (const old of rulesIn(statement, folder))
        this.stranded.push({ old, at: { path: to.path, line: to.line + old.line - fate.from.line } });
    }
  }
}
