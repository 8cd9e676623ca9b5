import type { CallExpression, Node, SourceFile, ts } from 'ts-morph';
import { AGENTS } from '../../agents/shared.ts';
import { append, memoize } from '../../base/collections.ts';
import { dirname } from '../../base/paths.ts';
import { morph } from '../../syntax/javascript.ts';
import { UnparsableError } from '../../syntax/text.ts';
import type { ScriptStart } from '../effects.ts';
import {
  absolutePath,
  allOf,
  contentOf,
  derivedFrom,
  FROM_PATH,
  fileAt,
  HOME_FOLDER,
  isRulesRef,
  joined,
  knownText,
  literal,
  membersOf,
  oneOf,
  piecesOf,
  type Site,
  SOME_FILE,
  UNKNOWN,
  type Value,
  variantsOf,
} from '../values.ts';

/** The values of the parameters in the calls that led here. */
export type Bindings = ReadonlyMap<Node, Value>;
export type FunctionNode = Node & { getParameters(): Node[]; getBody(): Node | undefined };

const MAX_STEPS = 200_000;
const KEEPS_TEXT =
  /^(?:trim|trimEnd|trimStart|toString|normalize|text|filter|sort|flat|catch|decode|encode|join|repeat)$/;
const MEASURES = /^(?:length|size|includes|startsWith|endsWith|test|indexOf|some|every|byteLength)$/;

/** `process.env.constructor` names no variable. */
const variableOf = ({ variables }: ScriptStart, name: string): Value =>
  (Object.hasOwn(variables, name) && variables[name]) || UNKNOWN;

/** The last name of what a call calls: `readFileSync` for `fs.readFileSync(…)`. */
export function calledName(call: CallExpression): string {
  const callee = call.getExpression();
  return morph().Node.isPropertyAccessExpression(callee) ? callee.getName() : callee.getText();
}

export function isFunction(node: Node | undefined): node is FunctionNode {
  const { Node } = morph();
  return Node.isFunctionDeclaration(node) || Node.isArrowFunction(node) || Node.isFunctionExpression(node);
}

/** Works out what the expressions of one file would give, without regard to the order of its statements. */
export class JsValues {
  /** The identifiers that refer to each declaration. */
  readonly references = new Map<Node, Node[]>();
  /** What is assigned to, added to or pushed onto each variable. */
  private readonly feeds = new Map<Node, { value: Node; isAppend: boolean }[]>();
  readonly start: ScriptStart;
  private readonly open = new Set<Node>();
  private steps = 0;

