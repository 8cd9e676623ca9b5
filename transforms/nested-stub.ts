import type { Draft } from '../src/core/draft.ts';
import { textOf } from '../src/core/files.ts';
import { hasClaudeFile, newHiderOf } from '../src/core/hiding.ts';
import { AGENTS, ancestorsOf, CLAUDE, child, DOT_AGENTS, DOT_CLAUDE } from '../src/core/paths.ts';
import type { Problem } from '../src/core/plan.ts';
import type { Run } from '../src/core/run.ts';
import type { Transform } from '../src/core/transform.ts';

const HIDDEN: Problem = {
  id: 'hidden',
  transform: 'nested-stub',
  found: 'A CLAUDE.md hides this AGENTS.md',
  why: 'Claude Code skips every AGENTS.md at or below a CLAUDE.md, unless it is imported.',
  action: 'A CLAUDE.md beside it imports it.',
};

const NO_STUB: Problem = {
  id: 'no-stub',
  transform: 'nested-stub',
  found: 'No CLAUDE.md imports this AGENTS.md',
  why: 'It only loads on newer versions of Claude Code, and only where no CLAUDE.md applies.',
  action: 'A CLAUDE.md beside it imports it.',
};

/** Where a hidden AGENTS.md could not get its stub, the new CLAUDE.md that hides it is not added. */
function holdNewHiders(run: Run): void {
  for (const folder of run.folders) {
    const hider = newHiderOf(run, folder);
    const paths = [AGENTS, DOT_AGENTS].map((name) => child(folder, name));
    const hidden = paths.find((path) => run.after.entry(path) && textOf(run.follow(path).entry)?.trim() !== '');
    if (
      hider === undefined ||
      !hidden ||
      run.loadedFrom(folder, run.after).some((file) => file.via === 'import' && paths.includes(file.path))
    )
      continue;
    run.held.set(hider, {
      kind: 'would-hide',
      path: child(hider, CLAUDE),
      reason: `Adding it would hide ${hidden}, which cannot get a stub of its own in this run.`,
      remedy: `Settle what is left for you in ${folder}, and run again with nested-stub.`,
    });
  }
}

/** AGENTS.md files that Claude Code would not load without a stub. */
export const nestedStub: Transform = {
  id: 'nested-stub',
  start(run: Run) {
    const { files, tracking } = run.snapshot;
    const isCommitted = (path: string): boolean => files.entry(path) !== undefined && tracking(path) === 'tracked';
    const usesClaudeMd = run.folders.some((folder) =>
      [CLAUDE, DOT_CLAUDE].some((name) => isCommitted(child(folder, name))),
    );
    return {
      folder(draft: Draft): void {
        const [shared] = draft.shared;
        if (!shared || draft.works || draft.findings.length > 0 || run.options.layout === 'native') return;
        const isHidden = [...ancestorsOf(draft.folder), draft.folder].some((folder) =>
          hasClaudeFile(run.after, folder),
        );
        if (isHidden || usesClaudeMd || run.stubsWanted)
          draft.findings.push({ problem: isHidden ? HIDDEN : NO_STUB, path: shared.path });
      },
      finish: (): void => holdNewHiders(run),
    };
  },
};
