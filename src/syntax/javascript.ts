import { createRequire } from 'node:module';
import type * as Morph from 'ts-morph';
import { BOM, lineAt, MAX_DEPTH, UnparsableError } from './text.ts';

export const JS_COMMENT = /^\s*\/\//;

let loaded: typeof Morph | undefined;

/** ts-morph takes a second to load, so it waits for the first script that needs it. */
export function morph(): typeof Morph {
  loaded ??= createRequire(import.meta.url)('ts-morph') as typeof Morph;
  return loaded;
}

/** One level as a reader counts it is about three in the tree. */
function isTooDeep(node: Morph.ts.Node, depth: number): boolean {
  return depth > MAX_DEPTH * 3 || Boolean(node.forEachChild((inner) => isTooDeep(inner, depth + 1)));
}

/** Parses JavaScript or TypeScript into a tree whose offsets are those of the text. */
export function parseJavaScript(text: string): Morph.SourceFile {
  const tooDeep = new UnparsableError(`its code nests more than ${MAX_DEPTH} levels deep`);
  // Each `<` may open type arguments, and the parser tries every reading of a run of them.
  if (text.split(/[>;]/).some((part) => part.split('<').length > MAX_DEPTH)) throw tooDeep;
  const project = new (morph().Project)({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { noLib: true, noResolve: true },
  });
  const file = project.createSourceFile('script.ts', text.replace(`${BOM}#!`, ' //').replace(BOM, ' '));
  if (isTooDeep(file.compilerNode, 0)) throw tooDeep;
  const [error] = project.getProgram().getSyntacticDiagnostics(file);
  if (error)
    throw new UnparsableError(`it is not valid JavaScript or TypeScript (line ${lineAt(text, error.getStart() ?? 0)})`);
  return file;
}
