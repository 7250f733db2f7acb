import { expect, test } from 'vitest';
import { adoptLabels, drawAudit } from '../../../../main/features/audits/draw.ts';
import { openAudit } from '../../../../main/features/audits/open.ts';
import { listSources } from '../../../../main/features/audits/sources.ts';
import { progressOf } from '../../../../main/store/assignments.ts';
import { saveVersion } from '../../../../main/store/audits.ts';
import { eraseRater } from '../../../../main/store/erasure.ts';
import { listItemHeads } from '../../../../main/store/items.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { AuditRequest } from '../../../../shared/audit/request.ts';
import { jsonl, load } from '../../../support/importing.ts';
import { episodeLog, importSamples, playMoves, ratingsCsv, scores, seatPair } from '../../../support/role-play.ts';
import { addAnswer, addRater, newStudy } from '../../../support/study.ts';

const withCases = (study) => listSources(study).filter((source) => source.cases().length > 0);

test("ratings already given are compared with the judge's, seat by seat and apart for human players", async () => {
  const study = newStudy();
  const log = episodeLog('a', { models: ['j', 'human', 'm'], rewards: [scores({ goal: 4 }), scores({ goal: 10 })] });
  const ratings = ratingsCsv([2, 3].map((goal) => ['a', 'r', { goal }, { goal: 8 }]));
  await load(study, { 'e.jsonl': jsonl([log]), 'r.csv': ratings }, { set: 'all' });
  const [source, ...others] = withCases(study);
  expect(others).toEqual([]);
  const open = openAudit(study, adoptLabels(study, { source: source.id, judge: 'j', epsilon: 0.2, seed: 1 }));
  const rowsOn = (value) => open.sheetOf(open.dimensionNamed('goal'), { facet: 'players', value }).rows;
  expect([rowsOn('human'), rowsOn('model')]).toMatchObject([[{ mean: 2.5 }], [{ mean: 8 }]]);
});

test('an audit of a played episode does not go to its players, and what a tried judge quoted is erased with one', async () => {
  const study = newStudy();
  await importSamples(study, 'characters', 'scenarios', 'tasks');
  const raters = ['p1', 'p2', 'r'].map((name) => addRater(study, name));
  playMoves(study, seatPair(study, raters.slice(0, 2), 'friend'), [['speak', 'Hello'], ['leave']]);
  const [item] = listItemHeads(study, listSets(study)[0].id);
  for (const question of ['goal_1', 'goal_2'])
    addAnswer(study, item.id, addRater(study, 'j', 'model'), '5', { question });
  const design = { source: withCases(study)[0].id, judge: 'j', strata: [], size: 2, answersPerItem: 1, seed: 1 };
  const auditId = drawAudit(
    study,
    AuditRequest.parse({ ...design, epsilon: 0.2, raterIds: raters.map(({ id }) => id) }),
  );
  expect(raters.map(({ id }) => progressOf(study, id).total)).toEqual([0, 0, 2]);

  const [drawn] = listItemHeads(study, openAudit(study, auditId).setId);
  addAnswer(study, drawn.id, addRater(study, 'run', 'model'), '5', { question: 'goal', raw: 'They said QUOTED' });
  saveVersion(study, auditId, 'filed', [{ key: drawn.key, dimension: 'goal', label: '5', reasoning: 'QUOTED' }]);
  const quotes = study.sql(
    "SELECT raw FROM answer WHERE raw LIKE '%QUOTED%' UNION ALL SELECT reasoning FROM version_verdict",
  );
  expect(quotes.all()).toHaveLength(2);
  eraseRater(study, raters[0]);
  expect(quotes.all()).toEqual([]);
});
