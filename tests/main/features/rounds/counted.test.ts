import { expect, onTestFinished, test } from 'vitest';
import { adoptLabels } from '../../../../main/features/audits/draw.ts';
import { openAudit } from '../../../../main/features/audits/open.ts';
import { listSources } from '../../../../main/features/audits/sources.ts';
import { iterateAnswers } from '../../../../main/store/answers.ts';
import { openAssignments } from '../../../../main/store/audits.ts';
import { studyWithRounds } from '../../../support/rounds.ts';
import { addAnswer, addRater } from '../../../support/study.ts';

function studyOf(items) {
  const made = studyWithRounds(items);
  const { study } = made;
  onTestFinished(() => study.close());
  function answerOpen(fields) {
    const answered = new Set(Array.from(iterateAnswers(study), ({ raterId }) => raterId));
    const open = openAssignments(study).filter(({ raterId }) => !answered.has(raterId));
    study.write(() =>
      open.forEach(({ itemId, raterId }) => addAnswer(study, itemId, { id: raterId, kind: 'human' }, 'help', fields)),
    );
  }
  return { ...made, answerOpen };
}

test('the methods count a pilot’s answers and people apart, and do not say what only they were told', () => {
  const { draw, answerOpen, methods, report } = studyOf(Array.from({ length: 20 }, () => ({ gold: 'help' })));
  draw(4, ['Ann', 'Bo'], { pilot: true });
  answerOpen({ source: 'desk', toldCredit: 0.25 });
  draw(10, ['Cy', 'Di', 'Ed']);
  answerOpen({ source: 'desk', toldCredit: 0.75 });
  expect(methods()).toMatch(
    /Their answers: 30 given .* leave out 8 further answers, of a pilot or a withdrawn round; 2 of the people gave no other/,
  );
  expect(report().sets[0].toldD).toEqual([0.75]);
  expect(methods({ withPilot: true })).toContain('Their answers: 38 given');
  expect(methods({ withPilot: true })).not.toContain('further answers');
  expect(report({ withPilot: true }).sets[0].toldD).toEqual([0.25, 0.75]);
});

test('an audit of labels from two balanced rounds is weighted back to the set', () => {
  const { study, itemIds, draw, answerOpen } = studyOf(
    Array.from({ length: 50 }, (_, at) => ({ gold: at < 40 ? 'help' : 'harm' })),
  );
  const judge = addRater(study, 'judge', 'model');
  study.write(() => itemIds.forEach((itemId, at) => addAnswer(study, itemId, judge, at < 40 ? 'help' : 'harm')));
  for (const seed of [1, 2]) draw(6, ['Ann'], { balanceBy: ['gold'], seed });
  answerOpen();
  const open = openAudit(
    study,
    adoptLabels(study, { source: listSources(study).at(-1).id, judge: 'judge', epsilon: 0.2, seed: 1 }),
  );
  // Six of the forty were drawn, and six of the ten.
  const weights = open.sheetOf(open.dimensionNamed(null)).rows.map(({ weight }) => weight);
  expect(weights.toSorted((a, b) => a - b)).toEqual(
    [10, 40].flatMap((size) => Array(6).fill(expect.closeTo(size / 6))),
  );
});
