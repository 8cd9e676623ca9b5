import { CLAUDE, isInstructionFile } from '../src/agents/claude/files.ts';
import { append, groupBy, uniqueBy } from '../src/base/collections.ts';
import { type Files, Overlay } from '../src/base/files.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { ancestorsOf, basename, child, dirname, isWithin } from '../src/base/paths.ts';
import { type Difference, differencesIn, shiftedIn } from '../src/guards/differences.ts';
import { type Flow, flowsOf } from '../src/guards/flows.ts';
import type { Tool } from '../src/guards/list.ts';
import { type List, type Stake, TAKEN } from '../src/guards/list.ts';
import { toolsOf } from '../src/guards/tools/index.ts';
import { mendsFor } from '../src/guards/twins.ts';
import { hold } from '../src/plan/holds.ts';
import { objectionToFile } from '../src/plan/objections.ts';
import { change, notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { rulesOf } from '../src/syntax/rules.ts';
import { agentFileIn } from '../src/tree/agent-files.ts';
import { isTest } from '../src/tree/file-kinds.ts';
import type { Tree } from '../src/tree/tree.ts';

/** Where tools keep their settings, beside a folder's own files. */
const SETTINGS_FOLDERS = groupBy(
  ['.github', '.github/workflows', '.gitlab', '.claude', '.vitepress', '.reuse', '.trunk', 'docs', 'pkgdown'],
  (path) => path.split('/')[0],
);

const CONSEQUENCES: Record<Stake, (difference: Difference) => string> = {
  publishes: ({ flow, from }) =>
    flow.from === flow.to
      ? `With the new files, this would change whether ${flow.to} is published.`
      : from.effect === TAKEN
        ? `This publishes ${flow.from} and not ${flow.to}, so the rules that move would no longer be published.`
        : `This publishes ${flow.to} and not ${flow.from}, so the rules that move would be published.`,
  owns: ({ flow, from, to }) =>
    `${flow.from} belongs to ${from.effect} and ${flow.to} to ${to.effect || 'nobody'}, so the rules that move would change owners.`,
  denies: ({ flow }) =>
    `This keeps Claude Code from changing ${flow.from} and not ${flow.to}, where the rules would move.`,
  other: ({ flow }) => `This list treats ${flow.to} otherwise than ${flow.from}, whose rules are now there.`,
};

const messages = {
  twin: findingMessage('list', {
    found: 'A list covers only one of the two files',
    why: 'The other would be shipped, checked or owned differently.',
    action: 'It gains an entry for the other.',
    done: 'Added the new file to a list that covered its twin',
  }),
  sidecar: noteMessage('licence-header', (made: string) => ({
    reason: `It gives the licence of one file, and ${made} has none.`,
    remedy: `Copy it to ${made}.license.`,
  })),
  differs: noteMessage('list', (stake: Stake, difference: Difference, readBy?: string) => ({
    reason: `${readBy ? `For ${readBy}, this list counts too. ` : ''}${CONSEQUENCES[stake](difference)}`,
    remedy: `If the two files may be treated alike, have it do so${stake === 'other' ? '' : ', then run this again'}.`,
  })),
};

function settingsFiles({ snapshot, files, scope }: Tree, flows: readonly Flow[]): { path: string; tool: Tool }[] {
  const folders = new Set(flows.flatMap(({ from, to }) => [...ancestorsOf(from), ...ancestorsOf(to)]));
  const near = [...folders]
    .flatMap((folder) => [
      folder,
      ...files
        .list(folder)
        .flatMap((name) => SETTINGS_FOLDERS.get(name) ?? [])
        .map((inner) => child(folder, inner)),
    ])
    .flatMap((folder) => files.list(folder).map((name) => child(folder, name)));
  const isOwn = (path: string): boolean =>
    files.entry(path)?.kind !== 'folder' && !scope.isPayloadFile(path) && !isTest(path);
  return [...new Set([...near, ...snapshot.mentions])].flatMap((path) => {
    const tools = isInstructionFile(path) ? [] : toolsOf(path);
    return tools.length > 0 && isOwn(path) ? tools.map((tool) => ({ path, tool })) : [];
  });
}

/** What follows where no entry mends a difference. */
function unmended(tree: Tree, path: string, { stake }: List, difference: Difference): Proposal[] {
  const { flow, from, to } = difference;
  const entry = from.entry ?? to.entry;
  const note = messages.differs(entry ?? { path }, stake, difference, entry && entry.path !== path ? path : undefined);
  if (flow.isStub) return [];
  if (stake === 'other') return [notice(note)];
  return hold(tree, note, `${flow.from} ${entry?.pattern}`, [agentFileIn(tree, flow.from) ? flow.from : flow.folder]);
}

function checkList(
  tree: Tree,
  path: string,
  read: (files: Files) => List | undefined,
  differences: Difference[],
  list: List,
): Proposal[] {
  const { snapshot, changes, files } = tree;
  // That a formatter or licence check passes over one more stub does no harm.
  const matters = (file: string): boolean =>
    list.stake !== 'other' || basename(file) !== CLAUDE || rulesOf(tree.text(file) ?? '').length > 0;
  const others = [...new Set([...snapshot.paths, ...snapshot.agentPaths, ...changes.keys()])].filter(
    (file) => isWithin(list.base, file) && files.entry(file) && matters(file),
  );
  // A list that cannot be edited still counts.
  const mends = mendsFor(differences, read, files, others).filter(
    ({ at }) => !objectionToFile(tree, 'repo-checks', at.path),
  );
  const mended = new Set(mends.flatMap((mend) => mend.differences));
  return [
    ...mends.map(({ at, edit, differences: [first] }) =>
      change(messages.twin(at), [edit], {
        ifRefused:
          first && unmended(tree, path, list, first).find((one) => one.type === 'leave' || one.type === 'notice'),
      }),
    ),
    ...differences.filter((one) => !mended.has(one)).flatMap((one) => unmended(tree, path, list, one)),
  ];
}

/** REUSE takes the licence of a file from one beside it, such as CLAUDE.md.license. */
function missingSidecars({ files }: Tree, flows: readonly Flow[]): Proposal[] {
  const hasSidecar = (path: string): boolean => files.list(dirname(path)).includes(`${basename(path)}.license`);
  return flows
    .filter(({ from, to }) => hasSidecar(from) && files.entry(to)?.kind === 'file' && !hasSidecar(to))
    .map(({ from, to }) => notice(messages.sidecar({ path: `${from}.license` }, to)));
}

/** Asks each list how it treats the file that a rule leaves and the one that it joins, and makes the two agree. */
export const guards: Transform = {
  id: 'repo-checks',
  phase: 'references',
  run(tree: Tree): Proposal[] {
    const flows = flowsOf(tree);
    const flowsBelow = new Map<string, Flow[]>();
    for (const flow of flows) for (const folder of ancestorsOf(flow.to)) append(flowsBelow, folder, flow);
    // The lists are as the run has left them so far, so that their offsets hold.
    const ofRules = [...tree.changes.values()].filter(({ folder }) => folder !== undefined);
    const before = new Overlay(
      tree.files,
      ofRules.map((made) => [made.path, made.before] as const),
    );
    const proposals = (flows.length > 0 ? settingsFiles(tree, flows) : []).flatMap(({ path, tool }) =>
      tool.listsIn(path, tree.files).flatMap((list, at) => {
        const old = (list.dependsOnFiles && tool.listsIn(path, before)[at]) || list;
        const own = flowsBelow.get(list.base) ?? [];
        const shifted = old !== list && shiftedIn([old, list], own, tree);
        const differences = shifted ? [shifted] : differencesIn([old, list], own, tree);
        const read = (files: Files): List | undefined => (files === tree.files ? list : tool.listsIn(path, files)[at]);
        return differences.length > 0 && tree.snapshot.tracking(path) === 'tracked'
          ? checkList(tree, path, read, differences, list)
          : [];
      }),
    );
    // Two lists may share their entries, as those of two nested .gitattributes do.
    const unique = uniqueBy(proposals, (one) => JSON.stringify(one.type === 'change' ? one.edits : one));
    return [...unique, ...missingSidecars(tree, flows)];
  },
};
