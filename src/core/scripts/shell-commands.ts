import { wordSet } from '../../syntax/text.ts';
import { AGENTS, basename, CLAUDE, dirname, resolve } from '../paths.ts';
import type { Act } from './acts.ts';
import { calleeOf } from './callees.ts';
import {
  contentOf,
  contentsIn,
  FROM_PATH,
  isInstructionFile,
  type Place,
  pathOf,
  SOME_FILE,
  transformed,
  UNKNOWN,
} from './values.ts';

/** A simple command with its words worked out. */
export interface Invocation extends Place {
  name: string;
  args: string[];
  /** Undefined where it reads the script's own input. */
  stdin: string | undefined;
}

export interface Outcome {
  out: string;
  acts: Act[];
}

/** What Claude Code passes to a hook on its standard input. */
const HOOK_INPUT = `${UNKNOWN}hook input`;
const OTHER: Act = { kind: 'other' };
const MEASURES = wordSet('wc stat du ls date md5 md5sum shasum sha1sum sha256sum cksum uname whoami');
const FILTERS = wordSet('head tail sed awk grep egrep rg cut tr sort uniq fold');
const COPIERS = wordSet('cp mv ln rsync install ncp cpy copy');

export const printing = (out: string): Outcome => ({ out, acts: [] });
export const doing = (...acts: Act[]): Outcome => ({ out: '', acts });
const operandsOf = (args: string[]): string[] => args.filter((arg) => !arg.startsWith('-'));

function read(call: Invocation, files: string[]): string {
  return files.length > 0 ? files.map((file) => contentOf(file, call)).join('') : (call.stdin ?? HOOK_INPUT);
}

function printf({ args }: Invocation): Outcome {
  const [format = '', ...values] = args[0] === '--' ? args.slice(1) : args;
  if (format === '-v') return doing(OTHER);
  return printing(format.replace(/%[-\d.]*[sbdq]/g, () => values.shift() ?? '') + values.join('\n'));
}

function filter(call: Invocation): Outcome {
  const { name, args, stdin } = call;
  const files = args.filter(isInstructionFile);
  const input = read(call, files);
  const paths = files.map((file) => pathOf(file, call));
  if (name === 'sed' && args.some((arg) => /^(?:-\w*i|--in-place)/.test(arg))) return doing(OTHER);
  if (/grep|rg/.test(name) && args.some((arg) => /^-\w*[qclL]|^--(?:quiet|count)/.test(arg)))
    return {
      out: args.some((arg) => /^-\w*q|^--quiet/.test(arg)) ? '' : UNKNOWN,
      acts: [OTHER, { kind: 'test', paths }],
    };
  // A list of paths stays one through sorting and filtering.
  if (files.length === 0 && stdin && isInstructionFile(stdin.trim()))
    return printing(/sed|awk|cut/.test(name) ? FROM_PATH : stdin);
  if (
    name === 'head' &&
    !input.includes(UNKNOWN) &&
    operandsOf(args).every((arg) => files.includes(arg) || /^\d+$/.test(arg))
  )
    return printing(input);
  return printing(input === HOOK_INPUT ? UNKNOWN : transformed(input));
}

function jq(call: Invocation): Outcome {
  const values = new Map<string, string>();
  const operands: string[] = [];
  const args = [...call.args];
  for (let arg = args.shift(); arg !== undefined; arg = args.shift()) {
    if (/^--(?:arg|argjson|rawfile)$/.test(arg)) {
      const [name = '', value = ''] = args.splice(0, 2);
      values.set(name, arg === '--rawfile' ? contentOf(value, call) : value);
    } else if (!arg.startsWith('-')) operands.push(arg);
  }
  const [program = '.', ...files] = operands;
  if (/^\.cwd\b/.test(program)) return printing(call.cwd);
  const flags = call.args.filter((arg) => /^-\w+$/.test(arg)).join('');
  const input = flags.includes('n') || call.args.includes('--null-input') ? '' : read(call, files);
  if (input !== '' && !flags.includes('R') && !call.args.includes('--raw-input')) return printing(transformed(input));
  return printing(input + program.replace(/\$(\w+)/g, (_, name: string) => `\n${values.get(name) ?? UNKNOWN}\n`));
}

