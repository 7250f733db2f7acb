import { z } from 'zod';
import { DEFAULT_MARGIN } from '../../../shared/baseline/comparisons.ts';
import { setting } from '../../store/settings.ts';

/** What an abstention earns, where a right answer earns 1. */
export const Credit = z.number().min(0).max(1);

export { majorityRule } from '../../store/settings.ts';

/** A gap of at most this many points is too small to matter. */
export const Margin = z.number().positive().max(100);

export const verdictMargin = setting('verdict-margin', Margin.default(DEFAULT_MARGIN));
