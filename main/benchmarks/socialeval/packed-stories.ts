import { z } from 'zod';
import { moveFor, shownAt, WORLD_TREE, worldTree } from '../../../shared/benchmarks/socialeval/game.ts';
import { Chosen, followStory, packStory, STORIES } from '../../../shared/benchmarks/socialeval/packed.ts';
import { nodeAfter } from '../../../shared/benchmarks/socialeval/tree.ts';
import type { Episode, Move } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { quoted } from '../../../shared/text.ts';
import type { PacketWork } from '../../features/packets/packet-work.ts';
import { planBallotMoves } from '../../features/playing/ballot-moves.ts';
import { begin } from '../../features/playing/loop.ts';
import { getEpisode } from '../../store/episodes.ts';
import { type HeldSeat, seatsOf } from '../../store/seats.ts';
import type { Study } from '../../store/study.ts';

/** The episode of each story in a packet. */
const EpisodeIds = z.array(z.int());

const startOf = (episode: Episode) => stateOf(worldTree, { ...episode, moves: [] });

/** A story that was started on a screen stays there: a packet would let the player take their choices back. */
const storiesOf = (study: Study, raterId: number) =>
  seatsOf(study, raterId).filter(
    ({ game, status, episodeId }) =>
      game === WORLD_TREE && status === 'open' && getEpisode(study, episodeId).moves.length === 0,
  );

function unsentOf(study: Study, raterId: number, earlier: readonly unknown[]): HeldSeat[] {
  const sent = new Set(earlier.flatMap((ids) => EpisodeIds.parse(ids)));
  return storiesOf(study, raterId).filter(({ episodeId }) => !sent.has(episodeId));
}

function movesIn(episode: Episode, index: number, chosen: readonly Chosen[]): Move[] {
  const walk = startOf(episode);
  let node = walk.nodes[0]!;
  return followStory(packStory(walk), index, chosen).places.map((place) => {
    const choice = shownAt(walk, node)[place]!;
    const move = moveFor(node, choice);
    node = nodeAfter(walk.tree, choice) ?? node;
    return move;
  });
}

/** A person's world trees, to be played in their packet. */
export const packedStories: PacketWork = {
  name: STORIES,
  noun: 'world tree',
  notice:
    'A packet holds the text of every branch of its world trees, so a rater who reads its source can read ahead. It holds no ending’s label.',

  count(study, raterId, earlier) {
    const open = storiesOf(study, raterId).length;
    return { open, unsent: open && unsentOf(study, raterId, earlier()).length };
  },

  issue(study, rater, earlier) {
    const seats = unsentOf(study, rater.id, earlier);
    if (seats.length === 0) return null;
    // From now on the rater may have seen them, so they cannot be taken back as not begun.
    for (const held of seats) begin(study, worldTree, rater.id, held);
    const keptBack = seats.map(({ episodeId }) => episodeId);
    return { content: keptBack.map((id) => packStory(startOf(getEpisode(study, id)))), keptBack };
  },

  merge(plan, rater, keptBack, marks) {
    const { study } = plan.draft;
    const chosen = marks.flatMap(({ content }) => Chosen.safeParse(content).data ?? []);
    const ids = EpisodeIds.parse(keptBack);
    for (const held of seatsOf(study, rater.id)) {
      const index = ids.indexOf(held.episodeId);
      if (!chosen.some(({ story }) => story === index)) continue;
      const episode = getEpisode(study, held.episodeId);
      const what = `the tree ${quoted(episode.task.name)}`;
      plan.row(`story ${index + 1}`, ids.length, () =>
        planBallotMoves(plan, held, movesIn(episode, index, chosen), what),
      );
    }
  },
};
