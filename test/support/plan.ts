import { isInstructionFile, SCANNED_PATH } from '../../src/agents/claude/files.ts';
import { agentFileAt } from '../../src/agents/index.ts';
import { auditOf } from '../../src/audit/audit.ts';
import { fileWith, Overlay } from '../../src/base/files.ts';
import { MENTIONS } from '../../src/io/scanned.ts';
import { planMigration } from '../../src/plan/planner.ts';
import { isManifest } from '../../src/tree/file-kinds.ts';
import { NO_LIMITS } from '../../src/tree/options.ts';
import { NO_REVISIONS } from '../../src/tree/snapshot.ts';
import { transforms } from '../../transforms/index.ts';

const isLink = (value) => typeof value === 'object';
const NOTHING = { entry: (path) => (path === '.' ? { kind: 'folder' } : undefined), list: () => [] };

export function filesOf(tree) {
  return new Overlay(
    NOTHING,
    Object.entries(tree).map(([path, value]) => [
      path,
      isLink(value) ? { kind: 'link', target: value.link } : fileWith(value),
    ]),
  );
}

/** A tree that is only data, as the scan would give it. */
export function snapshotOf(tree) {
  const names = Object.keys(tree);
  const search = (words) =>
    names.filter((path) => !isLink(tree[path]) && words.some((word) => tree[path].includes(word)));
  return {
    root: '/repo',
    files: filesOf(tree),
    paths: names.filter((path) => SCANNED_PATH.test(path)),
    agentPaths: names.filter(agentFileAt),
    isCommitted: (path) => path in tree,
    ignoredAmong: () => new Set(),
    historyOf: () => [],
    revisionsOf: () => NO_REVISIONS,
    links: names.filter((path) => isLink(tree[path])),
    submodules: [],
    skillFolders: [],
    manifests: names.filter(isManifest),
    mentions: search(MENTIONS).filter((path) => !isInstructionFile(path)),
    committedTexts: new Map(),
    gitHooks: [],
    search,
    isSparse: false,
    tracking: () => 'tracked',
    machine: { files: NOTHING, env: {} },
  };
}

/** Runs the pure planner on such a tree. `result` is the tree after the plan. */
export function planned(tree, { answers = new Map(), using = transforms, ...options } = {}) {
  const { plan, tree: after } = planMigration(
    snapshotOf(tree),
    { ...NO_LIMITS, skipped: [], ...options },
    answers,
    using,
  );
  const entries = [...Object.keys(tree), ...plan.changes.map(({ path }) => path)].flatMap((path) => {
    const entry = after.files.entry(path);
    return entry ? [[path, entry.kind === 'link' ? { link: entry.target } : entry.text]] : [];
  });
  return { ...plan, after, result: Object.fromEntries(entries) };
}

/** The rules of which an audit of a planned tree would speak. */
export function auditedRules(tree) {
  const [before, after] = [tree.before, tree.files].map((files) => ({ tree, files }));
  return auditOf(before, after, { isAudited: () => true, changed: [], reasons: new Map() }).rules;
}
