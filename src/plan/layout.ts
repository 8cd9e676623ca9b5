import { pathConditions } from '../agents/claude/conditions.ts';
import {
  CLAUDE,
  CLAUDE_RULES,
  claudePathsIn,
  DOT_CLAUDE,
  hasClaudeFile,
  isRulesFile,
  sharedPathsIn,
} from '../agents/claude/files.ts';
import { type Entry, fileWith, sameEntry, textOf } from '../base/files.ts';
import { findingMessage, type Note, noteMessage } from '../base/messages.ts';
import { ancestorsOf, child, dirname, relative, resolve } from '../base/paths.ts';
import { headerOf, isLicenceHeader } from '../prose/header.ts';
import { importLine } from '../syntax/imports.ts';
import { allFrontMatterOf, type Block, frontMatterOf, IMPORT_LINE, parseMarkdown } from '../syntax/markdown.ts';
import { rebase } from '../syntax/rebase.ts';
import { lineEndOf, terminated, withLineEnd, withoutBom } from '../syntax/text.ts';
import { accepts } from '../tree/accepted.ts';
import { type Folder, parsing } from '../tree/folder.ts';
import { destinationOf } from '../tree/links.ts';
import type { Tree } from '../tree/tree.ts';
import { change, type FolderTransform, leave, type Proposal } from './proposal.ts';

const STUB_ONLY = 'Or run with --layout import, which gives such a start no rules until its user approves the import.';

const messages = {
  otherLayout: findingMessage('other-layout', {
    found: 'The folder has another layout',
    why: 'It was not written the way --layout asks for.',
    action: 'It is brought to that layout.',
    done: 'Changed the layout of folders that already worked',
  }),
  rulesFile: noteMessage('rules-file', () => ({
    reason:
      'The Claude-only rules would go here, but this file is a link, is untracked or would only load for some paths.',
    remedy: 'Move those rules by hand, or keep the import layout here.',
  })),
  noLink: noteMessage('private', () => ({
    reason:
      'Claude Code started in a subfolder needs a link here beside the stub, but CLAUDE.md or .claude/CLAUDE.md is private.',
    remedy: `Move private notes to CLAUDE.local.md and stop ignoring the name. ${STUB_ONLY}`,
  })),
  noFolder: noteMessage('blocked-path', () => ({
    reason: 'It is not a plain folder, so it cannot hold the link that Claude Code needs when started in a subfolder.',
    remedy: `Make it a folder. ${STUB_ONLY}`,
  })),
  addedThoughIgnored: noteMessage('added-though-ignored', () => ({
    reason:
      'Git ignores this path, but the layout needs it, so it is added anyway. A pull replaces any private file there without asking.',
    remedy: 'Tell your team before you merge, and add an exception for it to .gitignore.',
  })),
};

type Entries = Map<string, Entry | undefined>;

/** The link and the rules file are added although `.claude/` is ignored; a stub or an AGENTS.md is not. */
export function isAddedThoughIgnored(path: string, entry: Entry | undefined): boolean {
  return entry?.kind === 'link' || isRulesFile(path);
}

/** What stays for Claude Code alone, rebased to its new file, with the front matter and header that must stay on top. */
function claudeOnlyText(
  { before }: Tree,
  folder: Folder,
  path: string,
): { head: string; header: Block[]; body: string } {
  const texts = folder.claudeFiles
    .filter(({ text }) => withoutBom(text).trim() !== '')
    .map((file) => parsing(file.path, () => rebase(withoutBom(file.text), dirname(file.path), dirname(path), before)));
  const first = texts[0] ?? '';
  const header = first.includes('<!--') ? parsing(path, () => headerOf(parseMarkdown(first))) : [];
  const frontMatter = first.slice(0, header.at(-1)?.end ?? allFrontMatterOf(first).length);
  const bodies = texts.map((text, index) =>
    text
      .slice(index === 0 ? frontMatter.length : 0)
      .replace(/^(?:[ \t]*\r?\n)+/, '')
      .trimEnd(),
  );
  const head = terminated(frontMatter, '\n') + (header.length > 0 ? '\n' : '');
  return { head, header, body: terminated(bodies.filter(Boolean).join('\n\n'), '\n') };
}

/** The stub is CLAUDE.md, unless that name is private here and the folder has `.claude/CLAUDE.md` instead. */
function stubPath({ before, snapshot }: Tree, { path, claudePaths, isPrivate }: Folder): string {
  const [plain, dotted] = claudePathsIn(path);
  if (claudePaths.includes(plain) || !claudePaths.includes(dotted)) return plain;
  return isPrivate || before.entry(plain) || snapshot.tracking(plain) === 'ignored' ? dotted : plain;
}

function nativeEntries(tree: Tree, folder: Folder, lineEnd: string): Entries | Note {
  const path = child(folder.path, CLAUDE_RULES);
  const { head: frontMatter, header, body } = claudeOnlyText(tree, folder, path);
  const isOnlyItsOwn = (block: Block): boolean =>
    !isLicenceHeader(block) || folder.shared.some(({ text }) => text.includes(block.text));
  if (frontMatterOf(frontMatter) + body === '' && header.every(isOnlyItsOwn)) return new Map();
  const existing = tree.before.entry(path);
  const earlier = existing?.kind === 'file' ? existing.text : '';
  const isUsable = !existing || (existing.kind === 'file' && tree.snapshot.tracking(path) === 'tracked');
  if (!isUsable || pathConditions(frontMatter || earlier).length > 0) return messages.rulesFile({ path });
  const added = withLineEnd((earlier ? '\n' : '') + frontMatter + body, earlier ? lineEndOf(earlier) : lineEnd);
  return new Map([[path, fileWith(terminated(earlier, lineEndOf(earlier)) + added)]]);
}

