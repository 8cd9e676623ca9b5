import fc from 'fast-check';
import { expect, it } from 'vitest';
import { parseMarkdown } from '../../src/syntax/markdown.ts';

const LINES = [
  ...['- q', '- q', '- q  ', '* q', '* q', '+ q', '-', '- ', '-  q', '- - -', '* * *', '- @q', '- q @a', '- q | r'],
  ...['', '', 'q', ' - q', '  - q', '  q', '    q', '\t- q', '1. q', '> - q', '# q', '---', '===', '```', '- | -'],
  ...['<!--', '-->', '</div>', '- [q]: r', '[q]: r'],
];

/** Whether an item is in a tight list only matters to an import. */
function shapeOf(text) {
  const { blocks, prose } = parseMarkdown(text);
  const parts = prose.map((part) => ({ ...part, inListItem: part.content.includes('@') && part.inListItem }));
  return JSON.stringify([blocks, parts]);
}

it('reads plain bullets as markdown-it does those that begin with another letter', () => {
  const documents = fc.tuple(
    fc.array(fc.constantFrom(...LINES), { maxLength: 12, size: 'max' }),
    fc.constantFrom('\n', '\r\n'),
  );
  fc.assert(
    fc.property(documents, ([lines, end]) => {
      const text = ['# Title', ...lines].join(end);
      expect(shapeOf(text)).toBe(shapeOf(text.replaceAll('q', 'é')).replaceAll('é', 'q'));
    }),
    { numRuns: 5000 },
  );
});
