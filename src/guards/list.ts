import { type Files, follow, searchableTextOf } from '../base/files.ts';
import { below, isWithin } from '../base/paths.ts';
import type { Range } from '../syntax/text.ts';
import type { Dialect } from './dialects.ts';

/** What a list decides about its files. The first three protect them, and so can hold a folder. */
export type Stake = 'publishes' | 'owns' | 'denies' | 'other';

/** The text of an entry, and how more entries are written beside it. */
export interface Slot extends Range {
  /** An entry like this one, for another pattern. */
  spell(pattern: string): string;
  /** Several entries, as the text that takes this one's place. */
  join(entries: string[]): string;
}

/** A pattern as it stands in a file. One without a slot cannot get a twin. */
export interface Written {
  pattern: string;
  line: number;
  slot?: Slot;
}

export interface ListEntry extends Written {
  path: string;
  /** The folder from which the pattern starts. */
  base: string;
  dialect: Dialect;
  /** It takes files back out of what earlier entries cover, as `!README.md` does. */
  isNegated: boolean;
  covers(file: string): boolean;
}

/** How a tool treats a file, and the entry that decides it. */
export interface Treatment {
  /** `TAKEN` or `LEFT_OUT`; in a list that owns or denies, who or what guards the file, and empty for nothing. */
  effect: string;
  entry?: ListEntry;
}

export const TAKEN = 'taken';
export const LEFT_OUT = 'left out';

export interface List {
  stake: Stake;
  /** It says nothing about the files outside this folder. */
  base: string;
  entries: ListEntry[];
  /** What its entries mean depends on which files exist. */
  dependsOnFiles?: boolean;
  treatmentOf(file: string): Treatment;
}

/** A program that keeps lists of files. */
export interface Tool {
  id: string;
  /** Matches the paths of its settings. */
  files: RegExp;
  listsIn(path: string, files: Files): List[];
}

/** A pattern for the files with some names, in any folder. Each name is a regular expression. */
export function named(names: string): RegExp {
  return new RegExp(`(?:^|/)(?:${names.trim().split(/\s+/).join('|')})$`);
}

/** A file that is not UTF-8 is evaluated too, although it cannot be edited. */
export function settingsText(files: Files, path: string): string {
  return searchableTextOf(follow(files, path).entry) ?? '';
}

export function entriesOf(written: Written[], path: string, base: string, dialect: Dialect): ListEntry[] {
  return written.map((one) => {
    const isNegated = one.pattern.startsWith('!');
    const matches = dialect.matcherOf(one.pattern.slice(Number(isNegated)));
    const covers = (file: string): boolean => file !== base && isWithin(base, file) && matches(below(base, file));
    return { ...one, path, base, dialect, isNegated, covers };
  });
}

/** A list in which the last entry that covers a file decides. `effect` is what it does with the files that it covers. */
export function lastMatchList(entries: ListEntry[], base: string, stake: Stake, effect: string): List {
  const otherwise = effect === TAKEN ? LEFT_OUT : effect === LEFT_OUT ? TAKEN : '';
  const treatmentOf = (file: string): Treatment => {
    const entry = entries.findLast(({ covers }) => covers(file));
    return { effect: entry && !entry.isNegated ? effect : otherwise, entry };
  };
  return { stake, base, entries, treatmentOf };
}
