import type { Files } from './files.ts';
import { ancestorsOf, CLAUDE, child, DOT_CLAUDE } from './paths.ts';
import type { Run } from './run.ts';

export function hasClaudeFile(files: Files, folder: string): boolean {
  return files.entry(child(folder, CLAUDE)) !== undefined || files.entry(child(folder, DOT_CLAUDE)) !== undefined;
}

/** The folder above whose new CLAUDE.md would hide an AGENTS.md that has so far loaded by itself. */
export function newHiderOf(run: Run, folder: string): string | undefined {
  const { files } = run.snapshot;
  const above = ancestorsOf(folder);
  if (hasClaudeFile(run.after, folder) || above.some((outer) => hasClaudeFile(files, outer))) return undefined;
  return above.find((outer) => hasClaudeFile(run.after, outer));
}
