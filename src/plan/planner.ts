import type { Location } from '../base/messages.ts';
import type { PlanOptions } from '../tree/options.ts';
import type { Answers } from '../tree/questions.ts';
import type { Snapshot } from '../tree/snapshot.ts';
import type { Tree } from '../tree/tree.ts';
import { followUpsForFolder, proposalsForFolder, type Step } from './folder-plan.ts';
import { Ledger } from './ledger.ts';
import type { Plan } from './plan.ts';
import type { Proposal, Transform } from './proposal.ts';

/** Why a folder must stay as it is, with the questions whose answer could change that. */
type Block = Step[];

const stepsOf = ({ id }: Transform, proposals: Proposal[] = []): Step[] =>
  proposals.map((proposal) => ({ transform: id, proposal }));

/** Without a flag, only a folder that changes anyway can need more, such as another agent's stub. */
function foldersToFollowUp({ options, scope, snapshot, migrated }: Tree): string[] {
  if (options.strict || options.agents?.length) return scope.folders.filter(scope.isWithinLimits);
  return snapshot.agentPaths.length > 0 ? [...migrated] : [];
}

function planFolders(ledger: Ledger, transforms: readonly Transform[], blocks: ReadonlyMap<string, Block>): void {
  const { tree } = ledger;
  const unlessBlocked = (folder: string, steps: Step[]): Step[] =>
    (steps.some(({ proposal }) => proposal.type === 'change') && blocks.get(folder)) || steps;
  for (const transform of transforms) ledger.admit(stepsOf(transform, transform.checkFirst?.(tree)));
  // A limited run still adds the stub that its own new CLAUDE.md makes necessary.
  for (const folder of tree.scope.folders)
    if (tree.scope.isWithinLimits(folder) || tree.newHiderOf(folder))
      ledger.admitFolder(folder, unlessBlocked(folder, proposalsForFolder(tree, folder, transforms)));
  for (const folder of foldersToFollowUp(tree))
    if (ledger.mayFollowUp(folder))
      ledger.admitFolder(folder, unlessBlocked(folder, followUpsForFolder(tree, folder, transforms)));
}

/** Plans the files around the folders, up to the first transform that adds a folder to `blocks`. False if one did. */
function planSurroundings(ledger: Ledger, transforms: readonly Transform[], blocks: Map<string, Block>): boolean {
  const { tree } = ledger;
  return transforms.every((transform) => {
    const outcome = ledger.admit(stepsOf(transform, transform.check?.(tree)));
    const questions = outcome.filter(({ proposal }) => proposal.type === 'question');
    const known = blocks.size;
    for (const step of outcome)
      for (const folder of step.proposal.type === 'leave' ? step.proposal.folders : [])
        if (tree.migrated.has(folder) && !blocks.has(folder))
          blocks.set(folder, [step, ...questionsAt(step, questions)]);
    return blocks.size === known;
  });
}

/**
 * Decides every change, from data alone. The folders are planned at once, as they seldom need the snapshot's searches;
 * the function that it gives does the rest.
 */
export function beginPlan(
  snapshot: Snapshot,
  options: PlanOptions,
  answers: Answers,
  transforms: readonly Transform[],
  blocks = new Map<string, Block>(),
): () => Plan {
  const ledger = new Ledger(snapshot, options, answers);
  planFolders(ledger, transforms, blocks);
  // Where a folder should have stayed as it was, all that was decided after it is decided again.
  return (): Plan =>
    planSurroundings(ledger, transforms, blocks)
      ? ledger.plan()
      : beginPlan(snapshot, options, answers, transforms, blocks)();
}

function questionsAt({ proposal: cause }: Step, questions: Step[]): Step[] {
  const isThere = ({ path, line }: Location): boolean =>
    cause.type === 'leave' && cause.note.path === path && cause.note.line === line;
  return questions.filter(({ proposal }) => proposal.type === 'question' && proposal.question.places.some(isThere));
}
