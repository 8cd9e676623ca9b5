import type {
  AndOr,
  Assignment,
  Command,
  CompoundList,
  For,
  HereDocBody,
  If,
  Pipeline,
  Redirected,
  Redirection,
  Script,
  SyntaxNode,
  TestCommand,
  Word,
  WordPart,
} from 'unbash';
import { descendantsOf, parseShell } from '../../syntax/shell.ts';
import { MAX_DEPTH, UnparsableError } from '../../syntax/text.ts';
import { append } from '../collections.ts';
import { dirname, resolve } from '../paths.ts';
import type { Act, Start } from './acts.ts';
import { doing, type Outcome, printing, simulate, test, writing } from './shell-commands.ts';
import { bounded, contentOf, FROM_PATH, isInstructionFile, oneOf, type Place, transformed, UNKNOWN } from './values.ts';

/** What each command of a script would do, on any of its paths. */
export interface Trace {
  /** Each visit of a command. A function's commands are visited once for each call. */
  visits: Map<SyntaxNode, Act[][]>;
  /** For a call of one of the script's functions, and for a word of a `for` list: all that it leads to. */
  within: Map<SyntaxNode, Act[]>;
  /** What each argument of a `cat` prints. */
  printedBy: Map<SyntaxNode, Act>;
}

const MAX_STEPS = 200_000;
const STATE: Act = { kind: 'state' };

export function traceShell(script: Script, text: string, start: Start): Trace {
  const tracer = new Tracer(start);
  script.commands.forEach((statement, at) => {
    if (start.isRecipe && text.slice(script.commands[at - 1]?.end, statement.pos).includes('\n'))
      tracer.enter(start.cwd);
    tracer.run(statement, undefined);
  });
  return tracer;
}

class Tracer implements Trace {
  readonly visits: Trace['visits'] = new Map();
  readonly within: Trace['within'] = new Map();
  readonly printedBy: Trace['printedBy'] = new Map();
  private readonly root: string;
  private readonly functions = new Map<string, SyntaxNode>();
  private variables: Map<string, string>;
  /** Set while output goes into a pipe, a file or a variable: the commands then count as one. */
  private captured: Outcome | undefined;
  private readonly history: Act[] = [];
  /** What the substitutions in the current command did. */
  private pending: Act[] = [];
  private steps = 0;
  private calls = 0;

  constructor({ root, cwd, variables }: Start) {
    this.root = root;
    this.variables = new Map(Object.entries({ HOME: '/~', ...variables, PWD: cwd }));
  }

  private get place(): Place {
    return { root: this.root, cwd: this.variables.get('PWD') ?? UNKNOWN };
  }

  enter(folder: string): void {
    this.variables.set('PWD', folder);
  }

  run(node: SyntaxNode, stdin: string | undefined): void {
    this.spend(1);
    if (node.type === 'Script' || node.type === 'CompoundList')
      for (const statement of node.commands) this.run(statement, stdin);
    else if (node.type === 'Statement') this.run(node.command, stdin);
    else if (node.type === 'BraceGroup') this.run(node.body, stdin);
    else if (node.type === 'Subshell') this.aside(node.body, stdin);
    else if (node.type === 'Function') this.functions.set(node.name.value, node.body);
    else if (node.type === 'Case') this.branches([...node.items.map(({ body }) => body), undefined], stdin);
    else if (node.type === 'While') for (const part of [node.clause, node.body]) this.run(part, stdin);
    else if (node.type === 'If') this.conditional(node, stdin);
    else if (node.type === 'AndOr') this.chain(node, stdin);
    else if (node.type === 'For') this.loop(node, stdin);
    else if (node.type === 'Pipeline') this.pipeline(node, stdin);
    else if (node.type === 'Redirected') this.compound(node, node.command, this.inputOf(node.redirects) ?? stdin);
    else if (node.type === 'TestCommand')
      this.record(node, test({ ...this.place, name: '[[', args: this.operands(node), stdin }));
    else if (node.type === 'Command') this.command(node, this.inputOf(node.redirects) ?? stdin);
    else this.record(node, doing({ kind: node.type === 'ArithmeticCommand' ? 'state' : 'other' }));
  }

