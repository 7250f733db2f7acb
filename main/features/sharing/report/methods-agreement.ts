import { coefficientRows } from '../../../../shared/analysis/agreement-tables.ts';
import { PANEL_NAMES } from '../../../../shared/analysis/panel-names.ts';
import { correctionMethodSentence } from '../../../../shared/audit/correction-words.ts';
import { EXTRA_LABELS } from '../../../../shared/audit/words.ts';
import { biasMethod } from '../../../../shared/audit/pairs/bias-blocks.ts';
import { hasBothOrders } from '../../../../shared/audit/pairs/blocks.ts';
import { winMethod } from '../../../../shared/audit/pairs/win-blocks.ts';
import { andList, formatCount } from '../../../../shared/text.ts';
import type { AuditResults } from '../../audits/report.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';
import { statingOf, type Topic, UNITS, when } from './methods-topic.ts';

const definedRows = ({ agreement }: QuestionResults) =>
  coefficientRows(agreement).flatMap(([name, estimate]) => (estimate.value === null ? [] : [{ name, estimate }]));

function describeAgreementIntervals(results: QuestionResults): string | false {
  const { unit, replicates, byStandardError } = results.agreement.resampling;
  const limits = byStandardError
    ? 'limits from their standard deviation and Student’s t'
    : 'percentile limits expanded for small samples (Hesterberg, 2015)';
  return (
    definedRows(results).some(({ estimate }) => estimate.low !== null) &&
    `the 95% intervals of agreement come from ${formatCount(replicates)} bootstrap resamples of ${UNITS[unit]}, with ${limits}. They cover new items for the same raters. Where that of a share reaches 0 or 100%, it is widened to hold Wilson’s.`
  );
}

export function agreementMethods(questions: readonly QuestionResults[]): Topic {
  const stating = statingOf(questions);
  const isMeasured = (results: QuestionResults) => definedRows(results).length > 0;
  const facts = [
    ...stating((each) => {
      if (each.agreement.labels === 0) return null;
      const names = definedRows(each).map(({ name }) => name.replace('Percent', 'percent'));
      return names.length > 0
        ? `agreement is measured by ${andList(names)}.`
        : 'no item has two votes, so agreement is not measured.';
    }),
    ...stating(
      (each) =>
        each.agreement.masi &&
        isMeasured(each) &&
        "answers are compared by the MASI distance (Passonneau, 2006), with weights of 1, 2/3 and 1/3, on each item's own options.",
    ),
    ...stating(describeAgreementIntervals),
    ...stating(
      (each) =>
        isMeasured(each) &&
        each.agreement.alphaOnItemsDrawn !== undefined &&
        'agreement and label shares are weighted back to the set.',
    ),
  ];
  return { title: 'Agreement', facts };
}

function describeDimension({ reading, correction }: AuditResults['dimensions'][number]): string[] {
  const { isScale, isWeighted, hasMajority, labelled, judges, extraLabels, tried } = reading;
  if (labelled === 0) return [];
  const { member, members } = PANEL_NAMES[reading.panel];
  const tested = judges.flatMap(({ altTest }) => (altTest.passed === null ? [] : [altTest.epsilon]));
  const reference = hasMajority
    ? `the ${isScale ? 'mean' : 'majority'} of ${members}`
    : `one ${member}’s label on each case`;
  return [
    `The judge is set against ${reference}, by ${isScale ? 'Spearman’s rho, Kendall’s tau-b, Pearson’s r and the mean difference' : 'accuracy and Cohen’s kappa'}.`,
    ...when(
      judges.some(({ scale }) => scale?.bySystem),
      'The correlations are also taken over the judged systems’ means, holding the systems fixed.',
    ),
    ...when(extraLabels, EXTRA_LABELS),
    ...when(
      judges.length > 1,
      `Judges are compared by paired differences${judges.length > 2 ? ', whose intervals and tests allow for their number (Bonferroni)' : ''}.`,
    ),
    ...when(tried.length, `These judges were tried after the audit began, on the same labels: ${tried.join(', ')}.`),
    ...when(
      !isScale && judges.some(({ ties }) => ties > 0),
      'Cases on which raters tie or cannot tell are left out, and accuracy is bounded by their extremes.',
    ),
    ...when(isWeighted, 'Each case is weighted by one over its chance of being drawn and labelled.'),
    'Its intervals come from a bootstrap, hold the raters fixed, and for a share are never narrower than Jeffreys’.',
    ...when(
      tested.length,
      `A judge can stand in for a rater if it passes the alternative annotator test, with ε = ${tested[0]} and the Benjamini-Yekutieli correction at 5%, and the interval of its ${isScale ? 'rho' : 'kappa'} lies above 0.`,
    ),
    ...(correction ? [correctionMethodSentence(correction)] : []),
    biasMethod(reading),
    reading.wins ? winMethod(reading.wins, hasBothOrders(reading)) : '',
  ];
}

export function auditMethods(audits: readonly AuditResults[]): Topic {
  const facts = audits.flatMap(({ design, dimensions }) => {
    const methods = new Set(dimensions.flatMap(describeDimension).filter(Boolean));
    return [design, ...(methods.size > 0 ? methods : ['No case has a label yet.'])];
  });
  return { title: 'Judge audits', facts };
}
