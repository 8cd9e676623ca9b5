// Lines that were right in CLAUDE.md, and may not be in the file that now has them. Only a reader can reword them.

import type { Surroundings } from '../agents/agent.ts';
import { claudeAudience } from '../agents/claude/audience.ts';
import { AGENTS, IMPORTS_OF_AGENTS } from '../agents/shared.ts';
import { type Message, type Note, noteMessage } from '../base/messages.ts';
import { counted, lineAt, quoted } from '../syntax/text.ts';
import { isNegative, speaksOfItsFile } from './wording.ts';

export interface Line {
  line: number;
  words: string;
}

const messages = {
  credit: noteMessage('stale-mention', () => ({
    reason: 'This has every agent that reads AGENTS.md credit Claude for its commits.',
    remedy: 'Move it to CLAUDE.md, or reword it.',
  })),
  addressee: noteMessage('stale-mention', () => ({
    reason: 'This tells every agent that reads AGENTS.md that it is Claude.',
    remedy: 'Move it to CLAUDE.md, or reword it.',
  })),
  namesClaude: noteMessage('stale-mention', (words: string, more: number) => ({
    reason: `${quoted(words.replace(/^[\s#>*-]+/, ''), 50)} seems to be about Claude${more > 0 ? `, like ${counted(more, 'later line')},` : ''} and now reaches every agent.`,
    remedy: 'Reword it if it only holds for Claude Code.',
  })),
  oldPath: noteMessage('stale-mention', (written: string) => ({
    reason: `The path ${quoted(written)} was written from .claude/, where this text stood.`,
    remedy: 'Correct it, and any others like it.',
  })),
  torn: noteMessage('stale-mention', () => ({
    reason: 'This speaks of text “below” or of “this file”, and may mean a section that stayed in CLAUDE.md.',
    remedy: 'Reword it if so.',
  })),
  pointer: noteMessage('pointer', () => ({
    reason: 'This still sends Claude Code to AGENTS.md, which it now has already. It stays, as the text says more.',
    remedy: 'Delete what only points there.',
  })),
  claim: noteMessage('pointer', () => ({
    reason: 'This says what CLAUDE.md holds or is for, which may no longer be true.',
    remedy: 'Reword it, or delete it.',
  })),
};

const TAKES_READER_FOR_CLAUDE: { words: RegExp; unless?(line: string): boolean; message: Message<Note> }[] = [
  { words: /\bco-authored-by:\s*claude\b/i, unless: isNegative, message: messages.credit },
  {
    words:
      /\bclaude(?: code)?[*_]{0,2} \((?:you|me)\)|\byou[*_]{0,2} \(claude(?: code)?\)|(?<!\b(?:if|when|unless) )\byou are [*_]{0,2}claude\b/i,
    message: messages.addressee,
  },
];
/** Not a model, a library or a path, which are the project's subject matter. */
const NAMES_CLAUDE =
  /(?<![\w./-])Claude\b(?![./-]\w| ?(?:API|(?:Code |Agent )?SDK|Sonnet|Opus|Haiku|Desktop|Vision|AI\b|models?|\d))/;
/** These are too weak a sign to keep a rule from other agents: `/kit:plan`, a branch `claude/…`, a team's tools, a hook. */
const WEAK_SIGN =
  /`\/[a-z][\w-]*:[a-z][\w-]*[` ]|\bbranch.{0,60}(?<![\w./-])claude\/|(?<![\w./-])claude\/.{0,60}\bbranch|\b(?:Team|Task)(?:Create|Delete)\b|\b(?:Pre|Post)ToolUse\b/;
/** The file's name and the commit trailer have notes of their own, and "Claude, Codex and Gemini" stands for all agents. */
const IS_JUDGED_ELSEWHERE =
  /CLAUDE\.md|co-authored-by|\bclaude(?: code)?\W{1,3}(?:and |or )?(?:codex|gemini|copilot|cursor)\b|\b(?:codex|gemini|copilot|cursor)\W{1,3}(?:and |or )?claude\b/i;
