import { pseudonymOf } from '../../../shared/nouns/rater.ts';
import { sentences } from '../../../shared/report.ts';
import { describeChangedTerms, type LockedPlan } from '../../../shared/plan/locked-plan.ts';
import { andList, formatCount, plural, quoted, quotedList } from '../../../shared/text.ts';
import { amendmentsSinceLabelling } from '../../store/amendments.ts';
import { protocol } from '../../store/enrolment.ts';
import { excludedIds } from '../../store/exclusions.ts';
import { lockedPlans, modelsOnSet, peopleOnItems } from '../../store/plans.ts';
import { listRaters } from '../../store/raters.ts';
import { hasPilot } from '../../store/rounds.ts';
import { listOrdinarySets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { flagRaters } from '../people/flags.ts';
import { AS_USUAL, countedRounds } from '../results/counting.ts';
import type { planProgress } from '../results/interim.ts';
import { metricOf } from '../results/metrics.ts';
import type { ReportContext } from '../results/report-request.ts';
import { answersUnder } from './lock.ts';

/** How the results are being worked out, whether by the study's settings or by a report's flags. */
export type Analysis = Pick<ReportContext, 'study' | 'rule' | 'margin'> &
  Partial<Pick<ReportContext, 'credit' | 'exposure' | 'withExcluded' | 'withPilot' | 'group'>>;

type Progress = NonNullable<ReturnType<typeof planProgress>>;
type Answers = ReturnType<typeof answersUnder>;

const MOST_NAMED = 20;

function ofLocking(study: Study, plan: LockedPlan, answers: Answers) {
  const plans = lockedPlans.read(study);
  // A ballot or a file may bring answers that were given before the plan.
  const older = answers.filter(({ kind, at }) => kind !== 'pilot' && at < plan.lockedAt).length;
  const before = Math.max(plan.answersBefore, older);
  return [
    ...plans
      .slice(1)
      .map(({ lockedAt, reason, terms }, at) =>
        sentences(
          `The plan was locked again on ${lockedAt.slice(0, 10)}, for this reason: ${quoted(reason ?? '', Infinity)}.`,
          ...describeChangedTerms(plans[at]!.terms, terms),
        ),
      ),
    before > 0 && `The plan was locked after people had given ${plural(before, 'answer')} outside a pilot.`,
  ];
}

function ofAnalysis(analysis: Analysis, { plan: { terms }, sets: active }: Progress) {
  const { study, rule, margin, credit, exposure = null, withExcluded, withPilot, group } = analysis;
  const sets = terms.sets.map((set) =>
    active.some(({ setId }) => setId === set.setId) ? { ...set, metric: metricOf(study, set.setId, credit) } : set,
  );
  return [
    ...describeChangedTerms(terms, { ...terms, sets, rule, margin, limits: protocol.read(study) }),
    withExcluded && excludedIds(study).size > 0 && 'Excluded raters are counted.',
    withPilot && hasPilot(study) && 'Pilot answers are counted.',
    exposure !== null && `Only answers given after ${plural(exposure, 'item')} of the same cluster are counted.`,
    group && `Only those who answered ${quoted(group.answer)} to ${quoted(group.question)} are counted.`,
  ];
}

function ofExclusions(study: Study, { terms }: LockedPlan, answers: Answers) {
  const answerers = new Set(answers.flatMap(({ kind, raterId }) => (kind === 'main' ? raterId : [])));
  const names = new Map(listRaters(study).map((rater) => [rater.id, pseudonymOf(rater)]));
  const { excluded, kept } = Object.groupBy(
    flagRaters(study).filter(
      (rater) =>
        answerers.has(rater.raterId) && rater.excluded !== rater.flags.some(({ kind }) => terms.exclude.includes(kind)),
    ),
    (rater) => (rater.excluded ? 'excluded' : 'kept'),
  );
  const named = (raters: readonly { raterId: number }[]) => andList(raters.map(({ raterId }) => names.get(raterId)!));
  return [
    excluded && `Excluded outside the plan’s rules: ${named(excluded)}.`,
    kept && `Not excluded, though the plan’s rules call for it: ${named(kept)}.`,
  ];
}

function ofSample(study: Study, { plan, sets }: Progress, answers: Answers) {
  const { terms, lockedAt } = plan;
  const isPlanned = (id: number | null) => terms.sets.some(({ setId }) => setId === id);
  const ofSets = sets.flatMap(({ setId, name, items, complete, answered, isIn, withMoreAnswers }) => {
    const rounds = countedRounds(study, AS_USUAL).filter(({ request }) => request.sets.some((s) => s.setId === setId));
    const hasEnded = isIn || (rounds.length > 0 && rounds.every(({ state }) => state === 'closed'));
    const planned = `where the plan has ${formatCount(items)}`;
    return [
      answered > items && `People answered ${plural(answered, 'item')} of ${quoted(name)}, ${planned}.`,
      hasEnded &&
        complete < items &&
        `Collection ended with ${plural(complete, 'item')} of ${quoted(name)} complete, ${planned}.`,
      withMoreAnswers > 0 &&
        `There are more answers than the plan’s ${terms.answersPerItem} on ${plural(withMoreAnswers, 'item')} of ${quoted(name)}.`,
    ];
  });
  const gone = terms.sets.filter(({ setId }) => !sets.some((set) => set.setId === setId)).map(({ name }) => name);
  const unplanned = listOrdinarySets(study)
    .filter(({ id }) => !isPlanned(id) && peopleOnItems(study, id).length > 0)
    .map(({ name }) => name);
  const setAside = answers.filter(({ kind, at }) => kind !== 'main' && at > lockedAt).length;
  const edits = amendmentsSinceLabelling(study).filter(({ setId, at }) => isPlanned(setId) && at >= lockedAt).length;
  return [
    ...ofSets,
    gone.length > 0 && `Planned, but retired or deleted: ${quotedList(gone, MOST_NAMED)}.`,
    unplanned.length > 0 && `Labelled, but not in the plan: ${quotedList(unplanned, MOST_NAMED)}.`,
    setAside > 0 && `Given after the lock, in a pilot or a withdrawn round: ${plural(setAside, 'answer')}.`,
    edits > 0 &&
      `After the lock, ${plural(edits, 'change was', 'changes were')} made to the plan’s sets or their items.`,
  ];
}

function ofModels(study: Study, { plan, sets, interim }: Progress) {
  const planned = new Set(plan.terms.models);
  return sets.flatMap(({ setId, name }) => {
    const present = new Set(modelsOnSet(study, setId));
    const [added, missing] = [[...present.difference(planned)], [...planned.difference(present)]];
    return [
      added.length > 0 && `Compared on ${quoted(name)}, but not in the plan: ${quotedList(added, MOST_NAMED)}.`,
      !interim &&
        missing.length > 0 &&
        `In the plan, but without answers on ${quoted(name)}: ${quotedList(missing, MOST_NAMED)}.`,
    ];
  });
}

/** Each way in which the study, or this analysis of it, is not what the plan says. People go by their pseudonyms. */
export function listDepartures(analysis: Analysis, progress: Progress): { topic: string; text: string }[] {
  const { study } = analysis;
  const answers = answersUnder(study, progress.plan.terms);
  const byTopic = {
    Locking: ofLocking(study, progress.plan, answers),
    Analysis: ofAnalysis(analysis, progress),
    Exclusions: ofExclusions(study, progress.plan, answers),
    Sample: ofSample(study, progress, answers),
    Models: ofModels(study, progress),
  };
  return Object.entries(byTopic).flatMap(([topic, texts]) => texts.flatMap((text) => (text ? { topic, text } : [])));
}
