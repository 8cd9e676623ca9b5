import {
  CLAUDE,
  DOT_CLAUDE,
  hasClaudeFile,
  isInstructionFile,
  NAMES_EITHER,
  ownerOf,
} from '../src/agents/claude/files.ts';
import { otherAgentOf } from '../src/agents/index.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { uniqueBy } from '../src/base/collections.ts';
import { findingMessage, type Location, type Note, noteMessage } from '../src/base/messages.ts';
import { basename, child, dirname } from '../src/base/paths.ts';
import { sameLineOf } from '../src/plan/lines.ts';
import { change, notice, type Proposal, type Removal, type Transform, written } from '../src/plan/proposal.ts';
import { describesWorkaround } from '../src/prose/arrangement.ts';
import { neutralised } from '../src/prose/banner.ts';
import { isLabel } from '../src/prose/labels.ts';
import { A_RECORD, DATED_PATH, ITSELF, SENDS_THERE, SHIPPED_PATH } from '../src/prose/mention-words.ts';
import {
  articleBefore,
  firstOfFiles,
  hasCue,
  type Mention,
  mentionsOf,
  partsOf,
  titleForAll,
} from '../src/prose/mentions.ts';
import { type MarkdownDocument, parseMarkdown } from '../src/syntax/markdown.ts';
import { type Edit, lineAt, quoted, splice, unlessUnparsable } from '../src/syntax/text.ts';
import { isTooling } from '../src/tooling/candidates.ts';
import { isDoc } from '../src/tree/file-kinds.ts';
import type { Tree } from '../src/tree/tree.ts';
import { treatmentOf } from './support/meaning.ts';
import { documentsNaming } from './support/moves.ts';
import { isForContributors, isOwnDocument } from './support/product.ts';
import { withoutWorkaround } from './support/workaround.ts';

/** A long sentence from a few words before the name, so that a short quote shows it. */
function fromNearName(sentence: string): string {
  const at = sentence.indexOf(CLAUDE);
  return at < 55 ? sentence : `…${sentence.slice(at - 30).replace(/^\S{0,20}\s/, '')}`;
}

const messages = {
  stale: findingMessage('stale-mention', {
    found: 'Text names CLAUDE.md for rules that move, or describes the old arrangement',
    why: 'It would be false after the migration.',
    action: 'The name becomes AGENTS.md, and a sentence about the link or copy goes.',
    done: 'Mended text that named CLAUDE.md for the moved rules, or described the old arrangement',
    rewords: true,
  }),
  unclear: noteMessage('stale-mention', (words: string) => ({
    reason: `${quoted(fromNearName(words), 70)} may be out of date now that the rules are in AGENTS.md.`,
    remedy: 'Reword it if so.',
  })),
  untouched: noteMessage('stale-mention', (where: string) => ({
    reason: `It names CLAUDE.md for rules that are now in AGENTS.md, ${where}.`,
    remedy: 'Change the name there.',
  })),
  refused: noteMessage('stale-mention', () => ({
    reason: 'It names CLAUDE.md for rules that are now in AGENTS.md, or describes the old arrangement.',
    remedy: 'Reword it by hand.',
  })),
};

const WITHIN = { code: 'in code, which is never edited', managed: 'in a block that a tool writes' };

/** Whether the files that a document's sentences would be about are no longer a link or copy. */
function speaksOfMigrated(tree: Tree, path: string): boolean {
  const home = tree.scope.homeOf(ownerOf(path));
  return tree.migrated.has(home) && (isForContributors(path) || !SHIPPED_PATH.test(path));
}

