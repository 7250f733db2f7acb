import type { Importer } from '../import/importer.ts';
import { planBallot } from './merge-ballot.ts';
import { isBallot } from './read-ballot.ts';

export const PANEL_IMPORTERS: readonly Importer[] = [
  { name: 'ballot', stage: 2, recognises: isBallot, plan: planBallot },
];
