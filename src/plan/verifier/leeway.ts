// How a block may differ after the run, and still say what it said.
import { basename, dirname, resolve } from '../../base/paths.ts';
import { sentencesOf } from '../../syntax/sentences.ts';
import { type Agreed, lettersOf } from './answers.ts';
import { ITEM, keyOf, TARGET } from './keys.ts';
import { IMPORT, type Statement } from './statements.ts';
import { ALL_AGENTS, CLIENT, isBanner, isOnlyAboutTheFiles } from './workarounds.ts';

/** What the verifier knows of the repository around a block. */
export interface Setting {
  /** The files that hold, or held, the rules of its folder. */
  ownFiles: readonly string[];
  isAnotherAgents(path: string): boolean;
  existed(path: string): boolean;
  exists(path: string): boolean;
  agreed: Agreed;
  mayBeWorkaround(source: Statement, sentence: string): boolean;
}

interface Sentence {
  /** Its parts in order, each in every spelling that it may have. */
  parts: string[][];
  mayGo: boolean;
  targets: string[];
}

export interface Leeway {
  /** Nothing of it has to stay. */
  mayGo: boolean;
  /** Some sentence of it may go, or some name in it change. */
  mayChange: boolean;
  /** The destinations of the links that have to stay. */
  targets: string[];
  allows(key: string): boolean;
}

