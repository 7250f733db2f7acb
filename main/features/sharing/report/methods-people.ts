import { pseudonymOf, type Rater } from '../../../../shared/nouns/rater.ts';
import { isBlank } from '../../../../shared/people/language.ts';
import { sum, sumOf } from '../../../../shared/sums.ts';
import { andList, formatCount, formatDuration, plural } from '../../../../shared/text.ts';
import { protocol } from '../../../store/enrolment.ts';
import { excludedRaters } from '../../../store/exclusions.ts';
import { listActivity } from '../../../store/oversight.ts';
import { listParticipants } from '../../../store/participants.ts';
import { countBySource, listContributors, peoplesAnswers } from '../../../store/provenance.ts';
import { listRaters } from '../../../store/raters.ts';
import { listGradedAnswers } from '../../../store/screening-answers.ts';
import { listSets } from '../../../store/sets.ts';
import { consentsOf, listConsentTexts, stepsFinishedBy } from '../../../store/steps.ts';
import type { Study } from '../../../store/study.ts';
import { qualificationOf } from '../../labelling/admission.ts';
import { flagRaters } from '../../people/flags.ts';
import { inCountedRounds } from '../../results/counting.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { exclusionEffect } from './exclusion-effect.ts';
import { type Topic, when } from './methods-topic.ts';
import { studyRecord } from './study-record.ts';

const WAYS = {
  desk: 'given at the owner’s computer',
  room: 'by a personal link',
  packet: 'by packet',
  import: 'imported from files',
  run: 'by a run',
  simulation: 'by simulation',
  settled: 'settled by the owner',
};

const stated = (text: string) => when(text, `The owner states: ${text}`);

function raters(context: ReportContext, people: readonly Rater[], unnamed: boolean, simulated: number): Topic {
  const { study } = context;
  const { recruitment } = studyRecord.read(study);
  const given = peoplesAnswers(study);
  const counted = inCountedRounds(study, given, context);
  const leftOut = sumOf(given, ({ answers }) => answers) - sumOf(counted, ({ answers }) => answers);
  const whose = (tallies: typeof given) => new Set(tallies.map(({ raterId }) => raterId));
  const onlyThere = whose(given).difference(whose(counted)).size;
  const ways = countBySource(counted).map(({ source, answers }) => `${formatCount(answers)} ${WAYS[source]}`);
  const joined = [...Map.groupBy(listParticipants(study), ({ raterId }) => raterId).values()];
  const finishers = joined.filter((rounds) => rounds.some(({ state }) => state === 'finished')).length;
  const asked = protocol.read(study).questionnaire.map(({ prompt }) => `“${prompt}”`);
  return {
    title: 'Raters and recruitment',
    facts: [
      ...when(people.length, `${plural(people.length, 'person', 'people')} took part${unnamed ? ' by name' : ''}.`),
      ...when(unnamed, 'Labels were imported without their raters’ names, so how many people gave them is not known.'),
      ...when(people.length === 0 && !unnamed, 'No person took part.'),
      ...when(
        joined.length > 0,
        `${plural(joined.length, 'person', 'people')} came by an open link and took a share of the items in order of arrival; ${formatCount(finishers)} finished it. Items left undone were offered to later arrivals, and answers already given were kept.`,
      ),
      ...when(ways.length > 0, `Their answers: ${andList(ways)}.`),
      ...when(
        leftOut,
        `The results leave out ${plural(leftOut, ways.length > 0 ? 'further answer' : 'answer')}, of a pilot or a withdrawn round${onlyThere > 0 ? `; ${formatCount(onlyThere)} of the people gave no other` : ''}.`,
      ),
      ...when(
        simulated > 0,
        `The study has ${plural(simulated, 'simulated rater')}. They are not people, and enter no human figure.`,
      ),
      ...stated(recruitment),
      ...when(people.length > 0 && asked.length > 0, `A background questionnaire asked ${andList(asked)}.`),
    ],
    missing: when((people.length > 0 || unnamed) && !recruitment, 'who the raters were, and how they were recruited'),
  };
}

function consent(study: Study, people: readonly Rater[], unnamed: boolean): Topic {
  const { ethics } = studyRecord.read(study);
  const versionsOf = people.map(({ id }) => consentsOf(study, id).map(({ version }) => version));
  const without = versionsOf.filter(({ length }) => length === 0).length;
  const facts = listConsentTexts(study)
    .toReversed()
    .flatMap(({ version, en, zh }) => {
      const agreed = versionsOf.filter((versions) => versions.includes(version)).length;
      return when(
        agreed > 0,
        `${plural(agreed, 'person', 'people')} agreed to version ${version} of the consent text: “${en || zh}”`,
      );
    });
  return {
    title: 'Consent',
    facts: [...facts, ...stated(ethics)],
    missing: [
      ...when(without > 0, `the consent of ${plural(without, 'person', 'people')}`),
      ...when(unnamed, 'the consent of the unnamed raters'),
      ...when(!ethics, 'ethics approval'),
    ],
  };
}

