import { editJson, elementsOf, type JsonNode, parseJson, propertiesOf, property, stringOf } from '../../syntax/json.ts';
import { lineAt } from '../../syntax/text.ts';
import { rewriteHooks } from '../hooks/settings.ts';
import { dirname, ownerOf } from '../paths.ts';
import type { Callee } from '../scripts/acts.ts';
import type { HostFile, Rewritten } from './host.ts';

const HOOK_KEYS = ['simple-git-hooks', 'gitHooks', 'lint-staged'];

/** package.json: its scripts, and the git hooks that some tools keep there. */
export function packageHost({ path, text, prune }: HostFile): Rewritten {
  const root = parseJson(text);
  const folder = dirname(path);
  const edits = new Map<JsonNode, string | undefined>();
  const emptied: Callee[] = [];
  const goes = (node: JsonNode): boolean => {
    const command = stringOf(node);
    if (command === undefined) {
      const members = node.type === 'array' ? elementsOf(node) : propertiesOf(node).map(([, value]) => value);
      const leaving = members.filter(goes);
      if (leaving.length > 0 && leaving.length === members.length && node.parent?.parent !== root) return true;
      for (const member of leaving) edits.set(member, undefined);
      return false;
    }
    const pruned = prune(command, lineAt(text, node.offset), folder);
    if (!pruned.isEmptied && pruned.text !== command) edits.set(node, pruned.text.trim());
    return pruned.isEmptied;
  };
  const scripts = property(root, 'scripts');
  for (const section of [scripts, property(root, 'husky'), ...HOOK_KEYS.map((key) => property(root, key))])
    if (section) goes(section);
  const names = new Set(propertiesOf(scripts).map(([name]) => name));
  for (const [name, node] of propertiesOf(scripts)) {
    if (!edits.has(node) || edits.get(node) !== undefined) continue;
    // Its pre and post scripts only run because it does.
    if (names.has(`pre${name}`) || names.has(`post${name}`)) edits.set(node, 'true');
    else emptied.push({ kind: 'npm', folder, name });
  }
  return { text: editJson(text, edits), emptied };
}

/** Claude Code's settings: the hooks of any event. */
export function settingsHost({ path, text, prune }: HostFile): Rewritten {
  const rewritten = rewriteHooks(text, ({ command, line }) => {
    const pruned = prune(command, line, ownerOf(path));
    return pruned.isEmptied ? undefined : pruned.text === command ? command : pruned.text.trim();
  });
  return { text: rewritten, emptied: [] };
}
