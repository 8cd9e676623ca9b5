import type { Node, SourceFile } from 'ts-morph';
import { cutStatements } from '../../syntax/cut.ts';
import { JS_COMMENT, morph, parseJavaScript } from '../../syntax/javascript.ts';
import { type Edit, lineFinder } from '../../syntax/text.ts';
import { memoize } from '../collections.ts';
import { combinedRole, type Judge, type Pruned, type Role, type Start, type Step } from './acts.ts';
import { JsActs, LOCAL_FLOW } from './js-acts.ts';
import { isFunction, JsValues } from './js-values.ts';

const NO_BINDINGS = new Map<Node, string>();

/** Removes the statements that a judge calls targets, and the imports, variables and functions that they leave unused. */
export function pruneJavaScript(text: string, start: Start, judge: Judge): Pruned {
  const isSettled = ({ steps }: Pruned): boolean =>
    steps.every(({ role, isRemoved }) => isRemoved || (role !== 'target' && role !== 'unclear'));
  const plain = new Pruner(text, start, judge, false).result();
  // Output that is collected in a variable can still lose the one part that is a target.
  const result = isSettled(plain) ? plain : new Pruner(text, start, judge, true).result();
  if (result.text !== text) parseJavaScript(result.text);
  return isSettled(result) ? result : plain;
}

class Pruner {
  private readonly text: string;
  private readonly judge: Judge;
  private readonly file: SourceFile;
  private readonly values: JsValues;
  private readonly acts: JsActs;
  private readonly gone = new Set<Node>();

  constructor(text: string, start: Start, judge: Judge, splitsOutput: boolean) {
    this.text = text;
    this.judge = judge;
    this.file = parseJavaScript(text);
    this.values = new JsValues(this.file, start);
    this.acts = new JsActs(this.values, start);
    const collecting = splitsOutput
      ? [...this.values.feeds].filter(
          ([variable, feeds]) => feeds.every(({ isAppend }) => isAppend) && this.isOnlyPrinted(variable, 0),
        )
      : [];
    for (const [variable] of collecting) this.values.unfed.add(variable);
  }

  /** Whether a variable's value goes to the output and nowhere else. */
  private isOnlyPrinted(variable: Node, depth: number): boolean {
    const { Node } = morph();
    const feeds = this.values.feeds.get(variable) ?? [];
    const uses = (this.values.references.get(variable) ?? []).filter(
      (use) => !feeds.some(({ node }) => node.getStart() === use.getStart()),
    );
    const holders = uses
      .map((use) => use.getFirstAncestor((node) => Node.isVariableDeclaration(node) || Node.isStatement(node)))
      .filter((holder) => !Node.isIfStatement(holder));
    const prints = (holder: Node | undefined): boolean =>
      Node.isVariableDeclaration(holder)
        ? depth < 4 && this.isOnlyPrinted(holder, depth + 1)
        : Node.isExpressionStatement(holder) &&
          this.acts.own(holder.getExpression(), NO_BINDINGS)[0]?.kind === 'output';
    return holders.length > 0 && holders.every(prints);
  }

  private readonly actsIn = memoize((node: Node) => this.acts.within(node, NO_BINDINGS));
  private readonly rolesIn = memoize((node: Node): Set<Role> => new Set(this.actsIn(node).map(this.judge)));

  private isGone(node: Node): boolean {
    return this.gone.size > 0 && (this.gone.has(node) || node.getAncestors().some((outer) => this.gone.has(outer)));
  }

  private onlyServesTargets(node: Node): boolean {
    const roles = this.rolesIn(node);
    return roles.has('target') && !roles.has('other') && !roles.has('unclear');
  }

  /** Whether the statements after one run the same without it. */
  private isRemovable(statement: Node): boolean {
    const { Node } = morph();
    if (!this.onlyServesTargets(statement) || Node.isVariableStatement(statement) || Node.isReturnStatement(statement))
      return false;
    const isLoop =
      Node.isIterationStatement(statement) && !statement.forEachDescendantAsArray().some(Node.isReturnStatement);
    if (
      this.actsIn(statement).some(
        (acts) => acts.some(({ kind }) => kind === 'exit' || kind === 'fail') && !(isLoop && acts === LOCAL_FLOW),
      )
    )
      return false;
    const isInside = (node: Node): boolean => statement.containsRange(node.getStart(), node.getEnd());
    return [...this.values.feeds].every(
      ([variable, feeds]) =>
        this.values.unfed.has(variable) || isInside(variable) || !feeds.some(({ node }) => isInside(node)),
    );
  }

  private prune(node: Node): void {
    const { Node } = morph();
    const children = node.forEachChildAsArray();
    const isLabel = (statement: Node | undefined): statement is Node =>
      Node.isExpressionStatement(statement) && combinedRole(this.rolesIn(statement)) === 'label';
    children.forEach((child, at) => {
      // Other files may use what is exported.
      if (Node.isExportable(child) && child.hasExportKeyword()) return;
      if (!(Node.isBlock(node) || Node.isSourceFile(node)) || !this.isRemovable(child)) {
        this.prune(child);
        return;
      }
      this.gone.add(child);
      const isDeclaration = (index: number): boolean =>
        Node.isVariableStatement(children[index]) && this.rolesIn(children[index]).size === 0;
      for (let before = at - 1; isLabel(children[before]) || isDeclaration(before); before -= 1)
        if (!isDeclaration(before)) this.gone.add(children[before] ?? child);
      const after = children[at + 1];
      if (
        isLabel(after) &&
        (!children[at + 2] || /AGENTS|CLAUDE|\bend\b|<\/|sync|link|cop[iy]|---|===/i.test(after.getText()))
      )
        this.gone.add(after);
    });
  }