type Activity = ReturnType<typeof listActivity>;

function training(study: Study, people: readonly Rater[], activity: Activity): Topic {
  const { instructions, passMark } = protocol.read(study);
  const finished = (step: string) =>
    people.filter(({ id }) => stepsFinishedBy(study, id).some((each) => each.step === step)).length;
  const tested = activity
    .filter(({ kind }) => kind === 'human')
    .map(({ id }) => qualificationOf(study, id))
    .filter(({ grades }) => grades.length > 0);
  const checks = listGradedAnswers(study).filter(
    ({ stage, raterId }) => stage === 'work' && people.some(({ id }) => id === raterId),
  );
  const facts = [
    ...when(
      !isBlank(instructions) && finished('instructions') > 0,
      `${plural(finished('instructions'), 'person', 'people')} read the study’s instructions first.`,
    ),
    ...when(
      finished('practice') > 0,
      `${plural(finished('practice'), 'person', 'people')} did practice items with feedback.`,
    ),
    ...when(
      tested.length > 0,
      `Of ${formatCount(tested.length)} who took the qualification (pass mark ${Math.round(100 * passMark)}%, two attempts), ${formatCount(tested.filter(({ status }) => status === 'passed').length)} passed.`,
    ),
    ...when(
      checks.length > 0,
      `They got ${formatCount(checks.filter(({ correct }) => correct).length)} of ${plural(checks.length, 'attention check')} right. No such item enters a result.`,
    ),
  ];
  const told = listSets(study).flatMap(({ name, instructions: text }) =>
    when(text, `The instructions of ${name} now read: “${text}”`),
  );
  return {
    title: 'Training',
    facts: [...facts, ...told],
    missing: when(facts.length === 0, 'any training, qualification or attention check'),
  };
}

function payAndTime(study: Study, activity: Activity): Topic {
  const { pay } = studyRecord.read(study);
  const timed = activity.filter(({ kind, timedItems }) => kind === 'human' && timedItems > 0);
  const [items, seconds] = [
    sum(timed.map(({ timedItems }) => timedItems)),
    sum(timed.map(({ activeMs }) => activeMs)) / 1000,
  ];
  const time = `Active time was recorded for ${plural(timed.length, 'person', 'people')}: ${formatDuration(seconds)} in all, and a mean of ${formatDuration(seconds / items)} an item.`;
  return {
    title: 'Pay and time',
    facts: [...stated(pay), ...when(items > 0, time)],
    missing: [...when(!pay, 'pay'), ...when(items === 0, 'the time that people took')],
  };
}

function exclusions(context: ReportContext): Topic {
  const excluded = excludedRaters(context.study);
  const kept = flagRaters(context.study).filter(
    ({ raterId, flags }) => flags.length > 0 && !excluded.some(({ id }) => id === raterId),
  );
  const flagged = when(
    kept.length,
    `Flagged for speed, position or failed checks, and kept: ${plural(kept.length, 'rater')}.`,
  );
  if (excluded.length === 0) return { title: 'Exclusions', facts: ['No rater is excluded.', ...flagged] };
  const who = andList(excluded.map((rater) => `${pseudonymOf(rater)} (${rater.reason})`));
  const counted = context.withExcluded
    ? 'On request, this report counts them all the same.'
    : 'Their answers and games are left out of this report.';
  return {
    title: 'Exclusions',
    facts: [`The owner excluded ${who}. ${counted}`, ...flagged],
    tables: exclusionEffect(context),
  };
}

export function peopleTopics(context: ReportContext): Topic[] {
  const { study } = context;
  const [contributors, activity] = [listContributors(study), listActivity(study)];
  // An unnamed rater is a place in a list of labels, and may be anyone on each item.
  const unnamedIds = new Set(listRaters(study).flatMap(({ id, unnamed }) => (unnamed ? [id] : [])));
  const humans = contributors.filter(({ kind }) => kind === 'human');
  const people = humans.filter(({ id }) => !unnamedIds.has(id));
  const hasUnnamed = people.length < humans.length;
  return [
    raters(context, people, hasUnnamed, contributors.filter(({ kind }) => kind === 'simulated').length),
    ...(humans.length > 0
      ? [consent(study, people, hasUnnamed), training(study, people, activity), payAndTime(study, activity)]
      : []),
    exclusions(context),
  ];
}
