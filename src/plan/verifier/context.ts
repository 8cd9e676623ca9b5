// Whether a block stands under the same headings and lead-in as before, and its links lead to the same places.
import { CLAUDE_RULES, isInstructionFile, ownerOf } from '../../agents/claude/files.ts';
import { dirname, resolve } from '../../base/paths.ts';
import { agentFileIn } from '../../tree/agent-files.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Agreed } from './answers.ts';
import { isSameHeading, isScopeBeside, narrowsNothing } from './headings.ts';
import type { Leeway } from './leeway.ts';
import type { Statement } from './statements.ts';

function headingsOf({ heading }: Statement): Statement[] {
  return heading ? [...headingsOf(heading), heading] : [];
}

/** A rule without a heading is also there where another file has it under headings that narrow nothing. */
function repeatsGeneralRule(source: Statement, result: Statement): boolean {
  return (
    source.path !== result.path &&
    source.block.kind !== 'heading' &&
    headingsOf(source).every(({ isTitle }) => isTitle) &&
    result.heading?.isTitle !== true &&
    headingsOf(result).every((heading) => heading.isTitle || narrowsNothing(heading))
  );
}

export class Context {
  private readonly tree: Tree;
  private readonly folder: string;
  private readonly agreed: Agreed;
  private readonly leewayOf: (statement: Statement) => Leeway;

  constructor(tree: Tree, folder: string, agreed: Agreed, leewayOf: (statement: Statement) => Leeway) {
    this.tree = tree;
    this.folder = folder;
    this.agreed = agreed;
    this.leewayOf = leewayOf;
  }

  /** Whether a result has the words of a source, or those that it may have come to have. */
  says(source: Statement, result: Statement): boolean {
    const isHeading = source.block.kind === 'heading';
    if (isHeading !== (result.block.kind === 'heading')) return false;
    return (
      source.key === result.key ||
      (isHeading && isSameHeading(source, result)) ||
      this.leewayOf(source).allows(result.key)
    );
  }

  isKept(source: Statement, result: Statement): boolean {
    const targets =
      source.key === result.key && !this.agreed.renamed.length ? source.targets : this.leewayOf(source).targets;
    return (
      (this.hasSameHeadings(source, result) || repeatsGeneralRule(source, result)) &&
      this.hasSameFrame(source.frame, result.frame) &&
      targets.every((target) => this.leadsTo(source, target, result))
    );
  }

  private hasSameHeadings(source: Statement, result: Statement): boolean {
    if (source.heading?.key === result.heading?.key)
      return !source.heading || !result.heading || this.hasSameHeadings(source.heading, result.heading);
    const was = headingsOf(source);
    const is = headingsOf(result);
    // A general heading over subsections says nothing of them, but the one that a block stands directly under counts.
    const isOwn = (heading: Statement): boolean =>
      source.block.kind !== 'heading' && (heading === source.heading || heading === result.heading);
    const saysNothing = (heading: Statement): boolean =>
      heading.isTitle || (!isOwn(heading) && narrowsNothing(heading));
    const isScope = (old: Statement): boolean => isScopeBeside(old, is[0], this.folder);
    return (
      was.every((old) => (saysNothing(old) && !isScope(old)) || is.some((now) => this.says(old, now))) &&
      is.every((now) => saysNothing(now) || was.some((old) => this.says(old, now)))
    );
  }

  private hasSameFrame(was: Statement | undefined, is: Statement | undefined): boolean {
    // The user's own new wording may stand anywhere.
    if (is && this.agreed.written.has(is.key)) return true;
    if (!was) return !is;
    if (is && this.says(was, is) && this.hasSameFrame(was.frame, is.frame)) return true;
    const isGone = this.leewayOf(was).mayGo || this.agreed.givenUp.has(was.key);
    return isGone && (!is || this.hasSameFrame(was.previousParagraph, is));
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
}