/** It starts where a word does or a `#fragment` ends. Tried at every letter, it would take minutes on one long word. */
const PATH = /(?:(?<![\w$.{}~\\/-])|(?![\w-])(?<=#[\w-]+))[\w$.{}~\\/-]*\.\w+(?:#[\w-]+)?/g;
const OLD_NAME = /((?:https:\/\/|(?<![\w./*{}<>$@-]))[\w./*{}<>$@-]*CLAUDE\.md|@\uE004)/;
const THIS_FILE = /^[`*]*[\s\uE005]\(this[\s\uE005]file\)/i;
const THIS =
  /(?:\b(?:this|est[ea]|ce|diese[rsm]?|questo|deze|ten|bu)|\bthis[\s\uE005]file[\s\uE005]\(|этот|この|此|这个|(?:^|\s)이)\s*[`*]*$/i;
/** What only announces a sentence: "**Note:**", "[!TIP]", a task's box, or the marks of a comment or fence. */
const LABEL = /^\W*(?:note|important|warning|tip|caution|x)?\W*$/i;

function isOwnFile(written: string, { ownFiles }: Setting): boolean {
  const path = written
    .toLowerCase()
    .replaceAll('\\', '/')
    .replace(/^@?(?:\$\{?[\w*]+\}?|\.{0,2}\/)*|#.*|(?<!\W)\W+$/g, '');
  return ownFiles.some((own) => `/${own.toLowerCase()}`.endsWith(`/${path}`));
}

function isWorkaround(key: string, targets: string[], setting: Setting): boolean {
  // An import that does not work may have its name after it, or more words stuck to it.
  const spelled = [...targets];
  const text = key
    .replace(/(?<=^| )@/g, () => ` ${spelled.shift()?.replace(/^(?:import|include)\b/, '') ?? ''} `)
    .replace(/\$\{?[A-Z*]+\}?\//g, '');
  // In a key, the label of any link to a file reads AGENTS.md, so only the destination tells which file it is.
  if (spelled.some((target) => /\w/.test(target) && !isOwnFile(target, setting))) return false;
  let namesOne = false;
  const withoutOwn = (path: string): string => {
    if (!isOwnFile(path, setting)) return path;
    namesOne = true;
    return ' § ';
  };
  const rest = `${text} ${spelled.join(' ')}`
    .replace(PATH, withoutOwn)
    .replace(/<\/?\w+>|<!--|-->|@(?:import|include)|`\W*`|[\uE005\uE006]/g, ' ');
  return namesOne && isOnlyAboutTheFiles(rest.replace(/\[|\]\(\)|\*/g, '').replace(/\s+/g, ' '));
}

/** A path that has a folder in it is one file's. Its new name is right where that file is there now. */
function hasMoved(source: Statement, renamed: string, setting: Setting): boolean {
  const places = [dirname(source.path), '.'].map((base) => resolve(base, renamed.replace(/^\//, '')));
  return basename(renamed) !== renamed.replace(/^\.\//, '') && places.some(setting.exists);
}

function sentenceOf(source: Statement, words: string, targets: string[], setting: Setting): Sentence {
  const { agreed } = setting;
  const key = keyOf(words);
  if (isBanner(key) && targets.every((target) => target.includes('.ai/code'))) {
    const [before = '', after = ''] = key.split(CLIENT).map((part) => part.trim());
    return { parts: [[before], [CLIENT.exec(key)?.[0] ?? '', ...ALL_AGENTS], [after]], mayGo: true, targets: [] };
  }
  const isDead = (target: string): boolean =>
    !setting.existed(resolve(dirname(source.path), target.replace(/(?<!\W)\W+$/, '')));
  const isPointer = isWorkaround(key, targets, setting) && setting.mayBeWorkaround(source, key);
  const isAgreed = agreed.renamed.some((letters) => lettersOf(source.block.text).includes(letters));
  const pieces = words.split(OLD_NAME);
  const dead: string[] = [];
  const parts = pieces.map((piece, at): string[] => {
    const before = pieces.slice(0, at).join('');
    const own = keyOf(piece);
    if (at % 2 === 0) return [own];
    if (own === IMPORT) {
      const target = targets[before.split(TARGET).length - 1] ?? '';
      // An import of a file that is not there may become its plain name.
      return isDead(target) && dead.push(target) ? [own, target.replaceAll('_', '*')] : [own];
    }
    const renamed = own.replace(/(?:\.claude\/)?CLAUDE\.md$/, 'AGENTS.md');
    const isCertain =
      THIS.test(before) ||
      THIS_FILE.test(pieces[at + 1] ?? '') ||
      source.isTitle ||
      hasMoved(source, renamed, setting) ||
      (isPointer && setting.isAnotherAgents(source.path));
    return isCertain || isAgreed ? [own, renamed] : [own];
  });
  const isDeadImport = key === IMPORT && dead.length > 0;
  return {
    parts,
    mayGo: isPointer || isDeadImport || (key.includes('.md') && agreed.removed.has(lettersOf(key))),
    targets: targets.filter((target) => !dead.includes(target) && !(isAgreed && target.includes('://'))),
  };
}

function sentencesIn(source: Statement, setting: Setting): Sentence[] {
  const targets = [...source.targets];
  const isProse = !['heading', 'table', 'code', 'front-matter', 'definition'].includes(source.block.kind);
  const texts = source.words.split(ITEM).flatMap((item) => {
    const starts = [0, ...(isProse ? sentencesOf(item).slice(1) : []).map(({ start }) => start)];
    return starts.map((start, at) => item.slice(start, starts[at + 1]));
  });
  const sentences = texts.map((words) =>
    sentenceOf(source, words, targets.splice(0, words.split(TARGET).length - 1), setting),
  );
  if (sentences.some(({ mayGo }) => mayGo))
    texts.forEach((words, at) => {
      if (LABEL.test(keyOf(words)) && !/[^\0-\x7f]/.test(keyOf(words))) (sentences[at] as Sentence).mayGo = true;
    });
  return sentences;
}

/** The offsets in a key at which some parts can end, if they begin at one of `starts`. */
function endsOf(parts: string[][], key: string, starts: number[]): number[] {
  return parts.reduce(
    (offsets, spellings) =>
      [...new Set(offsets)].flatMap((offset) => {
        const start = offset + Number(key[offset] === ' ');
        return spellings.filter((text) => key.startsWith(text, start)).map((text) => start + text.length);
      }),
    starts,
  );
}

export function leewayOf(source: Statement, setting: Setting): Leeway {
  const sentences = sentencesIn(source, setting);
  const allows = (key: string): boolean =>
    sentences
      .reduce((starts, { parts, mayGo }) => [...endsOf(parts, key, starts), ...(mayGo ? starts : [])], [0])
      .includes(key.length);
  return {
    mayGo: sentences.every(({ mayGo }) => mayGo),
    mayChange: sentences.some(({ mayGo, parts }) => mayGo || parts.some(({ length }) => length > 1)),
    targets: sentences.flatMap(({ mayGo, targets }) => (mayGo ? [] : targets)),
    allows,
  };
}
