#!/usr/bin/env node
// The launcher has no dependencies, so that it runs on a fresh clone and under Node 20.
import { ensureBuilt } from './setup/build.js';
import { underSupportedNode } from './setup/node.js';

await underSupportedNode(async () => {
  await ensureBuilt();
  await import(new URL('../dist/main/cli.js', import.meta.url).href);
});
