import { EITHER_NAME } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import { ancestorsOf, basename, child, dirname, resolve } from '../base/paths.ts';
import { withoutTopics } from './topics.ts';
import { NAMED_FILE, wordingOf } from './wording.ts';

/** The files that a pointer would lead to, and the file in which it stands. */
export interface PointerContext {
  folder: string;
  source: string;
  targets: readonly string[];
  /** Text that names the project, to tell a title from a rule. */
  projectName?: string;
}

/** `import` is any spelling with an `@`, whether it works or not. */
export type PointerKind = 'prose' | 'import';

/** Thousands of folders can have the same sentence. */
const knownWording = memoize((sentence: string) => wordingOf(withoutTopics(sentence)));
const LONGEST_POINTER = 600;
const LINK = /\[([^[\]]*)\]\(<?([^()\s<>]*)>?\)/g;
const NAME = new RegExp(
  String.raw`(@(?:import|include)?:?\s?["'\x60<[(]?)?(?<![\w.$/\\-])((?:[\w.$\{\}~/\\-]*[/\\])?${EITHER_NAME})(?![\w-]|\.\w)(?:#[\w-]+)?`,
  'gi',
);
const NAMES_A_FILE = new RegExp(EITHER_NAME, 'i');
const IN_PASSING = /\w[^(]{0,4}\([\s`]*\uE000[\s`]*\)/;
const ONLY_POINTS =
  /^This file (?:only |just )?exists (?:only |just |solely )?to (?:point|send|direct) (?:you|Claude(?: Code)?) (?:there|to it)(?:[;,] (?:so )?do not duplicate (?:\w+ )?(?:here|between the two))?\.$/;
const ROOT_WORD = /\b(?:root|top.level|parent|repo(?:sitory)?.wide|racine|ra[ií]z)\b|ルート|루트|根目|直下/i;

function leadsToTarget(written: string, { folder, source, targets }: PointerContext): boolean {
  if (targets[0] === child(folder, written)) return true;
  const path = written
    .replaceAll('\\', '/')
    .replace(/#.*/, '')
    .replace(/^\$\{?\w+\}?/, '');
  const name = basename(path)
    .replace(/^\w+/, (stem) => stem.toUpperCase())
    .replace(/md$/i, 'md');
  const spelled = `${dirname(path)}/${name}`;
  // People write paths from the file, from its folder, or from the root.
  const bases = path.startsWith('/')
    ? ['.']
    : [dirname(source), folder, ...(/^\w.*\//.test(path) ? ancestorsOf(folder) : [])];
  return bases.some((base) => targets.includes(resolve(base, spelled.replace(/^\/+/, ''))));
}

export interface Reading {
  /** The sentence with each name of a target replaced by NAMED_FILE. */
  text: string;
  kind: PointerKind;
}

/** Undefined where a sentence names none of the targets. */
export function readReferences(sentence: string, context: PointerContext): Reading | undefined {
  if (sentence.length > LONGEST_POINTER || !NAMES_A_FILE.test(sentence)) return undefined;
  let kind: PointerKind = 'prose';
  const text = sentence
    .replace(/<!--|-->|<\/?[a-z]+>/g, ' ')
    .replace(/\]\(@/g, '](')
    .replace(LINK, (link, label: string, destination: string) => {
      if (!leadsToTarget(destination, context)) return link;
      if (label.includes('@')) kind = 'import';
      return `${label.replace(NAME, '')} ${NAMED_FILE} `;
    })
    .replace(NAME, (written, at: string | undefined, path: string) => {
      if (path === basename(context.source)) return ' ';
      if (!leadsToTarget(path, context)) return written;
      if (at) kind = 'import';
      return ` ${NAMED_FILE} `;
    });
  const isAboutRoot = context.folder !== '.' && ROOT_WORD.test(text);
  return text.includes(NAMED_FILE) && !isAboutRoot ? { text, kind } : undefined;
}

/** Whether a sentence does nothing but send the reader to a target. A bare name counts only where it `standsAlone`. */
export function pointerKind(sentence: string, context: PointerContext, standsAlone: boolean): PointerKind | undefined {
  const reading = readReferences(sentence, context);
  if (!reading || /\?\s*$/.test(sentence)) return undefined;
  // "See CLAUDE.md for Claude-specific rules" stays true after the migration.
  if (
    context.source.endsWith(AGENTS) &&
    /claude(?: code)?[- ](?:specific|only)|(?:for|if you are) claude/i.test(reading.text)
  )
    return undefined;
  const wording = knownWording(reading.text);
  // "Agent rules (CLAUDE.md)" is about the rules, and only says in passing where they are.
  if (context.source.endsWith(AGENTS) && wording !== 'directs' && IN_PASSING.test(reading.text)) return undefined;
  const isPointer = wording === 'directs' || wording === 'guidance' || (wording === 'empty' && standsAlone);
  return isPointer || (wording && reading.kind === 'import') ? reading.kind : undefined;
}

/** Whether a sentence only presses the reader to obey the pointer before it. */
export function insistsOnPointer(sentence: string): boolean {
  return /^\W*(?:do not|don['’]t|never) (?:skip (?:this(?: step)?|it|reading it)|(?:proceed|continue|start|begin) (?:without reading|until you have read) it(?: first)?)\W*$/i.test(
    sentence,
  );
}

/** Whether a sentence describes the file just named, and would have no subject without that name. */
export function describesNamedFile(sentence: string): boolean {
  return /^\W*(?:it|that file) (?:is (?:the|our|your)|(?:also )?(?:holds|contains|covers|documents|defines|describes|lists|explains))\b/i.test(
    sentence,
  );
}

/** Whether a sentence only goes on about the file just named: "It holds all the rules." */
export function continuesPointer(sentence: string): boolean {
  const refersBack =
    /^\W*(?:(?:it|that file|this file|that is|everything)\b|(?:read|follow|treat) (?:it|them|its|that)\b|all\b.*\bthere\b)/i;
  if (sentence.length > LONGEST_POINTER || !refersBack.test(sentence)) return false;
  return (
    wordingOf(withoutTopics(sentence.replace(/^It(?= is)|(?<=^Read )(?:it|that)\b/, NAMED_FILE))) !== undefined ||
    ONLY_POINTS.test(sentence)
  );
}
