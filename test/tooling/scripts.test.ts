import { describe, expect, it } from 'vitest';
import { textOf } from '../../src/base/files.ts';
import { EditSet } from '../../src/plan/edits.ts';
import { commandsByLine } from '../../src/tooling/by-line.ts';
import { type Runnable, useFinder } from '../../src/tooling/callers.ts';
import { isStuck } from '../../src/tooling/effects.ts';
import { type Examined, examine, isSync } from '../../src/tooling/sync.ts';
import { pathIn } from '../../src/tooling/values.ts';
import { type Tree, untouchedTree } from '../../src/tree/tree.ts';
import { snapshotOf } from '../support/plan.ts';

const SYNC = 'cp AGENTS.md CLAUDE.md';
const FS = "import fs from 'node:fs';\n";
const COPY = "fs.copyFileSync('AGENTS.md', 'CLAUDE.md')";

const treeOf = (files: Record<string, string>): Tree =>
  untouchedTree(snapshotOf({ 'AGENTS.md': 'Rule.\n', 'CLAUDE.md': 'Rule.\n', ...files }));
const examined = (path: string, text: string, isSettled = true): Examined =>
  examine(treeOf({ [path]: text }), path, text, () => isSettled);

/** The line and the destination of each sync. */
const syncsIn = (path: string, text: string): string[] => [
  ...new Set(
    examined(path, text).commands.flatMap(({ line, effects }) =>
      effects.filter(isSync).map(({ to }) => `${line} ${pathIn(to)}`),
    ),
  ),
];

/** The file without its syncs, where every name in it must stay. */
function pruned(path: string, text: string, isSettled = true): string | undefined {
  const edits = examined(path, text, isSettled).rewrite?.edits(new Set()) ?? [];
  const results = new EditSet(treeOf({ [path]: text }).before).results(edits);
  return results.has(path) ? textOf(results.get(path)) : text;
}

describe('a sync is found', () => {
  it.each([
    ['as a copy', 'a.sh', `echo a\n${SYNC}\n`, ['2 CLAUDE.md']],
    ['as a link', 'a.sh', 'ln -sf CLAUDE.md AGENTS.md\n', ['1 AGENTS.md']],
    ['as a link from another folder', 'a.sh', 'ln -s ../AGENTS.md .claude/CLAUDE.md\n', ['1 .claude/CLAUDE.md']],
    ['as a redirection', 'a.sh', 'cat AGENTS.md > CLAUDE.md\n', ['1 CLAUDE.md']],
    ['through variables', 'a.sh', 'A=AGENTS.md\nB=CLAUDE.md\ncp "$A" "${B}"\n', ['3 CLAUDE.md']],
    ['after a change of folder', 'a.sh', `cd api\n${SYNC}\n`, ['2 api/CLAUDE.md']],
    ["from the script's own folder", 'api/bin/a.sh', `cd "$(dirname "$0")/.."\n${SYNC}\n`, ['2 api/CLAUDE.md']],
    ['in a function', 'a.sh', 'copy() { cp "$1" "$2"; }\ncopy AGENTS.md CLAUDE.md\n', ['1 CLAUDE.md']],
    ['in shell code that does not parse', 'a.sh', `${SYNC}\nif then\n`, ['1 CLAUDE.md']],
    ['in a package script', 'api/package.json', `{\n"scripts": {\n"a": "${SYNC}"\n}\n}\n`, ['3 api/CLAUDE.md']],
    ['in a recipe', 'Makefile', 'FROM = AGENTS.md\nrules:\n\t@cp $(FROM) CLAUDE.md\n', ['3 CLAUDE.md']],
    ['in JavaScript', 'a.mjs', `${FS}${COPY};\n`, ['2 CLAUDE.md']],
    [
      'as a read and a write',
      'a.mjs',
      `${FS}const text = fs.readFileSync('AGENTS.md', 'utf8');\nfs.writeFileSync('CLAUDE.md', text);\n`,
      ['3 CLAUDE.md'],
    ],
    [
      'in a command that Python puts together',
      'a.py',
      'a = "AGENTS.md"\nb = "CLAUDE.md"\nos.system(f"rsync -t {a} {b}")\n',
      ['3 CLAUDE.md'],
    ],
    ['in Python', 'a.py', 'import shutil\nshutil.copy("AGENTS.md", "CLAUDE.md")\n', ['2 CLAUDE.md']],
  ])('%s', (_, path, text, expected) => {
    expect(syncsIn(path, text)).toEqual(expected);
  });
});

