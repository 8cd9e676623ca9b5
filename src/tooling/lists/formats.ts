import { globMatcher } from '../../base/globs.ts';

/** How a pattern is read: as in .gitignore, as a glob from the list's folder, or as a regular expression. */
export type Dialect = 'gitignore' | 'glob' | 'regex';

export interface ListFormat {
  files: RegExp;
  dialect: Dialect;
  /** The whole file is one list, an entry on each line. Other formats have lists under keys. */
  isLines?: boolean;
  /** What a list of lines does with its files, where that is not to leave them out. */
  purpose?: string;
}

const named = (names: string): RegExp => new RegExp(`(?:^|/)(?:${names.trim().split(/\s+/).join('|')})$`);

/** Configuration only. Never .gitignore, nor an agent's own ignore file: the rules must stay in sight. */
export const LIST_FORMATS: ListFormat[] = [
  { files: named('CODEOWNERS'), dialect: 'gitignore', isLines: true, purpose: 'owners' },
  {
    files: named(String.raw`\.gitattributes \.?rat-excludes(?:\.txt)? rat_exclude_files\.txt
      \.(?:npm|yarn|pub|helm|gcloud|vercel|slug|cf|eb|dist|func|chef|pdk|mint|swift-format|prettier|eslint|markdownlint|remark|textlint|alex|cspell|license|rat)ignore`),
    dialect: 'gitignore',
    isLines: true,
  },
  {
    files: named(String.raw`\.(?:docker|container|vscode|chezmoi)ignore MANIFEST\.in dep5`),
    dialect: 'glob',
    isLines: true,
  },
  { files: named(String.raw`\.Rbuildignore MANIFEST\.SKIP`), dialect: 'regex', isLines: true },
  { files: named(String.raw`\.pre-commit-config\.ya?ml`), dialect: 'regex' },
  {
    files: named(String.raw`Cargo\.toml pyproject\.toml \.?licenserc\.(?:ya?ml|toml|json) mkdocs\.ya?ml [._]?typos\.toml
      \.?rumdl\.toml \.?cspell(?:\.config)?\.(?:jsonc?|ya?ml) \.?dprint\.jsonc? \.ox\w+rc\.jsonc? \.?lychee\.toml composer\.json`),
    dialect: 'gitignore',
  },
  {
    files:
      named(String.raw`(?:package|jsr|deno|biome|docfx|turbo|nx)\.jsonc? setup\.cfg REUSE\.toml pom\.xml [^/]+\.gemspec
      build\.gradle(?:\.kts)? galaxy\.ya?ml \.goreleaser\.ya?ml electron-builder\.ya?ml \.markdownlint-cli2\.\w+ \.?treefmt\.toml
      _(?:config|quarto)\.ya?ml hugo\.(?:toml|ya?ml) conf\.py \.vitepress/config\.\w+ \.eleventy\.\w+
      (?:docusaurus|eleventy|astro|rspress|eslint|prettier|cspell|content)\.config\.\w+
      \.github/(?:workflows/[^/]+|labeler|[\w-]*filters?)\.ya?ml \.gitlab-ci\.ya?ml azure-pipelines\.ya?ml \.?lefthook\.ya?ml
      \.trunk/trunk\.yaml \.?codecov\.ya?ml`),
    dialect: 'glob',
  },
];

/** The keys of lists that leave files out, and of all lists of files. */
export const LEAVES_OUT = /exclu|ignor|skip|omit|reject|not_in_nav/i;
export const LISTS_FILES = new RegExp(
  `${LEAVES_OUT.source}|files|paths?\\b|include|glob|filters|changes|sparse-checkout`,
  'i',
);

export function listFormatOf(path: string): ListFormat | undefined {
  return LIST_FORMATS.find(({ files }) => files.test(path));
}

/** A regular expression as a glob, where it is no more than a path with anchors and wildcards. */
function asGlob(regex: string): string {
  const body = regex
    .replace(/^\(\^\|\/\)|^\^?\.\*\/?|^\^|\$$/g, '')
    .replace(/\.\*/g, '*')
    .replaceAll('\\', '');
  return (/^\^(?!\.\*)/.test(regex) ? '' : '**/') + body;
}

/** Whether a pattern covers a path, which is relative to the list's folder. */
export function patternCovers(pattern: string, dialect: Dialect): (path: string) => boolean {
  const plain = dialect === 'regex' ? asGlob(pattern) : pattern.replace(/^[!#]/, '');
  const isAnywhere = dialect === 'gitignore' && !/\/./.test(plain);
  const glob = (isAnywhere ? '**/' : '') + plain.replace(/^\.?\/|\/$/g, '');
  return globMatcher([glob, `${glob}/**`]);
}
