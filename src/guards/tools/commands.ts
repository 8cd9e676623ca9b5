// The lists in a command line: `rsync --exclude CLAUDE.md`, or `markdownlint . --ignore CLAUDE.md`.
import { NAMES_EITHER } from '../../agents/claude/files.ts';
import type { Files } from '../../base/files.ts';
import { basename, dirname, resolve } from '../../base/paths.ts';
import { lineStart } from '../../syntax/text.ts';
import { type Dialect, GITIGNORE } from '../dialects.ts';
import { wordAt } from '../lines.ts';
import { entriesOf, LEFT_OUT, type List, lastMatchList, named, settingsText, type Tool } from '../list.ts';

const COPIER = 'rsync|tar|zip|rclone|s3 (?:sync|cp)';
const LINTER = String.raw`\w*lint[\w-]*|prettier|cspell|remark|lychee|rumdl|typos|\w*fmt`;
/** To the end of the command, over any continued lines. */
const COMMAND = new RegExp(String.raw`\b(?:(${COPIER})|${LINTER})(?:@[\w.]+)? (?:\\\r?\n|[^\n;&|]){1,4000}`, 'g');
const ARGUMENT =
  /(?<=\s)(?:(--(?:ignore|exclude)(?:-pattern|-path)?[ =](?:\\"|["'])?)|((?:\\"|["'])!))([^\s"'\\]+)(\\"|["'])?/g;
const TAKES_THE_FOLDER = /\s["']?(?:\.\/?|\*|\$\{?(?:PWD|GITHUB_WORKSPACE)\}?\/?)["']?(?:\s|$)/;

/** tar, zip and the linters have no pattern that is sure to mean one file alone. */
const BY_NAME: Dialect = {
  matcherOf: (pattern: string) => GITIGNORE.matcherOf(pattern.replace(/^\.\//, '/')),
  patternFor: () => undefined,
};

/** rsync's `/AGENTS.md` starts at the source, so at `plugin` for `rsync plugin/ out`. Undefined where that is not plain. */
function topOfTransfer(command: string, base: string, files: Files): string | undefined {
  if (TAKES_THE_FOLDER.test(command)) return base;
  const source = /\s["']?([\w./-]+)\/["']?\s[\s\\]*\S+\s*$/.exec(command.slice(-400))?.[1];
  const folder = source && resolve(base, source);
  return folder && files.entry(folder)?.kind === 'folder' ? folder : undefined;
}

export const commands: Tool = {
  id: 'command',
  files: named(
    String.raw`[^/]*\.(?:sh|bash|zsh|mk|ya?ml) (?:GNU)?[mM]akefile \.?[jJ]ustfile package\.json [a-z][\w-]*`,
  ),
  listsIn(path: string, files: Files): List[] {
    const text = settingsText(files, path);
    const base = basename(path) === 'package.json' ? dirname(path) : '.';
    return [...text.matchAll(COMMAND)].flatMap(({ 0: command, 1: copier, index }) => {
      if (/^\s*#/.test(text.slice(lineStart(text, index), index))) return [];
      const written = [...command.matchAll(ARGUMENT)].map(
        ({ 1: flag, 2: negation, 3: pattern = '', 4: end = '', index: at }) => {
          const lead = flag ?? negation ?? '';
          return wordAt(text, index + at, [lead, pattern, /["']/.test(lead) ? end : '']);
        },
      );
      // `--exclude '.*'` says nothing about the rules where the command only copies `dist/`.
      const isAboutRules = TAKES_THE_FOLDER.test(command) || written.some(({ pattern }) => NAMES_EITHER.test(pattern));
      const top = copier === 'rsync' ? topOfTransfer(command, base, files) : undefined;
      const entries = entriesOf(written, path, top ?? base, top ? GITIGNORE : BY_NAME);
      return entries[0] && isAboutRules
        ? lastMatchList(entries, top ?? base, copier ? 'publishes' : 'other', LEFT_OUT)
        : [];
    });
  },
};
