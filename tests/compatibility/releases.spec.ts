// Holds this commit to every release. A change that fails here breaks someone's study or script: mend the change.
import { expect, test } from '@playwright/test';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { breachesOf } from './support/contract.ts';
import { observe } from './support/product.ts';
import { inRelease, VERSIONS } from './support/releases.ts';

const checkout = join(import.meta.dirname, '..', '..');

for (const version of VERSIONS) {
  for (const file of readdirSync(inRelease(version, 'recorded'))) {
    const part = basename(file, '.json');
    test(`release ${version}: ${part}`, async ({ browser }) => {
      const contract = JSON.parse(readFileSync(inRelease(version, 'recorded', file), 'utf8'));
      const { default: exercise } = await import(`./releases/${version}/parts/${part}.ts`);
      expect(breachesOf(contract, await observe({ checkout, version, browser }, exercise))).toEqual([]);
    });
  }
}
