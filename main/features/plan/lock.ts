import { z } from 'zod';
import manifest from '../../../package.json' with { type: 'json' };
import { MajorityRule } from '../../../shared/analysis/majority.ts';
import { UserError } from '../../../shared/errors.ts';
import { RaterName } from '../../../shared/nouns/rater.ts';
import { describeTerms, ExclusionRule, type LockedPlan, PlanTerms } from '../../../shared/plan/locked-plan.ts';
import { sumOf } from '../../../shared/sums.ts';
import { compareNaturally, formatCount, oneLine, plural, quoted } from '../../../shared/text.ts';
import { sha256 } from '../../store/digest.ts';
import { protocol } from '../../store/enrolment.ts';
import { logChange } from '../../store/owner-log.ts';
import { lockedPlans, modelsOnSet, peopleOnItems } from '../../store/plans.ts';
import { listRaters } from '../../store/raters.ts';
import { listDealings, listRounds } from '../../store/rounds.ts';
import { getSet, listOrdinarySets, listSets } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { countItems } from '../../store/summaries.ts';
import { saveMajorityRule } from '../labelling/turns.ts';
import { AS_USUAL, countedRounds, sampleOfSet } from '../results/counting.ts';
import { metricOf } from '../results/metrics.ts';
import { majorityRule, Margin, verdictMargin } from '../results/settings.ts';
import { itemsLeftToDraw } from '../rounds/draw-round.ts';

export const USUAL_ANSWERS = 3;
const USUAL_EXCLUSIONS = ['failed-checks', 'failed-qualification'] as const;

/** What is not given is taken from the plan in force, else from the study as it stands. */
export const PlanRequest = z
  .object({
    sets: z.array(z.object({ setId: z.int(), items: z.int().min(1).optional() })).min(1, 'A plan needs some items.'),
    answersPerItem: z.int().min(1).max(1000),
    rule: MajorityRule,
    margin: Margin,
    exclude: z.array(ExclusionRule),
    models: z.array(RaterName).max(1000),
    note: z.string().trim().max(20_000),
  })
  .partial();
export type PlanRequest = z.infer<typeof PlanRequest>;

export const digestOf = ({ document }: LockedPlan): string => sha256(document);

/** The sets that the main rounds drew from or, before there are any, every ordinary set. */
function usualSets(study: Study): { setId: number; items?: number }[] {
  const all = listOrdinarySets(study).map(({ id }) => ({ setId: id }));
  const drawn = all.filter(({ setId }) => sampleOfSet(study, setId));
  return drawn.length > 0 ? drawn : all;
}

/** As many as a main round for the study's people could take: without those of a pilot, unless others can label them. */
function drawableItems(study: Study, setId: number): number {
  const raterIds = listRaters(study).flatMap(({ id, kind }) => (kind === 'human' ? id : []));
  const left = itemsLeftToDraw(study, setId, { raterIds, answersPerItem: USUAL_ANSWERS, relaxFamilies: false });
  return left || countItems(study, setId);
}

/** The terms that would be locked. */
export function draftPlan(study: Study, request: PlanRequest): PlanTerms {
  const earlier = lockedPlans.read(study).at(-1)?.terms;
  const kept = earlier?.sets.filter(({ setId }) => listSets(study).some(({ id }) => id === setId)) ?? [];
  const sets = (request.sets ?? (kept.length > 0 ? kept : usualSets(study))).map(({ setId, items: asked }) => {
    const [{ name }, size] = [getSet(study, setId), countItems(study, setId, { withRetired: true })];
    const planned = kept.find((each) => each.setId === setId)?.items;
    const items = asked ?? planned ?? sampleOfSet(study, setId)?.drawn.size ?? drawableItems(study, setId);
    if (items > size)
      throw new UserError('bad-input', `${quoted(name)} has ${plural(size, 'item')}, not ${formatCount(items)}.`);
    return { setId, name, items, metric: metricOf(study, setId) };
  });
  if (sumOf(sets, ({ items }) => items) === 0)
    throw new UserError('bad-input', `${study.path} has no items to plan for. Import some first.`);
  const round = countedRounds(study, AS_USUAL).findLast(({ request: drawn }) =>
    drawn.sets.some(({ setId }) => sets.some((set) => set.setId === setId)),
  );
  const models = request.models ?? earlier?.models ?? sets.flatMap(({ setId }) => modelsOnSet(study, setId));
  const exclude: readonly string[] = request.exclude ?? earlier?.exclude ?? USUAL_EXCLUSIONS;
  return PlanTerms.parse({
    sets,
    answersPerItem: request.answersPerItem ?? earlier?.answersPerItem ?? round?.request.answersPerItem ?? USUAL_ANSWERS,
    rule: request.rule ?? majorityRule.read(study),
    margin: request.margin ?? verdictMargin.read(study),
    exclude: ExclusionRule.options.filter((rule) => exclude.includes(rule)),
    limits: protocol.read(study),
    models: [...new Set(models)].sort(compareNaturally),
    note: request.note ?? earlier?.note ?? '',
  });
}

