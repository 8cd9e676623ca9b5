import { CLAUDE, EITHER_NAME } from '../../agents/claude/files.ts';
import { otherAgents } from '../../agents/index.ts';
import { AGENTS } from '../../agents/shared.ts';
import { textOf } from '../../base/files.ts';
import { basename, dirname, resolve } from '../../base/paths.ts';
import { isLabel } from '../../prose/labels.ts';
import { subjectOf } from '../../prose/subjects.ts';
import { headingText } from '../../syntax/markdown.ts';
import { escaped, isAscii } from '../../syntax/text.ts';
import { agentFileIn } from '../../tree/agent-files.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Removal } from '../proposal.ts';
import { proseKey, type Statement, statementsOf } from './statements.ts';

const OTHER_FILES = [
  ...otherAgents.flatMap(({ places }) =>
    places.map(({ path }) => escaped(basename(path) === 'rules' ? path : basename(path))),
  ),
  'conventions\\.md',
];
const OTHER_BANNER = `this (?:file|document)\\b.{0,200}\\b(?:${otherAgents.map(({ called }) => called).join('|')})`;
/** What a file that is only a pointer says of itself, and of the file that it points to. */
const SIGNPOST =
  /this\s+file[^.]{0,80}(?:exists|pointer|stub)|\bit\s+is\s[^.]{0,60}(?:source\s+of\s+truth|pointer)|duplicate\s[^.]{0,30}here|two\s+files[^.]{0,30}drift|there\s[^.]{0,30}appl/i;
