import type { CallExpression, Node, SourceFile, ts } from 'ts-morph';
import { morph } from '../../syntax/javascript.ts';
import { UnparsableError } from '../../syntax/text.ts';
import { append, memoize } from '../collections.ts';
import { basename, dirname, resolve } from '../paths.ts';
import type { Start } from './acts.ts';
import { bounded, contentOf, FROM_PATH, isInstructionFile, oneOf, transformed, UNKNOWN } from './values.ts';

/** The values of the parameters in the calls that led here. */
export type Bindings = ReadonlyMap<Node, string>;

export type FunctionNode = Node & { getParameters(): Node[]; getBody(): Node | undefined };

export interface Feed {
  /** The assignment or `push` call. */
  node: Node;
  values: Node[];
  isAppend: boolean;
}

const MAX_STEPS = 200_000;
const KEEPS_TEXT = /^(?:trim|trimEnd|trimStart|toString|normalize|text|filter|sort|flat|catch|decode|encode)$/;
const MEASURES = /^(?:length|size|includes|startsWith|endsWith|test|indexOf|some|every|byteLength|digest)$/;

/** The last name of what a call calls: `readFileSync` for `fs.readFileSync(…)`. */
export function calledName(call: CallExpression): string {
  const { Node } = morph();
  const callee = call.getExpression();
  return Node.isPropertyAccessExpression(callee) ? callee.getName() : callee.getText();
}

export function isFunction(node: Node | undefined): node is FunctionNode {
  const { Node } = morph();
  return Node.isFunctionDeclaration(node) || Node.isArrowFunction(node) || Node.isFunctionExpression(node);
}

/** Works out what the expressions of one file would give, without regard to the order of its statements. */
export class JsValues {
  /** The identifiers that refer to each declaration. */
  readonly references = new Map<Node, Node[]>();
  readonly feeds = new Map<Node, Feed[]>();
  /** Variables whose appended parts are left out of their value. */
  readonly unfed = new Set<Node>();
  private readonly start: Start;
  private readonly open = new Set<Node>();
  private steps = 0;

  constructor(file: SourceFile, start: Start) {
    const { Node } = morph();
    this.start = start;
    for (const identifier of file.forEachDescendantAsArray().filter(Node.isIdentifier)) {
      const declaration = this.declarationOf(identifier);
      const parent = identifier.getParentOrThrow();
      if (
        !declaration ||
        (parent === declaration && (parent.compilerNode as ts.NamedDeclaration).name === identifier.compilerNode)
      )
        continue;
      append(this.references, declaration, identifier);
      const call = parent.getParent();
      if (
        Node.isBinaryExpression(parent) &&
        parent.getLeft() === identifier &&
        /^(?:\+|\|\||\?\?)?=$/.test(parent.getOperatorToken().getText())
      ) {
        append(this.feeds, declaration, {
          node: parent,
          values: [parent.getRight()],
          isAppend: parent.getOperatorToken().getText() === '+=',
        });
      } else if (
        Node.isCallExpression(call) &&
        call.getExpression() === parent &&
        /^(?:push|unshift)$/.test(calledName(call))
      ) {
        append(this.feeds, declaration, { node: call, values: call.getArguments(), isAppend: true });
      }
    }
  }

  readonly declarationOf = memoize((node: Node): Node | undefined => {
    const { Node } = morph();
    const parent = node.getParent();
    if (!Node.isIdentifier(node) || (Node.isPropertyAccessExpression(parent) && parent.getNameNode() === node))
      return undefined;
    return (
      Node.isShorthandPropertyAssignment(parent) ? parent.getValueSymbol() : node.getSymbol()
    )?.getDeclarations()[0];
  });

  /** The function of this file that an expression is, or names. */
  functionOf(node: Node | undefined): FunctionNode | undefined {
    const { Node } = morph();
    if (Node.isParenthesizedExpression(node)) return this.functionOf(node.getExpression());
    const declaration = (node && this.declarationOf(node)) ?? node;
    const found = Node.isVariableDeclaration(declaration) ? declaration.getInitializer() : declaration;
    return isFunction(found) ? found : undefined;
  }

  bind(parameters: Node[], values: string[], bindings: Bindings): Bindings {
    return new Map([
      ...bindings,
      ...parameters.slice(0, values.length).map((parameter, at) => [parameter, values[at] ?? UNKNOWN] as const),
    ]);
  }

  valueOf(node: Node | undefined, bindings: Bindings): string {
    this.steps += 1;
    if (this.steps > MAX_STEPS) throw new UnparsableError('it is too long or too recursive to follow');
    if (!node || this.open.has(node)) return '';
    this.open.add(node);
    const value = bounded(this.evaluate(node, bindings));
    this.open.delete(node);
    return value;
  }

