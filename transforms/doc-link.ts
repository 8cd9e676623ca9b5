import type { FileSetting, OtherAgent } from '../src/agents/agent.ts';
import { CLAUDE, DOT_CLAUDE, isInstructionFile, ownerOf } from '../src/agents/claude/files.ts';
import { otherAgentOf, otherAgents } from '../src/agents/index.ts';
import { namedFiles } from '../src/agents/named-files.ts';
import { settingEdits } from '../src/agents/setting-edits.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { basename, child, dirname, relative, resolve } from '../src/base/paths.ts';
import type { Move } from '../src/plan/moves.ts';
import { keepsNoRules, keepsSection, moveOf, respelled, shareMoved } from '../src/plan/moves.ts';
import { change, editsOf, notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { locate } from '../src/plan/references.ts';
import { articleBefore, listAround, mentionsOf } from '../src/prose/mentions.ts';
import { pointerIn } from '../src/prose/pointers.ts';
import type { Reference } from '../src/references/reference.ts';
import { importsOf } from '../src/syntax/imports.ts';
import { fileLinksOf } from '../src/syntax/links.ts';
import { type MarkdownDocument, parseMarkdown } from '../src/syntax/markdown.ts';
import { type Edit, escaped, lineAt, type Range, shellWord, unlessUnparsable } from '../src/syntax/text.ts';
import { isHistory, isProse, isRecord } from '../src/tree/file-kinds.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  link: findingMessage('link-to-moved-text', {
    found: 'A link leads to text that moves to AGENTS.md',
    why: 'Its readers would find only a stub, or nothing.',
    action: 'It points at AGENTS.md.',
    done: 'Pointed links to the moved rules at AGENTS.md',
  }),
  otherAgent: findingMessage('other-agent', {
    found: "Another agent's file leads to CLAUDE.md",
    why: 'That agent would find the stub, or nothing, in place of the rules.',
    action: 'It leads to AGENTS.md.',
    done: "Pointed another agent's file at AGENTS.md",
  }),
  stale: noteMessage('stale-link', () => ({
    reason: 'It leads to text that moves to AGENTS.md.',
    remedy: 'Point it at AGENTS.md.',
  })),
  staleSymlink: noteMessage('stale-link', (target: string, command: string) => ({
    reason: `It is a link to ${target}, which no longer holds the rules.`,
    remedy: `Run \`${command}\`.`,
  })),
  staleSetting: noteMessage('stale-link', () => ({
    reason: 'It names a CLAUDE.md that no longer holds the rules.',
    remedy: 'Name AGENTS.md there too.',
  })),
};

function lineAround(text: string, offset: number): string {
  const before = text.slice(Math.max(0, offset - 300), offset);
  return before.slice(before.lastIndexOf('\n') + 1) + text.slice(offset, offset + 300).split('\n', 1)[0];
}

function decoded(text: string): string {
  return new URLSearchParams(`=${text.replace(/[+&]/g, encodeURIComponent)}`).get('') ?? text;
}

function targetOf(path: string, written: string): string {
  return resolve(written.startsWith('/') ? '.' : dirname(path), decoded(written).replace(/^\/+/, ''));
}

