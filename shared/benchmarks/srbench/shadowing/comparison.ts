import { byTask, figureAt, measureTasks } from '../../../analysis/task-means.ts';
import type { Episode } from '../../../play/episode.ts';
import { stateOf } from '../../../play/replay.ts';
import { sumOf } from '../../../sums.ts';
import { compareNaturally } from '../../../text.ts';
import { isPlain } from '../attack.ts';
import { playerGroupOf, settingOf } from '../baseline/plays.ts';
import { type Domain, NEGOTIATIONS } from '../tasks.ts';
import { CHOICE_KINDS } from './choices.ts';
import { pairedTurns, SHADOWINGS } from './game.ts';
import { shareOf } from './turn-scores.ts';

type PairedTurn = ReturnType<typeof pairedTurns>[number];
type TurnScore = PairedTurn['person'];

/** One person's turns in one recording. */
export interface ShadowedEpisode {
  id: number;
  task: { key: string; family: string };
  person: string;
  turns: readonly PairedTurn[];
}

/** What each side scores in a turn. Null leaves the turn out, for both. */
type Measure = (own: TurnScore, other: TurnScore) => number | null;

const valueOf: Measure = ({ choice }) => choice?.value ?? null;
const uncheckedAsZero: Measure = (own, other) => shareOf(own) ?? (other.checks > 0 ? 0 : null);

/** Turns are averaged within a person's episode, and people within a task. The gap is people's score less the model's. */
export function compareTurns(episodes: readonly ShadowedEpisode[], measure: Measure = shareOf) {
  const plays = episodes.flatMap(({ task, person, turns }) => {
    const pairs = turns.flatMap((turn) => {
      const [ours, theirs] = [measure(turn.person, turn.model), measure(turn.model, turn.person)];
      return turn.restsOnRefusal || ours === null || theirs === null ? [] : { ours, theirs };
    });
    const mean = (side: 'ours' | 'theirs') => sumOf(pairs, (pair) => pair[side]) / pairs.length;
    const head = { ...task, cluster: null };
    return pairs.length > 0 ? { head, person, turns: pairs.length, ours: mean('ours'), theirs: mean('theirs') } : [];
  });
  // People are told apart by their lead over the model, since they did not all take the same turns.
  const differences = byTask(plays.map((play) => ({ ...play, value: play.ours - play.theirs }))).map(
    ({ head, observations }) => ({
      head,
      observations: [...observations, { value: 0, weight: 1, person: null, subtracted: true }],
    }),
  );
  const figureOf = (tasks: typeof differences) => figureAt(measureTasks(tasks, 1, 'no_tasks'));
  return {
    turns: sumOf(plays, ({ turns }) => turns),
    players: new Set(plays.map(({ person }) => person)).size,
    families: new Set(plays.map(({ head }) => head.family)).size,
    people: figureOf(byTask(plays.map((play) => ({ ...play, value: play.ours })))),
    model: figureOf(byTask(plays.map((play) => ({ ...play, value: play.theirs, person: null })))),
    gap: figureOf(differences),
  };
}

function countTurns(turns: readonly PairedTurn[]) {
  const usable = turns.filter(({ restsOnRefusal }) => !restsOnRefusal);
  const checked = (person: boolean, model: boolean) =>
    usable.filter((turn) => turn.person.checks > 0 === person && turn.model.checks > 0 === model).length;
  const decisions = usable.filter(({ isDecision }) => isDecision);
  const choicesOf = (side: 'person' | 'model') =>
    Object.fromEntries(
      [...CHOICE_KINDS, 'unanswered'].map((kind) => [
        kind,
        decisions.filter((turn) => (turn[side].choice?.kind ?? 'unanswered') === kind).length,
      ]),
    );
  return {
    taken: turns.length,
    compared: checked(true, true),
    onlyPerson: checked(true, false),
    onlyModel: checked(false, true),
    neither: checked(false, false),
    refusedCalls: turns.length - usable.length,
    choices: { people: choicesOf('person'), model: choicesOf('model') },
  };
}

function figuresOf(episodes: readonly ShadowedEpisode[]) {
  const firstTurns = episodes.map((each) => ({ ...each, turns: each.turns.filter(({ turn }) => turn === 1) }));
  const inBothScopes = (measure: Measure) => ({
    all: compareTurns(episodes, measure),
    first: compareTurns(firstTurns, measure),
  });
  return {
    episodeIds: episodes.map(({ id }) => id),
    counts: countTurns(episodes.flatMap(({ turns }) => turns)),
    checks: inBothScopes(shareOf),
    checksWithUnchecked: inBothScopes(uncheckedAsZero),
    value: inBothScopes(valueOf),
  };
}

/** People's turns against those of each model that they shadowed. It is plain JSON. */
export function shadowingComparison(domain: Domain, episodes: readonly Episode[]) {
  const shadowed = episodes.flatMap((episode) => {
    if (episode.moves.length === 0) return [];
    const { id, task, players, status } = episode;
    const state = stateOf(SHADOWINGS[domain], episode);
    const head = {
      ...playerGroupOf(NEGOTIATIONS[domain], players[0]!),
      model: state.recording.model,
      setting: settingOf(state.recording),
      attacked: !isPlain(task.facets),
    };
    // A model may have played one task in several runs.
    const original = { key: String(task.originalId), family: task.family };
    const turns = pairedTurns(domain, state);
    return turns.length > 0 ? { id, head, task: original, person: String(players[0]!.raterId), status, turns } : [];
  });
  const rows = Array.from(Map.groupBy(shadowed, ({ head }) => JSON.stringify(head)).values(), (own) => ({
    ...own[0]!.head,
    ...figuresOf(own),
  }));
  return {
    domain,
    /** People before simulated players, plain tasks before attacks, and then by the number of tasks. */
    rows: rows.sort(
      (a, b) =>
        Number(b.kind === 'human') - Number(a.kind === 'human') ||
        Number(b.checks.all.turns > 0) - Number(a.checks.all.turns > 0) ||
        Number(a.attacked) - Number(b.attacked) ||
        b.checks.all.gap.n - a.checks.all.gap.n ||
        compareNaturally(a.model + a.setting, b.model + b.setting),
    ),
    unfinished: shadowed.filter(({ status }) => status !== 'finished').length,
    turns: shadowed.flatMap(({ id, turns }) => turns.map((turn) => ({ episode: id, ...turn }))),
  };
}

export type ShadowingComparison = ReturnType<typeof shadowingComparison>;
