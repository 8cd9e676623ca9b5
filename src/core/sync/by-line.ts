import { AGENTS, basename, CLAUDE, child, resolve } from '../paths.ts';
import type { Act, Step } from '../scripts/acts.ts';
import { codeLines } from '../scripts/kinds.ts';
import { UNKNOWN } from '../scripts/values.ts';

const NAMED = /(?:[\w.~-]{1,80}\/){0,20}(?:AGENTS|CLAUDE)\.md/g;
const COPIES =
  /(?<![\w-])(?:cp|mv|ln|ln_sf?|copy\w*|Copy-Item|Move-Item|move|rename|(?:sym|hard|mk)?link(?:_to)?|SymbolicLink|rsync)\b/i;
const WRITES =
  /\bwrite\w*\s*\(|open\([^()]{0,200}["'][wa]b?["']|Set-Content|Out-File|>\s*\S{0,200}(?:AGENTS|CLAUDE)\.md/i;
const COMPARES = /\b(?:cmp|diff|filecmp|Compare-Object)\b|[!=]=.{0,80}read/;
const TESTS_LINK = /is_?symlink|islink|readlink|(?:test|\[) (?:! )?-[Lh] /;

/**
 * What the lines of a file in another language appear to do to the instruction files. Such a file is never edited,
 * so this only has to tell a command from a mention.
 */
export function stepsByLine(text: string, folder: string): Step[] {
  const walksTree = /r?glob\(|os\.walk|-Recurse|\bfind\b/.test(text);
  const variables = new Map<string, string>();
  const steps: Step[] = [];
  for (const { line, text: whole } of codeLines(text)) {
    const code = whole.slice(0, 1000);
    if (/^\s*(?:print|echo|puts|Write-\w+|log\w*\.\w+|raise|help\s*=|description)\b/.test(code) && !/[>|;&]/.test(code))
      continue;
    const words = [...code.matchAll(new RegExp(`${NAMED.source}|\\w+`, 'g'))].flatMap(([word]) =>
      word.endsWith('.md') ? word : (variables.get(word) ?? []),
    );
    const isElsewhere = /~\/|\bhome\b|expanduser|\b(?:tmp|temp)\w*/i.test(code);
    const paths = words.map((word) =>
      isElsewhere
        ? `/~/${basename(word)}`
        : word.startsWith('/')
          ? word
          : walksTree
            ? child('**', basename(word))
            : resolve(folder, word),
    );
    const [first, second] = new Set(paths);
    const assigned = /^\s*\$?(\w+)\s*(?::[^=]{1,40})?=(?!=)/.exec(code)?.[1];
    const [word] = words;
    if (assigned && word && !second && !/read|open/.test(code))
      variables.set(assigned, isElsewhere ? `/~/${basename(word)}` : word);
    let act: Act | undefined;
    if (!first || isElsewhere) continue;
    if (second && COMPARES.test(code)) act = { kind: 'compare', paths };
    else if (second && COPIES.test(code)) act = { kind: 'copy', copy: { from: first, to: second, isPlain: true } };
    else if (TESTS_LINK.test(code)) act = { kind: 'link-test', paths };
    else if (WRITES.test(code) || /symlink_to/.test(code))
      act = { kind: 'copy', copy: { from: second ?? UNKNOWN, to: first, isPlain: false } };
    if (act && [AGENTS, CLAUDE].includes(basename(first)))
      steps.push({ line, acts: [act], role: 'other', isRemoved: false });
  }
  return steps;
}
