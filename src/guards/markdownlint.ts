// Whether markdownlint may fail a stub on MD041, which wants a heading on the first line. A comment too many does no
// harm, so its settings, which may be code and may extend others, are only read for what is plain.

import { memoize } from '../base/collections.ts';
import type { Files } from '../base/files.ts';
import { ancestorsOf, child } from '../base/paths.ts';
import { LEFT_OUT, named, settingsText } from './list.ts';
import { toolsOf } from './tools/index.ts';

const CONFIG = /^\.?markdown-?lint(?:-cli2)?(?:rc|\.\w+)$/;
const CONFIG_FOLDERS = ['.config', '.github', '.github/linters', '.trunk/configs'];
const RUNNER = named(
  String.raw`package\.json \.pre-commit-config\.ya?ml \.?lefthook\.ya?ml Makefile [jJ]ustfile Taskfile\.ya?ml \.?mise\.toml
    hk\.pkl \.gitlab-ci\.yml \.github/workflows/[^/]+`,
);
const RULE = 'MD041|first[-_]line[-_]h(?:1|eading)';

function turnsRuleOff(config: string): boolean {
  const text = config.replace(/^[^\S\r\n]*(?:#|\/\/).*/gm, '');
  const valuesOf = (keys: string): string[] =>
    [...text.matchAll(new RegExp(String.raw`(?<![\w-])(?:${keys})["']?\s*[:=]\s*["']?(\w*)`, 'gi'))].map(
      ([, value = '']) => value,
    );
  const deciding = valuesOf(RULE).length > 0 ? valuesOf(RULE) : valuesOf('default|head(?:ing|er)s|extends');
  return deciding.length > 0 && deciding.every((value) => value === 'false' || value === 'off');
}

/** Gives a test for stubs. */
export function markdownlintTest(files: Files): (stub: string) => boolean {
  const configsIn = memoize((folder: string) =>
    files
      .list(folder)
      .filter((name) => CONFIG.test(name))
      .map((name) => child(folder, name)),
  );
  const listsIn = memoize((path: string) => toolsOf(path).flatMap((tool) => tool.listsIn(path, files)));
  const isRun = ['.', '.github/workflows']
    .flatMap((folder) => files.list(folder).map((name) => child(folder, name)))
    .some((path) => RUNNER.test(path) && settingsText(files, path).includes('markdownlint'));
  return (stub: string): boolean => {
    const folders = [...ancestorsOf(stub).reverse(), ...CONFIG_FOLDERS];
    const nearest = folders.map(configsIn).find(({ length }) => length > 0);
    if (!(nearest ? !nearest.every((path) => turnsRuleOff(settingsText(files, path))) : isRun)) return false;
    return !['.markdownlintignore', ...(nearest ?? [])].flatMap(listsIn).some(({ treatmentOf }) => {
      const { effect, entry } = treatmentOf(stub);
      return effect === LEFT_OUT && entry !== undefined;
    });
  };
}
