import { moveFor, shownAt, WORLD_TREE, worldTree } from '../../../shared/benchmarks/socialeval/game.ts';
import { Chosen, followStory, packStory, STORIES } from '../../../shared/benchmarks/socialeval/packed.ts';
import { nodeAfter } from '../../../shared/benchmarks/socialeval/tree.ts';
import type { Episode, Move } from '../../../shared/play/episode.ts';
import { stateOf } from '../../../shared/play/replay.ts';
import { quoted } from '../../../shared/text.ts';
import { packedEpisodes } from '../../features/packets/packed-episodes.ts';
import { planBallotMoves } from '../../features/playing/ballot-moves.ts';
import { begin } from '../../features/playing/loop.ts';
import { getEpisode } from '../../store/episodes.ts';

const startOf = (episode: Episode) => stateOf(worldTree, { ...episode, moves: [] });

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
export const packedStories = packedEpisodes({
  name: STORIES,
  noun: 'world tree',
  notice:
    'A packet holds the text of every branch of its world trees, so a rater who reads its source can read ahead. It holds no ending’s label.',
  isOfGame: (game) => game === WORLD_TREE,

  pack(study, raterId, held) {
    begin(study, worldTree, raterId, held);
    return packStory(startOf(getEpisode(study, held.episodeId)));
  },

  mergeEpisode(plan, held, { index, count }, marks) {
    const chosen = marks.flatMap((content) => Chosen.safeParse(content).data ?? []);
    if (!chosen.some(({ story }) => story === index)) return;
    const episode = getEpisode(plan.draft.study, held.episodeId);
    const what = `the tree ${quoted(episode.task.name)}`;
    plan.row(`story ${index + 1}`, count, () => planBallotMoves(plan, held, movesIn(episode, index, chosen), what));
  },
});
