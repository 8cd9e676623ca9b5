import { type AndOr, forEachChild, type Script, type Statement, type SyntaxNode } from 'unbash';
import { cutStatements } from '../../syntax/cut.ts';
import { descendantsOf, parseShell, rangesOf, SHELL_COMMENT } from '../../syntax/shell.ts';
import { type Edit, lineFinder, type Range } from '../../syntax/text.ts';
import { memoize } from '../collections.ts';
import { type Act, combinedRole, type Judge, type Pruned, type Role, type Start, type Step } from './acts.ts';
import { type Trace, traceShell } from './shell-trace.ts';

const DEPENDABLE =
  /^(?:echo|printf|date|pwd|true|:|export|cd|exit|return|git (?:status|branch|log|diff|rev-parse))(?:\s|$)|^\w+=[^`(]*$/;

/** Removes the commands that a judge calls targets, with the guards, labels, variables and functions that only served them. */
export function pruneShell(text: string, start: Start, judge: Judge): Pruned {
  const pruned = pruneOnce(text, start, judge);
  const isOpen = ({ role, isRemoved }: Step): boolean => !isRemoved && (role === 'target' || role === 'unclear');
  if (pruned.text === text || !pruned.steps.some(isOpen)) return pruned;
  // A command in a loop or function stays, but may have done a target's job only for the word or call that went.
  const isSettled = pruneOnce(pruned.text, start, judge).steps.every(
    ({ role }) => role !== 'target' && role !== 'unclear',
  );
  return {
    ...pruned,
    steps: pruned.steps.map((step) => (isSettled && isOpen(step) ? { ...step, isRemoved: true } : step)),
  };
}

function pruneOnce(text: string, start: Start, judge: Judge): Pruned {
  const script = parseShell(text);
  const pruner = new Pruner(text, traceShell(script, text, start), judge);
  const isEmptied = pruner.onlyServesTargets(script);
  if (isEmptied) pruner.drop(script);
  else pruner.prune(script);
  const pruned = isEmptied
    ? ''
    : pruner.result(script, start.isRecipe || start.stopsOnError || /^[ \t]*set -\w*e|^#!.* -e/m.test(text));
  const lineOf = lineFinder(text);
  const steps = [...pruner.trace.visits].map(([node, visits]) => ({
    line: lineOf(node.pos),
    acts: visits.flat(),
    role: pruner.ownRole(node),
    isRemoved: pruner.gone.has(node),
  }));
  return { text: pruned, isEmptied, steps };
}

class Pruner {
  readonly trace: Trace;
  /** The nodes that go, and all that is in them. */
  readonly gone = new Set<SyntaxNode>();
  private readonly text: string;
  private readonly judge: Judge;
  private readonly edits: Edit[] = [];

  constructor(text: string, trace: Trace, judge: Judge) {
    this.text = text;
    this.trace = trace;
    this.judge = judge;
  }

  readonly ownRole = memoize(
    (node: SyntaxNode): Role => combinedRole((this.trace.visits.get(node) ?? []).map(this.judge)),
  );

  /** The roles of all commands in a node, and in the functions that it calls. */
  private readonly rolesIn = memoize((node: SyntaxNode): Set<Role> => {
    const roles = new Set([this.ownRole(node)]);
    if (node.type === 'Command')
      for (const act of this.trace.within.get(node) ?? [])
        roles.add(act.kind === 'state' ? 'inert' : this.judge([act]));
    else if (node.type !== 'Function') {
      forEachChild(node, (inner) => {
        for (const role of this.rolesIn(inner)) roles.add(role);
      });
    }
    return roles;
  });

  onlyServesTargets(node: SyntaxNode): boolean {
    const roles = this.rolesIn(node);
    return roles.has('target') && !roles.has('other') && !roles.has('unclear');
  }

  /** Whether the commands after a node run the same without it. */
  private isRemovable(node: SyntaxNode): boolean {
    if (!this.onlyServesTargets(node)) return false;
    if (!this.rolesIn(node).has('flow') || (node.type === 'Statement' && node.command.type === 'Subshell')) return true;
    const inner = descendantsOf(node);
    const isLoop = inner.some(({ type }) => type === 'For' || type === 'While');
    const outside = this.text.slice(0, node.pos) + this.text.slice(node.end);
    return inner.every((part) => {
      if (part.type === 'Assignment') return !new RegExp(`\\$\\{?[#!]?${part.name}\\b`).test(outside);
      const name = part.type === 'Command' ? (part.name?.value ?? '') : '';
      return /^(?:continue|break)$/.test(name)
        ? isLoop
        : !/^(?:exit|return|cd|pushd|set|export|shift)$/.test(name) || !this.trace.visits.has(part);
    });
  }

  private isLabel(node: SyntaxNode | undefined): node is SyntaxNode {
    return node !== undefined && combinedRole(this.rolesIn(node)) === 'label';
  }

  drop(node: SyntaxNode): void {
    for (const inner of descendantsOf(node)) this.gone.add(inner);
  }

  prune(node: SyntaxNode): void {
    if (node.type === 'Script' || node.type === 'CompoundList') this.pruneList(node.commands);
    else if (node.type === 'AndOr') this.pruneChain(node);
    else if (node.type === 'For' && this.rolesIn(node).has('unclear'))
      this.pruneWords(node, node.wordlist ?? [], (word) => this.trace.within.get(word) ?? []);
    else if (node.type === 'Command')
      this.pruneWords(node, node.args, (word) => [this.trace.printedBy.get(word) ?? { kind: 'other' }]);
    else if (node.type === 'If' || node.type === 'Elif' || node.type === 'While') {
      // A condition decides what else runs, so a target in it stays.
      forEachChild(node, (inner) => void (inner !== node.clause && this.prune(inner)));
    } else forEachChild(node, (inner) => this.prune(inner));
  }

  /** `cat AGENTS.md notes.md` and `for f in AGENTS.md notes.md` lose one word. */
  private pruneWords(node: SyntaxNode, words: readonly SyntaxNode[], actsOf: (word: SyntaxNode) => Act[]): void {
    const roles = words.map((word) => combinedRole(actsOf(word).map((act) => this.judge([act]))));
    if (
      !roles.includes('target') ||
      roles.includes('unclear') ||
      !roles.includes('other') ||
      (this.trace.visits.get(node)?.length ?? 0) > 1
    )
      return;
    for (const word of words.filter((_, at) => roles[at] === 'target'))
      this.edits.push({ start: word.pos - 1, end: word.end, text: '' });
  }

  private pruneList(statements: readonly Statement[]): void {
    statements.forEach((statement, at) => {
      if (!this.isRemovable(statement)) {
        this.prune(statement);
        return;
      }
      this.drop(statement);
      for (
        let before = at - 1;
        this.isLabel(statements[before]) && !this.gone.has(statements[before] ?? statement);
        before -= 1
      )
        this.drop(statements[before] ?? statement);
      // A label after it may as well head the next output.
      for (
        let after = at + 1;
        this.isLabel(statements[after]) && this.closes(statements[after], statements[after + 1]);
        after += 1
      )
        this.drop(statements[after] ?? statement);
    });
  }

  private closes(label: SyntaxNode | undefined, next: SyntaxNode | undefined): boolean {
    const words = this.text.slice(label?.pos, label?.end).replace(/^(?:echo|printf)|\\n/g, '');
    return !next || /AGENTS|CLAUDE|\bend\b|<\/|sync|link|cop[iy]|done/i.test(words) || !/\p{L}/u.test(words);
  }

  private pruneChain({ commands, operators }: AndOr): void {
    const leaving = new Set<number>();
    commands.forEach((command, at) => {
      if (!this.isRemovable(command)) {
        this.prune(command);
        return;
      }
      let last = at;
      const isQuiet = (index: number): boolean =>
        ['label', 'inert'].includes(combinedRole(this.rolesIn(commands[index] ?? command)));
      while (
        last + 1 < commands.length &&
        (operators[last] === '||'
          ? isQuiet(last + 1) && at === 0
          : this.isLabel(commands[last + 1]) && this.closes(commands[last + 1], commands[last + 2]))
      )
        last += 1;
      // What runs only when it fails, or it when something else fails, is a choice that removing it would change.
      if (operators[at - 1] === '||' || (operators[last] === '||' && (at === 0 || !isQuiet(last + 1)))) return;
      let first = at;
      const isOwnGuard = (index: number): boolean =>
        last === commands.length - 1 &&
        isQuiet(index) &&
        /AGENTS|CLAUDE/.test(this.text.slice(commands[index]?.pos, commands[index]?.end));
      while (first > 0 && operators[first - 2] !== '||' && (this.isLabel(commands[first - 1]) || isOwnGuard(first - 1)))
        first -= 1;
      for (let index = first; index <= last; index += 1) leaving.add(index);
    });
    const firstKept = commands.findIndex((_, at) => !leaving.has(at));
    if (firstKept === -1 || (firstKept > 0 && operators[firstKept - 1] === '||')) return;
    for (const at of leaving) {
      const command = commands[at];
      if (!command) continue;
      const [, ...bodies] = rangesOf(command);
      if (bodies.length > 0) return;
      this.drop(command);
      const range =
        at < firstKept
          ? { start: command.pos, end: commands[at + 1]?.pos ?? command.end }
          : { start: commands[at - 1]?.end ?? command.pos, end: command.end };
      this.edits.push({ ...range, text: '' });
    }
  }

  /** Removes the variables and functions that only the removed commands used. */
  private dropUnused(script: Script): void {
    const all = descendantsOf(script);
    const namesIn = (node: SyntaxNode): string[] => {
      if (node.type === 'SimpleExpansion') return [node.text.slice(1)];
      if (node.type === 'ParameterExpansion') return [node.parameter];
      return node.type === 'ArithmeticWord' || (node.type === 'Word' && !declared.has(node))
        ? node.value.split(/\W+/)
        : [];
    };
    const declared = new Set<SyntaxNode>(all.flatMap((node) => (node.type === 'Function' ? [node.name] : [])));
    const definedBy = ({ command }: Statement): string | undefined => {
      if (command.type === 'Function') return command.name.value;
      if (
        command.type !== 'Command' ||
        !/^(?:|local|readonly)$/.test(command.name?.value ?? '') ||
        this.ownRole(command) !== 'flow'
      )
        return undefined;
      const [only, second] = [...command.prefix, ...command.suffix];
      return only?.type === 'Assignment' && !second ? only.name : undefined;
    };
    const statements = all.filter((node) => node.type === 'Statement');
    for (let round = 0; round < 8; round += 1) {
      const used = new Set(all.filter((node) => !this.gone.has(node)).flatMap(namesIn));
      const orphaned = new Set([...this.gone].flatMap(namesIn).filter((name) => !used.has(name)));
      const unused = statements.filter(
        (statement) => !this.gone.has(statement) && orphaned.has(definedBy(statement) ?? ' '),
      );
      if (unused.length === 0) return;
      for (const statement of unused) this.drop(statement);
    }
  }

  /** Whether what is left of a node can be counted on to end with status 0. */
  private readonly succeeds = (node: SyntaxNode | undefined): boolean => {
    if (!node || this.gone.has(node)) return true;
    switch (node.type) {
      case 'Command':
        return DEPENDABLE.test(this.text.slice(node.pos, node.end));
      case 'Statement':
      case 'Redirected':
        return this.succeeds(node.command);
      case 'CompoundList':
      case 'Pipeline':
        return this.succeeds(node.commands.at(-1));
      case 'AndOr':
        return node.commands.slice(node.operators.lastIndexOf('||') + 1).every(this.succeeds);
      case 'If':
        return [node.then, ...node.elif.map(({ then }) => then), node.else].every(this.succeeds);
      case 'Case':
        return node.items.every(({ body }) => this.succeeds(body));
      case 'For':
      case 'While':
      case 'BraceGroup':
      case 'Subshell':
        return this.succeeds(node.body);
      default:
        return node.type === 'Function';
    }
  };

  result(script: Script, stopsOnError: boolean): string {
    if (this.gone.size + this.edits.length === 0) return this.text;
    this.dropUnused(script);
    const cuts: Range[] = [];
    for (const list of descendantsOf(script)) {
      if ((list.type !== 'Script' && list.type !== 'CompoundList') || this.gone.has(list)) continue;
      const last = list.commands.at(-1);
      const lastKept = list.commands.findLast((statement) => !this.gone.has(statement));
      // A list cannot be empty, and its exit status must not become that of a command that may fail.
      const keepsStatus = lastKept && (this.succeeds(lastKept) || (stopsOnError && lastKept.command.type !== 'AndOr'));
      for (const statement of list.commands.filter((one) => this.gone.has(one))) {
        const [own, ...bodies] = rangesOf(statement);
        cuts.push(...bodies);
        if (own && statement === last && !keepsStatus) this.edits.push({ ...own, text: 'true' });
        else if (own) cuts.push(own);
      }
    }
    const text = cutStatements(this.text, cuts, SHELL_COMMENT, this.edits);
    parseShell(text);
    return text;
  }
}
