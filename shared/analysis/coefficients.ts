import { type Level } from '../statistics/alpha.ts';
import type { Estimate } from '../statistics/estimate.ts';
import type { UnitName } from './units.ts';

export const COEFFICIENTS = ['percent', 'fleiss', 'randolph', 'gwet', 'krippendorff'] as const;
export type Coefficient = (typeof COEFFICIENTS)[number];

export interface Coefficients extends Record<Coefficient, Estimate> {
  /** For a multiple choice, the mean MASI similarity of two answers. Alpha's distance is then MASI too. */
  masi?: Estimate;
  /** Items with a rating. */
  items: number;
  /** Items with two or more. */
  pairable: number;
  raters: number;
  /** Ratings. */
  labels: number;
  /** The number of categories, "can't tell" included; null where options differ between items. */
  categories: number | null;
  /** Each label's share of the ratings. Where options differ, only "can't tell" is common to all. */
  shares: { label: string; count: number; share: Estimate }[];
  level: Level;
  /** Whether options differ between items, so that alpha is the stratified one. */
  stratified: boolean;
  /** Present where the figures are weighted back to the set: alpha with no weights, if it is defined. */
  alphaOnItemsDrawn?: number | null;
  resampling: { unit: UnitName; units: number; replicates: number; seed: number; byStandardError?: boolean };
  warnings: string[];
  /** The label table's notice. */
  interim?: string;
}
