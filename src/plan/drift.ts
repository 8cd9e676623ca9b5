import { claudePathsIn } from '../agents/claude/files.ts';
import { uniqueBy } from '../base/collections.ts';
import { textOf } from '../base/files.ts';
import { accepts, type DriftKind } from '../tree/accepted.ts';
import { cutChainsOf } from './misses.ts';
import type { Planned, PlannedFinding } from './plan.ts';
import { type Drift, remainingDrift } from './remaining-drift.ts';

const KIND_OF_FINDING: Record<string, DriftKind> = {
  'dangling-link': 'dangling',
  'dangling-import': 'dangling',
  'start-folder': 'start-folder',
  'repeated-rules': 'twice',
  'past-codex-limit': 'codex-limit',
  'agent-rules': 'other-agent',
  'dot-claude-rules': 'other-agent',
  'agent-copy': 'other-agent',
  'agent-misses': 'other-agent',
};

function ofFinding(
  { path, line, words, transform, folder = '.' }: PlannedFinding,
  { plan: { accounts }, tree }: Planned,
): Drift {
  const fates = (accounts.get(folder)?.fates ?? []).filter(({ from, isHeading }) => from.path === path && !isHeading);
  const first = fates.find(({ kind }) => kind === 'moved') ?? fates.find(({ kind }) => kind === 'duplicate');
  const at = {
    path,
    line: line ?? (words.kind === 'start-folder' ? 1 : (first?.from.line ?? 1)),
    mendedBy: 'run',
  } as const;
  // The command takes the link or import out, which is not always what its reader wants.
  if (KIND_OF_FINDING[words.kind] === 'dangling')
    return { ...at, kind: 'dangling', message: `${words.found}. ${words.action}` };
  const importsRules = (file: string): boolean => /^\uFEFF?@\S*AGENTS\.md/m.test(textOf(tree.before.entry(file)) ?? '');
  if (transform !== 'merge' || ![path, ...claudePathsIn(folder)].some(importsRules))
    return { ...at, kind: KIND_OF_FINDING[words.kind] ?? 'not-migrated', message: `${words.found}.` };
  return words.kind === 'copy'
    ? { ...at, kind: 'twice', message: 'Text below the import repeats AGENTS.md, so Claude Code gets it twice.' }
    : { ...at, kind: 'below-import', message: 'Rules below the import miss the agents that read only AGENTS.md.' };
}

/** A chain that only the run's own merge would take past the limit is no finding yet. */
function asTheFilesAre({ plan: { findings }, tree }: Planned): PlannedFinding[] {
  const isCut = ({ words }: PlannedFinding): boolean => words.kind === 'past-codex-limit';
  const cutLines = new Map(
    findings.some(isCut) ? cutChainsOf(tree, tree.before).map(({ path, line }) => [path, line]) : [],
  );
  return findings.flatMap((finding) => {
    if (!isCut(finding)) return finding;
    return cutLines.has(finding.path) ? { ...finding, line: cutLines.get(finding.path) } : [];
  });
}

/** All the drift that a strict plan has met and that the team has not accepted. */
export function driftOf(planned: Planned): Drift[] {
  const remaining = remainingDrift(planned).filter(({ path, kind }) => !accepts(planned.tree.before, path, kind));
  const all = [...asTheFilesAre(planned).map((finding) => ofFinding(finding, planned)), ...remaining];
  return uniqueBy(all, ({ kind, path, line, message }) => `${kind} ${path} ${line} ${message}`);
}
