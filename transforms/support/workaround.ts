import { CLAUDE, isInstructionFile, NAMES_EITHER, ownerOf } from '../../src/agents/claude/files.ts';
import { AGENTS } from '../../src/agents/shared.ts';
import { basename, child } from '../../src/base/paths.ts';
import type { Removal } from '../../src/plan/proposal.ts';
import {
  amongLinks,
  continuesWorkaround,
  describesWorkaround,
  framesWorkaround,
  givesOtherName,
  ranksTheFiles,
} from '../../src/prose/arrangement.ts';
import { linkEntriesIn } from '../../src/prose/link-entries.ts';
import { SKILL_PATH } from '../../src/prose/mention-words.ts';
import { removeSentences } from '../../src/prose/removal.ts';
import { bothNamesIn, withImport, withOneLink } from '../../src/prose/restatement.ts';
import { type Block, headingText, parseMarkdown } from '../../src/syntax/markdown.ts';
import { sentencesOf } from '../../src/syntax/sentences.ts';
import { type Edit, type Range, splice } from '../../src/syntax/text.ts';
import type { Tree } from '../../src/tree/tree.ts';
import { wasSecondFile } from './meaning.ts';
import { keepsNoRules } from './moves.ts';
import { asWorkarounds } from './pointers.ts';
import { isForContributors, isOwnDocument } from './product.ts';

export interface Mended {
  text: string;
  removals: Removal[];
}

const PROSE = ['paragraph', 'bullet', 'quote'];

/** The remarks in brackets that only describe the link or copy. */
function remarksIn({ kind, text }: Block, goes: (sentence: string) => boolean): Range[] {
  return [...text.matchAll(/(?<=[^\s\]])(?:\r?\s\([^()|]{9,200}\)|（[^（）|]{9,200}）)/g)]
    .filter(({ 0: remark, index }) => {
      const subject = /\S*$/.exec(text.slice(Math.max(0, index - 40), index))?.[0] ?? '';
      // In a list of files, the remark may follow the entry's description.
      const entry = (kind === 'bullet' && /^\S+ +(\S+?):? [^.(]*$/.exec(text.slice(0, index))?.[1]) || '';
      return (
        [subject, entry].some((name) => givesOtherName(name, remark)) ||
        goes(NAMES_EITHER.test(subject) && NAMES_EITHER.test(remark) ? `${subject} ${remark}` : remark)
      );
    })
    .map(({ 0: remark, index }) => ({ start: index, end: index + remark.length }));
}

/** Takes out the sentences, and the parts of sentences, that only describe the link or copy. */
function withoutDescriptions(tree: Tree, path: string, text: string): Mended {
  const isInRules = isInstructionFile(path);
  // While a version in conflict stays below the import, it still matters which file wins.
  const isSpentRank = (sentence: string): boolean =>
    ranksTheFiles(sentence) === 'only' && wasSecondFile(tree, path, sentence) && keepsNoRules(tree, ownerOf(path));
  // Elsewhere, a command that makes the link teaches readers to do so in their own projects.
  const isHowTo = (sentence: string): boolean =>
    /\b(?:ln|mklink|cp) /.test(sentence) && !isForContributors(path) && path !== 'README.md';
  const goes = (sentence: string): boolean =>
    (describesWorkaround(sentence, isInRules) === 'only' && !isHowTo(sentence)) || isSpentRank(sentence);
  const remarks = parseMarkdown(text)
    .blocks.filter(({ kind, text: words }) => PROSE.includes(kind) && NAMES_EITHER.test(words))
    .flatMap((block) => {
      const found = remarksIn(block, goes);
      return (found.length > 0 ? found : amongLinks(block.text)).map(({ start, end }) => ({
        start: block.start + start,
        end: block.start + end,
        text: '',
      }));
    });
  const test = {
    mention: NAMES_EITHER,
    goes,
    continues: continuesWorkaround,
    isFrame: (heading: Block): boolean => heading.level > 1 && framesWorkaround(headingText(heading)),
  };
  const whole = removeSentences(text, test);
  const open = remarks.filter(({ start, end }) => !whole.removed.some((gone) => gone.includes(text.slice(start, end))));
  const result = open.length > 0 ? removeSentences(splice(text, open), test) : whole;
  const removed = [...open.map(({ start, end }) => text.slice(start, end)), ...result.removed];
  return { text: result.text, removals: asWorkarounds(removed) };
}

