import { memoize, once } from '../../base/collections.ts';

// A shape is a template for a whole sentence, with its words in order:
//
//   (a|b)  one of them      [a|b]  one of them, or nothing      [a]...  up to eight times      {name}  a slot
//
// Case, accents, spaces, emphasis and quotes make no difference. A comma also stands for a semicolon or a dash.

/** What a sentence says, if it has one of the shapes. */
export type Meaning =
  /** It sends the reader to {file}, and says nothing else. */
  | 'pointer'
  /** It says that {file} is a link to {other}. */
  | 'link'
  /** It says that the two are, or must be kept, identical. */
  | 'twins'
  /** It probably only follows from {file} being a link to {other}, or a copy. Its removal is only suggested. */
  | 'upkeep'
  /** It says that the file is for {client}. */
  | 'banner'
  /** A heading that only urges the reader on. */
  | 'urging'
  /** What a hook prints around {file}. */
  | 'caption';

export interface Shape {
  means: Meaning;
  template: string;
  /** A sentence that it takes, in which {file} is AGENTS.md and {other} is CLAUDE.md. */
  takes: string;
}

export interface Language {
  name: string;
  slots: Record<string, string>;
  shapes: Shape[];
  /** The words with which a sentence leans on the one before it, such as "it" or "otherwise". */
  leans: RegExp;
  /** What a banner calls all agents. */
  allAgents?: string;
}

/** The slots that the caller fills: it puts these characters in the place of the names. */
export const NAMES = { file: '\uE000', other: '\uE001', client: '\uE002' };

/** The form in which a template and a sentence are compared. */
export function folded(text: string): string {
  return text
    .toLowerCase()
    .normalize('NFD')
    .replace(/[\u0300-\u036f]/g, '')
    .normalize('NFKC')
    .replaceAll('ı', 'i')
    .replace(/\s-{1,2}\s|[;、—–]/g, ',')
    .replace(/[\s*_`"'“”„‘’«»「」-]/g, '');
}

const TOKEN = /\]\.\.\.|[()[\]|]|\{\w+\}|[^()[\]|{]+/g;
const MOST_REPEATS = 8;

/** The offsets in a folded sentence at which a part of a template can end, if it begins at one of `starts`. */
type Part = (words: string, starts: number[]) => number[];

const literal =
  (text: string): Part =>
  (words, starts) =>
    starts.filter((start) => words.startsWith(text, start)).map((start) => start + text.length);

const oneOf =
  (choices: Part[][]): Part =>
  (words, starts) => {
    const through = (parts: Part[]): number[] =>
      parts.reduce((offsets, part) => (offsets.length > 0 ? part(words, offsets) : offsets), starts);
    return [...new Set(choices.flatMap(through))];
  };

/** Gives a test for each template of a language. As regular expressions, they would take longer to compile than a run. */
export function matchersWith(slots: Language['slots']): (template: string) => (words: string) => boolean {
  const slot = memoize((name: string): Part => {
    const template = { ...NAMES, ...slots }[name];
    if (template === undefined) throw new Error(`A template has the unknown slot {${name}}.`);
    return parsed(template);
  });
  const parsed = (template: string): Part => {
    const open: Part[][][] = [[[]]];
    const add = (...parts: Part[]): unknown =>
      open
        .at(-1)
        ?.at(-1)
        ?.push(...parts);
    for (const token of template.match(TOKEN) ?? []) {
      if (token === '(' || token === '[') open.push([[]]);
      else if (token === '|') open.at(-1)?.push([]);
      else if (token === ')') add(oneOf(open.pop() ?? []));
      else if (token[0] === ']')
        add(...Array(token === ']' ? 1 : MOST_REPEATS).fill(oneOf([[], ...(open.pop() ?? [])])));
      else if (token[0] === '{') add(slot(token.slice(1, -1)));
      else if (token.trim() !== '') add(literal(folded(token)));
    }
    return oneOf(open[0] ?? []);
  };
  return (template: string) => {
    const whole = once(() => parsed(template));
    return (words: string): boolean => whole()(words, [0]).includes(words.length);
  };
}
