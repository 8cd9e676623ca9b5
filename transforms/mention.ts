import { CLAUDE, DOT_CLAUDE, isInstructionFile, ownerOf } from '../src/agents/claude/files.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { groupBy } from '../src/base/collections.ts';
import { textAt } from '../src/base/files.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { basename, child, dirname, relative, resolve } from '../src/base/paths.ts';
import { titleWords } from '../src/merge/directions.ts';
import { documentsAmong, withoutStatements } from '../src/plan/documents.ts';
import { keepsSection, moveOf, shareMoved } from '../src/plan/moves.ts';
import { ask, change, editsOf, notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { affectedBy, type Located, locate } from '../src/plan/references.ts';
import { articleBefore, type Mention, mentionsOf } from '../src/prose/mentions.ts';
import { HOSTED, targetsOf } from '../src/references/names.ts';
import { quotedAround } from '../src/references/policy.ts';
import type { Reference, Use } from '../src/references/reference.ts';
import { parseMarkdown } from '../src/syntax/markdown.ts';
import { type Edit, lineAt, lineFinder, type Range, splice, unlessUnparsable } from '../src/syntax/text.ts';
import { questionOf } from '../src/tree/questions.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  stale: findingMessage('stale-mention', {
    found: 'Text names CLAUDE.md for rules that move',
    why: 'It would lead to the stub.',
    action: 'The name becomes AGENTS.md.',
    done: 'Mended text that named CLAUDE.md for the moved rules',
  }),
  suggested: noteMessage('suggestion', (before: string, after: string) => ({
    reason: `${quotedAround(before, CLAUDE)} should probably ${after === '' ? 'go' : 'name AGENTS.md'}.`,
    remedy: 'That is a guess, so change it yourself if it is right.',
  })),
  refused: noteMessage('stale-mention', () => ({
    reason: 'It names CLAUDE.md for rules that are now in AGENTS.md.',
    remedy: 'Reword it by hand.',
  })),
};

const THIS = /(?:\b(?:this|est[ea]|ce|diese[rsm]?|questo|deze)|(?:^|\s)(?:этот|이)|この|这个) ?$/i;
/** With an agent in it, a sentence may be about which file that agent reads. */
const NAMES_AN_AGENT = /\b(?:claude(?!\.md|\/)|codex|gemini|copilot|cursor|opencode)\b/i;
const MAY_BE_RENAMED: Use[] = ['points', 'cites', 'links'];

interface Rename {
  mention: Mention;
  edits: Edit[];
}

