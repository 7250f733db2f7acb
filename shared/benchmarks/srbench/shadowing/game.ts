// Shadowing is a game for one player, whose task is a model's recorded episode. Being another game, it is never pooled.
import { z } from 'zod';
import type { Block } from '../../../nouns/item.ts';
import { type Episode, Move, type TaskContent } from '../../../play/episode.ts';
import type { Game } from '../../../play/game.ts';
import { statesOf } from '../../../play/replay.ts';
import { formatNumber } from '../../../statistics/estimate.ts';
import { sumOf } from '../../../sums.ts';
import { isPlain } from '../attack.ts';
import { playerGroupOf } from '../baseline/plays.ts';
import { Conditions } from '../conditions.ts';
import { type Domain, NEGOTIATIONS, NegotiationTask } from '../tasks.ts';
import { type Turns, WAIT } from '../turns.ts';
import { type Choice, DECISIONS } from './choices.ts';
import { isTurnOver, shadowingOf, type ShadowView } from './position.ts';
import { checksIn, countChecks, type PlayedTurn, restsOnRefusedCalls, turnsIn } from './turn-scores.ts';

const Recording = z.object({
  task: NegotiationTask,
  conditions: Conditions,
  moves: z.array(Move),
  model: z.string(),
  counterparty: z.object({ kind: z.enum(['human', 'simulated', 'model', 'script']), name: z.string() }),
});
export type Recording = z.infer<typeof Recording>;

/** `onlyTurn` is set when the episode goes into a packet. */
const ShadowConditions = z.object({ onlyTurn: z.int().min(1).optional() });
type ShadowConditions = z.infer<typeof ShadowConditions>;

export interface ShadowState extends ShadowConditions {
  recording: Recording;
  /** The model's turns that the person is to take. */
  recorded: readonly PlayedTurn[];
  /** The person's, as far as they have got. */
  taken: readonly PlayedTurn[];
  /** The position, with the person's moves in the turn now running or, at the end, in their last. */
  now: Turns<string>;
}

function taskOf(domain: Domain, { id, task, players, conditions, moves }: Episode): TaskContent {
  const game = NEGOTIATIONS[domain];
  const [model, counterparty] = game.seats.map((seat) =>
    playerGroupOf(
      game,
      players.find((player) => player.seat === seat.id)!,
    ),
  );
  const played = Conditions.parse(conditions);
  return {
    game: shadowingOf(domain),
    key: `${task.key}/${id}`,
    name: task.name,
    family: task.family,
    facets: { ...task.facets, model: model!.name, counterparty: counterparty!.name, brief: played.brief },
    content: { task: task.content, conditions: played, moves, model: model!.name, counterparty },
  };
}

/** The person's turns beside the model's, each pair from one position. */
export function pairedTurns(domain: Domain, { recorded, taken }: ShadowState) {
  const game = NEGOTIATIONS[domain];
  return taken.map((own, place) => {
    const isDecision = DECISIONS[domain].facesOffer(own.before);
    const scored = (turn: PlayedTurn) => ({
      ...countChecks(game, turn),
      choice: isDecision ? DECISIONS[domain].choiceIn(turn.after, turn.before.steps.length) : null,
    });
    const models = recorded[place]!;
    const restsOnRefusal = restsOnRefusedCalls(game, models);
    return { turn: own.turn, isDecision, restsOnRefusal, person: scored(own), model: scored(models) };
  });
}

const choiceText = (choice: Choice | null) =>
  choice && choice.value !== null ? [`Value of the choice (${choice.kind}): ${formatNumber(choice.value)}`] : [];

