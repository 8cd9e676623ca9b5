// Runs one command line after another for a test worker. A run starts git some twenty times, and each start costs
// twice as much from a process as large as the worker.

import { Writable } from 'node:stream';
import { main } from '../../src/cli/program.ts';

/** Past this, as after a huge file, a fresh process is faster. */
const MOST_BYTES = 200e6;

process.on('message', async ({ args, cwd, env }) => {
  const output = { stdout: '', stderr: '' };
  const streamFor = (name) =>
    new Writable({
      decodeStrings: false,
      write(text, _, done) {
        output[name] += text;
        done();
      },
    });
  for (const name of Object.keys(process.env)) delete process.env[name];
  Object.assign(process.env, env);
  process.chdir(cwd);
  const code = await main(args, { stdin: {}, stdout: streamFor('stdout'), stderr: streamFor('stderr') });
  process.send({ ...output, code, isSpent: process.memoryUsage.rss() > MOST_BYTES });
});
