#!/usr/bin/env node
// Compiling the program takes longer than a small run, so the build keeps V8's bytecode for it. Another version of
// Node ignores that bytecode, and compiles as usual.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { Script } from 'node:vm';

const filename = join(__dirname, 'program.js');
const program = new Script(readFileSync(filename, 'latin1'), {
  filename,
  cachedData: readFileSync(join(__dirname, 'program.bytecode')),
});
program.runInThisContext()(require, (name: string): Promise<unknown> => import(name), filename);
