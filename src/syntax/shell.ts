import { forEachChild, type ParsedScript, parse, type SyntaxNode } from 'unbash';
import { BOM, lineAt, MAX_DEPTH, type Range, UnparsableError, withinStack } from './text.ts';

export const SHELL_COMMENT = /^\s*#/;

/** Parses shell code into a tree whose offsets are those of the text. */
export function parseShell(text: string): ParsedScript {
  const tooDeep = new UnparsableError(`its shell code nests more than ${MAX_DEPTH} levels deep`);
  // The parser knows only LF, so the CR moves behind it as a space; a here-document's last line must stay bare.
  const source = text
    .replace(BOM, ' ')
    .replace(/\r\n/g, '\n\n')
    .replace(/\\\n\n/g, ' \\\n');
  const check = (node: SyntaxNode, depth: number): void => {
    if (depth > MAX_DEPTH) throw tooDeep;
    const [error] = (node.type === 'Script' && node.errors) || [];
    if (error)
      throw /nest|depth/i.test(error.message)
        ? tooDeep
        : new UnparsableError(`it is not valid shell code (${error.message} on line ${lineAt(text, error.pos)})`);
    forEachChild(node, (inner) =>
      check(
        inner,
        depth +
          Number(node.type === 'Statement' || node.type.startsWith('Arithmetic') || node.type === 'ParameterExpansion'),
      ),
    );
  };
  return withinStack(tooDeep.message, () => {
    const script = parse(source);
    check(script, 0);
    return script;
  });
}

export function childrenOf(node: SyntaxNode): SyntaxNode[] {
  const children: SyntaxNode[] = [];
  forEachChild(node, (inner) => void children.push(inner));
  return children;
}

export function descendantsOf(node: SyntaxNode, found: SyntaxNode[] = []): SyntaxNode[] {
  found.push(node);
  forEachChild(node, (inner) => void descendantsOf(inner, found));
  return found;
}

/** A node's text, and the here-documents that follow its line. */
export function rangesOf(node: SyntaxNode): Range[] {
  const bodies = descendantsOf(node).flatMap((inner) =>
    inner.type === 'HereDoc' && inner.body.pos >= node.end
      ? [{ start: inner.body.pos, end: inner.closing?.end ?? inner.body.end }]
      : [],
  );
  return [{ start: node.pos, end: node.end }, ...bodies];
}