/** People's answers on a plan's sets, each with the kind of round that asked for it. One that none asked for counts as a main one. */
export function answersUnder(study: Study, { sets }: PlanTerms) {
  const [dealings, kinds] = [listDealings(study), new Map(listRounds(study).map(({ id, kind }) => [id, kind]))];
  return sets
    .flatMap(({ setId }) => peopleOnItems(study, setId))
    .map((answer) => ({
      ...answer,
      kind: kinds.get(dealings.get(answer.itemId)?.get(answer.raterId)?.roundId ?? 0) ?? 'main',
    }));
}

/** How many answers people have given on the plan's sets, in pilots and otherwise. */
export function answersSoFar(study: Study, terms: PlanTerms) {
  const all = answersUnder(study, terms);
  const inPilots = all.filter(({ kind }) => kind === 'pilot').length;
  return { inPilots, others: all.length - inPilots };
}

/** Adds a plan, and makes its rule and margin the study's. One that replaces another needs a reason, and both are kept. */
export function lockPlan(study: Study, request: PlanRequest, reason: string | null): LockedPlan {
  return study.write(() => {
    const plans = lockedPlans.read(study);
    const earlier = plans.at(-1);
    if (earlier && !reason) {
      const locked = `This study’s plan was locked on ${earlier.lockedAt.slice(0, 10)}.`;
      throw new UserError('conflict', `${locked} To lock another, give the reason: the report will state it.`);
    }
    const [terms, lockedAt] = [draftPlan(study, request), new Date().toISOString()];
    const { inPilots, others } = answersSoFar(study, terms);
    const paragraphs = [
      `Plan of the study “${oneLine(study.name)}”`,
      `Locked. ${lockedAt}, with Juryroom ${manifest.version}. By then people had given ${plural(inPilots, 'answer')} on these sets in a pilot, and ${formatCount(others)} outside one.`,
      ...describeTerms(terms),
      ...(earlier
        ? [`Replaces. The plan of ${earlier.lockedAt}, SHA-256 ${digestOf(earlier)}: ${oneLine(reason!)}`]
        : []),
    ];
    const document = `${paragraphs.join('\n\n')}\n`;
    const plan = { terms, lockedAt, answersBefore: others, reason: earlier ? reason : null, document };
    lockedPlans.write(study, [...plans, plan]);
    verdictMargin.write(study, terms.margin);
    saveMajorityRule(study, terms.rule);
    logChange(study, `Locked the plan${earlier ? ' again' : ''}, with SHA-256 ${digestOf(plan)}`);
    return plan;
  });
}

/** For each set of the plan that has not had its sample drawn, how many items are still to draw. */
export function itemsLeftOfPlan(study: Study): Map<number, number> {
  const sets = lockedPlans.read(study).at(-1)?.terms.sets ?? [];
  const left = sets.map(({ setId, items }) => [setId, items - (sampleOfSet(study, setId)?.drawn.size ?? 0)] as const);
  return new Map(left.filter(([, items]) => items > 0));
}
