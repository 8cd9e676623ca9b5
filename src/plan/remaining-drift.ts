// The drift that a strict run with the safe answers cannot mend.

import { CLAUDE, claudePathsIn, DOT_AGENTS, hasClaudeFile } from '../agents/claude/files.ts';
import { NEWEST_MEASURED } from '../agents/claude/versions.ts';
import { OVERRIDE } from '../agents/codex/load.ts';
import type { SkipCause } from '../agents/loading.ts';
import { AGENTS } from '../agents/shared.ts';
import { once } from '../base/collections.ts';
import { inRepository, textOf } from '../base/files.ts';
import type { Location, Note } from '../base/messages.ts';
import { ancestorsOf, child } from '../base/paths.ts';
import { rulesOf, wordsOfRules } from '../syntax/rules.ts';
import { counted } from '../syntax/text.ts';
import { printedByHooks } from '../tooling/hooks/context-hooks.ts';
import type { DriftKind } from '../tree/accepted.ts';
import { agentFileIn, agentsInUse, folderOfRules } from '../tree/agent-files.ts';
import type { Tree } from '../tree/tree.ts';
import { lineInOtherFile, sameLineIn } from './lines.ts';
import { missesFromAbove } from './misses.ts';
import type { Planned } from './plan.ts';
import { standingsOf } from './standing.ts';

/** A place where some agent misses a rule, or Claude Code gets one twice. Lines are those of the files as they are. */
export interface Drift extends Required<Location> {
  kind: DriftKind;
  message: string;
  /** `run` is a strict run with the safe answers, `ask` one in a terminal. Otherwise the message has the remedy. */
  mendedBy?: 'run' | 'ask';
}

/** The notes on shared text that stays in one agent's file. */
const HELD_BACK = ['conflict', 'claude-rules', 'no-place', 'third-file', 'codex-limit', 'dot-claude-rules'];
/** What is in such a folder or file is not meant for every agent. */
const NOT_SHARED = ['claude-only', 'own-roles', 'product-prompt', 'product-file'];

const PASSED_OVER: Partial<Record<SkipCause, string>> = {
  hidden: 'Move its text to AGENTS.md, and delete it.',
  excluded: 'Take that file out of the list.',
};

function driftAt(tree: Tree, kind: DriftKind, at: Location, message: string): Drift {
  const own = tree.before.entry(at.path) ? sameLineIn(at, tree.files, tree.before) : at;
  const { path, line = 1 } = lineInOtherFile(at, tree.files, tree.before) ?? own;
  return { kind, path, line, message };
}

function ofNote(tree: Tree, kind: DriftKind, note: Note): Drift {
  return note.kind === 'conflict'
    ? { ...driftAt(tree, kind, note, 'It is in conflict with AGENTS.md.'), mendedBy: 'ask' }
    : driftAt(tree, kind, note, `${note.reason} ${note.remedy}`);
}

const textIn = (tree: Tree, path: string): string => textOf(tree.follow(path, tree.files).entry) ?? '';

function heldBack({ plan: { notices }, tree }: Planned): Drift[] {
  const kindAt = ({ path }: Note): DriftKind =>
    agentFileIn(tree, path) || path.endsWith(DOT_AGENTS)
      ? 'other-agent'
      : path.endsWith(AGENTS)
        ? 'codex-limit'
        : 'below-import';
  return notices.filter(({ kind }) => HELD_BACK.includes(kind)).map((note) => ofNote(tree, kindAt(note), note));
}

function stillDangling({ plan: { notices }, tree }: Planned): Drift[] {
  return notices.filter(({ kind }) => kind === 'dangling').map((note) => ofNote(tree, 'dangling', note));
}

/** Whether Claude Code and the readers of AGENTS.md get other rules in a folder, or it gets some twice. */
function isUneven(tree: Tree, folder: string): boolean {
  const own = tree.loadedFrom(folder, tree.files).filter(({ via }) => via !== 'rules' && via !== 'local');
  const claudes = own.flatMap(({ text }) => wordsOfRules(text));
  const shared = wordsOfRules(textIn(tree, child(folder, AGENTS)));
  const isHidden =
    own.every(({ via }) => via === 'native') && ancestorsOf(folder).some((outer) => hasClaudeFile(tree.files, outer));
  return (isHidden && shared.length > 0) || String(claudes.toSorted()) !== String(shared.toSorted());
}

function leftUneven({ plan: { leftFolders }, tree }: Planned): Drift[] {
  const isPrivate = (folder: string, { kind }: Note): boolean =>
    kind === 'untracked' && !(tree.files.entry(child(folder, AGENTS)) && tree.isShared(child(folder, AGENTS)));
  return [...leftFolders]
    .filter(([folder, note]) => !NOT_SHARED.includes(note.kind) && !isPrivate(folder, note) && isUneven(tree, folder))
    .map(([folder, note]) => {
      // A note may be about a file that the run would have made.
      const path = [note.path, ...claudePathsIn(folder)].find((one) => tree.before.entry(one)) ?? note.path;
      return ofNote(tree, 'not-migrated', { ...note, path });
    });
}

function printedTwice({ tree }: Planned): Drift[] {
  const message = 'A hook prints this file, which Claude Code also loads. Take it out of the hook.';
  return printedByHooks(tree, tree.files)
    .filter((path) =>
      tree.loadedFrom(folderOfRules(tree, path) ?? '.', tree.files).some(({ realPath }) => realPath === path),
    )
    .map((path) => driftAt(tree, 'twice', { path }, message));
}

