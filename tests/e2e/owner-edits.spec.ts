import { readFileSync } from 'node:fs';
import { adoptLabels, drawAudit } from '../../main/features/audits/draw.ts';
import { saveVersion } from '../../main/store/audits.ts';
import { copyStudy } from '../../main/store/backups.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { judgedStudy } from '../support/audit.ts';
import { scratchFile } from '../support/folders.ts';
import { load } from '../support/importing.ts';
import { ownerOf } from '../support/panel.ts';
import { addAnswer, addRater, addSet, newStudy } from '../support/study.ts';
import { drop, expect, goToTab, pointAt, test } from './fixtures.ts';

const ITEMS = 'id,text,options,gold\n1,One,yes|no,yes\n2,Two,yes|no,yes\n';

test('a corrected gold is replaced only on request, and a removed audit is restored', async ({ page, openApp }) => {
  test.slow();
  const study = newStudy();
  await load(study, {
    'items.csv': ITEMS,
    'people.csv': 'item,rater,label\n1,ann,yes\n2,ann,no\n',
    'judge.csv': 'item,model,label\n1,judge,no\n2,judge,no\n',
  });
  ownerOf(study)('editItemQuestion', { id: 1, prompt: '', options: ['yes', 'no'], gold: 'no' });
  adoptLabels(study, { source: 'table/1/answer', judge: 'judge', seed: 1, epsilon: 0.2 });
  study.close();
  await openApp(study.path);

  await goToTab(page, 'Data', 'Import');
  await page.locator('input[type=file]').first().setInputFiles(scratchFile('items.csv', ITEMS));
  await expect(page.getByText('kept your edit to the gold of "1"')).toBeVisible();
  await page.getByLabel('Replace what was edited').check();
  await expect(page.getByText('1 superseded')).toBeVisible();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByRole('cell', { name: 'changes to 1 row' })).toBeVisible();

  await goToTab(page, 'Results', 'Judges');
  await page.getByText('How the cases were chosen').click();
  await page.getByRole('button', { name: 'Remove this audit' }).click();
  await expect(page.getByText('“Audit of judge” is removed')).toBeVisible();
  await page.getByRole('button', { name: 'Restore Audit of judge' }).click();
  await expect(page.getByText('How the cases were chosen')).toBeVisible();
  await expect(page.getByText('is removed')).toBeHidden();
});

async function undoAuditsRound(page, openApp, versions) {
  const { study, source } = judgedStudy(5);
  const sample = { strata: [], size: 4, answersPerItem: 1, raterIds: [addRater(study, 'Ann').id] };
  const id = drawAudit(study, { source, judge: 'HIDDEN-judge', seed: 1, epsilon: 0.2, ...sample });
  for (const name of versions)
    saveVersion(study, id, name, [{ key: 'a', dimension: 'd', label: null, reasoning: null }]);
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Results', 'Judges');
  await page.getByText('How the cases were chosen').click();
  await page.getByRole('button', { name: 'Undo this round' }).click();
}

test('an audit’s round is undone at once, and can be brought back', async ({ page, openApp }) => {
  await undoAuditsRound(page, openApp, []);
  await expect(page.getByRole('button', { name: 'Start the audit' })).toBeVisible();
  await page.getByRole('button', { name: 'Undo that' }).click();
  await expect(page.getByRole('table', { name: 'Labelling' })).toContainText(/Ann.*0 of 4/);
});

test('an audit’s round is undone only after a question, if a judge’s version would be lost', async ({
  page,
  openApp,
}) => {
  await undoAuditsRound(page, openApp, ['second try']);
  await page.getByRole('button', { name: 'Keep it' }).click();
  await page.getByRole('button', { name: 'Undo this round' }).click();
  await page.getByRole('button', { name: 'Undo it' }).click();
  await expect(page.getByRole('button', { name: 'Start the audit' })).toBeVisible();
});

