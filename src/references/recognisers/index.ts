import type { Recogniser } from '../reference.ts';
import { blockWriters } from './block-writers.ts';
import { dockerfile } from './dockerfile.ts';
import { embeds } from './embeds.ts';
import { firebase } from './firebase.ts';
import { geminiExtension } from './gemini-extension.ts';
import { generators } from './generators.ts';
import { handouts } from './handouts.ts';
import { homeInstalls } from './home-installs.ts';
import { kits } from './kits.ts';
import { lists } from './lists.ts';
import { lookalikes } from './lookalikes.ts';
import { programs } from './programs.ts';
import { prose } from './prose.ts';
import { reviewJobs } from './review-jobs.ts';
import { scripts } from './scripts.ts';
import { siteContents, siteSettings } from './site-pages.ts';
import { spellings } from './spellings.ts';
import { tests } from './tests.ts';
import { tooling } from './tooling.ts';

/** The first one that knows a line speaks for it, so the particular ones come before the general ones. */
export const RECOGNISERS: readonly Recogniser[] = [
  lookalikes,
  geminiExtension,
  firebase,
  siteSettings,
  siteContents,
  blockWriters,
  dockerfile,
  embeds,
  handouts,
  homeInstalls,
  reviewJobs,
  tests,
  lists,
  generators,
  scripts,
  programs,
  spellings,
  prose,
  tooling,
  kits,
];
