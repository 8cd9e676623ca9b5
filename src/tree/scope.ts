import picomatch from 'picomatch';
import { EITHER_NAME, isRulesFile, ownerOf } from '../agents/claude/files.ts';
import { isMainFile, TOOL_FOLDER } from '../agents/index.ts';
import { groupBy } from '../base/collections.ts';
import { type Files, textAt } from '../base/files.ts';
import { ancestorsOf, basename, byDepth, child, dirname, isWithin } from '../base/paths.ts';
import { codeLines, isDoc, isTest } from './file-kinds.ts';
import type { Limits } from './options.ts';
import type { Snapshot } from './snapshot.ts';
import { startFinder } from './starts.ts';

const PAYLOAD_FOLDER =
  /^(?:node_modules|bower_components|site-packages|\.?venv|\.?vendor(?:ed|s)?|(?:third|3rd)[-_]?party|test[-_]?data|_static|_*snapshots_+|(?:.*[-_.])?(?:fixtures?|templates?|scaffolds?|boilerplates?|skeletons?)_*|template[-_].*|\{\{.*\}\})$/i;

/** A copy from one day, or retired docs. A plain `backup` or `archive` may be a package with rules of its own. */
const BACKUP =
  /(?:backup|bak)s?[-_.]?20\d\d[^/]*$|20\d\d[\d._-]*(?:backup|bak)$|\.bak$|(?:^|\/)(?:docs?\/|[_.])archived?s?$/i;

/** A test's made-up project. Anywhere else, a `mock-server` is a package with rules of its own. */
const MOCK_IN_TESTS = /(?:^|\/)(?:tests?|__tests__|specs?)\/(?:.*\/)?(?:mock|fake|dummy)[-_][^/]*$/;

/** What a tool's folder holds is the repository's own, but a plugin's folder is shipped. */
const IN_OWN_TOOL = /(?:^|\/)\.(?!\w+-plugin\/)\w/;

/** The forms that contributors fill in are no templates of a product. */
const FORMS = /^\.git(?:hub|lab|ea)\/(?:issue|pull_request|merge_request)_templates?$/i;

/** The source of a user's `~/.claude`, as chezmoi and Stow name it. */
const DOTFILES = /(?:^|[/_])dot[-_]claude$/;

/** A package may have a SKILL.md beside its own rules, so that file alone makes no folder a skill. */
const SKILL_FOLDER = /(?:^|\/)skills?$|(?:^|[/_-])skills?\/[^/]+$/;
const PART_OF_SKILL = /(?:^|\/)(?:assets|references|resources)$/;

/** Folders that hold real rules as often as not. */
const MAY_BE_SHIPPED = /^(?:assets?|resources?|public|static|prompts|presets|starters?|stubs|defaults)$/i;
const MOST_SEARCHES = 20;

