import { BENCHMARKS } from '../benchmarks/index.ts';
import { INTERCHANGE_IMPORTERS } from '../interchange/importers.ts';
import { PANEL_IMPORTERS } from '../panel/importers.ts';
import type { Importer } from './importer.ts';

/** Each gets a look at a file, in this order, before it is taken as a plain table. */
export const IMPORTERS: readonly Importer[] = [
  ...PANEL_IMPORTERS,
  ...BENCHMARKS.flatMap(({ importers }) => importers),
  ...INTERCHANGE_IMPORTERS,
];
