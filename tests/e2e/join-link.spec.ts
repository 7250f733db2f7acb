import AxeBuilder from '@axe-core/playwright';
import { findChromium } from '../../scripts/setup/browser.js';
import { findProxy } from '../../scripts/setup/proxy.js';
import { freePort, startProxy } from '../support/proxy.ts';
import { addSet, newStudy } from '../support/study.ts';
import { expect, goToTab, recordTraffic, test } from './fixtures.ts';

test.skip(!findProxy(), 'nginx or openssl is not installed.');

// MTurk's pages are made up below. This browser can look up no name but this computer's, so nothing reaches the real ones.
const ONLY_LOOPBACK = [
  '--no-proxy-server',
  '--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1',
];
test.use({ launchOptions: { executablePath: findChromium(), args: ONLY_LOOPBACK } });

const button = (page, name) => page.getByRole('button', { name, exact: true });

async function expectAccessible(page) {
  expect((await new AxeBuilder({ page }).analyze()).violations).toEqual([]);
}

async function answer(page, number) {
  await expect(page.getByRole('heading', { level: 1 })).toHaveText(`Item ${number} of 2`);
  await button(page, 'help').press('Enter');
}

test('people join a round by one link, through a real HTTPS proxy', async ({ page, openApp, browser }) => {
  const study = newStudy();
  addSet(study, 'stories', [{}, {}]);
  study.close();
  const app = await openApp(study.path);
  await goToTab(page, 'Collect', 'Rounds');
  await page.getByLabel('Name nobody').check();
  await page.getByLabel('Items for each person').fill('2');
  await expect(page.getByText('It takes at least 2 people.')).toBeVisible();
  await button(page, 'Start this round').click();

  const port = await freePort();
  const origin = `https://localhost:${port}`;
  await page.getByLabel('Open to').selectOption('The internet, through my proxy or tunnel');
  await page.getByLabel('Its public address').fill(`${origin}/study`);
  await page.getByLabel('Port').fill('0');
  await button(page, 'Open the room').click();
  await expect(page.getByRole('alert')).toContainText('cannot be served under a path');
  await page.getByLabel('Its public address').fill(origin);
  await button(page, 'Open the room').click();
  const [target] = /http:\/\/127\.0\.0\.1:\d+/.exec(await page.getByText('Point your proxy').innerText());
  await using running = new AsyncDisposableStack();
  running.use(await startProxy(port, target));

  await button(page, 'Site, limits and return address').click();
  await page.getByLabel('People come from').selectOption('Prolific');
  await page.getByLabel('Return address').fill('https://site.example.org/complete?cc=SECRET');
  await button(page, 'Save').click();
  const pasted = await page.getByText('{{%PROLIFIC_PID%}}').innerText();
  const [link] = pasted.split('?');

  await using outside = await browser.newContext({ ignoreHTTPSErrors: true });
  const ann = await outside.newPage();
  const traffic = recordTraffic(ann);
  await ann.goto(pasted);
  await expect(ann.getByRole('status')).toContainText('lacks your participant id');
  await ann.goto(pasted.replace('{{%PROLIFIC_PID%}}', 'ann1'));
  await expect(ann.getByText('about 2 items')).toBeVisible();
  await expectAccessible(ann);
  await button(ann, 'Begin').click();
  await answer(ann, 1);
  await expect(ann.getByText('1 done')).toBeVisible();
  await ann.reload();
  await expect(ann.getByText('1 done')).toBeVisible();
  expect(await traffic()).not.toContain('SECRET');
  await answer(ann, 2);
  await expect(ann.getByRole('link', { name: 'Finish and return' })).toHaveAttribute('href', /complete\?cc=SECRET$/);

  const ownersRoutes = [ann.request.post(`${origin}/api/owner/listSets`), ann.request.get(`${origin}/api/files/x`)];
  expect((await Promise.all(ownersRoutes)).map((response) => response.status())).toEqual([404, 404]);
  expect((await ann.request.get(app.url.replace(app.origin, origin))).url()).toBe(`${origin}/rate`);

  const hit = await outside.newPage();
  const framing = (query) => `https://worker.mturk.com/?${encodeURIComponent(`${link}?hitId=H1&${query}`)}`;
  await hit.route(
    (url) => url.origin !== origin,
    (route) => {
      const [request, url] = [route.request(), new URL(route.request().url())];
      const framed = `<iframe width="1200" height="700" src="${decodeURIComponent(url.search.slice(1))}"></iframe>`;
      return route.fulfill({
        contentType: 'text/html',
        body: request.method() === 'POST' ? `${url.href} ${request.postData()}` : framed,
      });
    },
  );
  await outside.grantPermissions(['local-network-access']);
  const frame = hit.frameLocator('iframe');
  await hit.goto(framing('assignmentId=ASSIGNMENT_ID_NOT_AVAILABLE'));
  await expect(frame.getByRole('status')).toContainText('This is a preview');
  await hit.goto(framing('assignmentId=A1&workerId=BO2&turkSubmitTo=https://www.mturk.com/'));
  await button(frame, 'Begin').click();
  for (const number of [1, 2]) await answer(frame, number);
  await expect(button(frame, 'Submit the HIT')).toBeVisible();
  await button(frame, 'Submit the HIT').click();
  await expect(frame.locator('body')).toHaveText(
    /^https:\/\/www\.mturk\.com\/mturk\/externalSubmit assignmentId=A1&completionCode=\w{8}$/,
  );

  await page.getByText('Who has joined round 1').click();
  for (const id of ['ann1', 'BO2']) await expect(page.getByRole('row', { name: id })).toContainText('finished');
  await expectAccessible(page);
});
