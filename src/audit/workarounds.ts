// By its words alone, "Review AGENTS.md every quarter." passes for a pointer. So a sentence must also have a shape.

import { CLAUDE, claudePathsIn, sharedPathsIn } from '../agents/claude/files.ts';
import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import { lettersOf } from '../plan/verifier/answers.ts';
import type { Statement } from '../plan/verifier/statements.ts';
import { statementsOf } from '../plan/verifier/statements.ts';
import { statementIn } from '../prose/arrangement.ts';
import { pointerIn } from '../prose/pointers.ts';
import { removeSentences } from '../prose/removal.ts';
import { parsing } from '../tree/folder.ts';

const NEVER = /(?!)/;

/** Gives a test for the sentences of a folder's old blocks, as the verifier has read them. */
export function shapeTest(folder: string, ownFiles: string[]): (source: Statement, sentence: string) => boolean {
  const targets = [...sharedPathsIn(folder), ...claudePathsIn(folder), ...ownFiles];
  const hasShape = (source: string, sentence: string): boolean =>
    pointerIn(sentence, { folder, source, targets }, true) !== undefined ||
    (['link', 'twins', 'upkeep'] as const).some((meaning) =>
      [AGENTS, CLAUDE].some((link) => statementIn(sentence, meaning, { folder, source, link, isInRules: true })),
    );
  const shapedIn = memoize(({ path, block }: Statement): Set<string> => {
    const goes = (sentence: string): { leans: RegExp } | undefined =>
      hasShape(path, sentence) ? { leans: NEVER } : undefined;
    const test = { mention: /\S/, goes, isFrame: () => false };
    const sentences = parsing(path, () => removeSentences(block.text.trimStart(), test).sentences);
    return new Set(['', ...sentences.flatMap(({ text }) => statementsOf(path, text)).map(({ key }) => lettersOf(key))]);
  });
  return (source: Statement, sentence: string): boolean => shapedIn(source).has(lettersOf(sentence));
}
