// A tool that keeps a block in CLAUDE.md up to date adds it again where it is missing.

import { CLAUDE } from '../../agents/claude/files.ts';
import { uniqueBy } from '../../base/collections.ts';
import { noteMessage } from '../../base/messages.ts';
import { basename } from '../../base/paths.ts';
import { type Block, parseMarkdown } from '../../syntax/markdown.ts';
import { quoted, unlessUnparsable } from '../../syntax/text.ts';
import { ownFilesOf } from '../names.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

interface Writer {
  id: string;
  name: string;
  remedy: string;
}

const KNOWN_WRITERS: (Writer & { marker: string })[] = [
  {
    id: 'laravel-boost',
    name: 'Laravel Boost',
    marker: '<laravel-boost-guidelines>',
    remedy:
      'In config/boost.php, set claude_code.guidelines_path to AGENTS.md: under agents, or in Boost 1 under code_environments.',
  },
  {
    id: 'nx',
    name: 'Nx',
    marker: '<!-- nx configuration start',
    remedy: 'After `nx configure-ai-agents`, delete the block from CLAUDE.md again.',
  },
  {
    id: 'gitnexus',
    name: 'GitNexus',
    marker: '<!-- gitnexus:start',
    remedy: 'Run `gitnexus analyze` with --skip-agents-md.',
  },
];

const returns = noteMessage('managed-block', (name: string, remedy: string) => ({
  reason: `When ${name} next updates this block, it may write it to CLAUDE.md again, beside the one in AGENTS.md.`,
  remedy,
}));

const mayHaveBlock = (text = ''): boolean =>
  text.includes('<!--') || KNOWN_WRITERS.some(({ marker }) => text.includes(marker));

/** People also divide a prompt with tags such as `<code_style>`, so only a pair of comments shows an unknown tool. */
function writerOf({ text, owner }: Block): Writer | undefined {
  const opening = text.trimStart();
  const known = KNOWN_WRITERS.find(({ marker }) => opening.startsWith(marker));
  if (known || !owner || !opening.startsWith('<!--')) return known;
  const [word = owner] = /(?<![a-z\d])(?!begin|start)[a-z\d]+/.exec(opening.slice(0, 100).toLowerCase()) ?? [];
  const name = `the tool behind ${quoted(word)}`;
  return { id: 'block-writer', name, remedy: 'Have it write to AGENTS.md.' };
}

export const blockWriters: Recogniser = {
  id: 'block-writer',
  reads: (path, repo) => basename(path) === CLAUDE && mayHaveBlock(repo.text(path)),
  alsoReads: (repo) => (ownFilesOf(repo).get(CLAUDE) ?? []).filter((path) => mayHaveBlock(repo.text(path))),
  find({ path, text }: TextFile): Recognised[] {
    const found = (unlessUnparsable(() => parseMarkdown(text).blocks) ?? []).flatMap((block) => {
      const writer = block.kind === 'managed' && writerOf(block);
      return writer ? { ...writer, line: block.line } : [];
    });
    return uniqueBy(found, ({ name }) => name).map(({ id, name, remedy, line }) => ({
      line,
      use: 'reads',
      by: id,
      targets: [path],
      note: (at) => returns(at, name, remedy),
    }));
  },
};
