import { append, sum } from './collections.ts';
import { type Files, textOf } from './files.ts';
import { CODEX_MAX_BYTES, OVERRIDE } from './load/codex.ts';
import { AGENTS, ancestorsOf, child } from './paths.ts';
import type { Run } from './run.ts';

/** How many bytes a folder's AGENTS.md may have before some chain through it newly passes Codex's limit. */
export type Allowance = (folder: string) => number;

export function codexAllowance(run: Run): Allowance {
  const below = new Map<string, string[]>();
  for (const folder of run.folders) for (const outer of [...ancestorsOf(folder), folder]) append(below, outer, folder);
  const sizeOf = (folder: string, files: Files): number => {
    const texts = [OVERRIDE, AGENTS].map((name) => child(folder, name)).filter((path) => files.entry(path));
    return Buffer.byteLength(textOf(texts[0] ? run.follow(texts[0], files).entry : undefined) ?? '');
  };
  return (folder: string): number => {
    const own = sizeOf(folder, run.snapshot.files);
    const others = (below.get(folder) ?? []).map((last) =>
      sum([...ancestorsOf(last), last].filter((link) => link !== folder).map((link) => sizeOf(link, run.after))),
    );
    // A chain that is past the limit already is not pushed past it.
    const fitting = others.filter((bytes) => bytes + own <= CODEX_MAX_BYTES);
    return fitting.reduce((room, bytes) => Math.min(room, CODEX_MAX_BYTES - bytes), Infinity);
  };
}
