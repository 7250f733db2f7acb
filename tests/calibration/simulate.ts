// Studies whose truth is known: an answer is right with probability logistic(skill - difficulty).
import { OMITTED } from '../../shared/analysis/label-table.ts';
import { DEFAULT_RULE } from '../../shared/analysis/majority.ts';
import { scoreTable } from '../../shared/baseline/scoresheet.ts';

const OPTIONS = ['right', 'wrong'];

export const DEFAULT_DESIGN = {
  items: 200,
  /** So many of so many people answer each item. */
  votes: 3,
  people: 12,
  skill: 1.2,
  skillSpread: 0.4,
  /** Each model's true accuracy less the majority's, in points. */
  gaps: [0],
  /** Each cluster's share of the items, and the spread of what a cluster adds to their difficulty and to a model's skill. */
  clusterShares: null,
  clusterSpread: 0,
};

const logistic = (x) => 1 / (1 + Math.exp(-x));
const drawNormal = (random) => Math.sqrt(-2 * Math.log(1 - random())) * Math.cos(2 * Math.PI * random());

/** The mean of f over N(0, deviation²), by the trapezoid rule. */
function overNormal(deviation, f) {
  let [total, weights] = [0, 0];
  for (let z = -6; z <= 6; z += 0.125) {
    total += Math.exp((-z * z) / 2) * f(deviation * z);
    weights += Math.exp((-z * z) / 2);
  }
  return total / weights;
}

/** The chance that most of so many independent votes are right, a tie counting half. */
function majorityChance(votes, chance) {
  let [total, ways] = [0, 1];
  for (let right = 0; right <= votes; right++) {
    total += ways * chance ** right * (1 - chance) ** (votes - right) * (Math.sign(2 * right - votes) / 2 + 0.5);
    ways *= (votes - right) / (right + 1);
  }
  return total;
}

/** True accuracies in points, over all items and all people, and the skill that gives each model its gap. */
export function truthOf({ votes, skill, skillSpread, gaps, clusterSpread }) {
  const difficultySpread = Math.hypot(1, clusterSpread);
  const personAt = (difficulty) => overNormal(skillSpread, (own) => logistic(skill + own - difficulty));
  const person = 100 * overNormal(difficultySpread, personAt);
  const majority = 100 * overNormal(difficultySpread, (difficulty) => majorityChance(votes, personAt(difficulty)));
  const modelSkills = gaps.map((gap) => {
    let [low, high] = [-10, 10];
    while (high - low > 1e-9) {
      const middle = (low + high) / 2;
      const accuracy = 100 * overNormal(Math.hypot(difficultySpread, clusterSpread), (x) => logistic(middle - x));
      [low, high] = accuracy < majority + gap ? [middle, high] : [low, middle];
    }
    return low;
  });
  return { person, majority, modelSkills };
}

/** Each item's cluster, in proportion to the shares. */
function clustersOf({ items, clusterShares }) {
  if (!clusterShares) return Array(items).fill(null);
  const total = clusterShares.reduce((sum, share) => sum + share);
  let [cluster, reached] = [0, clusterShares[0]];
  return Array.from({ length: items }, (_, item) => {
    while (((item + 0.5) / items) * total > reached) reached += clusterShares[++cluster];
    return cluster;
  });
}

/** Takes the votes beyond the first out of `code`, and returns those of them that came before one side was out of reach. */
function stopEarly(code, items, votes) {
  const laterCode = new Int32Array(code.length).fill(OMITTED);
  for (const { start } of items) {
    for (let slot = 0, lead = 0; slot < votes; slot++) {
      const vote = Math.abs(lead) > votes - slot ? OMITTED : code[start + slot];
      lead += vote === 0 ? 1 : vote === 1 ? -1 : Math.sign(lead);
      if (slot > Math.floor(votes / 2)) [laterCode[start + slot], code[start + slot]] = [vote, OMITTED];
    }
  }
  return laterCode;
}

/** Gives a function that makes one study's scoresheet, with new items, new clusters and new people each time. */
export function simulator(design) {
  const { votes, people, skill, skillSpread, clusterShares, clusterSpread } = design;
  const { modelSkills } = truthOf(design);
  const width = votes + modelSkills.length;
  const raters = [...Array(people).fill('human'), ...modelSkills.map(() => 'model')].map((kind, id) => ({
    id,
    kind,
    name: `${kind} ${id}`,
  }));
  const clusters = clustersOf(design);
  const items = clusters.map((cluster, at) => {
    const head = { key: String(at), cluster: cluster === null ? null : String(cluster), family: null };
    return {
      head,
      options: OPTIONS,
      gold: 0,
      planned: design.stopEarly && votes,
      start: at * width,
      end: (at + 1) * width,
    };
  });
  const order = [...Array(people).keys()];
  return (random) => {
    const oddsOf = (mean, spread) => Math.exp(mean + spread * drawNormal(random));
    const skills = order.map(() => oddsOf(skill, skillSpread));
    const byCluster = (clusterShares ?? [1]).map(() => ({
      difficulty: clusterSpread * drawNormal(random),
      models: modelSkills.map((own) => oddsOf(own, clusterSpread)),
    }));
    const [rater, code] = [new Int32Array(items.length * width), new Int32Array(items.length * width)];
    items.forEach(({ start }, at) => {
      const cluster = byCluster[clusters[at] ?? 0];
      const difficulty = oddsOf(cluster.difficulty, 1);
      for (let slot = 0; slot < width; slot++) {
        if (slot < votes && (votes < people || design.stopEarly)) {
          const chosen = slot + Math.floor(random() * (people - slot));
          [order[slot], order[chosen]] = [order[chosen], order[slot]];
        }
        const odds = slot < votes ? skills[order[slot]] : cluster.models[slot - votes];
        rater[start + slot] = slot < votes ? order[slot] : people + slot - votes;
        code[start + slot] = random() * (odds + difficulty) < odds ? 0 : 1;
      }
    });
    const laterCode = design.stopEarly && stopEarly(code, items, votes);
    return scoreTable({ items, raters, rater, code, laterCode }, 'human', DEFAULT_RULE);
  };
}
