import type { Panel } from '../nouns/rater.ts';
import type { ReportProgress } from '../progress.ts';
import { bootstrap, ratioOf, UnitVectors } from '../statistics/bootstrap.ts';
import { dawidSkene, dawidSkeneWarnings, likeliestClass, priorLimits } from '../statistics/dawid-skene.ts';
import type { Estimate } from '../statistics/estimate.ts';
import { foldLabel, formatCount, plural } from '../text.ts';
import { describeItem } from './agreement-items.ts';
import { plainEstimate } from './agreement.ts';
import { ABSTAINED, type LabelTable } from './label-table.ts';
import { majorityOf, type MajorityRule, TIED } from './majority.ts';
import { ABSTAIN_LABEL, panelRatings, type PanelRatings } from './panel-ratings.ts';
import { resamplingUnits } from './units.ts';

/** Every replicate is a whole fit, so there are fewer than usual, and none for a large panel. */
export const REFITS = 200;
/** A round of a fit costs a step for each rating and label. */
const MOST_STEPS_FOR_REFITS = 150_000;
const MOST_RATINGS_FOR_REFITS = 30_000;
const FEW_LABELS = 20;

/** The model learns each rater's chance of each label given each other one, and many labels make more of those than ratings. */
function whyUnsuited({ code, raterCount, scales }: PanelRatings): string | null {
  const labels = scales.length === 1 ? new Set(code).size : 0;
  const unknowns = raterCount * labels * labels;
  if (labels <= FEW_LABELS || unknowns <= code.length) return null;
  return (
    `Dawid-Skene does not suit these answers. With ${formatCount(labels)} different labels it would have to learn ` +
    `${formatCount(unknowns)} chances from ${plural(code.length, 'rating')}. Use the majority or, on a scale, the mean.`
  );
}

/** Dawid-Skene beside the majority. Each option set is fitted apart. A null label is a tie. */
export function compareAggregations(
  table: LabelTable,
  panel: Panel,
  rule: MajorityRule,
  seed: number,
  progress: ReportProgress,
) {
  const whole = panelRatings(table, panel);
  const { optionSets, hasAbstain, raters } = whole;
  const unsuited = whyUnsuited(whole);
  // The fit learns each rater's mistakes, and a place in a list of labels is nobody.
  const hasUnnamed = raters.some(({ unnamed }) => unnamed);
  const warnings = new Set<string>();
  let classShares: { label: string; share: Estimate }[] = [];

  const items = (hasUnnamed || unsuited ? [] : optionSets).flatMap((set, done) => {
    const ratings = panelRatings({ ...table, items: set.items }, panel, hasAbstain);
    const { labels } = ratings.optionSets[0]!;
    const onRound = (round: number) =>
      round % 20 === 0 && progress({ step: 'Fitting', done, total: optionSets.length });
    const fit = dawidSkene(ratings, { onRound });
    if ('reason' in fit) return [];
    for (const warning of dawidSkeneWarnings(ratings, fit)) warnings.add(warning);
    if (optionSets.length === 1) {
      const { length } = ratings.code;
      const replicates =
        length > MOST_RATINGS_FOR_REFITS || length * fit.classes.length > MOST_STEPS_FOR_REFITS ? 0 : REFITS;
      const limits = priorLimits(ratings, fit, { seed, replicates, tolerance: 1e-4, onRound });
      classShares = limits.map(({ low, high }, k) => ({
        label: labels[fit.classes[k]!]!,
        share: { value: fit.priors[k]!, low, high },
      }));
    }
    return ratings.items.flatMap((item, index) => {
      const winner = majorityOf(table, item, panel, rule);
      if (winner === null) return [];
      const { code, probability } = likeliestClass(fit, index);
      const majority = winner === TIED ? null : winner === ABSTAINED ? ABSTAIN_LABEL : item.options[winner]!;
      // The set's own spelling may differ from the item's in case.
      const model =
        code === null
          ? null
          : (item.options.find((option) => foldLabel(option) === foldLabel(labels[code]!)) ?? labels[code]!);
      return [{ head: item.head, row: { ...describeItem(ratings, index), majority, model, probability } }];
    });
  });

  const withGold = items.filter(({ row }) => row.gold !== null);
  const vectors = resamplingUnits(withGold).groups.map((group) => [
    group.length,
    group.filter(({ row }) => row.majority === row.gold).length,
    group.filter(({ row }) => row.model === row.gold).length,
  ]);
  const gain = (sums: Float64Array) => (sums[0] === 0 ? 'too_few_items' : (sums[2]! - sums[1]!) / sums[0]!);
  const [majority, model, difference] = bootstrap(UnitVectors.from(vectors, 3), [ratioOf(1, 0), ratioOf(2, 0), gain], {
    seed,
  });
  const differing = items.map(({ row }) => row).filter((row) => row.majority !== row.model);
  return {
    hasUnnamed,
    unsuited,
    items: items.length,
    fits: optionSets.length,
    classShares,
    onGold: {
      items: withGold.length,
      majority: plainEstimate(majority),
      model: plainEstimate(model),
      difference: plainEstimate(difference),
    },
    /** Overturned majorities first, then broken ties; the surest first within each. */
    differing: differing.sort(
      (a, b) => +(a.majority === null) - +(b.majority === null) || b.probability - a.probability,
    ),
    warnings: [...warnings],
  };
}
