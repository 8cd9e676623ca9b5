import { withChanges } from '../../src/core/files.ts';
import { planMigration } from '../../src/core/planner.ts';
import { transforms } from '../../transforms/index.ts';

const isLink = (value) => typeof value === 'object';

function filesOf(tree) {
  const entries = new Map([['.', { kind: 'folder' }]]);
  for (const [path, value] of Object.entries(tree)) {
    entries.set(path, isLink(value) ? { kind: 'link', target: value.link } : { kind: 'file', text: value });
    for (const { index } of path.matchAll(/\//g)) entries.set(path.slice(0, index), { kind: 'folder' });
  }
  const list = (folder) => {
    const prefix = folder === '.' ? '' : `${folder}/`;
    const below = [...entries.keys()].filter((path) => path !== '.' && path.startsWith(prefix));
    return below
      .map((path) => path.slice(prefix.length))
      .filter((name) => !name.includes('/'))
      .sort();
  };
  return { entry: (path) => entries.get(path), list };
}

/** Runs the pure planner on a tree that is only data, and gives the plan with the tree after it. */
export function planned(tree, { layout, answers = new Map(), using = transforms } = {}) {
  const names = Object.keys(tree);
  const isRules = (path) => /(?:AGENTS|CLAUDE)\.md$/.test(path);
  const others = names.filter((path) => !isRules(path) && !isLink(tree[path]));
  const snapshot = {
    root: '/repo',
    files: filesOf(tree),
    paths: names.filter((path) => isRules(path) || /\.claude\/(?:settings|rules\/)/.test(path)),
    links: names.filter((path) => isLink(tree[path])),
    mentions: others.filter((path) => /(?:AGENTS|CLAUDE)\.md/.test(tree[path])),
    callers: others,
    runners: () => others,
    submodules: [],
    isSparse: false,
    tracking: () => 'tracked',
    machine: { files: { entry: () => undefined, list: () => [] }, env: {} },
  };
  const options = { dir: '.', layout, include: [], exclude: [], includePayload: [], leftOut: new Set(), skipped: [] };
  const plan = planMigration(snapshot, options, answers, using);
  const files = withChanges(snapshot.files, new Map(plan.changes.map((change) => [change.path, change])));
  const after = [...names, ...plan.changes.map(({ path }) => path)].flatMap((path) => {
    const entry = files.entry(path);
    return entry ? [[path, entry.kind === 'link' ? { link: entry.target } : entry.text]] : [];
  });
  return { ...plan, snapshot, after: Object.fromEntries(after) };
}
