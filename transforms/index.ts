import type { Transform } from '../src/core/transform.ts';
import { brokenImport } from './broken-import.ts';
import { contextHook } from './context-hook.ts';
import { merge } from './merge.ts';
import { nestedStub } from './nested-stub.ts';
import { prosePointer } from './prose-pointer.ts';
import { symlink } from './symlink.ts';

/** In the order in which they work on a folder. */
export const transforms: readonly Transform[] = [symlink, brokenImport, prosePointer, merge, contextHook, nestedStub];
