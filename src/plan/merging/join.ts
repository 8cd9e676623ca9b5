import { audienceOf } from '../../agents/audience.ts';
import type { AgentFile } from '../../agents/index.ts';
import { namedFiles } from '../../agents/named-files.ts';
import { AGENTS, IMPORTS_OF_AGENTS } from '../../agents/shared.ts';
import { child, dirname, relative } from '../../base/paths.ts';
import type { Merged } from '../../merge/merge.ts';
import { headerOf, isLicenceHeader } from '../../prose/header.ts';
import { projectNameOf } from '../../prose/headings.ts';
import { removePointers } from '../../prose/pointers.ts';
import { importLine } from '../../syntax/imports.ts';
import { IMPORT_LINE, parseMarkdown } from '../../syntax/markdown.ts';
import { rebase } from '../../syntax/rebase.ts';
import { lineEndOf, terminated, withLineEnd, withoutBom } from '../../syntax/text.ts';
import { type Folder, parsing, type RulesFile } from '../../tree/folder.ts';
import { linkTargetOf } from '../../tree/links.ts';
import type { Tree } from '../../tree/tree.ts';
import { type AgentText, agentTextOf } from '../agent-text.ts';
import { towardsAgents } from '../pointers.ts';
import { type ConflictMessage, type FileSource, type MergedFile, mergeSources, surroundingsOf } from './driver.ts';

/** What becomes of one agent's file. */
export interface Joined extends MergedFile<FileSource> {
  file: AgentFile;
  /** Undefined where it goes. */
  text: string | undefined;
  /** It has a rule that AGENTS.md lacked, for every agent. */
  hasOwnRules: boolean;
  isWordyPointer: boolean;
}

export interface Join {
  shared: RulesFile;
  files: Joined[];
}

interface AgentSource extends Omit<FileSource, keyof AgentText>, AgentText {
  file: AgentFile;
}

/** Whether an agent gets AGENTS.md only through an import in its own file. */
export function needsStub(tree: Tree, { agent: { stub, setting } }: Pick<AgentFile, 'agent'>): boolean {
  return stub !== undefined && !(setting && namedFiles(tree.files, '.', setting).some(({ path }) => path === AGENTS));
}

function sourceOf(file: AgentFile, folder: Folder, tree: Tree, sharedText: string): AgentSource {
  const { path } = file;
  const original = linkTargetOf(tree.before.entry(path)) === undefined ? (tree.text(path) ?? '') : '';
  const parts = parsing(path, () => agentTextOf(file, original, projectNameOf(folder.path, sharedText)));
  const fromRoot = (target: string): string => `](${relative(folder.path, target)}`;
  return {
    ...parts,
    file,
    path,
    original,
    text: parts.body,
    reader: file.agent.name,
    movesWhole: true,
    // Cursor writes a link to a file of the project as `mdc:path`.
    rebased: (text: string): string =>
      rebase(text, dirname(path), folder.path, tree.before).replace(/\]\(mdc:\/?([^()\s]+)/g, (_, target) =>
        fromRoot(target),
      ),
    audience: audienceOf(file.agent),
    towardsAgents: sharedText.trim() === '' ? undefined : towardsAgents(folder, path),
    surroundings: surroundingsOf(tree, folder.path),
  };
}

/** A licence header, and a comment for markdownlint, stay above the import. */
function stubWith(rest: string): string {
  const end = headerOf(parseMarkdown(rest)).at(-1)?.end ?? 0;
  const parts = [rest.slice(0, end), importLine(AGENTS), rest.slice(end).replace(/^(?:[ \t]*\r?\n)+/, '')];
  return `${parts
    .map((part) => part.trimEnd())
    .filter(Boolean)
    .join('\n\n')}\n`;
}

function textAfter(tree: Tree, source: AgentSource, merged: Merged, sharedText: string): string | undefined {
  const { file, head, original, pointers, isWordyPointer } = source;
  const isOnlyHeader = parseMarkdown(merged.rest).blocks.every(
    (block) => isLicenceHeader(block) && sharedText.includes(block.text.trim()),
  );
  const rest = isWordyPointer
    ? withoutBom(original)
    : isOnlyHeader
      ? ''
      : terminated(merged.rest.replace(/^(?:[ \t]*\r?\n)+/, ''), '\n');
  const isUntouched =
    merged.rest.trim() === source.text.trim() || (!merged.hasGiven && merged.duplicates === 0 && !merged.hasGivenUp);
  const inStyle = (text: string): string => withLineEnd(text, lineEndOf(original));
  if (!needsStub(tree, file))
    return rest === '' ? undefined : isUntouched ? original : inStyle(head + (head && '\n') + rest);
  const imports = pointers.some((line) => IMPORTS_OF_AGENTS.includes(line));
  return imports && isUntouched ? original : inStyle(stubWith(rest));
}

/** Whether nothing is left of a file's own text. */
export function isEmptied({ text = '' }: Pick<Joined, 'text'>): boolean {
  return text === '' || IMPORT_LINE.test(text);
}

/** Merges some of the other agents' files into a folder's AGENTS.md. */
export function join(folder: Folder, tree: Tree, files: readonly AgentFile[], openConflict: ConflictMessage): Join {
  const path = child(folder.path, AGENTS);
  const paths = files.map((file) => file.path);
  const existing = folder.shared.find((file) => file.path === path);
  // Where AGENTS.md is a link to one of the files, or only points to them, it takes their place.
  const given = existing && !paths.includes(existing.linksTo ?? path) ? existing : { path, text: '' };
  const context = { folder: folder.path, source: path, projectName: projectNameOf(folder.path, '') };
  const withoutPointers = (targets: string[], text: string): string =>
    given.linksTo ? text : parsing(path, () => removePointers(text, { ...context, targets })).text;
  const own = withoutPointers(paths, given.text).trim() === '' ? '' : given.text;
  const sources = files
    .toSorted((a, b) => Number(b.path === existing?.linksTo) - Number(a.path === existing?.linksTo))
    .map((file) => sourceOf(file, folder, tree, own));
  const first = sources.find(({ text }) => text.trim() !== '');
  const needsTitle = own.trim() === '' && first && (first.hadTitle || first.isTitledBySubject);
  const start = needsTitle ? `# ${AGENTS}${lineEndOf(first.text)}` : own;

  const shared = { ...given, text: start };
  const merge = { tree, folder: folder.path, shared, mayGrow: !given.linksTo, openConflict };
  const { shared: grown, results } = mergeSources(sources, merge);
  const joined = results.map((result): Joined => {
    const { source, merged, conflicts } = result;
    const hasOwnRules = merged.hasGiven || conflicts.length + merged.overflow.length + merged.unplacedLines.length > 0;
    return {
      ...result,
      file: source.file,
      text: textAfter(tree, source, merged, grown),
      hasOwnRules,
      isWordyPointer: source.isWordyPointer,
    };
  });
  const emptied = joined.filter(isEmptied).map(({ file }) => file.path);
  const text = withoutPointers(emptied, grown === start && needsTitle ? '' : grown);
  return { shared: { ...given, text }, files: joined };
}
