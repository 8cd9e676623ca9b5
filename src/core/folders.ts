import picomatch from 'picomatch';
import { AGENTS, ancestorsOf, basename, CLAUDE, child, isWithin, ownerOf } from './paths.ts';
import type { PlanOptions } from './plan.ts';
import type { Snapshot } from './snapshot.ts';

const PAYLOAD_FOLDER =
  /^(?:node_modules|bower_components|site-packages|\.?venv|\.?vendor(?:ed|s)?|(?:third|3rd)[-_]?party|test[-_]?data|_*snapshots_+|(?:.*[-_.])?(?:fixtures?|templates?|scaffolds?|boilerplates?|skeletons?)_*|template[-_].*|\{\{.*\}\})$/i;

/** The folders of other tools, which would read a new file there as their own input. */
const TOOL_FOLDER = /^\.(?:ruler|rulesync|codex|cursor|gemini|claude|windsurf|clinerules|roo|kiro)$/;

/** Whether a folder, or one above it, matches one of the user's globs. */
function folderMatcher(globs: string[]): (folder: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '') || '.');
  if (patterns.length === 0) return () => false;
  const matches = picomatch(patterns, { dot: true });
  return (folder: string): boolean =>
    folder === '.'
      ? patterns.includes('.') || patterns.includes('**')
      : [...ancestorsOf(folder).slice(1), folder].some((path) => patterns.includes(path) || matches(path));
}

/** Which folders a run may change. */
export interface Scope {
  /** The folder's files are shipped or tested, not followed. */
  isPayload(folder: string): boolean;
  isRequestedPayload(folder: string): boolean;
  isWithinLimits(folder: string): boolean;
}

export function scopeOf(snapshot: Snapshot, options: Omit<PlanOptions, 'skipped'>): Scope {
  const included = folderMatcher(options.include);
  const excluded = folderMatcher(options.exclude);
  const isRequestedPayload = folderMatcher(options.includePayload);
  const isSkill = (folder: string): boolean =>
    /(?:^|\/)skills\/[^/]+$/.test(folder) && snapshot.files.entry(child(folder, 'SKILL.md')) !== undefined;
  return {
    isRequestedPayload,
    isPayload: (folder: string): boolean =>
      [...ancestorsOf(folder), folder].some(
        (path) => PAYLOAD_FOLDER.test(basename(path)) || TOOL_FOLDER.test(basename(path)) || isSkill(path),
      ) && !isRequestedPayload(folder),
    isWithinLimits: (folder: string): boolean =>
      isWithin(options.dir, folder) &&
      (options.include.length === 0 || included(folder)) &&
      !excluded(folder) &&
      !options.leftOut.has(folder),
  };
}

/** Outermost first, then by name. */
export function byDepth(a: string, b: string): number {
  const difference = ancestorsOf(a).length - ancestorsOf(b).length;
  return difference || (a < b ? -1 : Number(a > b));
}

/** The folders that have an AGENTS.md or a CLAUDE.md, outermost first. */
export function foldersOf(snapshot: Snapshot): string[] {
  const named = snapshot.paths.filter(
    (path) => [AGENTS, CLAUDE].includes(basename(path)) && !path.includes('.claude/rules/'),
  );
  return [...new Set(named.map(ownerOf))].sort(byDepth);
}
