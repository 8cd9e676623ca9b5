// Whether markdownlint would fail a stub on MD041, which wants a heading on the first line. Its configuration comes in
// five syntaxes, two of them code, so it is read as text.

import { CLAUDE } from '../agents/claude/files.ts';
import { memoize } from '../base/collections.ts';
import { type Files, textAt } from '../base/files.ts';
import { ancestorsOf, child, dirname, relative, resolve } from '../base/paths.ts';
import { patternCovers } from './lists/formats.ts';

const CONFIG = /^\.?(?:markdown-?lint(?:-cli2)?(?:rc|\.(?:jsonc?|ya?ml|toml|[cm]?js)))$/;
const CONFIG_FOLDERS = ['.config', '.github', '.github/linters', '.trunk/configs', 'configs'];
const RUNNERS =
  /^(?:package\.json|\.pre-commit-config\.ya?ml|\.?lefthook\.ya?ml|Makefile|[jJ]ustfile|Taskfile\.ya?ml|\.?mise\.toml|hk\.pkl|\.gitlab-ci\.yml)$/;
const RULE = 'MD041|first[-_]line[-_]h(?:1|eading)';

const withoutComments = (text: string): string => text.replace(/^[^\S\r\n]*(?:#|\/\/).*/gm, '');
const patternsIn = (text = ''): string[] => text.match(/[^\s"',[\]|\\]+/g)?.filter((word) => word !== '-') ?? [];

function listUnder(key: string, text: string): string[] {
  const list = new RegExp(
    String.raw`\b${key}["']?\s*:\s*(?:\[([^\]]*)\]|\|?((?:\r?\n[ \t]*[-"'*!#\w][^:\n]*(?=\n|$))+)|(.+))`,
  ).exec(text);
  return patternsIn(list?.slice(1).find(Boolean));
}

/** Whether some globs, of which those with `!` or `#` leave out, select a file. No positive one means all. */
function selects(globs: string[], path: string): boolean {
  const [wanted, unwanted] = [false, true].map((isOut) => globs.filter((glob) => /^[!#]/.test(glob) === isOut)) as [
    string[],
    string[],
  ];
  const covers = (glob: string): boolean => glob === '.' || patternCovers(glob, 'glob')(path);
  return (wanted.length === 0 || wanted.some(covers)) && !unwanted.some(covers);
}

/** The globs of each command or job that runs the linter without turning the rule off. */
function runsIn(text: string): string[][] {
  const commands = [...text.matchAll(/\bmarkdownlint(?:-cli2?)?(?:@[\w.]+)? +((?!-action)[^\n&|;]+)/g)].map(
    ([, words = '']) => words,
  );
  const jobs = text
    .split(/^[ \t]*- (?=uses:|name:|id:|repo:)/m)
    .filter((step) => /markdownlint[\w-]*-action|id: markdownlint/.test(step));
  return [...commands, ...jobs]
    .filter((run) => !new RegExp(`--disable\\b[^\\n]*(?:${RULE})`, 'i').test(run))
    .map((run) =>
      jobs.includes(run)
        ? [...listUnder('globs', run), ...(/exclude:.*CLAUDE/.test(run) ? [`!**/${CLAUDE}`] : [])]
        : patternsIn(
            run
              .replace(/(?:--config|-c|--ignore-path|-p)[ =]\S+/g, '')
              .replace(/(?:--ignore|-i)[ =]\W?(?=[\w*.])/g, '!'),
          ).filter((word) => /^[!#]|\*|\.md$|\/|^\.$|^docs?$/.test(word)),
    );
}

/** Gives a test for stubs. */
export function markdownlintTest(files: Files): (stub: string) => boolean {
  const read = (path: string): string => withoutComments(textAt(files, path) ?? '');
  const configsIn = memoize((folder: string): string[] =>
    files
      .list(folder)
      .filter((name) => CONFIG.test(name))
      .map((name) => child(folder, name)),
  );
  const runners = [
    ...files.list('.').filter((name) => RUNNERS.test(name)),
    ...files.list('.github/workflows').map((name) => `.github/workflows/${name}`),
  ]
    .map(read)
    .filter((text) => text.includes('markdownlint'));
  const runs = runners.flatMap(runsIn);
  const isOnlyTurnedOff =
    runs.length === 0 && runners.some((text) => new RegExp(`--disable\\b.*(?:${RULE})`, 'i').test(text));
  const shared = [
    ...CONFIG_FOLDERS.flatMap(configsIn),
    ...(read('package.json').includes('"markdownlint-cli2": {') ? ['package.json'] : []),
  ];
  const settingOf = memoize((path: string): boolean | undefined => {
    const base = /extends["']?\s*[:=]\s*["']?([.\w][^\s"',]*)/.exec(read(path))?.[1];
    const text = read(path) + (base ? read(resolve(dirname(path), base)) : '');
    const [value] = [RULE, 'head(?:ing|er)s', 'default'].flatMap(
      (key) => new RegExp(`(?<![\\w-])(?:${key})["']?\\s*[:=]\\s*(\\S*)`, 'i').exec(text)?.[1] ?? [],
    );
    return value === undefined ? undefined : !/^(?:false|["']?off)/.test(value);
  });
  return (stub: string): boolean => {
    const own = ancestorsOf(stub).reverse().flatMap(configsIn);
    const configs = [...own, ...shared];
    if (configs.length + runners.length === 0 || isOnlyTurnedOff) return false;
    const ignored = patternsIn(read('.markdownlintignore')).findLast((pattern) =>
      patternCovers(pattern, 'gitignore')(stub),
    );
    const isListed = own.every((path) =>
      selects(
        [...listUnder('globs', read(path)), ...listUnder('ignores', read(path)).map((glob) => `!${glob}`)],
        relative(dirname(path), stub),
      ),
    );
    const isRun = runs.length === 0 || runs.some((globs) => selects(globs, stub));
    return (
      (!ignored || ignored.startsWith('!')) &&
      isListed &&
      isRun &&
      (configs.map(settingOf).find((isOn) => isOn !== undefined) ?? true)
    );
  };
}
