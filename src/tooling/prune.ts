import { grouped, UnparsableError, withinStack } from '../syntax/text.ts';
import type { ScriptLanguage } from '../tree/file-kinds.ts';
import type { Judge, Pruned, ScriptStart } from './effects.ts';
import { pruneJavaScript } from './javascript/prune.ts';
import { pruneShell } from './shell/prune.ts';
import { literal, UNKNOWN, type Value } from './values.ts';

/** A longer script, or one with longer lines, is a bundle. */
export const LONGEST_SCRIPT = 200_000;
const LONGEST_LINE = 5000;

/** The variables of a script file, at its absolute path. Without `args`, its arguments are unknown. */
export function scriptVariables(file: string, args?: Value[]): ScriptStart['variables'] {
  const positions = Array.from({ length: 9 }, (_, at) => [at + 1, args ? (args[at] ?? []) : UNKNOWN]);
  return { ...Object.fromEntries(positions), 0: literal(file), BASH_SOURCE: literal(file) };
}

export function pruneScript(
  language: Exclude<ScriptLanguage, 'other'>,
  text: string,
  start: ScriptStart,
  judge: Judge,
): Pruned {
  if (text.length > LONGEST_SCRIPT)
    throw new UnparsableError(`it is longer than ${grouped(LONGEST_SCRIPT)} characters`);
  if (text.split('\n').some((line) => line.length > LONGEST_LINE))
    throw new UnparsableError(`it has a line of more than ${grouped(LONGEST_LINE)} characters`);
  const prune = language === 'shell' ? pruneShell : pruneJavaScript;
  return withinStack('its code nests more than can be followed', () => prune(text, start, judge));
}
