import { posix } from 'node:path';

// Paths use `/`. Inside a repository they are relative to its root, which is `.`.

export const { extname } = posix;

/** The top of an absolute path's file system: `//server/share`, `/` or `C:/`. */
const ROOT = /^(?:\/\/[^/]+\/[^/]+|\/|[A-Za-z]:\/)/;

/** Empty for a relative path. */
function rootOf(path: string): string {
  return ROOT.exec(path)?.[0] ?? '';
}

// Our paths are normalised, so these are several times faster than Node's.
export function dirname(path: string): string {
  const slash = path.lastIndexOf('/');
  if (slash === -1) return '.';
  const root = rootOf(path);
  return slash < root.length ? root : path.slice(0, slash);
}

export function basename(path: string): string {
  return path.slice(path.lastIndexOf('/') + 1);
}

/** Joins a folder and a name that needs no normalising. */
export function child(folder: string, name: string): string {
  if (folder === '.') return name;
  return folder.endsWith('/') ? folder + name : `${folder}/${name}`;
}

export function isAbsolute(path: string): boolean {
  return ROOT.test(path);
}

/** Where a path written in `folder` leads, without following links. */
export function resolve(folder: string, path: string): string {
  if (/^\w[^/]*$/.test(path) && path[1] !== ':' && !/\/\.|\/\/|^\../.test(folder)) return child(folder, path);
  const joined = isAbsolute(path) ? path : folder === '/' ? `/${path}` : `${folder}/${path}`;
  const given = rootOf(joined);
  if (given === '') return normalised(joined);
  // Only the folder's own share is one: to look at another that a file names, Windows would log in to its server.
  const root = given.startsWith('//') && given !== rootOf(folder) ? '/' : given;
  const below = normalised(`/${joined.slice(root.length)}`).slice(1);
  return below === '' ? root : child(root, below);
}

function normalised(path: string): string {
  const normal = posix.normalize(path);
  return normal.length > 1 && normal.endsWith('/') ? normal.slice(0, -1) : normal;
}

export function relative(folder: string, path: string): string {
  if (dirname(path) === folder && !isOutside(path)) return basename(path);
  const anchor = '/_'.repeat(folder.split('../').length + path.split('../').length);
  return posix.relative(`${anchor}/${folder}`, `${anchor}/${path}`) || '.';
}

export function isOutside(path: string): boolean {
  return /^\.\.(?:\/|$)/.test(path) || isAbsolute(path);
}

/** Whether a path is a folder or lies in it. */
export function isWithin(folder: string, path: string): boolean {
  return folder === '.'
    ? !isOutside(path)
    : path.startsWith(folder) && (path.length === folder.length || path[folder.length] === '/' || folder.endsWith('/'));
}

/** A path that lies in a folder, as it is named from there. */
export function below(folder: string, path: string): string {
  return folder === '.' ? path : path.slice(folder.length + 1);
}

/** The folders above a path, outermost first. */
export function ancestorsOf(path: string): string[] {
  const root = rootOf(path);
  if (path === (root || '.')) return [];
  const ancestors = [root || '.'];
  for (let at = path.indexOf('/', root.length + 1); at !== -1; at = path.indexOf('/', at + 1))
    ancestors.push(path.slice(0, at));
  return ancestors;
}

/** Outermost first, then by name. */
export function byDepth(a: string, b: string): number {
  return depthOf(a) - depthOf(b) || (a < b ? -1 : Number(a > b));
}

function depthOf(path: string): number {
  let depth = Number(path !== '.');
  for (let at = path.indexOf('/'); at !== -1; at = path.indexOf('/', at + 1)) depth += 1;
  return depth;
}

/** An absolute folder and those above it, outermost first, from `top` or else from the file system's root. */
export function foldersDownTo(folder: string, top?: string): string[] {
  const folders = [folder];
  for (let at = folder; at !== top && at !== rootOf(at) && at.includes('/'); at = dirname(at))
    folders.push(dirname(at));
  return folders.reverse();
}
