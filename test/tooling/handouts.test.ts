import { describe, expect, it } from 'vitest';
import { handoutsIn } from '../../src/tooling/handouts.ts';

describe('a command in a guide', () => {
  it.each([
    ['cp CLAUDE.md ~/.claude/', 'CLAUDE.md'],
    ['Run `cp ./python/CLAUDE.md /path/to/app/`.', 'python/CLAUDE.md'],
    ['ln -s ~/src/press/CLAUDE.md .', 'CLAUDE.md'],
    ['git clone -q https://example.com/cider/press.git kit && cp -r kit/.claude kit/CLAUDE.md .', 'CLAUDE.md'],
    ['curl -O https://raw.githubusercontent.com/cider/press/main/go/CLAUDE.md', 'go/CLAUDE.md'],
  ])('hands a file out: %s', (text, path) => {
    expect(handoutsIn(text, 'press')).toMatchObject([{ line: 1, path }]);
  });

  it.each([
    'cp CLAUDE.md CLAUDE.md.bak',
    'cp ../mill/CLAUDE.md .',
    'cp notes.md my-app/CLAUDE.md',
    'ln -s AGENTS.md CLAUDE.md',
    'cp CLAUDE.md my-app/\ncp AGENTS.md my-app/',
    'git clone https://example.com/cider/mill.git kit && cp kit/CLAUDE.md .',
  ])('hands nothing out: %s', (text) => {
    expect(handoutsIn(text, 'press')).toEqual([]);
  });
});
