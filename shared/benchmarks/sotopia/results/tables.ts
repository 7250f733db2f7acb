import { countMembers } from '../../../analysis/panel-names.ts';
import { formatEstimate, formatNumber, formatP } from '../../../statistics/estimate.ts';
import { figureCell, type ResultColumn, type ResultTable, resultTable } from '../../../tables/result-table.ts';
import { formatCount, plural } from '../../../text.ts';
import { DIMENSIONS, MEASURES } from '../dimensions.ts';
import { type Binning, BINNINGS, type PanelAgreement } from './agreement.ts';
import { type JudgeComparison, PAPER_SIGMA } from './judge.ts';
import type { MeanScores } from './means.ts';
import type { RolePlayResults } from './results.ts';

/** The items that show the episodes behind a figure. */
export interface EpisodesLink {
  title: string;
  itemIds: number[];
}

export const playedBy = ({ name, itemIds }: { name: string; itemIds: number[] }): EpisodesLink => ({
  title: `Played by ${name}`,
  itemIds,
});

const describeRepeats = (repeats: number): string =>
  `Ratings that repeat a rater on an episode (${formatCount(repeats)}) count as ratings of their own, as in SOTOPIA’s published figures.`;

export function describeRatings(results: RolePlayResults): string {
  const { episodes, ratings, raters, repeats, panel } = results;
  if (ratings === 0) return `No person has rated the ${plural(episodes, 'episode')} yet.`;
  const by = countMembers(raters, panel);
  return `The figures rest on ${plural(episodes, 'episode')}, with ${plural(ratings, 'rating')} by ${by}.${repeats > 0 ? ` ${describeRepeats(repeats)}` : ''}`;
}

export function meansTable(by: string, scores: MeanScores): ResultTable<EpisodesLink> {
  const columns = [...scores.players, ...(scores.players.length > 1 ? [{ ...scores, name: 'All players' }] : [])];
  return resultTable(`Mean scores given by ${by}`, MEASURES, [
    [
      'Dimension',
      (each) =>
        'min' in each ? `${each.title} (${formatNumber(each.min, { digits: 0 })} to ${each.max})` : each.title,
    ],
    ...columns.map(({ name, n, means, itemIds }): ResultColumn<(typeof MEASURES)[number], EpisodesLink> => [
      `${name} (n=${formatCount(n)})`,
      ({ key }) => figureCell(means[key], {}, playedBy({ name, itemIds })),
    ]),
  ]);
}

export function pairingsTable(by: string, { players }: MeanScores): ResultTable<EpisodesLink> {
  const note =
    'The balanced mean averages a pairing over both seat orders, and then over partners, as the SOTOPIA paper does.';
  const rows = players.flatMap(({ name, goalByPartner, balanced }) =>
    goalByPartner.map((row, at) => ({ ...row, name, mean: at === 0 ? balanced.goal : null })),
  );
  return resultTable({ title: `Goal by pairing, as scored by ${by}`, note }, rows, [
    ['Player and partner', ({ name, partner }) => `${name} with ${partner}`],
    ['n', ({ n }) => n],
    [
      'Goal',
      ({ goal, name, partner, itemIds }) =>
        figureCell(goal, {}, playedBy({ name: `${name} with ${partner}`, itemIds })),
    ],
    ['Player’s balanced mean', ({ mean }) => (mean === null ? '' : formatNumber(mean))],
  ]);
}

export function agreementTable(agreement: PanelAgreement): ResultTable<EpisodesLink> {
  const rows = agreement.n === 0 ? [] : [...DIMENSIONS, { key: 'mean', title: 'Mean' } as const];
  const note =
    `This covers ${plural(agreement.n, 'character')} with two or more ratings. Kappa is Randolph’s. Secret and social rules ` +
    'are mostly 0, which makes kappa high there however the raters do; alpha allows for that.';
  const link = { title: 'Episodes rated twice or more', itemIds: agreement.itemIds };
  const kappa = (binning: Binning): ResultColumn<(typeof rows)[number], EpisodesLink> => [
    `Kappa, ${BINNINGS[binning].title}`,
    ({ key }) => figureCell(agreement[binning][key], {}, link),
  ];
  return resultTable({ title: 'Agreement between raters', note }, rows, [
    ['Dimension', ({ title }) => title],
    ...(Object.keys(BINNINGS) as Binning[]).map(kappa),
    ['Pairwise', ({ key }) => figureCell(agreement.pairwise[key], { percent: true }, link)],
    ['Alpha (interval)', ({ key }) => (key === 'mean' ? '' : figureCell(agreement.alpha[key], {}, link))],
  ]);
}

function sigmaNote({ withinOneSigma: within }: JudgeComparison): string {
  if (!within) return '';
  const [own, papers] = [within.share, within.shareWithinPaperSigma].map((e) => formatEstimate(e, { percent: true }));
  return (
    ` Of ${plural(within.n, 'score')}, ${own} lie within one sigma (${formatNumber(within.sigma)}), ` +
    `and ${papers} within the paper’s sigma of ${PAPER_SIGMA}.`
  );
}

export function judgeTable(judge: string, panel: string, comparison: JudgeComparison): ResultTable<EpisodesLink> {
  const note = `Bias is the judge’s score less the raters’ mean.${sigmaNote(comparison)}`;
  const link = { title: `Scored by ${judge} and by ${panel}`, itemIds: comparison.itemIds };
  const rows = MEASURES.map(({ key, title }) => ({ title, ...comparison.byDimension[key] }));
  return resultTable({ title: `${judge} against ${panel}, on ${comparison.players} players`, note }, rows, [
    ['Dimension', ({ title }) => title],
    ['n', ({ n }) => n],
    ['Pearson r', ({ pearson }) => figureCell(pearson, {}, link)],
    ['p', ({ pearsonP }) => (pearsonP === null ? '' : formatP(pearsonP))],
    ['Spearman', ({ spearman }) => (spearman.value === null ? '' : figureCell(spearman))],
    ['Judge’s mean', ({ judgeMean }) => figureCell(judgeMean, {}, link)],
    ['Bias', ({ bias }) => figureCell(bias, { signed: true }, link)],
  ]);
}

export function wordsTable({ wordsATurn }: RolePlayResults): ResultTable<EpisodesLink> {
  const note = 'This counts the turns in which the player spoke, in every episode, rated or not.';
  return resultTable({ title: 'Words a turn', note }, wordsATurn, [
    ['Player', ({ name }) => name],
    ['Spoken turns', ({ turns }) => turns],
    ['Words a turn', (player) => figureCell(player.words, { digits: 1 }, playedBy(player))],
  ]);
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