test('two questions are mapped in the preview, and the second’s gold is edited on the item', async ({
  page,
  openApp,
}) => {
  const study = newStudy();
  study.close();
  await openApp(study.path);
  await goToTab(page, 'Data', 'Import');
  const file = scratchFile(
    'stories.csv',
    'id,text,feelings,felt,causes,why\n1,Mara left.,shame|pride,shame,rota|call,call\n',
  );
  await page.locator('input[type=file]').first().setInputFiles(file);
  await pointAt(page, 'feelings', 'The options');
  await pointAt(page, 'felt', 'The right answer');
  await pointAt(page, 'causes', 'The options for another question');
  await page.locator('[data-path=causes]').click();
  await page.getByLabel('Name of its question').fill('cause');
  await pointAt(page, 'why', 'The right answer for “cause”');
  await expect(page.getByText('1 kept')).toBeVisible();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('Imported 1 item')).toBeVisible();

  await goToTab(page, 'Data', 'Items');
  await expect(page.getByRole('row', { name: 'call gold' })).toBeVisible();
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await page.getByRole('group', { name: 'cause' }).getByLabel('Gold').selectOption({ label: 'rota' });
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: 'rota gold' })).toBeVisible();
  await expect(page.getByRole('row', { name: 'shame gold' })).toBeVisible();
});

test('mistakes are mended with every answer kept, and a dropped copy is merged', async ({ page, openApp }) => {
  test.slow();
  const study = newStudy();
  const lines = [{ speaker: 'Mia', text: 'Take my umbrela.' }];
  const blocks = [
    { kind: 'transcript', heading: 'At the door', lines },
    { kind: 'pair', texts: ['Thanks.', lines] },
  ];
  const { itemIds } = addSet(study, 'doors', [{ blocks, options: ['hepl', 'harm'], gold: 'hepl' }, { gold: 'help' }]);
  for (const [at, label] of ['hepl', 'help'].entries()) addAnswer(study, itemIds[at], addRater(study, 'Ann'), label);
  const copyPath = `${study.path}.theirs`;
  copyStudy(study, copyPath);
  await withStudy(copyPath, (copy) => addAnswer(copy, itemIds[0], addRater(copy, 'Bo'), 'hepl'));
  study.close();
  await openApp(study.path);

  await goToTab(page, 'Data', 'Items');
  await page.getByRole('button', { name: 'Edit', exact: true }).click();
  await page.getByRole('group', { name: 'Text 1' }).getByLabel('Line 1').fill('Take my umbrella.');
  await page.getByLabel('Options, one a line').fill('help\nharm');
  await page.getByLabel('Yes. It keeps its answers').check();
  await page.getByRole('button', { name: 'Save' }).click();
  await expect(page.getByRole('row', { name: 'help gold' })).toContainText('1');
  await page.getByRole('button', { name: 'Retire', exact: true }).click();
  await page.getByLabel('Why').fill('It has no right answer.');
  await page.getByRole('button', { name: 'Retire it' }).click();
  await expect(page.getByText('It has no right answer.')).toBeVisible();
  await page.getByRole('button', { name: 'Bring it back' }).click();
  await expect(page.getByRole('button', { name: 'Retire', exact: true })).toBeVisible();

  await drop(page, 'theirs.jury', readFileSync(copyPath));
  await page.getByRole('button', { name: 'Merge it into this study' }).click();
  await expect(page.getByText('This will add 1 answer, 1 rater.')).toBeVisible();
  await expect(page.getByText('The text of "doors-0" differs between the copies')).toBeVisible();
  await page.getByRole('button', { name: 'Import', exact: true }).click();
  await expect(page.getByText('Imported 1 answer')).toBeVisible();

  await goToTab(page, 'Data', 'Questions');
  await page.getByLabel('Wording of the question').fill('What do they fear?');
  await page.getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByLabel('No. The earlier one is retired with its 3 answers').check();
  await page.getByRole('button', { name: 'Save the wording' }).click();
  await expect(page.getByText('“What do they want?” is retired')).toBeVisible();
  await page.getByText('removing the set').click();
  await page.getByRole('button', { name: 'Retire this set' }).click();
  await page.getByRole('button', { name: 'Retire it' }).click();
  await expect(page.getByText('The set “doors” is retired')).toBeVisible();
});
