import { loadLabelTable } from '../../main/store/label-tables.ts';
import { deskRater } from '../../main/store/settings.ts';
import { withStudy } from '../../main/store/study-file.ts';
import { addRater, addSet, assign, newStudy } from '../support/study.ts';
import { expect, test } from './fixtures.ts';

function seatedStudy(fields = {}) {
  const study = newStudy();
  const { setId, itemIds } = addSet(study, 'stories', [{}, {}, {}], fields);
  const rater = addRater(study, 'r1');
  assign(study, [rater], itemIds);
  deskRater.write(study, rater.id);
  study.close();
  return { path: study.path, setId, itemIds };
}

const heading = (page) => page.getByRole('heading', { level: 1 });

test('a rater who is cut off by a kill resumes in place, with nothing lost', async ({ page, openApp }) => {
  const { path, setId } = seatedStudy();
  const first = await openApp(path);
  await page.getByRole('button', { name: 'harm' }).click();
  await expect(heading(page)).toHaveText('Item 2 of 3');
  await first.stop('SIGKILL');

  await page.keyboard.press('1');
  await expect(page.getByRole('alert')).toContainText('cannot be reached');
  await expect(heading(page)).toHaveText('Item 2 of 3');

  await openApp(path);
  await expect(heading(page)).toHaveText('Item 2 of 3');
  const table = await withStudy(path, (study) => loadLabelTable(study, { setId, question: 'answer', option: null }));
  expect([...table.code]).toEqual([1]);
});
