// A drawing of a folder's files, as the `tree` command prints it.

const ENTRY = /^([\s│|]*(?:[├└]─+|[|+`]--) *)(?:\p{Extended_Pictographic}\uFE0F? *)?([^\s/]+)(\/\S)?/u;

/** The names beside the entry at an offset; undefined where that is not the name of an entry. */
export function namesBeside(text: string, offset: number): string[] | undefined {
  const at = text.slice(0, offset).split('\n').length - 1;
  const lines = text.split('\n');
  const own = ENTRY.exec(lines[at] ?? '');
  if (!own || own[3] || own[0].length - (own[2]?.length ?? 0) !== offset - text.lastIndexOf('\n', offset) - 1)
    return undefined;
  const depth = own[1]?.length ?? 0;
  const along = (side: string[]): string[] => {
    const names: string[] = [];
    for (const line of side) {
      const [, indent = '', name] = ENTRY.exec(line) ?? [];
      // A line that is no entry may go on from a remark; one at the margin opens another tree.
      if (name ? indent.length < depth : /^[^\s│|]/.test(line)) break;
      if (name && indent.length === depth) names.push(name);
    }
    return names;
  };
  return [...along(lines.slice(0, at).reverse()), ...along(lines.slice(at + 1))];
}
