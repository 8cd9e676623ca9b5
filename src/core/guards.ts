import type { Draft } from './draft.ts';
import { type Files, textOf } from './files.ts';
import { generatedNote, generatorOf } from './generated.ts';
import { setupOf } from './load/claude-setup.ts';
import { NEWEST_MEASURED } from './load/versions.ts';
import { nativeBlocker } from './native.ts';
import { ancestorsOf, basename, child, dirname, SETTINGS } from './paths.ts';
import type { Change, Note } from './plan.ts';
import type { Run } from './run.ts';
import { verifyFolder } from './verifier.ts';

/** A folder's changes, with the repository as it would be after them. */
export interface Candidate {
  run: Run;
  draft: Draft;
  changes: Change[];
  after: Files;
}

type Guard = (candidate: Candidate) => Note | undefined;

const switchedOff: Guard = ({ run, draft }) => {
  const finding = draft.findings.find(({ problem }) => !run.isEnabled(problem.transform));
  if (!finding) return undefined;
  const { transform, found } = finding.problem;
  return {
    kind: 'skipped',
    path: finding.path,
    line: finding.line,
    reason: `${found}. This folder needs the ${transform} transform, which --only or --skip leaves out.`,
    remedy: `Run again with ${transform}.`,
  };
};

const generated: Guard = ({ run, draft, changes }) =>
  changes.map(generatedNote).find(Boolean) ?? generatorOf(run.snapshot.files, draft.folder);

const untrackedRules: Guard = ({ run, draft, changes }) => {
  const { files, tracking } = run.snapshot;
  const shared = draft.shared.find(({ path }) => files.entry(path) && tracking(path) !== 'tracked');
  if (!shared || !changes.some((change) => change.tracked)) return undefined;
  const reason = 'Git does not track it, so a committed CLAUDE.md would import a file that no one else has.';
  return { kind: 'untracked', path: shared.path, reason, remedy: 'Commit it, then run this again.' };
};

/** The link and the rules file are added although `.claude/` is ignored; a stub or an AGENTS.md is not. */
const ignored: Guard = ({ run, draft, changes }) => {
  for (const { path, before, after } of changes) {
    if (before || run.snapshot.tracking(path) !== 'ignored') continue;
    if (path.includes('.claude/') && (after?.kind === 'link' || basename(path) === 'claude.md')) {
      draft.notices.push({
        kind: 'added-though-ignored',
        path,
        reason: 'Git ignores this path, but the layout needs it, so it is added anyway.',
        remedy: 'Add an exception for it to .gitignore.',
      });
      continue;
    }
    const reason = `It is needed here, but git ignores the name. Committing it would overwrite other people's private ${basename(path)} files.`;
    return {
      kind: 'ignored',
      path,
      reason,
      remedy: `Remove the rule that \`git check-ignore -v\` names for it, then run this again.`,
    };
  }
  return undefined;
};

/** A new file must not go through a linked folder, or meet another spelling of its name on a case-insensitive disk. */
const blockedPath: Guard = ({ run, changes }) => {
  const { files } = run.snapshot;
  for (const { path } of changes.filter((change) => !change.before)) {
    const blocker = ancestorsOf(path).find((folder) => (files.entry(folder)?.kind ?? 'folder') !== 'folder');
    if (blocker)
      return {
        kind: 'blocked-path',
        path: blocker,
        reason: `It is not a plain folder, so ${basename(path)} cannot be written in it.`,
        remedy: 'Make it a folder, or keep the import layout here.',
      };
    const name = basename(path).toLowerCase();
    const twin = files.list(dirname(path)).find((other) => other.toLowerCase() === name);
    if (twin)
      return {
        kind: 'letter-case',
        path: child(dirname(path), twin),
        reason: `A new ${basename(path)} would collide with it on a case-insensitive disk.`,
        remedy: `Rename it with \`git mv\`, to ${basename(path)} if it holds rules.`,
      };
  }
  return undefined;
};

const excluded: Guard = ({ run, draft }) => {
  const { files } = run.snapshot;
  const hasSettings = draft.folder !== '.' && files.entry(child(draft.folder, SETTINGS));
  const own = hasSettings
    ? [setupOf(run.mounted(files), { cwd: run.absolute(draft.folder), version: NEWEST_MEASURED })]
    : [];
  for (const { path } of draft.shared) {
    const settings = [run.setup, ...own].map((setup) => setup.excludedBy(run.absolute(path))).find(Boolean);
    if (!settings) continue;
    const name = run.follow(settings).path;
    return {
      kind: 'excluded',
      path,
      reason: `claudeMdExcludes in ${name} covers it, so a stub would load nothing.`,
      remedy: `Take it out of claudeMdExcludes, then run this again.`,
    };
  }
  return undefined;
};

const native: Guard = ({ run, draft, after }) =>
  run.options.layout === 'native' ? nativeBlocker(run, draft.folder, after) : undefined;

const verified: Guard = ({ run, draft, changes, after }) => {
  const fault = verifyFolder({
    folder: draft.folder,
    before: run.snapshot.files,
    after,
    changes,
    dropped: draft.dropped,
    loadedBy: (files: Files) => run.loadedFrom(draft.folder, files).map((file) => file.realPath),
    open: (path: string, files: Files) => {
      const real = run.follow(path, files);
      return { path: real.path, text: textOf(real.entry) };
    },
  });
  return (
    fault && {
      ...fault,
      kind: 'unverified',
      reason: `The safety check stopped this folder: ${fault.reason}.`,
      remedy: `Merge it by hand: put the rules in AGENTS.md, and @AGENTS.md at the top of CLAUDE.md.`,
    }
  );
};

const held: Guard = ({ run, draft }) => run.held.get(draft.folder);

const GUARDS: Guard[] = [
  switchedOff,
  held,
  generated,
  untrackedRules,
  ignored,
  blockedPath,
  excluded,
  native,
  verified,
];

/** The first reason why a folder's changes must not be made. */
export function objectionTo(candidate: Candidate): Note | undefined {
  for (const guard of GUARDS) {
    const note = guard(candidate);
    if (note) return note;
  }
  return undefined;
}
