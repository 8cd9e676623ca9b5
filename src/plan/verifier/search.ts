import { CLAUDE_RULES, EITHER_NAME, isInstructionFile, ownerOf } from '../../agents/claude/files.ts';
import { append, memoize, oncePer } from '../../base/collections.ts';
import { textOf } from '../../base/files.ts';
import { dirname, resolve } from '../../base/paths.ts';
import { holdsEverywhere, type Subject, subjectOf } from '../../prose/subjects.ts';
import { headingText } from '../../syntax/markdown.ts';
import { agentFileIn } from '../../tree/agent-files.ts';
import { parsing } from '../../tree/folder.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Removal } from '../proposal.ts';
import type { Fate, Fault } from './index.ts';
import { type Remainder, remainderFinder } from './removals.ts';
import { type Statement, statementsOf, unreadLine } from './statements.ts';

const firstSentence = (key: string): string => key.slice(0, key.search(/[.!?。！？]|$/));
const namesIn = ({ block }: Statement): string => String(block.text.match(new RegExp(EITHER_NAME, 'g')));

const subjectIn = oncePer(({ block }: Statement): Subject => subjectOf(headingText(block)));

function headingsOf(statement: Statement): Statement[] {
  return statement.heading ? [...headingsOf(statement.heading), statement.heading] : [];
}

/** A rule without a heading is also there where another file has it under headings that narrow nothing. */
function repeatsGeneralRule(source: Statement, result: Statement): boolean {
  return (
    source.path !== result.path &&
    source.block.kind !== 'heading' &&
    headingsOf(source).every(({ isTitle }) => isTitle) &&
    headingsOf(result).every((heading) => heading.isTitle || holdsEverywhere(subjectIn(heading)))
  );
}

/** The files in which a source's blocks must be afterwards, so that those who read it still get them. */
export interface Home {
  reader: string;
  paths: string[];
}

/** Looks for the blocks of a folder's old files in its new ones. */
export class Search {
  private readonly tree: Tree;
  private readonly results: readonly { path: string; text: string }[];
  private readonly remainderOf: (statement: Statement) => Remainder | undefined;
  private readonly usersWords: Set<string>;
  private readonly keys = new Map<string, string>();
  private readonly taken = new Set<Statement | string>();
  private readonly lastFound = new Map<Statement[], number>();
  private readonly index = new Map<string, Statement[]>();
  /** The results that are not in the index yet. One that the run leaves as it is often need not be read at all. */
  private unread: readonly { path: string; text: string }[];
  private headings: Statement[] | undefined;

  constructor(
    tree: Tree,
    folder: string,
    results: readonly { path: string; text: string }[],
    removals: readonly Removal[],
  ) {
    this.tree = tree;
    this.results = this.unread = results;
    const wordings = removals.flatMap(({ because, replacement }) => (because === 'answer' ? (replacement ?? []) : []));
    this.usersWords = new Set(wordings.flatMap((text) => statementsOf('', text)).map(({ key }) => key));
    const known = (): string => [folder, ...results.map(({ text }) => text)].join('\n').normalize().toLowerCase();
    this.remainderOf = removals.length > 0 ? memoize(remainderFinder(removals, known, tree)) : () => undefined;
  }

  /** The fate of each block, or the first that is lost. */
  fatesOf({ path, text }: { path: string; text: string }, home: Home): Fate[] | Fault {
    if (text.trim() === '') return [];
    const copy = this.results.find(
      (result) => result.text === text && dirname(result.path) === dirname(path) && home.paths.includes(result.path),
    );
    if (copy) {
      const kind = copy.path === path ? 'kept' : this.taken.has(copy.path) ? 'duplicate' : 'moved';
      this.taken.add(copy.path);
      return [{ kind, from: { path, line: 1 }, text, to: { path: copy.path, line: 1 } }];
    }
    const unread = unreadLine(text);
    if (unread) return { path, line: unread, reason: 'this line is in no block that the parser knows' };
    this.read(({ path: result, text: now }) => now !== textOf(this.tree.before.entry(result)) || result === path);
    const fates: Fate[] = [];
    for (const statement of statementsOf(path, text, this.keys)) {
      const fate = this.fateOf(statement, home);
      if (!fate) return { path, line: statement.block.line, reason: this.lossOf(statement, home) };
      fates.push(fate);
    }
    return fates;
  }

