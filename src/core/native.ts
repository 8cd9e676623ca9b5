import { type Files, inRepository, mountedAt } from './files.ts';
import { loadClaude } from './load/claude.ts';
import { type ClaudeSetup, setupOf } from './load/claude-setup.ts';
import { explainNativeOff } from './load/explain.ts';
import { NEWEST_MEASURED } from './load/versions.ts';
import { AGENTS, child, dirname, ownerOf } from './paths.ts';
import { oldPins } from './pins.ts';
import type { Note } from './plan.ts';
import type { Run } from './run.ts';

const pins = new WeakMap<Run, Note[]>();
const setups = new WeakMap<Run, ClaudeSetup>();

/** Why a folder's AGENTS.md would not load by itself for this user, started at the root. */
export function nativeBlocker(run: Run, folder: string, after: Files): Note | undefined {
  const { root, machine } = run.snapshot;
  pins.set(run, pins.get(run) ?? oldPins(run.snapshot, (path) => run.scope.isPayload(dirname(path))));
  const [pin] = pins.get(run) ?? [];
  if (pin) return { ...pin, kind: 'native-blocked', remedy: `${pin.remedy} Or use --layout import.` };
  const files = mountedAt(root, after, machine.files);
  const setup = setups.get(run) ?? setupOf(files, { ...machine, cwd: root, gitRoot: root, version: NEWEST_MEASURED });
  setups.set(run, setup);
  const { skipped } = loadClaude(files, setup, { opened: [run.absolute(child(folder, AGENTS))] });
  const miss = skipped.find(
    ({ path, cause }) => (cause === 'hidden' || cause === 'native-off') && ownerOf(inRepository(root, path)) === folder,
  );
  const [off] = setup.nativeOff;
  if (!miss) return undefined;
  const path = inRepository(root, miss.path);
  if (off) {
    const { cause, fix } = explainNativeOff({ ...off, source: inRepository(root, off.source) });
    return {
      kind: 'native-blocked',
      path,
      reason: `It would not load without a CLAUDE.md: ${cause}`,
      remedy: `${fix} Or use --layout import.`,
    };
  }
  const blocker = inRepository(root, miss.by ?? '');
  return {
    kind: 'native-blocked',
    path,
    reason: `It would not load without a CLAUDE.md beside it, because ${blocker} turns native loading off.`,
    remedy: `Move ${blocker} out of the way, or use --layout import.`,
  };
}
