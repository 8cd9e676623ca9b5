import { CLAUDE } from '../../agents/claude/files.ts';
import { ancestorsOf, resolve } from '../../base/paths.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';
import { ownFileAt, shipping } from './shipping.ts';

const COPIES = /^\s*(?:COPY|ADD) (?!.*--from=)(.*) \S+\s*$/i;
const COPIES_FROM_STAGE = /^\s*COPY .*--from=.*\/CLAUDE\.md \S+\s*$/i;

const sourcesIn = (line: string): string[] => COPIES.exec(line)?.[1]?.match(/[\w./@-]+/g) ?? [];

/** The folders that a build may start from: of the file's own and those above, the nearest with most of its sources. */
function contextOf(path: string, sources: string[], repo: Tree): string[] {
  const countIn = (folder: string): number => sources.filter((one) => repo.before.entry(resolve(folder, one))).length;
  return ancestorsOf(path)
    .reverse()
    .sort((a, b) => countIn(b) - countIn(a));
}

/** `COPY CLAUDE.md /app/`, and a copy of that file from an earlier stage. */
export const dockerfile: Recogniser = {
  id: 'dockerfile',
  reads: (path) => /(?:^|[/.])(?:Docker|Container)file(?:\.[\w-]+)?$/.test(path),
  find(file: TextFile, repo: Tree): Recognised[] {
    const sources = file.text.split('\n').flatMap(sourcesIn);
    const folders = contextOf(file.path, sources, repo);
    const takesWholeContext = sources.some((source) => /^\.\/?$/.test(source));
    return file.lines.flatMap(({ line, text, targets }): Recognised[] =>
      COPIES_FROM_STAGE.test(text) && targets.length === 0 && takesWholeContext
        ? [{ line, use: 'reads', targets: [ownFileAt(repo, folders, CLAUDE) ?? []].flat() }]
        : shipping(
            line,
            sourcesIn(text).flatMap((source) => ownFileAt(repo, folders, source) ?? []),
          ),
    );
  },
};