/** Takes out the entries of trees and tables that only show this repository's link or copy. */
function withoutEntries(tree: Tree, home: string, text: string): Mended {
  const isOfHome = (names: string[] = []): boolean =>
    names.filter((name) => tree.before.entry(child(home, name))).length * 2 >= names.length;
  const edits = parseMarkdown(text)
    .blocks.filter((block) => block.text.includes(CLAUDE) && block.text.includes(AGENTS))
    .flatMap((block) => {
      const [entry, second] = linkEntriesIn(block).filter(({ siblings }) => isOfHome(siblings));
      // Of two entries that call each other a copy, neither says what the files hold.
      if (!entry || second) return [];
      return entry.edits.map((edit) => ({ ...edit, start: block.start + edit.start, end: block.start + edit.end }));
    });
  const words = (line: string): string => line.replace(/^\s*\||\|\s*$/g, '').trim();
  const removals = edits.map(
    ({ start, end, text: now }): Removal => ({
      text: words(text.slice(start, end)),
      replacement: now ? words(now) : undefined,
      because: 'workaround',
    }),
  );
  return { text: splice(text, edits), removals };
}

/** Rewords the sentences that have a point of their own, so that they hold of the stub. */
function restated(tree: Tree, path: string, home: string, text: string): Mended {
  const isInRules = basename(path) === AGENTS;
  const hasStub = tree.text(child(home, CLAUDE))?.includes(`@${AGENTS}`) === true;
  // A skill may be written for any project, whichever of the files that has.
  const isOneFile = keepsNoRules(tree, home) && !SKILL_PATH.test(path);
  const edits: Edit[] = [];
  const removals: Removal[] = [];
  for (const block of parseMarkdown(text).blocks) {
    if (![...PROSE, 'ordered'].includes(block.kind) || !NAMES_EITHER.test(block.text)) continue;
    const sentences = sentencesOf(block.text).map(({ start, end }) => ({ start, words: block.text.slice(start, end) }));
    sentences.forEach(({ start, words }, at) => {
      if (!NAMES_EITHER.test(words) || words.length > 500) return;
      const both = isOneFile && words.includes(CLAUDE) && words.includes(AGENTS) ? bothNamesIn(words) : undefined;
      const isMixed = /link|copy|mirror/.test(words);
      const now = both
        ? splice(words, [both])
        : ((isMixed ? withOneLink(words) : undefined) ??
          (isMixed && hasStub ? withImport(words, sentences[at + 1]?.words ?? '', isInRules) : undefined));
      if (now === undefined) return;
      edits.push({ start: block.start + start, end: block.start + start + words.length, text: now });
      removals.push({ text: words, replacement: now, because: 'workaround' });
    });
  }
  return { text: splice(text, edits), removals };
}

/** A document without what it says of the link or copy, and of the two files as two. */
export function withoutWorkaround(tree: Tree, path: string, original: string): Mended {
  const home = tree.scope.homeOf(ownerOf(path));
  const first = withoutDescriptions(tree, path, original);
  const hadBoth = [AGENTS, CLAUDE].every((name) => tree.before.entry(child(home, name)));
  if (!hadBoth || basename(path) === CLAUDE || !/CLAUDE\.md|symlink/.test(first.text) || !isOwnDocument(tree, path))
    return first;
  const second = withoutEntries(tree, home, first.text);
  const third = restated(tree, path, home, second.text);
  return { text: third.text, removals: [first, second, third].flatMap(({ removals }) => removals) };
}