describe('no sync is found, and nothing is edited,', () => {
  it.each([
    ['in a comment', 'a.sh', `# ${SYNC}\n`],
    ['in a message', 'a.sh', `echo "${SYNC}"\n`],
    ['in a here-document', 'a.sh', `cat <<'END'\n${SYNC}\nEND\n`],
    ['in a copy to another folder', 'a.sh', 'cp AGENTS.md dist/CLAUDE.md\n'],
    ['in a copy to the home folder', 'a.sh', 'cp AGENTS.md ~/.claude/CLAUDE.md\n'],
    ['in a backup', 'a.sh', 'cp CLAUDE.md CLAUDE.md.bak\n'],
    ['in a comparison', 'a.sh', 'diff AGENTS.md CLAUDE.md\n'],
    ['in an append', 'a.sh', 'cat AGENTS.md >> CLAUDE.md\n'],
    ['in a removal', 'a.sh', 'rm CLAUDE.md\n'],
    ["in a package's description", 'package.json', `{ "description": "${SYNC}" }\n`],
    ['in a JavaScript comment or string', 'a.mjs', `${FS}// ${COPY}\nconsole.log("${COPY}");\n`],
    [
      'in a message about a variable',
      'a.py',
      'for path in ["AGENTS.md", "CLAUDE.md"]:\n  fail(f"{path} has a bad link")\n',
    ],
    ['in a Python comment', 'a.py', '# shutil.copy("AGENTS.md", "CLAUDE.md")\n'],
  ])('%s', (_, path, text) => {
    expect(syncsIn(path, text)).toEqual([]);
    expect(pruned(path, text)).toBe(text);
  });
});

describe('pruning takes the sync, and nothing around it,', () => {
  const job = (steps: string): string => `jobs:\n  a:\n    steps:\n${steps}`;

  it.each([
    ['from a list', 'a.sh', `a\n${SYNC}\nb\n`, 'a\nb\n'],
    ['from a chain', 'a.sh', `a && ${SYNC} && b\n`, 'a && b\n'],
    ['with the removal that makes way', 'a.sh', 'a\nrm -f CLAUDE.md\nln -s AGENTS.md CLAUDE.md\nb\n', 'a\nb\n'],
    ['with the test that guards it', 'a.sh', `a\nif [ -f AGENTS.md ]; then\n  ${SYNC}\nfi\nb\n`, 'a\nb\n'],
    ['but not its variable', 'a.sh', 'FROM=AGENTS.md\ncp "$FROM" CLAUDE.md\nb\n', 'FROM=AGENTS.md\nb\n'],
    ["but not the script's status", 'a.sh', `grep -q a b\n${SYNC}\n`, 'grep -q a b\ntrue\n'],
    ['but not the body of a branch', 'a.sh', `if a; then\n  ${SYNC}\nfi\n`, 'if a; then\n  true\nfi\n'],
    ['from a package script', 'package.json', `{"scripts":{"a":"${SYNC} && tsc"}}`, '{"scripts":{"a":"tsc"}}'],
    ['from a recipe', 'Makefile', `all:\n\ta\n\t${SYNC}\n\tb\n`, 'all:\n\ta\n\tb\n'],
    [
      'from a job',
      '.github/workflows/ci.yml',
      job(`      - run: a\n      - run: ${SYNC}\n      - run: b\n`),
      job('      - run: a\n      - run: b\n'),
    ],
    ['from JavaScript', 'a.mjs', `${FS}fs.mkdirSync('a');\n${COPY};\nb();\n`, `${FS}fs.mkdirSync('a');\nb();\n`],
  ])('%s', (_, path, text, expected) => {
    expect(pruned(path, text)).toBe(expected);
  });
});

