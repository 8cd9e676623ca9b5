import { cutStatements } from '../../syntax/cut.ts';
import { SHELL_COMMENT } from '../../syntax/shell.ts';
import { type Edit, lineFinder, type Range } from '../../syntax/text.ts';
import { dirname } from '../paths.ts';
import type { Callee, Pruned } from '../scripts/acts.ts';
import { isInstructionFile, UNKNOWN } from '../scripts/values.ts';
import type { HostFile, Rewritten } from './host.ts';

type Tool = 'make' | 'just';

/** A Makefile's rule or a justfile's recipe. */
interface Rule extends Range {
  name: string;
  /** The text after the colon, and where it begins. */
  needs: string;
  needsAt: number;
  body: string;
  bodyAt: number;
}

const RULES: Record<Tool, RegExp> = {
  make: /^([^\s:#=][^\n:#=]{0,500}):(?![:=])((?:[^\n\\]|\\\r?\n|\\)*)(?:\n|$)((?:(?:\r?\n){0,2}\t(?:[^\n\\]|\\\r?\n|\\)*(?:\n|$))*)/gm,
  just: /^(?:\[[^\n]*\]\r?\n){0,5}@?([\w-]{1,100})(?: [^\n:]{0,200})?:(?!=)([^\n]*)(?:\n|$)((?:(?:\r?\n){0,2}[ \t]+\S[^\n]*(?:\n|$))*)/gm,
};
const TOKENS: Record<Tool, RegExp> = {
  make: /\$(?:\$|[@<^?*]|\((?:[^()\n]|\([^()\n]*\)){0,200}\)|\{\w+\})/g,
  just: /\{\{[^{}\n]{0,200}\}\}/g,
};
const PREFIX = /(?<=^|(?<!\\\r?)\n)[ \t]+[@+-]*/g;

function rulesOf(tool: Tool, text: string): Rule[] {
  return [...text.matchAll(RULES[tool])].map(({ 0: whole, 1: name = '', 2: needs = '', 3: body = '', index }) => {
    const end = index + whole.length;
    const bodyAt = end - body.length;
    return {
      name: name.trim(),
      needs,
      needsAt: bodyAt - needs.length - Number(text[bodyAt - 1] === '\n'),
      body,
      bodyAt,
      start: index,
      end,
    };
  });
}

/** Prunes a recipe as shell code. The tool's own syntax is swapped for stand-ins first, and back afterwards. */
function pruneRecipe(tool: Tool, file: HostFile, rule: Rule, line: number, expand: (token: string) => string): Pruned {
  const prefixes = [...new Set(rule.body.match(PREFIX))];
  const tokens = [...new Set(rule.body.match(TOKENS[tool]))];
  const code = rule.body
    .replace(PREFIX, (prefix) => '\t'.repeat(prefixes.indexOf(prefix) + 1))
    .replace(TOKENS[tool], (token) => (token === '$$' ? '$' : `\${RECIPE_${tokens.indexOf(token)}}`));
  const variables = Object.fromEntries(
    tokens.map((token, at) => [`RECIPE_${at}`, expand(token).replaceAll(' ', '\0')]),
  );
  const pruned = file.prune(code, line, dirname(file.path), { variables, isRecipe: !/^\s*#!/.test(code) });
  if (pruned.text === code) return { ...pruned, text: rule.body };
  const text = pruned.text
    .replace(/\$(?:\{RECIPE_(\d+)\})?/g, (_, at?: string) =>
      at ? (tokens[Number(at)] ?? '') : tool === 'make' ? '$$' : '$',
    )
    .replace(/(?<=^|(?<!\\\r?)\n)\t+/g, (tabs) => prefixes[tabs.length - 1] ?? tabs);
  return { ...pruned, text };
}

function recipeHost(tool: Tool, file: HostFile): Rewritten {
  const { path, text, isGone } = file;
  const folder = dirname(path);
  const lineOf = lineFinder(text);
  const variables = new Map(
    [...text.matchAll(/^(?:export )?(\w+)[ \t]*[:?]?=[ \t]*["']?([^\n\r"'#]*)/gm)].map(([, name = '', value = '']) => [
      name,
      value.trim(),
    ]),
  );
  const known = new Map([
    ['MAKE', 'make'],
    ['RM', 'rm -f'],
    ['CURDIR', '.'],
    ['PWD', '.'],
    ['justfile_directory', '.'],
    ...variables,
  ]);
  const expanded = (written: string, depth = 0): string =>
    written.replace(TOKENS[tool], (token) =>
      depth < 4 ? expanded(known.get(token.replace(/\W/g, '')) ?? UNKNOWN, depth + 1) : UNKNOWN,
    );
  const rules = rulesOf(tool, text);
  const first = rules.find(({ name }) => !name.startsWith('.'));
  const hasDefault = /^\.DEFAULT_GOAL\b/m.test(text) || rules.filter(({ name }) => !name.startsWith('.')).length === 1;

  const edits: Edit[] = [];
  const cuts: Range[] = [];
  const emptied: Callee[] = [];
  for (const rule of rules) {
    const name = expanded(rule.name);
    const [listed = ''] = rule.needs.split(/[#;]/, 1);
    const needs = listed.split(/[\s\\]+/).filter(Boolean);
    const kept = needs.filter((need) => !isGone({ kind: tool, folder, name: expanded(need) }));
    const automatic: Record<string, string> = { '$@': name, '$<': expanded(needs[0] ?? '') };
    const pruned = pruneRecipe(tool, file, rule, lineOf(rule.bodyAt), (token) => automatic[token] ?? expanded(token));
    const isIdle =
      (pruned.isEmptied || (rule.body === '' && kept.length < needs.length)) &&
      kept.every((need) => isInstructionFile(expanded(need)) && pruned.isEmptied);
    // Without its first rule, a bare `make` would run the next one.
    if (isIdle && (rule !== first || hasDefault || isInstructionFile(name))) {
      cuts.push({ start: rule.start, end: rule.start + text.slice(rule.start, rule.end).trimEnd().length });
      if (!name.startsWith('.')) emptied.push({ kind: tool, folder, name });
      continue;
    }
    if (kept.length < needs.length) {
      const rest = listed.replace(/[ \t]*(?:\\\r?\n[ \t]*)?([^\s\\]+)/g, (written, need: string) =>
        kept.includes(need) ? written : '',
      );
      edits.push({ start: rule.needsAt, end: rule.needsAt + listed.length, text: rest });
    }
    if (pruned.text !== rule.body) edits.push({ start: rule.bodyAt, end: rule.end, text: pruned.text });
  }
  const pruned = cutStatements(text, cuts, SHELL_COMMENT, edits);
  const isUsed = (name: string, source: string): boolean => new RegExp(`[({] ?${name} ?[)}]`).test(source);
  const unused = [...pruned.matchAll(/^(\w+)[ \t]*[:?]?=.*(?:AGENTS|CLAUDE)\.md"?(?=\r?$)/gm)].filter(
    ([, name = '']) => isUsed(name, text) && !isUsed(name, pruned),
  );
  const result = cutStatements(
    pruned,
    unused.map(({ 0: line, index }) => ({ start: index, end: index + line.length })),
    SHELL_COMMENT,
  );
  return { text: result !== text && result.trim() === '' ? undefined : result, emptied };
}

export const makeHost = (file: HostFile): Rewritten => recipeHost('make', file);
export const justHost = (file: HostFile): Rewritten => recipeHost('just', file);
