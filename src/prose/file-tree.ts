// A drawing of a folder's files, as the `tree` command prints it, or with indentation alone.

const BRANCHED = /^([\s│|]*(?:[├└]─+|[|+`]--) *)(?:\p{Extended_Pictographic}\uFE0F? *)?([^\s/]+)(\/\S)?/u;
const INDENTED = /^( *)([\w.][^\s/]*)(\/\S)?\S*(?=\s*$|\s\s|\s[-#—–←])/;
/** Without branches, only a remark tells an entry from a line of an ignore file. */
const REMARK = /\S\s+(?:[-#—–←]+|\s)\s*\p{L}/u;
const LONGEST_ENTRY = 300;

/** The names beside the entry at an offset; undefined where that is not the name of an entry. */
export function namesBeside(text: string, offset: number): string[] | undefined {
  const at = text.slice(0, offset).split('\n').length - 1;
  const lines = text.split('\n').map((whole) => whole.slice(0, LONGEST_ENTRY));
  const line = lines[at] ?? '';
  const entry = BRANCHED.test(line) || !REMARK.test(line) ? BRANCHED : INDENTED;
  const own = entry.exec(line);
  if (!own || own[3] || own[0].length - (own[2]?.length ?? 0) !== offset - text.lastIndexOf('\n', offset) - 1)
    return undefined;
  const depth = own[1]?.length ?? 0;
  const along = (side: string[]): string[] => {
    const names: string[] = [];
    for (const other of side) {
      const [, indent = '', name] = entry.exec(other) ?? [];
      // A line that is no entry may go on from a remark; one at the margin opens another tree.
      if (name ? indent.length < depth : depth > 0 && /^[^\s│|]/.test(other)) break;
      if (name && indent.length === depth) names.push(name);
    }
    return names;
  };
  return [...along(lines.slice(0, at).reverse()), ...along(lines.slice(at + 1))];
}
