import { claudeAudience } from '../src/agents/claude/audience.ts';
import { CLAUDE, CLAUDE_RULES } from '../src/agents/claude/files.ts';
import { claude } from '../src/agents/claude/index.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { groupBy } from '../src/base/collections.ts';
import { findingMessage, type Note, noteMessage } from '../src/base/messages.ts';
import { child, dirname } from '../src/base/paths.ts';
import { type Cause, hasNothingToDrop, isForAgentAlone } from '../src/merge/audience.ts';
import type { Merged } from '../src/merge/merge.ts';
import {
  type FileSource,
  type MergedFile,
  mergeSources,
  notesOnHeldText,
  roomUsedBy,
  surroundingsOf,
} from '../src/plan/merging/driver.ts';
import { towardsAgents } from '../src/plan/pointers.ts';
import { change, leave, notice, type Proposal, type Transform, written } from '../src/plan/proposal.ts';
import { productPromptLine } from '../src/prose/banner.ts';
import { importsOfText, visibleText } from '../src/syntax/imports.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { rebase } from '../src/syntax/rebase.ts';
import { lineAt, listed, quoted, shellWord } from '../src/syntax/text.ts';
import { accepts, type DriftKind } from '../src/tree/accepted.ts';
import { type Folder, parsing, type RulesFile } from '../src/tree/folder.ts';
import type { Tree } from '../src/tree/tree.ts';

const CAUSES: Record<Cause, string> = {
  addressed: 'that text is addressed to it',
  feature: 'that text is about its commands, modes or tools',
  import: 'other agents do not follow an @ import',
  'about-the-file': 'that text is about CLAUDE.md itself, or sends its reader to AGENTS.md',
};

const messages = {
  alone: findingMessage('claude-alone', {
    found: 'The rules are only in CLAUDE.md',
    why: 'Agents that read AGENTS.md get none of them.',
    action: 'They move to AGENTS.md.',
    done: 'Moved the rules from CLAUDE.md, which other agents do not read, to AGENTS.md',
  }),
  copy: findingMessage('copy', {
    found: 'CLAUDE.md repeats AGENTS.md',
    why: 'Two copies drift apart, and each agent reads only one.',
    action: 'The repeated text goes.',
    done: 'Dropped the copy of AGENTS.md in CLAUDE.md',
  }),
  diverged: findingMessage('diverged', {
    found: 'CLAUDE.md and AGENTS.md hold different rules',
    why: 'Each agent reads one of them and misses the rest.',
    action: 'The rules are merged into AGENTS.md.',
    done: 'Merged the rules of CLAUDE.md into AGENTS.md, as each agent read only one of them',
  }),
  hides: findingMessage('hides', {
    found: 'A CLAUDE.md with text for Claude Code alone hides the AGENTS.md files',
    why: 'Started in its folder, Claude Code reads no AGENTS.md by itself.',
    action: `The text moves to ${CLAUDE_RULES}.`,
    done: `Moved text for Claude Code alone to ${CLAUDE_RULES}, where it hides no AGENTS.md`,
  }),
  conflict: noteMessage('conflict', (why: string) => ({
    reason: `${why} This version stays here, so Claude Code reads both.`,
    remedy: 'Keep the right one in AGENTS.md, or run again with --prefer agents or --prefer claude.',
  })),
  conflictInNative: noteMessage('conflict', (why: string) => ({
    reason: `${why} This version goes to ${CLAUDE_RULES}, so Claude Code reads both.`,
    remedy: 'Keep the right one in AGENTS.md, or run again with --prefer agents or --prefer claude.',
  })),
  kept: noteMessage('claude-text', (blocks: string, cause: Cause) => ({
    reason: `Kept for Claude Code: ${blocks}, as ${CAUSES[cause]}.`,
    remedy: 'Move it if others need it.',
  })),
  noRoomAtAll: noteMessage('codex-limit', (usedBy: string | undefined) => ({
    reason: "As an AGENTS.md, it would push the rules of this or another folder past Codex's size limit.",
    remedy: usedBy ? `Shorten it, or ${usedBy}, which uses up the room.` : 'Shorten it.',
  })),
  onlyImports: noteMessage('third-file', (target: string) => ({
    reason: `It only imports ${target}, and there is no AGENTS.md beside it.`,
    remedy: `Move the rules to AGENTS.md, or link AGENTS.md to ${target}, then run this again.`,
  })),
  claudeOnly: noteMessage('claude-only', () => ({
    reason: 'All of it is meant for Claude Code, and there is no AGENTS.md beside it.',
    remedy: 'If other agents need some of it, move that to an AGENTS.md and run this again.',
  })),
  productPrompt: noteMessage('product-prompt', (folder: string) => ({
    reason: 'It reads like a prompt that this repository ships, not like rules for working on it.',
    remedy: `If it does hold rules, run again with --include-payload ${shellWord(folder)}.`,
  })),
  untracked: noteMessage('untracked', () => ({
    reason: 'Git does not track it, and untracked text is never committed.',
    remedy: 'Commit it, or stage it for --allow-dirty, then run this again.',
  })),
};

/** A comment only speaks for text below an import that works. */
function isAccepted(folder: Folder, tree: Tree, kind: DriftKind): boolean {
  return folder.works && folder.claudeFiles.some(({ path }) => accepts(tree.before, path, kind));
}

