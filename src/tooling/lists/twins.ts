import { CLAUDE_RULES, claudePathsIn, ownerOf, sharedPathsIn } from '../../agents/claude/files.ts';
import { append, memoize } from '../../base/collections.ts';
import { child, dirname, isWithin, relative } from '../../base/paths.ts';
import type { Edit } from '../../syntax/text.ts';
import type { Tree } from '../../tree/tree.ts';
import { entriesIn } from './entries.ts';
import { LEAVES_OUT, listFormatOf, patternCovers } from './formats.ts';

/** A file that this run makes or fills, and the old file that a list may know it by. */
export interface Twins {
  old: string;
  made: string;
}

export function twinsOf({ migrated, changes, before }: Tree): Twins[] {
  return [...migrated].flatMap((folder) => {
    const [agents = '', claude = '', dotted = ''] = [sharedPathsIn(folder)[0], ...claudePathsIn(folder)];
    const olds = [claude, dotted, agents].filter((path) => before.entry(path));
    const hadText = olds.some((path) => path !== agents && before.entry(path)?.kind === 'file');
    const isNew = (path: string): boolean => {
      const made = changes.get(path);
      return Boolean(
        made?.after && made.tracked && ((path === agents && hadText) || made.before?.kind !== made.after.kind),
      );
    };
    return [agents, claude, dotted, child(folder, CLAUDE_RULES)]
      .filter(isNew)
      .flatMap((made) => olds.filter((old) => old !== made).map((old) => ({ old, made })));
  });
}

/** The folders that a list's patterns may start from. */
function basesOf(path: string): string[] {
  const folder = dirname(path).replace(/(?:^|\/)\.(?:github|gitlab|vitepress|reuse|trunk)(?:\/workflows)?$/, '') || '.';
  if (path.endsWith('CODEOWNERS')) return ['.'];
  return /mkdocs|docusaurus/.test(path) ? [folder, child(folder, 'docs')] : [folder];
}

/** An entry's pattern, with the new file's name in place of the old one's. */
function patternFor(pattern: string, { old, made }: Twins): string | undefined {
  const name = relative(ownerOf(made), made);
  const dot = /\\+\./.exec(pattern)?.[0] ?? '.';
  const tail =
    ownerOf(old) === dirname(old)
      ? /(?:AGENTS|CLAUDE)\\*\.md/
      : /\\*\.claude(?:\/(?:CLAUDE\\*\.md|\**))?|CLAUDE\\*\.md/;
  return tail.test(pattern) ? pattern.replace(tail, () => name.replaceAll('.', dot)) : undefined;
}

/** The edits that give a file's lists the names that they lack. */
export function listEdits(path: string, text: string, twins: readonly Twins[]): (Edit & { line: number })[] {
  const format = listFormatOf(path);
  const bases = basesOf(path);
  const below = twins.filter(({ made }) => bases.some((base) => isWithin(base, made)));
  if (!format || below.length === 0) return [];
  const matcherOf = memoize((pattern: string) => patternCovers(pattern.replace(/\\\\/g, '\\'), format.dialect));
  const covers = (pattern: string, file: string): boolean =>
    bases.some((base) => isWithin(base, file) && matcherOf(pattern)(relative(base, file)));
  const entries = entriesIn(path, text, format);
  const added = new Map<string, string[]>();
  return entries.flatMap((entry) => {
    const list = `${entry.key} ${[entry.pattern, ...entry.siblings].sort().filter((own, at, all) => own !== all[at - 1])}`;
    // Where owners differ, the file that is named has been given its own.
    const named = format.purpose ? entries.map(({ pattern }) => pattern) : [];
    const known = [entry.pattern, ...entry.siblings.filter((word) => /[*.]/.test(word)), ...named];
    // What lies in `.claude/` is only ever left out: packagers skip links, and so does pre-commit.
    const takesDotted = LEAVES_OUT.test(entry.key) && !path.includes('pre-commit');
    return below.flatMap((pair) => {
      if (dirname(pair.made) !== ownerOf(pair.made) && !takesDotted) return [];
      const pattern = covers(entry.pattern, pair.old) ? patternFor(entry.pattern, pair) : undefined;
      if (!pattern || [...known, ...(added.get(list) ?? [])].some((other) => covers(other, pair.made))) return [];
      append(added, list, pattern);
      return { ...entry.add(pattern), line: entry.line };
    });
  });
}
