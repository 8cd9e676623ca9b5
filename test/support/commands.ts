import { fork } from 'node:child_process';
import { once } from 'node:events';
import { inject } from 'vitest';

let server = null;

/** Runs a command line without the start of a process. */
export async function runCommand(args, cwd, env) {
  server ??= fork(inject('commandServer'), { execArgv: ['--max-semi-space-size=2'] });
  const own = server;
  const ended = new AbortController();
  const abort = () => ended.abort(new Error(`The command ended its process: ${args.join(' ')}`));
  // Until it has answered well, the next command gets a new one.
  server = null;
  own.once('exit', abort).send({ args, cwd, env });
  const [{ isSpent, ...result }] = await once(own, 'message', { signal: ended.signal });
  own.off('exit', abort);
  if (isSpent || server) own.disconnect();
  else server = own;
  return { ...result, text: `${result.stdout} ${result.stderr}`.replace(/\s+/g, ' ') };
}
