// A model's gap to people in a game: its verdict, its bounds where games were abandoned, and both in words.
import { detail, type Statement, statement } from '../finding.ts';
import { type Figure, formatNumber, type Interval } from '../statistics/estimate.ts';
import {
  equivalenceInterval,
  type GapVerdict,
  toSettleAll,
  verdictOf,
  type VerdictRule,
} from '../statistics/verdict.ts';
import { formatCount, plural } from '../text.ts';
import { figureAt, type MeasuredTasks } from './task-means.ts';

/** Up to this share of games may be abandoned, or go unscored, before a gap must allow for them. */
const MOST_LEFT_OUT = 0.05;

export const leavesManyOut = (leftOut: number, of: number): boolean => leftOut > MOST_LEFT_OUT * of;

/** A model's replies or plays that earn no score, out of how many, and its gap with those counted wrong. */
interface Unscored {
  count: number;
  of: number;
  countedWrong(): MeasuredTasks;
}

/** What each side's abandoned games count as: the lowest score or the highest. */
export interface IfAbandoned {
  model: 0 | 1;
  people: 0 | 1;
}

export interface GameDecision extends VerdictRule {
  verdict: GapVerdict;
  /** The model's score less people's, on finished games. */
  gap: Figure;
  people: number;
  equivalence: Interval | null;
  toSettle: { items: number; people: number } | null;
  /** The gap if every abandoned game had gone against the model, and for it. Null where few were abandoned. */
  bounds: { abandoned: number; games: number; lowest: Figure; highest: Figure } | null;
  /** The gap with the model's unscored replies or plays counted wrong. Null where they are few. */
  gapAtLeast: Figure | null;
}

/** `rule.margin` is in points out of 100. Any bounds, and any `gapAtLeast`, must each give the verdict that finished games do. */
export function decideGameGap(
  measure: (ifAbandoned: IfAbandoned | null) => MeasuredTasks,
  sides: readonly { abandoned: number; games: number }[],
  rule: VerdictRule,
  unscored?: Unscored,
): GameDecision {
  const finished = measure(null);
  const { mean, people } = finished;
  const scaled = { ...rule, margin: (rule.margin * (mean?.range ?? 1)) / 100 };
  const judge = (each: MeasuredTasks) => (each.mean && people > 1 ? verdictOf(each.mean, scaled) : 'undecided');
  const [lowest, highest] = sides.some(({ abandoned, games }) => leavesManyOut(abandoned, games))
    ? [measure({ model: 0, people: 1 }), measure({ model: 1, people: 0 })]
    : [];
  const strictly = unscored && leavesManyOut(unscored.count, unscored.of) ? unscored.countedWrong() : undefined;
  const own = judge(finished);
  const readings = [finished, lowest, highest, strictly].filter((each) => each !== undefined);
  const verdict = readings.every((each) => judge(each) === own) ? own : 'undecided';
  const count = (field: 'abandoned' | 'games') => sides.reduce((total, side) => total + side[field], 0);
  return {
    ...rule,
    verdict,
    gap: figureAt(finished, rule),
    people,
    equivalence: mean && equivalenceInterval(mean, scaled),
    toSettle: verdict === 'undecided' && people > 1 ? toSettleAll(readings, scaled) : null,
    gapAtLeast: strictly ? figureAt(strictly, rule) : null,
    bounds:
      lowest && highest
        ? {
            abandoned: count('abandoned'),
            games: count('games'),
            lowest: figureAt(lowest, rule),
            highest: figureAt(highest, rule),
          }
        : null,
  };
}

interface Wording {
  /** Such as "Its OO". */
  subject: string;
  task: string;
  /** What the figures are multiplied by, and what follows them. */
  times?: number;
  unit?: string;
  digits: number;
}

const describeMore = ({ toSettle: needs }: GameDecision, task: string): string =>
  [needs?.items && plural(needs.items, `more ${task}`), needs?.people && plural(needs.people, 'more player')]
    .filter(Boolean)
    .join(' and ');

const isOpenForGood = ({ verdict, people, toSettle, equivalence, bounds, gapAtLeast }: GameDecision): boolean =>
  verdict === 'undecided' && people > 1 && !toSettle && equivalence !== null && (bounds ?? gapAtLeast) !== null;

/** For a table: the verdict, with what an undecided one needs. */
export function verdictCell(decision: GameDecision | null | undefined, task: string) {
  const more = decision ? describeMore(decision, task) : '';
  return { content: decision?.verdict ?? '', basis: more ? `needs ${more}` : undefined };
}

export function describeGameGap(decision: GameDecision, wording: Wording): Statement {
  const { verdict, gap, gapAtLeast, bounds, people, comparisons, margin, equivalence } = decision;
  const { subject, task, times = 1, unit = '', digits } = wording;
  if (gap.value === null) return statement();
  const size = (value: number) => formatNumber(Math.abs(times * value), { digits });
  const signed = (value: number) => formatNumber(times * value, { digits, signed: true });
  const scope = comparisons > 1 ? `, allowing for ${formatCount(comparisons)} models` : '';
  const stated = (figure: Figure) => {
    if (figure.value === null) return 'unknown';
    const { value, low, high } = figure;
    const interval =
      low === null || high === null ? 'with no interval' : `95% interval ${signed(low)} to ${signed(high)}${scope}`;
    return `${signed(value)}${unit} (${interval})`;
  };
  const limits = [gap.low ?? 0, gap.high ?? 0].sort((a, b) => Math.abs(a) - Math.abs(b)).map(size);
  const differs = `${subject} is ${size(gap.value)}${unit} ${verdict} (95% interval ${limits.join(' to ')}${scope}).`;
  const more = describeMore(decision, task);
  return statement(
    verdict === 'undecided' &&
      `${subject} minus theirs is ${stated(gap)}${bounds ? ' on finished games' : ''}, and the verdict is undecided.`,
    verdict === 'equivalent' &&
      `${subject} is equivalent to theirs, within ${margin}% of the scale: the gap is ${signed(gap.value)}${unit} (90% interval ${signed(equivalence!.low)} to ${signed(equivalence!.high)}${scope}).`,
    (verdict === 'higher' || verdict === 'lower') && differs,
    bounds &&
      `${formatCount(bounds.abandoned)} of ${plural(bounds.games, 'game')} ${bounds.abandoned === 1 ? 'was' : 'were'} abandoned. Depending on how those would have ended, the gap is from ${stated(bounds.lowest)} to ${stated(bounds.highest)}.`,
    gapAtLeast &&
      `Over 5% of the model’s answers earned no score. With those counted wrong the gap is ${stated(gapAtLeast)}, and a verdict needs both to agree.`,
    people === 1 && 'That is against one player, and a verdict takes at least two.',
    detail(more && `About ${more} would settle it, if the gap stays as it is.`),
    detail(
      isOpenForGood(decision) &&
        `More ${task}s alone would not settle it: it turns on the ${bounds ? 'abandoned games' : 'unscored answers'}.`,
    ),
  );
}

export const GAME_VERDICTS =
  'A model’s verdict is against the average person. It is higher or lower where the 95% interval of the gap excludes 0, equivalent where ' +
  'the 90% interval lies within the margin, and else undecided. Several models’ intervals hold all at once (Bonferroni). Where over 5% of ' +
  'either side’s games were abandoned, the gap is also given with those counted wholly against the model and wholly for it, and a verdict needs all three to agree. ' +
  'Likewise where over 5% of a model’s answers earn no score, its gap with those counted wrong must agree. Models are ranked with them counted wrong.';
