import { type Block, headingText } from '../syntax/markdown.ts';
import { withoutBom } from '../syntax/text.ts';
import { isLabel } from './labels.ts';
import { onlyUrges } from './subjects.ts';
import { soundsLikeRule } from './wording.ts';

/** A name in capitals, and after a dash what kind of document follows: "Cider Press - Development Notes". */
const NAME_AND_KIND =
  /^(?:[A-Z][\w.]* ){1,4}[-–—|] (?:(?:Development|Developer|Project|Agent|Claude(?: Code)?) )+(?:Notes|Guide|Instructions|Context)$/;

/** A project is `cider-press` in one place and "Cider Press" in another. */
const spaced = (name: string): string => name.replace(/[-_]/g, ' ');

/** Whether a heading says nothing once the pointer below it has gone. */
export function framesPointer(heading: Block, projectName: string): boolean {
  return onlyUrges(headingText(heading)) || isOnlyATitle(heading, projectName);
}

/**
 * Whether a heading only names a document or its project, so that nothing is lost with it. Any other may be a rule,
 * such as "Reply in Korean". `projectName` is text that names the project and stays.
 */
export function isOnlyATitle(heading: Block, projectName: string): boolean {
  const text = headingText(heading).normalize();
  const words = text
    .toLowerCase()
    .split(/[\s:：()[\]|—–]+/)
    .filter((word) => !isLabel(word))
    .map((word) => word.replace(/^\W+|\W+$/g, ''));
  if (words.length === 0) return true;
  if (soundsLikeRule(text)) return false;
  if (heading.level === 1 && NAME_AND_KIND.test(text)) return true;
  const known = spaced(projectName.normalize().toLowerCase());
  return (
    (heading.level === 1 && words.length === 1 && /^[\w@/.-]+$/.test(words[0] ?? '')) ||
    (words.every(Boolean) && known.includes(spaced(words.join(' '))))
  );
}

/** The text in which a folder's shared rules name their project: the folder, the title and the first paragraph. */
export function projectNameOf(folder: string, shared: string): string {
  return `${folder}\n${
    withoutBom(shared)
      .slice(0, 1000)
      .split(/^(?:#{2,}|[-*+]|\d+[.)]) /m, 1)[0]
  }`;
}