describe('a sync stays', () => {
  it.each([
    ['where its status is read', 'a.sh', `${SYNC}\necho $?\n`],
    ['where it is a condition', 'a.sh', `if ${SYNC}; then a; fi\n`],
    ['where it runs in the background', 'a.sh', `${SYNC} &\na\n`],
    ['where it also writes another file', 'a.sh', 'cat AGENTS.md | tee CLAUDE.md notes.md\n'],
    [
      'where it hands on to a function from elsewhere',
      'a.mjs',
      `${FS}import { build } from './build.mjs';\nfs.promises.copyFile('AGENTS.md', 'CLAUDE.md').then(build);\n`,
    ],
    ['where its result is used', 'a.mjs', `${FS}fs.promises.copyFile('AGENTS.md', 'CLAUDE.md').then(() => build());\n`],
  ])('%s', (_, path, text) => {
    expect(examined(path, text).commands.some(isStuck)).toBe(true);
    expect(pruned(path, text)).toBe(text);
  });

  it('while its folder still needs it', () => {
    expect(pruned('a.sh', `a\n${SYNC}\nb\n`, false)).toBe(`a\n${SYNC}\nb\n`);
  });

  it.each([
    ['mv CLAUDE.md old.md\nln -s AGENTS.md CLAUDE.md\n', 'another command moves the file away first'],
    [`${SYNC}\ngit commit -am Sync\n`, 'a.sh goes on to commit the result'],
  ])('with a reason, in %j', (text, obstacle) => {
    expect(examined('a.sh', text).obstacle).toBe(obstacle);
  });
});

describe('callers', () => {
  const FILE: Runnable = { kind: 'file', path: 'bin/sync-rules.sh' };
  const SCRIPT: Runnable = { kind: 'npm', path: 'package.json', name: 'sync-rules' };

  function callerOf(runnable: Runnable, files: Record<string, string>): string | undefined {
    const manifest = `{\n"scripts": {\n"sync-rules": "${SYNC}"\n}\n}\n`;
    const tree = treeOf({ [runnable.path]: runnable === FILE ? SYNC : manifest, ...files });
    return useFinder(tree, tree.files, [runnable])(runnable).caller?.path;
  }

  it.each([
    ['Dockerfile', 'RUN npm run sync-rules\n', SCRIPT],
    ['turbo.json', '{ "tasks": { "sync-rules": {} } }\n', SCRIPT],
    ['Jenkinsfile', "sh './bin/sync-rules.sh'\n", FILE],
  ])('include %s', (path, text, runnable) => {
    expect(callerOf(runnable, { [path]: text })).toBe(path);
  });

  it.each([
    ['a comment', { 'a.sh': '# bin/sync-rules.sh\n' }, FILE],
    ['a longer name', { 'a.sh': 'npm run sync-rules-again\n' }, SCRIPT],
    ['a document', { 'README.md': 'Run `npm run sync-rules`.\n' }, SCRIPT],
  ])('do not include %s', (_, files, runnable) => {
    expect(callerOf(runnable, files)).toBeUndefined();
  });
});

it.each([
  ['task_dir', undefined],
  ['dest', undefined],
  ['REPO_DIR', '.'],
  ['ROOT', '.'],
])('takes a file that Python writes in %s to be in the folder %s', (variable, folder) => {
  const [{ effects }] = commandsByLine(`(${variable} / "CLAUDE.md").write_text(rules)\n`, '.');
  expect(effects.map(({ kind, to }) => [kind, to.folder])).toEqual([['write', folder]]);
});
