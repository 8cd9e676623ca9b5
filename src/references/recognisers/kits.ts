import { CLAUDE_FOLDER, DOT_CLAUDE } from '../../agents/claude/files.ts';
import { noteMessage } from '../../base/messages.ts';
import { isTooling } from '../../tooling/candidates.ts';
import { isProse } from '../../tree/file-kinds.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

const WHOLE_FOLDER = /(?<![\w.~/\\-])(?:\.\/)?\.claude\/?(?![\w./\\-])/;
const TAKES = /\b(?:cp|copy|copies|rsync|checkout|zip|tar)\b/i;

const lacksRules = noteMessage('reader', () => ({
  reason: 'This appears to copy .claude/, which no longer holds the rules.',
  remedy: 'Have it copy CLAUDE.md and AGENTS.md too.',
}));

/** A starter kit tells its users to copy `.claude/`, and the rules came with that although no line names their file. */
export const kits: Recogniser = {
  id: 'kit',
  reads: (path, repo) => repo.text(DOT_CLAUDE) !== undefined && (isProse(path) || isTooling(repo, path)),
  alsoReads: (repo) => (repo.text(DOT_CLAUDE) === undefined ? [] : repo.snapshot.search([CLAUDE_FOLDER])),
  find: ({ text }: TextFile): Recognised[] =>
    text
      .split('\n')
      .flatMap((words, at) =>
        WHOLE_FOLDER.test(words) && TAKES.test(words) && !words.includes('--exclude')
          ? { line: at + 1, use: 'reads', targets: [DOT_CLAUDE], note: lacksRules }
          : [],
      ),
};
