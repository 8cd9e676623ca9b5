import type { Judge, Pruned, Start } from './acts.ts';
import { pruneJavaScript } from './js-prune.ts';
import type { Language } from './kinds.ts';
import { pruneShell } from './shell-prune.ts';
import type { Place } from './values.ts';

/** How a script file starts when it is given some arguments. `file` is absolute. */
export function startOf(file: string, args: string[], place: Place, variables: Start['variables']): Start {
  const positions = Object.fromEntries([file, ...args, '', '', ''].map((value, at) => [at, value]));
  return { ...place, variables: { ...variables, ...positions, BASH_SOURCE: file } };
}

export function pruneScript(language: Exclude<Language, 'other'>, text: string, start: Start, judge: Judge): Pruned {
  return (language === 'shell' ? pruneShell : pruneJavaScript)(text, start, judge);
}
