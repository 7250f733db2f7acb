import { asksPair } from '../../../shared/nouns/pair.ts';
import { type ItemSet, lacksOptions } from '../../../shared/nouns/set.ts';
import type { StudyJob } from '../../../shared/nouns/study-job.ts';
import { sumOf } from '../../../shared/sums.ts';
import { listAudits, openAssignments } from '../../store/audits.ts';
import { countUnclaimed, listJoinLinks } from '../../store/participants.ts';
import { lockedPlans } from '../../store/plans.ts';
import { listPeople } from '../../store/raters.ts';
import { listRounds } from '../../store/rounds.ts';
import { listSets } from '../../store/sets.ts';
import { chosenJob } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { checkContents, countItems, hasGold, summariseItems, summarisePlay } from '../../store/summaries.ts';
import { gamesWithTasks } from '../../store/tasks.ts';
import { shadowingOnOffer } from '../playing/offered-tasks.ts';
import { barOn } from '../rounds/shortfalls.ts';

export const describeContents = (study: Study) => ({
  ...checkContents(study),
  job: chosenJob.read(study),
  sets: listSets(study),
  games: gamesWithTasks(study),
});

/** Whether raters would be shown no question, no options, or options that were only gathered from the labels seen so far. */
export function needsLook({ optionsOpen, questions, instructions }: ItemSet, own: ReturnType<typeof summariseItems>) {
  return (
    lacksOptions({ questions }, own) ||
    own.byQuestion.some(
      ({ withOwnOptions, withOwnPrompt }, at) =>
        (optionsOpen && !questions.every(asksPair) && withOwnOptions < own.items) ||
        (!questions[at]!.prompt && withOwnPrompt < own.items && !instructions),
    )
  );
}

/** How many assigned items are done: in the main rounds and the pilots on ordinary sets, and in those that audits drew. */
export function countWork(study: Study) {
  const apart = new Set(listSets(study).flatMap(({ id, origin }) => (origin === null ? [] : [id])));
  const [rounds, audits] = [listRounds(study), listAudits(study)];
  const count = (some: typeof rounds) => ({
    done: sumOf(some, ({ done }) => done),
    total: sumOf(some, ({ total }) => total),
  });
  const ofAudits = rounds.filter(({ id }) => audits.some(({ sample }) => sample?.roundId === id));
  const ordinary = rounds.filter(({ request }) => !request.sets.some(({ setId }) => apart.has(setId)));
  const { main = [], pilot, withdrawn } = Object.groupBy(ordinary, ({ kind }) => kind);
  return {
    work: count(main),
    pilot: pilot ? count(pilot) : null,
    /** Whether the study has rounds, and none that counts. */
    awaitsMainRound: main.length === 0 && (pilot ?? withdrawn) !== undefined,
    audits: { count: audits.length, ...count(ofAudits) },
  };
}

/** What is being worked on says more than what was merely imported. */
function suggestJob(study: Study, contents: ReturnType<typeof describeContents>, hasWork: boolean): StudyJob {
  if (contents.hasAudits && !hasWork) return 'audit';
  if (contents.games.length > 0 && !hasWork && !contents.hasLabels) return 'play';
  if (contents.hasModelAnswers || contents.sets.length === 0) return 'baseline';
  return hasGold(study) ? 'baseline' : 'agreement';
}

/** What Home's steps are worked out from. Every screen asks for it, so it reads no answers. */
export function describeStanding(study: Study) {
  const contents = describeContents(study);
  const { work, audits, ...ofRounds } = countWork(study);
  const sets = contents.sets.filter(({ origin }) => origin === null);
  const people = listPeople(study);
  const mayWork = new Set(people.flatMap(({ id }) => (barOn(study, id) ? [] : [id])));
  const hasBegun = contents.hasRounds || contents.hasLabels;
  return {
    ...contents,
    job: contents.job ?? suggestJob(study, contents, work.total > 0),
    items: { count: sumOf(sets, ({ id }) => countItems(study, id)), sets: sets.length },
    setsToCheck: sets.filter((set) => !hasBegun && needsLook(set, summariseItems(study, set))),
    people: people.length,
    /** Whether anyone who may still work has an item to do, or a join link has some to give. */
    isWorkOpen:
      openAssignments(study).some(({ raterId }) => mayWork.has(raterId)) ||
      listJoinLinks(study).some(({ roundId }) => countUnclaimed(study, roundId) > 0),
    work,
    ...ofRounds,
    hasPlan: lockedPlans.read(study).length > 0,
    audits,
    play: summarisePlay(study),
    shadowingOnOffer: shadowingOnOffer(study),
  };
}
