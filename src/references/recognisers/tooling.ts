import { isTooling } from '../../tooling/candidates.ts';
import { codeLines } from '../../tree/file-kinds.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

/** A name in quotes, at the end of a path, or after a command or key: not one in a sentence. */
const AS_A_PATH =
  /["'`/<>=][\w.-]+\.md(?![\w.])["'`]?(?! \w+ \w)|(?:^|[-:<] |\b(?:cat|wc|grep|head|tail|sed|test)\b.* )[\w./-]+\.md(?![\w.])(?! \w+ \w)/;
const LEAVES_TEXT_UNREAD = /\[ -[ef] |write|unlink|remove|\b(?:see|per) \S*\.md\b/i;

/** Any other line of the repository's scripts and settings that has the file as a path, such as a size check or a review bot's list. */
export const tooling: Recogniser = {
  id: 'tooling',
  reads: (path, repo) => isTooling(repo, path) && !/\.(?:html|svg)$/.test(path),
  find({ text, lines }: TextFile): Recognised[] {
    const naming = new Set(lines.filter(({ targets }) => targets.length > 0).map(({ line }) => line));
    return codeLines(text)
      .filter(
        ({ line, text: code }) =>
          naming.has(line) && AS_A_PATH.test(code.slice(0, 500).trim()) && !LEAVES_TEXT_UNREAD.test(code),
      )
      .map(({ line }) => ({ line, use: 'reads' }));
  },
};