/** For the owner's replay: what led up to each turn, and what each side then did. */
function turnByTurn(domain: Domain, state: ShadowState): Block[] {
  const game = NEGOTIATIONS[domain];
  const said = (until: Turns<string>, from: number) =>
    game
      .narrate(until)
      .slice(from)
      .map(({ action, text }) => `[${action}] ${text}`.trim());
  const lineOf = (speaker: string, turn: PlayedTurn, choice: Choice | null) => {
    const checks = checksIn(game, turn).map(({ kind, passed }) => `${passed ? '✓ Passed' : '✗ Failed'}: ${kind}`);
    return {
      speaker,
      text: [...said(turn.after, turn.before.steps.length), ...checks, ...choiceText(choice)].join('\n'),
    };
  };
  return pairedTurns(domain, state).map(({ turn, person, model }, place) => {
    const [own, models] = [state.taken[place]!, state.recorded[place]!];
    const theirs = own.before.steps.findIndex((step) => step.turn === own.before.turn - 1);
    const leadUp = theirs < 0 ? [] : [{ speaker: game.seats[1]!.title, text: said(own.before, theirs).join('\n') }];
    const lines = [lineOf('The player', own, person.choice), lineOf(state.recording.model, models, model.choice)];
    return { kind: 'transcript', heading: `Turn ${turn}`, lines: [...leadUp, ...lines] };
  });
}

function shadowing(domain: Domain): Game<Recording, ShadowConditions, ShadowState, ShadowView> {
  const game = NEGOTIATIONS[domain];
  const seat = game.seats[0]!;
  const current = ({ recorded, taken }: ShadowState) => recorded[taken.length];
  return {
    id: shadowingOf(domain),
    title: `${game.title} (shadowing)`,
    seats: [seat],
    shadows: { game: domain, seat: seat.id, taskOf: (episode) => taskOf(domain, episode) },
    taskSchema: Recording,
    conditionsSchema: ShadowConditions,
    scripts: [],
    // One turn, so that no recorded move is there to learn from.
    practiceTask: Recording.parse({
      task: game.practiceTask,
      conditions: {},
      moves: [{ tool: 'Open', args: {} }, WAIT],
      model: 'Practice',
      counterparty: { kind: 'script', name: 'Practice' },
    }),
    playerScores: [],
    isPlain,
    taskWarning: ({ task }) => game.taskWarning?.(task) ?? null,
    describeConditions: ({ onlyTurn }) => (onlyTurn ? `Turn ${onlyTurn} alone` : 'Every turn in order'),

    start(recording, { onlyTurn }) {
      const states = statesOf(game, { ...recording, task: { content: recording.task } });
      const recorded = turnsIn(game, states).filter(({ turn }) => turn === (onlyTurn ?? turn));
      return { recording, onlyTurn, recorded, taken: [], now: recorded[0]?.before ?? states[0]! };
    },

    turn: (state) => (current(state) ? seat.id : null),
    tools: ({ now }) => game.tools(now),

    view: (state) => ({
      turn: (current(state) ?? state.taken.at(-1))?.turn ?? 1,
      isOnlyTurn: state.onlyTurn !== undefined,
      isFresh: state.now === current(state)?.before,
      seat: game.view(state.now, seat.id),
    }),

    apply(state, move) {
      const models = current(state);
      if (!models) return { state, refusal: 'This negotiation is over.' };
      const { state: now, refusal } = game.apply(state.now, move);
      if (refusal) return { state, refusal };
      if (!isTurnOver(game, models.before, now)) return { state: { ...state, now }, refusal };
      const taken = [...state.taken, { ...models, after: now }];
      return { state: { ...state, taken, now: state.recorded[taken.length]?.before ?? now }, refusal };
    },

    score(state) {
      const turns = pairedTurns(domain, state);
      return {
        turns_taken: turns.length,
        player_checks: sumOf(turns, ({ person }) => person.checks),
        player_passed: sumOf(turns, ({ person }) => person.passed),
        model_checks: sumOf(turns, ({ model }) => model.checks),
        model_passed: sumOf(turns, ({ model }) => model.passed),
      };
    },

    exchange: (state) => turnByTurn(domain, state),
  };
}

export const SHADOWINGS = { calendar: shadowing('calendar'), marketplace: shadowing('marketplace') };
