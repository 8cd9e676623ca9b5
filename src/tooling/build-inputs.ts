// Where Maven, Ant, Gradle or MSBuild is given one of the repository's own CLAUDE.md files.
import { dirname, resolve } from '../base/paths.ts';
import { codeLines } from '../tree/file-kinds.ts';

const BUILD_FILE = /(?:^|\/)(?:pom|build)\.xml$|\.(?:gradle(?:\.kts)?|[cf]sproj|props|targets)$/;
const AT_ROOT = String.raw`\$\{?(?:rootDir|maven\.multiModuleProjectDirectory)\}?|rootProject\.file\(["']`;
const BESIDE = String.raw`\$[{(]?(?:(?:project\.)?basedir|projectDir|MSBuild(?:Project|ThisFile)Directory)[})]?|\bfile\(["']`;
const INPUT = new RegExp(String.raw`(?:(${AT_ROOT})|${BESIDE})[/\\]?([\w./\\-]{0,200}CLAUDE\.md)(?![\w.])`);
/** The stub serves as well where a file only has to be there, or is left out. */
const NEEDS_NO_TEXT = /exists|missing|exclude|remove|<!--/i;

export function buildInputsIn(path: string, text: string): { line: number; file: string }[] {
  return (BUILD_FILE.test(path) ? codeLines(text) : []).flatMap(({ line, text: code }) => {
    const [, isAtRoot, written] = (!NEEDS_NO_TEXT.test(code) && INPUT.exec(code)) || [];
    return written ? { line, file: resolve(isAtRoot ? '.' : dirname(path), written.replaceAll('\\', '/')) } : [];
  });
}