  private evaluate(node: Node, bindings: Bindings): string {
    const { Node } = morph();
    const { cwd, variables } = this.start;
    const value = (inner: Node | undefined): string => this.valueOf(inner, bindings);
    if (Node.isStringLiteral(node) || Node.isNoSubstitutionTemplateLiteral(node)) return node.getLiteralText();
    if (Node.isTemplateExpression(node))
      return (
        node.getHead().getLiteralText() +
        node
          .getTemplateSpans()
          .map((span) => value(span.getExpression()) + span.getLiteral().getLiteralText())
          .join('')
      );
    if (Node.isCallExpression(node)) return this.call(node, bindings);
    if (Node.isConditionalExpression(node)) return oneOf([value(node.getWhenTrue()), value(node.getWhenFalse())]);
    if (Node.isArrayLiteralExpression(node)) return node.getElements().map(value).join('\n');
    if (Node.isObjectLiteralExpression(node)) return node.getProperties().map(value).join('\n');
    if (Node.isPropertyAssignment(node)) return `${node.getName()}\n${value(node.getInitializer())}`;
    if (Node.isShorthandPropertyAssignment(node)) return `${node.getName()}\n${value(node.getNameNode())}`;
    if (Node.isNewExpression(node)) {
      const [path, base] = node.getArguments().map(value);
      return node.getExpression().getText() === 'URL' && path && base
        ? resolve(dirname(base), path)
        : transformed(path ?? '');
    }
    if (Node.isBinaryExpression(node)) {
      const [operator, left, right] = [
        node.getOperatorToken().getText(),
        value(node.getLeft()),
        value(node.getRight()),
      ];
      if (operator === '||' || operator === '??') return left || right;
      return operator === '+' ? left + right : operator === '&&' ? right : UNKNOWN;
    }
    const text = node.getWidth() < 80 ? node.getText() : '';
    if (/^(?:null|undefined|true|false|\d+)$/.test(text)) return '';
    if (/^(?:__dirname|import\.meta\.dir(?:name)?)$/.test(text) && !this.declarationOf(node))
      return dirname(variables[0] ?? UNKNOWN);
    if (/^(?:__filename|import\.meta\.(?:url|filename|path))$/.test(text) && !this.declarationOf(node))
      return variables[0] ?? UNKNOWN;
    const variable =
      /^(?:process|Bun)\.env(?:\.|\[['"])(\w+)/.exec(text)?.[1] ?? /^process\.argv\[([2-9])\]$/.exec(text)?.[1];
    if (variable) return variables[Number(variable) - 1 || variable] ?? UNKNOWN;
    if (Node.isPropertyAccessExpression(node)) {
      if (node.getName() === 'cwd') return cwd;
      const object = value(node.getExpression());
      return MEASURES.test(node.getName()) ? UNKNOWN : node.getName() === 'pathname' ? object : transformed(object);
    }
    if (Node.isElementAccessExpression(node)) return transformed(value(node.getExpression()));
    if (Node.isIdentifier(node)) return this.variable(node, bindings);
    const isWrapper =
      Node.isAwaitExpression(node) ||
      Node.isParenthesizedExpression(node) ||
      Node.isAsExpression(node) ||
      Node.isNonNullExpression(node) ||
      Node.isSatisfiesExpression(node) ||
      Node.isSpreadElement(node);
    return isWrapper ? value(node.getExpression()) : transformed(...node.forEachChildAsArray().map(value));
  }

  private variable(identifier: Node, bindings: Bindings): string {
    const { Node } = morph();
    const declaration = this.declarationOf(identifier);
    const value = (inner: Node | undefined): string => this.valueOf(inner, bindings);
    const bound = declaration && bindings.get(declaration);
    if (bound !== undefined) return bound;
    if (Node.isBindingElement(declaration))
      return declaration.getName() === 'cwd'
        ? this.start.cwd
        : transformed(value(declaration.getParent().getParent().getInitializer()));
    if (Node.isParameterDeclaration(declaration)) return this.parameter(declaration, bindings);
    if (!Node.isVariableDeclaration(declaration)) return UNKNOWN;
    const loop = declaration.getParent().getParent();
    if (Node.isForOfStatement(loop)) return oneOf(value(loop.getExpression()).split('\n'));
    const feeds = this.feeds.get(declaration) ?? [];
    const assigned = oneOf([
      value(declaration.getInitializer()),
      ...feeds.flatMap(({ isAppend, values }) => (isAppend ? [] : values.map(value))),
    ]);
    const appended = this.unfed.has(declaration)
      ? [UNKNOWN]
      : feeds.flatMap(({ isAppend, values }) => (isAppend ? values.map(value) : []));
    return [assigned, ...appended].filter(Boolean).join('\n');
  }

  /** What any call passes for a parameter. */
  private parameter(declaration: Node, bindings: Bindings): string {
    const { Node } = morph();
    const owner = declaration.getParent();
    if (!isFunction(owner)) return UNKNOWN;
    const at = owner.getParameters().indexOf(declaration);
    const holder = owner.getParentOrThrow();
    if (Node.isCallExpression(holder)) {
      const callee = holder.getExpression();
      const isChained =
        Node.isPropertyAccessExpression(callee) && /^(?:then|forEach|map|flatMap)$/.test(callee.getName()) && at === 0;
      if (isChained)
        return oneOf(this.valueOf(callee.getExpression(), bindings).split(callee.getName() === 'then' ? '\0' : '\n'));
      return calledName(holder) === 'readFile' && at === 1 ? this.call(holder, bindings) : UNKNOWN;
    }
    const calls = (this.references.get(Node.isVariableDeclaration(holder) ? holder : owner) ?? []).map((reference) =>
      reference.getParent(),
    );
    return (
      oneOf(
        calls.map((call) => (Node.isCallExpression(call) ? this.valueOf(call.getArguments()[at], bindings) : UNKNOWN)),
      ) || UNKNOWN
    );
  }

  private returned(called: FunctionNode, args: string[], bindings: Bindings): string {
    const { Node, SyntaxKind } = morph();
    const body = called.getBody();
    const inner = this.bind(called.getParameters(), args, bindings);
    if (!Node.isBlock(body)) return this.valueOf(body, inner);
    const returns = body
      .getDescendantsOfKind(SyntaxKind.ReturnStatement)
      .filter((statement) => statement.getFirstAncestor(isFunction) === called);
    return oneOf(returns.map((statement) => this.valueOf(statement.getExpression(), inner)));
  }

  private call(call: CallExpression, bindings: Bindings): string {
    const { Node } = morph();
    const { start } = this;
    const callee = call.getExpression();
    const name = calledName(call);
    const args = call.getArguments().map((arg) => (isFunction(arg) ? '' : this.valueOf(arg, bindings)));
    const [first = ''] = args;
    const local = this.functionOf(callee);
    if (local) return this.returned(local, args, bindings);
    const receiver = Node.isPropertyAccessExpression(callee) ? callee.getExpression() : undefined;
    const isOfModule =
      !receiver || /^(?:\w*[pP]ath\w*(?:\.posix)?|require\(.*\))$/.test(receiver.getText().slice(0, 60));
    if (/^(?:readFile|readTextFile|createReadStream)(?:Sync)?$/.test(name) || callee.getText() === 'Bun.file')
      return first === '' ? UNKNOWN : contentOf(first, start);
    if (name === 'cwd') return start.cwd;
    if (callee.getText() === 'Deno.env.get') return start.variables[first] ?? UNKNOWN;
    if (/^exec(?:File)?Sync$/.test(name) && args.join(' ').includes('--show-toplevel')) return start.root;
    if (/^exec(?:File)?Sync$/.test(name)) return first.includes('AGENTS.md') ? contentOf(`${first} `, start) : UNKNOWN;
    if (/^(?:String|stringify|fileURLToPath|fromFileUrl|realpathSync|decode|encode)$/.test(name)) return first;
    if (isOfModule && name === 'join') return args.join('/').replace(/\/+/g, '/');
    if (isOfModule && name === 'resolve')
      return args.reduce(
        (folder, part) =>
          folder.startsWith(UNKNOWN) || part.startsWith(UNKNOWN)
            ? `${UNKNOWN}/${basename(part)}`
            : resolve(folder, part),
        start.cwd,
      );
    if (isOfModule && name === 'dirname') return first.startsWith(UNKNOWN) ? UNKNOWN : dirname(first);
    if (isOfModule && /^(?:relative|basename)$/.test(name) && args.some(isInstructionFile)) return FROM_PATH;
    if (/^glob(?:Sync|by|bySync)?$/.test(name) && isInstructionFile(first)) return resolve(start.cwd, first);
    const object = receiver ? this.valueOf(receiver, bindings) : '';
    const callback = this.functionOf(call.getArguments()[0]);
    if (callback && /^(?:map|flatMap|then)$/.test(name))
      return this.returned(callback, [name === 'then' ? object : oneOf(object.split('\n'))], bindings);
    if (receiver && (KEEPS_TEXT.test(name) || name === 'join' || name === 'repeat')) return object;
    return MEASURES.test(name) ? UNKNOWN : transformed(object, ...args);
  }
}
