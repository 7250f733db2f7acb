import { z } from 'zod';
import { getEpisode } from '../../store/episodes.ts';
import { type HeldSeat, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';
import type { FilePlan } from '../importing/plan.ts';
import type { Json, PacketWork } from './packet-work.ts';

/** The episodes in a packet, in its order. */
const EpisodeIds = z.array(z.int());

interface EpisodeWork extends Pick<PacketWork, 'name' | 'noun' | 'notice'> {
  isOfGame(game: string): boolean;
  /** What the packet holds of one episode. The rater may see it from then on, so this also begins their seat. */
  pack(study: Study, raterId: number, held: HeldSeat): Json;
  /** Plans the writes for the episode at `index` of the packet's `count`, from all of a ballot's marks. */
  mergeEpisode(
    plan: FilePlan,
    held: HeldSeat,
    place: { index: number; count: number },
    marks: readonly unknown[],
  ): void;
}

/** A person's episodes of one kind of game, to be played in their packet. */
export function packedEpisodes({ isOfGame, pack, mergeEpisode, ...words }: EpisodeWork): PacketWork {
  // An episode that was started on a screen stays there: a packet would let the player take their moves back.
  const packable = (study: Study, raterId: number) =>
    seatsOf(study, raterId).filter(
      ({ game, status, episodeId }) =>
        isOfGame(game) && status === 'open' && getEpisode(study, episodeId).moves.length === 0,
    );

  function unsentAmong(seats: readonly HeldSeat[], earlier: readonly unknown[]): HeldSeat[] {
    const sent = new Set(earlier.flatMap((ids) => EpisodeIds.parse(ids)));
    return seats.filter(({ episodeId }) => !sent.has(episodeId));
  }

  return {
    ...words,

    count(study, raterId, earlier) {
      const open = packable(study, raterId);
      return { open: open.length, unsent: open.length && unsentAmong(open, earlier()).length };
    },

    issue(study, rater, earlier) {
      const seats = unsentAmong(packable(study, rater.id), earlier);
      if (seats.length === 0) return null;
      const content = seats.map((held) => pack(study, rater.id, held));
      return { content, keptBack: seats.map(({ episodeId }) => episodeId) };
    },

    merge(plan, rater, keptBack, marks) {
      const ids = EpisodeIds.parse(keptBack);
      const contents = marks.map(({ content }) => content);
      for (const held of seatsOf(plan.draft.study, rater.id)) {
        const index = ids.indexOf(held.episodeId);
        if (index >= 0) mergeEpisode(plan, held, { index, count: ids.length }, contents);
      }
    },
  };
}
