import { figureAt, type MeasuredTasks } from '../../../analysis/task-means.ts';
import { FEW_UNITS } from '../../../statistics/bootstrap.ts';
import { type Figure, undefinedBecause } from '../../../statistics/estimate.ts';
import { type Observation, observedMean } from '../../../statistics/observed-mean.ts';
import { sumOf } from '../../../sums.ts';
import { compareText } from '../../../text.ts';
import type { StoryLanguage } from '../taxonomy.ts';
import { type Measure, sharesOf } from './measures.ts';

/** A tree, or an ability question. */
export interface Problem {
  id: number;
  language: StoryLanguage;
  /** The unit of resampling. */
  story: string;
  /** What it shares with its counterpart in the other language, if it has one. */
  twin: string | null;
  categories: readonly string[];
}

/** One go at a problem. For chance and for a tied majority, `hits` and `scored` are probabilities. */
export interface Trial {
  problem: Problem;
  hits: number;
  /** 0 for an unscored play or an unparsed reply. */
  scored: number;
  /** Null for a model, a majority or chance. */
  person: string | null;
  /** Its weight, where questions were drawn with unequal chances. */
  standsFor?: number;
}

/** `n` counts the problems that were scored. `who` names the people behind a best score. A `rough` interval rests on few stories. */
export type StoryFigure = Figure & { who?: string[]; rough?: boolean; problemIds?: number[] };

export type Weighed = Observation & { problem: Problem };

/** A measure as one weighted mean of trials: each person's own score, and then the mean over people. */
export function weigh(trials: readonly Trial[], { part }: Measure): Weighed[] {
  const relevant = sharesOf(part, () => true);
  const counted = trials.filter(
    ({ scored, problem }) => scored > 0 && problem.categories.some((name) => relevant.has(name)),
  );
  return [...Map.groupBy(counted, ({ person }) => person).values()].flatMap((own) => {
    const totals = new Map<string, number>();
    for (const { problem, scored, standsFor = 1 } of own) {
      for (const name of problem.categories) totals.set(name, (totals.get(name) ?? 0) + standsFor * scored);
    }
    const shares = sharesOf(part, (name) => totals.has(name));
    return own.map(({ problem, hits, scored, person, standsFor = 1 }) => {
      const weight = problem.categories.reduce(
        (sum, name) => sum + ((shares.get(name) ?? 0) * standsFor * scored) / totals.get(name)!,
        0,
      );
      return { problem, person, weight, value: hits / scored };
    });
  });
}

export function meanOf(weighed: readonly Observation[]): number {
  const total = sumOf(weighed, ({ weight }) => weight);
  return sumOf(weighed, ({ weight, value }) => weight * value) / total;
}

const countProblems = (some: readonly { problem: Problem }[]): number =>
  new Set(some.map(({ problem }) => problem.id)).size;

const NO_DATA: StoryFigure = { ...undefinedBecause('no_data'), n: 0 };

export const exactFigure = (weighed: readonly Weighed[]): StoryFigure =>
  weighed.length === 0 ? NO_DATA : { value: meanOf(weighed), low: null, high: null, n: countProblems(weighed) };

/** Stories are the units, so a difference is paired by story. */
export function measureStories(weighed: readonly Weighed[]): MeasuredTasks {
  if (weighed.length === 0) return { value: null, reason: 'no_data', mean: null, people: 0, n: 0 };
  const stories = [...Map.groupBy(weighed, ({ problem }) => problem.story)].sort(([a], [b]) => compareText(a, b));
  return {
    ...observedMean(
      stories.map(([, members]) => members),
      1,
    ),
    n: countProblems(weighed),
  };
}

export function storyFigure(measured: MeasuredTasks, comparisons = 1): StoryFigure {
  const figure = figureAt(measured, { comparisons });
  return measured.mean ? { ...figure, rough: measured.mean.overItems.units < FEW_UNITS - 1e-9 } : figure;
}

export const shareFigure = (weighed: readonly Weighed[]): StoryFigure => storyFigure(measureStories(weighed));

export const minus = (first: readonly Weighed[], second: readonly Weighed[]): Weighed[] => [
  ...first,
  ...second.map((each) => ({ ...each, subtracted: true })),
];

/** A model less a panel, paired: each of the panel's trials is set against the model's mean on the same problem. */
export function pairedGap(model: readonly Trial[], panel: readonly Trial[], measure: Measure): Weighed[] {
  const byProblem = Map.groupBy(
    model.filter(({ scored }) => scored > 0),
    ({ problem }) => problem,
  );
  const theirs = weigh(
    panel.filter(({ problem }) => byProblem.has(problem)),
    measure,
  );
  const meanOn = (own: readonly Trial[]) => sumOf(own, ({ hits }) => hits) / sumOf(own, ({ scored }) => scored);
  return minus(
    theirs.map((each) => ({ ...each, person: null, value: meanOn(byProblem.get(each.problem)!) })),
    theirs,
  );
}

/** The highest of people's own scores. Among equals, the interval is that of whoever did the most, widened for the pick. */
export function bestFigure(weighed: readonly Weighed[]): StoryFigure {
  const people = [...Map.groupBy(weighed, ({ person }) => person ?? '')];
  const highest = Math.max(...people.map(([, own]) => meanOf(own)));
  const best = people.filter(([, own]) => meanOf(own) > highest - 1e-9);
  const [fullest = []] = best.map(([, own]) => own).sort((a, b) => b.length - a.length);
  return { ...storyFigure(measureStories(fullest), people.length), who: best.map(([name]) => name).sort(compareText) };
}
