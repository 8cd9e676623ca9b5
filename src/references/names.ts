// Finds the paths in a line that end in the name of a file with rules, and the files that they lead to.

import { CLAUDE_FOLDER, claudePathsIn, sharedPathsIn } from '../agents/claude/files.ts';
import type { AgentFile } from '../agents/index.ts';
import { groupBy, oncePer } from '../base/collections.ts';
import { globMatcher } from '../base/globs.ts';
import { ancestorsOf, basename, resolve } from '../base/paths.ts';
import { escaped } from '../syntax/text.ts';
import { agentFilesOf, folderOfRules, isChosen } from '../tree/agent-files.ts';
import type { Tree } from '../tree/tree.ts';

const FOLDERS_BEFORE = /(?:(?:<[\w-]+>|[\w.$~@:*{}-]{0,80})[/\\]){1,20}$/;
const MOST_NAMES = 20;
const PLACEHOLDER = /<[\w-]+>|\{[\w-]+\}/g;
/** `$ROOT/`, `${{ github.workspace }}/`, `$(pwd)/` or `${REPO}/blob/main/` is taken for the repository. */
const VARIABLE_FOLDER = /^(?:\$\{?[\w.]+\}?|\}*)\/(?:blob\/(?:main|master|HEAD)\/)?/;
/** An address on a branch that moves on; one with a commit or a tag shows the file as it was. */
export const HOSTED =
  /^https:\/\/((?:github|gitlab)\.com\/[\w.-]+\/[\w.-]+)(?:\/-)?\/(?:blob|tree)\/(?:main|master|develop|dev|trunk|HEAD)\/(.+)/;

/** Matches each of some names as a whole, so not in `MY_CLAUDE.md` or `CLAUDE.md.hbs`, nor a folder's before a file's. */
export function namePattern(names: readonly string[]): RegExp {
  return new RegExp(
    String.raw`(?<![A-Za-z\d.-]|\w_)(?:${names.map(escaped).join('|')})(?![A-Za-z\d-]|[._]\w|(?<!\.md)/[\w-]+\.\w)`,
    'g',
  );
}

export function pathsNamedIn(line: string, names: RegExp): string[] {
  return [...line.matchAll(names)]
    .slice(0, MOST_NAMES)
    .map(({ 0: name, index }) => (FOLDERS_BEFORE.exec(line.slice(Math.max(0, index - 200), index))?.[0] ?? '') + name);
}

/** The repository's own files with rules, by their names. */
export const ownFilesOf = oncePer((repo: Tree): Map<string, string[]> => {
  const paths = repo.scope.folders.flatMap((folder) => [...claudePathsIn(folder), ...sharedPathsIn(folder)]);
  const ofAgents = [...agentFilesOf(repo).values()].flat().map(({ path }) => path);
  return groupBy([...paths.filter((path) => repo.before.entry(path)), ...ofAgents], basename);
});

/** The other agents' files that the run may merge. */
export const joiningFilesOf = oncePer((repo: Tree): AgentFile[] =>
  [...agentFilesOf(repo).values()].flat().filter(({ agent }) => repo.options.strict || isChosen(repo, agent)),
);

/** Whether `github.com/owner/name` is this repository: it has the folder's name, or the README's CI badge. */
export function isOwnProject(repo: Tree, project: string): boolean {
  return (
    basename(project).toLowerCase() === basename(repo.snapshot.root).toLowerCase() ||
    new RegExp(`${escaped(project)}/(?:actions|workflows|badges)/`, 'i').test(repo.text('README.md') ?? '')
  );
}

/** The own files that a path in `source` may mean. People write paths from their file, or from any folder above it. */
export function targetsOf(repo: Tree, source: string, written: string): string[] {
  const name = basename(written.replaceAll('\\', '/'));
  const own = ownFilesOf(repo).get(name) ?? [];
  const bases = ancestorsOf(source).reverse();
  const exists = (path: string): boolean => repo.before.entry(path) !== undefined;
  const [, project, hosted] = HOSTED.exec(written) ?? [];
  if (project) return isOwnProject(repo, project) ? own.filter((path) => path === hosted) : [];
  if (/^(?:~|\$\{?HOME\b)|:\/\//.test(written)) return [];

  const inRepository =
    written
      .replaceAll('\\', '/')
      .split(`/${basename(repo.snapshot.root)}/`)
      .at(-1) ?? '';
  const path = inRepository.replace(/^@/, '').replace(VARIABLE_FOLDER, '').replace(PLACEHOLDER, '*');
  if (/[*{]/.test(path)) return own.filter(globMatcher([`**/${path.replace(/^\.?\//, '')}`]));
  const candidates = (written.startsWith('/') ? ['.', ...bases] : bases).flatMap((base) => [
    resolve(base, path),
    ...(path === name ? [resolve(base, `${CLAUDE_FOLDER}/${name}`)] : []),
  ]);
  const nearest = candidates.find(exists);
  if (nearest) return repo.scope.isPayload(folderOfRules(repo, nearest) ?? '.') ? [] : [nearest];
  const tail = `/${path.replace(/^(?:\.{1,2}\/)+/, '')}`;
  // "orchard/CLAUDE.md" may begin with the name of the repository itself.
  const fromRoot = own.filter(
    (file) => `/${basename(repo.snapshot.root)}/${file}`.toLowerCase() === tail.toLowerCase(),
  );
  return [...fromRoot, ...own.filter((file) => `/${file}`.endsWith(tail))];
}
