import { allFrontMatterOf } from './markdown.ts';

/** A paragraph, list item, table row or code block: the unit in which rules are counted. */
export interface Rule {
  line: number;
  firstLine: string;
}

const OPENS_RULE = /^(?:(?:[-*+]|\d{1,9}[.)])\s|\|)/;
const NO_RULE = /^(?:#{1,6}(?:\s|$)|[-=*_|:>\s]*$|<[^<>]*>$|<h[1-6][\s>]|@\S+$|\S*\.md$|\[[^\]]*\]:)/;

/** Counts by lines, which is many times faster than parsing, and need not be exact. */
export function rulesOf(text: string): Rule[] {
  const rules: Rule[] = [];
  let closer: string | undefined;
  let isOpen = false;
  let line = 0;
  const skipped = allFrontMatterOf(text).split('\n').length - 1;
  for (const written of text.split('\n')) {
    line += 1;
    const firstLine = written.trim();
    if (line <= skipped) continue;
    if (closer) {
      if (firstLine.includes(closer)) closer = undefined;
      continue;
    }
    const opener = /^(?:```+(?!.*`)|~~~+|<!--(?!.*-->))/.exec(firstLine)?.[0];
    const isText = !opener && !NO_RULE.test(firstLine);
    if (opener) closer = opener === '<!--' ? '-->' : opener;
    if (opener ? opener !== '<!--' : isText && (!isOpen || OPENS_RULE.test(firstLine))) rules.push({ line, firstLine });
    isOpen = isText;
  }
  return rules;
}

/** Equal for a rule and its copies. Empty for a code block, of which the first line says nothing. */
export function ruleKey({ firstLine }: Rule): string {
  return firstLine.replace(/^(?:```|~~~).*|^(?:[-*+]|\d+[.)])\s|[\s*]+/g, '');
}

/** The words of each rule, so that a copy with other line breaks, markers or link paths is known. */
export function wordsOfRules(text: string): string[] {
  const lines = text.split('\n');
  return rulesOf(text).map(({ line }, at, rules) =>
    lines
      .slice(line - 1, (rules[at + 1]?.line ?? Infinity) - 1)
      .join('\n')
      .replace(/^(?!\s*(?:```|~~~))([\s\S]*?)\n(?:\s*\n|#)[\s\S]*/, '$1')
      .replace(/^[^\S\r\n]*(?:[-*+]|\d+[.)])\s|\]\([^()]*\)|^#.*|^---+|[\s*_]/gm, ''),
  );
}
