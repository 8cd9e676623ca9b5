import { ownerOf } from '../../agents/claude/files.ts';
import { isMainFile } from '../../agents/index.ts';
import { oncePer } from '../../base/collections.ts';
import { isDoc, isRecord } from '../../tree/file-kinds.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

const DATA = /\.(?:jsonl|ndjson|log|csv|snap|lock|patch|diff|map)$|-lock\.(?:json|yaml)$/;

/** A document that the repository also ships, byte for byte, must stay equal to that copy. */
const shippedTexts = oncePer(
  (repo: Tree) =>
    new Set(
      repo.snapshot.mentions
        .filter((path) => isDoc(path) && repo.scope.isPayloadFile(path))
        .map((path) => repo.text(path)),
    ),
);

function kindOf(path: string, repo: Tree): string | undefined {
  const { scope } = repo;
  if (isMainFile(path)) return scope.isPayload(ownerOf(path)) ? 'payload' : undefined;
  return scope.isPayloadFile(path) || (isDoc(path) && shippedTexts(repo).has(repo.text(path)))
    ? 'payload'
    : isRecord(path)
      ? 'record'
      : DATA.test(path)
        ? 'recorded-data'
        : undefined;
}

/**
 * Fixtures, templates and vendored code are not about this repository, and a changelog or a log stays true as it is.
 * No other recogniser sees such a file.
 */
export const records: Recogniser = {
  id: 'record',
  reads: (path, repo) => kindOf(path, repo) !== undefined,
  find: ({ path, lines }: TextFile, repo: Tree): Recognised[] =>
    lines.map(({ line, text, targets }) => {
      const by = kindOf(path, repo);
      // "../CLAUDE.md" and "src/CLAUDE.md" may lead out of a template, and those in .claude/ or docs/ are filled in for this repository.
      const mayBeOwn =
        /\.\.\/CLAUDE\.md/.test(text) ||
        (isDoc(path) && targets.some((target) => ownerOf(target) !== '.' && text.includes(target))) ||
        (/^(?:\.claude|\.agents?|docs?)\//.test(path) && !isMainFile(path) && repo.scope.isPayloadFile(path));
      return { line, use: by === 'payload' && targets.length > 0 && mayBeOwn ? 'unknown' : 'foreign', by };
    }),
};
