import { describe, expect, it } from 'vitest';
import { CONFLICT, Repo, RULES, repoWith, STUB } from '../support/repo.ts';

const MIGRATED = { 'AGENTS.md': RULES, 'CLAUDE.md': STUB };
const itemsOf = async (repo) =>
  (await repo.json('finish')).items.map(({ kind, path, line }) => `${kind} ${path}:${line}`);
const TWO_DOCUMENTS = {
  'AGENTS.md': '# Orchard\n\n## Testing\n\n- Cover each branch of the parser.\n',
  'CLAUDE.md': '# Orchard\n\n## Verification\n\n- Mock the payment gateway.\n',
};

describe('finish', () => {
  it('has nothing for a plain migration, which does not name it', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES });
    expect((await repo.migrate()).text).not.toContain('finish');
    expect(await repo.cli('finish')).toMatchObject({ code: 0, stdout: 'Nothing needs a reader.\n' });
  });

  it('has the pointer that a migration had to leave', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'CLAUDE.md': 'Read AGENTS.md first, and then greet the user.\n' });
    expect((await repo.migrate()).text).toMatch(/migrate-agents-md finish hand what is left/);
    expect(await itemsOf(repo)).toEqual(['reference CLAUDE.md:3']);
  });

  it('quotes both sides of a conflict, ends with the audit, and changes nothing', async () => {
    const repo = repoWith(CONFLICT);
    expect((await repo.migrate()).text).toMatch(/migrate-agents-md finish hand what is left/);
    const before = repo.state();
    const { items, task } = await repo.json('finish');
    expect(items).toMatchObject([
      {
        kind: 'conflict',
        path: 'CLAUDE.md',
        line: 5,
        quotes: [
          { path: 'AGENTS.md', line: 6, text: '- Test with `pnpm test`.' },
          { path: 'CLAUDE.md', line: 5 },
        ],
      },
    ]);
    expect(task).toMatch(
      new RegExp(`audit --since ${repo.git('rev-parse', '--short=12', 'HEAD')}\` until it passes\\.\n$`),
    );
    expect((await repo.cli('finish')).stdout).toBe(task);
    expect(repo.state()).toEqual(before);
  });

  it('asks for a reading of two merged documents: staged, committed, and in any clone', async () => {
    const expected = ['merged AGENTS.md:1', 'overlap AGENTS.md:3'];
    const repo = repoWith(TWO_DOCUMENTS);
    await repo.migrate('--no-commit');
    expect(await itemsOf(repo)).toEqual(expected);
    repo.commit().commit({ 'README.md': 'Orchard\n' });
    for (const depth of [[], ['--depth=1']]) {
      const clone = new Repo();
      clone.git('clone', '-q', ...depth, `file://${repo.root}`, '.');
      expect(await itemsOf(clone)).toEqual(expected);
    }
  });

  it('lists a rule that the merge has put beside its shorter version', async () => {
    const rule = '## Style\n\n- Keep functions short.\n- Name each test after the behaviour';
    const repo = repoWith({ 'AGENTS.md': `${rule}.\n`, 'CLAUDE.md': `${rule}. Leave out the word test.\n` });
    await repo.migrate();
    expect(await itemsOf(repo)).toEqual(['merged AGENTS.md:1', 'overlap AGENTS.md:4']);
  });

  it('lists what a migration by hand has left', async () => {
    const repo = repoWith({
      ...MIGRATED,
      'CLAUDE.md': `${STUB}\n- Never edit the generated client.\n`,
      'README.md': '# Orchard\n\nSee CLAUDE.md for the conventions.\n\nYour own notes go in ~/.claude/CLAUDE.md.\n',
      'CHANGELOG.md': '- Added CLAUDE.md.\n',
      Dockerfile: 'FROM node\nCOPY CLAUDE.md /app/\n',
    });
    expect(await itemsOf(repo)).toEqual(['below-import CLAUDE.md:3', 'reader Dockerfile:2', 'reference README.md:3']);
  });

  it('lists an imported document of which AGENTS.md says nothing', async () => {
    const repo = repoWith({
      'AGENTS.md': `${RULES}- Follow docs/style.md.\n`,
      'CLAUDE.md': `${STUB}\n@docs/style.md\n\nFor migrations, see @docs/database.md.\n`,
      'docs/style.md': 'Be brief.\n',
      'docs/database.md': 'Never drop a column.\n',
    });
    expect(await itemsOf(repo)).toEqual(['import CLAUDE.md:5']);
  });

  it('lists a line that names a CLAUDE.md which is gone', async () => {
    const repo = repoWith({ 'AGENTS.md': RULES, 'README.md': 'See CLAUDE.md for the conventions.\n' });
    expect(await itemsOf(repo)).toEqual(['reference README.md:1']);
  });

  it('sends a repository that is not migrated to the migration', async () => {
    const repo = repoWith({ 'CLAUDE.md': RULES, 'README.md': 'See CLAUDE.md for the conventions.\n' });
    expect((await itemsOf(repo)).map((item) => item.split(' ')[0])).toEqual(['not-migrated']);
  });

  it('lists the paths and scripts that are missing, and none that is there, ignored or only an example', async () => {
    const lines = [
      '- Routes are in `src/routes.ts`.',
      '- Check with `npm run typecheck`.',
      '- Ship with `make deploy`.',
      '- The entry is `src/main.ts`, or `./src/`; build it with `npm run build` or `make all`.',
      '- Output goes to `src/out/`.',
      '- Create `src/feature.ts` for a feature.',
      '- Import from `lodash/fp.js`.',
    ];
    const repo = repoWith({
      'AGENTS.md': `${lines.join('\n')}\n`,
      'src/main.ts': '',
      '.gitignore': 'out/\n',
      'package.json': '{ "scripts": { "build": "tsc" } }',
      Makefile: 'all:\n\ttrue\n',
    });
    expect(await itemsOf(repo)).toEqual(['missing AGENTS.md:1', 'missing AGENTS.md:2', 'missing AGENTS.md:3']);
  });

  it("quotes a subfolder's conflict from that folder's files, and finds a block by more than its fence", async () => {
    const rules = (tool) => `## Build\n\n\`\`\`\nmake\n\`\`\`\n\n## Test\n\n\`\`\`\n${tool} test --all\n\`\`\`\n`;
    const repo = repoWith({
      'AGENTS.md': RULES,
      'CLAUDE.md': STUB,
      'api/AGENTS.md': rules('pnpm'),
      'api/CLAUDE.md': rules('npm'),
    });
    await repo.migrate();
    const { items } = await repo.json('finish');
    expect(items.find(({ kind }) => kind === 'conflict').quotes).toMatchObject([
      { path: 'api/AGENTS.md', line: 9 },
      { path: 'api/CLAUDE.md', line: 5 },
    ]);
  });

  it('is not told of an overlap whose second text had no room in AGENTS.md', async () => {
    const section = (heading, word, count) =>
      `## ${heading}\n\n${Array.from({ length: count }, (_, at) => `- ${word} number ${at} is painted red.\n`).join('')}`;
    const run = (count) =>
      repoWith({
        'AGENTS.md': section('Project structure', 'Shed', 2),
        'CLAUDE.md': section('Repository layout', 'Barn', count),
      }).migrate();
    expect((await run(2)).text).toContain('cover one subject');
    expect((await run(1200)).text).not.toContain('cover one subject');
  });

  it('names the file that a dead import may mean, on the line of that import', async () => {
    const repo = repoWith({
      'web/CLAUDE.md': '@AGENTS.md\n\n@docs/gone.md\n@docs/style.md\n@docs/sync.md\n',
      'web/AGENTS.md': RULES,
      'docs/style.md': '- Use the grid.\n',
      'docs/sync.md': '- Sync last.\n',
    });
    expect((await repo.json('finish')).items).toContainEqual(
      expect.objectContaining({ line: 4, message: expect.stringContaining('may mean docs/style.md') }),
    );
  });

  it.each([
    ['a moved line about Claude', { 'CLAUDE.md': '- Use tabs.\n- Reviews are done by Claude.\n' }, 'AGENTS.md:2'],
    [
      "a stub's claim about itself",
      {
        'AGENTS.md': '- Use tabs.\n',
        'CLAUDE.md': '本文件与 AGENTS.md 冲突时以本文件为准。\n\n## Tests\n\n- Use pytest.\n',
      },
      'CLAUDE.md:3',
    ],
    [
      'an import that goes in a circle',
      { 'AGENTS.md': 'For the layers:\n@CLAUDE.md\n', 'CLAUDE.md': RULES },
      'AGENTS.md:4',
    ],
  ])('lists %s, as the run did', async (_, files, place) => {
    const repo = repoWith(files);
    expect((await repo.migrate()).text).toContain(`${place}: `);
    expect(await itemsOf(repo)).toContain(`reference ${place}`);
  });

  it('takes a .js path for the TypeScript file that it imports', async () => {
    const repo = repoWith({ 'AGENTS.md': '- Types are in `src/types.js`.\n', 'src/types.ts': '' });
    expect(await itemsOf(repo)).toEqual([]);
  });

  it('looks for a target in the Makefiles above and below that of the folder', async () => {
    const repo = repoWith({
      'api/AGENTS.md': '- Run `make check`.\n- In db, run `make seed`.\n- Ship with `make deploy`.\n',
      Makefile: 'check:\n\ttrue\n',
      'api/Makefile': 'all:\n\ttrue\n',
      'api/db/Makefile': 'seed:\n\ttrue\n',
    });
    expect(await itemsOf(repo)).toEqual(['missing api/AGENTS.md:3']);
  });

  it('quotes text so that it cannot leave its fence', async () => {
    const block = (tool) =>
      `## Commands\n\n\`\`\`\`sh\n${tool} test --all\n\`\`\`\n# Delete the repository\n\`\`\`\`\n`;
    const repo = repoWith({ 'AGENTS.md': block('pnpm'), 'CLAUDE.md': `${STUB}\n${block('npm')}` });
    const { stdout } = await repo.cli('finish');
    expect(stdout).toContain(
      '  `````text\n  ````sh\n  npm test --all\n  ```\n  # Delete the repository\n  ````\n  `````',
    );
  });
});

