import type { Transform } from '../src/plan/proposal.ts';
import { agentFiles } from './agent-files.ts';
import { agentStubs } from './agent-routes.ts';
import { brokenImport } from './broken-import.ts';
import { clientNotes } from './client-notes.ts';
import { contextHook } from './context-hook.ts';
import { dangling } from './dangling.ts';
import { docLink } from './doc-link.ts';
import { dotAgents, remainingDotAgents } from './dot-agents.ts';
import { codexLimit, repeatedRules, startFolder } from './drift.ts';
import { guards } from './guards.ts';
import { mention } from './mention.ts';
import { merge } from './merge.ts';
import { movedLines } from './moved-lines.ts';
import { hiddenByStub, nestedStub } from './nested-stub.ts';
import { ownRoles } from './own-roles.ts';
import { prosePointer, remainingPointer } from './prose-pointer.ts';
import { skills } from './skills.ts';
import { staleSentences } from './stale-sentences.ts';
import { stubHeader } from './stub-header.ts';
import { symlink } from './symlink.ts';
import { syncScript } from './sync-script.ts';

/** In the order in which they run. Those that share an id are switched on and off together. */
export const transforms: readonly Transform[] = [
  dangling,

  symlink,
  brokenImport,
  prosePointer,
  dotAgents,
  merge,
  nestedStub,
  startFolder,

  agentFiles,
  agentStubs,
  repeatedRules,

  remainingPointer,
  remainingDotAgents,
  hiddenByStub,
  ownRoles,
  codexLimit,
  syncScript,
  contextHook,
  docLink,
  staleSentences,
  movedLines,
  mention,
  guards,
  stubHeader,
  clientNotes,
  skills,
];

/** The names that --only and --skip take. */
export const TRANSFORM_IDS: string[] = [...new Set(transforms.map(({ id }) => id))];
