import type { OtherAgent } from '../agents/agent.ts';
import { CLAUDE, isInstructionFile, isRulesFile, ownerOf } from '../agents/claude/files.ts';
import { isSwitchedOff } from '../agents/documented.ts';
import { extensionPromptsIn } from '../agents/gemini/extension.ts';
import { type AgentFile, agentFileAt, otherAgents } from '../agents/index.ts';
import { namedFiles } from '../agents/named-files.ts';
import { AGENTS } from '../agents/shared.ts';
import { groupBy, oncePer } from '../base/collections.ts';
import { textAt } from '../base/files.ts';
import { child, isOutside } from '../base/paths.ts';
import { frontMatterOf } from '../syntax/markdown.ts';
import type { PlanOptions } from './options.ts';
import { rolePromptLine } from './roles.ts';
import type { Snapshot } from './snapshot.ts';
import type { Tree } from './tree.ts';

/** The files that are an agent's own because its setting names them. */
function namedBy(agent: OtherAgent, { files }: Snapshot): AgentFile[] {
  const { setting } = agent;
  const paths = setting?.ownsFile ? namedFiles(files, '.', setting).map(({ path }) => path) : [];
  return [...new Set(paths)]
    .filter(
      (path) => setting?.ownsFile?.test(path) && !isOutside(path) && !isInstructionFile(path) && !agentFileAt(path),
    )
    .map((path) => ({ path, folder: '.', agent, place: { path } }));
}

/** In the order of the agents, and payload among them. */
const allAgentFiles = oncePer((snapshot: Snapshot): AgentFile[] =>
  [
    ...snapshot.agentPaths.flatMap((path) => agentFileAt(path) ?? []),
    ...otherAgents.flatMap((agent) => namedBy(agent, snapshot)),
  ]
    .filter(({ path }) => (snapshot.files.entry(path)?.kind ?? 'folder') !== 'folder')
    .sort((a, b) => otherAgents.indexOf(a.agent) - otherAgents.indexOf(b.agent)),
);

/** The other agents' files that are not payload, by the folder whose rules they hold. */
export const agentFilesOf = oncePer(
  ({ snapshot, scope }: Tree): Map<string, AgentFile[]> =>
    groupBy(
      allAgentFiles(snapshot).filter(({ folder }) => !scope.isPayload(folder)),
      ({ folder }) => folder,
    ),
);

const byPath = oncePer(
  (tree: Tree) => new Map([...agentFilesOf(tree).values()].flat().map((file) => [file.path, file])),
);

/** The agent's file at a path, whether it is there or would be new. */
export function agentFileIn(tree: Tree, path: string): AgentFile | undefined {
  return byPath(tree).get(path) ?? agentFileAt(path);
}

/** Whether a file's front matter turns its rules off. */
export function isOff({ files }: Snapshot, { path }: AgentFile): boolean {
  return isSwitchedOff(frontMatterOf(textAt(files, path) ?? ''));
}

/** AGENTS.md cannot say when a rule applies, so the other files are never merged. */
export function isAlwaysSent(snapshot: Snapshot, file: AgentFile): boolean {
  if (isOff(snapshot, file)) return false;
  const { path, place } = file;
  const text = textAt(snapshot.files, path);
  return !place.ending && text === undefined ? true : (place.alwaysApplies?.(frontMatterOf(text ?? '')) ?? true);
}

/** The line that makes a subfolder's file the prompt of one role, unless the user says that the folder holds rules. */
export function roleLineOf({ before, scope }: Tree, { path, folder, place }: AgentFile): number | undefined {
  const mayBeRole = folder !== '.' && !place.ending && !scope.isRequestedPayload(folder);
  const text = (mayBeRole && textAt(before, path)) || '';
  const isCopyOfRules = [AGENTS, CLAUDE].some((name) => textAt(before, child(folder, name)) === text);
  return isCopyOfRules ? undefined : rolePromptLine(path, text);
}

/** A prompt for a role, or for the users of an extension, is no sign that anyone works here with its agent. */
export function isPrompt(tree: Tree, file: AgentFile): boolean {
  return roleLineOf(tree, file) !== undefined || extensionPromptsIn(tree.before, file.folder).includes(file.path);
}

/** The other agents that a repository shows signs of, or that the user has named. */
export const agentsInUse = oncePer((tree: Tree): OtherAgent[] => {
  const files = [...byPath(tree).values()];
  return otherAgents.filter(
    (agent) =>
      files.some((file) => file.agent === agent && !isPrompt(tree, file)) ||
      tree.options.agents?.includes(agent.id) ||
      [...(agent.signs ?? []), ...agent.settings.map(({ path }) => path)].some((path) => tree.before.entry(path)),
  );
});

/** A folder whose only rules are in a file that is to be merged counts as one with an AGENTS.md. */
export function withJoiningFolders(snapshot: Snapshot, { agents = [], strict }: PlanOptions): Snapshot {
  const joining = (strict || agents.length > 0 ? allAgentFiles(snapshot) : [])
    .filter((file) => (strict || agents.includes(file.agent.id)) && isAlwaysSent(snapshot, file))
    .map(({ folder }) => child(folder, AGENTS));
  return joining.length > 0 ? { ...snapshot, paths: [...new Set([...snapshot.paths, ...joining])] } : snapshot;
}

/** The folder whose rules a file holds, for any agent; undefined for a file without rules. */
export function folderOfRules(tree: Tree, path: string): string | undefined {
  if (isRulesFile(path)) return ownerOf(path);
  // Junie's .junie/AGENTS.md holds the rules of the root.
  return agentFileIn(tree, path)?.folder ?? (isInstructionFile(path) ? ownerOf(path) : undefined);
}

/** Whether --agents names an agent. */
export function isChosen({ options }: Tree, { id }: OtherAgent): boolean {
  return options.agents?.includes(id) ?? false;
}