const SENDS_TO_AGENTS = /\b(?:read|see|consult|refer to)\b[^\w\n]{1,8}(?:the [^\w\n]{0,4})?AGENTS\.md\b/i;
const ONLY_NAMES_AGENTS = /^(?![#<]|.*\.\.\/)\W{0,9}(?:import |include )?(?:AGENTS\.md\W{0,9}){1,2}$/i;
const CLAIMS_THE_RULES = /\bthis file\b.{0,200}\b(?:source of truth|keep (?:it|this) (?:updated|up.to.date|current))/i;

/** The first line of an AGENTS.md that asks for Claude Code's commit trailer, and the first that calls its reader Claude. */
export function linesForClaude(path: string, text: string): Note[] {
  return TAKES_READER_FOR_CLAUDE.flatMap(({ words, unless, message }) => {
    const lines = words.test(text) ? text.split('\n') : [];
    const at = lines.findIndex((line) => words.test(line) && !unless?.(line));
    return at === -1 ? [] : message({ path, line: at + 1 });
  });
}

/** One note for all the lines that have moved to an AGENTS.md, and name Claude or one of its features. */
export function linesNamingClaude(path: string, moved: Line[], surroundings: Surroundings): Note[] {
  const namesSubAgent = (words: string): boolean =>
    (words.match(/(?<=[\s`*]@)[a-z][\w-]*/g) ?? []).some((name) =>
      surroundings.isFile(`.claude/agents/${name.replace(/^agent-/, '')}.md`),
    );
  const isAboutClaude = (words: string): boolean =>
    NAMES_CLAUDE.test(words) ||
    WEAK_SIGN.test(words) ||
    namesSubAgent(words) ||
    claudeAudience.usesFeature(words, surroundings);
  const [first, ...others] = moved.filter(({ words }) => isAboutClaude(words) && !IS_JUDGED_ELSEWHERE.test(words));
  return first ? [messages.namesClaude({ path, line: first.line }, first.words, others.length)] : [];
}

/** The first of the lines that have come from `.claude/CLAUDE.md` whose path in a code span only works from there. */
export function linesWithOldPaths(path: string, moved: Line[], worksOnlyThere: (written: string) => boolean): Note[] {
  const found = moved.flatMap(({ words, line }) =>
    (words.match(/(?<=(?<!\[)`)[\w./-]{0,100}[./][\w./-]{0,100}(?=`)/g) ?? [])
      .filter(worksOnlyThere)
      .map((written) => ({ line, written })),
  );
  return found.slice(0, 1).map(({ line, written }) => messages.oldPath({ path, line }, written));
}

/** The lines that have come to an AGENTS.md from a file that was split, and speak of that file's other text. */
export function linesOfSplitFile(path: string, moved: Line[]): Note[] {
  return moved
    .filter(({ words }) => /(?<![\w-])below(?![\w-]| \d|:)|\bthis (?:file|document)\b(?! provides)/i.test(words))
    .map(({ line }) => messages.torn({ path, line }));
}

/** The lines of a stub that speak of "this file" or of text further down, although rules have left that file. */
export function claimsOfStub(path: string, lines: Line[]): Note[] {
  const pointsDown = (words: string): boolean => /\bbelow\b|下[方文記]|아래/.test(words) && !/[:：]\W*$/.test(words);
  const firsts = [speaksOfItsFile, pointsDown].flatMap((applies) => lines.find(({ words }) => applies(words)) ?? []);
  return [...new Set(firsts)].map(({ line }) => messages.claim({ path, line }));
}

/** The first line of a stub that still sends its reader to the AGENTS.md beside it, or takes the stub for the rules. */
export function staleLinesOfStub(path: string, text: string): Note[] {
  const pointer = SENDS_TO_AGENTS.exec(text);
  if (pointer && !pointer[0].includes('../')) return [messages.pointer({ path, line: lineAt(text, pointer.index) })];
  const lines = text.split('\n');
  const named = lines.findIndex((line) => ONLY_NAMES_AGENTS.test(line) && !IMPORTS_OF_AGENTS.includes(line.trim()));
  if (named !== -1) return [messages.pointer({ path, line: named + 1 })];
  const at = lines.findIndex((line) => CLAIMS_THE_RULES.test(line) && !line.includes(AGENTS));
  return at === -1 ? [] : [messages.claim({ path, line: at + 1 })];
}
