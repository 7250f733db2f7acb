import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { reportText } from '../../../../main/app/cli/report-text.ts';
import { createDemoStudy } from '../../../../main/app/demo.ts';
import { assembleReport } from '../../../../main/features/sharing/report/report.ts';
import { shareStudy } from '../../../../main/features/sharing/report/sharing.ts';
import { studyRecord } from '../../../../main/features/sharing/report/study-record.ts';
import { saveRemark } from '../../../../main/store/assignments.ts';
import { excludedRaters, setExclusion } from '../../../../main/store/exclusions.ts';
import { countReply, saveRun } from '../../../../main/store/model-runs.ts';
import { linkOf, listRaters, renameRater } from '../../../../main/store/raters.ts';
import { listSets } from '../../../../main/store/sets.ts';
import { insertConsentText, saveConsent } from '../../../../main/store/steps.ts';
import { openStudy } from '../../../../main/store/study-file.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import { TABLE_FORMATS } from '../../../../shared/table-formats.ts';
import { scratchFolder } from '../../../support/folders.ts';
import { jsonl, load, preview, storedAnswers, storedItems } from '../../../support/importing.ts';
import { addAnswer, addRater, addSet, newStudy } from '../../../support/study.ts';

function smallStudy() {
  const study = newStudy();
  const { itemIds } = addSet(
    study,
    'stories',
    Array.from({ length: 4 }, () => ({ gold: 'help' })),
  );
  const votes = { steady: 'help', careful: 'help', contrary: 'harm' };
  const raters = Object.fromEntries(Object.keys(votes).map((name) => [name, addRater(study, name)]));
  for (const itemId of itemIds) {
    for (const [name, label] of Object.entries(votes))
      addAnswer(study, itemId, raters[name], label, { activeMs: 30_000 });
    addAnswer(study, itemId, addRater(study, 'toy-model', 'model'), 'help');
  }
  return { study, raters, itemIds };
}

const recordIn = ([methods], wanted) => methods.blocks.at(-1).blocks.find(({ title }) => title === wanted);

describe('the methods section', () => {
  test('lists what was not recorded, and states it once it is', () => {
    const { study, raters } = smallStudy();
    expect(assembleReport(study).json.methods.missing).toEqual(
      expect.arrayContaining([
        'how the labelled items of stories were chosen',
        'who the raters were, and how they were recruited',
        'the consent of 3 people',
        'pay',
        'the prompts and sampling settings of toy-model',
      ]),
    );

    studyRecord.write(study, { recruitment: 'By a notice.', pay: '15 an hour.', ethics: '' });
    insertConsentText(study, { en: 'I agree.', zh: '' });
    saveConsent(study, raters.steady.id, { version: 1, language: 'en', at: '2026-01-01T00:00:00Z' });
    const { missing, topics } = assembleReport(study).json.methods;
    expect(missing).toContain('the consent of 2 people');
    expect(missing).not.toContain('pay');
    const text = topics.map((topic) => topic.text).join(' ');
    for (const fact of ['By a notice.', '1 person agreed to version 1', '6 min in all, and a mean of 30 s'])
      expect(text).toContain(fact);
  });

  test('quotes a run’s prompt, and calls it the same as people’s only if it leaves nothing out', () => {
    const sameness = (prompt) => {
      const { study } = smallStudy();
      const task = { kind: 'answer', setId: listSets(study)[0].id, prompt };
      const server = { model: 'toy-model', baseUrl: 'http://127.0.0.1/v1' };
      countReply(study, saveRun(study, 'toy-model', { server, task }).id, { prompt: 1, completion: 1 });
      const { json, sections } = assembleReport(study);
      expect(recordIn(sections, 'The prompts').rows).toEqual([['1', prompt]]);
      return json.methods.topics.find(({ title }) => title === 'Same items and conditions').text;
    };
    expect(sameness(DEFAULT_TEMPLATE)).toContain('every model was run on the text, question and options');
    const free = sameness('{{instructions}} {{text}} {{question}} {{abstain}}');
    expect(free).toContain('the prompt of toy-model does not take the options');
    expect(free).not.toContain('every model');
  });

  test('gives the figures with and without an excluded rater, and names nobody', () => {
    const { study, raters } = smallStudy();
    setExclusion(study, raters.contrary.id, 'Failed the checks');
    const { sections } = assembleReport(study);
    const effect = recordIn(sections, 'The effect of the exclusions');
    const [, , without, withThem] = effect.rows.find(([, figure]) => figure === 'Average person, accuracy');
    expect([without.content.value, withThem.content.value]).toEqual([100, expect.closeTo(200 / 3)]);
    expect(reportText(sections)).toContain('Rater 003');
    expect(reportText(assembleReport(study, { withExcluded: true }).sections)).not.toMatch(/steady|careful|contrary/);
  });
});

