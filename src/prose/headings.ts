import { type Block, headingText } from '../syntax/markdown.ts';
import { withoutBom } from '../syntax/text.ts';
import { hasDocumentNoun, isLabel } from './labels.ts';
import { shapedAs } from './shapes/index.ts';
import { soundsLikeRule } from './wording.ts';

/** A name in capitals, and after a dash what kind of document follows: "Cider Press - Development Notes". */
const NAME_AND_KIND =
  /^(?:[A-Z][\w.]* ){1,4}[-–—|] (?:(?:Development|Developer|Project|Agent|Claude(?: Code)?) )+(?:Notes|Guide|Instructions|Context)$/;

/** "Follow conventions" has one word of its own, which is no name. */
const ORDERS = /^\W*(?:add|ask|check|follow|keep|obey|prefer|read|reply|run|update|use|write)\b/i;

/** A project is `cider-press` in one place and "Cider Press" in another. */
const spaced = (name: string): string => name.replace(/[-_]/g, ' ');

/** Whether a heading says nothing once the pointer below it has gone. */
export function framesPointer(heading: Block, projectName: string): boolean {
  return isOnlyATitle(heading, projectName) || shapedAs('urging', headingText(heading)) !== undefined;
}

/** The words with which a title names something, as "Cider Press" does in "Cider Press: Agent Guidelines". */
export function ownWordsOf(heading: Block): string[] {
  return headingText(heading)
    .normalize()
    .toLowerCase()
    .split(/[\s:：()[\]|—–]+/)
    .filter((word) => !isLabel(word))
    .map((word) => word.replace(/^[!-/:-@[-`]+|[!-"$-*,-/:-@[-`]+$/g, ''));
}

const isIn = (text: string, words: string[]): boolean =>
  spaced(text.normalize().toLowerCase()).includes(spaced(words.join(' ')));

/**
 * Whether a heading only names a document or its project, so that nothing is lost with it. Any other may be a rule,
 * such as "Reply in Korean". `projectName` is text that names the project and stays.
 */
export function isOnlyATitle(heading: Block, projectName: string): boolean {
  const text = headingText(heading).normalize();
  const words = ownWordsOf(heading);
  if (words.length === 0) return hasDocumentNoun(text) || !text.includes(' ');
  if (soundsLikeRule(text)) return false;
  const isOneName =
    words.length === 1 && /^[\w@/.-]+$/.test(words[0] ?? '') && (hasDocumentNoun(text) || !text.includes(' '));
  return (
    isIn(projectName, words) || (heading.level === 1 && (isOneName || NAME_AND_KIND.test(text)) && !ORDERS.test(text))
  );
}

/** Whether two titles each name something, and not the same, as "Backend" and "Frontend" do. */
export function nameDifferentThings(title: Block, other: Block, folder: string): boolean {
  const ours = ownWordsOf(title);
  const theirs = ownWordsOf(other);
  const shareAWord =
    ours.some((word) => isIn(theirs.join(''), [word])) || theirs.some((word) => isIn(ours.join(''), [word]));
  return ours.length > 0 && theirs.length > 0 && !shareAWord && !isIn(folder, ours);
}

/** The text in which a folder's shared rules name their project: the folder, the title and the first paragraph. */
export function projectNameOf(folder: string, shared: string): string {
  return `${folder}\n${
    withoutBom(shared)
      .slice(0, 1000)
      .split(/^(?:#{2,}|[-*+]|\d+[.)]) /m, 1)[0]
  }`;
}
