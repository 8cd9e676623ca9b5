import fs from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { CLI, finished, POINTER, repoWith, STUB } from './support/repo.ts';

it('runs without its bytecode, as on another build of Node', async () => {
  const repo = repoWith(POINTER);
  const [project, copy] = [join(CLI, '../../..'), repo.path('../package')];
  const built = fs.readdirSync(join(CLI, '..')).filter((name) => name.endsWith('.bytecode'));
  expect(built).toEqual([expect.stringContaining(process.version)]);
  for (const name of ['dist', 'package.json'])
    fs.cpSync(join(project, name), join(copy, name), {
      recursive: true,
      filter: (path) => !path.endsWith('.bytecode'),
    });
  await finished(repo.start('node', [join(copy, 'dist/src/cli.js'), '--yes']));
  expect(repo.read('CLAUDE.md')).toBe(STUB);
});
