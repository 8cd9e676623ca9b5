// The last lines of a run: its result, and what to type next.

import type { Done } from '../app/carry-out.ts';
import { isBelowImport } from '../plan/folder-plan.ts';
import { openItemsOf } from '../report/notes.ts';
import type { Outcome } from '../report/outcome.ts';
import { oneLine } from '../report/text.ts';
import { counted, listed } from '../syntax/text.ts';
import type { Screen } from './screen.ts';

type Step = [command: string, purpose: string];

function stepLines(screen: Screen, steps: Step[]): string[] {
  const width = Math.max(...steps.map(([command]) => command.length));
  return steps.map(([command, purpose]) => `  ${command.padEnd(width)}  ${screen.paint('dim', purpose)}`);
}

function finishSteps(outcome: Outcome): Step[] {
  return openItemsOf(outcome).length > 0
    ? [['migrate-agents-md finish', 'hand what is left to a person or an agent']]
    : [];
}

function resultOf({ status, files, branch, isNewBranch, commits }: Done): [sentence: string, steps: Step[]] {
  const changed = counted(files, 'file');
  if (status === 'written') return [`Changed ${changed}.`, []];
  if (status === 'staged') return [`Changed and staged ${changed}.`, [['git diff --cached', 'read the result']]];
  const [made, command] =
    commits.length > 1
      ? [counted(commits.length, 'commit'), `git log -p -${commits.length}`]
      : [commits[0]?.slice(0, 7), 'git show'];
  return [
    `Committed ${changed} on the ${isNewBranch ? 'new ' : ''}branch ${branch} (${made}).`,
    [[command, 'read the result']],
  ];
}

export function doneLines(screen: Screen, done: Done, outcome: Outcome): string[] {
  const { alteredByHook, backups } = done;
  const [result, steps] = resultOf(done);
  const warning = `A commit hook changed ${listed(alteredByHook, 3)}, so the commit differs from the reviewed diff.`;
  return [
    ...screen.wrapped(result, { style: 'green' }),
    ...(alteredByHook.length > 0 ? screen.wrapped(warning, { style: 'yellow' }) : []),
    ...backups.map(({ path, copy }) => oneLine(`The old ${path} is kept as ${copy}`)),
    ...stepLines(screen, [...steps, ...finishSteps(outcome), ['migrate-agents-md undo', 'take it back']]),
  ];
}

export function dryRunLines(screen: Screen, { plan, tree }: Outcome): string[] {
  const open = plan.suggestions.filter((suggestion) => tree.answerTo(suggestion).choice === 'no').length;
  const more = open > 0 ? ` --accept-suggestions would also make the probable edits in ${counted(open, 'file')}.` : '';
  return screen.wrapped(`Dry run: ${counted(plan.changes.length, 'file')} would change.${more}`, { style: 'bold' });
}

function nothingToDo(outcome: Outcome): string {
  const { plan } = outcome;
  const holders = [...new Set(plan.notices.filter(isBelowImport).map(({ path }) => path))];
  if (holders.length > 0)
    return oneLine(`No file changed. Codex misses the shared rules below the import in ${listed(holders, 3)}.`);
  if (openItemsOf(outcome).length > 0) return 'No file changed.';
  return `Nothing to do: ${plan.folders.length === 0 ? 'there is no CLAUDE.md or AGENTS.md with rules here' : 'no workaround was found'}.`;
}

export function unchangedLines(screen: Screen, outcome: Outcome): string[] {
  return [...screen.wrapped(nothingToDo(outcome)), ...stepLines(screen, finishSteps(outcome))];
}

export function restAfter({ status }: Done, hasOwnMessage: boolean): string {
  const more = status === 'committed' && !hasOwnMessage ? ', and the commit message the other notes' : '';
  return `\`migrate-agents-md finish\` lists the work that is left${more}.`;
}
