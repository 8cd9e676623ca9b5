import type { CallExpression, Node } from 'ts-morph';
import { morph } from '../../syntax/javascript.ts';
import { parseShell } from '../../syntax/shell.ts';
import { dirname, resolve } from '../paths.ts';
import type { Act, Start } from './acts.ts';
import { type Bindings, calledName, isFunction, type JsValues } from './js-values.ts';
import { writing } from './shell-commands.ts';
import { traceShell } from './shell-trace.ts';
import { contentsIn, isInstructionFile, pathOf, transformed, UNKNOWN } from './values.ts';

const OTHER: Act = { kind: 'other' };
const PRINTS = /^(?:console\.(?:log|info)|(?:process\.|Deno\.)?stdout\.write(?:Sync)?)$/;
const WARNS = /^(?:console\.(?:error|warn)|(?:process\.)?stderr\.write)$/;
/** Calls that only give a value, or only run the functions that they are given. */
const HARMLESS =
  /^(?:require|import|String|Boolean|Number|cwd|get|file|text|json|parse|stringify|from|concat|join|resolve|relative|dirname|basename|normalize|fileURLToPath|fromFileUrl|toString|trim\w*|split|slice|replace\w*|repeat|includes|startsWith|endsWith|filter|map|flatMap|forEach|sort|then|catch|finally|on|setEncoding|resume|encode|decode|is[A-Z]\w+|(?:readFile|readTextFile|readdir|realpath|createReadStream|glob)(?:Sync)?)$/;

/** Tells what the expressions of one file do. */
export class JsActs {
  private readonly values: JsValues;
  private readonly start: Start;
  private readonly open = new Set<Node>();

  constructor(values: JsValues, start: Start) {
    this.values = values;
    this.start = start;
  }

  /** The acts of each call and statement in a node, and in the functions that it calls or passes on. */
  within(node: Node, bindings: Bindings): Act[][] {
    const { Node } = morph();
    if (this.open.has(node)) return [];
    this.open.add(node);
    const isOnlyDeclared = isFunction(node) && !Node.isCallExpression(node.getParent());
    const inner = isOnlyDeclared ? [] : node.forEachChildAsArray().flatMap((child) => this.within(child, bindings));
    const calls = Node.isCallExpression(node)
      ? [node.getExpression(), ...node.getArguments().filter((arg) => Node.isIdentifier(arg))]
      : [];
    const called = calls.flatMap((callee, at) => {
      const local = this.values.functionOf(callee);
      const body = local?.getBody();
      if (!local || !body || !Node.isCallExpression(node)) return [];
      const args = at === 0 ? node.getArguments().map((arg) => this.values.valueOf(arg, bindings)) : [];
      // A function's own returns and variables end with the call.
      return this.within(body, this.values.bind(local.getParameters(), args, bindings)).filter(
        (acts) => acts !== LOCAL_FLOW,
      );
    });
    this.open.delete(node);
    const own = this.own(node, bindings);
    return [
      ...(isFunction(node) ? inner.filter((acts) => acts !== LOCAL_FLOW) : inner),
      ...called,
      ...(own.length > 0 ? [own] : []),
    ];
  }

  own(node: Node, bindings: Bindings): Act[] {
    const { Node } = morph();
    if (Node.isCallExpression(node)) return this.call(node, bindings);
    if (Node.isReturnStatement(node) || Node.isContinueStatement(node) || Node.isBreakStatement(node))
      return LOCAL_FLOW;
    if (Node.isThrowStatement(node)) return [{ kind: 'fail' }];
    if (Node.isBinaryExpression(node)) {
      const operator = node.getOperatorToken().getText();
      if (/^[!=]==?$/.test(operator)) {
        const paths = [node.getLeft(), node.getRight()].flatMap((side) =>
          contentsIn(this.values.valueOf(side, bindings)),
        );
        return new Set(paths).size > 1 ? [{ kind: 'compare', paths }] : [];
      }
      if (!/^(?:[-+*/|&?]{1,2})?=$/.test(operator)) return [];
      return node.getLeft().getText() === 'process.exitCode'
        ? [{ kind: 'fail' }]
        : this.feeding(node.getLeft(), [node.getRight()], bindings);
    }
    const isExported =
      Node.isExportAssignment(node) ||
      (Node.isExportDeclaration(node) && node.getNamedExports().length > 0) ||
      (Node.isExportable(node) && node.hasExportKeyword());
    const importsForEffect = Node.isImportDeclaration(node) && !node.getImportClause();
    return isExported || importsForEffect || Node.isTaggedTemplateExpression(node) || Node.isDeleteExpression(node)
      ? [OTHER]
      : [];
  }

