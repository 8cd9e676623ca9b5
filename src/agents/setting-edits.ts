import type { Files } from '../base/files.ts';
import { type Edit, lineEndOf, lineStart, nextLineStart, terminated } from '../syntax/text.ts';
import { parseYaml } from '../syntax/yaml.ts';
import type { FileSetting } from './agent.ts';
import { type NamedFile, namedFiles } from './named-files.ts';
import { AGENTS } from './shared.ts';

// The edits to an agent's setting that names files of rules.

const isBlockItem = (text: string, { start }: NamedFile): boolean =>
  /^\s*-\s+$/.test(text.slice(lineStart(text, start), start));

function withoutValue(text: string, value: NamedFile): Edit {
  if (isBlockItem(text, value))
    return { start: lineStart(text, value.start), end: nextLineStart(text, value.end), text: '' };
  const before = /,\s*$/.exec(text.slice(0, value.start))?.[0].length ?? 0;
  const after = before > 0 ? 0 : (/^\s*,\s*/.exec(text.slice(value.end))?.[0].length ?? 0);
  return { start: value.start - before, end: value.end + after, text: '' };
}

function spelledLike(text: string, { start, end, written }: NamedFile): string {
  return text.slice(start, end).replace(written, AGENTS);
}

function withAgentsBefore(text: string, first: NamedFile): Edit {
  const [{ start, end }, value] = [first, spelledLike(text, first)];
  if (isBlockItem(text, first))
    return { start, end: start, text: value + lineEndOf(text) + text.slice(lineStart(text, start), start) };
  const isInList = /\[\s*$/.test(text.slice(0, start));
  return isInList
    ? { start, end: start, text: `${value}, ` }
    : { start, end, text: `[${value}, ${text.slice(start, end)}]` };
}

/** The edits after which a root's setting names AGENTS.md once, and none of the files that are `replaced`. */
export function settingEdits(
  files: Files,
  text: string,
  setting: FileSetting,
  isReplaced: (path: string) => boolean,
): Edit[] {
  const values = namedFiles(files, '.', setting);
  const [first, ...others] = values.filter(({ path }) => isReplaced(path));
  const removals = others.map((value) => withoutValue(text, value));
  if (values.some(({ path }) => path === AGENTS)) return first ? [withoutValue(text, first), ...removals] : [];
  if (first) return [{ start: first.start, end: first.end, text: spelledLike(text, first) }, ...removals];
  if (values[0]) return [withAgentsBefore(text, values[0])];
  const key = setting.keys.join('.');
  const lineEnd = lineEndOf(text);
  const isOpen = /\.ya?ml$/.test(setting.path) && !/^\s*\{/.test(text) && !parseYaml(text).has(key);
  return isOpen
    ? [{ start: 0, end: text.length, text: `${terminated(text, lineEnd)}${key}: ${AGENTS}${lineEnd}` }]
    : [];
}
