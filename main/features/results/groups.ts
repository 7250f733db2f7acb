import { UserError } from '../../../shared/errors.ts';
import type { Rater } from '../../../shared/nouns/rater.ts';
import { type RaterGroup, shareableGroups } from '../../../shared/people/groups.ts';
import { findName, quoted, quotedList } from '../../../shared/text.ts';
import { protocol } from '../../store/enrolment.ts';
import { backgroundAnswers } from '../../store/screening-answers.ts';
import type { Study } from '../../store/study.ts';

/** An answer in writing may say who someone is, so only a question with options makes groups. */
const groupingQuestions = (study: Study) =>
  protocol.read(study).questionnaire.filter(({ options }) => options.length > 0);

/** Returns how each question of the questionnaire divides some raters, and which of its groups a report may show. */
export function groupFinder(study: Study) {
  const asked = groupingQuestions(study).map((each) => ({ ...each, answers: backgroundAnswers(study, each.prompt) }));
  return (raters: readonly Rater[]) => {
    const people = raters.filter(({ kind }) => kind === 'human');
    return asked.flatMap(({ prompt, options, answers }) => {
      const groups = options
        .map((answer) => ({ answer, people: people.filter(({ id }) => answers.get(id) === answer).length }))
        .filter((group) => group.people > 0);
      if (groups.length === 0) return [];
      const shareable = shareableGroups(groups, people.length);
      return { question: prompt, groups: groups.map((each) => ({ ...each, isShareable: shareable.includes(each) })) };
    });
  };
}

function nameAmong(study: Study, wanted: string, known: readonly string[], what: string): string {
  const found = findName(wanted, known);
  if (found !== undefined) return found;
  const choices =
    known.length > 0
      ? `It has ${quotedList(known, 30)}.`
      : 'Groups come from the questions with options in the raters’ questionnaire, and it has none.';
  throw new UserError('bad-input', `${study.path} has no ${what} ${quoted(wanted)}. ${choices}`);
}

export const listGroupings = (study: Study): string[] => groupingQuestions(study).map(({ prompt }) => prompt);

export const groupingNamed = (study: Study, wanted: string): string =>
  nameAmong(study, wanted, listGroupings(study), 'background question');

/** From `QUESTION=ANSWER`, either of which may hold an equals sign of its own. */
export function groupNamed(study: Study, wanted: string): RaterGroup {
  const groups = new Map<string, RaterGroup>(
    groupingQuestions(study).flatMap(({ prompt, options }) =>
      options.map((answer) => [`${prompt}=${answer}`, { question: prompt, answer }]),
    ),
  );
  return groups.get(nameAmong(study, wanted, [...groups.keys()], 'group of raters'))!;
}