function unmergeable({ plan: { notices, heldFiles }, tree }: Planned): Drift[] {
  return standingsOf(tree)
    .filter(({ file, lacking }) => lacking > 0 && tree.isShared(file.path) && tree.isEnabled('agent-files'))
    .flatMap(({ file }) => {
      const cause =
        notices.find(({ path, kind }) => path === file.path && ['generated', 'would-hide'].includes(kind)) ??
        heldFiles.get(file.path);
      return cause && !NOT_SHARED.includes(cause.kind)
        ? driftAt(tree, 'other-agent', file, `It has rules that AGENTS.md lacks. ${cause.reason} ${cause.remedy}`)
        : [];
    });
}

/** An AGENTS.md that an agent passes over, because it takes another file first or its ignore file covers it. */
function passedOver({ tree }: Planned): Drift[] {
  const { root } = tree.snapshot;
  const folders = tree.scope.folders.filter((folder) => tree.scope.isWithinLimits(folder));
  const shared = new Set(folders.map((folder) => tree.absolute(child(folder, AGENTS))));
  // A pointer sends its agent on to AGENTS.md.
  const pointers = new Set(standingsOf(tree).flatMap(({ kind, file }) => (kind === 'pointer' ? file.path : [])));
  return agentsInUse(tree).flatMap(({ name, model }) => {
    const { loaded, skipped } = model.load(tree.mounted(tree.files), { cwd: root }, [...shared]);
    const known = once(() => new Set(loaded.flatMap(({ text }) => wordsOfRules(text))));
    return skipped.flatMap(({ path, cause, by }) => {
      const remedy = PASSED_OVER[cause];
      if (!remedy || !by || !shared.has(path)) return [];
      const hidden = inRepository(root, path);
      const hider = inRepository(root, by);
      const missed = wordsOfRules(textIn(tree, hidden)).filter((words) => !known().has(words)).length;
      if (missed === 0 || pointers.has(hider) || !tree.isShared(hider)) return [];
      const message = `It hides ${hidden} from ${name}, which misses ${counted(missed, 'rule')}. ${remedy}`;
      return driftAt(tree, 'other-agent', { path: hider }, message);
    });
  });
}

function unlinked(tree: Tree, folder: string): Drift[] {
  if (!missesFromAbove(tree, tree.files, folder)) return [];
  const path = claudePathsIn(folder).find((own) => tree.files.entry(own)) ?? child(folder, CLAUDE);
  const message =
    'Claude Code started in a subfolder misses these rules. Make .claude/CLAUDE.md a link to ../AGENTS.md.';
  return tree.isShared(path) ? [driftAt(tree, 'start-folder', { path }, message)] : [];
}

function overridden(tree: Tree, folder: string): Drift[] {
  const path = child(folder, OVERRIDE);
  if (!tree.files.entry(path) || !tree.isShared(path)) return [];
  const known = new Set(wordsOfRules(textIn(tree, path)));
  const missed = wordsOfRules(textIn(tree, child(folder, AGENTS))).filter((words) => !known.has(words)).length;
  const message = `Codex reads it in place of AGENTS.md, and misses ${counted(missed, 'rule')}. Move its text to AGENTS.md, and delete it.`;
  return missed > 0 ? [driftAt(tree, 'other-agent', { path }, message)] : [];
}

/** Where the stub is excluded too, the folder is plainly meant to be passed over. */
function excluded(tree: Tree, folder: string): Drift[] {
  const { excludedBy } = tree.claudeSetup(NEWEST_MEASURED);
  const path = child(folder, AGENTS);
  const stub = child(folder, CLAUDE);
  const found = excludedBy(tree.absolute(path));
  if (!found || !tree.files.entry(path) || !tree.files.entry(stub) || excludedBy(tree.absolute(stub))) return [];
  const settings = inRepository(tree.snapshot.root, found);
  const message = `claudeMdExcludes in ${settings} covers it, so the stub loads nothing. Take it out of that list.`;
  return tree.isShared(settings) ? [driftAt(tree, 'not-migrated', { path }, message)] : [];
}

/** A short phrase, a table's row or a lead-in may well stand twice, and mean two things. */
const WHOLE_RULE = /^[^|`~].{19,}[.!。！]$/;

/** The first rule of each file that another one has too. Under other headings, only a person can tell which to keep. */
function repeated(tree: Tree, folder: string): Drift[] {
  const shared = tree.follow(child(folder, AGENTS), tree.files).path;
  const paths = tree
    .loadedFrom(folder, tree.files)
    .filter(({ realPath, text }) => text.trim().includes(' ') && tree.isShared(realPath))
    .map(({ realPath }) => realPath)
    .sort((a, b) => Number(b === shared) - Number(a === shared));
  const holderOf = new Map<string, string>();
  return (paths.length > 1 ? paths : []).flatMap((path) => {
    const text = textIn(tree, path);
    const rules = wordsOfRules(text);
    const at = rules.findIndex((words) => holderOf.has(words) && WHOLE_RULE.test(words));
    const message = `${holderOf.get(rules[at] ?? '')} has this rule too, so Claude Code gets it twice. Delete one of the two.`;
    for (const words of rules) if (!holderOf.has(words)) holderOf.set(words, path);
    return at === -1 ? [] : driftAt(tree, 'twice', { path, line: rulesOf(text)[at]?.line }, message);
  });
}

const IN_PLAN = [heldBack, stillDangling, leftUneven, printedTwice, unmergeable, passedOver];
const IN_FOLDER = [unlinked, overridden, excluded, repeated];

export function remainingDrift(planned: Planned): Drift[] {
  const { plan, tree } = planned;
  const folders = tree.scope.folders.filter(
    (folder) => tree.scope.isWithinLimits(folder) && !plan.leftFolders.has(folder),
  );
  return [
    ...IN_PLAN.flatMap((find) => find(planned)),
    ...folders.flatMap((folder) => IN_FOLDER.flatMap((find) => find(tree, folder))),
  ];
}
