// What the user has agreed to. It is worked out from the questions as they were shown, and the answers as they were given.
import { type Question, questionOf } from '../../tree/questions.ts';
import type { Tree } from '../../tree/tree.ts';
import { statementsOf } from './statements.ts';

export interface Agreed {
  /** The keys of the blocks that an answer gave up, and of those that the user wrote. */
  givenUp: Set<string>;
  written: Set<string>;
  /** The letters of the sentences that an accepted suggestion removes, and of those in which it renames the file. */
  removed: Set<string>;
  renamed: string[];
}

/** Equal for a sentence as it was shown and as it stood in its old file, where its links may have been others. */
export function lettersOf(text: string): string {
  return text
    .normalize()
    .replace(/\]\([^()]*\)|@\S*|(?<![\w./-])[\w./-]*(?:AGENTS|CLAUDE)\.md/g, '')
    .replace(/\ban\b/gi, (article) => article.charAt(0))
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** A nested bullet is shown with its indentation, which by itself would make it code. */
function keysOf(text: string): string[] {
  const indent = /^[ \t]*(?=[-*+] )/.exec(text)?.[0] ?? '';
  return statementsOf('', text.replace(new RegExp(`^${indent}`, 'gm'), '')).map(({ key }) => key);
}

/** Which of the two texts of each pair a choice gives up. */
const GIVES_UP: Record<string, number[]> = { agents: [1], claude: [0], edit: [0, 1] };

export function agreedIn(tree: Tree, questions: readonly Question[]): Agreed {
  const agreed: Agreed = { givenUp: new Set(), written: new Set(), removed: new Set(), renamed: [] };
  for (const question of questions) {
    const { id, kind, texts, places } = question;
    const { choice, text } = tree.answerTo(question);
    if (!places[0] || questionOf(kind, places[0], texts).id !== id) continue;
    if (choice === 'edit') for (const key of keysOf(text ?? '')) agreed.written.add(key);
    texts.forEach((shown, at) => {
      if (GIVES_UP[choice]?.includes(at % 2)) for (const key of keysOf(shown)) agreed.givenUp.add(key);
      if (kind !== 'suggestion' || choice !== 'yes' || at % 2 === 1) return;
      if (texts[at + 1] === '') agreed.removed.add(lettersOf(shown));
      else agreed.renamed.push(lettersOf(shown));
    });
  }
  return agreed;
}
