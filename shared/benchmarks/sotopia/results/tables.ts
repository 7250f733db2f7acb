import { type Estimate, formatEstimate, formatNumber, type NumberFormat } from '../../../statistics/estimate.ts';
import { formatCount, plural } from '../../../text.ts';
import { DIMENSIONS, MEASURES } from '../dimensions.ts';
import { type Binning, BINNINGS, type PanelAgreement } from './agreement.ts';
import { type JudgeComparison, PAPER_SIGMA } from './judge.ts';
import type { MeanScores } from './means.ts';
import type { RolePlayResults } from './results.ts';

export type Figure = string | ({ estimate: Estimate } & NumberFormat);

/** One table of the results, as both the screen and the report show it. */
export interface ResultTable {
  title: string;
  note: string;
  header: string[];
  rows: [string, ...Figure[]][];
}

export const figureText = (figure: Figure): string =>
  typeof figure === 'string' ? figure : formatEstimate(figure.estimate, figure);

export const panelName = ({ panel }: Pick<RolePlayResults, 'panel'>) =>
  panel === 'human' ? 'people' : 'simulated raters';

const describeRepeats = (repeats: number): string =>
  `Ratings that repeat a rater on an episode (${formatCount(repeats)}) count as ratings of their own, as in SOTOPIA’s published figures.`;

export function describeRatings(results: RolePlayResults): string {
  const { episodes, ratings, raters, repeats, panel } = results;
  if (ratings === 0) return `${plural(episodes, 'episode')}, none of them rated yet.`;
  const by = panel === 'human' ? plural(raters, 'person', 'people') : plural(raters, 'simulated rater');
  return `${plural(episodes, 'episode')}, with ${plural(ratings, 'rating')} by ${by}.${repeats > 0 ? ` ${describeRepeats(repeats)}` : ''}`;
}

export function meansTable(by: string, scores: MeanScores): ResultTable {
  const columns = [...scores.players, ...(scores.players.length > 1 ? [{ ...scores, name: 'All players' }] : [])];
  return {
    title: `Mean scores given by ${by}`,
    note: 'Each character in each episode counts once, at the mean of its ratings. Intervals are 95%, by resampling scenarios, or episodes where there is one scenario.',
    header: ['Dimension', ...columns.map(({ name, n }) => `${name} (n=${formatCount(n)})`)],
    rows: MEASURES.map((measure) => [
      'min' in measure
        ? `${measure.title} (${formatNumber(measure.min, { digits: 0 })} to ${measure.max})`
        : measure.title,
      ...columns.map(({ means }) => ({ estimate: means[measure.key] })),
    ]),
  };
}

export function pairingsTable(by: string, { players }: MeanScores): ResultTable {
  return {
    title: `Goal by pairing, as scored by ${by}`,
    note: 'The balanced mean averages a pairing over both seat orders, and then over partners, as the SOTOPIA paper does.',
    header: ['Player and partner', 'n', 'Goal', 'Player’s balanced mean'],
    rows: players.flatMap(({ name, goalByPartner, balanced }) =>
      goalByPartner.map(({ partner, n, goal }, at): ResultTable['rows'][number] => [
        `${name} with ${partner}`,
        formatCount(n),
        { estimate: goal },
        at === 0 && balanced.goal !== null ? formatNumber(balanced.goal) : '',
      ]),
    ),
  };
}

export function agreementTable(agreement: PanelAgreement): ResultTable {
  const binnings = Object.keys(BINNINGS) as Binning[];
  const rows = [...DIMENSIONS, { key: 'mean', title: 'Mean' } as const];
  return {
    title: 'Agreement between raters',
    note:
      `On ${plural(agreement.n, 'character')} with two or more ratings. Kappa is Randolph’s. Secret and social rules ` +
      'are mostly 0, which makes kappa high there however the raters do; alpha allows for that.',
    header: ['Dimension', ...binnings.map((each) => `Kappa, ${BINNINGS[each].title}`), 'Pairwise', 'Alpha (interval)'],
    rows: rows.map(({ key, title }) => [
      title,
      ...binnings.map((each) => ({ estimate: agreement[each][key] })),
      { estimate: agreement.pairwise[key], percent: true },
      key === 'mean' ? '' : { estimate: agreement.alpha[key] },
    ]),
  };
}

function sigmaNote({ withinOneSigma: within }: JudgeComparison): string {
  if (!within) return '';
  const [own, papers] = [within.share, within.shareWithinPaperSigma].map((e) => formatEstimate(e, { percent: true }));
  return (
    ` Of ${plural(within.n, 'score')}, ${own} lie within one sigma (${formatNumber(within.sigma)}), ` +
    `and ${papers} within the paper’s sigma of ${PAPER_SIGMA}.`
  );
}

const pText = (p: number | null) => (p === null ? '' : p < 0.001 ? '< 0.001' : formatNumber(p, { digits: 3 }));

export function judgeTable(judge: string, panel: string, comparison: JudgeComparison): ResultTable {
  return {
    title: `${judge} against ${panel}, on ${comparison.players} players`,
    note: `Bias is the judge’s score less the raters’ mean.${sigmaNote(comparison)}`,
    header: ['Dimension', 'n', 'Pearson r', 'p', 'Spearman', 'Judge’s mean', 'Bias'],
    rows: MEASURES.map(({ key, title }) => {
      const { n, pearson, pearsonP, spearman, judgeMean, bias } = comparison.byDimension[key];
      const ranked = spearman.value === null ? '' : { estimate: spearman };
      const means = [{ estimate: judgeMean }, { estimate: bias, signed: true }];
      return [title, formatCount(n), { estimate: pearson }, pText(pearsonP), ranked, ...means];
    }),
  };
}

export function wordsTable({ wordsATurn }: RolePlayResults): ResultTable {
  return {
    title: 'Words a turn',
    note: 'Over the turns in which the player spoke, in every episode, rated or not.',
    header: ['Player', 'Spoken turns', 'Words a turn'],
    rows: wordsATurn.map(({ name, turns, words }) => [name, formatCount(turns), { estimate: words, digits: 1 }]),
  };
}

/** Null if nothing waits for its episode. */
export function describePending({ ratings, judgeScores }: { ratings: number; judgeScores: number }): string | null {
  const waiting = [
    ...(ratings > 0 ? [plural(ratings, 'rating')] : []),
    ...(judgeScores > 0 ? [`a judge’s scores for ${plural(judgeScores, 'episode')}`] : []),
  ];
  if (waiting.length === 0) return null;
  return `Pending: ${waiting.join(', and ')}. Nothing pending enters a figure until its episode is imported.`;
}
