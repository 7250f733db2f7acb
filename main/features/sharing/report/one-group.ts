import { UserError } from '../../../../shared/errors.ts';
import { type RaterGroup, SMALL_GROUPS } from '../../../../shared/people/groups.ts';
import { cautions, type ReportPart } from '../../../../shared/report.ts';
import { plural, quoted, quotedList } from '../../../../shared/text.ts';
import { listContributors } from '../../../store/provenance.ts';
import type { Study } from '../../../store/study.ts';
import { type Counting, uncountedRaters } from '../../results/counting.ts';
import { groupFinder } from '../../results/groups.ts';
import { type DescribedQuestion, describeQuestions } from '../../results/scope.ts';

const groupAmong = (groupings: DescribedQuestion['groupings'], { question, answer }: RaterGroup) =>
  groupings.find((each) => each.question === question)?.groups.find((each) => each.answer === answer);

/** For a report on one group: the questions on which it names nobody, and the part that says whom it counts. */
export function oneGroupReport(study: Study, group: RaterGroup, { withExcluded, withPilot }: Counting) {
  const uncounted = uncountedRaters(study, { withExcluded });
  const counted = listContributors(study).filter(({ id }) => !uncounted.has(id));
  const members = groupAmong(groupFinder(study)(counted), group);
  const who = `answered ${quoted(group.answer)} to ${quoted(group.question)}`;
  if (!members) throw new UserError('bad-input', `Nobody whose work is counted ${who}.`);
  if (!members.isShareable) throw new UserError('bad-input', `Those who ${who} cannot be reported on. ${SMALL_GROUPS}`);

  const withheld = describeQuestions(study, { withExcluded, withPilot })
    .filter(({ groupings }) => groupAmong(groupings, group)?.isShareable === false)
    .map(({ title }) => title);
  const blocks = cautions(
    `Every figure counts only the ${plural(members.people, 'person', 'people')} who ${who}. What the methods say of recruitment, consent, training and pay is of the whole study.`,
    withheld.length > 0 && `${quotedList(withheld, 30)} had to be left out. ${SMALL_GROUPS}`,
  );
  const part: ReportPart = { json: { group }, sections: [{ title: 'Who is counted', place: 'Methods', blocks }] };
  const questions = describeQuestions(study, { withExcluded, withPilot, group }).filter(
    ({ title }) => !withheld.includes(title),
  );
  return { part, questions };
}
