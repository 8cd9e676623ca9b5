// Which file a name in a sentence means.
import { EITHER_NAME, isInstructionFile } from '../agents/claude/files.ts';
import { isMainFile } from '../agents/index.ts';
import { memoize } from '../base/collections.ts';
import { ancestorsOf, basename, dirname, resolve } from '../base/paths.ts';
import { escaped } from '../syntax/text.ts';
import { NAMES } from './shapes/template.ts';

/** The files that a sentence is about, and the file in which it stands. */
export interface PointerContext {
  folder: string;
  source: string;
  targets: readonly string[];
  /** The files that fill a shape's slot {other}. */
  others?: readonly string[];
  /** Text that names the project, to tell a title from a rule. */
  projectName?: string;
}

/** `import` is any spelling with an `@`, whether it works or not. */
export type PointerKind = 'prose' | 'import';

export interface Reading {
  /** The sentence with the names replaced as the shapes have them. */
  text: string;
  kind: PointerKind;
}

const LONGEST_SENTENCE = 600;
const HAS_MARK = new RegExp(Object.values(NAMES).join('|'));
const LINK = /\[([^[\]]*)\]\(<?([^()\s<>]*)>?\)/g;
const ROOT_WORD = /\b(?:root|top.level|parent|repo(?:sitory)?.wide|racine|ra[ií]z)\b|ルート|루트|根目|直下/i;

/** A path that ends in one of some names, given as `a.md/b.md`, with any attempt at an import before it, such as `@import "`. */
const pathsEndingIn = memoize((given: string): RegExp => {
  const names = [EITHER_NAME, ...given.split('/').filter(Boolean).map(escaped)].join('|');
  return new RegExp(
    String.raw`(@(?:import|include)?:?\s?["'\x60<[(]?)?(?<![\w.$/\\-])((?:[\w.$\{\}~/\\-]*[/\\])?(?:${names}))(?![\w-]|\.\w)(?:#[\w-]+)?`,
    'gi',
  );
});

function leadsToOneOf(files: readonly string[], written: string, { folder, source }: PointerContext): boolean {
  const path = written
    .replaceAll('\\', '/')
    .replace(/#.*/, '')
    .replace(/^\$\{?\w+\}?/, '');
  // People write paths from the file, from its folder, or from the root.
  const bases = path.startsWith('/')
    ? ['.']
    : [dirname(source), folder, ...(/^\w.*\//.test(path) ? ancestorsOf(folder) : [])];
  const meant = bases.map((base) => resolve(base, path.replace(/^\/+/, '')).toLowerCase());
  // A bare "AGENTS.md" does not mean .junie/AGENTS.md.
  const isNamed = (file: string): boolean => basename(file) === written && isMainFile(file) === isInstructionFile(file);
  return files.some((file) => meant.includes(file.toLowerCase()) || isNamed(file));
}

/** Undefined where a sentence names none of the targets. */
export function readReferences(sentence: string, context: PointerContext): Reading | undefined {
  const { folder, targets, others = [] } = context;
  if (sentence.length > LONGEST_SENTENCE || HAS_MARK.test(sentence)) return undefined;
  const name = pathsEndingIn(targets.map(basename).join('/'));
  const markOf = (path: string): string | undefined =>
    leadsToOneOf(targets, path, context) ? NAMES.file : leadsToOneOf(others, path, context) ? NAMES.other : undefined;
  let kind: PointerKind = 'prose';
  const text = sentence
    .replace(/<!--|-->|<\/?(?:b|i|em|strong|p|code)>/g, ' ')
    .replace(/\]\(@/g, '](')
    .replace(LINK, (link, label: string, destination: string) => {
      const mark = markOf(destination);
      if (mark && label.includes('@')) kind = 'import';
      return mark ? `${label.replace(name, '')} ${mark} ` : link;
    })
    .replace(name, (written, at: string | undefined, path: string) => {
      const mark = markOf(path);
      if (mark && at) kind = 'import';
      return mark ? ` ${mark} ` : written;
    })
    .replace(/\([\s`]*([\uE000\uE001])[\s`]*\)/g, ' $1 ');
  const isAboutRoot = folder !== '.' && ROOT_WORD.test(text);
  return text.includes(NAMES.file) && !isAboutRoot ? { text, kind } : undefined;
}
