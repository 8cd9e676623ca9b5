import { grouped, UnparsableError } from '../../syntax/text.ts';
import type { Judge, Pruned, Start } from './acts.ts';
import { pruneJavaScript } from './js-prune.ts';
import type { Language } from './kinds.ts';
import { pruneShell } from './shell-prune.ts';
import type { Place } from './values.ts';

/** A longer script, or one with longer lines, is a bundle. */
export const LONGEST_SCRIPT = 200_000;
const LONGEST_LINE = 5000;

/** How a script file starts when it is given some arguments. `file` is absolute. */
export function startOf(file: string, args: string[], place: Place, variables: Start['variables']): Start {
  const positions = Object.fromEntries([file, ...args, '', '', ''].map((value, at) => [at, value]));
  return { ...place, variables: { ...variables, ...positions, BASH_SOURCE: file } };
}

export function pruneScript(language: Exclude<Language, 'other'>, text: string, start: Start, judge: Judge): Pruned {
  if (text.length > LONGEST_SCRIPT)
    throw new UnparsableError(`it is longer than ${grouped(LONGEST_SCRIPT)} characters`);
  if (text.split('\n').some((line) => line.length > LONGEST_LINE))
    throw new UnparsableError(`it has a line of more than ${grouped(LONGEST_LINE)} characters`);
  try {
    return (language === 'shell' ? pruneShell : pruneJavaScript)(text, start, judge);
  } catch (error) {
    throw error instanceof RangeError ? new UnparsableError('its code nests more than can be followed') : error;
  }
}
