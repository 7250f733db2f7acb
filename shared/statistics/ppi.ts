import { criticalZ, DEFAULT_CONFIDENCE } from './distributions.ts';
import { undefinedBecause } from './estimate.ts';
import { sheetOfGroups } from './sheet.ts';

/** `human` is null on an item that only the judge scored. The others must be a random sample of all the items. */
export interface JudgedItem {
  judge: number;
  human: number | null;
}

interface PpiOptions {
  confidence?: number;
  /** How far the judge is leaned on. Left out, it is tuned for the narrowest interval. */
  lambda?: number | null;
}

function fit(items: readonly JudgedItem[], fixed: number | null) {
  const sheet = sheetOfGroups([items]);
  // Moments are taken about one item's scores, so that a large offset costs no precision.
  const first = sheet.kinds.find(({ human }) => human !== null);
  const [humanOrigin, judgeOrigin] = [first?.human ?? 0, first?.judge ?? 0];
  sheet.columns(9, ({ judge, human }, put) => {
    const [f, y] = [judge - judgeOrigin, (human ?? 0) - humanOrigin];
    const moments = human === null ? [0, 0, 0, 0, 0, 0, 1, f, f * f] : [1, y, f, y * y, f * f, y * f];
    moments.forEach((moment, column) => put(column, moment));
  });

  const [n = 0, y = 0, f = 0, yy = 0, ff = 0, yf = 0, others = 0, u = 0, uu = 0] = sheet.units().sum();
  if (n < 2 || (others === 0 && fixed)) return null;
  const covariance = yf / n - (y * f) / (n * n);
  const spread = (ff + uu - (f + u) ** 2 / (n + others)) / (n + others - 1);
  const isFlat = others === 0 || spread <= (1e-13 * (ff + uu)) / (n + others);
  const lambda = fixed ?? (isFlat ? 0 : Math.min(1, Math.max(0, covariance / ((1 + n / others) * spread))));
  const [judgeMean, judgeVariance] = others === 0 ? [0, 0] : [u / others, (uu / others - (u / others) ** 2) / others];
  const residual = yy / n - (y / n) ** 2 - 2 * lambda * covariance + lambda ** 2 * (ff / n - (f / n) ** 2);
  const variance = Math.max(0, lambda ** 2 * judgeVariance + residual / n);
  return { value: humanOrigin + lambda * judgeMean + (y - lambda * f) / n, lambda, variance, n, others };
}

/** PPI++ (Angelopoulos, Duchi and Zrnic, 2023): the mean that people would give all the items. */
export function ppiMean(
  items: readonly JudgedItem[],
  { confidence = DEFAULT_CONFIDENCE, lambda = null }: PpiOptions = {},
) {
  const fitted = items.length > 0 && fit(items, lambda);
  if (!fitted) return undefinedBecause('too_few_items');
  const { variance, ...result } = fitted;
  const half = criticalZ(confidence) * Math.sqrt(variance);
  const warnings = [];
  if (result.n < 30) warnings.push('Fewer than 30 items have a human score, so the interval may be too narrow.');
  if (half === 0) warnings.push('The scores do not vary. An interval of no width is not certainty.');
  return { ...result, low: result.value - half, high: result.value + half, warnings };
}