const isBare = ({ path }: Mention): boolean => path.replace(/^\.\//, '') === CLAUDE;

/** "This CLAUDE.md", "this file (CLAUDE.md)" or "CLAUDE.md (this file)", in what is now AGENTS.md. */
function namesItself(path: string, mention: Mention): boolean {
  const { before, after, within, isLink } = mention;
  const isThisFile = /\bthis file \($/i.test(before) || /^ \(this file\)/i.test(after);
  return (
    basename(path) === AGENTS && isBare(mention) && !isLink && (isThisFile || (within === 'prose' && THIS.test(before)))
  );
}

/** An import, or a path in the rules, that leads to a file which moved and kept no section. */
function isCertainPath(tree: Tree, path: string, mention: Mention, { by }: Reference): boolean {
  if (mention.isLink || mention.within !== 'prose' || NAMES_AN_AGENT.test(mention.sentence)) return false;
  const leadsToMoved = [dirname(path), '.']
    .map((base) => resolve(base, mention.path.replace(/^\//, '')))
    .some((target) => moveOf(tree, target) && !keepsSection(tree, ownerOf(target)));
  return (
    leadsToMoved && (by === 'import' || (isInstructionFile(path) && !isBare(mention) && mention.path !== DOT_CLAUDE))
  );
}

/** Whether a sentence may be about what stays in CLAUDE.md: most of its rules, or a section that it names. */
function mayMeanRest(tree: Tree, target: string, { sentence, context }: Mention): boolean {
  const rest = tree.text(child(ownerOf(target), CLAUDE)) ?? '';
  const words = `${sentence} ${context.slice(0, 600)}`.replace(/\s+/g, ' ').toLowerCase();
  const headings = (rest.match(/(?<=^#{2,6} ).*/gm) ?? []).map(titleWords);
  return shareMoved(tree, target) !== 'most' || headings.some((title) => title !== '' && words.includes(title));
}

function renameOf(text: string, path: string, mention: Mention, home: string): Rename {
  const { start, end, path: old, isLink } = mention;
  const isRespelled = isLink && old.endsWith(DOT_CLAUDE) && !HOSTED.test(old);
  const newPath = isRespelled
    ? relative(dirname(path), home)
    : old.replace(/(?:\.claude\/)?CLAUDE\.md$/, relative(ownerOf(home), home));
  const written = text.slice(start, end);
  const from = written.lastIndexOf(old);
  const label = written.slice(0, from).replace(DOT_CLAUDE, CLAUDE).replace(CLAUDE, AGENTS);
  return {
    mention,
    edits: [...articleBefore(text, start), { start, end, text: label + newPath + written.slice(from + old.length) }],
  };
}

/** A file is never left half renamed: where one of its stale names has no ready edit, none is suggested. */
function renamesIn(
  tree: Tree,
  path: string,
  mentions: Mention[],
  lines: Map<number, Located>,
): Record<'certain' | 'suggested', Rename[]> {
  const text = tree.text(path) ?? '';
  const lineOf = lineFinder(text);
  const [certain, suggested]: [Rename[], Rename[]] = [[], []];
  let isWhole = true;
  for (const mention of mentions) {
    const located = lines.get(lineOf(mention.start));
    if (!located || located.reference.use === 'foreign') continue;
    const { reference } = located;
    const mayRename = MAY_BE_RENAMED.includes(reference.use);
    if (mayRename && namesItself(path, mention) && tree.migrated.has(ownerOf(path))) {
      certain.push(renameOf(text, path, mention, path));
      continue;
    }
    const meant = isBare(mention) ? reference.targets : targetsOf(tree, reference.path, mention.path);
    const target = affectedBy(located, tree).find((one) => meant.includes(one) || meant.length === 0);
    const home = target && moveOf(tree, target)?.homeOf('');
    if (!target || !home || (reference.by === 'import' && isInstructionFile(path))) continue;
    // What AGENTS.md said of a different CLAUDE.md would come to be said of itself.
    const wasOfOtherFile =
      reference.path === home &&
      tree.before.entry(target)?.kind === 'file' &&
      !textAt(tree.before, target)?.includes(mention.sentence);
    const isPartlyTrue = reference.by === 'every-folder' && !meant.every((one) => moveOf(tree, one));
    if (!mayRename || wasOfOtherFile || isPartlyTrue || mayMeanRest(tree, target, mention)) isWhole = false;
    else
      (isCertainPath(tree, path, mention, reference) ? certain : suggested).push(renameOf(text, path, mention, home));
  }
  return { certain, suggested: isWhole ? suggested : [] };
}

/** Makes the certain edits, and asks about all the probable ones as one suggestion. */
function checkDocument(tree: Tree, path: string, lines: Map<number, Located>): Proposal[] {
  const text = tree.text(path) ?? '';
  const removal = withoutStatements(tree, path, ['link', 'twins', 'upkeep']);
  const stays = ({ start, end }: Range): boolean => !removal.edits.some((edit) => edit.start < end && start < edit.end);
  const mentions = text.includes(CLAUDE) ? mentionsOf(parseMarkdown(text)).filter(stays) : [];
  const { certain, suggested } = renamesIn(tree, path, mentions, lines);
  const offers = [
    ...removal.sentences.map(({ line, text: before }) => ({ line, before, after: '' })),
    ...[...groupBy(suggested, ({ mention }) => mention.sentenceStart)].map(([from, renames]) => {
      const { sentence, start } = (renames[0] as Rename).mention;
      const edits = renames
        .flatMap((one) => one.edits)
        .map((edit) => ({ ...edit, start: edit.start - from, end: edit.end - from }));
      return { line: lineAt(text, start), before: sentence, after: splice(sentence, edits) };
    }),
  ];
  const places = offers.map(({ line }) => ({ path, line }));
  const texts = offers.flatMap(({ before, after }) => [before, after]);
  const suggestion = places[0] && { ...questionOf('suggestion', places[0], texts), places };
  const isAccepted = suggestion !== undefined && tree.answerTo(suggestion).choice === 'yes';
  const renames = isAccepted ? [...certain, ...suggested] : certain;
  const edits = [...(isAccepted ? removal.edits : []), ...renames.flatMap((one) => one.edits)].sort(
    (a, b) => a.start - b.start,
  );
  const first = edits[0] && { path, line: lineAt(text, edits[0].start) };
  return [
    ...(suggestion ? [ask(suggestion)] : []),
    ...(first
      ? [change(messages.stale(first), editsOf(path, edits), { ifRefused: notice(messages.refused(first)) })]
      : []),
    ...(isAccepted ? [] : offers).map(({ line, before, after }) =>
      notice(messages.suggested({ path, line }, before, after)),
    ),
  ];
}

/** Names of the file that the rules have left. What has no certain or probable edit is listed by the policy. */
export const mention: Transform = {
  id: 'mention',
  phase: 'references',
  run(tree: Tree, references: () => Reference[]): Proposal[] {
    if (tree.migrated.size === 0) return [];
    const byPath = groupBy(locate(references(), tree), ({ at }) => at?.path);
    return documentsAmong(references(), tree).flatMap((path) => {
      const lines = new Map((byPath.get(path) ?? []).map((located) => [located.at?.line ?? 0, located]));
      return unlessUnparsable(() => checkDocument(tree, path, lines)) ?? [];
    });
  },
};
