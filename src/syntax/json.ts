import { type Node, type ParseError, parseTree, printParseErrorCode } from 'jsonc-parser';
import { BOM, type Edit, lineAt, MAX_DEPTH, UnparsableError, withoutBom } from './text.ts';

export type JsonNode = Node;

/** Parses strict JSON, as Claude Code and npm do, into a tree with offsets. */
export function parseJson(text: string): Node {
  checkDepth(text);
  const errors: ParseError[] = [];
  const root = parseTree(text.replace(BOM, ' '), errors, { disallowComments: true });
  const [error] = errors;
  if (root && !error) return root;
  const cause = error ? `${printParseErrorCode(error.error)} on line ${lineAt(text, error.offset)}` : 'it is empty';
  throw new UnparsableError(`it is not strict JSON (${cause})`);
}

/** The value that Claude Code would read, and undefined where it would read none. */
export function parseStrictly(text: string | undefined): unknown {
  try {
    return JSON.parse(withoutBom(text ?? '').trim() || '{}');
  } catch {
    return undefined;
  }
}

function checkDepth(text: string): void {
  let depth = 0;
  let inString = false;
  for (const [token] of text.matchAll(/\\.|["[\]{}]/g)) {
    if (token === '"') inString = !inString;
    else if (!inString && token.length === 1) depth += '[{'.includes(token) ? 1 : -1;
    if (depth > MAX_DEPTH) throw new UnparsableError(`its JSON nests more than ${MAX_DEPTH} levels deep`);
  }
}

export function propertiesOf(node: Node | undefined): [name: string, value: Node][] {
  if (node?.type !== 'object') return [];
  return (node.children ?? []).flatMap(({ children: [name, value] = [] }) => (value ? [[name?.value, value]] : []));
}

/** A property's value. The last of a repeated name counts, as in JSON.parse. */
export function property(node: Node | undefined, name: string): Node | undefined {
  return propertiesOf(node).findLast(([key]) => key === name)?.[1];
}

export function elementsOf(node: Node | undefined): Node[] {
  return node?.type === 'array' ? (node.children ?? []) : [];
}

export function stringOf(node: Node | undefined): string | undefined {
  return node?.type === 'string' ? node.value : undefined;
}

/** The edits that replace strings and remove values (mapped to undefined), and leave every other byte as it is. */
export function jsonEdits(values: ReadonlyMap<Node, string | undefined>): Edit[] {
  const edits: Edit[] = [];
  const removed = new Set<Node>();
  for (const [node, value] of values) {
    if (value === undefined) removed.add(node.parent?.type === 'property' ? node.parent : node);
    else edits.push({ start: node.offset, end: endOf(node), text: JSON.stringify(value) });
  }
  for (const parent of new Set([...removed].map((node) => node.parent))) {
    if (!parent) continue;
    const members = parent.children ?? [];
    const lastKept = members.findLast((member) => !removed.has(member));
    members.forEach((member, index) => {
      if (!removed.has(member)) return;
      if (!lastKept) edits.push({ start: parent.offset + 1, end: endOf(parent) - 1, text: '' });
      else if (member.offset > lastKept.offset) edits.push({ start: endOf(lastKept), end: endOf(member), text: '' });
      else edits.push({ start: member.offset, end: members[index + 1]?.offset ?? endOf(member), text: '' });
    });
  }
  return edits;
}

function endOf(node: Node): number {
  return node.offset + node.length;
}
