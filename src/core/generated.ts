import { lineAt } from '../syntax/text.ts';
import { textOf } from './files.ts';
import type { Change, Note } from './plan.ts';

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
    reason: `It is generated (“${words}”), so the generator would undo a change.`,
    remedy: /ruler/i.test(words)
      ? 'In .ruler/ruler.toml, turn the claude agent off, then replace CLAUDE.md with the line @AGENTS.md.'
      : "Put the shared rules in the generator's source, and have it write AGENTS.md and a CLAUDE.md that is only @AGENTS.md.",
  };
}
