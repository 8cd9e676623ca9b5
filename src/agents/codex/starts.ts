import { memoize } from '../../base/collections.ts';
import type { Files } from '../../base/files.ts';
import { dirname } from '../../base/paths.ts';
import { ruleKey, rulesOf } from '../../syntax/rules.ts';
import type { Loading, SkippedFile } from '../loading.ts';
import { DEFAULT_SETTINGS, repositorySettings } from './config.ts';
import { bytesIn, type DocSettings, loadCodex } from './load.ts';

/** What a start in a folder gets of that folder's file. There is one budget, so it gets what those above it leave. */
export function startsWith(files: Files, settings: DocSettings): (folder: string) => Loading {
  const { maxBytes, fallbackNames } = settings;
  const budgetAt = (folder: string): number => (folder === '.' ? maxBytes : budgetBelow(dirname(folder)));
  const budgetBelow = memoize((folder: string): number =>
    Math.max(0, budgetAt(folder) - bytesIn(files, folder, settings)),
  );
  return (folder: string): Loading => loadCodex(files, { cwd: folder, maxBytes: budgetAt(folder), fallbackNames });
}

export function cutIn({ skipped }: Loading): SkippedFile | undefined {
  return skipped.find(({ cause }) => cause === 'cut');
}

/** Where a change that fits the repository's raised limit cuts rules off for someone who has not trusted the project. */
export function cutsWithoutTrust(folders: readonly string[], before: Files, after: Files): SkippedFile[] {
  const settingsIn = repositorySettings(after);
  const old = startsWith(before, DEFAULT_SETTINGS);
  const now = startsWith(after, DEFAULT_SETTINGS);
  const keysOf = ({ loaded }: Loading): string[] => loaded.flatMap(({ text }) => rulesOf(text).map(ruleKey));
  return folders
    .filter((folder) => settingsIn(folder).maxBytes > DEFAULT_SETTINGS.maxBytes)
    .flatMap((folder) => {
      const start = now(folder);
      const cut = cutIn(start);
      if (!cut) return [];
      const kept = new Set(keysOf(start));
      return keysOf(old(folder)).every((key) => kept.has(key)) ? [] : cut;
    });
}
