import { type Entry, type Files, textOf } from '../base/files.ts';
import { child } from '../base/paths.ts';
import { lineAt } from '../syntax/text.ts';

/** A tool that writes instruction files from sources of its own. */
export interface Generator {
  name: string;
  /** Its own folder, and that of its Markdown sources. */
  home: string;
  sources: string;
  remedy: string;
}

const GENERATORS: Generator[] = [
  {
    name: 'ruler',
    home: '.ruler',
    sources: '.ruler',
    remedy: 'In .ruler/ruler.toml, turn the claude agent off, then replace CLAUDE.md with the line @AGENTS.md.',
  },
  {
    name: 'rulesync',
    home: '.rulesync',
    sources: '.rulesync/rules',
    remedy:
      'Take claudecode out of the targets of its rules, keep agentsmd, then replace CLAUDE.md with the line @AGENTS.md.',
  },
];

const HEADER_LENGTH = 700;
const CLAIMS = [
  /^\W*(?:(?:note|warning|important)\W+)?(?:(?:this (?:file|document) (?:is|was|has been)|code) )?(?:auto(?:matically)?[- ]?)?generated\W{0,4} (?:by|from|with|via)\b.*/im,
  /^\W*(?:this (?:file|document) (?:is|was) )?(?:auto(?:matically)?[- ]?generated|@generated|generated file)\b.*do not (?:edit|modify).*/im,
  /^\W*do not (?:edit|modify)\b.{0,40}\bgenerated\b.*/im,
  /^<!-- Source: \.ruler\/.*/m,
  /^[\s/*#<!-]*(?:@generated\b|this (?:file|document) (?:is|was) (?:auto(?:matically)?[- ]?)generated\b).*/im,
];

export interface GeneratedHeader {
  line: number;
  words: string;
  generator?: Generator;
}

/** The line in which a file says that a tool writes it. */
export function generatedHeaderOf(entry: Entry | undefined): GeneratedHeader | undefined {
  const header = textOf(entry)?.slice(0, HEADER_LENGTH) ?? '';
  if (!/generated|\.ruler/i.test(header)) return undefined;
  // A notice inside a managed block speaks for that block alone.
  const outside = header.split(/^<!--[^\n]*(?:BEGIN|START)/im)[0] ?? '';
  const claim = CLAIMS.map((pattern) => pattern.exec(outside)).find(Boolean);
  // `/init` and chat assistants write a file once; only a tool writes it again.
  if (!claim || /generated (?:by|with) \[?(?:claude|codex|chatgpt|an? (?:ai|llm)|`?\/init)/i.test(claim[0]))
    return undefined;
  return {
    line: lineAt(header, claim.index + claim[0].search(/\S/)),
    words: claim[0]
      .replace(/<!--|-->|[*>]/g, '')
      .trim()
      .slice(0, 120),
    generator: GENERATORS.find(({ name }) => claim[0].toLowerCase().includes(name)),
  };
}

/** The generator whose sources a folder holds. */
export function generatorOf(files: Files, folder: string): Generator | undefined {
  return GENERATORS.find(
    ({ home, sources }) =>
      files.list(folder).includes(home) && files.list(child(folder, sources)).some((file) => file.endsWith('.md')),
  );
}
