import { sentences } from '../report.ts';
import { type Estimate, excludesZero, formatEstimate } from '../statistics/estimate.ts';
import { plural } from '../text.ts';
import type { Correction } from './correction.ts';
import { LEAST_LABELS } from './reading.ts';
import { warningOf } from './words.ts';

type InSetting = { setting: string | null };

const settingsIn = (rows: readonly InSetting[]) => new Set(rows.map(({ setting }) => setting)).size;

const under = ({ setting }: InSetting) => (setting === null ? '' : ` (${setting})`);

/** Only a row that shares its setting has a rank. */
export const withRivals = <Row extends InSetting>(rows: readonly Row[]): Row[] =>
  [...Map.groupBy(rows, ({ setting }) => setting).values()].filter(({ length }) => length > 1).flat();

function rankingSentence({ models, swaps, score }: Correction): string | null {
  const corrected = withRivals(models.filter((model) => model.corrected.value !== null));
  if (corrected.length === 0) return null;
  const rows = plural(corrected.length, settingsIn(models) > 1 ? 'row' : 'model');
  const among = corrected.length < withRivals(models).length ? ` among the ${rows} with enough labels` : '';
  if (swaps.length === 0) return `The ranking does not change${among}.`;
  const changes = swaps
    .slice(0, 5)
    .map(
      ({ rose, fell, difference, ...swap }) =>
        `${rose} passes ${fell}${under(swap)} (${formatEstimate(difference, { ...score.format, signed: true })})`,
    );
  const clear = swaps.filter(({ difference }) => excludesZero(difference)).length;
  return sentences(
    `The ranking changes${among}: ${changes.join('; ')}${swaps.length > 5 ? `; and ${swaps.length - 5} more` : ''}.`,
    clear === 0
      ? 'The labels are too few to be sure of the new order.'
      : `The interval leaves out 0 for ${clear} of ${swaps.length}.`,
  );
}

const directionOf = (gap: Estimate) =>
  !excludesZero(gap) ? 'not clearly apart from' : gap.value! > 0 ? 'above' : 'below';

function gapSentence({ models }: Correction, gapTo: string): string | null {
  const gaps = models.flatMap(({ model, gap, ...row }) =>
    gap && gap.corrected.value !== null ? [{ model: model + under(row), ...gap }] : [],
  );
  if (gaps.length === 0) return null;
  const changed = gaps.filter(({ judged, corrected }) => directionOf(judged) !== directionOf(corrected));
  if (changed.length === 0) return `Correcting does not change which models are above or below ${gapTo}.`;
  return changed
    .map(
      ({ model, judged, corrected }) =>
        `For these raters and as judged, ${model} is ${directionOf(judged)} ${gapTo}; once corrected, it is ${directionOf(corrected)} them.`,
    )
    .join(' ');
}

/** What the correction comes to. */
export function correctionSentences(correction: Correction, gapTo: string): string[] {
  const { models, finding, judge } = correction;
  const short = models.filter(({ corrected }) => corrected.value === null);
  const isSplit = settingsIn(models) > 1;
  const named = isSplit ? `${short.length} of the ${models.length} rows` : short.map(({ model }) => model).join(', ');
  const why =
    warningOf(finding, judge) ??
    (short.length > 0 &&
      `There are too few labels to correct ${short.length === models.length ? 'any score' : named}: a ${isSplit ? 'row' : 'model'} needs ${LEAST_LABELS} resolved cases, with some of each of its common verdicts.`);
  const unlike =
    !correction.sameFamilies &&
    'The rows were not all judged on the same tasks or items, so their order and gaps are not like for like.';
  const apart = isSplit && 'Rows under different conditions are never pooled, ranked together or given a gap.';
  return [why, rankingSentence(correction), gapSentence(correction, gapTo), apart, unlike].filter(
    (sentence) => typeof sentence === 'string',
  );
}

export function correctionMethodSentence({ models }: Correction): string {
  const methods = new Set(models.filter(({ corrected }) => corrected.value !== null).map(({ method }) => method));
  return sentences(
    methods.has('ppi') && 'On a random sample the correction is PPI++, with a 95% Dirichlet interval.',
    methods.has('stratified') &&
      'On a stratified sample the correction is the stratified mean, with a 95% Dirichlet interval.',
    methods.size > 0 &&
      `Each ${settingsIn(models) > 1 ? 'row' : 'model'} is corrected by the labels on its own cases, to what these raters would give: their own errors stay in it.`,
    models.some(({ bounds }) => bounds) &&
      'The bounds put every unresolved case at its lowest and at its highest, and the interval is widened to hold them.',
  );
}
