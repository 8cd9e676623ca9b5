import { CLAUDE_RULES, claudePathsIn, isInstructionFile, ownerOf } from '../agents/claude/files.ts';
import { groupBy, memoizeLast } from '../base/collections.ts';
import { type Files, textOf } from '../base/files.ts';
import type { Location } from '../base/messages.ts';
import { child } from '../base/paths.ts';
import { ask, change, type Proposal } from './proposal.ts';

/** A file may have thousands of notes, and they come one after the other. */
const indexOf = memoizeLast(4, (text: string) => {
  const lines = text.split('\n').map((line) => line.trim());
  const numbers = lines.map((_, at) => at + 1);
  return { lines, numbersOf: groupBy(numbers, (number) => lines[number - 1]) };
});

/** The location of the same line in another state of the repository. A line that is not there has no number. */
export function sameLineIn<At extends Location>(at: At, from: Files, to: Files): At {
  if (at.line === undefined) return at;
  return sameLineOf(at, textOf(from.entry(at.path)), textOf(to.entry(at.path)));
}

/** Like `sameLineIn`, for two texts of the file. */
export function sameLineOf<At extends Location>(at: At, source: string | undefined, target: string | undefined): At {
  if (at.line === undefined || source === target || source === undefined) return at;
  const from = indexOf(source);
  const to = indexOf(target ?? '');
  const wanted = from.lines[at.line - 1] ?? from.lines.at(-1) ?? '';
  const equal = to.numbersOf.get(wanted) ?? [];
  const earlier = from.numbersOf.get(wanted)?.indexOf(at.line) ?? 0;
  // A name may have changed in the line, or a sentence may have been taken out of it.
  const words = (line: string): string => line.replace(/^\W+|\b\w+\.md/g, '');
  const rest = words(wanted);
  const line =
    equal[earlier] ?? equal.at(-1) ?? (to.lines.findIndex((other) => words(other).includes(rest)) + 1 || undefined);
  return { ...at, line };
}

/** Where a line of one of a folder's instruction files is in another state, if that is in another of those files. */
export function lineInOtherFile<At extends Location>(at: At, from: Files, to: Files): At | undefined {
  if (at.line === undefined || !isInstructionFile(at.path)) return undefined;
  const textIn = (files: Files, path: string): string => textOf(files.entry(path)) ?? '';
  const wanted = indexOf(textIn(from, at.path)).lines[at.line - 1];
  const folder = ownerOf(at.path);
  for (const path of wanted ? [at.path, ...claudePathsIn(folder), child(folder, CLAUDE_RULES)] : []) {
    const [line] = indexOf(textIn(to, path)).numbersOf.get(wanted) ?? [];
    if (line) return path === at.path ? undefined : { ...at, path, line };
  }
  return undefined;
}

/** A proposal whose locations, given for `from`, are those of `to`. Its edits do not fit there, and are left out. */
export function relocated(proposal: Proposal, from: Files, to: Files): Proposal {
  const moved = <At extends Location>(at: At): At => sameLineIn(at, from, to);
  switch (proposal.type) {
    case 'change':
      return change(proposal.finding && moved(proposal.finding), [], {
        reliesOn: proposal.reliesOn,
        isNeeded: proposal.isNeeded,
        notices: proposal.notices?.map(moved),
      });
    case 'question':
      return ask({ ...proposal.question, places: proposal.question.places.map(moved) });
    default:
      return { ...proposal, note: moved(proposal.note) };
  }
}
