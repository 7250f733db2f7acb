import { withPeopleOf } from '../../../analysis/task-means.ts';
import { decideGameGap, type GameDecision, type IfAbandoned, leavesManyOut } from '../../../analysis/game-gap.ts';
import { DEFAULT_MARGIN } from '../../../baseline/comparisons.ts';
import type { Panel } from '../../../nouns/rater.ts';
import { ignoreProgress, type ReportProgress } from '../../../progress.ts';
import type { GapVerdict } from '../../../statistics/verdict.ts';
import { compareNaturally } from '../../../text.ts';
import { StoryLanguage } from '../taxonomy.ts';
import {
  bestFigure,
  exactFigure,
  meanOf,
  measureStories,
  pairedGap,
  storyFigure,
  type StoryFigure,
  type Problem,
  shareFigure,
  type Trial,
  weigh,
  type Weighed,
} from './figures.ts';
import type { CountOf, Measure, TaxonomyLevel } from './measures.ts';
import { compareLanguages } from './twins.ts';

/** All that was done on one of the two tasks. */
export interface Attempts {
  problems: readonly Problem[];
  measures(countOf: CountOf): Measure[];
  chance: readonly Trial[];
  models: ReadonlyMap<string, readonly Trial[]>;
  panels: readonly { panel: Panel; people: readonly Trial[]; majority: readonly Trial[] }[];
  /** Plays that were never finished, by a model's name or else by panel. */
  abandoned?: { models: ReadonlyMap<string, readonly Trial[]>; panels: ReadonlyMap<string, readonly Trial[]> };
}

export type Score = StoryFigure & { level: TaxonomyLevel; measure: string };

export interface ScoreRow {
  name: string;
  kind: 'average' | 'best' | 'majority' | 'model' | 'chance';
  /** Plays or answers that count for nothing. Null where the row is worked out, not played. */
  unscored: number | null;
  /** For a model with over 5% of those, its first score with them counted wrong. */
  atLeast?: number;
  scores: Score[];
}

/** Players compared on the same problems: those that a panel did or, with no panel, all of them. */
export interface BoardHead {
  id: string;
  language: StoryLanguage;
  panel: Panel | null;
  people: number;
  problems: number;
}

export interface Board extends BoardHead {
  /** What chance scores when every tree or question is pooled, whatever its category. */
  guessing: number | null;
  rows: ScoreRow[];
  /** Said where the panel's questions were drawn with unequal chances. */
  caution?: string;
  /** A model's overall scores less the panel's. The gap to the average person, in the first of them, has the verdict. */
  gaps: { model: string; against: string; scores: Score[]; verdict?: GapVerdict; decision?: GameDecision }[];
}

export interface ResultOptions {
  /** For verdicts, in points. */
  margin?: number;
  /** Works out only the board with this id, or else the first. */
  board?: string;
  /** Works out only the first measure, which is all that a finding needs. */
  brief?: boolean;
  /** Gives each score the ids of its problems, for a screen to open. */
  linked?: boolean;
  progress?: ReportProgress;
}

function panelNames(panel: Panel, people: readonly Trial[]) {
  const [word, one] = panel === 'human' ? ['Human', 'One person'] : ['Simulated', 'One simulated rater'];
  const hasVote = [...Map.groupBy(people, ({ problem }) => problem).values()].some(
    (own) => new Set(own.map(({ person }) => person)).size > 1,
  );
  return { average: `${word} (avg)`, best: `${word} (best)`, majority: hasVote ? `${word} majority` : `${one} each` };
}

const within = (problems: ReadonlySet<Problem>, trials: readonly Trial[]) =>
  trials.filter(({ problem }) => problems.has(problem));
const countUnscored = (trials: readonly Trial[]) => trials.filter(({ scored }) => scored === 0).length;
const withUnscoredWrong = (trials: readonly Trial[]): Trial[] =>
  trials.map((trial) => ({ ...trial, hits: trial.scored > 0 ? trial.hits / trial.scored : 0, scored: 1 }));
const modelsOf = ({ models }: Attempts) => [...models].sort(([a], [b]) => compareNaturally(a, b));

type PanelAttempts = Attempts['panels'][number] | null;

function scopeOf(attempts: Attempts, language: StoryLanguage, byPanel: PanelAttempts) {
  const all = byPanel ? byPanel.people.map(({ problem }) => problem) : attempts.problems;
  const problems = new Set(all.filter((problem) => problem.language === language));
  const people = new Set(within(problems, byPanel?.people ?? []).map(({ person }) => person)).size;
  const panel = byPanel?.panel ?? null;
  const head: BoardHead = { id: `${language}-${panel ?? 'all'}`, language, panel, people, problems: problems.size };
  return { head, byPanel, problems };
}

