import { escaped } from '../../syntax/text.ts';
import { textOf } from '../files.ts';
import { AGENTS, ancestorsOf, basename, CLAUDE, dirname } from '../paths.ts';
import type { Run } from '../run.ts';
import { codeLines, isDoc, isTest } from '../scripts/kinds.ts';
import { LONGEST_SCRIPT } from '../scripts/prune.ts';

const TOOLING = /(?:^|\/)(?:_?scripts?|tools?|tooling|tasks|hack|build|ci|dev|hooks|\.[^/]+)\//;
const PRODUCT = /(?:^|\/)(?:src|lib|app|bin|cmd|pkg|internal)\/|(?:^|\/)(?:install|init)[^/]*$/;
const TASK_FILE = /^(?:package\.json|(?:GNU)?[mM]akefile|\.?[jJ]ustfile)$/;

/** Whether a file may work on the repository itself. Code that it ships works on its users' files, unless its own tasks run it. */
export function isTooling(run: Run, path: string): boolean {
  if (isDoc(path) || isTest(path) || basename(path).startsWith('Dockerfile') || /(?:^|\/)dist\//.test(path))
    return false;
  if (run.scope.isPayload(dirname(path).replace(/(?:^|\/)\.(?:claude|codex|cursor|gemini)(?:\/.*)?$/, '') || '.'))
    return false;
  if (TASK_FILE.test(basename(path)) || !PRODUCT.test(path) || (TOOLING.test(path) && !/\/install[^/]*$/.test(path)))
    return true;
  const { callers, files } = run.snapshot;
  const call = new RegExp(
    `(?:\\b(?:node|tsx|bun|bash|sh|python3?) |[\\s"]\\./)[\\w./-]{0,200}${escaped(basename(path))}`,
  );
  const isUpkeep = (line: string): boolean =>
    /^\s*(?:[^\s"]|"[^"]*(?:install|prepare|sync|agent|claude)[^"]*"\s*:)/i.test(line);
  return callers
    .filter((caller) => TASK_FILE.test(basename(caller)) && ancestorsOf(path).includes(dirname(caller)))
    .some((caller) =>
      codeLines(textOf(files.entry(caller)) ?? '').some(({ text }) => isUpkeep(text) && call.test(text)),
    );
}

const TOUCHES =
  /\b(?:copyFile|copy|cp|rename|move|link|symlink|ensureSymlink|writeFile|writeTextFile|outputFile|appendFile|lstat|readlink|exec)(?:Sync)?\s*\(|Bun\.write/;

/** A cheap look at JavaScript, which spares most runs the second that its parser takes to load. */
export function mayTouchInstructionFiles(text: string): boolean {
  if (text.length > LONGEST_SCRIPT) return false;
  const lines = codeLines(text).map((line) => line.text);
  const carriers = new Map([
    [AGENTS, AGENTS],
    [CLAUDE, CLAUDE],
  ]);
  const filesIn = (code: string): Set<string> =>
    new Set((code.match(/(?:AGENTS|CLAUDE)\.md|\w+/g) ?? []).flatMap((word) => carriers.get(word) ?? []));
  return lines.some((line, at) => {
    const statement = /[([{,=]\s*$/.test(line) && !/\) ?\{\s*$/.test(line) ? lines.slice(at, at + 4).join(' ') : line;
    const files = filesIn(statement);
    const [file] = files;
    const declared = /\b(?:const|let|var) (\w+)/.exec(line)?.[1];
    if (declared && file) carriers.set(declared, file);
    return (
      file !== undefined && (TOUCHES.test(line) || (files.size > 1 && (TOUCHES.test(text) || /[!=]==/.test(line))))
    );
  });
}
