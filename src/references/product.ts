// Whether a repository's text may be about the CLAUDE.md files of other people.

import { CLAUDE, isInstructionFile } from '../agents/claude/files.ts';
import { oncePer } from '../base/collections.ts';
import { textOf } from '../base/files.ts';
import { basename } from '../base/paths.ts';
import { codeLines, isDoc, isPlan, isRecord, isTest } from '../tree/file-kinds.ts';
import type { Tree } from '../tree/tree.ts';
import { cueFor, MEANINGS } from './cues.ts';

/** Documents for those who work on the repository itself. */
const FOR_CONTRIBUTORS =
  /(?:^|\/)(?:\.(?:github|gitlab|claude|agents?|cursor|codex|gemini|windsurf|devin|opencode|cline|junie)|contribut|pull_request|(?:develop|hacking|maintain)\w*\.\w+$)/i;
/** The first group is the folder or file of one skill, command or agent. */
const SKILL_PATH = /^((?:.*\/)?\.\w+\/(?:skills|commands|agents|prompts)\/[^/]+)/;
/** In the docs, a folder such as docs/agents/ is only a topic. */
const PROMPT_PATH =
  /^(?!docs?\/)(?:[^./][^/]*\/)*(?:plugins?|agents|commands|prompts|skills|rules|assets|resources|presets?)\//;
const SAMPLE_PATH = /^(?:[^./][^/]*\/)*(?:examples?|samples?|content|tutorials?|lessons|articles)\//;

export const isForContributors = (path: string): boolean => isInstructionFile(path) || FOR_CONTRIBUTORS.test(path);

/** Prompts and samples that a product ships speak of its users' files. */
export const isShippedText = (path: string): boolean =>
  (PROMPT_PATH.test(path) || SAMPLE_PATH.test(path)) && !isForContributors(path);

function tellsOfProduct(line: string): boolean {
  const [before = '', after] = line.replace(/[`*]/g, '').split(CLAUDE, 2);
  const around = { before: before.slice(-300), after: after?.slice(0, 300) ?? '' };
  return after !== undefined && Boolean(cueFor(MEANINGS, around, true)?.id.endsWith('of-a-product'));
}

/** The files that show a product, or a skill, which works on CLAUDE.md files: by its code, its docs or its templates. */
const signsOfProduct = oncePer(({ snapshot, scope, before }: Tree): string[] =>
  [...snapshot.mentions, ...snapshot.paths].filter((path) => {
    const text = textOf(before.entry(path)) ?? '';
    if (scope.isPayloadFile(path))
      return basename(path) === CLAUDE || (/(?:^|\/)skills\//.test(path) && text.includes(CLAUDE));
    if (!text.includes(CLAUDE) || isRecord(path) || isPlan(path)) return false;
    if (isDoc(path)) return text.split('\n').some(tellsOfProduct);
    return (
      !isTest(path) &&
      /(?:^|\/)(?:src|lib|app|cmd|pkg|internal)\//.test(path) &&
      codeLines(text).some((line) => /["'`/]CLAUDE\.md["'`]/.test(line.text))
    );
  }),
);

/** A skill that works on such files casts doubt on its own text, and on no other. */
export function mayMeanOthers(repo: Tree, source: string): boolean {
  const skillOf = (path: string): string | undefined => SKILL_PATH.exec(path)?.[1];
  return signsOfProduct(repo).some((path) => skillOf(path) === undefined || skillOf(path) === skillOf(source));
}

/** Like `mayMeanOthers`, where code or a shipped file shows it. "Update your CLAUDE.md" in a doc proves nothing. */
export const hasSuchProduct = oncePer((repo: Tree): boolean =>
  signsOfProduct(repo).some((path) => !SKILL_PATH.test(path) && (!isDoc(path) || repo.scope.isPayloadFile(path))),
);

/** Whether a document that names the two files means those of this repository. */
export function isOwnDocument(repo: Tree, path: string): boolean {
  return (isForContributors(path) && !SKILL_PATH.test(path)) || !mayMeanOthers(repo, path);
}
