import { basename } from '../paths.ts';
import type { Callee } from './acts.ts';
import { type Place, pathOf } from './values.ts';

const INTERPRETER =
  /^(?:(?:ba|z|da)?sh|source|\.|node|tsx|ts-node|jiti|zx|bun|deno|python[\d.]*|pwsh|powershell|ruby|perl|php)(?:\.exe)?$/;
const LAUNCHER = /^(?:npx|bunx|pnpx|uv|uvx|poetry|pnpm|yarn|npm)$/;
const FOLDER_OPTION = /^(?:-C|--prefix|--dir|--cwd|--directory)$/;
const OPTION_WITH_VALUE = /^(?:--import|--loader|--require|-r|--config|-ExecutionPolicy|--with|--project)$/;

const looksLikeFile = (word: string): boolean => /\/|\.(?:sh|bash|[cm]?[jt]s|py|ps1|rb|pl|php)$/.test(word);

/** The script or task that a command line starts, if it starts one. */
export function calleeOf([command = '', ...args]: string[], place: Place): Callee | undefined {
  const name = basename(command);
  const isTool = INTERPRETER.test(name) || LAUNCHER.test(name) || name === 'make' || name === 'just';
  if (!isTool)
    return looksLikeFile(command) && !command.includes('node_modules/')
      ? { kind: 'file', path: pathOf(command, place), args }
      : undefined;
  let folder = pathOf('.', place);
  let at = 0;
  for (; at < args.length; at += 1) {
    const word = args[at] ?? '';
    if (FOLDER_OPTION.test(word)) folder = pathOf(args[at + 1] ?? '.', place);
    if (FOLDER_OPTION.test(word) || OPTION_WITH_VALUE.test(word)) at += 1;
    else if (
      /^(?:-[ce]|-p|--eval|--filter|-F|--workspaces?|-w)(?:=|$)/.test(word) &&
      !(word === '-e' && name.endsWith('sh'))
    )
      return undefined;
    else if (!word.startsWith('-') && !/^(?:run|run-script|exec|dlx|x)$/.test(word)) break;
  }
  const [first, ...rest] = args.slice(at);
  if (first === undefined) return undefined;
  if (name === 'make' || name === 'just') return rest.length === 0 ? { kind: name, folder, name: first } : undefined;
  if (INTERPRETER.test(first)) return calleeOf([first, ...rest], place);
  if (looksLikeFile(first) || /sh$|^source$|^\.$|^node$/.test(name))
    return { kind: 'file', path: pathOf(first, place), args: rest };
  return /^(?:npm|pnpm|yarn|bun)$/.test(name) ? { kind: 'npm', folder, name: first } : undefined;
}