test('a rater who was excluded is still so once the study’s export is imported into another', async () => {
  const { study, raters } = smallStudy();
  setExclusion(study, raters.contrary.id, 'Failed the checks');
  const other = newStudy();
  await load(other, { 'items.jsonl': jsonl(storedItems(study)), 'answers.jsonl': jsonl(storedAnswers(study)) });
  expect(excludedRaters(other).map(({ name }) => name)).toEqual(['contrary']);

  setExclusion(other, excludedRaters(other)[0].id, null);
  const again = { 'answers.jsonl': jsonl(storedAnswers(study)) };
  expect((await preview(other, again)).files[0].warnings).toEqual([expect.stringContaining('still counts')]);
  await load(other, again);
  expect(excludedRaters(other)).toEqual([]);
});

describe('a shareable copy', () => {
  test('holds no name, note or link, and says where a name stands in the study’s own text', () => {
    const { study, raters, itemIds } = smallStudy();
    saveRemark(study, raters.steady.id, itemIds[0], { note: 'a private note', flagged: true });
    const link = linkOf(study, raters.careful.id);
    const copy = join(scratchFolder(), 'shared.jury');
    expect(shareStudy(study, copy)).toEqual([]);
    for (const secret of [...Object.keys(raters), 'a private note', link])
      expect(readFileSync(copy, 'latin1')).not.toContain(secret);

    addSet(study, 'more', [{ blocks: [{ kind: 'prose', text: 'Written by steady.' }] }]);
    expect(shareStudy(study, join(scratchFolder(), 'again.jury'))).toEqual([expect.stringContaining('tables item')]);
  });

  test('holds no file’s name, even where the file had a change of mind', async () => {
    const study = newStudy();
    const line = (answer, _timestamp) => ({
      text: 'Story',
      label: 'KIND',
      _input_hash: 1,
      _task_hash: 1,
      answer,
      _timestamp,
    });
    await load(
      study,
      {
        'from-winifred.jsonl': jsonl(
          [line('accept', 100), line('reject', 200)].map((each) => ({ ...each, _annotator_id: 'w' })),
        ),
      },
      { set: 'stories' },
    );
    const copy = join(scratchFolder(), 'shared.jury');
    shareStudy(study, copy);
    expect(readFileSync(copy, 'latin1').includes('winifred')).toBe(false);
  });

  test('gives the same numbers in every part of the report', async () => {
    const [path, copy] = ['demo.jury', 'shared.jury'].map((name) => join(scratchFolder(), name));
    await createDemoStudy(path);
    const study = openStudy(path);
    // The demo's raters stand in for people here, under names that sort the other way from their pseudonyms.
    study.sql("UPDATE rater SET kind = 'human' WHERE kind = 'simulated'").run();
    study.sql("UPDATE seat SET kind = 'human' WHERE kind = 'simulated'").run();
    for (const { id, kind } of listRaters(study)) if (kind === 'human') renameRater(study, id, `person ${900 - id}`);
    shareStudy(study, copy);
    const [original, shared] = [study, openStudy(copy)].map((each) =>
      reportText(assembleReport(each, { facets: [] }).sections),
    );
    expect(original).toContain('Human majority');
    expect(shared).toBe(original);
    // The demo is the one study with every kind of result, and each must say whom its intervals hold fixed.
    const text = original.replace(/\s+/g, ' ');
    for (const said of [
      'Benchmarks’ own results. Their metrics',
      'Its intervals cover new tasks for these same players',
      'They hold the raters fixed, and one of no width is not certainty',
      'These gaps show what the correction changes, and are no verdicts',
      'Where a set has a draw, its scores are weighted back to it',
    ])
      expect(text).toContain(said);
  });
});

test('a table keeps users’ text as text in CSV, Markdown and LaTeX', () => {
  const table = { title: '50% & up', header: ['Who', 'Gap'], rows: [['=a|b_c <i>', '−1.5']] };
  const [csv, markdown, latex] = TABLE_FORMATS.map(({ write }) => write(table));
  expect(csv).toContain(`"'=a|b_c <i>","-1.5"`);
  expect(markdown).toBe('| Who | Gap |\n| --- | ---: |\n| =a\\|b\\_c \\<i\\> | −1.5 |\n');
  expect(latex).toContain('\\caption{50\\% \\& up}');
  expect(latex).toContain('=a\\textbar{}b\\_c \\textless{}i\\textgreater{} & $-$1.5 \\\\');
});