const NAMES_THE_WORKAROUND = new RegExp(
  [EITHER_NAME, '\\.ai/code', '(?:guidance|instructions|context) (?:to|for) Claude', ...OTHER_FILES, OTHER_BANNER].join(
    '|',
  ),
  'i',
);
const COMMANDS = /\b(?:never|always|must|not?|don['’]?t|avoid)\b/i;
const ABOUT_THE_FILES = /sync|link|mirror|parity|maint|upkeep|housekeeping|\bmeta\b|\bfiles?\b|\.md\b|同[期步]|동기화/i;
const LONGEST_WORKAROUND = 800;
const PRODUCT_WORDS =
  /claude(?:\s?code)?(?:\s?ai)?(?:\s?a(?:gent|ssistant))?|codex|cursor|\(?\[?(?:https:\/\/)?\w+\.ai\/code(?:\]\([^()]*\))?\)?/gi;

/** The two names, the words that join them or say how one leads to the other, and the branches of a file tree. */
const HOW_IT_LEADS =
  /\[[^[\]]*\]\([^()]*(?:AGENTS|CLAUDE)\.md\)|(?:AGENTS|CLAUDE)\.md|\b(?:is|are|an?|just|simply|only|to|of|both|and|or|symbolic|(?:sym-?)?link(?:s|ed)?|copy|mirror|imports)\b|[├└`&/]/g;

/** What a statement is once the removals that concern it are made. */
export interface Remainder {
  /** Empty where nothing is left. */
  key: string;
  because: Removal['because'];
}

/** Whether a heading only names a document or project. `known` is text that names the project and stays. */
function isOnlyAName({ block }: Statement, known: string): boolean {
  const words = headingText(block)
    .normalize()
    .toLowerCase()
    .split(/[\s:：()[\]|—–]+/);
  const others = words.filter((word) => !isLabel(word));
  return (
    (block.level === 1 &&
      /^(?:[A-Z]\S* ){1,4}[-–—|] .* (?:Notes|Guide|Instructions|Context)$/.test(headingText(block))) ||
    (block.level === 1 && others.length === 1 && isAscii(others[0] ?? '')) ||
    others.every((word) => known.includes(word.replace(/^\W+|\W+$/g, '')))
  );
}

/** What is left of a statement without the imports in it that led to no file. */
function withoutDeadImports({ path, block, targets }: Statement, removals: readonly Removal[], tree: Tree): string {
  let { text } = block;
  for (const { text: written, replacement = '' } of removals) {
    const target = written.slice(1);
    const isImport = written === `@${target}` && targets.includes(target) && ['', target].includes(replacement);
    if (isImport && !tree.follow(resolve(dirname(path), target), tree.before).entry)
      text = text.replaceAll(written, () => replacement);
  }
  return text;
}

/** Whether a new wording is the old one with other names for the agent. */
function onlyRenames({ text, replacement = '' }: Removal): boolean {
  const kept = proseKey(replacement);
  return proseKey(text)
    .split(PRODUCT_WORDS)
    .every((part) => kept.includes(part.replace(/^(?:[()（）]|and)+|[()（）]+$/g, '')));
}

/** Whether a new wording differs only in how one file leads to another. */
function onlyRestates({ text, replacement = '' }: Removal): boolean {
  const rest = (words: string): string => proseKey(words.replace(HOW_IT_LEADS, ''));
  return (NAMES_THE_WORKAROUND.test(text) || text.includes('├')) && rest(text) === rest(replacement);
}

/**
 * Gives what is left of a statement after the removals that hold up. A transform's word is not taken for it: a
 * workaround names one of the files, or goes on from a sentence that does, and a heading that goes says nothing.
 */
export function remainderFinder(
  removals: readonly Removal[],
  known: () => string,
  tree: Tree,
): (statement: Statement) => Remainder | undefined {
  const keysOf = (wanted: Removal['because']): Set<string> =>
    new Set(
      removals
        .filter(({ because, replacement }) => because === wanted && replacement === undefined)
        .flatMap(({ text }) => statementsOf('', text).map(({ key }) => key)),
    );
  const givenUp = keysOf('answer');
  const workarounds = removals.filter(
    ({ because, text }) => because === 'workaround' && text.length <= LONGEST_WORKAROUND,
  );
  const wholeBlocks = keysOf('workaround');
  const sentences = workarounds
    .filter((removal) => removal.replacement === undefined || onlyRenames(removal) || onlyRestates(removal))
    .map(({ text, replacement = '' }) => ({ text, key: proseKey(text), replacement: proseKey(replacement) }))
    .sort((a, b) => b.key.length - a.key.length);
  const wasPointer = (path: string): boolean => {
    const old = basename(path) === AGENTS ? textOf(tree.before.entry(path)) : undefined;
    return workarounds.some(({ text }) => text.includes(CLAUDE) && old?.includes(text));
  };

  return (statement: Statement): Remainder | undefined => {
    const { block, key } = statement;
    if (givenUp.has(key)) return { key: '', because: 'answer' };
    if (/^<!-- markdownlint-\S+ \S+ -->\s*$/.test(block.text) && wholeBlocks.has(key))
      return { key: '', because: 'workaround' };
    // Another agent's file has a name, and may say when it applies. Neither is a rule.
    const isLabelling = block.kind === 'front-matter' || (statement.isTitle && !COMMANDS.test(block.text));
    if (isLabelling && wholeBlocks.has(key) && agentFileIn(tree, statement.path))
      return { key: '', because: 'workaround' };
    const mended = block.text.includes('@') ? withoutDeadImports(statement, workarounds, tree) : block.text;
    if (mended !== block.text)
      return { key: /\w/.test(mended) ? (statementsOf('', mended)[0]?.key ?? key) : '', because: 'workaround' };
    if (block.kind === 'heading') {
      const renamed = workarounds.find(({ text, replacement }) => replacement && text.trim() === block.text.trim());
      if (renamed && onlyRenames(renamed))
        return { key: statementsOf('', renamed.replacement ?? '')[0]?.key ?? key, because: 'workaround' };
      const isPointer =
        (NAMES_THE_WORKAROUND.test(block.text) &&
          /\b(?:read|see|follow|refer|use|moved?)\b|읽|参|読/i.test(block.text)) ||
        ABOUT_THE_FILES.test(block.text);
      return wholeBlocks.has(key) &&
        (isPointer || isOnlyAName(statement, known()) || subjectOf(headingText(block)).isGeneral)
        ? { key: '', because: 'workaround' }
        : undefined;
    }
    const namesIt = NAMES_THE_WORKAROUND.test(block.text) || (SIGNPOST.test(block.text) && wasPointer(statement.path));
    // A pointer may be a lead-in and the one name below it.
    const own = sentences.filter(({ text }) => namesIt || NAMES_THE_WORKAROUND.test(text));
    if (wholeBlocks.has(key) && own.some(({ text }) => text.includes(block.text.trim())))
      return { key: '', because: 'workaround' };
    let rest = key;
    const reworded = sentences.filter(({ text, replacement }) => replacement && block.text.includes(text));
    for (const sentence of namesIt ? own : reworded) rest = rest.replace(sentence.key, () => sentence.replacement);
    return rest === key
      ? undefined
      : { key: /[\p{L}\p{N}]/u.test(rest.replace(/^\[!\w+\]/, '')) ? rest : '', because: 'workaround' };
  };
}
