import { z } from 'zod';
import { refuse } from '../../errors.ts';
import type { Move } from '../../play/episode.ts';
import { attempt, type Game, parseCall } from '../../play/game.ts';
import { seededRandom, shuffled } from '../../random.ts';
import { idOf, type StoryView, storyView } from './story.ts';
import {
  type Choice,
  isWinnable,
  nodeAfter,
  type GoalResult,
  goalResultAt,
  type Scene,
  Tree,
  type TreeNode,
} from './tree.ts';

export const WORLD_TREE = 'world-tree';
export const PROTAGONIST = 'protagonist';

export interface Walk {
  tree: Tree;
  seed: number;
  shuffled: boolean;
  nodes: TreeNode[];
  /** `choices[n]` was made at `nodes[n]`. */
  choices: Choice[];
  /** Why the story stopped without a node to stop at. */
  cutShort: 'invalid answer' | 'broken link' | null;
}

const TOOLS = {
  choose: {
    description: 'Say or do one of the choices on offer, as the protagonist. There is no going back.',
    input: z.object({ choice: z.string().describe('The id of the choice.') }),
  },
};

export const moveFor = (node: Scene, choice: Choice): Move => ({
  tool: 'choose',
  args: { choice: idOf(node, choice) },
});

/** What a model's reply that named no choice is logged as. */
export const INVALID_MOVE: Move = { tool: 'choose', args: { choice: '' } };

export const shownAt = (walk: Walk, node: TreeNode) =>
  walk.shuffled ? shuffled(node.choices, seededRandom(walk.seed, 'order', node.id)) : node.choices;
const isOver = ({ nodes, cutShort }: Walk) => cutShort !== null || nodes.at(-1)!.choices.length === 0;

export const goalResultOfWalk = ({ nodes, cutShort }: Walk): GoalResult =>
  cutShort ? 'unscored' : goalResultAt(nodes.at(-1)!);

function step(walk: Walk, move: Move): Walk {
  const { args } = parseCall(TOOLS, TOOLS, move);
  const node = walk.nodes.at(-1)!;
  const choice =
    node.choices.find((each) => idOf(node, each) === args.choice) ?? refuse('That is not one of the choices on offer.');
  const next = nodeAfter(walk.tree, choice);
  const choices = [...walk.choices, choice];
  return next ? { ...walk, choices, nodes: [...walk.nodes, next] } : { ...walk, choices, cutShort: 'broken link' };
}

const viewOf = (walk: Walk) => storyView(walk.tree, walk, isOver(walk) ? [] : shownAt(walk, walk.nodes.at(-1)!));

const Conditions = z.object({
  /** False for a path that was walked elsewhere, where the order is not known. */
  shuffled: z.boolean().default(true),
});

/** Goal achievement: the player steers the protagonist from the root of a tree to an ending. */
export const worldTree: Game<Tree, z.infer<typeof Conditions>, Walk, StoryView> = {
  id: WORLD_TREE,
  title: 'World tree',
  seats: [{ id: PROTAGONIST, title: 'Protagonist', scored: true }],
  taskSchema: Tree,
  conditionsSchema: Conditions,
  scripts: [],
  // Told how a story ended, one player could tell the next.
  playerScores: [],

  start: (tree, conditions, seed = 0) => ({
    ...conditions,
    tree,
    seed,
    nodes: [tree.nodes[0]!],
    choices: [],
    cutShort: null,
  }),
  turn: (walk) => (isOver(walk) ? null : PROTAGONIST),
  view: viewOf,
  tools: (walk) => (isOver(walk) ? {} : TOOLS),
  apply(walk, move) {
    if (isOver(walk)) return { state: walk, refusal: 'The story is over.' };
    const { state, refusal } = attempt(walk, () => step(walk, move));
    // As in the benchmark, a model that names no choice gets no second try.
    return { state: refusal ? { ...walk, cutShort: 'invalid answer' } : state, refusal };
  },
  score(walk) {
    const outcome = goalResultOfWalk(walk);
    const reason = walk.cutShort ?? (walk.nodes.at(-1)!.isEnding ? 'unlabelled ending' : 'dead end');
    const orders = walk.choices.map((_, index) =>
      shownAt(walk, walk.nodes[index]!)
        .map(({ to }) => to)
        .join(' '),
    );
    return {
      outcome,
      success: outcome === 'unscored' ? null : outcome === 'success',
      unscored_because: outcome === 'unscored' ? reason : null,
      path: [walk.nodes[0]!.id, ...walk.choices.map(({ to }) => to)].join(' '),
      order_shown: walk.shuffled ? orders.join(' | ') : null,
    };
  },
  exchange(walk) {
    const speaker = walk.tree.protagonist.name;
    const lines = viewOf(walk).scenes.flatMap((scene) =>
      scene.said ? [...scene.lines, { speaker, text: scene.said }] : scene.lines,
    );
    return [{ kind: 'transcript', lines }];
  },
  describeConditions: (conditions) => (conditions.shuffled ? 'shuffled choices' : 'order of choices not recorded'),
  taskWarning: (tree) => (isWinnable(tree) ? null : 'This tree is unwinnable: none of its endings is a success.'),
};
