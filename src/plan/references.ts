// Follows each reference through a plan, so that none is passed over: it is edited, suggested, listed, held or kept.

import {
  CLAUDE,
  CLAUDE_SPELLINGS,
  claudePathsIn,
  DOT_AGENTS,
  instructionPathsIn,
  isInstructionFile,
  ownerOf,
} from '../agents/claude/files.ts';
import { isMainFile } from '../agents/index.ts';
import { AGENTS } from '../agents/shared.ts';
import { groupBy, uniqueBy } from '../base/collections.ts';
import { textAt, textOf } from '../base/files.ts';
import { type Location, type Note, placeKey } from '../base/messages.ts';
import { ancestorsOf, basename } from '../base/paths.ts';
import { toolsOf } from '../guards/tools/index.ts';
import { namesItself, POLICY } from '../references/policy.ts';
import type { AccountedReference, Action, Reference } from '../references/reference.ts';
import { IMPORT_LINE } from '../syntax/markdown.ts';
import { rulesOf } from '../syntax/rules.ts';
import { folderOfRules } from '../tree/agent-files.ts';
import type { Tree } from '../tree/tree.ts';
import { hold } from './holds.ts';
import { sameLineIn } from './lines.ts';
import { hasLeftDotAgents, moveOf, shareMoved } from './moves.ts';
import type { Plan } from './plan.ts';
import { notice, type Proposal, type Step } from './proposal.ts';

/** A reference, and where its line stands with the changes so far; nowhere if it is gone, or names the file no more. */
export interface Located {
  reference: Reference;
  at: Required<Location> | undefined;
}