  constructor(file: SourceFile, start: ScriptStart) {
    const { Node } = morph();
    this.start = /\bchdir\(/.test(file.getFullText()) ? { ...start, cwd: undefined } : start;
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
      const operator =
        Node.isBinaryExpression(parent) && parent.getLeft() === identifier ? parent.getOperatorToken().getText() : '';
      if (Node.isBinaryExpression(parent) && /^(?:\+|\|\||\?\?)?=$/.test(operator))
        append(this.feeds, declaration, { value: parent.getRight(), isAppend: operator === '+=' });
      else if (
        Node.isCallExpression(call) &&
        call.getExpression() === parent &&
        /^(?:push|unshift)$/.test(calledName(call))
      )
        for (const value of call.getArguments()) append(this.feeds, declaration, { value, isAppend: true });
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

  bind(parameters: Node[], values: Value[], bindings: Bindings): Bindings {
    return new Map([
      ...bindings,
      ...parameters.slice(0, values.length).map((parameter, at) => [parameter, values[at] ?? UNKNOWN] as const),
    ]);
  }

  valueOf(node: Node | undefined, bindings: Bindings): Value {
    this.steps += 1;
    if (this.steps > MAX_STEPS) throw new UnparsableError('it is too long or too recursive to follow');
    if (!node || this.open.has(node)) return [];
    this.open.add(node);
    const value = this.evaluate(node, bindings);
    this.open.delete(node);
    return value;
  }

  private evaluate(node: Node, bindings: Bindings): Value {
    const { Node } = morph();
    const value = (inner: Node | undefined): Value => this.valueOf(inner, bindings);
    if (Node.isStringLiteral(node) || Node.isNoSubstitutionTemplateLiteral(node)) return literal(node.getLiteralText());
    if (Node.isTemplateExpression(node))
      return joined([
        literal(node.getHead().getLiteralText()),
        ...node
          .getTemplateSpans()
          .flatMap((span) => [value(span.getExpression()), literal(span.getLiteral().getLiteralText())]),
      ]);
    if (Node.isCallExpression(node)) return this.call(node, bindings);
    if (Node.isConditionalExpression(node)) return oneOf([value(node.getWhenTrue()), value(node.getWhenFalse())]);
    if (Node.isArrayLiteralExpression(node)) return allOf(node.getElements().map(value));
    if (Node.isObjectLiteralExpression(node)) return joined(node.getProperties().map(value), '\n');
    if (Node.isPropertyAssignment(node)) return joined([literal(node.getName()), value(node.getInitializer())], '\n');
    if (Node.isShorthandPropertyAssignment(node))
      return joined([literal(node.getName()), value(node.getNameNode())], '\n');
    if (Node.isNewExpression(node)) {
      const args = node.getArguments().map(value);
      const base = node.getExpression().getText() === 'URL' && knownText(args[1]);
      return base ? literal(absolutePath(args[0] ?? UNKNOWN, dirname(base))) : derivedFrom(...args);
    }
    if (Node.isBinaryExpression(node)) {
      const [operator, left, right] = [
        node.getOperatorToken().getText(),
        value(node.getLeft()),
        value(node.getRight()),
      ];
      if (operator === '||' || operator === '??')
        return left === UNKNOWN ? oneOf([left, right]) : left.length > 0 ? left : right;
      return operator === '+' ? joined([left, right]) : operator === '&&' ? right : UNKNOWN;
    }
    const builtIn = this.builtIn(node);
    if (builtIn) return builtIn;
    if (Node.isPropertyAccessExpression(node)) {
      const [name, object] = [node.getName(), value(node.getExpression())];
      return name === 'cwd'
        ? literal(this.start.cwd)
        : MEASURES.test(name)
          ? UNKNOWN
          : name === 'pathname'
            ? object
            : derivedFrom(object);
    }
    if (Node.isIdentifier(node)) return this.variable(node, bindings);
    const isWrapper =
      Node.isAwaitExpression(node) ||
      Node.isParenthesizedExpression(node) ||
      Node.isAsExpression(node) ||
      Node.isNonNullExpression(node) ||
      Node.isSatisfiesExpression(node) ||
      Node.isSpreadElement(node);
    return isWrapper ? value(node.getExpression()) : derivedFrom(...node.forEachChildAsArray().map(value));
  }

  /** Constants, the script's own path, its arguments and its environment. */
  private builtIn(node: Node): Value | undefined {
    const text = node.getWidth() < 80 && !this.declarationOf(node)?.getText().includes('=') ? node.getText() : '';
    const file = knownText(variableOf(this.start, '0'));
    if (/^(?:null|undefined|true|false|\d+)$/.test(text)) return [];
    if (/^(?:__dirname|import\.meta\.dir(?:name)?)$/.test(text)) return literal(file && dirname(file));
    if (/^(?:__filename|import\.meta\.(?:url|filename|path))$/.test(text)) return literal(file);
    const name =
      /^(?:process|Bun)\.env(?:\.|\[['"])(\w+)/.exec(text)?.[1] ?? /^process\.argv\[([2-9])\]$/.exec(text)?.[1];
    return name ? variableOf(this.start, `${Number(name) - 1 || name}`) : undefined;
  }

  private variable(identifier: Node, bindings: Bindings): Value {
    const { Node } = morph();
    const declaration = this.declarationOf(identifier);
    const value = (inner: Node | undefined): Value => this.valueOf(inner, bindings);
    const bound = declaration && bindings.get(declaration);
    if (bound) return bound;
    if (Node.isBindingElement(declaration))
      return declaration.getName() === 'cwd'
        ? literal(this.start.cwd)
        : derivedFrom(value(declaration.getParent().getParent().getInitializer()));
    if (Node.isParameterDeclaration(declaration)) return this.parameter(declaration, bindings);
    if (!Node.isVariableDeclaration(declaration)) return UNKNOWN;
    const loop = declaration.getParent().getParent();
    if (Node.isForOfStatement(loop)) return oneOf(membersOf(value(loop.getExpression())));
    const fed = (isAppend: boolean): Value[] =>
      (this.feeds.get(declaration) ?? []).filter((feed) => feed.isAppend === isAppend).map((feed) => value(feed.value));
    const [assigned, appended] = [oneOf([value(declaration.getInitializer()), ...fed(false)]), fed(true)];
    return appended.length > 0 ? allOf([assigned, ...appended]) : assigned;
  }

  /** What any call passes for a parameter. */
  private parameter(declaration: Node, bindings: Bindings): Value {
    const { Node } = morph();
    const owner = declaration.getParent();
    if (!isFunction(owner) || (Node.isExportable(owner) && owner.hasExportKeyword())) return UNKNOWN;
    const at = owner.getParameters().indexOf(declaration);
    const holder = owner.getParentOrThrow();
    if (Node.isCallExpression(holder)) {
      const callee = holder.getExpression();
      if (
        Node.isPropertyAccessExpression(callee) &&
        /^(?:then|forEach|map|flatMap)$/.test(callee.getName()) &&
        at === 0
      )
        return oneOf(membersOf(this.valueOf(callee.getExpression(), bindings)));
      return calledName(holder) === 'readFile' && at === 1 ? this.call(holder, bindings) : UNKNOWN;
    }
    const calls = (this.references.get(Node.isVariableDeclaration(holder) ? holder : owner) ?? []).map((use) =>
      use.getParent(),
    );
    const passed = oneOf(
      calls.map((call) => (Node.isCallExpression(call) ? this.valueOf(call.getArguments()[at], bindings) : UNKNOWN)),
    );
    return passed.length > 0 ? passed : UNKNOWN;
  }

  private returned(called: FunctionNode, args: Value[], bindings: Bindings): Value {
    const { Node, SyntaxKind } = morph();
    const body = called.getBody();
    const inner = this.bind(called.getParameters(), args, bindings);
    if (!Node.isBlock(body)) return this.valueOf(body, inner);
    const returns = body
      .getDescendantsOfKind(SyntaxKind.ReturnStatement)
      .filter((statement) => statement.getFirstAncestor(isFunction) === called);
    return oneOf(returns.map((statement) => this.valueOf(statement.getExpression(), inner)));
  }

  private call(call: CallExpression, bindings: Bindings): Value {
    const { Node } = morph();
    const { start } = this;
    const [callee, name] = [call.getExpression(), calledName(call)];
    const args = call.getArguments().map((arg) => (isFunction(arg) ? [] : this.valueOf(arg, bindings)));
    const [first = []] = args;
    const local = this.functionOf(callee);
    if (local) return this.returned(local, args, bindings);
    const receiver = Node.isPropertyAccessExpression(callee) ? callee.getExpression() : undefined;
    if (/^(?:readFile|readTextFile|createReadStream)(?:Sync)?$/.test(name) || callee.getText() === 'Bun.file')
      return first.length > 0 ? contentOf(first, start) : UNKNOWN;
    if (name === 'cwd') return literal(start.cwd);
    if (name === 'homedir') return literal(HOME_FOLDER);
    if (callee.getText() === 'Deno.env.get') return variableOf(start, knownText(first) ?? '');
    if (/^exec(?:File)?Sync$/.test(name))
      return piecesOf(...args).includes('--show-toplevel')
        ? literal(start.root)
        : piecesOf(...args).includes(AGENTS)
          ? SOME_FILE
          : UNKNOWN;
    if (/^(?:String|stringify|fileURLToPath|fromFileUrl|realpathSync|decode|encode)$/.test(name)) return first;
    const isOfPath = !receiver || /^(?:\w*[pP]ath\w*(?:\.posix)?|require\(.*\))$/.test(receiver.getText().slice(0, 60));
    const path = isOfPath ? PATH_FUNCTIONS.get(name) : undefined;
    if (path) return oneOf(variantsOf(args).map((variant) => path(variant, start)));
    if (/^glob(?:Sync|by|bySync)?$/.test(name) && isRulesRef(fileAt(first, start))) return first;
    const object = receiver ? this.valueOf(receiver, bindings) : [];
    const callback = this.functionOf(call.getArguments()[0]);
    if (callback && /^(?:map|flatMap|then)$/.test(name))
      return this.returned(callback, [oneOf(membersOf(object))], bindings);
    if (receiver && KEEPS_TEXT.test(name)) return object;
    return MEASURES.test(name) ? UNKNOWN : derivedFrom(object, ...args);
  }
}

const pathPart = (args: Value[], site: Site): Value =>
  args.some((arg) => isRulesRef(fileAt(arg, site))) ? FROM_PATH : UNKNOWN;

const PATH_FUNCTIONS = new Map<string, (args: Value[], site: Site) => Value>([
  ['join', (args) => joined(args, '/')],
  [
    'resolve',
    (args, { cwd }) =>
      args.reduce((folder, part) => {
        const path = absolutePath(part, knownText(folder));
        return path ? literal(path) : joined([folder, part], '/');
      }, literal(cwd)),
  ],
  ['dirname', ([path]) => (knownText(path) ? literal(dirname(knownText(path) ?? '')) : UNKNOWN)],
  ['relative', pathPart],
  ['basename', pathPart],
]);
