import type { OtherAgent } from '../src/agents/agent.ts';
import type { AgentFile } from '../src/agents/index.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { type Files, fileWith, Overlay } from '../src/base/files.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { EditSet } from '../src/plan/edits.ts';
import { objectionTo } from '../src/plan/merging/agent-sources.ts';
import { notesOnHeldText } from '../src/plan/merging/driver.ts';
import { isEmptied, type Join, type Joined, join, needsStub } from '../src/plan/merging/join.ts';
import { change, leave, notice, type Proposal, type Transform, written } from '../src/plan/proposal.ts';
import { projectNameOf } from '../src/prose/headings.ts';
import { removePointers } from '../src/prose/pointers.ts';
import { wordsOfRules } from '../src/syntax/rules.ts';
import { listed, quoted } from '../src/syntax/text.ts';
import { accepts } from '../src/tree/accepted.ts';
import { agentFilesOf, agentsInUse, isAlwaysSent, isChosen } from '../src/tree/agent-files.ts';
import { type Folder, parsing } from '../src/tree/folder.ts';
import type { Tree } from '../src/tree/tree.ts';
import { settingChanges } from './agent-routes.ts';

const messages = {
  ownRules: findingMessage('agent-rules', {
    found: "Another agent's file has rules of its own",
    why: 'The agents that read AGENTS.md miss them.',
    action: 'They are merged into AGENTS.md.',
    done: "Merged the rules of other agents' files into AGENTS.md",
  }),
  repeats: findingMessage('agent-copy', {
    found: "Another agent's file repeats AGENTS.md, or leads to it",
    why: 'A copy drifts, a sentence loads nothing, and a link is one word on Windows.',
    action: 'That agent gets AGENTS.md itself.',
    done: "Replaced other agents' copies, links and pointers by AGENTS.md itself",
  }),
  conflict: noteMessage('conflict', (why: string) => ({
    reason: `${why} This version stays in its own file.`,
    remedy: 'Its agent reads both versions: delete the wrong one.',
  })),
  agentText: noteMessage('agent-text', (agent: string, blocks: string) => ({
    reason: `${blocks} stays here, as that text is for ${agent} alone, or is about the instruction files.`,
    remedy: 'If other agents need it too, move it to AGENTS.md.',
  })),
  wordyPointer: noteMessage('agent-text', () => ({
    reason: 'It only speaks of where the rules are, but says more than a plain pointer, so it stays.',
    remedy: 'Delete it if nothing in it is a rule.',
  })),
  wouldMiss: noteMessage('would-hide', (agent: string, other: string) => ({
    reason: `It is not merged, because ${agent} would then read ${other} and not AGENTS.md.`,
    remedy: `\`migrate-agents-md doctor --client all\` shows what hides AGENTS.md from ${agent}. If that is another agent's file, merge them all with --agents all.`,
  })),
  leftWithout: noteMessage('needs-own-file', (products: string) => ({
    reason: `${products} read only this file, and not AGENTS.md, so they no longer get the rules that moved.`,
    remedy: 'If the team relies on them, migrate without this agent; `migrate-agents-md undo` takes a run back.',
  })),
};

/** The paths, as the agent names them, of what it reads at the root. */
function readAtRoot(tree: Tree, { model }: OtherAgent, files: Files): { path: string; isShared: boolean }[] {
  const { root } = tree.snapshot;
  const shared = tree.absolute(tree.follow(AGENTS, files).path);
  return model
    .load(tree.mounted(files), { cwd: root }, [])
    .loaded.map(({ path, realPath }) => ({ path: path.slice(child(root, '').length), isShared: realPath === shared }));
}

/** A strict run also takes in a copy that has fallen behind, where it is all that its agent reads. */
function isBehind({ path, agent, folder }: AgentFile, sharedText: string, tree: Tree): boolean {
  const own = new Set(wordsOfRules(tree.text(path) ?? ''));
  const shared = wordsOfRules(sharedText);
  const readsShared =
    folder === '.' ? readAtRoot(tree, agent, tree.files).some(({ isShared }) => isShared) : !needsStub(tree, { agent });
  return !readsShared && shared.some((rule) => own.has(rule)) && shared.some((rule) => !own.has(rule));
}

