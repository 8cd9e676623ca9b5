import { textOf } from './files.ts';
import { compareVersions, FIRST_NATIVE } from './load/versions.ts';
import { basename } from './paths.ts';
import type { Note } from './plan.ts';
import { codeLines, isDoc, isTest } from './scripts/kinds.ts';
import type { Snapshot } from './snapshot.ts';

const LAST_OLD_ACTION = '1.0.232';
const CLIENT =
  /(?:@anthropic-ai\/claude-code(?:@|"\s*:\s*")|claude\.ai\/install\.sh\s*\|\s*(?:ba)?sh -s (?:-- )?|CLAUDE(?:_CODE)?_VERSION"?\s?[=:]\s?["']?)[=v]?(\d+\.\d+\.\d+)/;
const ACTION = /anthropics\/claude-code(?:-base)?-action@(?:[0-9a-f]{40}\s+#\s*)?v(\d+\.\d+\.\d+)/;

/** The places that hold Claude Code at a version which does not read AGENTS.md by itself. */
export function oldPins({ mentions, files }: Snapshot, isPayload: (path: string) => boolean): Note[] {
  const candidates = mentions.filter(
    (path) =>
      !isDoc(path) &&
      !isTest(path) &&
      !/lock/.test(basename(path)) &&
      !/\.[cm]?[jt]sx?$/.test(path) &&
      !isPayload(path),
  );
  return candidates.flatMap((path) => {
    const text = textOf(files.entry(path)) ?? '';
    const lines = text.split('\n');
    return (/claude/i.test(text) ? codeLines(text) : []).flatMap(({ line, text: code }) => {
      const client = CLIENT.exec(code)?.[1];
      const action = code.includes('-action@') ? ACTION.exec(lines[line - 1] ?? '')?.[1] : undefined;
      const note = { kind: 'old-pin', path, line };
      if (client && compareVersions(client, FIRST_NATIVE) < 0) {
        return [
          {
            ...note,
            reason: `It pins Claude Code ${client}, which only gets AGENTS.md through a CLAUDE.md that imports it.`,
            remedy: `Change ${client} to ${FIRST_NATIVE} or later.`,
          },
        ];
      }
      if (!action || compareVersions(action, LAST_OLD_ACTION) > 0) return [];
      return [
        {
          ...note,
          reason: `It pins claude-code-action v${action}, which is reported to install a Claude Code that only gets AGENTS.md through a CLAUDE.md.`,
          remedy: `Change v${action} to a version after v${LAST_OLD_ACTION}.`,
        },
      ];
    });
  });
}
