import { writeFileSync } from 'node:fs';
import { appendMoves, endEpisode, insertEpisode } from '../../main/store/episodes.ts';
import { createStudy } from '../../main/store/study-file.ts';
import { NEGOTIATIONS } from '../../shared/benchmarks/srbench/tasks.ts';
import { runScripts, stateOf } from '../../shared/play/replay.ts';
import { seededRandom } from '../../shared/random.ts';
import { addTasks, calendarTask, marketTask } from '../support/negotiations.ts';
import { addAnswer, addRater, addSet } from '../support/study.ts';

const TEMPLATES = 30;
const CATEGORIES = ['desire', 'intention', 'belief', 'emotion', 'knowledge'];
const MODELS = 12;
const ANSWERS_PER_ITEM = 10;

/** The items of a paper-size study, `scale` times over: 21,600 for each, in families of 18 from 30 templates. */
export function generateItems(scale) {
  return Array.from({ length: 21_600 * scale }, (_, index) => {
    const family = Math.floor(index / 18);
    const template = family % TEMPLATES;
    const options = [`Motive A of template ${template}`, `Motive B of template ${template}`];
    const facets = {
      category: CATEGORIES[template % CATEGORIES.length],
      bias: ['default', 'biased'][index % 2],
      detail: ['low', 'medium', 'high'][index % 3],
    };
    const gold = options[Math.floor(family / TEMPLATES) % 2];
    return { options, gold, facets, cluster: `template-${template}`, family: `family-${family}` };
  });
}

/**
 * For each unit of scale: 21,600 items, 24,000 answers from 40 raters, and 259,200 from 12 models. An odd shape cuts the
 * same items into many `sets`, or gives them a facet of many `sources`.
 */
export function generateStudy(path, scale, { sets = 1, sources = 0 } = {}) {
  const random = seededRandom('bench', 1);
  const study = createStudy(path);
  const items = generateItems(scale);
  if (sources > 0) items.forEach(({ facets }, index) => (facets.source = `source-${index % sources}`));
  const size = items.length / sets;
  const itemIds = Array.from(
    { length: sets },
    (_, set) => addSet(study, `debriefs ${set + 1}`, items.slice(set * size, (set + 1) * size)).itemIds,
  ).flat();
  study.write(() => {
    // Of kind "human" so that the report does all its work. The file is deleted after the run.
    const panel = (count, kind) =>
      Array.from({ length: count }, (_, at) => ({
        ...addRater(study, `${kind} ${at}`, kind),
        skill: 0.6 + 0.35 * random(),
      }));
    const [people, models] = [panel(40 * scale, 'human'), panel(MODELS, 'model')];
    const positions = people.map(() => 0);
    let seat = 0;
    items.forEach(({ options, gold }, index) => {
      const label = ({ skill }) =>
        random() < 0.08 ? null : random() < skill ? gold : options.find((each) => each !== gold);
      for (const model of models) addAnswer(study, itemIds[index], model, label(model));
      // Two items of each family are labelled, moving through its eighteen.
      if (index % 9 !== Math.floor(index / 9) % 9) return;
      for (let answer = 0; answer < ANSWERS_PER_ITEM; answer++, seat = (seat + 1) % people.length) {
        const details = { position: positions[seat]++, activeMs: Math.round(5000 + 30_000 * random()) };
        addAnswer(study, itemIds[index], people[seat], label(people[seat]), details);
      }
    });
  });
  study.close();
}

/** A long CSV of labels in 3 categories: 5 on each item, from 10 raters of differing skill. */
export function generateLabels(path, labels, seed = 1) {
  const random = seededRandom('labels', seed);
  const names = ['help', 'harm', 'neither'];
  const lines = ['item,rater,label'];
  for (let item = 0; item < labels / 5; item++) {
    const truth = Math.floor(3 * random());
    const first = Math.floor(10 * random());
    for (let seat = 0; seat < 5; seat++) {
      const rater = (first + 3 * seat) % 10;
      lines.push(
        `item-${item},rater-${rater},${names[random() < 0.5 + 0.04 * rater ? truth : Math.floor(3 * random())]}`,
      );
    }
  }
  writeFileSync(path, `${lines.join('\n')}\n`);
}

/** Labels that two raters in three agree on, in several shapes. Each takes an item's truth, from 0 to 1, and a random source. */
export const SHAPES = {
  categories: (count) => (truth, random) => `kind-${Math.floor(count * (random() < 0.7 ? truth : random()))}`,
  steps: (count) => (truth, random) => 1 + Math.floor(count * (0.7 * truth + 0.3 * random())),
  continuous: (truth, random) => (100 * (0.7 * truth + 0.3 * random())).toFixed(6),
};

/** A long CSV with 5 labels of one of the `SHAPES` on each item, from 10 raters. */
export function generateShape(path, labels, shape) {
  const random = seededRandom('shape', 1);
  const lines = ['item,rater,label'];
  for (let item = 0; item < labels / 5; item++) {
    const [truth, first] = [random(), Math.floor(10 * random())];
    for (let seat = 0; seat < 5; seat++)
      lines.push(`item-${item},rater-${(first + 3 * seat) % 10},${shape(truth, random)}`);
  }
  writeFileSync(path, `${lines.join('\n')}\n`);
  return path;
}

/** Negotiations of both kinds on 200 tasks, played by scripts in the seats of 40 people and 12 models. */
export function generateEpisodes(path, count) {
  const random = seededRandom('episodes', 1);
  const study = createStudy(path);
  const tasks = Array.from({ length: 200 }, (_, id) =>
    id % 2
      ? marketTask({ id, name: `Thing ${id}`, most: 60 + (id % 30) })
      : calendarTask({ id, assistant: { name: `Host ${id}` } }),
  );
  const taskIds = addTasks(study, tasks);
  study.write(() => {
    const people = Array.from({ length: 40 }, (_, at) => addRater(study, `human ${at}`, 'human'));
    for (let at = 0; at < count; at++) {
      const [task, taskId, play] = [tasks[at % 200], taskIds[at % 200], Math.floor(at / 200)];
      const game = NEGOTIATIONS[task.type];
      const person = play % 13 === 0 && people[(at + play) % 40];
      const player = person
        ? { kind: 'human', name: person.name, raterId: person.id }
        : { kind: 'model', name: `model ${play % 13}`, raterId: null };
      const players = [
        { ...player, seat: game.seats[0].id },
        { kind: 'model', name: 'opponent', raterId: null, seat: game.seats[1].id },
      ];
      const setup = { conditions: {}, run: 'run', seed: at, practice: false, sharedScreen: false };
      const scripts = game.seats.map(() => game.scripts[Math.floor(game.scripts.length * random())]);
      const start = stateOf(game, { task: { content: task }, conditions: {}, moves: [] });
      const { moves } = runScripts(game, start, (seat) => scripts[+(seat !== players[0].seat)], setup);
      const id = insertEpisode(study, { ...setup, taskId, players });
      appendMoves(study, id, 0, moves);
      endEpisode(study, id, 'finished');
    }
  });
  study.close();
}