/** Why text that is not for all agents stays in a file that the user asked to merge. */
function ownTextNotes({ file, merged, isWordyPointer }: Joined, tree: Tree): Proposal[] {
  if (!isChosen(tree, file.agent)) return [];
  if (isWordyPointer) return [notice(messages.wordyPointer(file))];
  const openings = merged.agentOnly.map(({ text }) => quoted(text.replace(/^[\s#>-]+/, ''), 40));
  return openings.length > 0 ? [notice(messages.agentText(file, file.agent.name, listed(openings, 3)))] : [];
}

function proposalsOfFile(joined: Joined, { shared }: Join, tree: Tree): Proposal[] {
  const { file, text, hasOwnRules, said } = joined;
  const { path, agent } = file;
  const notes = [
    ...notesOnHeldText(joined, { tree, folder: file.folder, shared }).map(notice),
    ...ownTextNotes(joined, tree),
    ...said,
  ];
  if (text !== undefined && text === tree.text(path)) return notes;
  const finding = (hasOwnRules ? messages.ownRules : messages.repeats)({ path });
  const notices = agent.leftWithout ? [messages.leftWithout({ path }, agent.leftWithout)] : [];
  return [change(finding, [{ path, entry: text === undefined ? undefined : fileWith(text) }], { notices }), ...notes];
}

/** Claude Code gets the rules of a file that has given them all up through AGENTS.md, so its own way there goes. */
function claudesPointers(folder: Folder, tree: Tree, { files, shared }: Join): Proposal[] {
  const emptied = files.filter(isEmptied).map(({ file }) => file.path);
  const links = folder.claudePaths.filter(
    (path) => tree.files.entry(path)?.kind === 'link' && emptied.includes(tree.follow(path, tree.files).path),
  );
  return [
    ...(folder.shared.length === 0 ? links.map((path) => change(undefined, [written(path, '')])) : []),
    ...folder.claudeFiles.flatMap((file) => {
      const projectName = projectNameOf(folder.path, shared.text);
      const context = { folder: folder.path, source: file.path, targets: emptied, projectName };
      const { text } = parsing(file.path, () => removePointers(file.text, context));
      return text === file.text ? [] : change(undefined, [written(file.path, text)]);
    }),
  ];
}

function proposalsOf(folder: Folder, tree: Tree, result: Join): Proposal[] {
  const { shared, files } = result;
  if (shared.text.trim() === '') return files.flatMap((file) => ownTextNotes(file, tree));
  const isSame = shared.linksTo !== undefined || shared.text === tree.text(shared.path);
  const own = files.flatMap((file) => proposalsOfFile(file, result, tree));
  const isChanged = own.some(({ type }) => type === 'change');
  return [
    ...(isSame || !isChanged ? [] : [change(undefined, [written(shared.path, shared.text)])]),
    ...own,
    ...(isChanged ? claudesPointers(folder, tree, result) : []),
    ...(folder.path === '.' ? settingChanges(tree, files) : []),
  ];
}

/** Some agents take the first file of a list. One that read a file before must read AGENTS.md once that file changes. */
function harmOf(tree: Tree, proposals: Proposal[]): { path: string; agent: string; instead: string } | undefined {
  const entries = new EditSet(tree.files).results(proposals.flatMap((one) => (one.type === 'change' ? one.edits : [])));
  for (const agent of agentsInUse(tree)) {
    const after = readAtRoot(tree, agent, new Overlay(tree.files, entries));
    const lost = readAtRoot(tree, agent, tree.files).find(({ path }) => entries.has(path) && path !== AGENTS);
    if (!lost || after.some(({ isShared }) => isShared)) continue;
    const instead = after[0]?.path === lost.path ? 'only what has to stay in it' : (after[0]?.path ?? 'nothing');
    return { path: lost.path, agent: agent.name, instead };
  }
  return undefined;
}

function mergeAgentFiles(folder: Folder, tree: Tree): Proposal[] {
  const isDue = ({ path, agent }: AgentFile): boolean =>
    isChosen(tree, agent) ||
    (Boolean(tree.options.strict) && tree.text(path) !== undefined && !accepts(tree.before, path, 'other-agent'));
  const due = (agentFilesOf(tree).get(folder.path) ?? []).filter(
    (file) => isDue(file) && !tree.held.has(file.path) && isAlwaysSent(tree.snapshot, file),
  );
  const objections = new Map(due.map((file) => [file, objectionTo(file, due, folder, tree)]));
  const left = [...objections].flatMap(([{ agent }, note]) =>
    note ? (isChosen(tree, agent) ? leave : notice)(note) : [],
  );
  let files = due.filter((file) => !objections.get(file));
  if (files.length === 0 && (folder.path !== '.' || !tree.options.agents?.length)) return left;
  for (;;) {
    const result = join(folder, tree, files, messages.conflict);
    const fine = result.files
      .filter(
        ({ file, hasOwnRules }) =>
          !isChosen(tree, file.agent) && !hasOwnRules && !isBehind(file, result.shared.text, tree),
      )
      .map(({ file }) => file.path);
    const proposals = proposalsOf(folder, tree, result);
    const harm = folder.path === '.' && fine.length === 0 ? harmOf(tree, proposals) : undefined;
    const others = files.filter(({ path }) => !fine.includes(path) && path !== harm?.path);
    if (others.length === files.length) return [...left, ...proposals];
    if (harm) left.push((tree.options.strict ? notice : leave)(messages.wouldMiss(harm, harm.agent, harm.instead)));
    files = others;
  }
}

/** Merges the files of the agents that --agents names. What only one agent can use stays in its file. */
export const agentFiles: Transform = { id: 'agent-files', phase: 'other-files', run: mergeAgentFiles };
