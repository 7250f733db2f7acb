import assert from 'node:assert/strict';
import { Agent, request } from 'node:http';
import { drawRound } from '../../main/features/rounds/draw-round.ts';
import { launch } from '../support/cli.ts';
import { connect } from '../support/http.ts';
import { choosing, submissionOf } from '../support/panel.ts';
import { addRater, addSet, newStudy } from '../support/study.ts';

const agent = new Agent({ keepAlive: true });

/** Plain HTTP, which leaves the server more of the machine than fetch would. */
function post(origin, link, name, input) {
  return new Promise((resolve, reject) => {
    request(
      `${origin}/api/rater/${name}`,
      { method: 'POST', agent, headers: { authorization: `Bearer ${link}` } },
      async (response) => {
        const { result, error } = JSON.parse(Buffer.concat(await response.toArray()).toString());
        return error ? reject(new Error(error.message)) : resolve(result);
      },
    )
      .on('error', reject)
      .end(JSON.stringify(input));
  });
}

/** 50 raters at once give each item 10 answers, with none lost, doubled or over quota. Returns how many they gave. */
export async function labelAsCrowd(items) {
  const study = newStudy();
  const { setId } = addSet(
    study,
    'stories',
    Array.from({ length: items }, () => ({})),
  );
  const raterIds = Array.from({ length: 50 }, (_, at) => addRater(study, `r${at}`).id);
  drawRound(study, {
    sets: [{ setId, size: items }],
    answersPerItem: 10,
    raterIds,
    balanceBy: [],
    seed: 1,
    relaxFamilies: false,
  });
  const app = await launch(['serve', study.path, '--lan-address', '127.0.0.1']);
  const given = [];
  try {
    const api = await connect(app);
    const { origins } = await api.room('describeRoom');
    await Promise.all(
      (await api.owner('listLinks')).map(async ({ name, path }, place) => {
        const call = (procedure, input) => post(origins[0], path.split('#')[1], procedure, input);
        let { card } = await call('openCard', { position: null });
        while (card) {
          const label = (card.position + place) % 3 === 0 ? 'help' : 'harm';
          given.push(`${name} ${card.blocks[0].text} ${label}`);
          const input = { submission: submissionOf(card, choosing(card, label)), next: null };
          // Now and then a page sends again what it believes was lost.
          [{ card }] = await Promise.all(
            [input, ...(card.position % 40 === 0 ? [input] : [])].map((each) => call('submitCard', each)),
          );
        }
      }),
    );
  } finally {
    await app.stop('SIGKILL');
  }

  const rows = study
    .sql(
      `SELECT name || ' ' || (blocks ->> '$[0].text') || ' ' || value FROM answer JOIN rater ON rater.id = rater_id JOIN item ON item.id = item_id`,
    )
    .pluck()
    .all();
  assert.deepEqual(rows.sort(), given.sort());
  const countsBy = (column) => study.sql(`SELECT DISTINCT count(*) FROM answer GROUP BY ${column}`).pluck().all();
  assert.deepEqual([countsBy('item_id'), countsBy('rater_id')], [[10], [items / 5]]);
  return given.length;
}
