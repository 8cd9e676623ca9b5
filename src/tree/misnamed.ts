import { CLAUDE, isInstructionFile, isRulesFile, ownerOf } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { basename } from '../base/paths.ts';
import { isManifest } from './file-kinds.ts';
import type { Tree } from './tree.ts';

/** `docs/agents.md` is a doc; beside a manifest or an instruction file, such a name was meant for an agent. */
export function misnamedFiles({ snapshot, scope, files }: Tree): { path: string; name: string }[] {
  return snapshot.paths.flatMap((path) => {
    if (isInstructionFile(path) || isRulesFile(path)) return [];
    const name = [AGENTS, CLAUDE].find((proper) => proper.toLowerCase() === basename(path).toLowerCase());
    if (!name) return [];
    const folder = ownerOf(path);
    const isDocs = /(?:^|\/)(?:docs?|website|content)(?:\/|$)/.test(folder);
    const isHome = folder === '.' || scope.hasRules(folder) || (!isDocs && files.list(folder).some(isManifest));
    return isHome && !scope.isPayload(folder) && scope.isWithinLimits(folder) ? { path, name } : [];
  });
}
