import { expect, onTestFinished, test } from 'vitest';
import { loadLabelTable } from '../../../../main/features/results/label-tables.ts';
import { drawRound } from '../../../../main/features/rounds/draw-round.ts';
import { listDrawnItems } from '../../../../main/store/rounds.ts';
import { raterFigures } from '../../../../shared/analysis/agreement-raters.ts';
import { explainAgreement } from '../../../../shared/analysis/agreement-words.ts';
import { agreementOf } from '../../../../shared/analysis/agreement.ts';
import { panelRatings } from '../../../../shared/analysis/panel-ratings.ts';
import { abilityAttempts } from '../../../../shared/benchmarks/socialeval/results/abilities.ts';
import { meanOf, weigh } from '../../../../shared/benchmarks/socialeval/results/figures.ts';
import { rolePlayResults } from '../../../../shared/benchmarks/sotopia/results/results.ts';
import { RoundRequest } from '../../../../shared/rounds/request.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

const near = (value) => expect.closeTo(value, 8);
const SEEDED = { seed: 1, replicates: 200 };

/** Of 180 common items and 20 rare ones, 20 are drawn. Rater a is always right, and b always says the common answer. */
function drawn(balanceBy, facets = {}) {
  const study = newStudy();
  onTestFinished(() => study.close());
  const items = Array.from({ length: 200 }, (_, at) => ({ gold: at < 180 ? 'help' : 'harm', facets }));
  const { setId, itemIds } = addSet(study, 's', items);
  const [a, b] = [addRater(study, 'a'), addRater(study, 'b')];
  const request = { sets: [{ setId, size: 20 }], raterIds: [a.id, b.id], answersPerItem: 2, relaxFamilies: false };
  drawRound(study, RoundRequest.parse({ ...request, balanceBy, seed: 1 }));
  study.write(() => {
    for (const { itemId } of listDrawnItems(study)) {
      addAnswer(study, itemId, a, items[itemIds.indexOf(itemId)].gold);
      addAnswer(study, itemId, b, 'help');
    }
  });
  return loadLabelTable(study, { setId, question: 'answer', option: null }, {});
}

test('agreement on a draw balanced by gold is that of the set, and its counts are of the items drawn', () => {
  const agreement = agreementOf(drawn(['gold']), 'human', SEEDED);
  // Ten items count 1.8 and ten 0.2. So 38 of 40 ratings are "help", and 4 of 40 ordered pairs disagree.
  const selfPairs = (20 * 1.8 ** 2 + 20 * 0.2 ** 2) / 40;
  expect(agreement).toMatchObject({
    pairable: 20,
    percent: { value: near(0.9) },
    fleiss: { value: near((0.9 - 0.905) / (1 - 0.905)) },
    krippendorff: { value: near(1 - 4 / ((2 * 38 * 2) / (40 - selfPairs))) },
    alphaOnItemsDrawn: near(1 - 20 / ((2 * 30 * 10) / 39)),
    pairs: [{ items: 20, percent: { value: near(0.9) }, cohen: { value: near(0) } }],
    shares: [
      { count: 30, share: { value: near(0.95) } },
      { count: 10, share: { value: near(0.05) } },
    ],
  });
  expect(explainAgreement(agreement).full).toMatch(/90% of the time.*weighted back.*alpha is [-−]0\.30/);
});

test('a rater’s own figures are weighted back too', () => {
  const table = drawn(['gold']);
  const [, b] = raterFigures(table, panelRatings(table, 'human'), SEEDED, () => {});
  expect(b).toMatchObject({ items: 20, accuracy: { n: 20, value: near(0.9) }, withOthers: { value: near(0.9) } });
});

test('a simple random draw needs no weights', () => {
  expect(agreementOf(drawn([]), 'human', SEEDED)).not.toHaveProperty('alphaOnItemsDrawn');
});

test('SocialEval’s ability scores are weighted back', () => {
  const { panels, measures } = abilityAttempts([drawn(['gold'], { ability: 'leadership skill' })]);
  const { people } = panels.find(({ panel }) => panel === 'human');
  const [overall] = measures(() => 1);
  const ofB = people.filter(({ person }) => person === 'b');
  expect(meanOf(weigh(ofB, overall))).toEqual(near(0.9));
});

test('role-play scores are weighted back', () => {
  // One episode in ten of the common kind was drawn, and each of the rare kind. They scored 8 and 2.
  const performances = [...Array(4).fill(['common', 0.1, 8]), ...Array(4).fill(['rare', 1, 2])].map(
    ([stratum, probability, goal], at) => ({
      head: { key: `e${at}`, cluster: null, family: null },
      setId: 1,
      itemId: at,
      drawn: { stratum, probability },
      seat: 0,
      player: { group: 'm', kind: 'model', model: 'm' },
      partner: 'm',
      speech: { words: 0, characters: 0, turns: 0 },
      panel: { goal: [goal] },
      judges: new Map([['judge', { goal: [5] }]]),
    }),
  );
  const { scores, judges, cautions } = rolePlayResults({ panel: 'human', performances }, 1);
  const ofSet = (40 * 8 + 4 * 2) / 44;
  expect([scores.means.goal.value, scores.players[0].balanced.goal]).toEqual([near(ofSet), near(ofSet)]);
  expect(judges[0].againstPanel[0].byDimension.goal.bias.value).toEqual(near(5 - ofSet));
  expect(cautions[0]).toContain('the mean goal score is 5.00');
});
