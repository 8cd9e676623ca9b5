import { createRequire } from 'node:module';
import type * as Morph from 'ts-morph';
import { BOM, lineAt, UnparsableError } from './text.ts';

export const JS_COMMENT = /^\s*\/\//;

let loaded: typeof Morph | undefined;

/** ts-morph takes a second to load, so it waits for the first script that needs it. */
export function morph(): typeof Morph {
  loaded ??= createRequire(import.meta.url)('ts-morph') as typeof Morph;
  return loaded;
}

/** Parses JavaScript or TypeScript into a tree whose offsets are those of the text. */
export function parseJavaScript(text: string): Morph.SourceFile {
  const project = new (morph().Project)({
    useInMemoryFileSystem: true,
    skipLoadingLibFiles: true,
    compilerOptions: { noLib: true, noResolve: true },
  });
  const file = project.createSourceFile('script.ts', text.replace(`${BOM}#!`, ' //').replace(BOM, ' '));
  const [error] = project.getProgram().getSyntacticDiagnostics(file);
  if (error)
    throw new UnparsableError(`it is not valid JavaScript or TypeScript (line ${lineAt(text, error.getStart() ?? 0)})`);
  return file;
}
