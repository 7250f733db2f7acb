import { countUnits, resamplingUnits } from '../../../analysis/units.ts';
import type { Episode, Player, PlayerKind } from '../../../play/episode.ts';
import { stateOf } from '../../../play/replay.ts';
import type { Estimate } from '../../../statistics/estimate.ts';
import { bootstrapMean, type Observation } from '../../../statistics/people-bootstrap.ts';
import { compareNaturally } from '../../../text.ts';
import { consult } from './game.ts';
import { outcomesOf, type PickOutcome, turnOfPick } from './state.ts';

export const SCORED = ['correct', 'abstained', 'wrong'] as const;

/** People are pooled, and each model stands alone. */
const POOLED: Partial<Record<PlayerKind, string>> = {
  human: 'People',
  simulated: 'Simulated players',
  script: 'Script',
};
const sideOf = ({ kind, name }: Player) => ({ kind, name: POOLED[kind] ?? name });

function playOf(episode: Episode) {
  const state = stateOf(consult, episode);
  const seated = (seat: string) => episode.players.find((player) => player.seat === seat)!;
  const { raterId } = seated('assistant');
  return {
    id: episode.id,
    head: { key: episode.task.key, family: episode.task.family, cluster: state.task.cluster },
    assistant: sideOf(seated('assistant')),
    user: sideOf(seated('user')),
    person: raterId === null ? null : String(raterId),
    turnLimit: state.turnLimit,
    outcomes: outcomesOf(state),
  };
}
type Play = ReturnType<typeof playOf>;

/** `n` counts tasks. */
export type Figure = Estimate & { n: number };
type Tasks = Map<string, { head: Play['head']; observations: Observation[] }>;

export interface Scoring {
  credit: number;
  seed: number;
}

/** MSR at one pick. Each task weighs the same, however many played it. */
function msrByTask(plays: readonly Play[], place: number, { credit }: Scoring): Tasks {
  const earns = (outcome: PickOutcome | undefined) =>
    outcome === 'correct' ? 1 : outcome === 'abstained' ? credit : 0;
  const scored = plays.filter(({ outcomes }) => outcomes[place] !== 'unparsed');
  const tasks: Tasks = new Map();
  for (const [key, own] of Map.groupBy(scored, ({ head }) => head.key)) {
    const weight = 1 / own.length;
    const observations = own.map(({ outcomes, person }) => ({ value: 100 * earns(outcomes[place]), weight, person }));
    tasks.set(key, { head: own[0]!.head, observations });
  }
  return tasks;
}

function figureOf(tasks: Tasks, { seed }: Scoring, least = 0): Figure {
  const n = tasks.size;
  if (n === 0) return { value: null, reason: 'no_scored_tasks', n };
  const units = resamplingUnits([...tasks.values()]).groups.map((unit) => unit.flatMap((task) => task.observations));
  const estimate = bootstrapMean(units, { seed });
  if (estimate.value === null) return { ...estimate, n };
  const [low = null, high = null] = [estimate.low, estimate.high].map(
    (limit) => limit && Math.min(100, Math.max(least, limit)),
  );
  return { value: estimate.value, low, high, n };
}

/** The first less the second, on the tasks that both have. */
function differenceOf(first: Tasks, second: Tasks, scoring: Scoring): Figure {
  const paired: Tasks = new Map();
  for (const [key, { head, observations }] of first) {
    const taken = second.get(key)?.observations.map((each) => ({ ...each, subtracted: true }));
    if (taken) paired.set(key, { head, observations: [...observations, ...taken] });
  }
  return figureOf(paired, scoring, -100);
}

function rowOf(plays: readonly Play[], panel: readonly Play[] | undefined, scoring: Scoring) {
  const { assistant, outcomes: picks } = plays[0]!;
  const last = picks.length - 1;
  const turns = picks.map((_, place) => {
    const count = (outcome: PickOutcome) => plays.filter(({ outcomes }) => outcomes[place] === outcome).length;
    const tasks = msrByTask(plays, place, scoring);
    return {
      turn: turnOfPick(place),
      correct: count('correct'),
      abstained: count('abstained'),
      wrong: count('wrong'),
      unparsed: count('unparsed'),
      msr: figureOf(tasks, scoring),
      gap: panel && assistant.kind === 'model' ? differenceOf(tasks, msrByTask(panel, place, scoring), scoring) : null,
    };
  });
  const compared = plays.filter(({ outcomes }) => outcomes[0] !== 'unparsed' && outcomes[last] !== 'unparsed');
  const changes = SCORED.map((from) => {
    const began = compared.filter(({ outcomes }) => outcomes[0] === from);
    const ended = (to: PickOutcome) => began.filter(({ outcomes }) => outcomes[last] === to).length;
    return { from, n: began.length, correct: ended('correct'), abstained: ended('abstained'), wrong: ended('wrong') };
  });
  const units = resamplingUnits([...new Map(plays.map((play) => [play.head.key, play])).values()]);
  return {
    ...assistant,
    episodeIds: plays.map(({ id }) => id),
    resampled: countUnits(units.name, units.groups.length),
    turns,
    gain: last > 0 ? differenceOf(msrByTask(compared, last, scoring), msrByTask(compared, 0, scoring), scoring) : null,
    changes: last > 0 ? changes : [],
  };
}
export type ConsultRow = ReturnType<typeof rowOf>;

const KIND_ORDER: readonly PlayerKind[] = ['human', 'simulated', 'model', 'script'];
const bySide = (a: Play['user'], b: Play['user']) =>
  KIND_ORDER.indexOf(a.kind) - KIND_ORDER.indexOf(b.kind) || compareNaturally(a.name, b.name);

const groupsOf = (plays: readonly Play[], keyOf: (play: Play) => unknown) => [
  ...Map.groupBy(plays, (play) => JSON.stringify(keyOf(play))).values(),
];

/** Assistants are compared only where they had the same kind of user and the same number of turns. */
function settingOf(plays: readonly Play[], scoring: Scoring) {
  const { user, turnLimit } = plays[0]!;
  const sides = groupsOf(plays, ({ assistant }) => assistant).sort((a, b) => bySide(a[0]!.assistant, b[0]!.assistant));
  const panel = sides.find(([play]) => play!.person !== null);
  return {
    user,
    turnLimit,
    /** Whom the models' gaps are from. */
    panel: panel?.[0]?.assistant.name ?? null,
    simulated: plays.some(({ assistant }) => [assistant.kind, user.kind].includes('simulated')),
    assistants: sides.map((side) => rowOf(side, panel, scoring)),
  };
}
export type ConsultSetting = ReturnType<typeof settingOf>;

export function consultResults(episodes: readonly Episode[], scoring: Scoring) {
  const finished = episodes.filter(({ status }) => status === 'finished').map(playOf);
  const plays = finished.filter(({ assistant }) => assistant.kind !== 'script');
  return {
    d: scoring.credit,
    abandoned: episodes.filter(({ status }) => status === 'abandoned').length,
    scripted: finished.length - plays.length,
    settings: groupsOf(plays, ({ user, turnLimit }) => [user, turnLimit])
      .map((group) => settingOf(group, scoring))
      .sort((a, b) => bySide(a.user, b.user) || b.turnLimit - a.turnLimit),
  };
}
export type ConsultResults = ReturnType<typeof consultResults>;