/** Equal for a line and that line in another list or folder, or with one of the two names changed. */
const keyOf = (line: string): string =>
  line.replace(/^[\W\d]+|[^\s(<@`]{0,200}\/|(?:AGENTS|CLAUDE)\.md|\ban?\b|\s/gi, '');

/** The lines of a file that have one of some names. */
const linesNaming = (
  names: string[],
  path: string,
  { files }: Tree,
): (Required<Location> & { text: string; key: string })[] => {
  const hasOne = (text: string): boolean => names.some((name) => text.includes(name));
  const whole = textOf(files.entry(path)) ?? '';
  return (hasOne(whole) ? whole.split('\n') : []).flatMap((text, at) =>
    hasOne(text) ? { path, line: at + 1, text, key: keyOf(text) } : [],
  );
};

/** The name by which a line is found again; empty if it has none, as where it only covers the file with a pattern. */
function nameIn({ text, targets }: Reference): string {
  const names = [CLAUDE, DOT_AGENTS, ...CLAUDE_SPELLINGS, ...targets.map(basename)].filter((name) =>
    text.includes(name),
  );
  return names.find((one) => one !== AGENTS) ?? names[0] ?? '';
}

export function locate(references: readonly Reference[], tree: Tree): Located[] {
  return [...groupBy(references, ({ path }) => path)].flatMap(([path, own]): Located[] => {
    if (!tree.changes.has(path)) return own.map((reference) => ({ reference, at: { path, line: reference.line } }));
    const folder = folderOfRules(tree, path);
    const homes = folder === undefined ? [path] : [path, ...instructionPathsIn(folder, tree.files)];
    const lines = [...new Set(homes)].flatMap((home) =>
      tree.files.entry(home)?.kind === 'file' ? linesNaming([...new Set(own.map(nameIn))], home, tree) : [],
    );
    const taken = new Set<object>();
    return own.map((reference) => {
      const { text } = reference;
      const key = keyOf(text);
      const name = nameIn(reference);
      const naming = lines.filter(
        (line) => line.text.includes(name) && (line.key !== '' || line.text.trim() === text.trim()),
      );
      const equal = naming.filter((line) => line.key === key);
      // A sentence may have been taken out of the line, or an entry added to it.
      const found =
        equal.find((line) => !taken.has(line)) ??
        equal[0] ??
        naming.find(
          (line) =>
            name !== '' &&
            key !== '' &&
            line.key !== '' &&
            !own.some((other) => keyOf(other.text) === line.key) &&
            (key.includes(line.key) || line.key.includes(key)),
        );
      if (found) taken.add(found);
      return { reference, at: found && { path: found.path, line: found.line } };
    });
  });
}

/** A `.claude/AGENTS.md` that loses its rules must not be taken for the AGENTS.md that gains them. */
const nameOf = (target: string, tree: Tree): string => (hasLeftDotAgents(tree, target) ? DOT_AGENTS : basename(target));

/** The targets of a reference about which the plan changes something that the reference depends on. */
export function affectedBy({ reference, at }: Located, tree: Tree): string[] {
  const { use, targets, text } = reference;
  const anchors = [...text.matchAll(/\.md#([^\s)>]+)/g)].map(([, anchor = '']) => anchor.toLowerCase());
  return targets.filter((target) => {
    const made = tree.changes.get(target);
    if (made?.folder === undefined) return use === 'describes-link' && tree.migrated.has(ownerOf(target));
    const isShared = nameOf(target, tree) === AGENTS && isMainFile(target);
    if (use === 'ships' && isShared) return gainsRules(tree, target);
    if (POLICY[use].when === 'changed')
      return use !== 'ships' || made.before !== undefined || reference.by === 'home-install';
    // A line that stays below the import, or a link to a section that does, is still true.
    const staysTrue =
      at?.path === target ||
      (made.after && target.endsWith(DOT_AGENTS) && isInstructionFile(reference.path) && IMPORT_LINE.test(text)) ||
      (anchors.length > 0 && anchors.every((one) => moveOf(tree, target)?.homeOf(one) === target));
    return !staysTrue && (shareMoved(tree, target) !== 'none' || (!isShared && !made.after));
  });
}

function gainsRules({ before, files }: Tree, path: string): boolean {
  return rulesOf(textAt(files, path) ?? '').length > rulesOf(textAt(before, path) ?? '').length;
}

/** Where the nearest CLAUDE.md stays as it is, the bare name may still mean one above it, whose rules have moved. */
function mayMeanMovedAbove({ path, text, targets: [nearest] }: Reference, tree: Tree): boolean {
  const isBare = /(?<![\w/\\])CLAUDE\.md/.test(text.replace(/^# .*/, ''));
  if (!nearest || !isBare || basename(nearest) !== CLAUDE || moveOf(tree, nearest)) return false;
  return ancestorsOf(path)
    .flatMap(claudePathsIn)
    .some((outer) => shareMoved(tree, outer) !== 'none');
}

/** A line can go stale although none of its targets has lost a rule. */
function doubtAbout({ reference, at }: Located, isOnlyListed: boolean, tree: Tree): Note | undefined {
  const { path, text, targets } = reference;
  if (!at) return undefined;
  // "AGENTS.md has the rules for Codex" was said of another file, and now stands in that file.
  if (at.path !== path && targets.includes(at.path) && !textAt(tree.before, at.path)?.includes(text.trim()))
    return namesItself(at, text);
  return isOnlyListed && mayMeanMovedAbove(reference, tree) ? POLICY.unknown.note(at, CLAUDE, text) : undefined;
}

/** What the policy wants for the references that no transform has edited, or said something of in `spokenOf`. */
export function policySteps(references: readonly Reference[], tree: Tree, spokenOf: ReadonlySet<string>): Step[] {
  const order = Object.keys(POLICY);
  const proposals = locate(references, tree)
    .sort((a, b) => order.indexOf(a.reference.use) - order.indexOf(b.reference.use))
    .flatMap((located): Proposal[] => {
      const { reference, at } = located;
      const { follows, note } = POLICY[reference.use];
      const isSettled = at ? spokenOf.has(placeKey(at)) && follows !== 'hold' : follows !== 'hold';
      if (isSettled || follows === 'keep' || follows === 'evaluate') return [];
      const isOnlyListed = follows === 'list' || follows === 'suggest';
      const affected = affectedBy(located, tree);
      if (!affected[0]) {
        const doubt = doubtAbout(located, isOnlyListed, tree);
        return doubt ? [notice(doubt)] : [];
      }
      // A file that is held because of its own text keeps its lines.
      const place = follows === 'hold' && affected.includes(reference.path) ? reference : (at ?? reference);
      const said = (reference.note ?? note)(place, nameOf(affected[0], tree), reference.text);
      if (isOnlyListed) return [notice(said)];
      const held = affected.map((target) => (isMainFile(target) ? ownerOf(target) : target));
      return hold(tree, said, reference.text.trim(), held);
    });
  return proposals.map((proposal) => ({ transform: 'repo-checks', proposal }));
}

/** What became of each reference, going by the notes and findings of a finished plan. */
export function accountFor(
  references: readonly Reference[],
  plan: Omit<Plan, 'references'>,
  tree: Tree,
): AccountedReference[] {
  const ofList = plan.findings.filter(({ words }) => words.kind === 'list');
  const twinned = new Set(ofList.map(placeKey));
  const actions = new Map<string, Action>([
    ...plan.notices.map((note) => [placeKey(note), note.kind === 'suggestion' ? 'suggested' : 'listed'] as const),
    ...plan.leftForYou.map((note) => [placeKey(note), 'held'] as const),
  ]);
  const known = locate(references, tree).map(({ reference: { path, line, use, by }, at }): AccountedReference => {
    const action = at && !twinned.has(placeKey({ path, line })) ? (actions.get(placeKey(at)) ?? 'kept') : 'edited';
    return { path, line, use, by, action };
  });
  // A list can cover a file without naming it, as `CLAUDE*` does.
  const notes = [...plan.leftForYou, ...plan.notices].filter(({ kind }) => kind === 'list');
  const covering = [
    ...ofList.map((finding) => ({ ...finding, action: 'edited' as const })),
    ...notes.map((note) => ({
      ...sameLineIn(note, tree.files, tree.before),
      action: actions.get(placeKey(note)) ?? 'listed',
    })),
  ].map(
    ({ path, line = 1, action }): AccountedReference => ({
      path,
      line,
      use: 'guards',
      by: toolsOf(path)[0]?.id ?? 'list',
      action,
    }),
  );
  return uniqueBy([...known, ...covering], placeKey);
}