  private fateOf(source: Statement, home: Home): Fate | undefined {
    const { path, block } = source;
    const fateAs = (kind: Fate['kind'], found?: Statement): Fate => ({
      kind,
      from: { path, line: block.line },
      text: block.text,
      isHeading: block.kind === 'heading',
      to: found && { path: found.path, line: found.block.line },
      wording: kind === 'reworded' ? found?.block.text : undefined,
      because: kind === 'dropped' ? this.remainderOf(source)?.because : undefined,
    });
    // The import of a stub is written anew, and says nothing of the one that was there.
    const intact = source.key === '@' && this.remainderOf(source) ? undefined : this.findWhole(source, home);
    const remainder = intact ? undefined : this.remainderOf(source);
    const found =
      intact ??
      (remainder?.key ? this.findRemainder(source, remainder.key, home) : undefined) ??
      (block.kind === 'heading' && !remainder ? this.headingLike(source, home) : undefined);
    if (!found) return remainder?.key === '' ? fateAs('dropped') : undefined;
    const isTaken = this.taken.has(found) || this.taken.has(found.path);
    this.taken.add(found);
    const isReworded =
      (!intact && remainder) || (found.block.text !== block.text && namesIn(found) !== namesIn(source));
    return fateAs(
      isReworded && !isTaken ? 'reworded' : found.path === path ? 'kept' : isTaken ? 'duplicate' : 'moved',
      found,
    );
  }

  /** Adds some of the unread results to the index, and says whether there were any. */
  private read(isWanted: (result: { path: string; text: string }) => boolean): boolean {
    const wanted = this.unread.filter(isWanted);
    this.unread = this.unread.filter((result) => !wanted.includes(result));
    for (const { path, text } of wanted)
      for (const statement of parsing(path, () => statementsOf(path, text, this.keys)))
        append(this.index, firstSentence(statement.key), statement);
    return wanted.length > 0;
  }

  private candidates(key: string): Statement[] {
    return this.index.get(firstSentence(key)) ?? [];
  }

  /** A block that may go is only looked for further where a file has its very words. */
  private findWhole(source: Statement, home: Home): Statement | undefined {
    const found = this.find(source, source.key, home);
    if (found) return found;
    const mayGo = source.block.kind !== 'heading' && this.remainderOf(source)?.key === '';
    const isMore = this.read(({ text }) => !mayGo || text.includes(source.block.text.trim()));
    return isMore ? this.find(source, source.key, home) : undefined;
  }

  private findRemainder(source: Statement, key: string, home: Home): Statement | undefined {
    this.read(() => true);
    return this.find(source, key, home);
  }

  private find(source: Statement, key: string, home: Home): Statement | undefined {
    const candidates = this.candidates(key);
    const isWhole = key === source.key;
    const fits = (result: Statement, mayGoOn: boolean): boolean =>
      home.paths.includes(result.path) &&
      // A rule is also there where a longer one begins with it.
      (result.key === key || (mayGoOn && result.key.startsWith(key) && /[.!?。！？]$/.test(key))) &&
      (this.hasSameHeadings(source, result) || repeatsGeneralRule(source, result)) &&
      this.hasSameFrame(source.frame, result.frame) &&
      (isWhole ? source.targets.every((target) => this.leadsTo(source, target, result)) : true);
    // Equal blocks come in order, so the search goes on from the last one.
    const from = (this.lastFound.get(candidates) ?? -1) + 1;
    for (const mayGoOn of [false, true])
      for (let step = 0; step < candidates.length; step += 1) {
        const at = (from + step) % candidates.length;
        const result = candidates[at];
        if (!result || !fits(result, mayGoOn)) continue;
        this.lastFound.set(candidates, at);
        return result;
      }
    return undefined;
  }