function find(call: Invocation): Outcome {
  const { args } = call;
  const name = args.find((arg, at) => isInstructionFile(arg) && /^-i?name$/.test(args[at - 1] ?? ''));
  const action = args.findIndex((arg) => /^-(?:exec|execdir|delete|ok)$/.test(arg));
  const hasOtherNames = args.some(
    (arg, at) =>
      arg !== name &&
      /^-i?name$/.test(args[at - 1] ?? '') &&
      /\.md$|^\*/.test(arg) &&
      !/^(?:!|-not)$/.test(args[at - 2] ?? ''),
  );
  if (!name || hasOtherNames)
    return { out: name ? `${UNKNOWN}${AGENTS}${UNKNOWN}` : UNKNOWN, acts: action === -1 ? [] : [OTHER] };
  const start = args.find((arg) => !/^-[HLP]$/.test(arg)) ?? '.';
  const folder = `${resolve(call.cwd, start.startsWith('-') ? '.' : start)}${args.join(' ').includes('-maxdepth 1 ') ? '' : '/**'}`;
  const path = `${start.includes(UNKNOWN) ? UNKNOWN : folder}/${name}`;
  if (action === -1) return printing(path);
  const outcomes = args
    .slice(action)
    .join('\0')
    .split(/\0[;+](?:\0|$)/)
    .filter(Boolean)
    .map((part) => {
      const [option, command = '', ...rest] = part.replaceAll('{}', path).split('\0');
      return option?.startsWith('-exec')
        ? simulate({ ...call, name: command, args: rest, cwd: option === '-execdir' ? folder : call.cwd })
        : doing(OTHER);
    });
  return { out: outcomes.map(({ out }) => out).join('\n'), acts: outcomes.flatMap(({ acts }) => acts) };
}

function copy(call: Invocation): Outcome {
  const operands = operandsOf(call.args).filter((arg) => !/^[0-7]{3,4}$/.test(arg));
  const [source, target] = operands;
  if (source === undefined || target === undefined || operands.length > 2 || !operands.some(isInstructionFile))
    return doing(OTHER);
  const to = pathOf(/(?:^\.|\/)$/.test(target) ? `${target}/${basename(source)}` : target, call);
  const isSymbolic =
    call.name === 'ln' &&
    call.args.some((arg) => /^-\w*s|^--symbolic/.test(arg)) &&
    !call.args.some((arg) => /^-\w*r/.test(arg));
  const from = pathOf(
    source,
    isSymbolic ? { ...call, cwd: to.startsWith(UNKNOWN) ? UNKNOWN : resolve(call.root, dirname(to)) } : call,
  );
  return doing({ kind: 'copy', copy: { from, to, isPlain: true } });
}

function git(call: Invocation): Outcome {
  const [command, ...args] = call.args[0] === '-C' ? call.args.slice(2) : call.args;
  const paths = operandsOf(args).map((arg) => pathOf(arg, call));
  if (command === 'rev-parse' && args.includes('--show-toplevel')) return printing(call.root);
  if (command === 'ls-files' && args.some((arg) => arg.endsWith(AGENTS))) return printing(`${call.root}/**/${AGENTS}`);
  if (command === 'ls-files' && args.some((arg) => /^(?:-s|--stage)$/.test(arg)) && paths.some(isInstructionFile))
    return { out: UNKNOWN, acts: [{ kind: 'link-test', paths }] };
  if (command === 'mv') return copy({ ...call, args });
  if (command === 'diff' && args.includes('--no-index')) return compare({ ...call, args });
  if (command === 'add' && paths.length > 0 && paths.every(isInstructionFile)) return doing({ kind: 'stage', paths });
  return {
    out: UNKNOWN,
    acts: /^(?:status|log|diff|branch|rev-parse|describe|show|ls-files)$/.test(command ?? '') ? [] : [OTHER],
  };
}

function compare(call: Invocation): Outcome {
  const paths = call.args.flatMap((arg) => (isInstructionFile(arg) ? pathOf(arg, call) : contentsIn(arg)));
  const names = call.args.join(' ');
  return names.includes(AGENTS) && names.includes(CLAUDE)
    ? doing({ kind: 'compare', paths })
    : { out: UNKNOWN, acts: [OTHER] };
}

/** `test`, `[` and `[[`. */
export function test(call: Invocation): Outcome {
  const { args } = call;
  const paths = args.filter(isInstructionFile).map((arg) => pathOf(arg, call));
  const links = args
    .filter((arg, at) => /^-[Lh]$/.test(args[at - 1] ?? '') && isInstructionFile(arg))
    .map((arg) => pathOf(arg, call));
  const contents = contentsIn(args.join(' '));
  if (new Set(contents).size > 1 || (args.includes('-ef') && paths.length > 1))
    return doing({ kind: 'compare', paths: [...contents, ...paths] });
  return doing(
    links.length > 0 ? { kind: 'link-test', paths: links } : { kind: 'test', paths: [...paths, ...contents] },
  );
}

function resolving(call: Invocation): Outcome {
  const path = operandsOf(call.args).at(-1) ?? UNKNOWN;
  if (call.name === 'readlink' && isInstructionFile(path))
    return { out: FROM_PATH, acts: [{ kind: 'link-test', paths: [pathOf(path, call)] }] };
  return printing(path.startsWith(UNKNOWN) ? path : resolve(call.cwd, path));
}

