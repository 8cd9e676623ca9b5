import { CLAUDE } from '../../agents/claude/files.ts';
import { noteMessage } from '../../base/messages.ts';
import { basename, child, dirname } from '../../base/paths.ts';
import { lineAt } from '../../syntax/text.ts';
import type { Tree } from '../../tree/tree.ts';
import { ownFilesOf } from '../names.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

/** Tools that keep a block in CLAUDE.md up to date, and add it again where it is missing. */
const BLOCK_WRITERS = [
  {
    id: 'laravel-boost',
    name: 'Laravel Boost',
    marker: '<laravel-boost-guidelines>',
    settings: 'boost.json',
    remedy: 'In config/boost.php, set agents.claude_code.guidelines_path to AGENTS.md.',
  },
  {
    id: 'nx',
    name: 'Nx',
    marker: '<!-- nx configuration start',
    settings: 'nx.json',
    remedy: 'After `nx configure-ai-agents`, delete the block from CLAUDE.md again.',
  },
];

const returns = noteMessage('managed-block', (name: string, remedy: string) => ({
  reason: `When ${name} next updates this block, it may write it to CLAUDE.md again, beside the one in AGENTS.md.`,
  remedy,
}));

export const blockWriters: Recogniser = {
  id: 'block-writer',
  reads: (path) => basename(path) === CLAUDE,
  alsoReads: (repo) =>
    (ownFilesOf(repo).get(CLAUDE) ?? []).filter((path) =>
      BLOCK_WRITERS.some(({ marker }) => repo.text(path)?.includes(marker)),
    ),
  find: ({ path, text }: TextFile, repo: Tree): Recognised[] =>
    BLOCK_WRITERS.filter(
      ({ marker, settings }) => text.includes(marker) && repo.before.entry(child(dirname(path), settings)),
    ).map(({ id, name, marker, remedy }) => ({
      line: lineAt(text, text.indexOf(marker)),
      use: 'reads',
      by: id,
      targets: [path],
      note: (at) => returns(at, name, remedy),
    })),
};