/** The findings that mean that Claude Code read the rules from its own file, which it also does from a subfolder. */
const READ_WITHOUT_IMPORT = ['claude-alone', 'copy', 'diverged', 'agents-is-link'];

/** Started in a subfolder, Claude Code skips an import from above. Whether rules that reached it there would then be lost. */
function needsLink(tree: Tree, { path, claudePaths, findings }: Folder): boolean {
  const { before, scope } = tree;
  const isLinkToRules = (file: string): boolean =>
    before.entry(file)?.kind === 'link' && destinationOf(tree, file).entry?.kind === 'file';
  const loadedByItself = (start: string): boolean =>
    sharedPathsIn(path).some((shared) => before.entry(shared)) &&
    ![...ancestorsOf(start), start].some((folder) => hasClaudeFile(before, folder));
  const starts = scope.startsBelow(path);
  const wasRead =
    claudePaths.some(isLinkToRules) || findings.some(({ words }) => READ_WITHOUT_IMPORT.includes(words.kind));
  return starts.length > 0 && (wasRead || (claudePaths.length === 0 && starts.some(loadedByItself)));
}

/** Reviewers distrust links, so by default there is one only where it prevents a loss. */
function wantsLink(tree: Tree, folder: Folder): boolean {
  const { path, shared, isPrivate, works } = folder;
  const { layout: chosen, neverLinks, alwaysLinks, strict } = tree.options;
  if (isPrivate || chosen) return chosen === 'linked' && !isPrivate;
  const link = child(path, DOT_CLAUDE);
  const hasOne =
    works &&
    tree.before.entry(link)?.kind === 'link' &&
    [...sharedPathsIn(path), shared[0]?.linksTo].includes(destinationOf(tree, link).path);
  if (hasOne || neverLinks) return hasOne;
  const isCalledFor = alwaysLinks || (strict && tree.scope.startsBelow(path).length > 0) || needsLink(tree, folder);
  return isCalledFor && !accepts(tree.before, child(path, CLAUDE), 'start-folder');
}

function objectionToLink({ before }: Tree, folder: Folder, stub: string): Note | undefined {
  const link = child(folder.path, DOT_CLAUDE);
  if ((before.entry(dirname(link))?.kind ?? 'folder') !== 'folder') return messages.noFolder({ path: dirname(link) });
  const isTaken = link === stub || (before.entry(link) && !folder.claudePaths.includes(link));
  return isTaken ? messages.noLink({ path: link }) : undefined;
}

/** An import that completes a paragraph such as "The rules are in:" stays in its place, and needs no second one. */
function importLinesIn(body: string): string[] {
  return (body.includes('@') ? parseMarkdown(body).blocks : [])
    .filter(({ kind, text }) => kind === 'paragraph' && IMPORT_LINE.test(text))
    .map(({ text }) => text.trim().slice(1));
}

function stubEntries(tree: Tree, folder: Folder, lineEnd: string): Entries | Note {
  const path = stubPath(tree, folder);
  const { head, body } = claudeOnlyText(tree, folder, path);
  const imported = importLinesIn(body).map((target) => resolve(dirname(path), target));
  const imports = folder.shared
    .filter((shared) => !imported.includes(shared.path))
    .map((shared) => `${importLine(relative(dirname(path), shared.path))}\n`)
    .join('');
  const text = head + [imports, body].filter(Boolean).join('\n');
  const entries: Entries = new Map([[path, fileWith(withLineEnd(text, lineEnd))]]);
  const link = child(folder.path, DOT_CLAUDE);
  const [first] = folder.shared;
  if (!first || !wantsLink(tree, folder)) return entries;
  const objection = objectionToLink(tree, folder, path);
  const losesNothing = folder.works || !needsLink(tree, folder);
  if (objection) return losesNothing && !tree.options.layout ? entries : objection;
  return entries.set(link, { kind: 'link', target: relative(dirname(link), first.path) });
}

/** The last step for every folder that changes: what Claude Code reads is written anew, in the chosen layout. */
export const layout: FolderTransform = {
  id: 'layout',
  phase: 'folder',
  run(folder: Folder, tree: Tree): Proposal[] {
    const { before, options, snapshot } = tree;

    const lineEnd = lineEndOf(folder.claudePaths.map((path) => textOf(before.entry(path))).find(Boolean) ?? '');
    const made = (options.layout === 'native' && !folder.isPrivate ? nativeEntries : stubEntries)(
      tree,
      folder,
      lineEnd,
    );
    if (!(made instanceof Map)) return [leave(made, [folder.path])];
    const entries: Entries = new Map([...folder.claudePaths.map((path) => [path, undefined] as const), ...made]);
    const edits = [...entries].map(([path, entry]) => ({ path, entry }));
    const first = edits.find(({ path, entry }) => !sameEntry(before.entry(path), entry));
    const notices = edits
      .filter(({ path }) => !before.entry(path) && snapshot.tracking(path) === 'ignored')
      .map((edit) => messages.addedThoughIgnored(edit));
    return [
      change(folder.findings.length === 0 && first ? messages.otherLayout(first) : undefined, edits, {
        notices,
      }),
    ];
  },
};
