// Tells, in any language, a test of the repository's own instruction files from one of a folder that the test makes.

import { CLAUDE, ownerOf } from '../../agents/claude/files.ts';
import { AGENTS } from '../../agents/shared.ts';
import { noteMessage } from '../../base/messages.ts';
import { basename, child } from '../../base/paths.ts';
import { codeLines, isDoc, isTest } from '../../tree/file-kinds.ts';
import type { Recognised, Recogniser, TextFile } from '../reference.ts';

const IN_CHECKOUT =
  /__(?:file|dirname|dir|DIR|FILE)__|__dirname|import\.meta|process\.cwd|\b(?:getcwd|Path\.cwd|Dir\.pwd|Rails\.root|base_path|runtime\.Caller|rootpath|rootdir)\b|CARGO_MANIFEST_DIR|--show-toplevel|BATS_TEST_DIRNAME|BASH_SOURCE|dirname "?\$0|user\.dir|(?:repo|project|workspace)(?:sitory)?_?(?:root|dir)/i;
const IN_SCRATCH = /te?mp|fixture|sandbox|mock|fake|testdata|^\s*["']\/\w/i;
const MAKES_SCRATCH =
  /te?mp[_a-z]*(?:dir|path|file)|mk[ds]?temp|chdir|isolated_filesystem|mock|= (?:await )?(?:create|make)\w*dir\(/i;
const WRITES = /write|touch|symlink(?:Sync|_to)?\(|create|\bcp\b|copy|[^=-]>\s*["$\w]/i;
const READS_DIRECTLY =
  /\b(?:read\w*|open|Path|include_str|cat|diff|cmp|grep)\b[^"'\n]{0,30}["' ](?:\.\.?\/)*(?:AGENTS|CLAUDE)\.md/i;

const AS_A_STRING = /["'][\w./-]*CLAUDE\.md["']/;

const readsStub = noteMessage('reader', () => ({
  reason: 'This test may read CLAUDE.md, where it would find only the stub.',
  remedy: 'Run it; if it fails, have it read AGENTS.md.',
}));

/** The numbers of the lines whose paths start in the checkout: by a variable that leads there, or by the working folder. */
function linesInCheckout(lines: { line: number; text: string }[], makesScratch: boolean): Set<number> {
  const [checkouts, scratches] = [new Set<string>(), new Set<string>()];
  const uses = (variables: Set<string>, code: string): boolean =>
    (code.replace(/(["'])[\w./-]*\1/g, '').match(/\w+/g) ?? []).some((word) => variables.has(word));
  const isInCheckout = (code: string): boolean =>
    (IN_CHECKOUT.test(code) || uses(checkouts, code)) && !IN_SCRATCH.test(code) && !uses(scratches, code);
  const found = lines.filter(({ text: code }) => {
    if (code.length > 500) return false;
    // In Go's `path, err := …`, the second name holds no path.
    const [, name, value = ''] = /\b(?!err\b)(\w+)(?:, err)?\s*(?::[^=]{0,40})?:?=(?!=)(.*)/.exec(code) ?? [];
    if (name && IN_SCRATCH.test(value)) scratches.add(name);
    else if (name && isInCheckout(value)) checkouts.add(name);
    return (isInCheckout(code) || (!makesScratch && READS_DIRECTLY.test(code))) && !WRITES.test(code);
  });
  return new Set(found.map(({ line }) => line));
}

/** A test that reads both of a folder's files is taken for a comparison. */
export const tests: Recogniser = {
  id: 'test',
  reads: (path) => isTest(path) && !isDoc(path) && !/\.(?:json|ya?ml)$/.test(path),
  find({ text, lines }: TextFile): Recognised[] {
    const [code, makesScratch] = [codeLines(text), MAKES_SCRATCH.test(text)];
    const inCheckout = linesInCheckout(code, makesScratch);
    const read = new Set(lines.filter(({ line }) => inCheckout.has(line)).flatMap(({ targets }) => targets));
    // A comment such as "see the root CLAUDE.md" cites the rules, whatever the test does.
    const inScratch = new Set(code.flatMap((one) => (makesScratch && one.text.includes('.md') ? one.line : [])));
    const compared = new Set<string>();
    return lines.flatMap(({ line, text: words, targets }): Recognised[] => {
      const folder = targets.filter((target) => basename(target) === CLAUDE).map(ownerOf)[0];
      if (!inCheckout.has(line) && inScratch.has(line))
        return [{ line, use: 'foreign', by: 'test-of-a-scratch-folder' }];
      // A table of paths is read by some other line.
      if (!inCheckout.has(line))
        return folder && AS_A_STRING.test(words) ? [{ line, use: 'reads', note: readsStub }] : [];
      if (folder === undefined || !read.has(child(folder, AGENTS)) || compared.has(folder))
        return [{ line, use: 'reads', note: readsStub }];
      compared.add(folder);
      return [{ line, use: 'compares', targets: [CLAUDE, AGENTS].map((name) => child(folder, name)) }];
    });
  },
};
