import { existsSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { LINK_MODE, SUBMODULE_MODE } from '../core/blob.ts';
import { type Files, textOf } from '../core/files.ts';
import {
  AGENTS,
  basename,
  CLAUDE,
  CLAUDE_RULES,
  child,
  DOT_AGENTS,
  DOT_CLAUDE,
  dirname,
  ownerOf,
  RULES_FOLDER,
  relative,
} from '../core/paths.ts';
import { isScript } from '../core/scripts/kinds.ts';
import type { Snapshot, Tracking } from '../core/snapshot.ts';
import { workTreeFiles } from './disk.ts';
import { gitFields, nulTerminated } from './git.ts';
import { GitIndex } from './git-index.ts';
import { machineAround } from './machine.ts';
import { findRepository, type Repository, realFolder } from './repository.ts';

export interface Scan {
  snapshot: Snapshot;
  /** The given folder, relative to the snapshot's root. */
  dir: string;
  repository?: Repository;
  index: GitIndex;
  /** The paths whose staged version differs from HEAD. */
  staged: Set<string>;
}

const NAMES = [AGENTS, CLAUDE, 'CLAUDE.local.md', 'settings.json', 'settings.local.json'];
const GLOBS = ['**/{AGENTS,CLAUDE,CLAUDE.local}.md', '**/.claude/settings{,.local}.json', '**/.claude/rules/**/*.md'];
const PATHSPECS = ['*AGENTS.md', '*CLAUDE.md', '*CLAUDE.local.md', '*.claude/settings*.json', '*.claude/rules/*'].map(
  (glob) => `:(icase)${glob}`,
);
const KNOWN_PATH =
  /(?:^|\/)(?:(?:agents|claude(?:\.local)?)\.md|\.claude\/(?:settings(?:\.local)?\.json|rules\/.*\.md))$/is;
const MENTIONS = [AGENTS, CLAUDE, 'anthropic-ai/claude-code', 'anthropics/claude-code', 'claude.ai/install'];

/** Reads what the planner needs to know about the repository that holds a folder, or about the folder alone. */
export async function scan(given: string, depthOutsideGit = Infinity): Promise<Scan> {
  const folder = realFolder(given);
  const repository = await findRepository(folder);
  if (!repository) return scanFolder(folder, depthOutsideGit);
  const { root, head } = repository;
  const isSparse = existsSync(child(repository.gitDir, 'info/sparse-checkout'));
  // The index is the faster search, but in a partial clone it would download what is not checked out.
  const where = !head ? ['--untracked'] : isSparse ? [] : ['--cached'];
  // Two cores are busy with the listing and with us.
  const threads = `--threads=${Math.max(1, availableParallelism() - 2)}`;
  const search = (words: string[]): Promise<string[]> =>
    gitFields(
      root,
      ['grep', '-l', '-z', '-I', '--no-color', '--no-recurse-submodules', threads, '-F', '-f', '-', ...where],
      {
        input: words.map((word) => `${word}\n`).join(''),
        accept: [1],
      },
    );
  const unignoring = ['.claude/', ...NAMES].flatMap((name) => ['-x', `!${name}`]);

  const searching = search(MENTIONS).then(async (found) => {
    const mentions = found.filter((path) => ![AGENTS, CLAUDE].includes(basename(path)));
    return { mentions, callers: await search(scriptNames(mentions)) };
  });
  const reading = GitIndex.read(root).then(async (index) => {
    const tracked = index
      .matching(/(?:agents|claude(?:\.local)?)\.md\0|\.claude\/(?:settings|rules\/)/gi)
      .map(({ path }) => path)
      .filter((path) => KNOWN_PATH.test(path));
    const unusual = index.unusual(isSparse);
    const files = workTreeFiles(root, isSparse ? (path) => index.get(path) : (path) => index.matched(path));
    // The files are read now, while git is still searching.
    for (const path of tracked) files.entry(path);
    return { index, tracked, unusual, files, ignored: await ignoredAmong(root, tracked, files, index) };
  });
  const listing = Promise.all([
    reading,
    gitFields(root, ['ls-files', '-o', '-z', '--exclude-standard', ...unignoring, '--', ...PATHSPECS]),
  ]).then(async ([{ index, tracked, unusual, files, ignored }, others]) => {
    const untracked = others.filter((path) => KNOWN_PATH.test(path));
    for (const path of await ignoredAmong(root, untracked, files, index)) ignored.add(path);
    return { index, unusual, files, paths: [...new Set([...tracked, ...untracked])], ignored };
  });
  const staging = head
    ? gitFields(root, ['diff-index', '--cached', '--name-only', '-z', '--no-renames', '--ita-invisible-in-index', head])
    : [];
  const [{ mentions, callers }, { index, unusual, files, paths, ignored }, staged] = await Promise.all([
    searching,
    listing,
    staging,
  ]);

  const tracking = (path: string): Tracking => {
    if (KNOWN_PATH.test(path) ? index.matched(path) : index.get(path)) return 'tracked';
    return ignored.has(path) ? 'ignored' : head ? 'untracked' : 'tracked';
  };
  const [links = [], submodules = []] = [LINK_MODE, SUBMODULE_MODE].map((wanted) =>
    unusual.filter(({ mode }) => mode === wanted).map(({ path }) => path),
  );
  const runners = (): string[] =>
    index
      .matching(/(?:\.(?:sh|bash|mk|ya?ml)|package\.json|[mM]akefile|[jJ]ustfile)\0|\.husky\/|hooks\//g)
      .map(({ path }) => path);
  const snapshot = {
    root,
    files,
    paths,
    links,
    mentions,
    callers,
    runners,
    submodules,
    isSparse,
    tracking,
    machine: machineAround(repository),
  };
  return { snapshot, dir: relative(root, folder), repository, index, staged: new Set(staged) };
}

function scriptNames(mentions: string[]): string[] {
  return [...new Set(mentions.filter(isScript).map((path) => basename(path)))].filter((name) => !name.includes('\n'));
}

/** Which of the untracked files, and of the files that a plan could add, git ignores. */
async function ignoredAmong(root: string, paths: string[], files: Files, index: GitIndex): Promise<Set<string>> {
  const folders = [...new Set(paths.map(ownerOf))];
  const isLink = (folder: string, name: string): boolean => files.entry(child(folder, name))?.kind === 'link';
  const possible = folders.flatMap((folder) => {
    // Git refuses to answer for a path behind a link.
    const dotted = isLink(folder, '.claude')
      ? []
      : files.entry(child(folder, '.claude')) && isLink(folder, RULES_FOLDER)
        ? [DOT_AGENTS, DOT_CLAUDE]
        : [DOT_AGENTS, DOT_CLAUDE, CLAUDE_RULES];
    return [AGENTS, CLAUDE, ...dotted].map((name) => child(folder, name));
  });
  const candidates = [...paths, ...possible].filter((path) => !index.matched(path));
  const input = nulTerminated(candidates.map((path) => `./${path}`));
  const ignored = await gitFields(root, ['check-ignore', '--no-index', '--stdin', '-z'], { input, accept: [1] });
  return new Set(ignored.map((path) => path.slice(2)));
}

async function scanFolder(root: string, deep: number): Promise<Scan> {
  const { globby } = await import('globby');
  const options = {
    cwd: root,
    deep,
    dot: true,
    onlyFiles: false,
    followSymbolicLinks: false,
    caseSensitiveMatch: false,
    suppressErrors: true,
    ignore: ['**/node_modules/**', '**/.git/**'],
  };
  const others = [
    '**/{Makefile,justfile,package.json,GEMINI.md,.cursorrules}',
    '**/*.{sh,mk,py,js,mjs,cjs,ts,yml,yaml,md}',
    '**/.husky/*',
  ];
  const [paths, candidates, nested] = await Promise.all([
    globby(GLOBS, options),
    globby(others, options),
    globby('*/**/.git', { ...options, ignore: ['**/node_modules/**', '**/.git/*'] }),
  ]);
  // A repository below the folder is its own job.
  const submodules = nested.map(dirname);
  const isOwn = (path: string): boolean => !submodules.some((submodule) => path.startsWith(`${submodule}/`));
  const files = workTreeFiles(root, () => undefined);
  const own = candidates.filter((path) => isOwn(path) && ![AGENTS, CLAUDE].includes(basename(path))).sort();
  const naming = (words: string[]): string[] =>
    own.filter((path) => words.some((word) => textOf(files.entry(path))?.includes(word)));
  const mentions = naming(MENTIONS);
  const snapshot: Snapshot = {
    root,
    files,
    paths: paths.filter(isOwn).sort(),
    links: own.filter((path) => files.entry(path)?.kind === 'link'),
    mentions,
    callers: naming(scriptNames(mentions)),
    runners: () => own,
    submodules,
    isSparse: false,
    tracking: () => 'tracked',
    machine: machineAround(undefined),
  };
  return { snapshot, dir: '.', index: new GitIndex(''), staged: new Set() };
}
