import { gitFields, nulTerminated } from './git.ts';
import { isTrue, type Repository } from './repository.ts';

/** What git does to a file's line ends. */
export interface Conversion {
  /** When it turns CRLF into LF as it stores the file. */
  stores: 'never' | 'always' | 'unless-committed-with-crlf';
  checksOutCrlf: boolean;
  /** A filter or an encoding rewrites it too. */
  isFiltered: boolean;
}

const ATTRIBUTES = ['text', 'eol', 'filter', 'working-tree-encoding'];

export async function conversionsOf({ root, core }: Repository, paths: string[]): Promise<Map<string, Conversion>> {
  const fields = await gitFields(root, ['check-attr', '--stdin', '-z', ...ATTRIBUTES], { input: nulTerminated(paths) });
  if (paths.length === 0) return new Map();
  const autocrlf = core('autocrlf');
  const nativeEnd = core('eol') ?? 'native';
  const prefersCrlf =
    isTrue(autocrlf) ||
    (autocrlf !== 'input' && (nativeEnd === 'native' ? process.platform === 'win32' : nativeEnd === 'crlf'));
  return new Map(
    paths.map((path, index) => {
      const [text, eol, ...rewriters] = ATTRIBUTES.map((_, at) => fields[(index * ATTRIBUTES.length + at) * 3 + 2]);
      const isText = text === 'set' || (text === 'unspecified' && eol !== 'unspecified');
      const isAutomatic = text === 'auto' || (text === 'unspecified' && (isTrue(autocrlf) || autocrlf === 'input'));
      const conversion: Conversion = {
        stores: isText ? 'always' : isAutomatic ? 'unless-committed-with-crlf' : 'never',
        checksOutCrlf: (isText || isAutomatic) && (eol === 'unspecified' ? prefersCrlf : eol === 'crlf'),
        isFiltered: rewriters.some((value) => value !== 'unspecified' && value !== 'unset'),
      };
      return [path, conversion];
    }),
  );
}
