import { NAMES_EITHER } from '../agents/claude/files.ts';
import { bannerOf, neutralised } from '../prose/banner.ts';
import { headerOf } from '../prose/header.ts';
import { nameDifferentThings } from '../prose/headings.ts';
import { sentenceRemovals } from '../prose/removal-edits.ts';
import { isNegative, soundsLikeRule } from '../prose/wording.ts';
import { type Block, type MarkdownDocument, parseMarkdown } from '../syntax/markdown.ts';
import { isSection, type Node, outlineOf } from '../syntax/outline.ts';
import { sentencesOf } from '../syntax/sentences.ts';
import { splice, withLineEnd } from '../syntax/text.ts';
import { addressesAgent, agentOnlyTest, type Cause, type Readership } from './audience.ts';
import { headingKey } from './keys.ts';
import { withoutClashingLabels } from './labels.ts';

/** A file whose rules are to join the shared ones. */
export interface Source extends Readership {
  text: string;
  /** It already stands below an import of the shared file. */
  isBelowImport?: boolean;
  /** Its first heading names a subject, as in a folder of rules files, and not the document. */
  isTitledBySubject?: boolean;
  /** Respells the relative links of a text for the folder of the shared file. */
  rebased(text: string): string;
}

/** The shared file and one source, ready to be compared. */
export interface Pair {
  shared: MarkdownDocument;
  /** The source as it would read in the shared file. */
  source: MarkdownDocument;
  /** The source as it reads where it is, block for block. */
  original: MarkdownDocument;
  /** The shared file has no text of its own yet, at most managed blocks, so the source becomes its document. */
  isFirst: boolean;
  /** The source is the longer document, and so gives the order of the sections. */
  sourceLeads: boolean;
  /** The comments that open the source and are about that file, such as its licence. */
  header: Block[];
  /** The top level of each, without the title. */
  sharedNodes: Node[];
  sourceNodes: Node[];
  sharedTitle: Node | undefined;
  sourceTitle: Node | undefined;
  isAgentOnly(node: Node): boolean;
  causeOf(node: Node): Cause | undefined;
  /** It had the /init banner, which is dropped beside rules that are shared already. */
  hadBanner: boolean;
  /** Where blank lines stand in for a dropped banner, in `original`. */
  bannerGap?: number;
}

/** The heading that names the whole document, which takes no part in heading paths. */
function titleOf(roots: readonly Node[], isBelowImport = false): Node | undefined {
  const headings = roots.filter(isSection);
  const [first] = headings;
  if (!first) return undefined;
  const hasSections = first.children.some(isSection);
  const isRuleLike = soundsLikeRule(first.block.text);
  const denies = isNegative(first.block.text);
  // Over several sections, "Skip Counter" would be a title, but "Never deploy on a Friday" would not.
  if (hasSections && !isBelowImport ? isRuleLike && denies : isRuleLike || denies) return undefined;
  const namesFile = NAMES_EITHER.exec(first.block.text.replace(/^\W+/, ''))?.index === 0;
  return namesFile || (first.block.level === 1 && (headings.length === 1 || hasSections)) ? first : undefined;
}

function without(title: Node | undefined, roots: readonly Node[]): Node[] {
  return roots.flatMap((node) => (node === title ? node.children : node));
}

/**
 * The two titles, unless one is really a section: it is addressed to an agent, or the other file has such a section.
 * Two that name different things are scopes, and so both sections.
 */
function titlesOf(
  shared: Node[],
  source: Node[],
  readership: Source,
  folder: string,
): [Node | undefined, Node | undefined] {
  const ours = titleOf(shared);
  const theirs = titleOf(source, readership.isBelowImport);
  if (ours && theirs && headingKey(ours.block) === headingKey(theirs.block)) return [ours, theirs];
  const isSectionIn = (nodes: Node[], title: Node): boolean =>
    nodes.some((node) => isSection(node) && headingKey(node.block) === headingKey(title.block));
  const titles: [Node | undefined, Node | undefined] = [
    ours && !isSectionIn(without(theirs, source), ours) ? ours : undefined,
    theirs && !isSectionIn(without(ours, shared), theirs) && !addressesAgent(theirs, readership, true)
      ? theirs
      : undefined,
  ];
  const mayBeScopes = titles.every(Boolean) && !readership.isBelowImport && !readership.isTitledBySubject;
  return mayBeScopes && ours && theirs?.children.length && nameDifferentThings(theirs.block, ours.block, folder)
    ? [undefined, undefined]
    : titles;
}

/** Beside rules that are shared already, the banner has nothing to add. Its lines stay, so that numbers do. */
function withoutBanner(text: string): Pick<Pair, 'hadBanner' | 'bannerGap'> & { text: string } {
  const document = parseMarkdown(text);
  const found = bannerOf(document);
  if (!found) return { text, hadBanner: false };
  const { block } = found;
  const edits = sentenceRemovals(block.text, sentencesOf(block.text), [found]);
  const others = edits && splice(block.text, edits);
  const rest = others ?? '\n'.repeat(block.text.split('\n').length - 1);
  return {
    text: splice(text, [{ ...block, text: withLineEnd(rest, document.lineEnd) }]),
    hadBanner: true,
    bannerGap: others === undefined ? block.start : undefined,
  };
}

export function pairOf(sharedText: string, given: Source, folder: string): Pair {
  const shared = parseMarkdown(sharedText);
  const isFirst = (shared.blocks.every((block) => block.owner) && !given.isBelowImport) || shared.blocks.length === 0;
  const { text, ...banner } = isFirst ? { text: neutralised(given.text), hadBanner: false } : withoutBanner(given.text);
  const original = parseMarkdown(text);
  const source = parseMarkdown(withoutClashingLabels(parseMarkdown(given.rebased(text)), shared));
  const header = isFirst ? [] : headerOf(source);
  const sharedRoots = outlineOf(shared.blocks);
  const sourceRoots = outlineOf(source.blocks.filter((block) => !header.includes(block)));
  const [sharedTitle, sourceTitle] = titlesOf(sharedRoots, sourceRoots, given, folder);
  const test = agentOnlyTest(source, given, titleOf(sourceRoots));
  // Front matter only counts at the top of a file, so it cannot join other text.
  const causeOf = (node: Node): Cause | undefined =>
    node.block.kind === 'front-matter' && shared.blocks.length > 0 ? 'about-the-file' : test(node);
  return {
    shared,
    source,
    isFirst,
    sourceLeads: !isFirst && !given.isBelowImport && !given.isTitledBySubject && text.length > sharedText.length,
    header,
    original: original.blocks.length === source.blocks.length ? original : source,
    sharedNodes: without(sharedTitle, sharedRoots),
    sourceNodes: without(sourceTitle, sourceRoots),
    sharedTitle,
    sourceTitle,
    causeOf,
    isAgentOnly: (node: Node): boolean => causeOf(node) !== undefined,
    ...banner,
  };
}
