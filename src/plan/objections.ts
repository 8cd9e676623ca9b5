import {
  CLAUDE,
  CLAUDE_FOLDER,
  claudePathsIn,
  hasClaudeFile,
  ownerOf,
  SETTINGS,
  sharedPathsIn,
} from '../agents/claude/files.ts';
import { setupOf } from '../agents/claude/setup.ts';
import { NEWEST_MEASURED } from '../agents/claude/versions.ts';
import { otherAgents } from '../agents/index.ts';
import { type Files, inRepository, textAt } from '../base/files.ts';
import { type Note, noteMessage } from '../base/messages.ts';
import { ancestorsOf, basename, child, dirname, isOutside } from '../base/paths.ts';
import { folderOfRules } from '../tree/agent-files.ts';
import { type GeneratedHeader, type Generator, generatedHeaderOf, generatorOf } from '../tree/generated.ts';
import type { Change, Tree } from '../tree/tree.ts';
import type { EditSet } from './edits.ts';
import { isAddedThoughIgnored } from './layout.ts';
import { nativeBlocker } from './native.ts';
import type { ChangeProposal, Step } from './proposal.ts';

/** A folder's changes, with the repository as it would be after them. */
export interface Candidate {
  tree: Tree;
  folder: string;
  steps: Step[];
  changes: Change[];
  after: Files;
}

type Check = (candidate: Candidate) => Note | undefined;

const messages = {
  switchedOff: noteMessage('skipped', (found: string, transform: string) => ({
    reason: `${found}. This folder needs the ${transform} transform, which --only or --skip leaves out.`,
    remedy: `Run again with ${transform}.`,
  })),
  generatedFile: noteMessage('generated', ({ words, generator }: GeneratedHeader) => ({
    reason: `It is generated${generator ? ` by ${generator.name}` : ''} (“${words}”), so the generator would undo a change.`,
    remedy:
      generator?.remedy ??
      "Put the shared rules in the generator's source, and have it write AGENTS.md and a CLAUDE.md that is only @AGENTS.md.",
  })),
  generatorSources: noteMessage('generated', ({ name, remedy }: Generator) => ({
    reason: `${name} writes this folder's AGENTS.md and CLAUDE.md from here, so it would undo a change.`,
    remedy,
  })),
  untrackedRules: noteMessage('untracked', () => ({
    reason: 'Git does not track it, so a committed CLAUDE.md would import a file that no one else has.',
    remedy: 'Commit it, then run this again.',
  })),
  ignored: noteMessage('ignored', (name: string) => ({
    reason: `It is needed here, but git ignores it. Committing it would overwrite any private ${name} that others keep there.`,
    remedy:
      'If it is to be shared, add an exception for it below the rule that `git check-ignore -v` names, then run this again.',
  })),
  blockedPath: noteMessage('blocked-path', (name: string) => ({
    reason: `It is not a plain folder, so ${name} cannot be written in it.`,
    remedy: 'Make it a folder, or keep the import layout here.',
  })),
  letterCase: noteMessage('letter-case', (name: string) => ({
    reason: `A new ${name} would collide with it on a case-insensitive disk.`,
    remedy: `Rename it with \`git mv\`, to ${name} if it holds rules.`,
  })),
  excluded: noteMessage('excluded', (settings: string) => ({
    reason: `claudeMdExcludes in ${settings} covers it, so a stub would load nothing.`,
    remedy: 'Take it out of claudeMdExcludes, then run this again.',
  })),
  hidesAbove: noteMessage('would-hide', (above: string) => ({
    reason: `Claude Code started here reads ${above} by itself, and this new file would turn that off.`,
    remedy: `Migrate ${ownerOf(above) === '.' ? 'the root' : ownerOf(above)} first, or in the same run.`,
  })),
  elsewhere: noteMessage('refused', (folder: string) => ({
    reason: `The changes of ${folder} would reach into this file, which is not one of its instruction files.`,
    remedy: 'Migrate that folder by hand.',
  })),
};

function firstOf<Item, Found>(items: Iterable<Item>, find: (item: Item) => Found | undefined): Found | undefined {
  for (const item of items) {
    const found = find(item);
    if (found !== undefined) return found;
  }
  return undefined;
}

const switchedOff: Check = ({ tree, steps }) =>
  firstOf(steps, ({ transform, proposal }) =>
    proposal.type === 'change' && proposal.finding && !tree.isEnabled(transform)
      ? messages.switchedOff(proposal.finding, proposal.finding.words.found, transform)
      : undefined,
  );

/** A folder's limits are checked once, so its changes must keep to its own files. */
const ownFilesOnly: Check = ({ tree, folder, changes }) =>
  firstOf(changes, (made) =>
    folderOfRules(tree, made.path) === folder ||
    otherAgents.some(({ settings }) => settings.some(({ path }) => child(folder, path) === made.path))
      ? undefined
      : messages.elsewhere(made, folder),
  );

const generatedFile: Check = ({ changes }) =>
  firstOf(changes, ({ path, before }) => {
    const header = generatedHeaderOf(before);
    return header && messages.generatedFile({ path, line: header.line }, header);
  });

const generatorSources: Check = ({ tree, folder }) => {
  const generator = generatorOf(tree.before, folder);
  return generator && messages.generatorSources({ path: child(folder, generator.sources) }, generator);
};

const untrackedRules: Check = ({ tree, folder, changes }) => {
  const path = sharedPathsIn(folder).find(
    (file) => tree.before.entry(file) && tree.snapshot.tracking(file) !== 'tracked',
  );
  return path && changes.some(({ tracked }) => tracked) ? messages.untrackedRules({ path }) : undefined;
};

