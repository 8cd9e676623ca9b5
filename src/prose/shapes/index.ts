import { NEGATIVE_SIGN } from '../signs.ts';
import { ASIAN } from './asian.ts';
import { ENGLISH } from './english.ts';
import { EUROPEAN } from './european.ts';
import { folded, type Language, type Meaning, matchersWith } from './template.ts';

export const LANGUAGES: readonly Language[] = [ENGLISH, ...EUROPEAN, ...ASIAN];

const LONGEST_SENTENCE = 400;
/** An emoji or arrow before the first word, and the mark after the last. A question mark stays, and fits no shape. */
const DECORATION = /^(?:[\u2190-\u2bff\ud800-\udfff]|\ufe0f)+|[.!。]{1,3}$/g;

const SHAPES = LANGUAGES.flatMap((language) => {
  const matcherOf = matchersWith(language.slots);
  return language.shapes.map(({ means, template }) => ({ language, means, fits: matcherOf(template) }));
});

/** The language in which a sentence, from its first word to its last, has a shape with some meaning. */
export function shapedAs(meaning: Meaning, sentence: string): Language | undefined {
  if (sentence.length > LONGEST_SENTENCE || NEGATIVE_SIGN.test(sentence)) return undefined;
  const words = folded(sentence).replace(DECORATION, '');
  return SHAPES.find(({ means, fits }) => means === meaning && fits(words))?.language;
}
