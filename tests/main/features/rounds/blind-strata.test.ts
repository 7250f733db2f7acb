import { expect, test } from 'vitest';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { handOut } from '../../../../main/features/sharing/export/hand-out.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { listRaters } from '../../../../main/store/raters.ts';
import { HandoutKind, HandoutRequest } from '../../../../shared/export-kinds.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { raterAt } from '../../../support/panel.ts';
import { assignmentsOf, studyWithRounds } from '../../../support/rounds.ts';

test('no card, packet or file for another tool holds a stratum or a chance of being drawn', () => {
  const items = Array.from({ length: 20 }, (_, at) => ({
    gold: at < 4 ? 'help' : 'harm',
    facets: { topic: 'HIDDEN' },
  }));
  const { study, draw } = studyWithRounds(items);
  draw(4, ['Ann'], { balanceBy: ['gold', 'topic'] });
  const secrets = /HIDDEN|stratum|inclusion|0\.125/;
  // Either column tells the two golds apart.
  const own = assignmentsOf(study);
  expect(own[0].stratum).toContain('HIDDEN');
  expect(new Set(own.map(({ inclusion }) => inclusion))).toEqual(new Set([2 / 4, 2 / 16]));

  const [ann] = listRaters(study);
  const sent = [
    readIssue(study, issuePackets(study, ann)[0]).packet,
    raterAt(study, ann).answerAll(() => 'help'),
    ...HandoutKind.options.map((kind) => handOut(study, HandoutRequest.parse({ kind, model: 'm' }), ignoreProgress)),
  ];
  for (const each of sent.map((value) => JSON.stringify(value))) {
    expect(each).toContain('Story');
    expect(each).not.toMatch(secrets);
  }
});
