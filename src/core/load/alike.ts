import { type Entry, type Files, MAX_FILE_BYTES } from '../files.ts';
import { AGENTS, CLAUDE, CLAUDE_LOCAL, child, DOT_AGENTS, DOT_CLAUDE, RULES_FOLDER } from '../paths.ts';
import type { ClaudeSetup } from './claude-setup.ts';
import { type LoadedFile, parsed } from './walk.ts';

/** What Claude Code gets from one folder's own files, by the paths that the repository gives them. */
export type FolderLoad = (files: Files, folder: string) => LoadedFile[];

const NAMES = [AGENTS, CLAUDE, CLAUDE_LOCAL, '.claude'];
const DOTTED_NAMES = [DOT_AGENTS, DOT_CLAUDE, RULES_FOLDER];

/** All that the load model can see of an entry; undefined where it may lead out of the folder. */
function shapeOf(name: string, entry: Entry | undefined): string | undefined {
  if (!entry || entry.kind === 'folder') return !entry ? '-' : name === '.claude' ? '/' : undefined;
  const staysInside = (target: string): boolean =>
    target === (name[0] === '.' ? `../${AGENTS}` : name === AGENTS ? CLAUDE : AGENTS);
  if (entry.kind === 'link') return !entry.asText && name !== '.claude' && staysInside(entry.target) ? '>' : undefined;
  if (entry.kind !== 'file' || entry.text.length > MAX_FILE_BYTES / 4) return undefined;
  const { visible, imports } = parsed(entry, entry.text);
  return imports.every(({ target }) => staysInside(target))
    ? `${imports.length}${/\S/.test(visible) ? 'T' : 'E'}`
    : undefined;
}

/** A monorepo has thousands of folders but few shapes, so the model is asked once for each shape. */
export function oncePerShape({ settings, mode }: ClaudeSetup, load: FolderLoad): FolderLoad {
  // These two make loading depend on a file's path and on its text.
  if (mode === 'claude-md-and-agents-md' || settings.some(({ text }) => text.includes('claudeMdExcludes'))) return load;
  const known = new Map<string, { prefix: number; loaded: LoadedFile[] }>();
  return (files: Files, folder: string): LoadedFile[] => {
    const shapes = NAMES.map((name) => shapeOf(name, files.entry(child(folder, name))));
    if (shapes.at(-1) === '/')
      for (const name of DOTTED_NAMES) shapes.push(shapeOf(name, files.entry(child(folder, name))));
    if (folder === '.' || shapes.includes(undefined)) return load(files, folder);
    const key = shapes.join();
    const first = known.get(key) ?? { prefix: folder.length, loaded: load(files, folder) };
    known.set(key, first);
    const moved = (path: string): string => folder + path.slice(first.prefix);
    return first.loaded.map(({ path, realPath, via, from, lazy }) => {
      const real = moved(realPath);
      const entry = files.entry(real);
      const { visible, bytes } = entry?.kind === 'file' ? parsed(entry, entry.text) : { visible: '', bytes: 0 };
      return { path: moved(path), via, from: from && moved(from), realPath: real, text: visible, bytes, lazy };
    });
  };
}
