import { moveFor, PROTAGONIST, worldTree } from '../../../shared/benchmarks/socialeval/game.ts';
import { SOURCE_FACET } from '../../../shared/benchmarks/socialeval/questions.ts';
import { StoryLanguage } from '../../../shared/benchmarks/socialeval/taxonomy.ts';
import { nodeAfter, type Tree, type TreeNode } from '../../../shared/benchmarks/socialeval/tree.ts';
import { NO_ANSWER_DETAILS } from '../../../shared/nouns/answer.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { ownQuestion, UNNAMED_QUESTION } from '../../../shared/nouns/question.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { type Random, seededRandom, shuffled } from '../../../shared/random.ts';
import { importFiles } from '../../features/importing/import-files.ts';
import { begin } from '../../features/playing/loop.ts';
import { packagePath } from '../../files/package-path.ts';
import { insertAnswer } from '../../store/answers.ts';
import { appendMoves, endEpisode, insertEpisode } from '../../store/episodes.ts';
import { listItemHeads } from '../../store/items.ts';
import { findOrInsertRater, insertRater } from '../../store/raters.ts';
import { closeSeat, seatsOf } from '../../store/seats.ts';
import { listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { treeImporter } from './importers.ts';
import { listTrees } from './trees.ts';

/** A player's `insight` is how often they know the right choice; otherwise they guess. */
type Player = Rater & { insight: number };

const PEOPLE_A_LANGUAGE = 5;
const PLAYS_OF_A_MODEL = 10;
const STAND_INS = [
  { name: 'Stand-in Alder', insight: 0.5 },
  { name: 'Stand-in Birch', insight: 0.25 },
];

const canWinFrom = (tree: Tree, node: TreeNode | undefined): boolean =>
  node !== undefined && (node.goal === 2 || node.choices.some((choice) => canWinFrom(tree, nodeAfter(tree, choice))));

function walk(
  study: Study,
  { id, content: tree }: { id: number; content: Tree },
  player: Player,
  random: Random,
): void {
  const { name, kind } = player;
  const raterId = kind === 'model' ? null : player.id;
  const setup = { conditions: {}, seed: Math.floor(random() * 2 ** 31), practice: false, sharedScreen: false };
  const run = raterId ? 'Simulated readers' : 'Stand-in models';
  const episodeId = insertEpisode(study, {
    ...setup,
    run,
    taskId: id,
    players: [{ seat: PROTAGONIST, kind, name, raterId }],
  });
  const held = raterId && seatsOf(study, raterId).at(-1);
  if (held) begin(study, worldTree, player.id, held);
  const moves = [];
  for (let node = tree.nodes[0]; node && node.choices.length > 0;) {
    const choices = shuffled(node.choices, random);
    const winning = choices.find((each) => canWinFrom(tree, nodeAfter(tree, each)));
    const choice = winning && random() < player.insight ? winning : choices[0]!;
    moves.push({ seat: PROTAGONIST, ...moveFor(node, choice) });
    node = nodeAfter(tree, choice);
  }
  appendMoves(study, episodeId, 0, moves);
  endEpisode(study, episodeId, 'finished');
  if (held) closeSeat(study, held);
}

function answer(study: Study, item: ItemHead, player: Player, random: Random): void {
  const { options, gold } = ownQuestion(item, UNNAMED_QUESTION);
  const optionOrder = shuffled(options ?? [], random);
  insertAnswer(study, {
    ...NO_ANSWER_DETAILS,
    itemId: item.id,
    raterId: player.id,
    question: UNNAMED_QUESTION,
    sample: 0,
    device: 'simulation',
    sequence: 1,
    state: 'answered',
    value: random() < player.insight ? gold : optionOrder[0]!,
    optionOrder,
    source: 'simulation',
    createdAt: new Date(0).toISOString(),
  });
}

/** Our own trees, walked and answered by simulated readers and stand-in models. */
export async function addSocialEvalDemo(study: Study, seed: number): Promise<void> {
  await importFiles(study, [packagePath('datasets', 'world-trees')], { importers: [treeImporter] });
  const random = seededRandom(seed, 'world trees');
  const questions = listSets(study)
    .flatMap(({ id }) => listItemHeads(study, id))
    .filter(({ facets }) => SOURCE_FACET in facets);
  study.write(() => {
    const models = STAND_INS.map(({ name, insight }) => ({
      ...findOrInsertRater(study, name, 'model'),
      insight,
    }));
    for (const [index, language] of StoryLanguage.options.entries()) {
      const people = Array.from({ length: PEOPLE_A_LANGUAGE }, (_, place) => ({
        ...insertRater(study, { name: `Simulated reader ${index * PEOPLE_A_LANGUAGE + place + 1}`, kind: 'simulated' }),
        insight: 0.55 + 0.25 * random(),
      }));
      const trees = listTrees(study).filter(({ content }) => content.language === language);
      for (const player of [...people, ...models]) {
        const plays = player.kind === 'model' ? PLAYS_OF_A_MODEL : 1;
        for (const tree of shuffled(trees, random))
          for (let play = 0; play < plays; play++) walk(study, tree, player, random);
        // A simulation remembers nothing, so unlike a person it may answer on the stories that it has walked.
        for (const item of questions) if (item.facets.language === language) answer(study, item, player, random);
      }
    }
  });
}
