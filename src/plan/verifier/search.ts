import { instructionPathsIn, isInstructionFile, NAMES_EITHER } from '../../agents/claude/files.ts';
import { otherAgentOf } from '../../agents/index.ts';
import { AGENTS } from '../../agents/shared.ts';
import { groupBy, memoize, once, oncePer } from '../../base/collections.ts';
import { type Files, textOf } from '../../base/files.ts';
import { dirname, resolve } from '../../base/paths.ts';
import { agentFileIn, agentFilesOf } from '../../tree/agent-files.ts';
import { parsing } from '../../tree/folder.ts';
import type { Question } from '../../tree/questions.ts';
import type { Tree } from '../../tree/tree.ts';
import { type Agreed, agreedIn } from './answers.ts';
import { Context } from './context.ts';
import type { Fate, Fault } from './fates.ts';
import { isOnlyAName } from './headings.ts';
import { ITEM, keyOf } from './keys.ts';
import { type Leeway, leewayOf } from './leeway.ts';
import type { Readings } from './statements.ts';
import { IMPORT, type Statement, statementsOf, unreadLine } from './statements.ts';

export interface Text {
  path: string;
  text: string;
}

/** The files in which a source's blocks must be afterwards, so that those who read it still get them. */
export interface Home {
  reader: string;
  paths: string[];
}

/** A result to verify, and the questions that were put to the user on the way to it. */
export interface Case {
  tree: Tree;
  folder: string;
  after: Files;
  questions: readonly Question[];
  /** A commit hook has been over it, which may have formatted code. */
  isFormatted?: boolean;
  /** A second opinion on a sentence that the verifier would let go. In a migration, a transform has given it. */
  mayBeWorkaround?(source: Statement, sentence: string): boolean;
}

const STUB_COMMENT = /^<!-- markdownlint-\S+ \S+ -->\s*$/;

const readingsIn = oncePer((_: Tree): Readings => new Map());

const quote = ({ block }: Statement): string => JSON.stringify(block.text.trim().split('\n', 1)[0]?.slice(0, 60));

/** A numbered list is also there where a longer one has all its steps, in a row. */
function holdsSteps(result: Statement, source: Statement): boolean {
  const stepsOf = ({ words }: Statement): string => `\n${words.split(ITEM).map(keyOf).filter(Boolean).join('\n')}\n`;
  return [source, result].every(({ block }) => block.kind === 'ordered') && stepsOf(result).includes(stepsOf(source));
}

/** Looks for the blocks of some old files in the new ones, and for those of the new ones in the old. */
export class Search {
  private readonly given: Case;
  private readonly results: readonly Text[];
  private readonly sources: Text[] = [];
  private readonly agreed: Agreed;
  private readonly context: Context;
  private readonly leewayOf: (statement: Statement) => Leeway;
  /** The results that a source has been found in: blocks, or the paths of whole files. */
  private readonly taken = new Set<Statement | string>();
  private readonly lastFound = new Map<Statement[], number>();

  constructor(given: Case, results: readonly Text[]) {
    const { tree, folder, after, questions, mayBeWorkaround = () => true } = given;
    this.given = given;
    this.results = results;
    this.agreed = agreedIn(tree, questions);
    const setting = {
      ownFiles: [
        ...instructionPathsIn(folder, tree.before, after),
        ...(agentFilesOf(tree).get(folder) ?? []).map(({ path }) => path),
      ],
      isAnotherAgents: (path: string): boolean => otherAgentOf(path) !== undefined,
      existed: (path: string): boolean => tree.follow(path, tree.before).entry !== undefined,
      exists: (path: string): boolean => after.entry(path) !== undefined,
      agreed: this.agreed,
      mayBeWorkaround,
    };
    this.leewayOf = memoize((statement: Statement) => leewayOf(statement, setting));
    this.context = new Context(tree, folder, this.agreed, this.leewayOf);
  }

