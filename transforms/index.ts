import type { Transform } from '../src/core/transform.ts';
import { brokenImport } from './broken-import.ts';
import { contextHook } from './context-hook.ts';
import { docLink } from './doc-link.ts';
import { merge } from './merge.ts';
import { nestedStub } from './nested-stub.ts';
import { prosePointer } from './prose-pointer.ts';
import { symlink } from './symlink.ts';
import { syncScript } from './sync-script.ts';

/** In the order in which they work on a folder, and then on the files that serve several. */
export const transforms: readonly Transform[] = [
  symlink,
  brokenImport,
  prosePointer,
  merge,
  syncScript,
  contextHook,
  nestedStub,
  docLink,
];
