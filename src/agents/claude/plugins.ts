import { valueAt } from '../../base/collections.ts';
import { type Files, follow, textAt } from '../../base/files.ts';
import { child, resolve } from '../../base/paths.ts';
import { parseStrictly } from '../../syntax/json.ts';
import { stringsIn } from '../loading.ts';
import { CLAUDE_FOLDER } from './files.ts';
import { type ClaudeSetup, settingOf } from './setup.ts';

const MANIFEST = '.claude-plugin/plugin.json';

/** A file with a `hooks` section in the form that settings have. */
export interface HooksFile {
  path: string;
  text: string;
  /** The folder of the plugin that brings it. */
  plugin?: string;
}

/** The folder of a marketplace on this disk. One that only the project declares counts once it is installed. */
function marketplaceFolder(files: Files, setup: ClaudeSetup, name: string, allInstalled: boolean): string | undefined {
  const { cwd, configFolder, settings } = setup;
  const known = configFolder && parseStrictly(textAt(files, child(configFolder, 'plugins/known_marketplaces.json')));
  const declaring = settings.filter(({ scope }) => allInstalled || (scope !== 'project' && scope !== 'local'));
  const source =
    valueAt(known, name, 'source') ?? settingOf(declaring, 'extraKnownMarketplaces', name, 'source')?.value;
  const path = valueAt(source, 'source') === 'directory' && valueAt(source, 'path');
  return typeof path === 'string' ? resolve(cwd, path) : undefined;
}

function enabledPlugins(files: Files, setup: ClaudeSetup, allInstalled: boolean): string[] {
  const ids = new Set(setup.settings.flatMap(({ value }) => Object.keys(valueAt(value, 'enabledPlugins') ?? {})));
  return [...ids]
    .filter((id) => settingOf(setup.settings, 'enabledPlugins', id)?.value === true)
    .flatMap((id) => {
      const [name, marketplace = ''] = id.split('@');
      const folder = marketplaceFolder(files, setup, marketplace, allInstalled);
      if (!folder) return [];
      const listed = valueAt(parseStrictly(textAt(files, child(folder, '.claude-plugin/marketplace.json'))), 'plugins');
      const source = valueAt(
        [listed].flat().find((plugin) => valueAt(plugin, 'name') === name),
        'source',
      );
      return typeof source === 'string' ? resolve(folder, source) : [];
    });
}

/** A skill's folder with a manifest is a plugin too, in a project that the user trusts. */
function skillPlugins(files: Files, { cwd }: ClaudeSetup): string[] {
  const skills = child(cwd, `${CLAUDE_FOLDER}/skills`);
  return files
    .list(follow(files, skills).path)
    .map((name) => child(skills, name))
    .filter((folder) => follow(files, child(folder, MANIFEST)).entry);
}

/** The hook files of the plugins that are on. With `allAccepted`, for a user who has agreed to all that the project offers. */
export function pluginHookFiles(files: Files, setup: ClaudeSetup, allAccepted = false): HooksFile[] {
  const skills = allAccepted || setup.isTrusted ? skillPlugins(files, setup) : [];
  return [...new Set([...enabledPlugins(files, setup, allAccepted), ...skills])].flatMap((plugin) => {
    const manifest = child(plugin, MANIFEST);
    const named = stringsIn(valueAt(parseStrictly(textAt(files, manifest)), 'hooks'));
    const paths = new Set(['hooks/hooks.json', MANIFEST, ...named].map((path) => resolve(plugin, path)));
    return [...paths].map((path) => ({ path, text: textAt(files, path) ?? '', plugin }));
  });
}