  readonly statementsIn = memoize(({ path, text }: Text): Statement[] =>
    parsing(path, () => statementsOf(path, text, this.given.isFormatted, readingsIn(this.given.tree))),
  );

  private readonly indexOf = memoize((result: Text) => groupBy(this.statementsIn(result), ({ key }) => key));

  /** The text that stays, which may name the project. */
  private readonly known = once((): string =>
    [this.given.folder, ...this.results.map(({ text }) => text)].join('\n').normalize().toLowerCase(),
  );

  /** The fate of each block, or the first that is lost. */
  fatesOf(source: Text, home: Home): Fate[] | Fault {
    const { path, text } = source;
    if (text.trim() === '') return [];
    this.sources.push(source);
    const homes = this.results.filter((result) => home.paths.includes(result.path));
    const copy = homes.find((result) => result.text === text && dirname(result.path) === dirname(path));
    // A CLAUDE.md that had all of AGENTS.md and more equals the result, but only some of its blocks have moved.
    const hasGrown =
      copy?.path !== path && this.sources.some((other) => other.path === copy?.path && other.text !== text);
    if (copy && (!hasGrown || unreadLine(text))) {
      const kind = copy.path === path ? 'kept' : this.taken.has(copy.path) ? 'duplicate' : 'moved';
      this.taken.add(copy.path);
      return [{ kind, from: { path, line: 1 }, text, to: { path: copy.path, line: 1 } }];
    }
    const unread = unreadLine(text);
    if (unread) return { path, line: unread, reason: 'this line is in no block that the parser knows' };
    const fates: Fate[] = [];
    for (const statement of this.statementsIn(source)) {
      const fate = this.fateOf(statement, homes);
      if (!fate) return { path, line: statement.block.line, reason: this.lossOf(statement, homes, home.reader) };
      fates.push(fate);
    }
    return fates;
  }

  /** The first block of a changed file that no old file had, in that context. To be asked after all the sources. */
  invention(): Fault | undefined {
    const isChanged = ({ path, text }: Text): boolean =>
      !this.taken.has(path) && text !== textOf(this.given.tree.before.entry(path));
    const invented = this.results
      .filter(isChanged)
      .flatMap(this.statementsIn)
      .find((result) => !this.taken.has(result) && !this.mayBeNew(result) && !this.repeatsASource(result));
    return invented && { path: invented.path, reason: `${quote(invented)} would be new here, and nobody wrote it` };
  }

  private mayBeNew({ path, block, key, targets }: Statement): boolean {
    const leadsToRules = (target: string): boolean =>
      isInstructionFile(target) ||
      this.sources.some((source) => source.path === resolve(dirname(path), target.replaceAll('\\ ', ' ')));
    return (
      (key === IMPORT && targets.every(leadsToRules)) ||
      (block.kind === 'heading' && key === AGENTS) ||
      STUB_COMMENT.test(block.text) ||
      this.agreed.written.has(key)
    );
  }

  /** A heading, a lead-in or a licence may come to stand in both files. */
  private repeatsASource(result: Statement): boolean {
    const { context, sources } = this;
    const isRepeated = (source: Statement): boolean =>
      context.says(source, result) && (result.block.kind === 'heading' || context.isKept(source, result));
    return (
      sources.some((text) => this.indexOf(text).get(result.key)?.some(isRepeated)) ||
      sources.some((text) => this.statementsIn(text).some(isRepeated))
    );
  }

  /** Whether some source has been found in a block of the results. */
  hasFound(result: Statement): boolean {
    return this.taken.has(result);
  }

  /** Whether a sentence is only the workaround, such as "Read AGENTS.md first." */
  isWorkaround(path: string, sentence: string): boolean {
    return statementsOf(path, sentence).every((statement) => this.leewayOf(statement).mayGo);
  }

