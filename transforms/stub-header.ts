import { claudePathsIn, ownerOf } from '../src/agents/claude/files.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { textAt } from '../src/base/files.ts';
import { type Finding, findingMessage, type Message } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { markdownlintTest } from '../src/guards/markdownlint.ts';
import { change, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { headerOf, isLicenceHeader } from '../src/prose/header.ts';
import { type Block, frontMatterOf, parseMarkdown } from '../src/syntax/markdown.ts';
import { lineEndOf, unlessUnparsable, withLineEnd } from '../src/syntax/text.ts';
import { agentsInUse } from '../src/tree/agent-files.ts';
import type { Tree } from '../src/tree/tree.ts';

const STUB_COMMENT = '<!-- markdownlint-disable-file MD041 -->';

const messages = {
  licence: findingMessage('licence-header', {
    found: 'The rules have a licence header',
    why: 'A licence check would fail on a stub without one.',
    action: 'The stub gets it too.',
    done: 'Put the licence header on the stub too',
  }),
  markdownlint: findingMessage('markdownlint', {
    found: 'markdownlint wants a heading on the first line',
    why: 'Its rule MD041 would fail on the stub.',
    action: 'A comment in the stub turns that rule off there.',
    done: "Turned markdownlint's rule MD041 off in the stub, which has no heading",
  }),
};

function headerIn(text: string): Block[] {
  return (text.slice(0, 2000).includes('<!--') && unlessUnparsable(() => headerOf(parseMarkdown(text)))) || [];
}

function headersFor(tree: Tree, path: string, folder: string, mayFailLint: (stub: string) => boolean): Proposal[] {
  const text = tree.text(path) ?? '';
  const start = text.search(/^@/m);
  if (start === -1) return [];
  const licences = headerIn(text).some(isLicenceHeader)
    ? []
    : headerIn(textAt(tree.files, child(folder, AGENTS)) ?? '').filter(isLicenceHeader);
  const needsComment =
    !/markdownlint-disable.*(?:MD041|first-line)/.test(text) &&
    !/^title:/m.test(frontMatterOf(text)) &&
    mayFailLint(path);
  const added = (message: Message<Finding>, words: string): Proposal =>
    change(message({ path }), [{ path, start, end: start, text: withLineEnd(`${words.trim()}\n\n`, lineEndOf(text)) }]);
  return [
    ...(licences.length > 0 ? [added(messages.licence, licences.map((block) => block.text).join(''))] : []),
    ...(needsComment ? [added(messages.markdownlint, STUB_COMMENT)] : []),
  ];
}

/** The files that the run writes as an import of AGENTS.md, for Claude Code or for another agent. */
function changedStubsOf(tree: Tree): string[] {
  const names = agentsInUse(tree).flatMap(({ stub }) => stub ?? []);
  const ofOthers = names.flatMap((name) => tree.scope.folders.map((folder) => child(folder, name)));
  return [
    ...[...tree.migrated].flatMap(claudePathsIn),
    ...ofOthers.filter((path) => tree.changes.get(path)?.folder !== undefined),
  ].filter((path) => tree.changes.get(path)?.tracked);
}

/** Has a stub pass the checks that the rules passed: their licence header, and then a comment for markdownlint, go above its import. */
export const stubHeader: Transform = {
  id: 'repo-checks',
  phase: 'references',
  run(tree: Tree): Proposal[] {
    const stubs = changedStubsOf(tree);
    if (stubs.length === 0) return [];
    const mayFailLint = markdownlintTest(tree.files);
    return stubs.flatMap((path) => headersFor(tree, path, ownerOf(path), mayFailLint));
  },
};
