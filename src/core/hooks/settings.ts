import { editJson, elementsOf, type JsonNode, parseJson, propertiesOf, property, stringOf } from '../../syntax/json.ts';
import { lineAt, withoutBom } from '../../syntax/text.ts';
import { LOCAL_SETTINGS, SETTINGS } from '../paths.ts';

export interface HookCommand {
  event: string;
  matcher: string;
  command: string;
  line: number;
}

export function isSettingsFile(path: string): boolean {
  return [SETTINGS, LOCAL_SETTINGS].some((name) => path === name || path.endsWith(`/${name}`));
}

/**
 * Rewrites each hook's command, or removes the hook where `rewrite` gives undefined, and prunes what is then empty.
 * Gives undefined where nothing at all is left.
 */
export function rewriteHooks(text: string, rewrite: (hook: HookCommand) => string | undefined): string | undefined {
  const edits = new Map<JsonNode, string | undefined>();
  /** Whether all members go, in which case the caller removes their container instead. */
  const prune = (members: JsonNode[], goes: (member: JsonNode) => boolean): boolean => {
    const leaving = members.filter(goes);
    if (leaving.length > 0 && leaving.length === members.length) return true;
    for (const member of leaving) edits.set(member, undefined);
    return false;
  };
  const hookGoes = (event: string, hook: JsonNode): boolean => {
    const node = property(hook, 'command');
    const command = stringOf(node);
    if (!node || command === undefined) return false;
    const args = elementsOf(property(hook, 'args')).map((arg) => JSON.stringify(stringOf(arg)));
    const whole = [command, ...args].join(' ');
    const rewritten = rewrite({
      event,
      matcher: stringOf(property(hook.parent?.parent?.parent, 'matcher')) ?? '',
      command: whole,
      line: lineAt(text, node.offset),
    });
    if (rewritten !== undefined && rewritten !== whole && args.length === 0) edits.set(node, rewritten);
    return rewritten === undefined;
  };
  const root = parseJson(text);
  const hooks = property(root, 'hooks');
  const events = new Map(propertiesOf(hooks).map(([event, groups]) => [groups, event]));
  const allGo = prune([...events.keys()], (groups) =>
    prune(elementsOf(groups), (group) =>
      prune(elementsOf(property(group, 'hooks')), (hook) => hookGoes(events.get(groups) ?? '', hook)),
    ),
  );
  if (hooks && allGo) edits.set(hooks, undefined);
  const edited = editJson(text, edits);
  return allGo && Object.keys(JSON.parse(withoutBom(edited))).every((key) => key === '$schema') ? undefined : edited;
}