  /** Undefined for a block that is lost. */
  fateOf(source: Statement, homes: Text[]): Fate | undefined {
    const { path, block, key } = source;
    const from = { path, line: block.line };
    const text = block.text;
    const isHeading = block.kind === 'heading';
    const namesRules = key === IMPORT ? /(?:agents|claude)\.md/i.test(text) : NAMES_EITHER.test(key);
    const mayGo = namesRules && this.leewayOf(source).mayGo;
    // The import of a stub is written anew, and a pointer has not moved into a file that is carried over whole.
    const places = mayGo ? homes.filter((home) => key !== IMPORT && !this.taken.has(home.path)) : homes;
    const found = this.find(source, places);
    if (!found) {
      const because = this.causeToDrop(source);
      return because && { kind: 'dropped', from, text, isHeading, because };
    }
    // A list that is only part of a longer one does not account for the rest of it.
    const isWhole = this.context.says(source, found);
    const isTaken = !isWhole || this.taken.has(found) || this.taken.has(found.path);
    if (isWhole) this.taken.add(found);
    const to = { path: found.path, line: found.block.line };
    const namesIn = (one: Statement): string => String(one.block.text.match(/(?:CLAUDE|AGENTS)\.md/g));
    const isReworded = found.block.text !== block.text && (found.key !== key || namesIn(found) !== namesIn(source));
    if (isReworded && !isTaken) return { kind: 'reworded', from, text, isHeading, to, wording: found.block.text };
    return { kind: found.path === path ? 'kept' : isTaken ? 'duplicate' : 'moved', from, text, isHeading, to };
  }

  private causeToDrop(source: Statement): Fate['because'] {
    const { path, block, key } = source;
    const { givenUp } = this.agreed;
    if (givenUp.has(key)) return 'answer';
    const isWorkaround =
      this.leewayOf(source).mayGo ||
      STUB_COMMENT.test(block.text) ||
      // Another agent's file says in its front matter when it applies, which for a merged one is always.
      (block.kind === 'front-matter' && agentFileIn(this.given.tree, path) !== undefined) ||
      (block.kind === 'heading' && isOnlyAName(source, this.known));
    if (isWorkaround) return 'workaround';
    return [...givenUp].some(this.leewayOf(source).allows) ? 'answer' : undefined;
  }

  private find(source: Statement, homes: Text[]): Statement | undefined {
    const fits = (result: Statement): boolean =>
      this.context.says(source, result) && this.context.isKept(source, result);
    const files = homes.toSorted((a, b) => Number(b.path === source.path) - Number(a.path === source.path));
    for (const file of files) {
      const candidates = this.indexOf(file).get(source.key) ?? [];
      // Equal blocks come in order, so the search goes on from the last one.
      const from = (this.lastFound.get(candidates) ?? -1) + 1;
      for (let step = 0; step < candidates.length; step += 1) {
        const at = (from + step) % candidates.length;
        if (!fits(candidates[at] as Statement)) continue;
        this.lastFound.set(candidates, at);
        return candidates[at];
      }
    }
    if (this.agreed.givenUp.has(source.key)) return undefined;
    // The title "CLAUDE.md" has not become the section "Claude Code".
    const isOnlyTitle = source.isTitle && this.causeToDrop(source) !== undefined;
    const { kind } = source.block;
    const hasOtherForms = kind === 'heading' || kind === 'ordered' || this.leewayOf(source).mayChange;
    const others = (hasOtherForms ? files : [])
      .flatMap(this.statementsIn)
      .filter(
        (result) =>
          result.key !== '' && (fits(result) || (holdsSteps(result, source) && this.context.isKept(source, result))),
      );
    const likely = isOnlyTitle ? others.filter(({ isTitle }) => isTitle) : others;
    return likely.find((result) => !this.taken.has(result)) ?? likely[0];
  }

  private lossOf(statement: Statement, homes: Text[], reader: string): string {
    return homes.some((file) => this.indexOf(file).has(statement.key))
      ? `${quote(statement)} would stand under another heading or lead-in, or its links would lead elsewhere`
      : `${quote(statement)} would not reach ${reader}`;
  }
}