  private conditional(node: If, stdin: string | undefined): void {
    for (const { clause } of [node, ...node.elif]) this.run(clause, stdin);
    this.branches([node.then, ...node.elif.map(({ then }) => then), node.else], stdin);
  }

  /** After `cd x || exit` or `a=$(…) || a=.`, the first command is the one that counts. */
  private chain({ commands, operators }: AndOr, stdin: string | undefined): void {
    for (const [at, command] of commands.entries()) {
      if (operators[at - 1] === '||') this.aside(command, stdin);
      else this.run(command, stdin);
    }
  }

  private loop({ name, wordlist, body }: For, stdin: string | undefined): void {
    for (const word of wordlist ?? [undefined]) {
      const values = word ? this.fields(word) : [UNKNOWN];
      this.record(name, doing());
      for (const value of values) {
        this.variables.set(name.value, value);
        this.noting(word, () => this.run(body, stdin));
      }
    }
  }

  /** Simple commands in a pipeline count as one; a loop at its end is followed command by command. */
  private pipeline(node: Pipeline, stdin: string | undefined): void {
    const last = node.commands.at(-1);
    let input = stdin;
    for (const command of node.commands.slice(0, -1)) input = this.capture(command, input);
    const isSimple = last?.type === 'Command' && node.commands.length > 1;
    this.record(node, printing(isSimple ? this.capture(last, input) : ''));
    if (last && !isSimple) this.run(last, input);
  }

  /** A compound command or a function's body, under the redirections of `node`. */
  private compound(node: Redirected | Command, body: SyntaxNode, stdin: string | undefined): void {
    const isDiverted = node.redirects.some(redirectsOutput);
    this.record(node, isDiverted ? this.redirected(printing(this.capture(body, stdin)), node.redirects) : doing());
    if (!isDiverted) this.noting(this.captured ? undefined : node, () => this.run(body, stdin));
  }

