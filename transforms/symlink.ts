import { CLAUDE, claudePathsIn, DOT_CLAUDE, sharedPathsIn } from '../src/agents/claude/files.ts';
import { AGENTS, IMPORTS_OF_AGENTS } from '../src/agents/shared.ts';
import { findingMessage, type Note, noteMessage } from '../src/base/messages.ts';
import { dirname, isOutside, relative } from '../src/base/paths.ts';
import { towardsAgents } from '../src/plan/pointers.ts';
import { change, leave, type Proposal, type Transform, written } from '../src/plan/proposal.ts';
import { neutralised } from '../src/prose/banner.ts';
import { removePointers } from '../src/prose/pointers.ts';
import { importLine } from '../src/syntax/imports.ts';
import { rebase } from '../src/syntax/rebase.ts';
import { withoutBom } from '../src/syntax/text.ts';
import { type Folder, parsing } from '../src/tree/folder.ts';
import { type Destination, destinationOf, linkTargetOf } from '../src/tree/links.ts';
import type { Tree } from '../src/tree/tree.ts';

const REPLACE = 'Replace the link with a file that holds the rules, then run this again.';

const messages = {
  link: findingMessage('claude-is-link', {
    found: 'CLAUDE.md is a symbolic link',
    why: 'Where git checks links out as text, as on Windows, the rules become one word.',
    action: 'The link goes.',
    done: 'Removed the symlink CLAUDE.md, which brings no rules where git makes no symlinks, as on Windows',
  }),
  /** The layout may keep a link in `.claude/`, so these words do not say that it goes. */
  onlyByLink: findingMessage('claude-is-link', {
    found: 'Claude Code gets the rules through a symbolic link, and through no import',
    why: 'Where git checks links out as text, as on Windows, the rules become one word.',
    action: 'CLAUDE.md gets the import.',
    done: 'Stopped relying on a symlink alone, which brings no rules where git makes no symlinks, as on Windows',
  }),
  brokenLink: findingMessage('claude-is-broken-link', {
    found: 'CLAUDE.md is a link that does not work',
    why: 'It dangles or has become plain text, so Claude Code gets no rules from it.',
    action: 'The link goes.',
    done: 'Removed a CLAUDE.md link that did not work',
  }),
  reversedLink: findingMessage('agents-is-link', {
    found: 'AGENTS.md is a symbolic link to CLAUDE.md',
    why: 'Where git checks links out as text, as on Windows, other agents get one word.',
    action: 'The rules move to AGENTS.md, in place of the link.',
    done: 'Moved the rules to AGENTS.md, which was a symlink to CLAUDE.md',
  }),
  loop: noteMessage('odd-link', () => ({ reason: 'It is part of a loop of links.', remedy: REPLACE })),
  deadEnd: noteMessage('odd-link', (target: string, cause: string) => ({
    reason: `It is a link to ${JSON.stringify(target.slice(0, 60))}, ${cause}.`,
    remedy: REPLACE,
  })),
  throughClaude: noteMessage('odd-link', (target: string) => ({
    reason: `It only reaches ${target} through CLAUDE.md, which is to import it.`,
    remedy: `Link it straight to ${target}, then run this again.`,
  })),
  toPrivateFile: noteMessage('private', (target: string) => ({
    reason: `It is a link to ${target}, which git does not track, and private text is never committed.`,
    remedy: `Commit ${target}, then run this again.`,
  })),
  toThirdFile: noteMessage('third-file', (target: string) => ({
    reason: `It is a link to ${target}, and there is no AGENTS.md beside it.`,
    remedy: `Link AGENTS.md to ${target} too, or move the rules there, then run this again.`,
  })),
  overwritten: noteMessage('no-rules', () => ({
    reason: 'It holds no rules, at most an import of itself. Writing a stub through a link does that.',
    remedy: 'Restore the rules from `git log -p`, then run this again.',
  })),
};

const isSelfImport = (text: string): boolean => IMPORTS_OF_AGENTS.includes(withoutBom(text).trim());

function unexplained(link: string, target: string, { path, entry, isLoop }: Destination): Note {
  if (isLoop) return messages.loop({ path: link });
  if (!entry) return messages.deadEnd({ path: link }, target, 'which does not exist');
  const cause = `which cannot be read: ${entry.kind === 'unreadable' ? entry.reason : 'it is a folder'}`;
  return messages.deadEnd({ path: link }, target, isOutside(path) ? 'outside the repository' : cause);
}

