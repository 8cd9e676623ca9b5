import type { Draft } from '../src/core/draft.ts';
import type { Problem } from '../src/core/plan.ts';
import { dropPointersToAgents } from '../src/core/pointers/apply.ts';
import type { Transform } from '../src/core/transform.ts';

const BROKEN_IMPORT: Problem = {
  id: 'broken-import',
  transform: 'broken-import',
  found: 'The import of AGENTS.md does not work',
  why: 'Written this way, it loads nothing on some or all versions of Claude Code, and no error is shown.',
  action: 'It becomes the line @AGENTS.md.',
};

/** Imports that miss: `@import AGENTS.md`, `(@AGENTS.md)`, `@AGENTS.md` in `.claude/`, and the like. */
export const brokenImport: Transform = {
  id: 'broken-import',
  start: () => ({ folder: (draft: Draft): void => dropPointersToAgents(draft, 'import', BROKEN_IMPORT) }),
};