const NAMED_IN_A_REFERENCE = /\[[^[\]\n]{0,200}CLAUDE\.md[^[\]\n]{0,200}\](?!\()/;

/** The words of the inline or HTML link that has some destination. Empty for any other link. */
function labelOf(text: string, { start, end }: Range): Range {
  const [whole, words] = /\[([^[\]]{0,200})\]\(<?$/.exec(text.slice(Math.max(0, start - 210), start)) ?? [];
  if (whole && words) return { start: start - whole.length + 1, end: start - whole.length + 1 + words.length };
  const [, tag = '', content = ''] = /^([^<>]*["'][^<>]*>(?:<code>)?)([^<>]*)/.exec(text.slice(end, end + 400)) ?? [];
  const isHtml = /=["']$/.test(text.slice(Math.max(0, start - 2), start));
  return isHtml ? { start: end + tag.length, end: end + tag.length + content.length } : { start, end: start };
}

function linkEdits(tree: Tree, path: string, document: MarkdownDocument): Edit[] {
  const { text } = document;
  return fileLinksOf(document).flatMap(({ path: written, anchor, start, end }) => {
    const target = targetOf(path, written);
    const move = moveOf(tree, target);
    const home = move?.homeOf(decoded(anchor).toLowerCase());
    // In AGENTS.md, or beside its name, a plain link to CLAUDE.md is about that file.
    if (!home || home === target) return [];
    const isAboutFile = home === path || listAround(document, start).includes(AGENTS);
    // "See CLAUDE.md for what is specific to Claude Code" may mean what stays, and so may a section that is in neither file.
    const mayMeanRest = !keepsNoRules(tree, ownerOf(target)) && /\bClaude\b(?!\.md)/.test(lineAround(text, start));
    if (mayMeanRest && !move?.isDeleted && !move?.hasSection(decoded(anchor).toLowerCase())) return [];
    // Where a section or most of the rules stay, the words around the link may be about those.
    const isSplit = (): boolean => shareMoved(tree, target) === 'some' || keepsSection(tree, ownerOf(target));
    if (anchor === '' && !move?.isDeleted && (isAboutFile || isSplit())) return [];
    // The label of a reference link stands elsewhere, and would come to name another file than its target.
    const isDefinition = /\]:\s*<?$/.test(text.slice(Math.max(0, start - 12), start));
    if (isDefinition && !move?.isDeleted && NAMED_IN_A_REFERENCE.test(text)) return [];
    const edits = [{ start, end, text: home === path && anchor !== '' ? '' : respelled(path, written, target, home) }];
    const label = labelOf(text, { start, end });
    const words = text.slice(label.start, label.end);
    // A label such as "CLAUDE guide" has no ready edit, and would come to name another file than its target.
    if (!move?.isDeleted && /\bCLAUDE\b(?!\.md)/.test(words)) return [];
    const renamed =
      basename(target) === CLAUDE
        ? words.replaceAll(DOT_CLAUDE, CLAUDE).replaceAll(CLAUDE, relative(ownerOf(target), home))
        : words.replace(new RegExp(String.raw`[\w./-]*${escaped(basename(target))}`), AGENTS);
    if (renamed !== words) edits.push({ ...label, text: renamed }, ...articleBefore(text, label.start));
    if (/^claudemd$/i.test(anchor)) edits.push({ start: end + 1, end: end + 1 + anchor.length, text: 'agentsmd' });
    return edits;
  });
}

function importEdits(tree: Tree, path: string, document: MarkdownDocument): Edit[] {
  const imports = importsOf(document);
  return imports.flatMap(({ target: written, start }) => {
    const target = targetOf(path, written);
    const move = moveOf(tree, target);
    const hasBoth = imports.some((other) => targetOf(path, other.target) === move?.homeOf(''));
    return move && (move.isDeleted || (!isInstructionFile(path) && !hasBoth && !keepsSection(tree, ownerOf(target))))
      ? { start: start + 1, end: start + 1 + written.length, text: respelled(path, written, target, move.homeOf('')) }
      : [];
  });
}

/** The name in a sentence of another agent's file that does nothing but send its reader to CLAUDE.md. */
function pointerEdits(tree: Tree, path: string, document: MarkdownDocument): Edit[] {
  return mentionsOf(document).flatMap(({ path: written, start, end, sentence, isLink, within }) => {
    const target = [targetOf(path, written), resolve('.', written)].find((candidate) => moveOf(tree, candidate));
    const move = target && moveOf(tree, target);
    if (!move || isLink || within !== 'prose' || document.text.slice(start, end) !== written) return [];
    if (!move.isDeleted && keepsSection(tree, ownerOf(target))) return [];
    const isPointer = pointerIn(sentence, { folder: ownerOf(target), source: path, targets: [target] }, true);
    return isPointer ? { start, end, text: respelled(path, written, target, move.homeOf('')) } : [];
  });
}

function checkDocument(tree: Tree, path: string, text: string): Proposal[] {
  const isAgents = otherAgentOf(path) !== undefined;
  const document = parseMarkdown(text);
  const edits = [
    ...linkEdits(tree, path, document),
    ...(isAgents || basename(path) === CLAUDE ? importEdits(tree, path, document) : []),
    ...(isAgents ? pointerEdits(tree, path, document) : []),
  ];
  if (!edits[0]) return [];
  const at = { path, line: lineAt(text, edits[0].start) };
  return [
    change((isAgents ? messages.otherAgent : messages.link)(at), editsOf(path, edits), {
      ifRefused: notice(messages.stale(at)),
    }),
  ];
}

/** Another agent's link follows the rules. Any other link may be meant for the file, so it is only named. */
function checkSymlink(tree: Tree, path: string): Proposal[] {
  const entry = tree.files.entry(path);
  const isOfFolder = isInstructionFile(path) && tree.scope.hasRules(ownerOf(path));
  if (entry?.kind !== 'link' || isOfFolder || tree.scope.isPayloadFile(path)) return [];
  const target = resolve(dirname(path), entry.target);
  const move = moveOf(tree, target);
  if (!move) return [];
  const rules = relative(dirname(path), move.homeOf(''));
  const ifRefused = notice(messages.staleSymlink({ path }, target, `ln -sf ${shellWord(rules)} ${shellWord(path)}`));
  if (!otherAgentOf(path) && !isInstructionFile(path) && !move.isDeleted) return [ifRefused];
  return [change(messages.otherAgent({ path }), [{ path, entry: { ...entry, target: rules } }], { ifRefused })];
}

/** A setting that names the root's CLAUDE.md. Where that name counts in every folder, each must have its AGENTS.md. */
function checkSetting(tree: Tree, setting: FileSetting, { stub, expandsImports }: OtherAgent): Proposal[] {
  const text = tree.text(setting.path);
  if (text === undefined || !moveOf(tree, CLAUDE)) return [];
  const named = namedFiles(tree.files, '.', setting).find(({ path }) => path === CLAUDE);
  if (!named) return [];
  const at = { path: setting.path, line: lineAt(text, named.start) };
  if (stub && tree.scope.folders.some((folder) => !tree.files.entry(child(folder, AGENTS))))
    return [notice(messages.staleSetting(at))];
  // The agent must go on getting the rules that stay in CLAUDE.md. One that follows the import gets all of them there.
  const isEmptied = (stub ? tree.scope.folders : ['.']).every((folder) => keepsNoRules(tree, folder));
  if (!isEmptied && expandsImports) return [];
  const edits = settingEdits(tree.files, text, setting, (path) => isEmptied && path === CLAUDE);
  if (edits.length === 0) return [];
  return [
    change(messages.otherAgent(at), editsOf(setting.path, edits), { ifRefused: notice(messages.staleSetting(at)) }),
  ];
}

/** Links, and other agents' files and settings, that lead to text which moves to AGENTS.md. */
export const docLink: Transform = {
  id: 'doc-link',
  phase: 'references',
  run(tree: Tree, references: () => Reference[]): Proposal[] {
    if (![...tree.changes.values()].some(({ folder }) => folder !== undefined)) return [];
    // A record of the past is true as it is, so its link only changes where it would be dead.
    const needsMending = (path: string, move: Move | undefined): boolean =>
      move !== undefined && !isHistory(path) && (move.isDeleted || !isRecord(path));
    const own = references().filter(
      ({ path, targets, by }) => targets.some((target) => needsMending(path, moveOf(tree, target))) && by !== 'payload',
    );
    const documents = new Set(locate(own, tree).flatMap(({ at }) => at?.path ?? []));
    return [
      ...[...documents]
        .filter((path) => isProse(path) || otherAgentOf(path))
        .flatMap((path) => unlessUnparsable(() => checkDocument(tree, path, tree.text(path) ?? '')) ?? []),
      ...tree.snapshot.links.flatMap((path) => checkSymlink(tree, path)),
      ...otherAgents.flatMap((agent) => agent.settings.flatMap((setting) => checkSetting(tree, setting, agent))),
    ];
  },
};
