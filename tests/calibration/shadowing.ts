import { compareTurns } from '../../shared/benchmarks/srbench/shadowing/comparison.ts';
import { dealGames } from '../../shared/play/deal-games.ts';
import { seededRandom } from '../../shared/random.ts';

export const SHADOWING_DESIGNS = {
  '21 tasks, 6 people with 10 each, every turn': { tasks: 21, people: 6, each: 10 },
  '21 tasks, 6 people with 10 each, by packet': { tasks: 21, people: 6, each: 10, oneTurn: true },
  '21 tasks, 3 people with all': { tasks: 21, people: 3, each: 21 },
  '60 tasks, 12 people with 15 each': { tasks: 60, people: 12, each: 15 },
  '5 tasks, 8 people with all': { tasks: 5, people: 8, each: 5 },
};

/** Every effect on the chance of passing a check is uniform about 0, so the true gap is the difference of these. */
const [PEOPLE, MODEL] = [0.62, 0.5];

function gapIn({ tasks, people, each, oneTurn }, seed) {
  const random = seededRandom('shadowing', seed);
  const effect = (most) => most * (2 * random() - 1);
  const turnAt = (chance) => ({ checks: 2, passed: Number(random() < chance) + Number(random() < chance) });
  const recordings = Array.from({ length: tasks }, (_, id) => {
    const [ease, forPeople, forModel] = [effect(0.1), effect(0.1), effect(0.3)];
    const turns = Array.from({ length: 1 + Math.floor(random() * 4) }, () => turnAt(MODEL + ease + forModel));
    return { id, family: String(id), chance: PEOPLE + ease + forPeople, turns };
  });
  const panel = Array.from({ length: people }, (_, id) => ({ id, families: [], taskIds: [], skill: effect(0.18) }));
  const request = { seed, conditions: [{}], gamesEach: each, peoplePerTask: 3 };
  const dealt = dealGames({ tasks: recordings, people: panel, covered: new Map(), peoplePerGame: 1 }, request);
  const episodes = dealt.map(({ taskId, raterIds: [person] }) => {
    const { family, chance, turns } = recordings[taskId];
    const shown = oneTurn ? [turns[Math.floor(random() * turns.length)]] : turns;
    const pairs = shown.map((model) => ({ model, person: turnAt(chance + panel[person].skill) }));
    return { task: { key: family, family }, person: String(person), turns: pairs };
  });
  return compareTurns(episodes).gap;
}

/** In %, how often the gap's interval holds the true gap. */
export function shadowingCoverage(design, studies) {
  const gaps = Array.from({ length: studies }, (_, seed) => gapIn(design, seed));
  return (100 * gaps.filter(({ low, high }) => low <= PEOPLE - MODEL && PEOPLE - MODEL <= high).length) / studies;
}
