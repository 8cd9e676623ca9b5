import { sentencesOf } from '../../syntax/sentences.ts';
import { wordSet } from '../../syntax/text.ts';
import { inRepository } from '../files.ts';
import { AGENTS, basename, CLAUDE, isAbsolute, resolve } from '../paths.ts';
import { NAMED_FILE, wordingOf } from '../pointers/wording.ts';

// Scripts are never run. What an expression would give is worked out as a string, in which these marks stand for
// the parts that the source does not tell.

export const UNKNOWN = '\uE001';
/** Something made from an instruction file's path, such as its folder's name. */
export const FROM_PATH = '\uE004';
/** A part or a rewriting of an instruction file's text. */
const EXCERPT = '\uE005';
/** The text of a file whose path is unknown. */
export const SOME_FILE = '\uE006';
const CONTENT = /\uE002([^\uE003]*)\uE003/g;
const LONGEST_VALUE = 20_000;

/** Where a script runs. Paths are absolute. */
export interface Place {
  root: string;
  cwd: string;
}

/** The path that a value names, relative to the repository where it is in it. It may hold `*` and UNKNOWN. */
export function pathOf(value: string, { root, cwd }: Place): string {
  if (value.startsWith(UNKNOWN) || (cwd.includes(UNKNOWN) && !isAbsolute(value)))
    return `${UNKNOWN}/${basename(value)}`;
  return inRepository(root, resolve(cwd, value.replace(/^~(?=\/)/, '/~')));
}

export function isInstructionFile(path: string): boolean {
  return [AGENTS, CLAUDE].includes(basename(path));
}

/** What reading a path gives. */
export function contentOf(value: string, place: Place): string {
  if (isInstructionFile(value)) return `\uE002${pathOf(value, place)}\uE003`;
  return basename(value).includes(UNKNOWN) || value.includes(AGENTS) ? SOME_FILE : UNKNOWN;
}

/** The instruction files whose whole text a value holds. */
export function contentsIn(value: string): string[] {
  return [...value.matchAll(CONTENT)].map(([, path = '']) => path);
}

/** What is left of some values after a step that is not understood. */
export function transformed(...values: string[]): string {
  const all = values.join(' ');
  if (all.includes(EXCERPT) || contentsIn(all).some((path) => path.endsWith(AGENTS))) return EXCERPT;
  return all.includes(SOME_FILE) ? SOME_FILE : UNKNOWN;
}

/** A value that is one of several. */
export function oneOf(values: string[]): string {
  const distinct = [...new Set(values)].filter(Boolean).sort((a, b) => b.length - a.length);
  const [longest = ''] = distinct;
  const isGrowing = /[\uE002\n]/.test(longest) && distinct.every((value) => longest.includes(value));
  return bounded(isGrowing ? longest : distinct.join(UNKNOWN));
}

export function bounded(value: string): string {
  return value.length > LONGEST_VALUE ? transformed(value) : value;
}

const LABEL_WORDS = wordSet(`
  auto automatically begin beginning content contents ctx detected discovered dir end eof files hook info inject injected
  injecting injection injects loading md n nested ok path present reloaded reloading reminder reminders restored
  sessionstart start successfully system userpromptsubmit compaction after warn error
  hookspecificoutput hookeventname additionalcontext suppressoutput continue true`);
const ABSENCE_WORDS = wordSet(
  'no not missing skip skipping skipped exist exists empty unreadable readable cannot could unable failed',
);

export interface Output {
  /** `print` shows AGENTS.md or points to it, with at most labels around; `unclear` shows it mixed with other things. */
  role: 'print' | 'label' | 'other' | 'unclear';
  paths: string[];
  isPointer: boolean;
}

/** What some output is to a hook that shows AGENTS.md. */
export function readOutput(value: string, place: Place): Output {
  const contents = contentsIn(value);
  const paths = contents.filter((path) => path.endsWith(AGENTS));
  const pointed: string[] = [];
  const text = value
    .replace(CONTENT, '\n')
    .replaceAll(place.root, '/.')
    .replace(/\\[nt]/g, '\n');
  let isPointer = false;
  const isLabel = (sentence: string): boolean => {
    const named = sentence.replace(/[\w./*\uE004-]+/g, (word) => {
      const path = /^(.*AGENTS\.md)\.?$/.exec(word)?.[1];
      if (path) pointed.push(path.startsWith('/.') ? pathOf(place.root + path.slice(2), place) : pathOf(path, place));
      return path || word.includes(FROM_PATH) || word.startsWith('/.') ? ` ${NAMED_FILE} ` : word;
    });
    const namesFile = sentence.includes(AGENTS);
    const isAbsence =
      namesFile &&
      /\b(?:no|not|missing|skip\w*|empty|unreadable|cannot|unable|failed)\b/i.test(named) &&
      !/\b(?:do not|must|should)\b/i.test(named);
    const wording = wordingOf(named, (word) => LABEL_WORDS.has(word) || (isAbsence && ABSENCE_WORDS.has(word)));
    isPointer ||= wording === 'directs' && namesFile && !isAbsence;
    // A heading or a status line that names the file may have any words, such as the project's name.
    const isStatus =
      isAbsence || /^\s*[^\p{L}\p{N}\s\uE000]{2}|^# |:\s*$|\b(?:load(?:ed|ing)|inject(?:ed|ing))\b/iu.test(named);
    if (
      namesFile &&
      isStatus &&
      named.split(/[\p{L}\p{N}]+/u).length <= 9 &&
      !/\b(?:must|never|always|run|create|add|update|should|do not)\b/i.test(named)
    )
      return true;
    // "Always review your changes" has only words that a label may have, but it is a rule.
    return (
      wording !== undefined &&
      (wording !== 'directs' ||
        named.includes(NAMED_FILE) ||
        /instruction|rules|guid|context|follow|\b(?:it|them)\b/i.test(named))
    );
  };
  const isPlain = !/[\uE001\uE005\uE006]/.test(text) && paths.length === contents.length && text.length < 2000;
  const isLabelled =
    isPlain &&
    text.split('\n').every((line) => sentencesOf(line).every(({ start, end }) => isLabel(line.slice(start, end))));
  if (paths.length > 0 || text.includes(EXCERPT))
    return {
      role: isLabelled && !paths.some((path) => path.includes(UNKNOWN)) ? 'print' : 'unclear',
      paths,
      isPointer: false,
    };
  if (isLabelled && isPointer) return { role: 'print', paths: pointed, isPointer };
  return { role: isLabelled ? 'label' : 'other', paths: [], isPointer: false };
}
