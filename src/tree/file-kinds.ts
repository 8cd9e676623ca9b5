import { basename, extname } from '../base/paths.ts';

export type ScriptLanguage = 'shell' | 'javascript' | 'other';

const JAVASCRIPT = /^\.[cm]?[jt]s$/;
const SHELL = /^\.(?:sh|bash|zsh)$/;
const OTHER = /^\.(?:py|ps1|rb|pl|php|lua|bat|cmd|fish|nu|rake|exs|gradle|kts|cmake|nix)$/;

/** Whether a file may be a program, by its name. */
export function isScript(path: string): boolean {
  const extension = extname(path);
  return extension === ''
    ? /^[a-z][^A-Z]*$/.test(basename(path))
    : [JAVASCRIPT, SHELL, OTHER].some((kind) => kind.test(extension));
}

export function languageOf(path: string, text: string): ScriptLanguage | undefined {
  const extension = extname(path);
  const interpreter = /^\uFEFF?#!(.*)/.exec(text)?.[1];
  if (JAVASCRIPT.test(extension) || /\b(?:node|tsx|bun|deno)\b/.test(interpreter ?? '')) return 'javascript';
  if (interpreter) return /\b(?:ba|z|da|k)?sh\b/.test(interpreter) ? 'shell' : 'other';
  if (SHELL.test(extension) || /(?:^|\/)\.(?:husky\/[\w-]+|envrc)$/.test(path)) return 'shell';
  return OTHER.test(extension) || /^(?:Rakefile|Dockerfile)$/.test(basename(path)) ? 'other' : undefined;
}

export function isDoc(path: string): boolean {
  return /\.(?:mdx?|mdc|markdown|rst|adoc|txt)$/i.test(path);
}

/** A document that tells its readers how to install or use the project. */
export function isGuide(path: string): boolean {
  return /(?:^|\/)(?:readme|install|setup|usage|quick-?start|getting[-_]started)[^/]*\.mdx?$/i.test(path);
}

export function isTest(path: string): boolean {
  return (
    /(?:^|\/)(?:tests?|__tests__|specs?|e2e)\/|[._-](?:test|spec)\.\w+$|(?:^|\/)test[_-][^/]+$|\.bats$|Tests?\.(?:java|kt|cs|swift|php)$/.test(
      path,
    ) && !path.startsWith('.github/workflows/')
  );
}

/** The lines of a program that are not comments, each with its number. */
export function codeLines(text: string): { line: number; text: string }[] {
  let isInDocstring = false;
  return text.split('\n').flatMap((content, index) => {
    const quotes = content.split(/"""|'''/).length - 1;
    const isProse = isInDocstring || /^\s*(?:#|\/\/|\/?\*|--\s|::|rem\s|"""|''')/i.test(content);
    if (quotes % 2 === 1) isInDocstring = !isInDocstring;
    return isProse ? [] : [{ line: index + 1, text: content.replace(/\s(?:#|\/\/)\s.*/s, '') }];
  });
}

export function isMarkdown(path: string): boolean {
  return /\.(?:mdx?|mdc|markdown)$/i.test(path);
}

export function isProse(path: string): boolean {
  return isDoc(path) && !path.endsWith('.txt');
}

/** A command or skill is followed today, also one that is named `changelog`. */
const AGENTS_PROMPT = /(?:^|\/)\.\w+\/(?:commands|agents|skills|rules|prompts)\/[^/]+(?:\/SKILL\.md)?$/;

/** A record of the past, which stays true as it is. */
export function isHistory(path: string): boolean {
  if (AGENTS_PROMPT.test(path)) return false;
  return /(?:^|\/)(?:change[-_]?(?:log|s)|history|news|releases?(?:[-_]notes)?)(?:[-_.][^/]*)?$|(?:^|\/)(?:\.changeset|changelogs?(?:\.d)?)\//i.test(
    path,
  );
}

/** A changelog, or another document that tells of a day in the past. */
export function isRecord(path: string): boolean {
  const dated =
    /(?:^|\/)\.?(?:adrs?|decisions?|archived?s?|blog|_?posts|post-?mortems?|retro\w*|(?:\w+[-_])?re(?:ports|views)|sessions?|logs?|journals?|releases?|versioned_docs|audits?|completed|done)\/|20\d\d-?[01]\d-?[0-3]\d|[_-](?:completed?|report|results|findings|retrospective|post-?mortem)\.\w+$/i;
  // Flyway and its kind refuse a migration that has changed since it ran.
  if (/(?:^|\/)migrations?\/.*\.sql$/.test(path)) return true;
  return (
    (isDoc(path) || /\.(?:json|ya?ml|html)$/.test(path)) &&
    !path.startsWith('.github/workflows/') &&
    !AGENTS_PROMPT.test(path) &&
    // The index of such a folder is kept up to date.
    (isHistory(path) || dated.test(path.replace(/[a-z_.-]+\/README\.md$/, '')))
  );
}

/** A document that may tell of work that is long done, or still be followed. */
export function isPlan(path: string): boolean {
  return /(?:^|\/)(?:\.?(?:rfcs?|plans?|planning|pr[dp]s?|proposals?|research|changes|brainstorms?|hand-?offs?|investigations?|scratch(?:pads?)?|tasks|issues|tickets|stories)|specs?\/\d[^/]*|\.\w+\/notes)\//i.test(
    path,
  );
}

/** The file that makes a folder a project of its own, to build patterns with. */
export const MANIFEST = String.raw`package\.json|deno\.jsonc?|pyproject\.toml|setup\.py|Cargo\.toml|go\.mod|pom\.xml|build\.gradle(?:\.kts)?|build\.sbt|composer\.json|Gemfile|mix\.exs|pubspec\.yaml|Package\.swift|build\.zig|deps\.edn|DESCRIPTION|\.(?:[cf]sproj|gemspec|cabal)`;
const IS_MANIFEST = new RegExp(String.raw`(?:^|/|(?=\.))(?:${MANIFEST})$`);

export function isManifest(path: string): boolean {
  return IS_MANIFEST.test(path);
}
