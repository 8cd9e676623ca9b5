import { CLAUDE, ownerOf } from '../../src/agents/claude/files.ts';
import { noteMessage } from '../../src/base/messages.ts';
import { basename } from '../../src/base/paths.ts';
import { leave, type Proposal } from '../../src/plan/proposal.ts';
import { handoutsIn } from '../../src/tooling/handouts.ts';
import type { Tree } from '../../src/tree/tree.ts';
import { isOwnProject } from './product.ts';

export const handoutMessages = {
  handedOut: noteMessage('copied', () => ({
    reason: 'This has its readers copy CLAUDE.md to their own projects, and they would get only the stub.',
    remedy: 'Have them copy AGENTS.md too, then run this again.',
  })),
};

const GUIDE = /(?:^|\/)(?:readme|install|setup|usage|quick-?start|getting[-_]started)[^/]*\.mdx?$/i;

/** A CLAUDE.md that the guides hand out is the repository's product. */
export function checkHandouts(tree: Tree): Proposal[] {
  if (tree.migrated.size === 0) return [];
  const name = basename(tree.snapshot.root);
  return tree.snapshot.mentions
    .filter((guide) => GUIDE.test(guide) && tree.text(guide)?.includes(CLAUDE) && !tree.scope.isPayloadFile(guide))
    .flatMap((guide) =>
      handoutsIn(tree.text(guide) ?? '', name)
        .filter(({ path, project }) => tree.changes.get(path)?.before && (!project || isOwnProject(tree, project)))
        .map(({ path, line }) => leave(handoutMessages.handedOut({ path: guide, line }), [ownerOf(path)])),
    );
}
