import { isSettingsFile } from '../../agents/claude/files.ts';
import {
  elementsOf,
  type JsonNode,
  jsonEdits,
  parseJson,
  parseStrictly,
  propertiesOf,
  property,
  stringOf,
} from '../../syntax/json.ts';
import { type Edit, lineAt, splice } from '../../syntax/text.ts';
import type { FileEdit } from '../../tree/file-edits.ts';
import type { Tree } from '../../tree/tree.ts';

export interface HookCommand {
  event: string;
  matcher: string;
  /** As shell code, also where it is written as a program and a list of arguments. */
  command: string;
  /** Such a hook can only be removed whole. */
  hasArgs: boolean;
  line: number;
}

export interface HookSettings {
  hooks: HookCommand[];
  /** Gives some hooks another command, or removes them (undefined) with whatever is then empty. */
  edits(commands: ReadonlyMap<HookCommand, string | undefined>): Edit[];
}

export function readHooks(text: string): HookSettings {
  const section = property(parseJson(text), 'hooks');
  const nodes = new Map<HookCommand, JsonNode>();
  for (const [event, groups] of propertiesOf(section))
    for (const group of elementsOf(groups))
      for (const hook of elementsOf(property(group, 'hooks'))) {
        const node = property(hook, 'command');
        const program = stringOf(node);
        const args = elementsOf(property(hook, 'args')).map(
          (arg) => `"${stringOf(arg)?.replace(/["\\`]|\$(?=\()/g, '\\$&') ?? ''}"`,
        );
        if (!node || program === undefined) continue;
        const matcher = stringOf(property(group, 'matcher')) ?? '';
        nodes.set(
          {
            event,
            matcher,
            command: [program, ...args].join(' '),
            hasArgs: args.length > 0,
            line: lineAt(text, node.offset),
          },
          hook,
        );
      }

  const edits = (commands: ReadonlyMap<HookCommand, string | undefined>): Edit[] => {
    const values = new Map<JsonNode, string | undefined>();
    const removed = new Set<JsonNode | undefined>();
    for (const [hook, command] of commands) {
      const node = property(nodes.get(hook), 'command');
      if (command === undefined) removed.add(nodes.get(hook));
      else if (node) values.set(node, command);
    }
    /** Whether all members go, in which case the caller removes their container instead. */
    const allGo = (members: JsonNode[], goes: (member: JsonNode) => boolean): boolean => {
      const leaving = members.filter(goes);
      if (leaving.length > 0 && leaving.length === members.length) return true;
      for (const member of leaving) values.set(member, undefined);
      return false;
    };
    const groupGoes = (group: JsonNode): boolean =>
      allGo(elementsOf(property(group, 'hooks')), (hook) => removed.has(hook));
    const events = propertiesOf(section).map(([, groups]) => groups);
    if (section && allGo(events, (groups) => allGo(elementsOf(groups), groupGoes))) values.set(section, undefined);
    return jsonEdits(values);
  };
  return { hooks: [...nodes.keys()], edits };
}

/** A tracked settings file with nothing left in it is deleted; an untracked one never is. */
export function orDeletion(tree: Tree, path: string, edits: FileEdit[]): FileEdit[] {
  if (!isSettingsFile(path) || edits.length === 0) return edits;
  const rest = parseStrictly(
    splice(
      tree.text(path) ?? '',
      edits.filter((edit) => 'start' in edit),
    ),
  );
  if (!rest || Object.keys(rest).some((key) => key !== '$schema')) return edits;
  return [
    tree.isShared(path)
      ? { path, entry: undefined }
      : { path, start: 0, end: tree.text(path)?.length ?? 0, text: '{}\n' },
  ];
}
