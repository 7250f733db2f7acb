import { readFileSync } from 'node:fs';
import { saveRemark } from '../../main/store/assignments.ts';
import { deskRater } from '../../main/store/settings.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { storedAnswers } from '../support/importing.ts';
import { addPairs, FIRST, nameOfGood, SECOND } from '../support/pairs.ts';
import { deckOf, packetIn } from '../support/panel.ts';
import { openRoom, packetForAnn } from '../support/rater-pages.ts';
import { addAnswer, addRater, addSet, assign, newStudy } from '../support/study.ts';
import { expect, recordTraffic, test } from './fixtures.ts';

const COUNT = 8;

/** Everything that a rater must not learn is marked HIDDEN, except the gold, which is one of the options. */
function seatedStudy(gold) {
  const study = newStudy();
  const items = Array.from({ length: COUNT }, (_, at) => ({
    key: `HIDDEN-id-${at}`,
    gold,
    cluster: 'HIDDEN-template',
    family: `HIDDEN-family-${at}`,
    facets: { 'HIDDEN-facet': 'HIDDEN-value' },
  }));
  const { itemIds } = addSet(study, 'HIDDEN-set', items);
  const [rater, other, model] = [
    addRater(study, 'me'),
    addRater(study, 'HIDDEN-other'),
    addRater(study, 'HIDDEN-model', 'model'),
  ];
  assign(study, [rater, other], itemIds);
  for (const itemId of itemIds) {
    addAnswer(study, itemId, other, gold);
    addAnswer(study, itemId, model, gold, { raw: 'HIDDEN-reply' });
    saveRemark(study, other.id, itemId, { note: 'HIDDEN-note', flagged: true });
  }
  deskRater.write(study, rater.id);
  study.close();
  return study.path;
}

async function labelEverything(page, openApp, gold) {
  // An earlier launch's page would go on polling.
  await page.goto('about:blank');
  const traffic = recordTraffic(page);
  const app = await openApp(seatedStudy(gold));
  const firstOptions = [];
  for (let position = 1; position <= COUNT; position++) {
    await expect(page.getByRole('heading', { name: `Item ${position} of ${COUNT}` })).toBeVisible();
    firstOptions.push(
      await page
        .getByRole('button', { name: /^(help|harm)$/ })
        .first()
        .innerText(),
    );
    await page.keyboard.press('1');
  }
  await expect(page.getByText('All done')).toBeVisible();
  await page.keyboard.press('k');
  await expect(page.getByRole('heading', { name: `Item ${COUNT} of ${COUNT}` })).toBeVisible();
  return { app, firstOptions, received: await traffic() };
}

/**
 * Every reply that deals a card or takes an answer, and each different reply of any other procedure: the page polls
 * those, so how many are caught, and whether a last empty one is, depends on timing.
 */
