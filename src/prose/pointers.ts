import { memoize } from '../base/collections.ts';
import { basename } from '../base/paths.ts';
import type { Block } from '../syntax/markdown.ts';
import { escaped } from '../syntax/text.ts';
import { framesPointer } from './headings.ts';
import {
  continuesPointer,
  describesNamedFile,
  insistsOnPointer,
  type PointerContext,
  type PointerKind,
  pointerKind,
} from './references.ts';
import { type Removed, removeSentences } from './removal.ts';

const mentionOf = memoize((name: string): RegExp => new RegExp(escaped(name), 'i'));

/** Whether a text has the name that a pointer to a file would. */
export function mayPointTo(name: string, text: string): boolean {
  return mentionOf(name).test(text);
}

/** Removes the sentences of one kind that only point at the context's targets. */
export function removePointers(text: string, context: PointerContext, kind: PointerKind): Removed {
  if (kind === 'import' && !text.includes('@')) return { text, lines: [], removed: [] };
  return removeSentences(text, {
    mention: mentionOf(basename(context.targets[0] ?? '')),
    goes: (sentence: string, standsAlone: boolean): boolean => pointerKind(sentence, context, standsAlone) === kind,
    continues: continuesPointer,
    insists: insistsOnPointer,
    // An import has to go in any case, as the stub gets a new one.
    leansBack: kind === 'prose' ? describesNamedFile : undefined,
    isFrame: (heading: Block): boolean => framesPointer(heading, context.projectName ?? ''),
  });
}
