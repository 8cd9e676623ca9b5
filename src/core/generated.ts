import { lineAt } from '../syntax/text.ts';
import { type Files, textOf } from './files.ts';
import { child } from './paths.ts';
import type { Change, Note } from './plan.ts';

const RULER = 'In .ruler/ruler.toml, turn the claude agent off, then replace CLAUDE.md with the line @AGENTS.md.';
const RULESYNC =
  'Take claudecode out of the targets of its rules, keep agentsmd, then replace CLAUDE.md with the line @AGENTS.md.';
const HEADER_LENGTH = 700;
const CLAIMS = [
  /^\W*(?:(?:note|warning|important)\W+)?(?:this (?:file|document) (?:is|was|has been) )?(?:auto(?:matically)?[- ]?)?generated\W{0,4} (?:by|from|with|via)\b.*/im,
  /^\W*(?:this (?:file|document) (?:is|was) )?(?:auto(?:matically)?[- ]?generated|@generated|generated file)\b.*do not (?:edit|modify).*/im,
  /^\W*do not (?:edit|modify)\b.{0,40}\bgenerated\b.*/im,
  /^<!-- Source: \.ruler\/.*/m,
];

/** Why a change would not last, if its file says that a generator writes it. */
export function generatedNote({ path, before }: Change): Note | undefined {
  const header = textOf(before)?.slice(0, HEADER_LENGTH) ?? '';
  if (!/generated|\.ruler/i.test(header)) return undefined;
  // A notice inside a managed block speaks for that block alone.
  const outside = header.split(/^<!--[^\n]*(?:BEGIN|START)/im)[0] ?? '';
  const claim = CLAIMS.map((pattern) => pattern.exec(outside)).find(Boolean);
  // `/init` and chat assistants write a file once; only a tool writes it again.
  if (!claim || /generated (?:by|with) \[?(?:claude|codex|chatgpt|an? (?:ai|llm)|`?\/init)/i.test(claim[0]))
    return undefined;
  const words = claim[0]
    .replace(/<!--|-->|[*>]/g, '')
    .trim()
    .slice(0, 120);
  return {
    kind: 'generated',
    path,
    line: lineAt(header, claim.index + claim[0].search(/\S/)),
    reason: `It is generated${/ruler/i.test(words) ? ' by ruler' : ''} (“${words}”), so the generator would undo a change.`,
    remedy: /ruler/i.test(words)
      ? RULER
      : "Put the shared rules in the generator's source, and have it write AGENTS.md and a CLAUDE.md that is only @AGENTS.md.",
  };
}

/** Why a folder's changes would not last, if it holds the source files of a known generator. */
export function generatorOf(files: Files, folder: string): Note | undefined {
  const generators = [
    ['ruler', '.ruler', RULER],
    ['rulesync', '.rulesync/rules', RULESYNC],
  ] as const;
  const [name, source = '', remedy = ''] =
    generators.find(
      ([tool, path]) =>
        files.entry(child(folder, `.${tool}`)) && files.list(child(folder, path)).some((file) => file.endsWith('.md')),
    ) ?? [];
  return (
    name && {
      kind: 'generated',
      path: child(folder, source),
      reason: `${name} writes this folder's AGENTS.md and CLAUDE.md from here, so it would undo a change.`,
      remedy,
    }
  );
}