function repliesIn(received) {
  const replies = Array.from(
    received.matchAll(/\/api\/(\S+)\n.*\n(\{"result".*)$/gm),
    ([, name, body]) =>
      // Time and the keyed digests differ between any two launches.
      `${name} ${body.replace(/"(version|preferencesKey)":"[^"]*"|"(activeMs|lastSequence)":\d+/g, '')}`,
  ).sort();
  expect(replies).toHaveLength(received.match(/^\{"result"/gm).length);
  const cards = replies.filter((reply) => /^rater\/(openCard|submitCard) /.test(reply));
  expect(cards.length).toBeGreaterThan(COUNT);
  const others = replies.filter((reply) => !cards.includes(reply) && !reply.endsWith(' {"result":null}'));
  return [...cards, ...new Set(others)];
}

test('no byte that a rater’s page receives holds gold, a facet, an id or another’s answer', async ({
  page,
  openApp,
}) => {
  const { received, firstOptions } = await labelEverything(page, openApp, 'help');
  expect(received).toContain('Story 7');
  expect(received).not.toMatch(/HIDDEN|\bgold\b/);
  expect(new Set(firstOptions).size).toBe(2);

  // With the other gold, and everyone else's answers the other way, the page is sent exactly the same.
  const mirrored = await labelEverything(page, openApp, 'harm');
  expect(repliesIn(mirrored.received)).toEqual(repliesIn(received));
});

test('the owner’s screens and routes stay closed to a rater’s window', async ({ page, openApp }) => {
  const { origin } = await openApp(seatedStudy('help'));
  await page.goto(`${origin}/#/items`);
  await expect(page.getByRole('heading', { name: `Item 1 of ${COUNT}` })).toBeVisible();
  const status = await page.evaluate(
    async () => (await fetch('/api/owner/describeItem', { method: 'POST', body: '{"id":1}' })).status,
  );
  expect(status).toBe(403);
});

/** Ann's pairs, whose every hidden fact is the other way round if `mirrored`: order, writers, gold and the judge's verdict. */
function pairStudy(mirrored) {
  const study = newStudy();
  const { itemIds } = addPairs(study, COUNT, { mirrored });
  const [rater, judge] = [addRater(study, 'Ann'), addRater(study, 'HIDDEN-judge', 'model')];
  assign(study, [rater], itemIds);
  for (const itemId of itemIds) addAnswer(study, itemId, judge, mirrored ? FIRST : SECOND, { raw: 'HIDDEN-reply' });
  study.close();
  return study.path;
}

const withoutTexts = (sent) =>
  sent.replace(/"texts":\["(?:Good|Bad) \d, says \[name\]","(?:Good|Bad) \d, says \[name\]"\]/g, '');

test('nothing in a pair’s page or packet gives away the writer, the verdict or the original order', async ({
  page,
}) => {
  const seen = [];
  for (const mirrored of [false, true]) {
    const path = pairStudy(mirrored);
    const file = packetForAnn(path);
    await using room = await openRoom(path);
    const traffic = recordTraffic(page);
    await page.goto(room.link);
    const [pages, names] = [[], []];
    for (let position = 1; position <= COUNT; position++) {
      await expect(page.getByRole('heading', { name: `Item ${position} of ${COUNT}` })).toBeVisible();
      pages.push(await page.locator('main').innerHTML());
      names.push(nameOfGood(pages.at(-1)));
      await page.keyboard.press(names.at(-1) === 'Text A' ? '1' : '2');
    }
    await expect(page.getByText('All done')).toBeVisible();
    const received = await traffic();
    await page.goto('about:blank');
    expect(received + readFileSync(file, 'utf8') + pages.join()).not.toMatch(/HIDDEN|\bgold\b|first-by/);

    const labels = await withStudy(path, (study) => storedAnswers(study).filter(({ rater }) => rater === 'Ann'));
    expect(labels.map(({ label }) => label)).toEqual(Array(COUNT).fill(mirrored ? SECOND : FIRST));
    expect(new Set(names).size).toBe(2);

    // Swapped or not, one pair's card and page are another's but for the texts and their numbers.
    const cards = deckOf(packetIn(file));
    const shapeOf = (text) => text.replace(/Good|Bad|\d+|_r_\w+_/g, '');
    const shapes = cards.map((card) => shapeOf(JSON.stringify({ ...card, version: card.version.length })));
    expect([new Set(shapes).size, new Set(pages.map(shapeOf)).size]).toEqual([1, 1]);
    const replies = repliesIn(received).map(withoutTexts).sort();
    seen.push({ replies, cards });
  }
  const [plain, mirror] = seen;
  expect(mirror.replies).toEqual(plain.replies);
  const bare = ({ cards }) => withoutTexts(JSON.stringify(cards.map((card) => ({ ...card, version: '' }))));
  expect(bare(mirror)).toBe(bare(plain));

  // A version is keyed by its study's secret, so it cannot be worked out again from a guess at the order.
  const again = deckOf(packetIn(packetForAnn(pairStudy(false))));
  expect(again.map(({ blocks }) => blocks)).toEqual(plain.cards.map(({ blocks }) => blocks));
  expect(new Set([...again, ...plain.cards].map(({ version }) => version)).size).toBe(2 * COUNT);
});
