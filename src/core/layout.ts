import { importLine } from '../syntax/imports.ts';
import { frontMatterOf } from '../syntax/markdown.ts';
import { lineEndOf, terminated, withLineEnd, withoutBom } from '../syntax/text.ts';
import type { Draft } from './draft.ts';
import { type Entry, textOf } from './files.ts';
import { pathConditions } from './load/walk.ts';
import { CLAUDE, CLAUDE_RULES, child, DOT_CLAUDE, dirname, relative } from './paths.ts';
import { type Change, LeftForYou } from './plan.ts';
import { rebase } from './rebase.ts';
import type { Run } from './run.ts';

/** What stays for Claude Code alone, rebased to its new file, with the front matter that must stay on top. */
function claudeOnlyText(run: Run, draft: Draft, path: string): { frontMatter: string; body: string } {
  const texts = draft.claude
    .filter(({ text }) => withoutBom(text).trim() !== '')
    .map((document) =>
      rebase(withoutBom(document.text), document.base ?? dirname(document.path), dirname(path), run.snapshot.files),
    );
  const frontMatter = frontMatterOf(texts[0] ?? '');
  const bodies = texts.map((text, index) =>
    text
      .slice(index === 0 ? frontMatter.length : 0)
      .replace(/^(?:[ \t]*\r?\n)+/, '')
      .trimEnd(),
  );
  return { frontMatter: terminated(frontMatter, '\n'), body: terminated(bodies.filter(Boolean).join('\n\n'), '\n') };
}

/** The stub is CLAUDE.md, unless that name is private here and the folder has `.claude/CLAUDE.md` instead. */
function stubPath(run: Run, draft: Draft): string {
  const [plain, dotted] = [child(draft.folder, CLAUDE), child(draft.folder, DOT_CLAUDE)];
  if (draft.replaced.includes(plain) || !draft.replaced.includes(dotted)) return plain;
  const isTaken = run.snapshot.files.entry(plain) !== undefined || run.snapshot.tracking(plain) === 'ignored';
  return draft.isPrivate || isTaken ? dotted : plain;
}

/** The changes that give a folder the chosen layout. */
export function changesOf(run: Run, draft: Draft): Change[] {
  const { folder } = draft;
  const { files } = run.snapshot;
  const layout = draft.isPrivate ? 'import' : (run.options.layout ?? 'import');
  const entries = new Map<string, Entry | undefined>(draft.replaced.map((path) => [path, undefined]));
  const write = (path: string, text: string): void => {
    const before = files.entry(path);
    entries.set(path, { kind: 'file', text, executable: before?.kind === 'file' && before.executable });
  };
  const lineEnd = lineEndOf(draft.replaced.map((path) => textOf(files.entry(path))).find(Boolean) ?? '');

  for (const { path, text, linksTo } of draft.shared) if (!linksTo) write(path, text);
  if (layout === 'native') {
    const path = child(folder, CLAUDE_RULES);
    const { frontMatter, body } = claudeOnlyText(run, draft, path);
    const existing = files.entry(path);
    const earlier = existing?.kind === 'file' ? existing.text : '';
    const isUsable = (!existing || existing.kind === 'file') && pathConditions(frontMatter || earlier).length === 0;
    if (frontMatter + body !== '' && (!isUsable || (existing && run.snapshot.tracking(path) !== 'tracked'))) {
      const reason =
        'The Claude-only rules would go here, but this file is a link, is untracked or would only load for some paths.';
      throw new LeftForYou({
        kind: 'rules-file',
        path,
        reason,
        remedy: 'Move those rules by hand, or keep the import layout here.',
      });
    }
    const added = withLineEnd((earlier ? '\n' : '') + frontMatter + body, earlier ? lineEndOf(earlier) : lineEnd);
    if (frontMatter + body !== '') write(path, terminated(earlier, lineEndOf(earlier)) + added);
  } else {
    const path = stubPath(run, draft);
    const { frontMatter, body } = claudeOnlyText(run, draft, path);
    const imports = draft.shared.map((shared) => `${importLine(relative(dirname(path), shared.path))}\n`).join('');
    write(path, withLineEnd(frontMatter + imports + (body && `\n${body}`), lineEnd));
    const link = child(folder, DOT_CLAUDE);
    const [first] = draft.shared;
    if (layout === 'linked' && first) {
      if (link === path || (files.entry(link) && !draft.replaced.includes(link))) {
        const reason = 'The linked layout needs both CLAUDE.md and .claude/CLAUDE.md, and one of them is private here.';
        throw new LeftForYou({
          kind: 'private',
          path: link,
          reason,
          remedy: 'Move private notes to CLAUDE.local.md and stop ignoring the name.',
        });
      }
      entries.set(link, { kind: 'link', target: relative(dirname(link), first.path) });
    }
  }
  return [...entries].flatMap(([path, entry]) => run.changeOf(path, entry, folder) ?? []);
}