function boardOf(
  attempts: Attempts,
  { head, byPanel, problems }: ReturnType<typeof scopeOf>,
  { margin = DEFAULT_MARGIN, brief, linked, progress = ignoreProgress }: ResultOptions,
): Board {
  const categories = Map.groupBy(
    [...problems].flatMap((problem) => problem.categories),
    (name) => name,
  );
  const measures = attempts.measures((name) => categories.get(name)?.length ?? 0).slice(0, brief ? 1 : undefined);
  const scoreOf = ({ level, name }: Measure, figure: StoryFigure, behind: readonly Weighed[]): Score => ({
    level,
    measure: name,
    ...figure,
    ...(linked && { problemIds: [...new Set(behind.map(({ problem }) => problem.id))] }),
  });

  function rowOf(
    name: string,
    kind: ScoreRow['kind'],
    trials: readonly Trial[],
    figureOf: (weighed: Weighed[], measure: Measure) => StoryFigure,
  ): ScoreRow {
    const own = within(problems, trials);
    const scores = measures.map((measure, done) => {
      progress({ step: `Scoring ${name}`, done, total: measures.length });
      const weighed = weigh(own, measure);
      return scoreOf(measure, figureOf(weighed, measure), weighed);
    });
    const isPlayed = kind === 'average' || kind === 'model';
    const strictly =
      kind === 'model' && leavesManyOut(countUnscored(own), own.length)
        ? weigh(withUnscoredWrong(own), measures[0]!)
        : [];
    const atLeast = strictly.length > 0 ? meanOf(strictly) : undefined;
    return { name, kind, unscored: isPlayed ? countUnscored(own) : null, atLeast, scores };
  }

  const models = modelsOf(attempts).filter(([, trials]) => within(problems, trials).length > 0);
  const rows = [
    ...models.map(([name, trials]) => rowOf(name, 'model', trials, shareFigure)),
    rowOf('Chance', 'chance', attempts.chance, exactFigure),
  ];
  const total = (field: 'hits' | 'scored') =>
    within(problems, attempts.chance).reduce((sum, trial) => sum + trial[field], 0);
  const guessing = total('scored') === 0 ? null : total('hits') / total('scored');
  if (!byPanel) return { ...head, guessing, rows, gaps: [] };
  const { panel, people, majority } = byPanel;
  const theirs = within(problems, people);
  const names = panelNames(panel, theirs);
  const rule = { margin, comparisons: models.length };
  const overall = measures.filter(({ level }) => level === 'overall');

  function decisionOf(model: string, trials: readonly Trial[]): GameDecision {
    const inLanguage = (some: readonly Trial[] = []) =>
      some.filter(({ problem }) => problem.language === head.language);
    const sides = [
      { finished: inLanguage(trials), left: inLanguage(attempts.abandoned?.models.get(model)) },
      { finished: theirs, left: inLanguage(attempts.abandoned?.panels.get(panel)) },
    ];
    const [ours, others] = sides.map(
      ({ finished, left }) => new Set([...finished, ...left].map(({ problem }) => problem)),
    );
    const shared = ours!.intersection(others!);
    const counts = sides.map(({ finished, left }) => ({
      abandoned: within(shared, left).length,
      games: within(shared, [...finished, ...left]).length,
    }));
    const counted = ({ finished, left }: (typeof sides)[number], hits?: number) =>
      hits === undefined ? finished : [...finished, ...left.map((trial) => ({ ...trial, hits, scored: 1 }))];
    const measure = (ifAbandoned: IfAbandoned | null) =>
      measureStories(
        pairedGap(counted(sides[0]!, ifAbandoned?.model), counted(sides[1]!, ifAbandoned?.people), overall[0]!),
      );
    const own = within(shared, sides[0]!.finished);
    return decideGameGap(measure, counts, rule, {
      count: countUnscored(own),
      of: own.length,
      countedWrong: () => measureStories(pairedGap(withUnscoredWrong(own), theirs, overall[0]!)),
    });
  }

  const ofMajority = (weighed: readonly Weighed[], measure: Measure) => {
    const plays = weigh(theirs, measure);
    return withPeopleOf(measureStories(weighed), measureStories(plays), plays.length);
  };

  function gapOf(model: string, trials: readonly Trial[], against: 'average' | 'majority') {
    const scores = overall.map((measure) => {
      const gap = pairedGap(trials, against === 'average' ? theirs : within(problems, majority), measure);
      const measured = against === 'average' ? measureStories(gap) : ofMajority(gap, measure);
      return scoreOf(measure, storyFigure(measured, rule.comparisons), gap);
    });
    return { model, against: names[against], scores };
  }

  return {
    ...head,
    guessing,
    rows: [
      rowOf(names.average, 'average', people, shareFigure),
      rowOf(names.best, 'best', people, bestFigure),
      rowOf(names.majority, 'majority', majority, (weighed, measure) => storyFigure(ofMajority(weighed, measure))),
      ...rows,
    ],
    gaps: models.flatMap(([name, trials]) => {
      const decision = decisionOf(name, trials);
      return [
        { ...gapOf(name, trials, 'average'), verdict: decision.verdict, decision },
        gapOf(name, trials, 'majority'),
      ];
    }),
  };
}

export function resultsOf(attempts: Attempts, options: ResultOptions) {
  const scopes = StoryLanguage.options
    .flatMap((language) => [...attempts.panels, null].map((byPanel) => scopeOf(attempts, language, byPanel)))
    .filter(({ problems }) => problems.size > 0);
  const named = scopes.filter(({ head }) => head.id === options.board);
  const wanted = options.board === undefined ? scopes : [...named, ...scopes].slice(0, 1);
  const players = [
    ...attempts.panels.flatMap(({ panel, people, majority }) => [
      [panelNames(panel, people).average, people] as const,
      [panelNames(panel, people).majority, majority] as const,
    ]),
    ...modelsOf(attempts),
  ];
  return {
    available: scopes.map(({ head }) => head),
    boards: wanted.map((scope) => boardOf(attempts, scope, options)),
    languages: compareLanguages(players, options.linked),
  };
}

export type Results = ReturnType<typeof resultsOf>;
