import { groupBy } from '../src/base/collections.ts';
import { fileWith } from '../src/base/files.ts';
import { findingMessage, noteMessage } from '../src/base/messages.ts';
import { ancestorsOf, basename, child, dirname, isOutside, isWithin, resolve } from '../src/base/paths.ts';
import { change, notice, type Proposal, type Transform } from '../src/plan/proposal.ts';
import { type Import, importsOfText } from '../src/syntax/imports.ts';
import { IMPORT_LINE } from '../src/syntax/markdown.ts';
import {
  type Edit,
  lineAt,
  lineStart,
  nextLineStart,
  splice,
  trimEndOf,
  unlessUnparsable,
} from '../src/syntax/text.ts';
import { accepts } from '../src/tree/accepted.ts';
import { agentFileIn, folderOfRules } from '../src/tree/agent-files.ts';
import { isMarkdown } from '../src/tree/file-kinds.ts';
import { destinationOf } from '../src/tree/links.ts';
import type { Tree } from '../src/tree/tree.ts';

const messages = {
  deadLink: findingMessage('dangling-link', {
    found: 'A link leads to a file that does not exist',
    why: 'Its agent gets nothing from it, and shows no error.',
    action: 'The link goes; if the file went by mistake, restore that instead.',
    done: 'Removed a link to a file that does not exist',
  }),
  deadImport: findingMessage('dangling-import', {
    found: 'An import names a file that does not exist',
    why: 'It loads nothing, and no error is shown.',
    action: 'The import goes; if the file went by mistake, restore that instead.',
    done: 'Removed an import of a file that does not exist',
  }),
  stillDead: noteMessage('dangling', () => ({
    reason: 'It leads to a file that does not exist.',
    remedy: 'Restore that file, or take the link or import out.',
  })),
  otherCase: noteMessage('dangling', (found: string, wanted: string) => ({
    reason: `It leads to ${wanted}, but the file is ${found}, which a case-sensitive disk does not take for it.`,
    remedy: 'Rename that file with `git mv`, or correct the name here.',
  })),
  moved: noteMessage('dangling', (found: string) => ({
    reason: `It leads to a file that does not exist, and may mean ${found}.`,
    remedy: 'Correct the path, or take the import out.',
  })),
};

/** A link, or the imports in a file, that lead to nothing. */
interface Dangling {
  path: string;
  /** Empty for a link. */
  imports: Import[];
  targets: string[];
}

/** `@scope/package` and `@someone` are no paths, and a personal file need not be there. */
const IS_PATH = /^\.\.?\/|\.(?:mdx?|mdc|txt)$/i;
const IS_PERSONAL = /^~|\blocal\b/;

/**
 * Among the committed files with rules, and the documents that they import. What git ignores, or what lies outside the
 * repository or in a submodule that is not checked out, may be there for others.
 */
function danglingIn(tree: Tree): Dangling[] {
  const { snapshot, scope, before } = tree;
  const own = [...snapshot.paths, ...snapshot.agentPaths].filter((path) => {
    const folder = folderOfRules(tree, path);
    return folder !== undefined && !scope.isPayload(folder) && scope.isWithinLimits(folder) && tree.isShared(path);
  });
  const absent = snapshot.submodules.filter((folder) => before.list(folder).length === 0);
  const isMissing = (path: string): boolean => {
    const real = tree.follow(path, before);
    return !real.entry && !isOutside(real.path) && !absent.some((folder) => isWithin(folder, real.path));
  };
  const found: { path: string; target: string; written?: Import }[] = [];
  const paths = new Set(own);
  for (const path of paths) {
    if (before.entry(path)?.kind === 'link') {
      const { path: target } = destinationOf(tree, path);
      if (isMissing(target)) found.push({ path, target });
      continue;
    }
    const agent = agentFileIn(tree, path)?.agent;
    const expands = agent ? agent.expandsImports : isMarkdown(path);
    for (const written of (expands && unlessUnparsable(() => importsOfText(tree.text(path) ?? ''))) || []) {
      const name = trimEndOf(written.target, '.,:;!?)]`');
      const target = resolve(dirname(path), name);
      if (!IS_PATH.test(name) || IS_PERSONAL.test(name) || isOutside(target)) continue;
      if (isMissing(target)) {
        if (!accepts(before, path, 'dangling')) found.push({ path, target, written });
      } else if (
        folderOfRules(tree, target) === undefined &&
        before.entry(target)?.kind === 'file' &&
        tree.isShared(target)
      )
        paths.add(target);
    }
  }
  // Git refuses to answer for a path behind a link.
  const isAskable = (path: string): boolean =>
    ancestorsOf(path).every((folder) => before.entry(folder)?.kind !== 'link');
  const ignored = snapshot.ignoredAmong(found.map(({ target }) => target).filter(isAskable));
  const dead = snapshot.isSparse ? [] : found.filter(({ target }) => !ignored.has(target));
  return [...groupBy(dead, ({ path }) => path)].map(([path, same]) => ({
    path,
    imports: same.flatMap(({ written }) => written ?? []),
    targets: same.map(({ target }) => target),
  }));
}

function withoutDangling(tree: Tree, { path, imports, targets }: Dangling): Proposal {
  const text = tree.text(path) ?? '';
  const at = { path, line: imports[0] && lineAt(text, imports[0].start) };
  const ifRefused = notice(messages.stillDead(at));
  const [miscased] = targets.flatMap((target) =>
    tree.before
      .list(dirname(target))
      .filter((name) => name.toLowerCase() === basename(target).toLowerCase() && name !== basename(target))
      .map((name) => messages.otherCase(at, child(dirname(target), name), target)),
  );
  if (miscased) return notice(miscased);
  // Its folder has moved, so that the way up is another, or the path was written from a folder above.
  for (const { target, start } of imports.filter((one) => one.target.includes('/'))) {
    const meant = ancestorsOf(dirname(path))
      .map((folder) => resolve(folder, target.replace(/^(?:\.\.\/)+/, '')))
      .findLast((file) => tree.before.entry(file));
    if (meant) return notice(messages.moved({ path, line: lineAt(text, start) }, meant));
  }
  // A document that is only imported has other readers too.
  if (folderOfRules(tree, path) === undefined) return ifRefused;
  if (imports.length === 0) return change(messages.deadLink(at), [{ path, entry: undefined }], { ifRefused });
  const edits = imports.map(({ start }): Edit => {
    const line = { start: lineStart(text, start), end: nextLineStart(text, start) };
    // In a sentence, the name still tells its reader something.
    if (!IMPORT_LINE.test(text.slice(line.start, line.end))) return { start, end: start + 1, text: '' };
    const isApart = /(?:^|\n\r?\n)$/.test(text.slice(Math.max(0, line.start - 3), line.start));
    const blank = (isApart && /^\r?\n/.exec(text.slice(line.end, line.end + 2))?.[0]) || '';
    return { start: line.start, end: line.end + blank.length, text: '' };
  });
  const rest = splice(text, edits).replace(/(\r?\n)(?:\r?\n)$/, '$1');
  const entry = rest.trim() === '' ? undefined : fileWith(rest);
  return change(messages.deadImport(at), [{ path, entry }], { ifRefused });
}

/** With --strict, takes out the links and imports that lead nowhere, before they stop their folder's migration. */
export const dangling: Transform = {
  id: 'drift',
  phase: 'first',
  run: (tree: Tree): Proposal[] =>
    tree.options.strict ? danglingIn(tree).map((one) => withoutDangling(tree, one)) : [],
};
