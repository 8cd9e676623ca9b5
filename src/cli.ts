import { createRequire } from 'node:module';
import { Command, CommanderError, InvalidArgumentError, Option } from 'commander';
import { transforms } from '../transforms/index.ts';
import type { DoctorFlags } from './commands/doctor.ts';
import { type MigrateFlags, migrate } from './commands/migrate.ts';
import type { UndoFlags } from './commands/undo.ts';
import type { VerifyFlags } from './commands/verify.ts';
import { Cancelled, LAYOUTS, Refusal } from './core/plan.ts';
import { jsonLine } from './ui/json.ts';
import { plain, Screen } from './ui/screen.ts';

const TRANSFORMS = transforms.map(({ id }) => id);

function nonEmpty(value: string): string {
  if (value.trim() === '') throw new InvalidArgumentError('It must not be empty.');
  return value;
}

function versionNumber(value: string): string {
  if (!/^v?\d+\.\d+\.\d+$/.test(value)) throw new InvalidArgumentError('It must look like 2.1.281.');
  return value.replace('v', '');
}

function seconds(value: string): number {
  if (!(Number(value) > 0 && Number(value) < 86_400)) throw new InvalidArgumentError('It must be a number of seconds.');
  return Number(value);
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, nonEmpty(value)];
}

function collectTransforms(value: string, earlier: string[] = []): string[] {
  const ids = value.split(',');
  if (!ids.every((id) => TRANSFORMS.includes(id)))
    throw new InvalidArgumentError(`The transforms are ${TRANSFORMS.join(', ')}.`);
  return [...earlier, ...ids];
}

function programFor(): Command {
  const { version }: { version: string } = createRequire(import.meta.url)('../../package.json');
  const program = new Command('migrate-agents-md')
    .exitOverride()
    .enablePositionalOptions()
    .configureOutput({ outputError: (message, write) => write(plain(message)) })
    .description(
      'Merge CLAUDE.md into AGENTS.md and remove the workarounds, without losing a rule. Shows what it finds, asks what it must, and commits on a new branch.',
    )
    .version(version)
    .argument('[dir]', 'limit the run to this folder and those below it', '.')
    .optionsGroup('How to run:')
    .addOption(new Option('--dry-run', 'print the patch; ask nothing, change nothing').conflicts('check'))
    .option('-y, --yes', 'take the safe answer to every question')
    .option('--check', 'exit with 1 if --yes would change something')
    .option('--json', 'print one JSON object instead of text')
    .addOption(new Option('--layout <layout>', 'bring every folder to this layout').choices(LAYOUTS))
    .optionsGroup('Git:')
    .option('--branch <name>', 'the new branch', nonEmpty, 'migrate-agents-md')
    .option('--message <text>', 'the commit message', nonEmpty)
    .option('--no-verify', 'skip the commit hooks')
    .option('--no-commit', 'stay on this branch, with the changes staged')
    .addOption(new Option('--commit-per-folder', 'make one commit for each folder').conflicts('commit'))
    .option('--allow-dirty', 'go on although a file has uncommitted edits')
    .optionsGroup('What to migrate (each can be repeated):')
    .option('--include <glob>', 'only these folders', collect)
    .option('--exclude <glob>', 'not these folders', collect)
    .option('--include-payload <glob>', 'these fixture, template or vendored folders too', collect)
    .option('--only <transform>', `only this one of ${TRANSFORMS.join(', ')}`, collectTransforms)
    .option('--skip <transform>', 'not this transform', collectTransforms)
    .optionsGroup('Files:')
    .option('--answers <file>', 'replay saved answers', nonEmpty)
    .option('--save-answers <file>', 'save the answers', nonEmpty)
    .option('--summary-file <file>', 'write a pull request description', nonEmpty)
    .addHelpText(
      'after',
      '\nExit codes: 0 done or nothing to do; 1 --check, doctor or verify found\nsomething; 2 refused or failed; 130 cancelled. With 2 and 130 nothing changed.',
    )
    .action(async (dir: string, flags: MigrateFlags) => finish(await migrate(dir, flags)));

  /** A flag may stand before the subcommand as well as after it. */
  const subcommand = <Flags>(
    name: string,
    description: string,
    run: (dir: string, flags: Flags) => Promise<number>,
  ): Command =>
    program
      .command(name)
      .description(description)
      .argument('[dir]', 'the folder', '.')
      .option('--json', 'print one JSON object instead of text')
      .action(async (dir: string, flags: Flags) => {
        const { yes, json, dryRun, check } = program.opts<MigrateFlags>();
        if (dryRun || check) throw new Refusal(`${name} takes neither --dry-run nor --check.`);
        finish(await run(dir, { yes, json, ...flags }));
      });
  subcommand<DoctorFlags>(
    'doctor',
    'show what a client started here loads, what it misses and why',
    async (dir, flags) => (await import('./commands/doctor.ts')).doctor(dir, flags),
  )
    .addOption(new Option('--client <client>', 'the client').choices(['claude', 'codex']).default('claude'))
    .option('--claude-version <version>', 'the version of Claude Code; by default the installed one', versionNumber)
    .option('--read <file>', 'also show what loads when this file is opened', nonEmpty)
    .option('--settings <json-or-file>', "as for Claude Code's own --settings", nonEmpty);
  subcommand<VerifyFlags>('verify', 'put the same question to the real Claude Code', async (dir, flags) =>
    (await import('./commands/verify.ts')).verify(dir, flags),
  )
    .option('--claude-bin <path>', 'the client to run; by default claude on the PATH', nonEmpty)
    .option('--read <file>', 'also have it open this file', nonEmpty)
    .option('--timeout <seconds>', 'how long to wait for the client', seconds, 45);
  subcommand<UndoFlags>('undo', 'reverse the last run', async (dir, flags) =>
    (await import('./commands/undo.ts')).undo(dir, flags),
  ).option('-y, --yes', 'do not ask');
  return program;
}

function report(error: unknown): number {
  if (error instanceof CommanderError && error.exitCode === 0) return 0;
  const isCancelled = error instanceof Cancelled;
  const message = error instanceof Error ? error.message : String(error);
  const remedy = error instanceof Refusal ? error.remedy : undefined;
  if (process.argv.includes('--json'))
    process.stdout.write(jsonLine({ status: isCancelled ? 'cancelled' : 'error', error: { message, remedy } }));
  if (error instanceof CommanderError) return 2;
  const screen = new Screen(process.stderr);
  const isExpected = isCancelled || error instanceof Refusal;
  screen.say(
    isCancelled
      ? `\n${message}`
      : `migrate-agents-md: ${isExpected || !(error instanceof Error) ? message : error.stack}`,
    { style: isCancelled ? undefined : 'red' },
  );
  if (remedy) screen.say(remedy);
  if (isExpected && !(error instanceof Refusal && error.hasChanged)) screen.say('Nothing was changed.');
  return isCancelled ? 130 : 2;
}

// A reader that has seen enough, such as `head`, is no failure.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);

function finish(exitCode: number): void {
  process.exitCode = exitCode;
}

programFor()
  .parseAsync()
  .catch((error: unknown) => finish(report(error)));
