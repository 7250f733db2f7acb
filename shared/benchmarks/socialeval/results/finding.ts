import { describeGameGap } from '../../../analysis/game-gap.ts';
import { memberOf } from '../../../analysis/panel-names.ts';
import { detail, inWords, limit, type Statement, statement } from '../../../finding.ts';
import { formatNumber, inPoints } from '../../../statistics/estimate.ts';
import { plural } from '../../../text.ts';
import { LANGUAGE_NAMES } from '../taxonomy.ts';
import type { Board } from './results.ts';
import type { TaskWords } from './tables.ts';

const POINTS = { digits: 1 };

/** By the first overall measure. Null while there is only chance. */
export function boardFinding(
  { rows, gaps, panel, people, language, caution }: Board,
  { problem }: TaskWords,
): Statement | null {
  const scored = rows.flatMap(({ name, kind, atLeast, scores: [score] }) =>
    !score || score.value === null ? [] : [{ name, kind, atLeast, score, points: inPoints(score) }],
  );
  const [average, chance] = ['average', 'chance'].map((wanted) => scored.find(({ kind }) => kind === wanted));
  // Declining to answer must not raise a model's rank.
  const rankOf = ({ atLeast, score }: (typeof scored)[number]) => atLeast ?? score.value;
  const models = scored.filter(({ kind }) => kind === 'model').sort((a, b) => rankOf(b) - rankOf(a));
  const [best] = models;
  const lead = average ?? best;
  if (!lead) return null;
  const model = best && (models.length > 1 ? `the best model, ${best.name},` : best.name);
  const who = average && panel ? `${people === 1 ? 'one' : 'the average'} ${memberOf(panel)}` : model;
  const { scores: [gap] = [], decision } =
    gaps.find((each) => each.model === best?.name && each.against === average?.name) ?? {};
  // The best of several models has no interval of its own that allows for the pick.
  const score = average || models.length < 2 ? lead.points : { ...lead.points, low: null, high: null };
  return statement(
    `On ${plural(lead.score.n, `${LANGUAGE_NAMES[language]} ${problem}`)}, ${who} scores ${inWords(score, POINTS)} out of 100.`,
    lead.atLeast !== undefined &&
      `With what earned no score counted wrong, it scores ${formatNumber(100 * lead.atLeast, POINTS)}.`,
    chance && `Chance is ${formatNumber(chance.points.value, POINTS)}.`,
    gap &&
      gap.value !== null &&
      `${models.length > 1 ? `The best model, ${best!.name},` : model} did ${gap.n} of the same ${problem}s.`,
    decision &&
      describeGameGap(decision, { subject: 'Its score', task: problem, times: 100, unit: ' points', ...POINTS }),
    detail(caution),
    limit((lead.score.rough || gap?.rough) && 'With so few stories, the intervals may be too narrow.'),
  );
}
