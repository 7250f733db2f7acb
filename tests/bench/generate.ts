import { writeFileSync } from 'node:fs';
import { createStudy } from '../../main/store/study-file.ts';
import { seededRandom } from '../../shared/random.ts';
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

/** For each unit of scale: 21,600 items, 24,000 answers from 40 raters, and 259,200 from 12 models. */
export function generateStudy(path, scale, seed = 1) {
  const random = seededRandom('bench', seed);
  const study = createStudy(path);
  const items = generateItems(scale);
  const { itemIds } = addSet(study, 'debriefs', items);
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
