import type { Files } from '../../base/files.ts';
import { child, dirname } from '../../base/paths.ts';
import { AGENTS } from '../shared.ts';

export const CLAUDE = 'CLAUDE.md';
/** How else people write that name, and how a regular expression does. */
export const CLAUDE_SPELLINGS = ['claude.md', 'Claude.md', 'CLAUDE.MD', 'CLAUDE\\.md'];
export const CLAUDE_FOLDER = '.claude';
export const DOT_AGENTS = '.claude/AGENTS.md';
export const DOT_CLAUDE = '.claude/CLAUDE.md';
export const CLAUDE_LOCAL = 'CLAUDE.local.md';
export const RULES_FOLDER = '.claude/rules';
/** Where the native layout keeps the rules that only Claude Code can use. */
export const CLAUDE_RULES = '.claude/rules/claude.md';
export const SETTINGS = '.claude/settings.json';
export const LOCAL_SETTINGS = '.claude/settings.local.json';

/** Either of the two names, to build patterns with. */
export const EITHER_NAME = String.raw`(?:AGENTS|CLAUDE)\.md`;
export const NAMES_EITHER = new RegExp(EITHER_NAME);

/** The files that the scan lists, as the ends of their paths, in any letter case. */
export const SCANNED_PATH =
  /(?:^|\/)(?:(?:agents|claude(?:\.local)?)\.md|\.claude\/(?:settings(?:\.local)?\.json|rules\/.*\.md))$/is;

const INSTRUCTION_FILE = new RegExp(`(?:^|/)${EITHER_NAME}$`);

type Paths = readonly [plain: string, dotted: string];

export const sharedPathsIn = (folder: string): Paths => [child(folder, AGENTS), child(folder, DOT_AGENTS)];
export const claudePathsIn = (folder: string): Paths => [child(folder, CLAUDE), child(folder, DOT_CLAUDE)];

export function hasClaudeFile(files: Files, folder: string): boolean {
  return claudePathsIn(folder).some((path) => files.entry(path));
}

export function isInstructionFile(path: string): boolean {
  return INSTRUCTION_FILE.test(path);
}

export function isSettingsFile(path: string): boolean {
  return /(?:^|\/)\.claude\/settings(?:\.local)?\.json$/.test(path);
}

export function isRulesFile(path: string): boolean {
  return path.includes(`${RULES_FOLDER}/`);
}

/** The folder whose rules a file holds: its own, or the one that has its `.claude/`. */
export function ownerOf(path: string): string {
  const match = path.includes(CLAUDE_FOLDER) && /^(?:(.*)\/)?\.claude\/(?:[^/]+|rules\/.+)$/s.exec(path);
  return match ? (match[1] ?? '.') : dirname(path);
}

/** Where a folder would define the slash command or skill `/name`. */
export function commandFilesIn(folder: string, name: string): string[] {
  return [`commands/${name.replaceAll(':', '/')}.md`, `skills/${name}/SKILL.md`].map((path) =>
    child(folder, `${CLAUDE_FOLDER}/${path}`),
  );
}

/** Finds at least those in git's listing of the index, where a NUL ends each path. */
export const SCANNED_ENTRY = /\.(?:md\0(?<=(?:agents|claude|claude\.local)\.md\0)|claude\/(?:settings|rules\/))/gi;

/** The paths at which a folder may have an instruction file in any of some states, the shared ones first. */
export function instructionPathsIn(folder: string, ...states: Files[]): string[] {
  const hasDotFolder = states.some((files) => files.entry(child(folder, CLAUDE_FOLDER)));
  const names = hasDotFolder ? [AGENTS, DOT_AGENTS, CLAUDE, DOT_CLAUDE, CLAUDE_RULES] : [AGENTS, CLAUDE];
  return names.map((name) => child(folder, name));
}
