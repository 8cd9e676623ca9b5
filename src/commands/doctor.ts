import { resolve } from 'node:path';
import { diagnoseClaude, diagnoseCodex } from '../core/doctor/diagnose.ts';
import { type Files, textAt } from '../core/files.ts';
import type { ClaudeStart } from '../core/load/claude-setup.ts';
import { NEWEST_MEASURED } from '../core/load/versions.ts';
import { Refusal } from '../core/plan.ts';
import { findClaude, trustedPath, versionOf } from '../io/client/find.ts';
import { withSlashes } from '../io/repository.ts';
import { type ClientVersion, showDiagnosis } from '../ui/diagnosis.ts';
import { jsonLine } from '../ui/json.ts';
import { Screen } from '../ui/screen.ts';
import { visitOf } from './visit.ts';

export interface DoctorFlags {
  client: 'claude' | 'codex';
  claudeVersion?: string;
  read?: string;
  settings?: string;
  json?: boolean;
}

function clientVersion(given: string | undefined, gitRoot: string | undefined): ClientVersion {
  if (given) return { number: given, source: 'flag' };
  const client = findClaude(trustedPath(gitRoot));
  const installed = client && versionOf(client, process.env);
  return installed ? { number: installed, source: 'installed' } : { number: NEWEST_MEASURED, source: 'newest-known' };
}

function flagSettings(files: Files, given: string): ClaudeStart['flagSettings'] {
  if (given.trimStart().startsWith('{')) return { name: '--settings', text: given };
  const name = withSlashes(resolve(given));
  const text = textAt(files, name);
  // The value is not repeated: mistyped JSON may hold a secret.
  if (text === undefined) throw new Refusal('The value of --settings is neither a JSON object nor a UTF-8 file.');
  return { name, text };
}

/** What a client started in a folder loads, what it misses and why. Gives the exit code. */
export async function doctor(dir: string, flags: DoctorFlags): Promise<number> {
  const visit = await visitOf(dir, flags.read);
  const { start, snapshot, name } = visit;
  const version = flags.client === 'claude' ? clientVersion(flags.claudeVersion, start.gitRoot) : undefined;
  start.version = version?.number ?? start.version;
  if (flags.settings) start.flagSettings = flagSettings(snapshot.machine.files, flags.settings);
  const { loaded, hooks, problems, mode, memory } = version ? diagnoseClaude(visit) : diagnoseCodex(visit);
  if (flags.json) {
    const files = loaded.map(({ path, realPath, via, from, lazy = false, bytes }) => ({
      path,
      realPath,
      via,
      from,
      lazy,
      bytes,
    }));
    process.stdout.write(
      jsonLine({
        client: flags.client,
        clientVersion: version,
        cwd: start.cwd,
        mode,
        loaded: files,
        hooks,
        memory,
        problems,
      }),
    );
  } else showDiagnosis(new Screen(process.stdout), { loaded, hooks, problems, mode, memory }, version, start.cwd, name);
  return problems.length > 0 ? 1 : 0;
}
