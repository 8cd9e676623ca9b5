import { type StructuredPatchHunk, structuredPatch } from 'diff';
import { type Blob, type BlobChange, LINK_MODE } from '../core/blob.ts';
import { plain, type Screen, type Style } from './screen.ts';

/** Finding the shortest diff is quadratic in its size, so a file that changes more than this is replaced whole. */
const MAX_EDITS = 1500;

function quoted(path: string): string {
  if (!/[\s"\\\p{Cc}]/u.test(path)) return path;
  const octal = (character: string): string =>
    [...Buffer.from(character)].map((byte) => `\\${byte.toString(8).padStart(3, '0')}`).join('');
  return `"${path.replace(/["\\]/g, '\\$&').replace(/\p{Cc}/gu, octal)}"`;
}

function replacement(before: string, after: string): StructuredPatchHunk {
  const linesOf = (text: string): string[] => (text === '' ? [] : text.replace(/\n$/, '').split('\n'));
  const marked = (sign: string, text: string): string[] => [
    ...linesOf(text).map((line) => sign + line),
    ...(text === '' || text.endsWith('\n') ? [] : ['\\ No newline at end of file']),
  ];
  return {
    oldStart: 1,
    oldLines: linesOf(before).length,
    newStart: 1,
    newLines: linesOf(after).length,
    lines: [...marked('-', before), ...marked('+', after)],
  };
}

function filePatch(path: string, before: Blob | undefined, after: Blob | undefined): string {
  const [old, current] = [before?.text ?? '', after?.text ?? ''];
  const isRewritten =
    old === '' || current === '' || (current.indexOf('\n') === current.length - 1 && !old.includes(current));
  const hunks = (!isRewritten &&
    structuredPatch('', '', old, current, '', '', { context: 3, maxEditLength: MAX_EDITS })?.hunks) || [
    replacement(old, current),
  ];
  const [a, b] = [quoted(`a/${path}`), quoted(`b/${path}`)];
  const modes = !before
    ? `new file mode ${after?.mode}\n`
    : !after
      ? `deleted file mode ${before.mode}\n`
      : before.mode !== after.mode
        ? `old mode ${before.mode}\nnew mode ${after.mode}\n`
        : '';
  const range = (start: number, lines: number): string =>
    lines === 1 ? `${start}` : `${lines === 0 ? start - 1 : start},${lines}`;
  const body = hunks
    .map(
      (hunk) =>
        `@@ -${range(hunk.oldStart, hunk.oldLines)} +${range(hunk.newStart, hunk.newLines)} @@\n${hunk.lines.join('\n')}\n`,
    )
    .join('');
  return `diff --git ${a} ${b}\n${modes}${old === current ? '' : `--- ${before ? a : '/dev/null'}\n+++ ${after ? b : '/dev/null'}\n${body}`}`;
}

/** A patch that `git apply` takes. */
export function patchOf(changes: readonly BlobChange[]): string {
  return changes
    .map(({ path, before, after }) => {
      // To git, a link that becomes a file is a deletion and a creation.
      const changesKind = before && after && (before.mode === LINK_MODE) !== (after.mode === LINK_MODE);
      return changesKind
        ? filePatch(path, before, undefined) + filePatch(path, undefined, after)
        : filePatch(path, before, after);
    })
    .join('');
}

const STYLES: Record<string, Style> = { '+': 'green', '-': 'red', '@': 'cyan', '\\': 'dim' };

/** A patch as lines for a terminal. */
export function colouredPatch(screen: Screen, patch: string): string[] {
  let isInHeader = false;
  return plain(patch)
    .split('\n')
    .slice(0, -1)
    .map((line) => {
      isInHeader = line.startsWith('diff --git ') || (isInHeader && !line.startsWith('@@'));
      return screen.paint(isInHeader ? 'bold' : STYLES[line.charAt(0)], line);
    });
}
