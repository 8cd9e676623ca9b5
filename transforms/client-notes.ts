import { CLAUDE, DOT_CLAUDE, isSettingsFile, NAMES_EITHER, ownerOf } from '../src/agents/claude/files.ts';
import { pluginHookFiles } from '../src/agents/claude/plugins.ts';
import { NEWEST_MEASURED } from '../src/agents/claude/versions.ts';
import { repositorySettings } from '../src/agents/codex/config.ts';
import { candidatesIn, OVERRIDE } from '../src/agents/codex/load.ts';
import { cutsWithoutTrust } from '../src/agents/codex/starts.ts';
import { AGENTS } from '../src/agents/shared.ts';
import { follow, inRepository, textAt, textOf } from '../src/base/files.ts';
import { type Note, noteMessage } from '../src/base/messages.ts';
import { child } from '../src/base/paths.ts';
import { leave, notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { ruleKey, rulesOf } from '../src/syntax/rules.ts';
import { lineAt } from '../src/syntax/text.ts';
import { outputsOf } from '../src/tooling/hooks/at-start.ts';
import { pinsThatHideRules } from '../src/tooling/pins.ts';
import { misnamedFiles } from '../src/tree/misnamed.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  loadedHook: noteMessage('instructions-loaded', () => ({
    reason:
      'On Claude Code 2.1.281 this InstructionsLoaded hook does not fire for an AGENTS.md that loads by itself; on 2.1.358 it does.',
    remedy: 'Use 2.1.358 or later, or the import layout.',
  })),
  letterCase: noteMessage('letter-case', (name: string) => ({
    reason: `On a case-sensitive disk no agent reads it: the name must be ${name}.`,
    remedy: 'If it holds rules, rename it with `git mv`, then run this again.',
  })),
  subfolder: noteMessage('subfolder', () => ({
    reason: 'Started in a subfolder, Claude Code asks once before it follows the import.',
    remedy: '`migrate-agents-md --layout linked` avoids that with a symlink.',
  })),
  link: noteMessage('link', (starts: string) => ({
    reason: `This symlink brings the rules to Claude Code when it is started in ${starts}.`,
    remedy: 'Without symlinks, as on Windows, Claude Code asks once to follow the import.',
  })),
  pluginHook: noteMessage('plugin-hook', (printed: string) => ({
    reason: `This plugin's hook prints ${printed}, which Claude Code now loads anyway, so with the plugin on the rules arrive twice.`,
    remedy: 'Remove that command, unless other repositories use the plugin and need it.',
  })),
  hidesFallback: noteMessage('codex-fallback', (config: string) => ({
    reason: `Codex reads it as a fallback name from ${config}, and a new ${AGENTS} beside it would hide its rules.`,
    remedy: `Rename it to ${AGENTS} with \`git mv\` and commit, then run this again to merge the two.`,
  })),
  override: noteMessage('codex-override', () => ({
    reason: `Codex reads this file in place of ${AGENTS}, so it does not get the rules that moved there.`,
    remedy: `Move its text to ${AGENTS}, and delete it.`,
  })),
  cutWithoutTrust: noteMessage('codex-without-trust', () => ({
    reason:
      "Where the project is not marked as trusted, as on a fresh CI runner, Codex ignores the repository's raised limit and reads 32 KiB. There it now misses rules from this line on that it had before.",
    remedy: 'Trust the project there, or set project_doc_max_bytes in ~/.codex/config.toml.',
  })),
  sparse: noteMessage('sparse', () => ({
    reason: 'This is a sparse checkout, so scripts and links outside it were not searched.',
    remedy: 'Run `migrate-agents-md --check` in a full checkout too.',
  })),
};

function loadedHooks(tree: Tree): Note[] {
  return tree.snapshot.paths.filter(isSettingsFile).flatMap((path) => {
    const text = tree.text(path) ?? '';
    const at = text.indexOf('"InstructionsLoaded"');
    return at === -1 ? [] : messages.loadedHook({ path, line: lineAt(text, at) });
  });
}

