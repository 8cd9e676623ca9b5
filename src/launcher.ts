#!/usr/bin/env node
// Compiling the program takes longer than a small run, so the build keeps V8's bytecode for it.
import { existsSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'program.js');
// V8 accepts the bytecode of a nearby release and then crashes on it, so only the very same build of Node may use it.
export const bytecodeFile: string = join(__dirname, `${process.version}-${statSync(process.execPath).size}.bytecode`);
export const program: Script = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: existsSync(bytecodeFile) ? readFileSync(bytecodeFile) : undefined,
});
program.runInThisContext()(require, (name: string): Promise<unknown> => import(name), filename);