/** Whether a program takes an instruction file from a folder, as one that copies it to its users' projects does. */
function isTakenByCode({ files, mentions }: Snapshot, folder: string): boolean {
  const takes = new RegExp(String.raw`\b${basename(folder)}(?:_?(?:dir|path|root))?\b[^\w\n]{1,8}${EITHER_NAME}`, 'i');
  return mentions.some((path) => {
    const text = isDoc(path) || isTest(path) ? '' : (textAt(files, path) ?? '');
    return takes.test(text) && codeLines(text).some((line) => takes.test(line.text) && /\(/.test(line.text));
  });
}

/** A glob in which the leading folders that exist mean themselves, as `app/(admin)` does. */
function withLiteralFolders(glob: string, files: Files): string {
  const folder = [...ancestorsOf(glob).slice(1), glob].findLast((path) => files.entry(path)) ?? '';
  return folder.replace(/[^\w/\u0080-\uffff]/g, '\\$&') + glob.slice(folder.length);
}

/** Whether a folder, or one above it, matches one of the user's globs. */
function folderMatcher(globs: string[], files: Files): (folder: string) => boolean {
  const patterns = globs.map((glob) => glob.replace(/^\.\/|\/$/g, '') || '.');
  if (patterns.length === 0) return () => false;
  const matches = picomatch(
    patterns.map((glob) => withLiteralFolders(glob, files)),
    { dot: true },
  );
  return (folder: string): boolean =>
    folder === '.'
      ? patterns.includes('.') || patterns.includes('**')
      : [...ancestorsOf(folder).slice(1), folder].some((path) => patterns.includes(path) || matches(path));
}

export interface Scope {
  /** The folders with rules that are not payload, outermost first. */
  folders: string[];
  /** The folders with an instruction file that are payload. */
  payload: string[];
  hasRules(folder: string): boolean;
  /** The start folders below a folder. */
  startsBelow(folder: string): readonly string[];
  /** The nearest folder with rules in or above a folder, or else the root. */
  homeOf(folder: string): string;
  /** The folder's files are shipped or tested, not followed. */
  isPayload(folder: string): boolean;
  /** Like `isPayload`, for any file; what a tool's folder holds is the repository's own. */
  isPayloadFile(path: string): boolean;
  isRequestedPayload(folder: string): boolean;
  isWithinLimits(folder: string): boolean;
}

export function scopeOf(snapshot: Snapshot, limits: Limits): Scope {
  const { files, paths } = snapshot;
  const included = folderMatcher(limits.include, files);
  const excluded = folderMatcher(limits.exclude, files);
  const isRequestedPayload = folderMatcher(limits.includePayload, files);
  const hasSkill = (folder: string): boolean => files.entry(child(folder, 'SKILL.md')) !== undefined;
  const isSkill = (folder: string): boolean =>
    (SKILL_FOLDER.test(folder) && hasSkill(folder)) || (PART_OF_SKILL.test(folder) && hasSkill(dirname(folder)));
  const isInside = (folder: string, test: (outer: string) => boolean): boolean =>
    [...ancestorsOf(folder), folder].some(test) && !isRequestedPayload(folder);
  const all = new Set(paths.filter((path) => isMainFile(path) && !isRulesFile(path)).map(ownerOf));
  const taken = new Set(
    [...all]
      .filter((folder) => MAY_BE_SHIPPED.test(basename(folder)))
      .slice(0, MOST_SEARCHES)
      .filter((folder) => isTakenByCode(snapshot, folder)),
  );
  const isStowed = (folder: string): boolean =>
    /(?:^|\/)claude(?:-code)?$/.test(folder) && files.list(folder).every((name) => name.startsWith('.'));
  const isShipped = (folder: string): boolean =>
    (folder.includes('claude') && (DOTFILES.test(folder) || isStowed(folder))) ||
    (PAYLOAD_FOLDER.test(basename(folder)) && !FORMS.test(folder)) ||
    MOCK_IN_TESTS.test(folder) ||
    BACKUP.test(folder) ||
    taken.has(folder);
  const isPayload = (folder: string): boolean =>
    isInside(folder, (outer) => isShipped(outer) || TOOL_FOLDER.test(basename(outer)) || isSkill(outer));

  const byPayload = groupBy([...all].sort(byDepth), isPayload);
  const folders = new Set(byPayload.get(false));
  const homeOf = (folder: string): string => (folder === '.' || folders.has(folder) ? folder : homeOf(dirname(folder)));
  return {
    folders: [...folders],
    payload: (byPayload.get(true) ?? []).filter((folder) => isWithin(limits.dir, folder)),
    hasRules: (folder: string): boolean => folders.has(folder),
    startsBelow: startFinder(snapshot, [...folders], isPayload),
    homeOf,
    isPayload,
    isPayloadFile: (path: string): boolean =>
      isInside(dirname(path), (outer) => isShipped(outer) || (isSkill(outer) && !IN_OWN_TOOL.test(outer))),
    isRequestedPayload,
    isWithinLimits: (folder: string): boolean =>
      isWithin(limits.dir, folder) &&
      (limits.include.length === 0 || included(folder) || included(homeOf(folder))) &&
      !excluded(folder) &&
      !limits.deselected.has(homeOf(folder)),
  };
}
