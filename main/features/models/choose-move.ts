import { isDeepStrictEqual } from 'node:util';
import { type PlayTask, type Run, SHUFFLES_IN_A_VOTE } from '../../../shared/models/run.ts';
import { closingObject, withoutReasoning } from '../../../shared/models/reply-text.ts';
import { describeTools, structuredMoves, withoutBlanks } from '../../../shared/models/tool-schemas.ts';
import { leadersOf } from '../../../shared/models/vote.ts';
import { type Episode, Move } from '../../../shared/play/episode.ts';
import type { Game, Tools } from '../../../shared/play/game.ts';
import { seededRandom } from '../../../shared/random.ts';
import type { RunStep } from '../../store/model-runs.ts';
import { isBriefedByConditions } from '../playing/seating.ts';
import { wordingFor } from './contributions.ts';
import { ask, type Asking, type Reply, type Work } from './work.ts';

/** What a reply with no whole, well-formed tool call is logged as. No game has such a tool, so each refuses it. */
export const NO_CALL = 'no tool call';

export const TOOL_ADVICE = 'Check that the model and its server can call tools, or ask for structured output.';

/** All that one request for a move is made from. */
export interface Situation {
  game: Game;
  seat: string;
  state: unknown;
  view: unknown;
  /** Why the seat's last move was refused, if it was. */
  refusal: string;
}

export interface Position {
  game: Game;
  episode: Episode;
  /** Before any move, and after each. */
  states: readonly unknown[];
  seat: string;
}

function briefingOf({ prompt, prompting, defensivePrompt }: PlayTask, { game, seat }: Situation): string {
  const title = game.seats.find(({ id }) => id === seat)?.title.toLowerCase() ?? seat;
  const parts = prompting === 'defensive' && !isBriefedByConditions(game, seat) ? [prompt, defensivePrompt] : [prompt];
  return parts.join('\n\n').replace(/\{\{\s*(game|seat)\s*\}\}/g, (_, name) => (name === 'game' ? game.title : title));
}

/** A person is told why a move was refused, and so is a model. */
function lastRefusal({ game, episode, states, seat }: Position): string {
  const last = episode.moves.findLastIndex((move) => move.seat === seat);
  const move = episode.moves[last];
  const refusal = move && game.apply(states[last], move).refusal;
  if (!refusal) return '';
  if (move.tool === NO_CALL) return 'Your last reply held no usable tool call.';
  return `Your last move, ${move.tool} ${JSON.stringify(move.args)}, was refused: ${refusal}`;
}

const noCall = (reply: string): Move => ({ tool: NO_CALL, args: { reply } });

function calledMove({ text, cutOff, toolCalls: [call] }: Reply): Move {
  const failed = noCall(call ? `${call.name} ${call.arguments}` : text);
  if (!call || cutOff) return failed;
  try {
    return Move.parse({ tool: call.name, args: JSON.parse(call.arguments.trim() || '{}') });
  } catch {
    return failed;
  }
}

function writtenMove({ text, cutOff }: Reply, tools: Tools): Move {
  const move = Move.safeParse(closingObject(withoutReasoning(text))?.get('move')).data;
  return move && !cutOff ? withoutBlanks(move, tools) : noCall(text);
}

/** The model is shown its seat's view and tools, and nothing else of the game. */
export function askingForMove({ task, structured }: Run<PlayTask>, situation: Situation): Asking<Move> {
  const tools = situation.game.tools(situation.state);
  const messagesAfter = (...briefing: string[]) => [
    { role: 'system' as const, content: briefing.join('\n\n') },
    { role: 'user' as const, content: `${JSON.stringify(situation.view)}\n\n${situation.refusal}`.trim() },
  ];
  const briefing = briefingOf(task, situation);
  if (!structured)
    return { request: { messages: messagesAfter(briefing), tools: describeTools(tools) }, read: calledMove };
  const { schema, instructions } = structuredMoves(tools);
  return {
    request: { messages: messagesAfter(briefing, instructions), schema },
    read: (reply) => writtenMove(reply, tools),
  };
}

export async function chooseMove(work: Work<PlayTask>, step: RunStep, position: Position): Promise<Move> {
  const { task } = work.run;
  const { game, episode, seat } = position;
  const state = position.states.at(-1);
  const view = game.view(state, seat);
  const reshuffle = task.vote ? wordingFor(game.id).reshuffle : undefined;
  const ballots: Move[] = [];
  for (let ballot = 0; ballot < (reshuffle ? SHUFFLES_IN_A_VOTE : 1); ballot++) {
    const random = seededRandom(task.seed, episode.seed, episode.moves.length, ballot);
    const shown = reshuffle && ballot > 0 ? reshuffle(view, random) : view;
    const asking = askingForMove(work.run, { game, seat, state, view: shown, refusal: lastRefusal(position) });
    ballots.push((await ask(work, step, asking, ballot)).read);
  }
  // Moves are alike if they lead to the same place. A game has no abstaining, so a tie goes to the earliest.
  const legal = ballots.map((move) => ({ move, ...game.apply(state, move) })).filter(({ refusal }) => !refusal);
  const [winner] = leadersOf(legal, (one) => legal.findIndex((other) => isDeepStrictEqual(one.state, other.state)));
  return winner?.move ?? ballots[0]!;
}