function sourceOf(folder: Folder, tree: Tree, shared: RulesFile, { path, text }: RulesFile): FileSource {
  const base = dirname(shared.linksTo ?? shared.path);
  return {
    path,
    text,
    original: text,
    reader: claude.name,
    // What an earlier run left below the import for want of room stays there.
    movesWhole: folder.works,
    isBelowImport: folder.works,
    keepsDuplicates: isAccepted(folder, tree, 'twice'),
    rebased: (written: string): string => rebase(written, dirname(path), base, tree.before),
    audience: claudeAudience,
    towardsAgents: shared.text.trim() === '' ? undefined : towardsAgents(folder, path),
    surroundings: surroundingsOf(tree, folder.path, base),
  };
}

/** A nested file that casts the reader as a named product is a prompt that the repository ships. */
function productPromptIn(folder: Folder, tree: Tree, { path, text }: RulesFile): Note | undefined {
  const line = productPromptLine(text);
  const isRules = !line || folder.path === '.' || tree.scope.isRequestedPayload(folder.path);
  return isRules ? undefined : messages.productPrompt({ path, line }, folder.path);
}

function nothingToShare(
  { path, text }: RulesFile,
  results: MergedFile<FileSource>[],
  usedBy: string | undefined,
): Note {
  if (results.some(({ merged }) => merged.overflow.length > 0)) return messages.noRoomAtAll({ path }, usedBy);
  const [imported] = importsOfText(text);
  return imported
    ? messages.onlyImports({ path, line: lineAt(text, imported.start) }, imported.target)
    : messages.claudeOnly({ path });
}

function keptNotes(path: string, { agentOnly }: Merged): Note[] {
  return [...groupBy(agentOnly, ({ cause }) => cause)].map(([cause, blocks]) => {
    const openings = blocks.map(({ text }) => quoted(text.replace(/^[\s#>-]+/, ''), 40));
    return messages.kept({ path }, listed(openings, 1), cause);
  });
}

function mergeFiles(folder: Folder, tree: Tree, shared: RulesFile, files: RulesFile[]): Proposal[] {
  const isNative = tree.options.layout === 'native';
  const isMeantToStay = isAccepted(folder, tree, 'below-import');
  const { shared: text, results } = mergeSources(
    files.map((file) => sourceOf(folder, tree, shared, file)),
    {
      tree,
      folder: folder.path,
      shared,
      mayGrow: !shared.linksTo && !isMeantToStay,
      openConflict: isNative ? messages.conflictInNative : messages.conflict,
    },
  );
  if (files[0] && text.trim() === '') {
    const cause = nothingToShare(files[0], results, roomUsedBy(tree, folder.path));
    return isNative && tree.scope.folders.length > 1 && cause.kind === 'claude-only'
      ? [change(messages.hides(files[0]), [], { isNeeded: true })]
      : [leave(cause, [folder.path])];
  }

  const differs = shared.text.trim() === '' ? messages.alone : messages.diverged;
  const home = child(folder.path, isNative ? CLAUDE_RULES : CLAUDE);
  const proposals = results.flatMap((result): Proposal[] => {
    const { source, merged, conflicts, said } = result;
    const found = merged.hasGiven || conflicts.length > 0 ? differs : merged.duplicates > 0 ? messages.copy : undefined;
    return [
      ...said,
      change(found?.({ path: source.path }), [written(source.path, merged.rest)], { notices: keptNotes(home, merged) }),
      ...(isMeantToStay ? [] : notesOnHeldText(result, { tree, folder: folder.path, shared }).map(notice)),
    ];
  });
  return text === shared.text ? proposals : [change(undefined, [written(shared.path, text)]), ...proposals];
}

/** Moves the rules of CLAUDE.md to AGENTS.md; what only Claude Code can use stays for below the import. */
export const merge: Transform = {
  id: 'merge',
  phase: 'folder',
  run(folder: Folder, tree: Tree): Proposal[] {
    const files = folder.claudeFiles.filter(({ text }) => text.trim() !== '');
    const [first] = files;
    if (!first) return [];
    const isAlone = folder.shared.length === 0;
    if (folder.isPrivate)
      return (isAlone || tree.options.layout === 'native') && tree.snapshot.tracking(first.path) === 'untracked'
        ? [leave(messages.untracked(first), [folder.path])]
        : [];
    const prompt = isAlone && productPromptIn(folder, tree, first);
    if (prompt) return [leave(prompt, [folder.path])];
    const shared = folder.shared[0] ?? { path: child(folder.path, AGENTS), text: '' };
    const isCopy = ({ path, text }: RulesFile): boolean =>
      text === shared.text && dirname(path) === dirname(shared.path);
    const copies = files.filter(isCopy).map((file) => change(messages.copy(file), [written(file.path, '')]));
    const others = files.filter((file) => !isCopy(file));
    if (others.length === 0) return copies;
    // A folder that works is only looked at to point out shared rules below the import.
    const isOnlyLookedAt = folder.works && copies.length === 0 && !tree.options.layout && !tree.options.strict;
    const isForClaude = (file: RulesFile): boolean =>
      parsing(file.path, () => isForAgentAlone(file.text, sourceOf(folder, tree, shared, file)));
    const isNew = ({ path, text }: RulesFile): boolean =>
      shared.text.trim() !== '' && parsing(path, () => hasNothingToDrop(text, shared.text));
    const isOnlyComments = ({ text }: RulesFile): boolean => folder.works && visibleText(text).trim() === '';
    const staysWhole = (file: RulesFile): boolean =>
      (isOnlyLookedAt || isOnlyComments(file) || isNew(file)) && isForClaude(file);
    if (others.every(staysWhole)) return copies;
    parsing(shared.path, () => parseMarkdown(shared.text));
    return [...copies, ...mergeFiles(folder, tree, shared, others)];
  },
};
