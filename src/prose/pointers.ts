import { AGENTS } from '../agents/shared.ts';
import { memoize } from '../base/collections.ts';
import { basename, child, dirname } from '../base/paths.ts';
import type { Block } from '../syntax/markdown.ts';
import { escaped } from '../syntax/text.ts';
import { framesPointer } from './headings.ts';
import { type PointerContext, type PointerKind, readReferences } from './references.ts';
import { type Removed, removeSentences } from './removal.ts';
import { ENGLISH } from './shapes/english.ts';
import { shapedAs } from './shapes/index.ts';
import type { Language } from './shapes/template.ts';

/** Takes the names of some files, as in `a.md/b.md`. */
const mentionOf = memoize(
  (names: string): RegExp => new RegExp(names.split('/').map(escaped).join('|') || '(?!)', 'i'),
);
/** Thousands of folders can have the same sentence. */
const languageOfPointer = memoize((sentence: string) => shapedAs('pointer', sentence));

const ONLY_THE_NAME = /^[\s*_`"'()[\]<>→👉]*\uE000[\s*_`"'()[\]<>.,;]*$/u;

/** Whether a text has the name that a pointer to a file would. */
export function mayPointTo(name: string, text: string): boolean {
  return mentionOf(name).test(text);
}

/** A sentence that does nothing but send the reader to a target. A bare name is one only where it `standsAlone`. */
export function pointerIn(
  sentence: string,
  context: PointerContext,
  standsAlone: boolean,
): { kind: PointerKind; language: Language } | undefined {
  const reading = readReferences(sentence, context);
  if (!reading) return undefined;
  const { text, kind } = reading;
  // "See CLAUDE.md for the rules for Claude Code" stays true after the migration.
  if (context.source.endsWith(AGENTS) && /claude/i.test(text)) return undefined;
  const isBare = (standsAlone || kind === 'import') && ONLY_THE_NAME.test(text);
  const language = isBare ? ENGLISH : languageOfPointer(text);
  return language && { kind, language };
}

/** Most CLAUDE.md files of a migrated repository are this one line, which needs no parser. */
const isPlainStub = (text: string, { source, targets }: PointerContext): boolean =>
  text === `@${AGENTS}\n` && targets.includes(child(dirname(source), AGENTS));

/** Removes the sentences that only point at the context's targets: those of one kind, or else all. */
export function removePointers(text: string, context: PointerContext, kind?: PointerKind): Removed {
  if (kind === 'import' && !text.includes('@')) return { text, edits: [], sentences: [] };
  if (kind !== 'prose' && isPlainStub(text, context))
    return { text: '', edits: [{ start: 0, end: text.length, text: '' }], sentences: [{ line: 1, text: text.trim() }] };
  return removeSentences(text, {
    mention: mentionOf(context.targets.map(basename).join('/')),
    goes(sentence: string, standsAlone: boolean): Pick<Language, 'leans'> | undefined {
      const pointer = pointerIn(sentence, context, standsAlone);
      if (!pointer || (kind && pointer.kind !== kind)) return undefined;
      // The stub gets a new import at its top, on which the next sentence can lean as well.
      return pointer.kind === 'import' && !context.source.endsWith(AGENTS) ? { leans: /(?!)/ } : pointer.language;
    },
    isFrame: (heading: Block): boolean => framesPointer(heading, context.projectName ?? ''),
  });
}
