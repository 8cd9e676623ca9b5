/** The file that is to hold the rules for every agent. */
export const AGENTS = 'AGENTS.md';
/** The two ways to write a working import of the AGENTS.md beside a file. */
export const IMPORTS_OF_AGENTS = [`@${AGENTS}`, `@./${AGENTS}`];

/** The two folders between which skills are shared. */
export const CLAUDE_SKILLS = '.claude/skills';
export const SHARED_SKILLS = '.agents/skills';
export const IN_SKILLS = /\.(?:claude|agents)\/skills(?![^/\0])/;

/** The folders to which the skills among some paths belong. */
export function skillFoldersOf(paths: readonly string[]): string[] {
  const heads = paths.flatMap((path) => (IN_SKILLS.test(path) ? path.split(IN_SKILLS, 1) : []));
  return [...new Set(heads)]
    .filter((head) => head === '' || head.endsWith('/'))
    .map((head) => head.slice(0, -1) || '.');
}
