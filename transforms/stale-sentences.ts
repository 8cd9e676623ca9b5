import { uniqueBy } from '../src/base/collections.ts';
import { textOf } from '../src/base/files.ts';
import { findingMessage } from '../src/base/messages.ts';
import { basename, child, dirname } from '../src/base/paths.ts';
import { documentsAmong, withoutStatements } from '../src/plan/documents.ts';
import { homesOfMovedRules } from '../src/plan/moves.ts';
import { change, editsOf, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { MAY_NAME_THE_CLIENT, openingEdits, titleForAll } from '../src/prose/banner.ts';
import { isLabel } from '../src/prose/labels.ts';
import { isOwnDocument } from '../src/references/product.ts';
import type { Reference } from '../src/references/reference.ts';
import { type MarkdownDocument, parseMarkdown } from '../src/syntax/markdown.ts';
import { type Edit, lineAt, unlessUnparsable } from '../src/syntax/text.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  stale: findingMessage('stale-mention', {
    found: 'Text is addressed to one agent, or describes the old arrangement',
    why: 'It would be false after the migration.',
    action:
      'A title or opening sentence is reworded for all agents. A sentence that only says how the two files were kept alike is removed.',
    done: 'Mended text that was addressed to one agent, or described the old arrangement',
  }),
};

/** The title of rules that came from CLAUDE.md, where it names the client and the project does not. */
function retitled(tree: Tree, path: string, { blocks }: MarkdownDocument): Edit[] {
  const block = blocks.find(({ kind }) => kind === 'heading');
  const title = /^# .*(?!CLAUDE\.md)[Cc](?:laude|LAUDE).*/.exec(block?.text ?? '')?.[0];
  if (!block || !title || textOf(tree.before.entry(path))?.includes(title)) return [];
  const project = `${basename(tree.snapshot.root)}/${path} ${/^# .*/m.exec(tree.text(child(dirname(path), 'README.md')) ?? '')}`;
  // "Claude Code Instructions" is no project's name, even where that has Claude in it.
  const mayNameProject =
    /claude/i.test(project) &&
    !/^# claude\.md\b/i.test(title) &&
    (!title.toLowerCase().split(' ').every(isLabel) || project.includes(title.slice(2).trim()));
  const isKept = mayNameProject || titleForAll(title) === title;
  const copies = isKept ? [] : blocks.filter(({ text }) => text.trim() === title.trim());
  return copies.map(({ start }) => ({ start, end: start + title.length, text: titleForAll(title) }));
}

function checkDocument(tree: Tree, path: string, holdsMovedRules: boolean): Proposal[] {
  const text = tree.text(path) ?? '';
  const document = parseMarkdown(text);
  const opening = holdsMovedRules ? [...openingEdits(document), ...retitled(tree, path, document)] : [];
  const { edits: removals } = withoutStatements(tree, path, ['link', 'twins']);
  // Where the product has such files too, a doc may speak of those, so nothing is certain.
  const certain = removals.length > 0 && isOwnDocument(tree, path) ? removals : [];
  const edits = [...uniqueBy(opening, ({ start }) => `${start}`), ...certain].sort((a, b) => a.start - b.start);
  return edits[0] ? [change(messages.stale({ path, line: lineAt(text, edits[0].start) }), editsOf(path, edits))] : [];
}

/** The certain edits to whole sentences: the title and banner of rules that moved, and statements of a link or copy that is gone. */
export const staleSentences: Transform = {
  id: 'mention',
  phase: 'references',
  run(tree: Tree, references: () => Reference[]): Proposal[] {
    if (tree.migrated.size === 0) return [];
    const moved = new Set(homesOfMovedRules(tree).filter((path) => MAY_NAME_THE_CLIENT.test(tree.text(path) ?? '')));
    return [...new Set([...moved, ...documentsAmong(references(), tree)])].flatMap(
      (path) => unlessUnparsable(() => checkDocument(tree, path, moved.has(path))) ?? [],
    );
  },
};
