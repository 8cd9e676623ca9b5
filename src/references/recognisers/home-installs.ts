// Commands that install a `.claude/` of the repository as the user's `~/.claude`, as a dotfiles repository has them.

import { CLAUDE_FOLDER, DOT_CLAUDE, ownerOf } from '../../agents/claude/files.ts';
import { noteMessage } from '../../base/messages.ts';
import { child } from '../../base/paths.ts';
import { isTooling } from '../../tooling/candidates.ts';
import { isGuide, isScript, isTest } from '../../tree/file-kinds.ts';
import type { Tree } from '../../tree/tree.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

interface HomeInstall {
  line: number;
  /** What stands before `.claude` in the path that is installed, such as `kit/` or `$PWD/`. */
  prefix: string;
}

const COPIES = /\b(?:cp|ln|mv|rsync|install|xcopy|robocopy|mklink|Copy-Item|New-Item|cpSync|copy\w*|symlink\w*)\b/;
/** cmd.exe's `mklink` and PowerShell's `New-Item` name the new link before its target. */
const NAMES_LINK_FIRST = /\b(?:mklink|New-Item)\b/;
const HOME = String.raw`(?:~|\$\{?HOME\}?|%USERPROFILE%|\$env:USERPROFILE|\bhome(?:dir)?\(\))`;
/** `~/.claude`, `join(homedir(), '.claude')`, or the home folder itself as the last word. */
const IN_HOME = new RegExp(String.raw`${HOME}(?:[/\\, ]{1,4}\.claude(?![\w.-])|/?\s*(?=$|[;&#\x60]))`);
/** The folder, all that it holds, its CLAUDE.md, or the entries that a loop goes through. */
const WHOLE_FOLDER = /([^\s(,]*?)(?<![\w.-])\.claude(?:[/\\](?:[*.]|CLAUDE\.md|\$\S+)?)?(?![\w./\\-])/;
const ASSIGNMENT = /^\s*(?:(?:export|readonly|local|const|let) )?\$?(\w+) ?[:?]?= ?(.*)/;

function installOn(command: string): Omit<HomeInstall, 'line'> | undefined {
  const home = COPIES.test(command) ? IN_HOME.exec(command) : null;
  if (!home) return undefined;
  const [before, after] = [command.slice(0, home.index), command.slice(home.index + home[0].length)];
  const prefix = WHOLE_FOLDER.exec(NAMES_LINK_FIRST.test(command) ? after : before)?.[1];
  return prefix === undefined ? undefined : { prefix };
}

/** The text may be a guide or a script. Its variables are read as what it last assigned to them. */
export function homeInstallsIn(text: string): HomeInstall[] {
  const variables = new Map<string, string>();
  return text.split('\n').flatMap((written, at) => {
    const line = written
      .slice(0, 1000)
      .replace(/["'\r]/g, '')
      .replace(/\$[{(]?(\w+)[})]?/g, (variable, name: string) => variables.get(name) ?? variable);
    const [, name, value = ''] = ASSIGNMENT.exec(line) ?? [];
    if (name && name !== 'HOME' && /\.claude|HOME|~/.test(value)) variables.set(name, value.slice(0, 200));
    return line.split(/&&|;/).flatMap((command) => {
      const install = installOn(command);
      return install ? { line: at + 1, ...install } : [];
    });
  });
}

const installed = noteMessage('copied', () => ({
  reason: 'This installs .claude/ as ~/.claude, where a link or import that leads out of it would find nothing.',
  remedy: 'Keep the rules where they are; --exclude leaves that folder out of later runs.',
}));

const hasDotFolder = ({ before }: Tree, folder: string): boolean =>
  before.entry(child(folder, CLAUDE_FOLDER)) !== undefined;

/** Such a `.claude/` must keep its own text, and gain no link that leads out of it. */
export const homeInstalls: Recogniser = {
  id: 'home-install',
  reads: (path, repo) => (isGuide(path) || isScript(path) || isTooling(repo, path)) && !isTest(path),
  alsoReads: (repo) =>
    repo.scope.folders.some((folder) => hasDotFolder(repo, folder)) ? repo.snapshot.search([CLAUDE_FOLDER]) : [],
  find: ({ path, text }: TextFile, repo: Tree): Recognised[] =>
    (text.includes(CLAUDE_FOLDER) ? homeInstallsIn(text) : []).flatMap(({ line, prefix }) => {
      const folder =
        repo.scope.folders.findLast((one) => `/${prefix}`.endsWith(`/${one}/`)) ?? repo.scope.homeOf(ownerOf(path));
      return hasDotFolder(repo, folder)
        ? { line, use: 'ships', targets: [child(folder, DOT_CLAUDE)], note: installed }
        : [];
    }),
};