  /** A heading is also there where the same place has one on its subject. */
  private headingLike(source: Statement, home: Home): Statement | undefined {
    this.headings ??= [...this.index.values()].flat().filter(({ block }) => block.kind === 'heading');
    return this.headings.find(
      (result) => home.paths.includes(result.path) && this.says(source, result) && this.hasSameHeadings(source, result),
    );
  }

  private says(source: Statement, result: Statement): boolean {
    if (source.key === result.key || this.remainderOf(source)?.key === result.key) return true;
    if (source.block.kind !== 'heading' || result.block.kind !== 'heading') return false;
    const [was, is] = [subjectIn(source), subjectIn(result)];
    return was.name === is.name || (was.scope === is.scope && was.topics.some((topic) => is.topics.includes(topic)));
  }

  private hasSameHeadings(source: Statement, result: Statement): boolean {
    if (source.heading?.key === result.heading?.key)
      return !source.heading || !result.heading || this.hasSameHeadings(source.heading, result.heading);
    const [was, is] = [headingsOf(source), headingsOf(result)];
    // A general heading over subsections says nothing of them, but the one that a block stands directly under counts.
    const isOwn = (heading: Statement): boolean =>
      source.block.kind !== 'heading' && (heading === source.heading || heading === result.heading);
    const narrowsNothing = (heading: Statement): boolean =>
      heading.isTitle || (!isOwn(heading) && subjectIn(heading).isGeneral);
    return (
      was.every((old) => narrowsNothing(old) || is.some((now) => this.says(old, now))) &&
      is.every((now) => narrowsNothing(now) || was.some((old) => this.says(old, now)))
    );
  }

  private hasSameFrame(was: Statement | undefined, is: Statement | undefined): boolean {
    // The user's own new wording may stand anywhere.
    if (is && this.usersWords.has(is.key)) return true;
    if (!was) return !is;
    if (is && this.says(was, is) && this.hasSameFrame(was.frame, is.frame)) return true;
    return this.remainderOf(was)?.key === '' && (!is || this.hasSameFrame(was.previousParagraph, is));
  }

  /** Whether a result has a link that leads where one of the source did, or to the new home of that text. */
  private leadsTo(source: Statement, target: string, result: Statement): boolean {
    if (/^(?!mdc:)(?:\^|[a-z][a-z\d+.-]*:|\/\/)/i.test(target)) return result.targets.includes(target);
    const pathOf = ({ path }: Statement, written: string): string => {
      const file = written.replace(/#.*/, '').replace(/^mdc:/, '/').replaceAll('\\ ', ' ');
      return file === '' ? path : resolve(file.startsWith('/') ? '.' : dirname(path), file.replace(/^\/+/, ''));
    };
    const destination = (statement: Statement, written: string): string => {
      const path = pathOf(statement, written);
      const isOwn = isInstructionFile(path) || path.endsWith(CLAUDE_RULES);
      const folder = isOwn ? ownerOf(path) : agentFileIn(this.tree, path)?.folder;
      return folder === undefined ? path : `rules of ${folder}`;
    };
    // A link that led nowhere, or an @ word that is no import, has nothing to lose.
    const wasDead = !this.tree.follow(pathOf(source, target), this.tree.before).entry;
    if (wasDead && target.startsWith('mdc:')) return result.targets.length > 0;
    return result.targets.some(
      (other) => (wasDead && other === target) || destination(result, other) === destination(source, target),
    );
  }

  private lossOf(statement: Statement, home: Home): string {
    const words = JSON.stringify(statement.block.text.trim().split('\n', 1)[0]?.slice(0, 60));
    const isElsewhere = this.candidates(statement.key).some(
      ({ key, path }) => key === statement.key && home.paths.includes(path),
    );
    if (isElsewhere) return `${words} would stand under another heading or lead-in, or its links would lead elsewhere`;
    return `${words} would not reach ${home.reader}`;
  }
}
