import { describe, expect, it } from 'vitest';
import { applies, DOUBTS, MEANINGS } from '../../src/references/cues.ts';
import { EMBEDS } from '../../src/references/recognisers/embeds.ts';
import { planned } from '../support/plan.ts';

const RULES = '# Orchard\n\n- Test first.\n';
const ALONE = { 'CLAUDE.md': RULES };

describe('each row', () => {
  const around = (sentence) => ({ before: sentence.split('CLAUDE.md')[0], after: sentence.split('CLAUDE.md')[1] });

  it.each([...MEANINGS, ...DOUBTS])('of the cue $id takes one sentence and leaves the other', (cue) => {
    expect([cue.takes, cue.leaves].map((sentence) => applies(cue, around(sentence)))).toEqual([true, false]);
  });

  it.each(EMBEDS)(
    'of the directive $id holds the folder for one line and not for the other',
    ({ id, takes, leaves }) => {
      const [held, free] = [takes, leaves].map((line) => planned({ ...ALONE, 'src.x': `${line}\n` }));
      expect(held).toMatchObject({ changes: [], references: [{ use: 'ships', by: id, action: 'held' }] });
      expect(free.leftForYou).toEqual([]);
    },
  );
});

describe('a line that names the file', () => {
  it.each([
    ['README.md', 'See [the rules](CLAUDE.md).', 'links', 'edited'],
    ['README.md', 'See CLAUDE.md.', 'points', 'suggested'],
    ['README.md', 'Tastes go into `~/.claude/CLAUDE.md`.', 'foreign', 'kept'],
    ['README.md', 'Read PERSONAL_CLAUDE.md.', 'foreign', 'kept'],
    ['CHANGELOG.md', 'See CLAUDE.md.', 'foreign', 'kept'],
    ['test/fixtures/a/README.md', 'See CLAUDE.md.', 'foreign', 'kept'],
    ['tools/guard.mjs', 'const GUARDED = [/^CLAUDE\\.md$/];', 'unknown', 'listed'],
    ['docs/templates/incident.md', '4. Add it to CLAUDE.md.', 'unknown', 'listed'],
    ['src/a.c', 'int limit; /* as CLAUDE.md says */', 'unknown', 'listed'],
    ['.coderabbit.yaml', 'filePatterns: [ "CLAUDE.md" ]', 'reads', 'listed'],
    ['.github/workflows/a.yml', 'run: test "$(wc -c < CLAUDE.md)" -lt 9000', 'reads', 'listed'],
    ['tools/add.sh', 'echo "- $STACK" >> CLAUDE.md', 'reads', 'listed'],
    ['tools/keep.sh', 'cp CLAUDE.md CLAUDE.md.bak', 'reads', 'listed'],
    ['tools/sync.sh', 'cp CLAUDE.md AGENTS.md', 'syncs', 'edited'],
    ['tools/make.sh', 'render > CLAUDE.md', 'syncs', 'held'],
    ['tools/pack.sh', 'cp CLAUDE.md dist/rules.md', 'ships', 'held'],
    ['tools/check.sh', 'cmp CLAUDE.md AGENTS.md', 'compares', 'held'],
    ['Dockerfile', 'COPY README.md CLAUDE.md /app/', 'ships', 'held'],
    ['Dockerfile', 'COPY --from=base /etc/CLAUDE.md /app/', 'foreign', 'kept'],
    ['.dockerignore', 'CLAUDE.md', 'guards', 'edited'],
    ['.dockerignore', 'CLAUDE*', 'guards', 'edited'],
  ])('in %s, %s, is a reference that %s and is %s', (path, text, use, action) => {
    const { references } = planned({ ...ALONE, [path]: `\n${text}\n` });
    expect(references).toEqual([{ path, line: 2, use, action, by: expect.any(String) }]);
  });

  it('has its old place in the references, and its new one in the note', () => {
    const { references, notices } = planned({
      'AGENTS.md': '# Orchard\n\n- Lint first.\n- Sign tags.\n',
      'CLAUDE.md': '- Never commit CLAUDE.md to a fork.\n',
    });
    expect(references).toMatchObject([{ path: 'CLAUDE.md', line: 1, action: 'listed' }]);
    expect(notices).toContainEqual(expect.objectContaining({ kind: 'stale-mention', path: 'AGENTS.md', line: 5 }));
  });

  it('is still listed where only a link on it is mended', () => {
    const { references } = planned({ ...ALONE, 'README.md': 'Never edit CLAUDE.md, but see [this](CLAUDE.md).\n' });
    expect(references).toMatchObject([{ action: 'listed' }]);
  });

  it('holds the folder where it ships an AGENTS.md that would gain rules', () => {
    const tree = { 'AGENTS.md': '- Import from the client.\n', Dockerfile: 'COPY AGENTS.md /app/\n' };
    expect(planned({ ...tree, ...ALONE }).changes).toEqual([]);
    expect(planned({ ...tree, 'CLAUDE.md': 'See AGENTS.md.\n' }).result['CLAUDE.md']).toBe('@AGENTS.md\n');
  });

  it('is reported with every other line that holds the folder', () => {
    const { leftForYou } = planned({ ...ALONE, Dockerfile: 'COPY CLAUDE.md /\n', 'main.go': '//go:embed CLAUDE.md\n' });
    expect(leftForYou.map(({ path }) => path)).toEqual(['Dockerfile', 'main.go']);
  });
});

it('a plan is plain data', () => {
  const {
    after: _,
    result: __,
    ...plan
  } = planned({ ...ALONE, 'README.md': 'See CLAUDE.md.\n', '.dockerignore': 'CLAUDE.md\n' });
  expect(structuredClone(plan)).toStrictEqual(plan);
});
