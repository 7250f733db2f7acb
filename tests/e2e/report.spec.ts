import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { reportHtml } from '../../main/features/sharing/report/html.ts';
import { workedStudy } from '../support/baseline.ts';
import { juryroom, juryroomJson } from '../support/cli.ts';
import { scratchFile, scratchFolder } from '../support/folders.ts';
import { jsonl } from '../support/importing.ts';
import { expect, goToTab, test } from './fixtures.ts';

const markup = (name) => `</script><b class="injected">${name}</b><img src=x onerror=alert(1)>`;
const [TEXT, LABEL, RATER, MODEL, FACET] = ['text', 'label', 'rater', 'model', 'facet'].map(markup);

function markedUpStudy() {
  const items = [0, 1, 2, 3].map((id) => ({
    id,
    text: TEXT,
    options: [LABEL, 'plain'],
    gold: LABEL,
    topic: id < 2 ? FACET : 'other',
  }));
  const answers = (column, names) =>
    jsonl(
      items.flatMap(({ id }) => names.map((name) => ({ item: id, [column]: name, label: id === 0 ? 'plain' : LABEL }))),
    );
  const path = join(scratchFolder(), 'markup.jury');
  const files = {
    'items.jsonl': jsonl(items),
    'people.jsonl': answers('rater', [RATER, 'second']),
    'models.jsonl': answers('model', [MODEL]),
  };
  juryroomJson('import', path, ...Object.entries(files).map(([name, content]) => scratchFile(name, content)));
  return path;
}

async function expectAsText(page, ...texts) {
  for (const text of texts) await expect(page.locator('body')).toContainText(text);
  await expect(page.locator('.injected, img[src="x"]')).toHaveCount(0);
}

async function saved(page, button) {
  const [download] = await Promise.all([page.waitForEvent('download'), button.click()]);
  const path = join(scratchFolder(), download.suggestedFilename());
  await download.saveAs(path);
  return path;
}

test('markup in an item, label, rater or facet shows as text in the app, a packet and the report', async ({
  page,
  openApp,
}) => {
  const study = markedUpStudy();
  const packets = scratchFolder();
  expect(juryroom('pack', study, '--raters', markup('packed'), '--answers', '1', '-o', packets).status).toBe(0);
  await openApp(study);
  await goToTab(page, 'Data', 'Items');
  await expectAsText(page, TEXT, LABEL, RATER, MODEL, FACET);
  await goToTab(page, 'Results', 'People and models');
  await expectAsText(page, MODEL);
  await goToTab(page, 'Share', 'Report');
  const report = await saved(page, page.getByRole('button', { name: 'Save as one HTML file' }));

  await page.goto('about:blank');
  const requests = [];
  page.on('request', (request) => requests.push(request.url()));
  await page.goto(pathToFileURL(report).href);
  await expectAsText(page, LABEL, MODEL, FACET);
  await expect(page.locator('figure > svg').first()).toContainText('Human majority');
  expect(requests).toHaveLength(1);

  await page.goto(
    pathToFileURL(
      join(
        packets,
        readdirSync(packets).find((name) => name.endsWith('.html')),
      ),
    ).href,
  );
  await expectAsText(page, TEXT, LABEL, markup('packed'));
});

test('a chart saves as SVG and PNG, a table as CSV, Markdown and LaTeX, and the methods quote the owner', async ({
  page,
  openApp,
}) => {
  await openApp(markedUpStudy());
  await goToTab(page, 'Share', 'Report');
  await page.getByRole('button', { name: 'Recruitment and pay' }).click();
  await page.getByLabel('What they were paid').fill('Fifteen an hour.');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await expect(page.getByRole('region', { name: 'Summary' })).toContainText('People scored 75%');
  await page.getByLabel('Part').selectOption({ label: 'Methods' });
  await expect(page.getByRole('region', { name: 'Methods' })).toContainText('The owner states: Fifteen an hour.');

  await page.getByLabel('Part').selectOption({ label: '1. items: baseline' });
  const save = async (title, name) =>
    readFileSync(
      await saved(page, page.getByRole('group', { name: `Save ${title}`, exact: true }).getByRole('button', { name })),
      'latin1',
    );
  expect(await save('Accuracy', 'SVG')).toMatch(/^<svg xmlns=.*Human majority/s);
  expect((await save('Accuracy', 'PNG')).slice(1, 4)).toBe('PNG');
  expect(await save('Baseline', 'LaTeX')).toMatch(
    /caption\{Baseline \(People and models: items\).*Human majority & 75\.0/s,
  );

  await page.getByLabel('Part').selectOption({ label: 'A2. items: baseline, in detail' });
  expect(await save('Baseline, in full', 'CSV')).toContain('"Human majority","4","3","0","0","1"');
  expect(await save('Baseline, in full', 'Markdown')).toContain('| Human majority | 4 | 3 |');
  expect(await save('Baseline, in full', 'LaTeX')).toContain('Human majority & 4 & 3 &');
});

test('no column of a wide table runs off a printed page', async ({ page }) => {
  const table = (figure, count) => ({
    kind: 'table',
    title: 'Wide',
    header: Array(count + 1).fill('Column'),
    rows: [['Row', ...Array(count).fill(figure)]],
  });
  const blocks = [table('100.0 (n = 2, Rater 054 and 3 more)', 5), table('−0.25 [−0.50, +0.10]', 8)];
  await page.setContent(await reportHtml({ title: 'Wide', sections: [{ title: 'Tables', blocks }] }));
  await page.emulateMedia({ media: 'print' });
  // A4, less the margins.
  await page.setViewportSize({ width: 703, height: 900 });
  await expect(page.locator('figcaption')).toContainText(['Table 1.1 Wide', 'Table 1.2 Wide']);
  expect(await page.locator('html').evaluate((root) => root.scrollWidth)).toBe(703);
});

test('a one-set study prints in four pages and the demo in twelve, each with its summary on the first', async ({
  page,
}) => {
  const [demo, report] = ['demo.jury', 'report.html'].map((name) => join(scratchFolder(), name));
  juryroomJson('demo', demo);
  const printedPages = async () =>
    (await page.pdf({ format: 'A4' })).toString('latin1').match(/\/Type \/Page\b/g).length;
  async function expectPrinted(study, mostPages) {
    expect(juryroom('report', study, '-o', report).status).toBe(0);
    await page.goto(pathToFileURL(report).href);
    const pages = await printedPages();
    expect(pages).toBeLessThanOrEqual(mostPages);
    return pages;
  }
  async function expectSummaryOnOnePage() {
    await page.locator('main > section:not(.summary)').evaluateAll((rest) => rest.forEach((each) => each.remove()));
    await expect(page.locator('figure > svg')).toHaveCount(1);
    expect(await printedPages()).toBe(1);
  }

  await expectPrinted(demo, 12);
  await expectSummaryOnOnePage();

  const withoutAppendix = await expectPrinted(workedStudy().study.path, 4);
  await expect(page.locator('details table').first()).toBeHidden();
  await page.getByLabel('Show and print them all').check();
  expect(await printedPages()).toBeGreaterThan(withoutAppendix + 1);
  await expectSummaryOnOnePage();
});
