import { editJson, parseJson, property, stringOf } from '../../syntax/json.ts';
import { lineAt, UnparsableError } from '../../syntax/text.ts';

export interface PackageScript {
  command: string;
  line: number;
  /** The manifest with another command there, or without the script. */
  replaced(command: string | undefined): string;
}

/** One script of a package.json, if the file can be read and has it. */
export function packageScriptOf(manifest: string, name: string): PackageScript | undefined {
  try {
    const node = property(property(parseJson(manifest), 'scripts'), name);
    const command = stringOf(node);
    if (!node || command === undefined) return undefined;
    return {
      command,
      line: lineAt(manifest, node.offset),
      replaced: (other) => editJson(manifest, new Map([[node, other]])),
    };
  } catch (error) {
    if (error instanceof UnparsableError) return undefined;
    throw error;
  }
}
