import fc from 'fast-check';
import { NAMES } from '../../src/prose/shapes/template.ts';

const withSlotsFilled = (template, slots) =>
  template.replace(/\{(\w+)\}/g, (_, name) => `(${withSlotsFilled({ ...NAMES, ...slots }[name], slots)})`);

function choicesFrom(tokens) {
  const choices = [[]];
  for (let token = tokens.shift(); token && !/^[)\]]/.test(token); token = tokens.shift()) {
    if (token === '|') choices.push([]);
    else if (token === '(') choices.at(-1).push(choicesFrom(tokens));
    else if (token === '[') choices.at(-1).push(fc.option(choicesFrom(tokens), { nil: '', freq: 2 }));
    else choices.at(-1).push(fc.constant(token));
  }
  return fc.oneof(...choices.map((parts) => fc.tuple(...parts).map((words) => words.join(' '))));
}

/** The sentences that a template stands for, with the given names in its slots. */
export function sentencesOf(template, slots, names) {
  return choicesFrom(withSlotsFilled(template, slots).match(/\]\.\.\.|[()[\]|]|[^\s()[\]|]+/g)).map((words) =>
    Object.entries(names)
      .reduce((text, [slot, name]) => text.replaceAll(NAMES[slot], name), words)
      .replace(/ +/g, ' ')
      .replace(/ (?=[,:!'])/g, '')
      .trim(),
  );
}
