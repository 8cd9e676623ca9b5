// What the sentences of a document say about CLAUDE.md.

import { CLAUDE, isInstructionFile, ownerOf } from '../../agents/claude/files.ts';
import { isMainFile, otherAgentOf } from '../../agents/index.ts';
import { AGENTS } from '../../agents/shared.ts';
import { groupBy } from '../../base/collections.ts';
import { basename } from '../../base/paths.ts';
import { mayDescribeWorkaround } from '../../prose/arrangement.ts';
import { type Mention, mentionsOf } from '../../prose/mentions.ts';
import { parseMarkdown } from '../../syntax/markdown.ts';
import { escaped, lineFinder, unlessUnparsable } from '../../syntax/text.ts';
import { isPlan, isProse } from '../../tree/file-kinds.ts';
import type { Tree } from '../../tree/tree.ts';
import { type Cue, cueFor, DOUBTS, MEANINGS } from '../cues.ts';
import { ownFilesOf, targetsOf } from '../names.ts';
import { hasSuchProduct, isForContributors, isOwnDocument, isShippedText, mayMeanOthers } from '../product.ts';
import type { Recognised, Recogniser, TextFile, Use } from '../reference.ts';

const AT_THE_ROOT =
  /(?:\b(?:root|top.level|main|parent|repo(?:sitory)?.(?:level|wide|root)|(?:this|parent) (?:repo\w*|project)['’]s|monorepo)|ルート|根目录|루트)\S{0,4} ?(?:file )?\(?$/i;

interface Reading extends Omit<Recognised, 'line'> {
  by: string;
  targets: string[];
}

/** Where a mention stands may leave no ready edit, whatever its words say. */
const OBSTACLES: [id: string, applies: (mention: Mention, path: string) => boolean][] = [
  ['in-a-plan', (_, path) => isPlan(path) && !isInstructionFile(path)],
  ['in-a-managed-block', ({ within }) => within === 'managed'],
  ['in-code', ({ within }) => within === 'code'],
  ['in-a-label', ({ isInLabel }) => isInLabel],
];

/** Whether a mention that a cue gives to other people may still be of the repository's own file. */
function mayBeOwnAnyway({ id }: Cue, { before }: Mention, path: string, repo: Tree): boolean {
  // "Your CLAUDE.md" may address an agent, and "a CLAUDE.md" is "to CLAUDE.md" in Spanish.
  if ((id === 'any-file' || id.endsWith('of-a-product')) && !hasSuchProduct(repo)) return true;
  const isOrder = id === 'object-of-a-product' && /^[\W\d]*\w+[^s\W] $/.test(before);
  return isForContributors(path) && (id === 'loaded-by-claude' || id === 'any-file' || isOrder);
}

function readingOf(mention: Mention, path: string, repo: Tree): Reading {
  const { path: written, sentence, before, after, context, isLink } = mention;
  const isBare = !isLink && /^(?:\.\/|\.claude\/)?CLAUDE\.md$/.test(written);
  const clause = { before: before.replace(/.*; /s, ''), after: after.replace(/; .*/s, '') };
  const meaning = cueFor(MEANINGS, clause, isBare);
  const everyFolder = meaning?.id === 'every-folder' && ownFilesOf(repo).get(CLAUDE);
  const targets = everyFolder || targetsOf(repo, isBare && AT_THE_ROOT.test(before) ? CLAUDE : path, written);
  const as = (use: Use, by: string): Reading => ({ use, by, targets });
  if (targets.length === 0) return as('foreign', 'no-own-file');
  if (mention.isDated) return as('foreign', 'record');
  // A docs site keeps its pages for contributors below content/ too, and a plugin may have a CLAUDE.md of its own.
  const mayBeOwn = /\bdocs?\/|(?:^|\/)README\.md$/.test(path) || targets.every((one) => ownerOf(one) !== '.');
  if (isBare && isShippedText(path)) return as(mayBeOwn ? 'unknown' : 'foreign', 'shipped-prompt');
  if (meaning?.id !== 'something-done' && mayDescribeWorkaround(sentence, isInstructionFile(path)))
    return as('describes-link', 'link-or-copy');
  if (meaning && mayBeOwnAnyway(meaning, mention, path, repo)) return as('unknown', meaning.id);
  if (meaning?.use === 'foreign') return as('foreign', meaning.id);

  const isItself = meaning?.id === 'this-file' && isInstructionFile(path);
  // Beside the name AGENTS.md, the name CLAUDE.md is about that file and not about the rules.
  const newName = escaped(written.replace(/^\.\//, '').replace(/(?:\.claude\/)?CLAUDE\.md$/, AGENTS));
  if (new RegExp(String.raw`(?:^|[^\w/-]|CLAUDE\.md/|\./)${newName}`).test(isItself ? sentence : context))
    return as('unknown', 'names-both');
  const doubt =
    cueFor(DOUBTS, mention, isBare && !isItself)?.id ?? OBSTACLES.find(([, isThere]) => isThere(mention, path))?.[0];
  if (doubt) return as('unknown', doubt);
  const isImport = sentence.includes(`@${written}`);
  // A command that the product installs imports the CLAUDE.md of its users, who may have no AGENTS.md.
  if (isImport && isBare && !isOwnDocument(repo, path)) return as('unknown', 'product-has-such-files');
  if (isLink || isImport) return as('links', isLink ? 'link' : 'import');
  const isSure =
    !isBare || !mayMeanOthers(repo, path) || (isForContributors(path) && (meaning || AT_THE_ROOT.test(before)));
  return isSure ? as(meaning?.use ?? 'cites', meaning?.id ?? 'name') : as('unknown', 'product-has-such-files');
}

export const prose: Recogniser = {
  id: 'prose',
  reads: (path) => isProse(path) || otherAgentOf(path) !== undefined,
  find({ path, text, lines }: TextFile, repo: Tree): Recognised[] {
    const lineOf = lineFinder(text);
    const mentions = (text.includes(CLAUDE) && unlessUnparsable(() => mentionsOf(parseMarkdown(text)))) || [];
    const readings = groupBy(
      mentions.map((mention) => ({ line: lineOf(mention.start), ...readingOf(mention, path, repo) })),
      ({ line }) => line,
    );
    return lines.flatMap(({ line, text: words, targets }): Recognised[] => {
      const ofAgents = targets.filter((target) => !isMainFile(target));
      const all = ofAgents.length > 0 ? [] : (readings.get(line) ?? []);
      const own = all.filter(({ use }) => use !== 'foreign');
      const gravest =
        own.find(({ use }) => use === 'describes-link') ?? own.find(({ use }) => use === 'unknown') ?? own[0];
      const meant = [...new Set(own.flatMap((one) => one.targets))];
      if (gravest && own.length < all.length && gravest.use !== 'describes-link')
        return [{ line, use: 'unknown', by: 'names-two-files', targets: meant }];
      if (all[0]) return [gravest ? { ...gravest, targets: meant } : all[0]];
      if (targets.length === 0) return [];
      if (/\]\([^()]*\.md|\]: /.test(words)) return [{ line, use: 'links', by: 'link' }];
      return targets.every((target) => basename(target) === AGENTS)
        ? [{ line, use: 'cites', by: 'names-agents-md' }]
        : [];
    });
  },
};
