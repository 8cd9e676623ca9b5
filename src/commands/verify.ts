import { resolve } from 'node:path';
import { groupBy } from '../core/collections.ts';
import { diagnoseClaude } from '../core/doctor/diagnose.ts';
import { follow } from '../core/files.ts';
import { type ClaudeSetup, setupOf, valueAt } from '../core/load/claude-setup.ts';
import { Refusal } from '../core/plan.ts';
import { findClaude, isRunnable, trustedPath } from '../io/client/find.ts';
import { measure } from '../io/client/measure.ts';
import { type Arrival, showVerification } from '../ui/diagnosis.ts';
import { jsonLine } from '../ui/json.ts';
import { Screen } from '../ui/screen.ts';
import { visitOf } from './visit.ts';

export interface VerifyFlags {
  claudeBin?: string;
  read?: string;
  timeout: number;
  json?: boolean;
}

/** Managed settings apply wherever the client runs, and outrank ours. */
function refuseManagedRedirect({ settings }: ClaudeSetup): void {
  const managed = settings.find(({ scope }) => scope === 'managed');
  const redirects = Object.keys(valueAt(managed?.value, 'env') ?? {}).some((name) =>
    /^ANTHROPIC_|^CLAUDE_CODE_(?:USE_|OAUTH)|_PROXY$/i.test(name),
  );
  if (redirects || valueAt(managed?.value, 'apiKeyHelper'))
    throw new Refusal(
      `${managed?.path} gives the client its own endpoint or credentials, which verify cannot keep out.`,
      'Use `migrate-agents-md doctor`.',
    );
}

/** Asks the real client what it loads, and compares that with the model. Gives the exit code. */
export async function verify(dir: string, flags: VerifyFlags): Promise<number> {
  if (process.platform === 'win32')
    throw new Refusal('verify does not run on Windows.', 'Run it under WSL, or use `migrate-agents-md doctor`.');
  const visit = await visitOf(dir, flags.read);
  const { start, opened, name } = visit;
  const { files } = visit.snapshot.machine;
  const path = trustedPath(start.gitRoot);
  const client = flags.claudeBin ? resolve(flags.claudeBin) : findClaude(path);
  if (!client)
    throw new Refusal(
      'Claude Code was not found: there is no claude on the PATH.',
      'Install it, or name it with --claude-bin. `migrate-agents-md doctor` needs no client.',
    );
  if (!isRunnable(client)) throw new Refusal(`${client}, given with --claude-bin, is not a program.`);
  const setup = setupOf(files, start);
  refuseManagedRedirect(setup);

  const progress = new Screen(process.stderr);
  progress.status('Asking Claude Code');
  const { version, arrived } = await measure({
    client,
    path,
    seconds: flags.timeout,
    files,
    start,
    setup,
    opened,
  }).finally(() => progress.status());
  start.version = version ?? start.version;
  const { loaded, hooks, problems: all } = diagnoseClaude(visit);
  const real = (file: string): string => follow(files, file).path;
  const [measured, predicted] = [
    groupBy(arrived, real),
    groupBy(
      loaded.map((file) => file.path),
      real,
    ),
  ];
  const arrivals: Arrival[] = [...new Set([...measured.keys(), ...predicted.keys()])].map((file) => ({
    path: (measured.get(file) ?? predicted.get(file))?.[0] ?? file,
    arrived: measured.get(file)?.length ?? 0,
    predicted: predicted.get(file)?.length ?? 0,
  }));
  const agrees = arrivals.every((file) => file.arrived === file.predicted);
  const problems = all.filter(({ id }) => !id.startsWith('memory-') && id !== 'old-pin');
  if (flags.json)
    process.stdout.write(
      jsonLine({
        client,
        clientVersion: version,
        cwd: start.cwd,
        agrees,
        loaded: arrived.map((file) => ({ path: file })),
        files: arrivals,
        hooks: hooks.map((hook) => ({ ...hook, measured: false })),
        problems,
      }),
    );
  else
    showVerification(new Screen(process.stdout), { version, cwd: start.cwd, arrivals, agrees, hooks, problems }, name);
  return agrees && problems.length === 0 ? 0 : 1;
}