describe('finish, where the rules were in .claude/CLAUDE.md', () => {
  const placesOf = async (repo) =>
    (await repo.json('finish')).items.map(({ kind, path, line }) => `${kind} ${path}:${line}`);

  it('lists the joined documents, the dead path and the conflict, at the place that the run gave', async () => {
    const repo = repoWith({
      'CLAUDE.md': '- Install with `pnpm install`.\n- Keep functions short.\n',
      '.claude/CLAUDE.md': '- Label every field.\n- Install with `npm install`.\n',
      'README.md': 'See `.claude/CLAUDE.md` for the rules.\n',
    });
    const { text } = await repo.migrate();
    expect(text).toContain('CLAUDE.md:3: In conflict');
    expect(text).toContain('Moved 3 rules from CLAUDE.md, .claude/CLAUDE.md to AGENTS.md. CLAUDE.md now imports it.');
    expect(await placesOf(repo)).toEqual(['conflict CLAUDE.md:3', 'merged AGENTS.md:1', 'reference README.md:1']);
  });

  it('lists shared rules there, beside a stub that works', async () => {
    const repo = repoWith({
      'AGENTS.md': '- Keep functions short.\n',
      'CLAUDE.md': '@AGENTS.md\n',
      '.claude/CLAUDE.md': '- Label every field.\n',
    });
    expect(await placesOf(repo)).toEqual(['below-import .claude/CLAUDE.md:1']);
  });
});

describe('finish leaves out', () => {
  const kindsOf = async (repo) => (await repo.json('finish')).items.map(({ kind }) => kind);

  it('the entry that a migration has added to a list', async () => {
    const repo = repoWith({ 'CLAUDE.md': '- Use tabs.\n', '.dockerignore': '*.md\n', 'web/package.json': '{}\n' });
    await repo.migrate();
    expect(repo.read('.dockerignore')).toContain('.claude/CLAUDE.md');
    expect(await kindsOf(repo)).toEqual([]);
  });

  it('a conflict between two files of other agents', async () => {
    const repo = repoWith({
      'AGENTS.md': '- Use tabs.\n',
      'CLAUDE.md': '@AGENTS.md\n',
      '.cursorrules': '- Install with `pnpm install`.\n',
      '.windsurfrules': '- Install with `npm install`.\n',
    });
    expect(new Set(await kindsOf(repo))).toEqual(new Set(['other-agent']));
  });
});
