import { addSet, newStudy } from '../support/study.ts';
import { expect, goToScreen, test } from './fixtures.ts';

test('unsaved instructions and consent outlast a visit to another screen', async ({ page, openApp }) => {
  const study = newStudy();
  addSet(study, 'stories', [{}]);
  study.close();
  await openApp(study.path);
  const fields = [
    ['Questions', page.getByRole('textbox', { name: 'Instructions', exact: true })],
    ['Protocol', page.getByLabel('Consent text in English')],
  ];
  for (const [screen, field] of fields) {
    await goToScreen(page, screen);
    await field.fill(`Typed under ${screen}`);
  }
  for (const [screen, field] of fields) {
    await goToScreen(page, screen);
    await expect(field).toHaveValue(`Typed under ${screen}`);
    await expect(page.getByText('Not saved yet')).toBeVisible();
    await page.getByRole('button', { name: 'Save', exact: true }).click();
    await expect(page.getByText('Saved', { exact: true })).toBeVisible();
  }
  await goToScreen(page, 'Questions');
  await expect(fields[0][1]).toHaveValue('Typed under Questions');
  await expect(page.getByText('Not saved yet')).toBeHidden();
});