  private operands(node: TestCommand): string[] {
    return descendantsOf(node).flatMap((inner) => {
      if (inner.type === 'TestUnary') return [inner.operator, this.value(inner.operand)];
      return inner.type === 'TestBinary' ? [this.value(inner.left), inner.operator, this.value(inner.right)] : [];
    });
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps > MAX_STEPS || this.calls > MAX_DEPTH)
      throw new UnparsableError('it is too long or too recursive to follow');
  }

  /** Runs something whose variables and folder do not last. */
  private aside(node: SyntaxNode, stdin: string | undefined): void {
    const saved = this.variables;
    this.spend(saved.size / 20);
    this.variables = new Map(saved);
    this.run(node, stdin);
    this.variables = saved;
  }

  private branches(arms: (CompoundList | undefined)[], stdin: string | undefined): void {
    const before = this.variables;
    const results = arms.map((arm) => {
      this.spend(before.size / 20);
      this.variables = new Map(before);
      if (arm) this.run(arm, stdin);
      return this.variables;
    });
    const names = new Set(results.flatMap((result) => [...result.keys()]));
    this.variables = new Map([...names].map((name) => [name, oneOf(results.map((result) => result.get(name) ?? ''))]));
  }

  private noting(node: SyntaxNode | undefined, work: () => void): void {
    const from = this.history.length;
    work();
    if (node) this.within.set(node, [...(this.within.get(node) ?? []), ...this.history.slice(from)]);
    this.spend((this.history.length - from) / 20);
  }

  private capture(node: SyntaxNode, stdin: string | undefined): string {
    const [outer, pending] = [this.captured, this.pending];
    const captured: Outcome = { out: '', acts: [] };
    [this.captured, this.pending] = [captured, []];
    this.aside(node, stdin);
    // A subshell's exit and variables stay in it, and a script whose output is used further is not followed.
    const acts = captured.acts.filter(({ kind }) => !['state', 'exit', 'fail'].includes(kind));
    const hasCall = acts.some(({ kind }) => kind === 'call');
    [this.captured, this.pending] = [outer, pending];
    pending.push(...acts, ...(hasCall ? [{ kind: 'other' as const }] : []));
    return captured.out + (hasCall ? UNKNOWN : '');
  }

  private record(node: SyntaxNode, { out, acts }: Outcome): void {
    const all = [...this.pending.splice(0), ...acts];
    if (this.captured) {
      // `git rev-parse --show-toplevel || pwd` names one folder, not two.
      const { out: earlier } = this.captured;
      const isFallback =
        earlier.startsWith(this.root) &&
        !/[\n*]/.test(earlier) &&
        (out === '.' || out === this.place.cwd || out === earlier);
      if (out !== '' && !isFallback) this.captured.out = bounded(earlier === '' ? out : `${earlier}\n${out}`);
      this.captured.acts.push(...all);
      return;
    }
    if (out !== '') all.push({ kind: 'output', value: out, cwd: this.place.cwd });
    append(this.visits, node, all);
    this.history.push(...all);
  }

  private command(node: Command, stdin: string | undefined): void {
    const [name, ...args] = [node.name, ...node.args].flatMap((word) =>
      word?.type === 'Word' ? this.fields(word) : [],
    );
    const assignments = [...(name === undefined ? node.prefix : []), ...node.args].filter(
      (word) => word.type === 'Assignment',
    );
    for (const assignment of assignments) this.assign(assignment);
    if (name === 'cat' && !node.redirects.some(redirectsOutput)) {
      const { place } = this;
      for (const word of node.args)
        if (word.type === 'Word')
          this.printedBy.set(word, { kind: 'output', value: contentOf(this.value(word), place), cwd: place.cwd });
    }
    const body = this.functions.get(name ?? '');
    if (body) this.call(node, body, args, stdin);
    else if (name === undefined)
      this.record(node, this.redirected(assignments.length > 0 ? doing(STATE) : printing(stdin ?? ''), node.redirects));
    else
      this.record(
        node,
        this.redirected(
          this.builtIn(name, args, stdin) ?? simulate({ ...this.place, name, args, stdin }),
          node.redirects,
        ),
      );
  }

  /** The commands that work on the shell itself. */
  private builtIn(name: string, args: string[], stdin: string | undefined): Outcome | undefined {
    const [first = '', second = ''] = args;
    if (name === 'exit' || name === 'return') return doing({ kind: /^0?$/.test(first) ? 'exit' : 'fail' });
    if (name === 'continue' || name === 'break') return doing({ kind: 'exit' });
    if (/^(?:ba|z)?sh$/.test(name) && /^-\w*c$/.test(first))
      return printing(this.capture(parseShell(second.replaceAll(UNKNOWN, '$unknown')), stdin));
    if (name === 'cd' || name === 'pushd') {
      const folder = args.findLast((arg) => !arg.startsWith('-')) ?? UNKNOWN;
      this.enter(folder.startsWith(UNKNOWN) ? UNKNOWN : resolve(this.place.cwd, folder));
    } else if (/^(?:read|mapfile|readarray)$/.test(name)) {
      for (const variable of args.filter((arg) => /^\w+$/.test(arg)))
        this.variables.set(variable, stdin?.trim() ?? UNKNOWN);
    } else if (!/^(?:set|shopt|shift|local|declare|readonly|typeset|export|unset)$/.test(name)) return undefined;
    return doing(STATE);
  }

  private call(node: Command, body: SyntaxNode, args: string[], stdin: string | undefined): void {
    const positions = ['1', '2', '3', '4', '@', '*'];
    const saved = positions.map((name) => this.variables.get(name));
    for (const name of positions)
      this.variables.set(name, Number(name) ? (args[Number(name) - 1] ?? '') : args.join('\0'));
    this.calls += 1;
    this.compound(node, body, stdin);
    this.calls -= 1;
    for (const [at, name] of positions.entries()) this.variables.set(name, saved[at] ?? UNKNOWN);
  }

  private assign({ name, value, append: appends }: Assignment): void {
    const earlier = appends ? (this.variables.get(name) ?? '') : '';
    const text =
      value.type === 'Word'
        ? earlier + this.value(value)
        : [earlier, ...value.elements.map((word) => this.value(word))].filter(Boolean).join('\0');
    this.variables.set(name, bounded(text));
  }

  private inputOf(redirects: readonly Redirection[]): string | undefined {
    const input = redirects.findLast(({ operator }) => /^<(?:$|<)/.test(operator));
    if (input?.type === 'HereDoc') return this.value(input.body);
    const value = input?.target && this.value(input.target);
    if (value === undefined || input?.type === 'HereString') return value;
    return input?.target?.parts?.[0]?.type === 'ProcessSubstitution' ? value : contentOf(value, this.place);
  }

  private redirected(outcome: Outcome, redirects: readonly Redirection[]): Outcome {
    const redirect = redirects.findLast(redirectsOutput);
    if (redirect?.type !== 'Redirect' || !redirect.target) return outcome;
    const target = this.value(redirect.target);
    // A script whose output is thrown away is still called, but shows nothing.
    const acts = outcome.acts.flatMap((act): Act[] =>
      act.kind === 'call' ? [act, { kind: 'message', value: UNKNOWN, cwd: act.cwd }] : [act],
    );
    if (target === '/dev/null') return { out: '', acts };
    if (target === '2' || target === '/dev/stderr')
      return { out: '', acts: [...acts, { kind: 'message', value: outcome.out, cwd: this.place.cwd }] };
    const out = outcome.acts.some(({ kind }) => kind === 'call') ? UNKNOWN : outcome.out;
    return { out: '', acts: [...acts, writing(out, target, redirect.operator.endsWith('>>'), this.place)] };
  }

  /** A word's values: an array gives several. */
  private fields(word: Word): string[] {
    return this.value(word).split('\0');
  }

  private value(word: Word | HereDocBody): string {
    if (!word.parts) return word.type === 'Word' ? word.value : word.text;
    return bounded(word.parts.map((part) => this.part(part)).join(''));
  }

  private part(part: WordPart): string {
    switch (part.type) {
      case 'DoubleQuoted':
      case 'LocaleString':
        return part.parts.map((inner) => this.part(inner)).join('');
      case 'SimpleExpansion':
        return this.variables.get(part.text.slice(1)) ?? UNKNOWN;
      case 'CommandExpansion':
      case 'ProcessSubstitution':
        return part.script ? this.capture(part.script, undefined) : UNKNOWN;
      case 'ParameterExpansion': {
        const value = this.variables.get(part.parameter);
        const { operation, prefix } = part;
        if (prefix) return UNKNOWN;
        if (!operation) return value ?? UNKNOWN;
        if (operation.type === 'Default')
          return value || (/[-=]/.test(operation.operator) ? this.value(operation.operand) : UNKNOWN);
        if (
          operation.type === 'Remove' &&
          value &&
          /^%\/(?:\*|AGENTS\.md)$/.test(operation.operator + operation.operand.text)
        )
          return dirname(value);
        if (operation.type === 'Replace' && value && isInstructionFile(value))
          return value.replace(this.value(operation.pattern), this.value(operation.replacement));
        return value && (isInstructionFile(value) || value.endsWith('*')) ? FROM_PATH : transformed(value ?? '');
      }
      default:
        return 'value' in part ? part.value : UNKNOWN;
    }
  }
}

function redirectsOutput({ operator, descriptor }: Redirection): boolean {
  return operator.includes('>') && (descriptor?.type !== 'FileDescriptor' || descriptor.value === 1);
}
