import { describe, expect, it } from 'vitest';
import { UnparsableError } from '../../src/syntax/text.ts';
import { parseYaml } from '../../src/syntax/yaml.ts';

describe('YAML', () => {
  it.each(['job:\n  run: make\n', '\uFEFFjob:\r\n  run: make\r\n'])('has the offsets of %j', (text) => {
    const [start, end] = parseYaml(text).getIn(['job', 'run'], true).range;
    expect(text.slice(start, end)).toBe('make');
  });

  it('takes a repeated key and an unknown tag, as CI services do', () => {
    expect(parseYaml('a: 1\na: !reference [b]\n').contents.items).toHaveLength(2);
  });

  it('refuses what is not valid, with its line', () => {
    expect(() => parseYaml('a: 1\nb: c: d\n')).toThrow('it is not valid YAML (line 2)');
  });

  it('refuses nesting that would overflow the stack', () => {
    expect(() => parseYaml(`${'a: '.repeat(20_000)}x\nb: 1\n`)).toThrow(UnparsableError);
  });
});
