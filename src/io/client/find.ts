import { spawnSync } from 'node:child_process';
import { accessSync, constants, statSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { delimiter, isAbsolute, join } from 'node:path';
import { isWithin } from '../../core/paths.ts';
import { withSlashes } from '../repository.ts';

const VERSION_TIMEOUT_MS = 10_000;

export function isRunnable(path: string): boolean {
  try {
    accessSync(path, constants.X_OK);
    return statSync(path).isFile();
  } catch {
    return false;
  }
}

/** The folders of the PATH, without those of the repository: npx puts its node_modules/.bin first. */
export function trustedPath(gitRoot: string | undefined): string[] {
  const isTheirs = (folder: string): boolean =>
    gitRoot !== undefined && gitRoot !== withSlashes(homedir()) && isWithin(gitRoot, withSlashes(folder));
  return (process.env.PATH ?? '').split(delimiter).filter((folder) => isAbsolute(folder) && !isTheirs(folder));
}

export function findClaude(path: string[]): string | undefined {
  return path.map((folder) => join(folder, process.platform === 'win32' ? 'claude.exe' : 'claude')).find(isRunnable);
}

/** What `claude --version` says, if it answers in time. */
export function versionOf(client: string, env: NodeJS.ProcessEnv, timeout = VERSION_TIMEOUT_MS): string | undefined {
  const options = {
    cwd: tmpdir(),
    env,
    encoding: 'utf8',
    timeout: Math.min(timeout, VERSION_TIMEOUT_MS),
    killSignal: 'SIGKILL',
    input: '',
  } as const;
  return /\d+\.\d+\.\d+/.exec(spawnSync(client, ['--version'], options).stdout ?? '')?.[0];
}
