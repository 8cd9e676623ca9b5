import { EITHER_NAME, NAMES_EITHER } from '../agents/claude/files.ts';
import { uniqueBy } from '../base/collections.ts';
import { basename, dirname, resolve } from '../base/paths.ts';
import { codeLines } from '../tree/file-kinds.ts';
import type { Command, Effect } from './effects.ts';
import { type FileRef, pathIn, UNKNOWN } from './values.ts';

const WORDS = new RegExp(String.raw`(?:[\w.~-]{1,80}/){0,20}${EITHER_NAME}|\w+`, 'g');
const COPIES =
  /(?<![\w-])(?:cp|mv|ln|ln_sf?|copy\w*|Copy-Item|Move-Item|move|rename\w*|(?:sym|hard|mk)?link(?:_to|Sync)?|SymbolicLink|rsync)\b/i;
/** Not the end of a tag or an arrow. */
const REDIRECTS = String.raw`>(?<![-=]>|<[\w:.-]{1,40}(?: [\w:-]{1,40}="[^"]{0,100}"){0,5}>)`;
const WRITES = new RegExp(
  String.raw`\bwrite\w*\s*\(|open\([^()]{0,200}["'][wa]b?["']|Set-Content|Out-File|symlink_to|${REDIRECTS}\s*\S{0,200}${EITHER_NAME}`,
  'i',
);
/** The files that a copy of a folder leaves out. */
const LEFT_OUT = /(?<=,\s*)(?:ignore|exclude)\w*\s*[=:].*|\s--?exclude[= ]\S+/gi;
/** The name is joined to a folder such as `dest` or `task_dir`, which is not known. `repo_dir` is the repository. */
const IN_A_DESTINATION = new RegExp(
  String.raw`\b(?!\w*(?:repo|project|base|script|current|this)|root|cwd)(?:dest(?:ination)?|dst|target|out(?:put)?|workspace|sandbox|\w{1,40}(?:dir|path|folder))(?:_?root)?\)?\s*(?:[/,]\s*["']${EITHER_NAME}|/ \w)`,
  'i',
);
const APPENDS = />>|["']ab?["']|Add-Content|-Append/i;
const COMPARES = /\b(?:cmp|diff|filecmp|Compare-Object)\b|[!=]=.{0,80}read/;
const TESTS_LINK = /is_?symlink|islink|readlink|(?:test|\[) (?:! )?-[Lh] /;
/** In a command, no word of a sentence follows a file's name. */
const IN_A_SENTENCE = new RegExp(`${EITHER_NAME}\`? (?:to|and|or|as|into|onto|from|with|for|in|is) `);
const MAY_RUN = /[;|]|&&|\$\(|\s>|\b(?:cp|mv|ln|mklink) /;

/** Such as "broken link in {path}". A command would open with its verb. */
const isMessage = (words: string): boolean =>
  /\w \w/.test(words) && !NAMES_EITHER.test(words) && ![COPIES, COMPARES].some((verb) => words.search(verb) === 1);

/** A line without the strings that only speak of files, as a message or a report's advice does. */
function withoutSentences(code: string): string {
  return code.replace(/"[^"]*"|'[^']*'/g, (words) =>
    (IN_A_SENTENCE.test(words) || isMessage(words)) && !MAY_RUN.test(words) ? '""' : words,
  );
}

/**
 * What the lines of code in another language appear to do to the instruction files. Such code is never edited, so this
 * only has to tell a command from a mention.
 */
export function commandsByLine(text: string, folder: string | undefined): Command[] {
  const walksTree = /r?glob\(|os\.walk|-Recurse|\bfind\b/.test(text);
  const variables = new Map<string, FileRef[]>();
  const refOf = (word: string): FileRef => ({
    folder: walksTree ? '**' : folder && dirname(resolve(folder, word)),
    name: basename(word),
  });
  return codeLines(text).flatMap(({ line, text: whole }): Command[] => {
    const code = withoutSentences(whole.slice(0, 1000).replace(LEFT_OUT, ''));
    const onlyPrints =
      /^\s*(?:print|echo|puts|Write-\w+|log\w*\.\w+|raise|help\s*=|description)\b/.test(code) && !/[>|;&]/.test(code);
    const named = [...code.matchAll(WORDS)].flatMap(([word]) =>
      word.endsWith('.md') ? refOf(word) : (variables.get(word) ?? []),
    );
    const files = onlyPrints || /~\/|\bhome\b|expanduser|\b(?:tmp|temp)\w*/i.test(code) ? [] : uniqueBy(named, pathIn);
    const placed = (file: FileRef): FileRef => (IN_A_DESTINATION.test(code) ? { ...file, folder: undefined } : file);
    const assigned = /^\s*(?:for\s+)?\$?(\w+)\s*(?:(?::[^=]{1,40})?:?=(?!=)|\sin\s)/.exec(code)?.[1];
    if (assigned && !/read|open/.test(code)) variables.set(assigned, files.map(placed));
    const [first, second] = files;
    if (!first) return [];
    let effect: Effect | undefined;
    if (second && COMPARES.test(code)) effect = { kind: 'compare', files };
    else if (second && COPIES.test(code)) effect = { kind: 'copy', from: first, to: second };
    else if (TESTS_LINK.test(code)) effect = { kind: 'link-test', files };
    else if (WRITES.test(code))
      effect = { kind: 'write', to: placed(first), value: UNKNOWN, isAppend: APPENDS.test(code) };
    return effect ? [{ line, effects: [effect], role: 'other', isRemoved: false }] : [];
  });
}
