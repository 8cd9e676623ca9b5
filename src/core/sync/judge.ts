import { AGENTS, basename, CLAUDE, ownerOf } from '../paths.ts';
import { type Act, type Callee, type Copy, combinedRole, type Judge, type Role } from '../scripts/acts.ts';
import { isInstructionFile, UNKNOWN } from '../scripts/values.ts';

/** Whether a command makes one of a folder's instruction files a copy of, or a link to, another. */
export function isSync({ from, to, isPlain }: Copy): boolean {
  return isPlain && from !== to && isInstructionFile(from) && isInstructionFile(to) && ownerOf(from) === ownerOf(to);
}

export function calleeKey(callee: Callee): string {
  return callee.kind === 'file' ? `file ${callee.path}` : `${callee.kind} ${callee.folder} ${callee.name}`;
}

const ANNOUNCES = /\b(?:sync\w*|(?:sym)?link\w*|cop(?:y|ie)\w*|mirror\w*|up.to.date|done)\b/i;

export interface SyncQuestions {
  /** Whether a folder, or all that a pattern stands for, has no more need of syncing. */
  isSettled(folder: string): boolean;
  isGone(callee: Callee): boolean;
}

/** Targets are the commands that sync a settled folder, and the calls of scripts and tasks that did only that. */
export function syncJudge({ isSettled, isGone }: SyncQuestions): Judge {
  const roleOf = (act: Act): Role => {
    switch (act.kind) {
      case 'copy':
        return isSync(act.copy) && !act.copy.to.includes(UNKNOWN) && isSettled(ownerOf(act.copy.to))
          ? 'target'
          : 'other';
      case 'call':
        return isGone(act.callee) ? 'target' : 'other';
      case 'remove':
      case 'stage':
        return act.paths.every((path) => isSettled(ownerOf(path))) ? 'label' : 'other';
      case 'output':
      case 'message': {
        const isOurs =
          [AGENTS, CLAUDE].some((name) => act.value.includes(name)) || ANNOUNCES.test(act.value.slice(0, 80));
        return isOurs && !/\uE002/.test(act.value)
          ? 'label'
          : act.kind === 'message' || act.value.trim() === ''
            ? 'inert'
            : 'other';
      }
      case 'test':
      case 'link-test':
      case 'compare':
        return 'inert';
      default:
        return act.kind === 'other' ? 'other' : 'flow';
    }
  };
  return (acts: Act[]): Role => combinedRole(acts.map(roleOf));
}

export function isOtherAgentsFile(path: string): boolean {
  return (
    /^(?:GEMINI\.md|QWEN\.md|WARP\.md|AGENT\.md|CONVENTIONS\.md|copilot-instructions\.md|\.(?:cursor|windsurf|cline|roo)?rules|\.goosehints)$/.test(
      basename(path),
    ) ||
    /(?:^|\/)\.(?:(?:cursor|windsurf|roo|trae|amazonq)\/rules|junie|kiro\/steering|clinerules|github\/instructions)\//.test(
      path,
    )
  );
}
