// Merges any files into a folder's AGENTS.md: CLAUDE.md, the other agents' files, or Claude Code's rules files.

import type { Surroundings } from '../../agents/agent.ts';
import { commandFilesIn, isInstructionFile } from '../../agents/claude/files.ts';
import { codexAllowance } from '../../agents/codex/room.ts';
import { once, oncePer } from '../../base/collections.ts';
import { type Message, type Note, noteMessage } from '../../base/messages.ts';
import { basename, resolve } from '../../base/paths.ts';
import { deletionsIn } from '../../merge/deleted.ts';
import { type Merged, type MergeSource, mergeSource } from '../../merge/merge.ts';
import type { Asked } from '../../merge/resolve.ts';
import { rulesOf } from '../../syntax/rules.ts';
import { counted, listed, quoted, trimEndOf } from '../../syntax/text.ts';
import { parsing, type RulesFile } from '../../tree/folder.ts';
import { type Answer, CHOICES, questionOf } from '../../tree/questions.ts';
import type { Tree } from '../../tree/tree.ts';
import { sameLineOf } from '../lines.ts';
import { ask, notice, type Proposal } from '../proposal.ts';

/** A file whose rules are to join AGENTS.md. */
export interface FileSource extends MergeSource {
  path: string;
  /** The whole file, of which `text` may be a part. Lines are counted in this. */
  original: string;
  /** The agent that reads the file. */
  reader: string;
  /** Its new text moves all at once or not at all. Otherwise each run would move the little more that fits. */
  movesWhole: boolean;
}

/** Takes a sentence that says what the conflict is. */
export type ConflictMessage = Message<Note, [why: string]>;

export interface Merge {
  tree: Tree;
  folder: string;
  shared: RulesFile;
  /** Without it, the sources only lose what AGENTS.md says too. */
  mayGrow: boolean;
  /** The note on a conflict that stays undecided. Without one, the user is asked nothing. */
  openConflict?: ConflictMessage;
}

/** What became of a source. */
export interface MergedFile<Source> {
  source: Source;
  merged: Merged;
  /** The lines of its conflicts, however they are answered. */
  conflicts: number[];
  /** The questions about it, and the notes on their answers. */
  said: Proposal[];
}

