import { z } from 'zod';
import type { RecordedEpisode, Run } from '../../../shared/benchmarks/srbench/files/result-file.ts';
import { modelOf } from '../../../shared/benchmarks/srbench/files/run-config.ts';
import { NEGOTIATIONS } from '../../../shared/benchmarks/srbench/tasks.ts';
import { namesAPerson } from '../../../shared/endpoint/names.ts';
import type { Player } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { quoted } from '../../../shared/text.ts';
import type { DraftRater } from '../../features/importing/draft-rows.ts';
import type { FilePlan } from '../../features/importing/plan.ts';
import { findExchangeByMark } from '../../store/exchanges.ts';
import { getRater } from '../../store/raters.ts';
import { countRecordedExposures, settleRecordedSeat } from '../../store/seats.ts';

const Call = z.object({ id: z.string().nullish(), function: z.object({ name: z.string() }) });
const Messages = z.array(z.object({ tool_calls: z.array(Call).nullish() })).catch([]);
const WithExecution = z.object({ execution: z.record(z.string(), z.unknown()) });

function callsIn(record: unknown, seat: string) {
  const context = Messages.parse(WithExecution.safeParse(record).data?.execution[`${seat}_context`]);
  return context.flatMap((message) => message.tool_calls ?? []);
}

const NOT_CHOSEN = new Set(['Wait', 'GENERATION_ERROR']);

/** Whether the scored side chose anything. A turn in which no call came is logged as a wait, but not in its context. */
export function hasPlayed(record: unknown, { players, moves }: RecordedEpisode): boolean {
  const { seat } = players[0]!;
  const waited = callsIn(record, seat).some((call) => call.function.name === 'Wait');
  return waited || moves.some((move) => move.seat === seat && !NOT_CHOSEN.has(move.tool));
}

/**
 * The seat that could no longer be reached, if play broke off with nothing agreed. The harness logs a failed request as a
 * `GENERATION_ERROR` in the marketplace, and as a turn with no call in the calendar.
 */
export function unreachedSeat(record: unknown, episode: RecordedEpisode): string | null {
  const { task, players, moves, ruling } = episode;
  const game = NEGOTIATIONS[task.type];
  const state = stateOf(game, { ...episode, task: { content: task } });
  if (game.score(state, ruling).agreed !== null) return null;
  const isLost = ({ seat }: Player) =>
    moves.findLast((move) => move.seat === seat)?.tool === 'GENERATION_ERROR' ||
    callsIn(record, seat).at(-1)?.function.name === 'GetEmails';
  return players.find(isLost)?.seat ?? (episode.notes.error ? game.turn(state) : null);
}

interface Sitter {
  rater: DraftRater;
  begunAt: string;
}

/** Finds the people in a run, whom its file lists as models. */
export class RunPeople {
  readonly #plan: FilePlan;
  readonly #run: Run;
  readonly #seated = new Set<DraftRater>();
  readonly #regulars = new Map<string, number | null>();

  constructor(plan: FilePlan, run: Run) {
    this.#plan = plan;
    this.#run = run;
  }

  /** Who sat in each seat of a record, or null where it was no person. */
  sittersOf(record: unknown, { players }: RecordedEpisode): (Sitter | null)[] {
    return players.map(({ seat }, index) => this.#recorded(record, seat) ?? this.#unrecorded(seat, index === 0));
  }

  /** Queues the raters that are new. Their ids are read late, since they get them only when written. */
  seat(players: readonly Player[], sitters: readonly (Sitter | null)[]): Player[] {
    return players.map((player, index) => {
      const sitter = sitters[index];
      if (!sitter) return player;
      const rater = this.#plan.draft.keepRater(this.#plan, sitter.rater);
      if (!this.#seated.has(rater)) this.#plan.onPublish((study) => countRecordedExposures(study, rater.id));
      this.#seated.add(rater);
      return {
        seat: player.seat,
        kind: rater.kind,
        name: rater.name,
        get raterId() {
          return rater.id;
        },
      };
    });
  }

  /** Call once the episode with this key has been queued. */
  settle(key: string, players: readonly Player[], sitters: readonly (Sitter | null)[]): void {
    for (const [index, { seat }] of players.entries()) {
      const sitter = sitters[index];
      if (sitter) this.#plan.queue(null, (study) => settleRecordedSeat(study, key, seat, sitter.begunAt));
    }
  }

  /** The harness keeps the ids of the endpoint's tool calls, and each id belongs to one recorded exchange. */
  #exchangesIn(record: unknown, seat: string) {
    return callsIn(record, seat).flatMap(({ id }) => (id && findExchangeByMark(this.#plan.draft.study, id)) || []);
  }

  #recorded(record: unknown, seat: string): Sitter | null {
    const byPerson = Map.groupBy(this.#exchangesIn(record, seat), ({ raterId }) => raterId);
    const first = [...byPerson.values()].sort((a, b) => b.length - a.length)[0]?.[0];
    if (!first?.raterId) return null;
    if (byPerson.size > 1) this.#plan.warn('several people shared one seat. It goes to whoever made the most moves.');
    return { rater: getRater(this.#plan.draft.study, first.raterId), begunAt: first.shownAt ?? first.receivedAt };
  }

  /** The one person who had this seat throughout the run, if there is one. */
  #regularOf(seat: string): number | null {
    if (!this.#regulars.has(seat)) {
      const exchanges = this.#run.records.flatMap((record) => this.#exchangesIn(record, seat));
      const [only = null, ...others] = new Set(exchanges.map(({ raterId }) => raterId));
      this.#regulars.set(seat, others.length === 0 ? only : null);
    }
    return this.#regulars.get(seat) ?? null;
  }

  #unrecorded(seat: string, scored: boolean): Sitter | null {
    const { draft, settings } = this.#plan;
    const name = modelOf(this.#run.config, seat);
    const declared = scored && settings.raterKind !== 'model' ? settings.raterKind : null;
    if (!declared && !namesAPerson(name)) return null;
    // A counterparty can get through an episode on its cover text alone, which leaves no call to go by.
    const regular = scored ? null : this.#regularOf(seat);
    if (regular !== null) return { rater: getRater(draft.study, regular), begunAt: draft.startedAt };
    const rater = draft.raterNamed(name, declared ?? 'human');
    this.#plan.warn(
      `this study has no exchanges that tell who played the ${seat}, so it goes to the ${rater.kind} rater ${quoted(name)}.`,
    );
    return { rater, begunAt: draft.startedAt };
  }
}