  private feeding(variable: Node, parts: Node[], bindings: Bindings): Act[] {
    const declaration = this.values.declarationOf(variable);
    if (!declaration) return [OTHER];
    if (!this.values.unfed.has(declaration)) return [{ kind: 'state' }];
    return [
      {
        kind: 'output',
        value: parts.map((part) => this.values.valueOf(part, bindings)).join('\n'),
        cwd: this.start.cwd,
      },
    ];
  }

  private call(call: CallExpression, bindings: Bindings): Act[] {
    const { Node } = morph();
    const { start, values } = this;
    const { cwd } = start;
    const callee = call.getExpression();
    if (values.functionOf(callee)) return [];
    const [name, text] = [calledName(call), callee.getText()];
    const receiver = Node.isPropertyAccessExpression(callee) ? callee.getExpression() : undefined;
    const args = call.getArguments().map((arg) => (isFunction(arg) ? '' : values.valueOf(arg, bindings)));
    const [first = '', second = ''] = args;
    const target = call.getArguments()[0]?.getText() ?? '';
    const paths = isInstructionFile(first) ? [pathOf(first, start)] : [];

    if (PRINTS.test(text)) return [{ kind: 'output', value: args.join(' ').replace(/%s/g, ''), cwd }];
    if (
      /^(?:1|(?:process|Bun)\.stdout(?:\.fd)?)$/.test(target) &&
      /^(?:write|writeSync|writeFileSync|pipe)$/.test(name)
    ) {
      return [{ kind: 'output', value: name === 'pipe' ? values.valueOf(receiver, bindings) : second, cwd }];
    }
    if (WARNS.test(text)) return [{ kind: 'message', value: args.join(' '), cwd }];
    if (/^(?:process|Deno)\.exit$/.test(text)) return [{ kind: /^0?$/.test(target) ? 'exit' : 'fail' }];
    if (receiver && /^(?:push|unshift)$/.test(name)) return this.feeding(receiver, call.getArguments(), bindings);
    if (/^(?:exists|access|stat|pathExists)(?:Sync)?$/.test(name)) return [{ kind: 'test', paths }];
    if (/^(?:lstat|readlink)(?:Sync)?$/.test(name)) return [{ kind: paths.length > 0 ? 'link-test' : 'test', paths }];
    if (/^(?:rm|unlink|remove)(?:Sync)?$/.test(name) && paths.length > 0) return [{ kind: 'remove', paths }];
    if (
      /^(?:copyFile|copy|cp|rename|move|link|symlink|ensureSymlink)(?:Sync)?$/.test(name) &&
      /(?:AGENTS|CLAUDE)\.md/.test(first + second)
    ) {
      const to = pathOf(second, start);
      const from = pathOf(
        first,
        /ymlink/.test(name)
          ? { ...start, cwd: to.startsWith(UNKNOWN) ? UNKNOWN : resolve(start.root, dirname(to)) }
          : start,
      );
      return [{ kind: 'copy', copy: { from, to, isPlain: true } }];
    }
    if (/^(?:writeFile|writeTextFile|outputFile|appendFile)(?:Sync)?$/.test(name) || text === 'Bun.write')
      return [writing(second, first, name.startsWith('append'), start)];
    if (/^exec(?:Sync)?$/.test(name) && /(?:AGENTS|CLAUDE)\.md/.test(first)) {
      const code = first.replaceAll(UNKNOWN, '$unknown');
      const acts = [...traceShell(parseShell(code), code, start).visits.values()].flat(2);
      return /inherit/.test(second) ? acts : acts.filter(({ kind }) => kind !== 'output');
    }
    if (HARMLESS.test(name) || args.join(' ').includes('--show-toplevel')) return [];
    // A function from elsewhere may print what it is given.
    const isStatement =
      Node.isExpressionStatement(call.getParent()) ||
      Node.isExpressionStatement(call.getParentIfKind(morph().SyntaxKind.AwaitExpression)?.getParent());
    return isStatement && /log|print|write|emit|output|respond|send|context/i.test(name)
      ? [OTHER, { kind: 'output', value: transformed(...args), cwd }]
      : [OTHER];
  }
}

/** A `return`, `continue` or `break`. */
export const LOCAL_FLOW: Act[] = [{ kind: 'exit' }];