const ignored: Check = ({ tree, changes }) =>
  firstOf(changes, ({ path, before, after }) =>
    before || tree.snapshot.tracking(path) !== 'ignored' || isAddedThoughIgnored(path, after)
      ? undefined
      : messages.ignored({ path }, basename(path)),
  );

/** A new file must not go through a linked folder, or meet another spelling of its name on a case-insensitive disk. */
const blockedPath: Check = ({ tree: { before: files }, changes }) =>
  firstOf(changes, ({ path, before }) => {
    if (before) return undefined;
    const name = basename(path);
    const blocker = ancestorsOf(path).find((folder) => (files.entry(folder)?.kind ?? 'folder') !== 'folder');
    if (blocker) return messages.blockedPath({ path: blocker }, name);
    const made = ancestorsOf(path).find((folder) => !files.entry(folder)) ?? path;
    const twin = files.list(dirname(made)).find((other) => other.toLowerCase() === basename(made).toLowerCase());
    return twin === undefined ? undefined : messages.letterCase({ path: child(dirname(made), twin) }, basename(made));
  });

const excluded: Check = ({ tree, folder, after }) => {
  const setups = [tree.claudeSetup(NEWEST_MEASURED)].filter(({ settings }) => settings.length > 0);
  if (folder !== '.' && tree.before.list(folder).includes(CLAUDE_FOLDER) && tree.before.entry(child(folder, SETTINGS)))
    setups.push(setupOf(tree.mounted(tree.before), { cwd: tree.absolute(folder), version: NEWEST_MEASURED }));
  return firstOf(setups.length > 0 ? sharedPathsIn(folder) : [], (path) => {
    const settings = after.entry(path) && firstOf(setups, (setup) => setup.excludedBy(tree.absolute(path)));
    return settings ? messages.excluded({ path }, inRepository(tree.snapshot.root, settings)) : undefined;
  });
};

/** The first CLAUDE.md on the way to a start folder turns off each AGENTS.md above it that has none of its own. */
const hidesAbove: Check = ({ tree, folder, after }) => {
  const above = ancestorsOf(folder);
  const turnsOff = (files: Files, outer: string): boolean =>
    claudePathsIn(outer).some((path) => files.entry(path) && textAt(files, path)?.trim());
  if ([...above, folder].some((outer) => turnsOff(tree.before, outer)) || !turnsOff(after, folder)) return undefined;
  const hidden = above
    .filter((outer) => !hasClaudeFile(after, outer))
    .flatMap(sharedPathsIn)
    .find((path) => textAt(after, path)?.trim());
  return hidden ? messages.hidesAbove({ path: child(folder, CLAUDE) }, hidden) : undefined;
};

const loadsNatively: Check = ({ tree, folder, after }) =>
  tree.options.layout === 'native' ? nativeBlocker(tree, folder, after) : undefined;

const FOLDER_CHECKS = [
  switchedOff,
  ownFilesOnly,
  generatedFile,
  generatorSources,
  untrackedRules,
  ignored,
  blockedPath,
  excluded,
  hidesAbove,
  loadsNatively,
];

/** The first reason why a folder's changes must not be made. */
export function objectionToFolder(candidate: Candidate): Note | undefined {
  return firstOf(FOLDER_CHECKS, (check) => check(candidate));
}

/** Whether a new file can be made, and committed, at a path. */
function isFree({ files, snapshot }: Tree, path: string): boolean {
  const isOpen = ancestorsOf(path).every((folder) => (files.entry(folder)?.kind ?? 'folder') === 'folder');
  return isOpen && snapshot.ignoredAmong([path]).size === 0;
}

/** For a file around the instruction files: when it must not be edited, and the end of a sentence that says so. */
const FILE_CHECKS: [applies: (tree: Tree, path: string) => boolean, cause: string][] = [
  [(_, path) => isOutside(path), 'is not a file of the repository'],
  [(tree, path) => !tree.files.entry(path) && !isFree(tree, path), 'would be ignored by git, or lie behind a link'],
  [
    (tree, path) => !tree.scope.isWithinLimits(dirname(path)) && !tree.changes.has(path),
    'is outside the folders that this run is limited to',
  ],
  [(tree, path) => tree.scope.isPayloadFile(path), 'is a fixture, a template or vendored'],
  [(tree, path) => tree.files.entry(path)?.kind === 'unreadable', 'is not UTF-8 text, or cannot be read'],
  [(tree, path) => generatedHeaderOf(tree.before.entry(path)) !== undefined, 'is generated'],
];

/** Why a transform must not edit a file around the instruction files, as the end of a sentence. */
export function objectionToFile(tree: Tree, transform: string, path: string): string | undefined {
  if (!tree.isEnabled(transform)) return `--only or --skip leaves ${transform} out`;
  const [, cause] = FILE_CHECKS.find(([applies]) => applies(tree, path)) ?? [];
  return cause && `${path} ${cause}`;
}

/** The same for one proposal's edits. */
export function objectionToEdit(
  tree: Tree,
  transform: string,
  { edits }: ChangeProposal,
  accepted: EditSet,
): string | undefined {
  const clash = accepted.clashIn(edits);
  if (clash) return `another edit changes the same part of ${clash.path}`;
  const missing = edits.find((edit) => 'start' in edit && !tree.files.entry(edit.path));
  if (missing) return `${missing.path} is not a file of the repository`;
  const throughLink = edits.find((edit) => 'start' in edit && tree.files.entry(edit.path)?.kind === 'link');
  if (throughLink) return `${throughLink.path} is a link`;
  return firstOf(new Set(edits.map(({ path }) => path)), (path) => objectionToFile(tree, transform, path));
}