function removing(call: Invocation): Outcome {
  const paths = operandsOf(call.args).map((arg) => pathOf(arg, call));
  const own = paths.filter(isInstructionFile);
  return doing(
    ...(own.length > 0 ? [{ kind: 'remove' as const, paths: own }] : []),
    ...(own.length < paths.length ? [OTHER] : []),
  );
}

/** A command that only starts the one that follows it. */
function wrapping(call: Invocation): Outcome {
  if (call.name === 'command' && call.args[0] === '-v') return { out: FROM_PATH, acts: [{ kind: 'test', paths: [] }] };
  const at = call.args.findIndex((arg) => !/^-|^\w+=|^\d+s?$|^\{\}$/.test(arg));
  const [name, ...args] = call.args.slice(at);
  if (at === -1 || name === undefined) return doing(OTHER);
  if (call.name !== 'xargs') return simulate({ ...call, name, args });
  const input = call.stdin?.trim() ?? UNKNOWN;
  return simulate({
    ...call,
    name,
    args: args.some((arg) => arg.includes('{}')) ? args.map((arg) => arg.replaceAll('{}', input)) : [...args, input],
  });
}

const COMMANDS: Record<string, (call: Invocation) => Outcome> = {
  cat: (call) => printing(read(call, operandsOf(call.args))),
  echo: ({ args }) => printing(args.filter((arg, at) => at > 0 || !/^-[neE]+$/.test(arg)).join(' ')),
  pwd: ({ cwd }) => printing(cwd),
  dirname: ({ args }) =>
    printing(
      ((path = UNKNOWN) => (path.includes('/') || !path.includes(UNKNOWN) ? dirname(path) : UNKNOWN))(
        operandsOf(args)[0],
      ),
    ),
  basename: ({ args }) => printing(isInstructionFile(args[0] ?? '') || args[0]?.includes('*') ? FROM_PATH : UNKNOWN),
  true: () => doing(),
  ':': () => doing(),
  false: () => doing({ kind: 'fail' }),
  printf,
  jq,
  tee: ({ args, stdin = UNKNOWN, ...place }) => ({
    out: stdin,
    acts: operandsOf(args).map((file) => writing(stdin, file, args.includes('-a'), place)),
  }),
  find,
  git,
  test,
  '[': test,
  cmp: compare,
  diff: compare,
  realpath: resolving,
  readlink: resolving,
  rm: removing,
  unlink: removing,
  rimraf: removing,
  ...Object.fromEntries(
    ['command', 'env', 'exec', 'timeout', 'xargs', 'shx', 'cross-env'].map((name) => [name, wrapping]),
  ),
};

/** What a command would print and do. One that is not known is taken to do anything. */
export function simulate(call: Invocation): Outcome {
  const name = /^\/(?:usr\/)?bin\//.test(call.name) ? basename(call.name) : call.name;
  const named = { ...call, name };
  if (Object.hasOwn(COMMANDS, name)) return COMMANDS[name]?.(named) ?? doing(OTHER);
  if (COPIERS.has(name)) return copy(named);
  if (FILTERS.has(name)) return filter(named);
  if (MEASURES.has(name)) return printing(UNKNOWN);
  if (name === 'npx' && COMMANDS[call.args[0] ?? ''] === wrapping) return wrapping(named);
  const callee = calleeOf([name, ...call.args], call);
  if (callee && call.stdin === undefined) return doing({ kind: 'call', callee, cwd: call.cwd });
  // Code on the command line of another interpreter may read the file itself.
  const isInlineCode =
    /^(?:node|bun|deno|python[\d.]*|pwsh|powershell|ruby|perl)(?:\.exe)?$/.test(name) &&
    [...call.args, call.stdin ?? ''].some((arg) => arg.includes(AGENTS));
  return { out: isInlineCode ? SOME_FILE : transformed(call.stdin ?? '', ...call.args), acts: [OTHER] };
}

/** What writing some output to a file amounts to. */
export function writing(out: string, target: string, isAppend: boolean, place: Place): Act {
  const to = pathOf(target, place);
  const [from] = contentsIn(out);
  if (!/(?:AGENTS|CLAUDE)\.md/.test(basename(to)) && !from) return OTHER;
  const isPlain = from !== undefined && !isAppend && out.trim() === contentOf(resolve(place.root, from), place);
  return {
    kind: 'copy',
    copy: {
      from: from ?? UNKNOWN,
      to,
      isPlain,
      text: isAppend || /[\uE001-\uE006]/.test(out) ? undefined : out.replaceAll('\\n', '\n'),
    },
  };
}
