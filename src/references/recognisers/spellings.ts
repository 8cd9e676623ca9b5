// "Update claude.md" means CLAUDE.md, unless the repository has a file that is spelled so.

import { CLAUDE, CLAUDE_SPELLINGS } from '../../agents/claude/files.ts';
import { basename } from '../../base/paths.ts';
import { isScript } from '../../tree/file-kinds.ts';
import type { Tree } from '../../tree/tree.ts';
import { namePattern, pathsNamedIn, targetsOf } from '../names.ts';
import { hasSuchProduct, isForContributors, isShippedText } from '../product.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

const NAMES = namePattern(CLAUDE_SPELLINGS);

const hasSpelling = (text = ''): boolean => CLAUDE_SPELLINGS.some((name) => text.includes(name));

function meantBy(written: string, source: string, repo: Tree): string[] {
  // The patterns in a tool's settings are evaluated with that tool's list.
  if (written.endsWith('\\.md')) return isScript(source) ? targetsOf(repo, source, CLAUDE) : [];
  const name = basename(written.replaceAll('\\', '/'));
  const isAFile = repo.snapshot.paths.some((path) => path.endsWith(name));
  return isAFile ? [] : targetsOf(repo, source, written.slice(0, -name.length) + CLAUDE);
}

export const spellings: Recogniser = {
  id: 'other-spelling',
  reads: (path, repo) =>
    hasSpelling(repo.text(path)) && !isShippedText(path) && (isForContributors(path) || !hasSuchProduct(repo)),
  alsoReads: (repo) => repo.snapshot.paths.filter((path) => hasSpelling(repo.text(path))),
  find: ({ path, text }: TextFile, repo: Tree): Recognised[] =>
    text.split('\n').flatMap((words, at) => {
      const targets = pathsNamedIn(words, NAMES).flatMap((written) => meantBy(written, path, repo));
      return targets.length > 0 && !words.includes(CLAUDE) ? { line: at + 1, use: 'unknown', targets } : [];
    }),
};
