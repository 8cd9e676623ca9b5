import { type StdioOptions, spawn, spawnSync } from 'node:child_process';
import type { Readable } from 'node:stream';
import { memoize } from '../base/collections.ts';
import { Refusal } from '../base/errors.ts';
import { findProgram, trustedPath } from './programs.ts';

export interface GitCall {
  input?: string;
  /** Exit codes besides 0 that are answers, not failures. */
  accept?: number[];
  /** An index file to use in place of the repository's. */
  index?: string;
  /** Settings for this call, as for `git -c`. */
  config?: string[];
}

export interface GitResult {
  stdout: Buffer;
  stderr: string;
  exitCode: number;
}

/** A git hook sets these for its own repository; we find ours from the folder. */
const LOCATES_REPOSITORY = /^GIT_(?:DIR|WORK_TREE|INDEX_FILE|COMMON_DIR|PREFIX|\w+_PATHSPECS)$/;
const STARTED_BY_US = 'MIGRATE_AGENTS_MD_HOOK';
/** A repository's own configuration could name a program here. */
const NO_MONITOR = 'core.fsmonitor=false';
/** These go through simple-git. The others only read, and their output can be too large for it to gather. */
const CHANGES_REPOSITORY = /^(?:add|checkout-index|commit|read-tree|switch|symbolic-ref|update-index|update-ref)$/;

/** Whether this process runs in a git hook that a migration has set off. */
export function isInOwnHook(): boolean {
  return process.env[STARTED_BY_US] !== undefined;
}

/** A git.cmd would need a shell, which file names must not pass through. */
const gitOnPath = memoize((_path: string | undefined) => findProgram('git', trustedPath(), ['.exe']));

function gitProgram(): string {
  const program = gitOnPath(process.env.PATH);
  if (!program) throw new Refusal('Git was not found on the PATH.', 'Install git.');
  return program;
}

function gitEnvironment(index?: string): NodeJS.ProcessEnv {
  const env = Object.fromEntries(Object.entries(process.env).filter(([name]) => !LOCATES_REPOSITORY.test(name)));
  return { ...env, ...(index && { GIT_INDEX_FILE: index }), [STARTED_BY_US]: '1' };
}

/** Hands the output to `take` as it comes. */
function read(
  folder: string,
  args: string[],
  { input, index, config = [] }: GitCall,
  take: (stdout: Readable) => void,
): Promise<Omit<GitResult, 'stdout'>> {
  const settings = [NO_MONITOR, ...config].flatMap((setting) => ['-c', setting]);
  const stdio: StdioOptions = [input === undefined ? 'ignore' : 'pipe', 'pipe', 'pipe'];
  return new Promise((resolve) => {
    const child = spawn(gitProgram(), [...settings, ...args], { cwd: folder, env: gitEnvironment(index), stdio });
    const errors: Buffer[] = [];
    child.on('error', ({ message }) => resolve({ stderr: message, exitCode: -1 }));
    child.on('close', (code) => resolve({ stderr: Buffer.concat(errors).toString(), exitCode: code ?? -1 }));
    child.stderr?.on('data', (data: Buffer) => errors.push(data));
    child.stdin?.on('error', () => undefined).end(input);
    if (child.stdout) take(child.stdout);
  });
}

async function change(folder: string, args: string[], { input, index, config = [] }: GitCall): Promise<GitResult> {
  const env = gitEnvironment(index);
  let result: GitResult = { stdout: Buffer.alloc(0), stderr: '', exitCode: -1 };
  const { simpleGit } = await import('simple-git');
  await simpleGit({
    baseDir: folder,
    binary: gitProgram(),
    config: [NO_MONITOR, ...config],
    allowConfig: ['*'],
    allowEnvironment: Object.keys(env),
    unsafe: { allowAbbreviatedOptions: true, allowUnsafeConfigEnvCount: true, allowUnsafeCustomBinary: true },
    completion: { onClose: true, onExit: false },
    input: () => input,
    errors: (_, { stdOut, stdErr, exitCode }) => {
      result = { stdout: Buffer.concat(stdOut), stderr: Buffer.concat(stdErr).toString(), exitCode };
      return undefined;
    },
  })
    .env(env)
    // simple-git waits 50 ms after a command that printed nothing.
    .outputHandler((_, stdout) => process.nextTick(() => stdout.emit('data', Buffer.alloc(0))))
    .raw(args);
  return result;
}

/** Runs git in a folder, with the user's own environment. Any exit code is a result. */
export async function runGit(folder: string, args: string[], call: GitCall = {}): Promise<GitResult> {
  if (CHANGES_REPOSITORY.test(args[0] ?? '')) return change(folder, args, call);
  const parts: Buffer[] = [];
  const result = await read(folder, args, call, (stdout) => stdout.on('data', (data: Buffer) => parts.push(data)));
  return { stdout: Buffer.concat(parts), ...result };
}

function failure(args: string[], { stderr, exitCode }: Omit<GitResult, 'stdout'>): Refusal {
  return new Refusal(`git ${args[0]} failed: ${stderr.trim() || `exit code ${exitCode}`}`);
}

/** A command's output. A command that would read an empty list is not run. */
export async function gitBytes(folder: string, args: string[], call: GitCall = {}): Promise<Buffer> {
  if (call.input === '') return Buffer.alloc(0);
  const { stdout, stderr, exitCode } = await runGit(folder, args, call);
  if (exitCode === 0 || call.accept?.includes(exitCode)) return stdout;
  throw failure(args, { stderr, exitCode });
}

export async function git(folder: string, args: string[], call?: GitCall): Promise<string> {
  return (await gitBytes(folder, args, call)).toString();
}

/** Like `git`, for megabytes of text. Gathered as bytes first, they would stay in memory twice more. */
export async function gitListing(folder: string, args: string[], call: GitCall = {}): Promise<string> {
  const parts: string[] = [];
  const take = (stdout: Readable): unknown => stdout.setEncoding('utf8').on('data', (text: string) => parts.push(text));
  const result = await read(folder, args, call, take);
  if (result.exitCode !== 0) throw failure(args, result);
  return parts.join('');
}

/** The fields that a command prints with `-z`. */
export async function gitFields(folder: string, args: string[], call?: GitCall): Promise<string[]> {
  return (await git(folder, args, call)).split('\0').slice(0, -1);
}

/** Like `gitFields`, for a search that a planner's read asks for; that cannot wait for a promise. */
export function gitSearchNow(folder: string, args: string[], input: string, index?: string): string[] {
  const options = { cwd: folder, env: gitEnvironment(index), input, encoding: 'utf8', maxBuffer: Infinity } as const;
  const { status, stdout, stderr } = spawnSync(gitProgram(), ['-c', NO_MONITOR, ...args], options);
  if (status !== 0 && status !== 1) throw new Refusal(`git ${args[0]} failed: ${stderr}`);
  return stdout.split('\0').slice(0, -1);
}

/** A command's output at once, or undefined where it fails. A partial clone is kept from fetching what it lacks. */
export function gitOfflineNow(folder: string, args: string[], input = ''): Buffer | undefined {
  // Git before 2.39.4 does not know the first variable.
  const env = { ...gitEnvironment(), GIT_NO_LAZY_FETCH: '1', GIT_ALLOW_PROTOCOL: '' };
  const { status, stdout } = spawnSync(gitProgram(), ['-c', NO_MONITOR, ...args], {
    cwd: folder,
    env,
    input,
    maxBuffer: Infinity,
  });
  return status === 0 ? stdout : undefined;
}

export function nulTerminated(fields: readonly string[]): string {
  return fields.map((field) => `${field}\0`).join('');
}
