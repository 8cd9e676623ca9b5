import { existsSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Visit } from '../core/doctor/diagnose.ts';
import { namerFor } from '../core/doctor/diagnosis.ts';
import { follow } from '../core/files.ts';
import { NEWEST_MEASURED } from '../core/load/versions.ts';
import { basename, child, dirname } from '../core/paths.ts';
import { Refusal } from '../core/plan.ts';
import { realFolder, withSlashes } from '../io/repository.ts';
import { scan } from '../io/scan.ts';

/** Outside git the folder may be a whole home folder, and there is no index to ask. */
const DEPTH_OUTSIDE_GIT = 4;

/** A start of a client in a folder of this machine. */
export async function visitOf(dir: string, read: string | undefined): Promise<Visit> {
  const cwd = realFolder(dir);
  const { snapshot, repository, index } = await scan(cwd, DEPTH_OUTSIDE_GIT);
  const { root, machine } = snapshot;
  const file =
    read &&
    [resolve(read), resolve(cwd, read)].map(withSlashes).find((path) => existsSync(path) && statSync(path).isFile());
  if (read && !file) throw new Refusal(`${read}, given with --read, is not a file.`);
  return {
    snapshot,
    start: { ...machine, cwd, gitRoot: repository?.root, version: NEWEST_MEASURED },
    opened: file ? [child(follow(machine.files, dirname(file)).path, basename(file))] : [],
    name: namerFor({ cwd, root, home: machine.home }),
    isTrackedSomewhere: (path: string): boolean => index.hasEnding(path),
    modifiedAt: (path: string): number => statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0,
  };
}
