import { z } from 'zod';
import type { TranscriptLine } from '../../nouns/item.ts';
import { attempt, type Game, type Move, parseCall, refuseMove } from '../../play/game.ts';
import { seededRandom, shuffled } from '../../random.ts';
import type { StoryLanguage } from './taxonomy.ts';
import {
  castOf,
  type Character,
  type Choice,
  isWinnable,
  nodeAfter,
  type Outcome,
  outcomeAt,
  type Protagonist,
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

export interface StoryView {
  language: StoryLanguage;
  you: Protagonist;
  cast: Character[];
  /** `said` is the choice that closed the scene: blank for saying nothing, and null in the last. */
  scenes: { lines: TranscriptLine[]; said: string | null }[];
  /** Shuffled. Empty once the story is over. */
  choices: { id: string; text: string }[];
}

const TOOLS = {
  choose: {
    description: 'Say or do one of the choices on offer, as the protagonist. There is no going back.',
    input: z.object({ choice: z.string().describe('The id of the choice.') }),
  },
};

/** Made from the text alone, so that it tells a player nothing that they cannot already read. */
function idOf(node: TreeNode, choice: Choice): string {
  const repeat = node.choices.filter(({ text }) => text === choice.text).indexOf(choice);
  const random = seededRandom('choice', choice.text, repeat);
  return Array.from({ length: 8 }, () => Math.floor(random() * 36).toString(36)).join('');
}

export const moveFor = (node: TreeNode, choice: Choice): Move => ({
  tool: 'choose',
  args: { choice: idOf(node, choice) },
});

/** What a model's reply that named no choice is logged as. */
export const INVALID_MOVE: Move = { tool: 'choose', args: { choice: '' } };

const shownAt = (walk: Walk, node: TreeNode) =>
  walk.shuffled ? shuffled(node.choices, seededRandom(walk.seed, 'order', node.id)) : node.choices;
const isOver = ({ nodes, cutShort }: Walk) => cutShort !== null || nodes.at(-1)!.choices.length === 0;

export const outcomeOfWalk = ({ nodes, cutShort }: Walk): Outcome => (cutShort ? 'unscored' : outcomeAt(nodes.at(-1)!));

function step(walk: Walk, move: Move): Walk {
  const { args } = parseCall(TOOLS, TOOLS, move);
  const node = walk.nodes.at(-1)!;
  const choice =
    node.choices.find((each) => idOf(node, each) === args.choice) ??
    refuseMove('That is not one of the choices on offer.');
  const next = nodeAfter(walk.tree, choice);
  const choices = [...walk.choices, choice];
  return next ? { ...walk, choices, nodes: [...walk.nodes, next] } : { ...walk, choices, cutShort: 'broken link' };
}

function viewOf(walk: Walk): StoryView {
  const node = walk.nodes.at(-1)!;
  return {
    language: walk.tree.language,
    you: walk.tree.protagonist,
    cast: castOf(walk.nodes),
    scenes: walk.nodes.map(({ lines }, index) => ({ lines, said: walk.choices[index]?.text ?? null })),
    choices: isOver(walk) ? [] : shownAt(walk, node).map((choice) => ({ id: idOf(node, choice), text: choice.text })),
  };
}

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

  start: (tree, conditions, seed: number = 0) => ({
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
    const outcome = outcomeOfWalk(walk);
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