const messages = {
  overlap: noteMessage('overlap', (heading: string, other: string) => ({
    reason: `${/^(?:```|~~~|\|)/.test(heading) ? 'This block' : quoted(heading)} and the text from ${other} after it cover one subject.`,
    remedy: 'Both are kept; make them one.',
  })),
  noHistory: noteMessage('no-history', () => ({
    reason:
      'This clone is shallow or partial, so the run could not look whether AGENTS.md once deleted the rules that move there.',
    remedy: 'Read what AGENTS.md gains, or run this in a full clone.',
  })),
  noPlace: noteMessage('no-place', () => ({
    reason: 'Anywhere in its section of AGENTS.md, this block would read as part of the text before it. It stays here.',
    remedy: 'Give it a sentence or heading of its own, and move it to AGENTS.md.',
  })),
  noRoom: noteMessage('codex-limit', (sections: string, reader: string, usedBy: string) => ({
    reason: `Codex reads AGENTS.md files only up to its size limit, by default 32 KiB, so ${sections} would not fit, and only ${reader} reads it here.`,
    remedy: `${usedBy} uses up the room: shorten it, or move some rules to the folders that they concern.`,
  })),
  sharedIsLink: noteMessage('third-file', (target: string, reader: string) => ({
    reason: `New text from here on stays in this file, where only ${reader} reads it: AGENTS.md is a link to ${target}, which is never edited.`,
    remedy: `Move it to ${target} by hand.`,
  })),
};

const MOST_ROUNDS = 4;
const allowanceOf = oncePer((tree: Tree) => codexAllowance(tree.scope.folders, tree.before, tree.files));
const ruleCount = (text: string): number => rulesOf(text).length;

/** The most bytes that a folder's AGENTS.md may have. A strict run raises Codex's limit instead. */
export function roomIn(tree: Tree, folder: string): number {
  return tree.options.strict ? Infinity : allowanceOf(tree)(folder).maxBytes;
}

/** The file of another folder that leaves a folder's AGENTS.md too little room, if one does. */
export function roomUsedBy(tree: Tree, folder: string): string | undefined {
  return allowanceOf(tree)(folder).usedBy;
}

/** `base` is the folder from which the text's paths are read. */
export function surroundingsOf(tree: Tree, folder: string, base = folder): Surroundings {
  const exists = (file: string): boolean => tree.follow(file, tree.before).entry?.kind === 'file';
  return {
    isFile: (target: string): boolean => exists(resolve(base, trimEndOf(target, '.,:;!?)]'))),
    isCommand: (name: string): boolean => [folder, '.'].some((home) => commandFilesIn(home, name).some(exists)),
  };
}

/** Earlier sources may have added lines to AGENTS.md, so the merger's line only counts if the heading is there. */
function overlapNote({ shared }: Merge, source: string, { texts, sharedLine = 0 }: Asked): Note {
  const heading = texts[0]?.replace(/^#+|\n.*/gs, '').trim() ?? '';
  const headings = shared.text.split('\n').map((line) => line.replace(/^#+/, '').trim());
  const line = headings[sharedLine - 1] === heading ? sharedLine : headings.indexOf(heading) + 1 || undefined;
  return messages.overlap({ path: shared.path, line }, heading, basename(source));
}

function whyInConflict({ dispute, texts }: Asked): string {
  if (texts.length > 2)
    return `In conflict with AGENTS.md, where this and ${counted(texts.length / 2 - 1, 'later rule')} name another product.`;
  if (!dispute) return 'In conflict with a near-equal rule in AGENTS.md.';
  return dispute.opposite
    ? `In conflict with AGENTS.md, which gives the opposite order about \`${dispute.opposite.term}\`.`
    : `In conflict with AGENTS.md, which had this text too, and deleted it on ${dispute.deletedOn}.`;
}

function mergeOne<Source extends FileSource>(
  source: Source,
  sharedText: string,
  merge: Merge,
): MergedFile<Source> & { shared: string } {
  const { tree, folder, mayGrow, openConflict } = merge;
  const { path, text, original } = source;
  const lineOf = (line: number): number => sameLineOf({ path, line }, text, original).line ?? 1;
  const conflicts: number[] = [];
  const said: Proposal[] = [];
  const overlaps: Asked[] = [];
  const decide = (asked: Asked): Answer => {
    const { kind, texts, choices } = asked;
    const at = { path, line: lineOf(asked.line) };
    if (kind === 'conflict') conflicts.push(at.line);
    const question = { ...questionOf(kind, at, texts), choices, ...(asked.dispute && { why: whyInConflict(asked) }) };
    // The file behind a link is never edited, so there is nothing to choose.
    const isAsked = openConflict && !merge.shared.linksTo && (mayGrow || kind === 'conflict');
    const answer = isAsked ? tree.answerTo(question) : { choice: CHOICES[kind][0] };
    if (isAsked) said.push(ask(question));
    if (openConflict && answer.choice === 'below') said.push(notice(openConflict(at, whyInConflict(asked))));
    if (isAsked && kind === 'overlap' && answer.choice === 'both') overlaps.push(asked);
    return answer;
  };
  let hasLooked = true;
  const deletions = once((): Map<string, string> => {
    if (!isInstructionFile(path) || !tree.before.entry(merge.shared.path)) return new Map();
    const { found, isComplete } = tree.snapshot.revisionsOf(merge.shared.path);
    hasLooked = isComplete;
    return deletionsIn(found, path);
  });
  const options = mayGrow ? { folder, maxBytes: () => roomIn(tree, folder), deletions } : { folder, maxBytes: () => 0 };
  const { shared, ...made } = parsing(path, () => mergeSource(sharedText, source, options, decide));
  if (mayGrow && source.movesWhole && made.overflow.length > 0)
    return mergeOne(source, sharedText, { ...merge, mayGrow: false });
  const hadNoRoom = ({ texts: [, text = ''] }: Asked): boolean =>
    made.overflow.length > 0 && made.rest.includes(text.trim().split('\n').at(-1) ?? '');
  said.push(...overlaps.filter((one) => !hadNoRoom(one)).map((one) => notice(overlapNote(merge, path, one))));
  if (!hasLooked && made.hasGiven) said.push(notice(messages.noHistory({ path })));

  const changesOnlyHeadings =
    source.movesWhole &&
    made.rest.trim() !== '' &&
    made.duplicates === 0 &&
    !made.hasGivenUp &&
    ruleCount(made.rest) === ruleCount(text) &&
    ruleCount(shared) === ruleCount(sharedText);
  const merged = {
    ...made,
    ...(changesOnlyHeadings && { rest: text, hasGiven: false }),
    overflow: made.overflow.map((portion) => ({ ...portion, line: lineOf(portion.line) })),
    unplacedLines: made.unplacedLines.map(lineOf),
  };
  return { source, merged, conflicts, said, shared: changesOnlyHeadings ? sharedText : shared };
}

/** Two merges of one source as one. An undecided conflict is only kept if the later merge still has it. */
function combined<Source>(earlier: MergedFile<Source>, later: MergedFile<unknown>, tree: Tree): MergedFile<Source> {
  const isDecided = (said: Proposal): boolean =>
    said.type === 'question'
      ? said.question.kind !== 'conflict' || tree.answerTo(said.question).choice !== CHOICES.conflict[0]
      : said.type === 'notice' && said.note.kind !== 'conflict';
  const was = earlier.merged;
  const is = later.merged;
  return {
    source: earlier.source,
    conflicts: [...earlier.conflicts, ...later.conflicts],
    said: [...earlier.said.filter(isDecided), ...later.said],
    merged: {
      ...is,
      duplicates: was.duplicates + is.duplicates,
      hasGiven: was.hasGiven || is.hasGiven,
      hasGivenUp: was.hasGivenUp || is.hasGivenUp,
    },
  };
}

/**
 * Merges the sources one after the other. A later one may bring a rule that an earlier one had to keep, so what stays
 * is merged again whenever AGENTS.md has changed. A second run then finds nothing to do.
 */
export function mergeSources<Source extends FileSource>(
  sources: readonly Source[],
  merge: Merge,
): { shared: string; results: MergedFile<Source>[] } {
  let shared = merge.shared.text;
  const take = (source: Source): MergedFile<Source> & { shared: string } => {
    const result = mergeOne(source, shared, merge);
    shared = result.shared;
    return result;
  };
  let results = sources.map(take);
  for (let round = 1; round < MOST_ROUNDS; round += 1)
    results = results.map((earlier) => {
      const { source, merged } = earlier;
      if (earlier.shared === shared || merged.rest.trim() === '') return earlier;
      const later = take({ ...source, text: merged.rest, isBelowImport: true, movesWhole: true });
      return { ...combined(earlier, later, merge.tree), shared };
    });
  return { shared, results };
}

/** Why some text for all agents stays in a source. */
export function notesOnHeldText(
  { source, merged }: MergedFile<FileSource>,
  { tree, folder, shared }: Pick<Merge, 'tree' | 'folder' | 'shared'>,
): Note[] {
  const { path, reader } = source;
  const notes = merged.unplacedLines.slice(0, 1).map((line) => messages.noPlace({ path, line }));
  const at = { path, line: merged.overflow[0]?.line };
  const sections = merged.overflow.map(({ name }) => (name ? quoted(name) : 'the text without a heading'));
  if (sections.length > 0)
    notes.push(
      shared.linksTo
        ? messages.sharedIsLink(at, shared.linksTo, reader)
        : messages.noRoom(at, listed(sections, 12), reader, roomUsedBy(tree, folder) ?? shared.path),
    );
  return notes;
}