/** The title of rules that came from CLAUDE.md, where it names the client and the project does not. */
function retitled(tree: Tree, path: string, text: string): Removal | undefined {
  const title = /^\uFEFF?(# .*(?!CLAUDE\.md)[Cc](?:laude|LAUDE).*)/m.exec(text.slice(0, 2000))?.[1];
  if (!title || basename(path) !== AGENTS || !tree.migrated.has(ownerOf(path))) return undefined;
  const old = tree.before.entry(path);
  const project = `${basename(tree.snapshot.root)}/${path} ${/^# .*/m.exec(tree.text(child(dirname(path), 'README.md')) ?? '')}`;
  // "Claude Code Instructions" is no project's name, even where that has Claude in it.
  const mayNameProject =
    /claude/i.test(project) &&
    !/^# claude\.md\b/i.test(title) &&
    (!title.toLowerCase().split(' ').every(isLabel) || project.includes(title.slice(2).trim()));
  const isKept = (old?.kind === 'file' && old.text.includes(title)) || mayNameProject || titleForAll(title) === title;
  return isKept ? undefined : { text: title, replacement: titleForAll(title), because: 'workaround' };
}

/** The /init banner of rules that all agents now share, where it names one product. */
function bannerIn(tree: Tree, path: string, text: string): Removal | undefined {
  const folder = ownerOf(path);
  const isShared = basename(path) === AGENTS && tree.migrated.has(folder) && hasClaudeFile(tree.before, folder);
  const [banner] = isShared ? neutralised(text).replaced : [];
  return banner && { ...banner, because: 'workaround' };
}

/** The sentences about a link or copy that could not be taken out. */
function mixedSentences(path: string, { text, blocks }: MarkdownDocument): Note[] {
  return blocks
    .filter((block) => block.kind !== 'front-matter' && NAMES_EITHER.test(block.text))
    .flatMap((block) =>
      partsOf(block).map(({ start, end }) => [block.start + start, block.text.slice(start, end)] as const),
    )
    .filter(
      ([, sentence]) => describesWorkaround(sentence, isInstructionFile(path)) && !A_RECORD.sentence?.test(sentence),
    )
    .map(([start, sentence]) => messages.unclear({ path, line: lineAt(text, start) }, sentence));
}

function checkDocument(tree: Tree, path: string, original: string): Proposal[] {
  const isAboutUs = speaksOfMigrated(tree, path);
  const shorter = isAboutUs ? withoutWorkaround(tree, path, original) : undefined;
  const { text, removals: removed } = shorter?.text.trim() ? shorter : { text: original, removals: [] };
  const document = parseMarkdown(text);
  const notes = isAboutUs ? mixedSentences(path, document) : [];
  const edits: Edit[] = [];
  const reworded: Removal[] = [];
  for (const mention of mentionsOf(document)) {
    const treatment = treatmentOf(tree, path, mention);
    const { start, end, within, sentence, role } = mention;
    const at = (): Location => ({ path, line: lineAt(text, start) });
    if (treatment === 'keep') continue;
    // A tree of the repository's files, a diagram that marks "this file" and a line of words are no program.
    const isDiagram =
      within === 'code' &&
      ((typeof treatment === 'object' && treatment.isDrawn) || (hasCue(mention, ITSELF) && basename(path) === AGENTS));
    const isInstruction =
      within === 'code' && mention.isWorded && hasCue(mention, SENDS_THERE) && isOwnDocument(tree, path);
    const first = treatment === 'circular' && within === 'prose' ? firstOfFiles(text, mention) : undefined;
    if (first) {
      edits.push({ ...first, text: '' });
      reworded.push({ text: text.slice(first.start, first.end), because: 'workaround' });
    } else if (typeof treatment === 'string') notes.push(messages.unclear(at(), sentence.replace(/^[\s│├└─|]+/, '')));
    else if (within !== 'prose' && !isDiagram && !isInstruction) notes.push(messages.untouched(at(), WITHIN[within]));
    else {
      const written = text.slice(start, end);
      const from = written.lastIndexOf(mention.path);
      const label = written.slice(0, from).replace(DOT_CLAUDE, CLAUDE).replace(CLAUDE, AGENTS);
      edits.push({ start, end, text: label + treatment.rename + written.slice(from + mention.path.length) });
      if (!isInstructionFile(path)) edits.push(...articleBefore(text, start));
      if (!role) continue;
      edits.push({ start: end, end: end + role.text.length, text: role.replacement });
      reworded.push({ ...role, because: 'workaround' });
    }
  }
  const renamed = splice(text, edits);
  const opening = [retitled, bannerIn].flatMap((find) => find(tree, path, renamed) ?? []);
  const result = opening.reduce(
    (all, { text: old, replacement = '' }) => all.replaceAll(old, () => replacement),
    renamed,
  );
  // A wrapped sentence may have the name on two of its lines.
  const isRepeat = (note: Note): boolean =>
    notes.some(({ line = 0, reason }) => reason === note.reason && line + 1 === note.line);
  const notices = uniqueBy(notes, ({ line }) => `${line}`)
    .filter((note) => !isRepeat(note))
    .map((note) => notice(sameLineOf(note, text, original)));
  if (result === original) return notices;
  const at = { path, line: lineAt(original, firstDifference(original, result)) };
  const removals = [...removed, ...reworded, ...opening];
  return [
    change(messages.stale(at), [written(path, result)], { removals, ifRefused: notice(messages.refused(at)) }),
    ...notices,
  ];
}

function firstDifference(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at += 1;
  return at;
}

/** The first comment or message of a program that sends its reader to moved rules, or tells of a link that has gone. */
function checkCode(tree: Tree, path: string): Proposal[] {
  const lines = (tree.text(path) ?? '').split('\n');
  const at = lines.findIndex((line) => {
    const words = line.includes(CLAUDE) && line.length < 400 ? line.replace(/^\W+|["']/g, ' ').trim() : '';
    const isStale = (mention: Mention): boolean =>
      hasCue(mention, SENDS_THERE) && typeof treatmentOf(tree, path, mention) === 'object';
    return /\w \w/.test(words) && mentionsOf(parseMarkdown(words)).some(isStale);
  });
  if (at !== -1) return [notice(messages.untouched({ path, line: at + 1 }, WITHIN.code))];
  const hadLink = [AGENTS, CLAUDE].some((name) => tree.changes.get(name)?.before?.kind === 'link');
  const tellsOfLink = (line: string): boolean =>
    line.includes(CLAUDE) && line.includes(AGENTS) && /\b(?:symlinked|is a symlink)\b/.test(line);
  const link = hadLink && isTooling(tree, path) ? lines.findIndex(tellsOfLink) : -1;
  return link === -1 ? [] : [notice(messages.refused({ path, line: link + 1 }))];
}

/** A document that the repository also ships, byte for byte, must stay equal to that copy. */
function shippedTexts(tree: Tree): Set<string | undefined> {
  const isShipped = (path: string): boolean => isDoc(path) && tree.scope.isPayloadFile(path);
  return new Set(tree.snapshot.mentions.filter(isShipped).map((path) => tree.text(path)));
}

/** Text that the migration makes false: names of the file that the rules have left, and sentences about the workaround. */
export const mention: Transform = {
  id: 'mention',
  messages,
  check(tree: Tree): Proposal[] {
    if (tree.migrated.size === 0) return [];
    const shipped = shippedTexts(tree);
    const documents = documentsNaming(
      tree,
      /CLAUDE\.md|(?<!^@)AGENTS\.md|^\uFEFF?# .*[Cc](?:laude|LAUDE)|\.ai\/code|(?:for|to) Claude/m,
    ).filter(({ path, text }) => isInstructionFile(path) || !(DATED_PATH.test(path) || shipped.has(text)));
    const programs = tree.snapshot.mentions.filter(
      (path) =>
        !isDoc(path) &&
        !/\.jsonl?$/.test(path) &&
        !otherAgentOf(path) &&
        !tree.scope.isPayloadFile(path) &&
        tree.isShared(path),
    );
    return [
      ...documents.flatMap(({ path, text }) => unlessUnparsable(() => checkDocument(tree, path, text)) ?? []),
      ...programs.flatMap((path) => unlessUnparsable(() => checkCode(tree, path)) ?? []),
    ];
  },
};