  /** Removes the declarations that only the removed statements used, with whatever assigned to them. */
  private dropUnused(): void {
    const { Node } = morph();
    const isHarmless = (node: Node): boolean =>
      [...this.rolesIn(node)].every((role) => role === 'inert' || role === 'flow' || role === 'label');
    for (let size = -1; size !== this.gone.size; ) {
      size = this.gone.size;
      for (const [declaration, uses] of this.values.references) {
        const feeders = (this.values.feeds.get(declaration) ?? []).map(({ node }) =>
          this.outermostServing(node.getParentOrThrow()),
        );
        const live = uses.filter((use) => !this.isGone(use));
        const isFed = (use: Node): boolean =>
          feeders.some(
            (feeder) =>
              Node.isStatement(feeder) &&
              feeder.containsRange(use.getStart(), use.getEnd()) &&
              Node.isStatemented(feeder.getParent()) &&
              isHarmless(feeder),
          );
        if (this.isGone(declaration) || live.length === uses.length || !live.every(isFed)) continue;
        const isImport = declaration.getFirstAncestor(Node.isImportDeclaration) !== undefined;
        const statement = Node.isVariableDeclaration(declaration)
          ? declaration.getVariableStatement()
          : Node.isBindingElement(declaration)
            ? declaration.getFirstAncestor(Node.isVariableStatement)
            : undefined;
        const isPrivateFunction = Node.isFunctionDeclaration(declaration) && !declaration.hasExportKeyword();
        if (
          !isImport &&
          !isPrivateFunction &&
          !(statement && statement.getDeclarations().length === 1 && isHarmless(statement))
        )
          continue;
        for (const feeder of feeders) this.gone.add(feeder);
        this.gone.add(
          Node.isVariableDeclaration(declaration) && statement
            ? statement
            : Node.isImportClause(declaration)
              ? declaration.getDefaultImportOrThrow()
              : declaration,
        );
      }
    }
  }

  /** The `if` or `try` that holds nothing but one statement, or else that statement. */
  private outermostServing(statement: Node): Node {
    const { Node } = morph();
    const parent = statement.getParent();
    const holder = Node.isBlock(parent) && parent.getStatements().length === 1 ? parent.getParent() : parent;
    const isOnly =
      (Node.isIfStatement(holder) && !holder.getElseStatement()) ||
      (Node.isTryStatement(holder) &&
        !holder.getFinallyBlock() &&
        !holder.getCatchClause()?.getBlock().getStatements().length) ||
      Node.isForOfStatement(holder);
    return holder && isOnly ? this.outermostServing(holder) : statement;
  }

  /** Takes unused names out of imports and patterns; one that loses them all goes whole. */
  private trimLists(): Edit[] {
    const { Node } = morph();
    const edits: Edit[] = [];
    const trim = (members: Node[]): void => {
      const lastKept = members.findLast((member) => !this.gone.has(member));
      members.forEach((member, at) => {
        if (!this.gone.has(member) || !lastKept) return;
        const isTrailing = member.getStart() > lastKept.getStart();
        edits.push({
          start: isTrailing ? lastKept.getEnd() : member.getStart(),
          end: isTrailing ? member.getEnd() : (members[at + 1]?.getStart() ?? member.getEnd()),
          text: '',
        });
      });
    };
    for (const node of this.file.forEachDescendantAsArray().toReversed()) {
      const isList = Node.isNamedImports(node) || Node.isObjectBindingPattern(node) || Node.isImportClause(node);
      const members = isList ? node.forEachChildAsArray() : [];
      if (!members.some((member) => this.gone.has(member))) continue;
      if (!members.every((member) => this.gone.has(member))) trim(members);
      else
        this.gone.add(
          Node.isNamedImports(node)
            ? node
            : node.getFirstAncestorOrThrow(
                (outer) => Node.isImportDeclaration(outer) || Node.isVariableStatement(outer),
              ),
        );
    }
    return edits;
  }

  result(): Pruned {
    const { Node } = morph();
    const { file, text } = this;
    const isEmptied = this.onlyServesTargets(file);
    if (isEmptied) this.gone.add(file);
    else this.prune(file);
    this.dropUnused();
    const edits = this.trimLists();
    const cuts = [...this.gone]
      .filter((node) => Node.isStatement(node) && !this.isGone(node.getParentOrThrow()))
      .map((node) => ({ start: node.getStart(true), end: node.getEnd() }));
    const lineOf = lineFinder(text);
    const steps = file.forEachDescendantAsArray().flatMap((node): Step[] => {
      const acts = isFunction(node) ? [] : this.acts.own(node, NO_BINDINGS);
      return acts.length > 0
        ? [{ line: lineOf(node.getStart()), acts, role: this.judge(acts), isRemoved: this.isGone(node) }]
        : [];
    });
    // A removed call of a shared function did a target's job, although the function stays.
    const calls = [...this.gone].flatMap((node) =>
      this.actsIn(node).map((acts) => ({
        line: lineOf(node.getStart()),
        acts,
        role: this.judge(acts),
        isRemoved: true,
      })),
    );
    return {
      text: isEmptied ? '' : cutStatements(text, cuts, JS_COMMENT, edits),
      isEmptied,
      steps: [...steps, ...calls],
    };
  }
}
