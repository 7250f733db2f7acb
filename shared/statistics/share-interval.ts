import type { BootstrapEstimate } from './bootstrap.ts';
import { criticalZ, DEFAULT_CONFIDENCE } from './distributions.ts';
import { wilson } from './hypothesis-tests.ts';

/**
 * A bootstrap cannot show what never happened, so a share's interval that reaches 0 or 1 is too short on its other side.
 * It is widened to hold Wilson's on the effective n: the n that its width implies, or the units where it has no width.
 */
export function holdingWilson(share: BootstrapEstimate, units: number): BootstrapEstimate {
  if (share.value === null || share.low === null || share.high === null) return share;
  const { value, low, high } = share;
  if (low > 0 && high < 1) return share;
  const deviation = (high - low) / (2 * criticalZ(DEFAULT_CONFIDENCE));
  const effective = deviation > 0 ? (value * (1 - value)) / deviation ** 2 : units;
  const held = wilson(value * effective, effective);
  if (held.value === null) return share;
  const warnings = share.warnings.filter((warning) => warning !== 'zero_width');
  return { ...share, low: Math.max(0, Math.min(low, held.low!)), high: Math.max(high, held.high!), warnings };
}