/** A link that leads nowhere, but whose target ends in the name that it was meant to have. */
function isMistyped({ entry }: Destination, target: string, name: string): boolean {
  return !entry && !target.trimEnd().includes('\n') && target.trimEnd().toLowerCase().endsWith(name.toLowerCase());
}

/** Codex has been reading all of this text through the link, so all of it goes to AGENTS.md. */
function reversed(folder: Folder, tree: Tree, link: string, source: string): Proposal {
  const file = folder.claudeFiles.find(({ path }) => path === source);
  if (!file || folder.isPrivate) return leave(messages.toPrivateFile({ path: link }, source), [folder.path]);
  return parsing(source, () => {
    const plain = removePointers(file.text, towardsAgents(folder, source), 'import');
    const text = neutralised(plain.text);
    if (text.trim() === '') return leave(messages.overwritten({ path: link }), [folder.path]);
    const edits = [written(link, rebase(text, dirname(source), dirname(link), tree.before)), written(source, '')];
    return change(messages.reversedLink({ path: link }), edits);
  });
}

function checkAgentsLink(folder: Folder, tree: Tree, link: string, target: string): Proposal[] {
  const destination = destinationOf(tree, link);
  const { path, entry, via } = destination;
  const claudePaths = claudePathsIn(folder.path);
  const source = folder.claudeFiles.find((file) => linkTargetOf(tree.before.entry(file.path)) === undefined);
  if (source && isMistyped(destination, target, CLAUDE)) return [reversed(folder, tree, link, source.path)];
  if (entry?.kind !== 'file') return [leave(unexplained(link, target, destination), [folder.path])];
  if (claudePaths.includes(path)) return [reversed(folder, tree, link, path)];
  const staysALink = tree.before.entry(link)?.kind === 'link' && !via.some((hop) => claudePaths.includes(hop));
  return staysALink ? [] : [leave(messages.throughClaude({ path: link }, path), [folder.path])];
}

function checkClaudeLink(folder: Folder, tree: Tree, link: string, target: string): Proposal {
  const destination = destinationOf(tree, link);
  const { path, entry, isText } = destination;
  const hasShared = sharedPathsIn(folder.path).some((shared) => tree.before.entry(shared));
  const isTypo = hasShared && isMistyped(destination, target, AGENTS);
  if (!isTypo && entry?.kind !== 'file') return leave(unexplained(link, target, destination), [folder.path]);
  const leadsToRules =
    isTypo ||
    folder.claudePaths.includes(path) ||
    folder.shared.some((shared) => [shared.path, shared.linksTo].includes(path));
  if (!leadsToRules && !hasShared) return leave(messages.toThirdFile({ path: link }, path), [folder.path]);
  // Beside a working stub, `.claude/CLAUDE.md` is the link of the linked layout.
  const working = link.endsWith(DOT_CLAUDE) ? messages.onlyByLink : messages.link;
  const finding = folder.works ? undefined : (isTypo || isText ? messages.brokenLink : working)({ path: link });
  return change(finding, [written(link, leadsToRules ? '' : `${importLine(relative(dirname(link), path))}\n`)]);
}

/** Links between the instruction files or to a third file, working or not. */
export const symlink: Transform = {
  id: 'symlink',
  phase: 'folder',
  run(folder: Folder, tree: Tree): Proposal[] {
    const each = (
      paths: readonly string[],
      check: (link: string, target: string) => Proposal | Proposal[],
    ): Proposal[] =>
      paths.flatMap((path) => {
        const target = folder.files.entry(path) && linkTargetOf(tree.before.entry(path));
        return target === undefined ? [] : check(path, target);
      });
    const proposals = [
      ...each(sharedPathsIn(folder.path), (link, target) => checkAgentsLink(folder, tree, link, target)),
      ...each(folder.claudePaths, (link, target) => checkClaudeLink(folder, tree, link, target)),
      ...folder.shared
        .filter(({ text }) => isSelfImport(text))
        .map(({ path }) => leave(messages.overwritten({ path }), [folder.path])),
    ];
    const stop = proposals.find(({ type }) => type === 'leave');
    return stop ? [stop] : proposals;
  },
};
