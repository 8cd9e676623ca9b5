// Finds where a test, in any language, reads the repository's own instruction files and not those of a scratch folder.
import { codeLines } from '../tree/file-kinds.ts';

const AT_HOME =
  /__(?:file|dirname|dir|DIR|FILE)__|__dirname|import\.meta|process\.cwd|\b(?:getcwd|Path\.cwd|Dir\.pwd|Rails\.root|base_path|runtime\.Caller|rootpath|rootdir)\b|CARGO_MANIFEST_DIR|--show-toplevel|BATS_TEST_DIRNAME|BASH_SOURCE|dirname "?\$0|user\.dir|(?:repo|project|workspace)(?:sitory)?_?(?:root|dir)/i;
const SCRATCH = /te?mp|fixture|sandbox|mock|fake|testdata/i;
/** No test can know where the checkout lies. */
const MADE_UP_ROOT = /^\s*["']\/\w/;
const WRITES = /write|touch|symlink(?:Sync|_to)?\(|create|\bcp\b|copy|>\s*["$\w]/i;
const READS_DIRECTLY =
  /\b(?:read\w*|open|Path|include_str|cat|diff|cmp|grep)\b[^"'\n]{0,30}["' ](?:\.\.?\/)*(?:AGENTS|CLAUDE)\.md/i;
/** A word in it is no variable. */
const PLAIN_STRING = /(["'])[\w./-]*\1/g;
/** An assertion, or a row of a table of cases. */
const IS_ONLY_DATA = /assert|expect|^\s*[[({].*\b(?:true|false)\b/i;

export interface OwnRead {
  line: number;
  text: string;
  /** The path as written, without leading dots. */
  path: string;
}

/** The lines that name one of the two files as a path in the repository. */
export function ownReadsIn(text: string): OwnRead[] {
  const lines = codeLines(text).filter((code) => code.text.length < 500);
  const hasScratch =
    /mkdtemp|tmp_?path|tmpdir|te?mp_?dir|mktemp|chdir|isolated_filesystem|mock|= (?:await )?(?:create|make)\w*dir\(/i.test(
      text,
    );
  const homes = new Set<string>();
  const scratches = new Set<string>();
  const uses = (names: Set<string>, code: string): boolean =>
    (code.replace(PLAIN_STRING, '').match(/\w+/g) ?? []).some((word) => names.has(word));
  const isAtHome = (code: string): boolean =>
    (AT_HOME.test(code) || uses(homes, code)) && !SCRATCH.test(code) && !uses(scratches, code);
  const reads: OwnRead[] = [];
  for (const { line, text: code } of lines) {
    const [, name, value = ''] = /(\w+)\s*(?::[^=]{0,40})?:?=(?!=)(.*)/.exec(code) ?? [];
    if (name && (SCRATCH.test(value) || MADE_UP_ROOT.test(value))) scratches.add(name);
    else if (name && isAtHome(value)) homes.add(name);
    const isOwn =
      isAtHome(code) || (!hasScratch && (READS_DIRECTLY.test(code) || (homes.size > 0 && !IS_ONLY_DATA.test(code))));
    if (!isOwn || WRITES.test(code.replace(/[=-]>/g, ''))) continue;
    for (const [, path = ''] of code.matchAll(
      /(?:["'`]|\$\{?\w+\}?\/|(?<=(?:cat|diff|cmp|\.md) ))(?:\.{0,2}\/)*((?:[\w.-]+\/){0,9}(?:AGENTS|CLAUDE)\.md)(?=["'`)]|\s+(?:[|&;>]|\S+\.md)|\s*$)/g,
    ))
      reads.push({ line, text: code.trim(), path });
  }
  return reads;
}
