// What an AGENTS.md that only pointed to CLAUDE.md says of itself. It is false once the rules stand in that file.
import { EITHER_NAME } from '../agents/claude/files.ts';
import { memoize } from '../base/collections.ts';
import type { Block } from '../syntax/markdown.ts';
import { framesPointer } from './headings.ts';
import { type Removed, removeSentences } from './removal.ts';
import { withoutTopics } from './topics.ts';
import { NAMED_FILE, wordTest } from './wording.ts';

const OF_POINTING =
  /\bthis\s+file\b[^.]{0,80}\b(?:exists|pointer|stub)\b|\b(?:not|n['’]t|never)\s+duplicate\s[^.]{0,30}\bhere\b|\btwo\s+files\b[^.]{0,30}\bdrift|\bit\s+is\s[^.]{0,60}(?:source\s+of\s+truth|pointer)|\bthere\s[^.]{0,30}\bappl(?:y|ies)\b/i;

const SIGNPOST_WORDS = `
exists stub thin short minimal deliberately intentionally purely rather than copy duplicate* drift* disagree two way looks
expect expects discover convention not never cannot don t no nothing own unchanged equally exception without`;
const hasNoOtherWord = memoize(() => wordTest(SIGNPOST_WORDS));

function saysNothingElse(sentence: string): boolean {
  const words = sentence.replace(new RegExp(`^\\W*It\\b|${EITHER_NAME}`, 'g'), NAMED_FILE);
  return sentence.length < 400 && !/\w\.\w/.test(words) && hasNoOtherWord(undefined)(withoutTopics(words));
}

/** Removes those sentences from the rest of a document whose pointers have gone. */
export function withoutSignpost(original: string, { text, lines, removed }: Removed, projectName: string): Removed {
  if (removed.length === 0) return { text, lines, removed };
  const gone = [...removed];
  // "It", "there" and "the two files" only mean the two files directly after a sentence that has gone.
  const isOfThem = (sentence: string): boolean => {
    const before = original.slice(0, original.indexOf(sentence)).trimEnd();
    return /^\W*This\s+file\b/.test(sentence) || gone.some((other) => before.endsWith(other));
  };
  const rest = removeSentences(text, {
    mention: OF_POINTING,
    goes: (sentence: string): boolean => {
      const goes = OF_POINTING.test(sentence) && isOfThem(sentence) && saysNothingElse(sentence);
      if (goes) gone.push(sentence);
      return goes;
    },
    continues: (): boolean => false,
    isFrame: (heading: Block): boolean => framesPointer(heading, projectName),
  });
  return { text: rest.text, lines, removed: [...removed, ...rest.removed] };
}