/** Says why there is a link or, where no start below needs one, what the stub alone does not do. */
function subfolderStarts({ changes, scope, options, migrated, files, before }: Tree): Note[] {
  const links = [...migrated]
    .map((folder) => child(folder, DOT_CLAUDE))
    .filter((path) => changes.get(path)?.after?.kind === 'link');
  const [link] = links;
  const starts = [...new Set(links.flatMap((path) => scope.startsBelow(ownerOf(path))))];
  if (link) return [messages.link({ path: link }, starts[0] ? `a subfolder such as ${starts[0]}` : 'a subfolder')];
  const isOnlyStub =
    options.layout !== 'native' && scope.startsBelow('.').length === 0 && files.entry(DOT_CLAUDE)?.kind !== 'link';
  const isNew = migrated.has('.') && !/^\uFEFF?@(?:\.\/)?AGENTS\.md\s*$/.test(textOf(before.entry(CLAUDE)) ?? '');
  return isOnlyStub && (isNew || changes.has(DOT_CLAUDE)) ? [messages.subfolder({ path: CLAUDE })] : [];
}

/** Other repositories may install the plugin too, so its hook is never edited. */
function pluginHooks(tree: Tree): Note[] {
  const { root } = tree.snapshot;
  const site = { root, project: root, files: tree.mounted(tree.files) };
  const hookFiles = pluginHookFiles(site.files, tree.claudeSetup(NEWEST_MEASURED), true);
  if (hookFiles.length === 0) return [];
  const agentsFiles = [...tree.migrated].map((folder) => child(folder, AGENTS));
  return outputsOf(site, hookFiles, agentsFiles).flatMap(({ path, settings, line, isPointer }) => {
    const printed = inRepository(root, path);
    const isTwice = !isPointer && agentsFiles.includes(printed);
    return isTwice ? messages.pluginHook({ path: inRepository(root, settings), line }, printed) : [];
  });
}

/** Codex reads one file in a folder. The files that this run merges lose nothing by that. */
function hiddenFallbacks({ before, files, changes, migrated }: Tree): Proposal[] {
  const settingsIn = repositorySettings(before);
  return [...migrated].flatMap((folder) => {
    const settings = settingsIn(folder);
    if (settings.fallbackNames.length === 0) return [];
    const [path, taken] = [before, files].map((state) => candidatesIn(state, folder, settings)[0]);
    if (!path || !taken || path === taken || changes.has(follow(before, path).path)) return [];
    const kept = new Set(rulesOf(textAt(files, taken) ?? '').map(ruleKey));
    const lost = rulesOf(textAt(before, path) ?? '').find(
      (rule) => !kept.has(ruleKey(rule)) && !NAMES_EITHER.test(rule.firstLine),
    );
    return lost ? leave(messages.hidesFallback({ path, line: lost.line }, settings.namesSource ?? ''), [folder]) : [];
  });
}

function overrides({ migrated, changes, files }: Tree): Note[] {
  return [...migrated]
    .filter((folder) => files.entry(child(folder, OVERRIDE)) && changes.has(child(folder, AGENTS)))
    .map((folder) => messages.override({ path: child(folder, OVERRIDE) }));
}

/** What keeps a client from getting the rules, and no edit of this run can mend. */
export const clientNotes: Transform = {
  id: 'client-notes',
  phase: 'references',
  run(tree: Tree): Proposal[] {
    const isChanged = tree.changes.size > 0;
    const notes = [
      ...(isChanged ? pluginHooks(tree) : []),
      ...cutsWithoutTrust(tree.scope.folders, tree.before, tree.files).map((cut) => messages.cutWithoutTrust(cut)),
      ...(isChanged && tree.options.layout === 'native' ? loadedHooks(tree) : []),
      ...overrides(tree),
      ...subfolderStarts(tree),
      ...pinsThatHideRules(tree),
      ...(isChanged && tree.snapshot.isSparse ? [messages.sparse({ path: '.' })] : []),
      ...misnamedFiles(tree).map(({ path, name }) => messages.letterCase({ path }, name)),
    ];
    return [...hiddenFallbacks(tree), ...notes.map(notice)];
  },
};
