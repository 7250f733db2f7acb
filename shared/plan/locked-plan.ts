// A plan for a study's labels and their analysis, fixed before the answers are seen.
import { z } from 'zod';
import { describeRule, MajorityRule, nameRule } from '../analysis/majority.ts';
import { describeVerdicts } from '../baseline/words.ts';
import { Protocol } from '../people/protocol.ts';
import { sentences } from '../report.ts';
import { andList, oneLine, plural } from '../text.ts';

/** The flags for which a plan can say that a rater is to be excluded. */
export const ExclusionRule = z.enum(['failed-checks', 'failed-qualification', 'too-fast', 'one-position']);

export const PlanTerms = z.object({
  sets: z.array(
    z.object({
      setId: z.int(),
      name: z.string(),
      items: z.int(),
      metric: z.object({
        name: z.string(),
        formula: z.string(),
        earns: z.object({ abstained: z.number(), tied: z.union([z.number(), z.literal('by lot')]) }),
      }),
    }),
  ),
  answersPerItem: z.int(),
  rule: MajorityRule,
  margin: z.number(),
  exclude: z.array(ExclusionRule),
  limits: Protocol.pick({ fastestSeconds: true, missesAllowed: true, passMark: true }),
  /** Each is compared with people. */
  models: z.array(z.string()),
  note: z.string(),
});
export type PlanTerms = z.infer<typeof PlanTerms>;

export const LockedPlan = z.object({
  terms: PlanTerms,
  lockedAt: z.string(),
  /** People's answers on its sets at that time, but for a pilot's. */
  answersBefore: z.int(),
  /** Why it replaced the plan before it. */
  reason: z.string().nullable(),
  /** Kept as it was written, so that no later wording can change its digest. */
  document: z.string(),
});
export type LockedPlan = z.infer<typeof LockedPlan>;

/** Names and notes stay on one line, since a blank line parts the document's paragraphs. */
const nameOf = (text: string) => `“${oneLine(text)}”`;

function describeExclusions({ exclude, limits: { fastestSeconds, missesAllowed, passMark } }: PlanTerms): string {
  const grounds = {
    'failed-checks': `missing ${missesAllowed === 0 ? 'an attention check' : `more than ${plural(missesAllowed, 'attention check')}`}`,
    'failed-qualification': `failing the qualification (pass mark ${Math.round(100 * passMark)}%)`,
    'too-fast': `a median of under ${fastestSeconds} s an item or under a third of other raters’`,
    'one-position': 'nearly always choosing the same position',
  };
  return exclude.map((rule) => grounds[rule]).join('; ') || 'none';
}

const describeSample = ({ sets, answersPerItem }: PlanTerms) =>
  `${andList(sets.map(({ name, items }) => `${plural(items, 'item')} of ${nameOf(name)}`))}, with ${plural(answersPerItem, 'answer')} each`;

/** Each term in a few words, by its name. */
const inBrief = (terms: PlanTerms) =>
  new Map([
    ['sample', describeSample(terms)],
    ...terms.sets.map(({ name, metric }): [string, string] => [
      `metric of ${nameOf(name)}`,
      metric.earns.abstained > 0 ? `${metric.name} with ${metric.earns.abstained} for "can't tell"` : metric.name,
    ]),
    ['majority rule', nameRule(terms.rule)],
    ['margin', `±${terms.margin} points`],
    ['rule for exclusion', describeExclusions(terms)],
    ['list of models', andList(terms.models.map(nameOf)) || 'empty'],
    ['note', terms.note ? nameOf(terms.note) : 'empty'],
  ]);

/** A sentence for each term that differs. */
export function describeChangedTerms(before: PlanTerms, after: PlanTerms): string[] {
  const earlier = inBrief(before);
  return [...inBrief(after)].flatMap(([name, text]) =>
    (earlier.get(name) ?? text) === text ? [] : `The ${name} was ${earlier.get(name)}. It became ${text}.`,
  );
}

/** The paragraphs of a plan's document that state its terms. */
export function describeTerms(terms: PlanTerms): string[] {
  const { sets, rule, margin, exclude, models, note } = terms;
  const metrics = Array.from(
    Map.groupBy(sets, ({ metric }) => metric.formula),
    ([formula, own]) => `On ${andList(own.map(({ name }) => nameOf(name)))} it is ${own[0]!.metric.name}. ${formula}`,
  );
  return [
    `Sample. ${describeSample(terms)}, from people. A round that stops early needs fewer on an item whose majority is settled. Pilot answers do not count. Until the sample is in, results are interim and give no verdict.`,
    sentences(
      'Metric.',
      ...metrics,
      'Where an item has no gold label, each person and model is scored against the other people.',
    ),
    sentences('Majority rule.', ...new Set(sets.map(({ metric }) => describeRule(rule, metric.earns.tied)))),
    exclude.length > 0
      ? `Exclusion rules. A rater is excluded for any of these, and for nothing else: ${describeExclusions(terms)}.`
      : 'Exclusion rules. No rater is excluded.',
    models.length > 0
      ? `Comparisons. People’s majority is compared, on the same items, with ${andList(models.map(nameOf))}.`
      : 'Comparisons. No model is to be compared with people.',
    `Margin. ${describeVerdicts(margin, models.length)}`,
    ...(note ? [`Note. ${oneLine(note)}`] : []),
  ];
}
