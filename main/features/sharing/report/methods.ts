import manifest from '../../../../package.json' with { type: 'json' };
import { fold, methodOf, type ReportBlock, type ReportPart, type ReportSection } from '../../../../shared/report.ts';
import type { AuditResults } from '../../audits/report.ts';
import type { QuestionResults } from '../../results/baseline/report-question.ts';
import type { ReportContext } from '../../results/report-request.ts';
import { agreementMethods, auditMethods } from './methods-agreement.ts';
import { changesTopic, listLateChanges } from './methods-changes.ts';
import { comparability } from './methods-comparability.ts';
import { itemsAndSampling } from './methods-design.ts';
import { guidelineVersions } from './methods-guidelines.ts';
import { modelsAndJudges } from './methods-models.ts';
import { peopleTopics } from './methods-people.ts';
import { scoringTopics } from './methods-scoring.ts';
import { type Topic, when } from './methods-topic.ts';
import { beyondGoldLabels } from './methods-without-gold.ts';

/** What the rest of the report shows. The methods are read off the same results, so that they cannot describe others. */
interface Reported {
  questions: readonly QuestionResults[];
  audits: readonly AuditResults[];
  winRates: string[];
  ofBenchmarks: readonly ReportSection[];
}

/** A benchmark states its method with each of its results. Here those that have the same share a paragraph. */
function benchmarkMethods(sections: readonly ReportSection[]): Topic[] {
  const stated = sections.flatMap(({ blocks, findings: [finding] = [] }) =>
    finding ? { title: finding.title, text: methodOf(blocks).join(' ') } : [],
  );
  const topics = Array.from(
    Map.groupBy(stated, ({ text }) => text),
    ([text, own]) => ({ title: own.map(({ title }) => title).join('; '), facts: when(text, text) }),
  );
  const introduction = when(
    sections.some(({ blocks }) => methodOf(blocks).length > 0),
    'Their metrics, intervals and tests follow each benchmark’s own definitions, so a figure or its interval can differ from the baseline’s on the same answers.',
  );
  return [{ title: 'Benchmarks’ own results', facts: introduction }, ...topics];
}

/** A methods section written from the study's own records, and a list of what they lack. */
export function methodsReport(
  context: ReportContext,
  { questions, audits, winRates, ofBenchmarks }: Reported,
): ReportPart {
  const changes = listLateChanges(context.study);
  const topics: Topic[] = [
    itemsAndSampling(context),
    guidelineVersions(context.study),
    changesTopic(context.study, changes),
    ...peopleTopics(context),
    ...scoringTopics(context, questions),
    ...beyondGoldLabels(context, questions),
    agreementMethods(questions),
    { title: 'Win rates', facts: winRates },
    modelsAndJudges(context),
    ...comparability(context, questions),
    auditMethods(audits),
    ...benchmarkMethods(ofBenchmarks),
    {
      title: 'Software',
      facts: [`The figures were computed by Juryroom ${manifest.version}, with seed ${context.seed}.`],
    },
  ];
  const told = topics.filter(({ facts }) => facts.length > 0);
  const missing = topics.flatMap(({ title, missing: things = [] }) => things.map((thing) => [title, thing]));
  const records = fold('Records', [
    ...told.flatMap(({ tables = [] }) => tables),
    {
      kind: 'table',
      title: 'What the study did not record',
      header: ['Topic', 'Missing'],
      rows: missing,
      textColumns: 2,
    },
  ]);
  const blocks = [
    ...told.map(({ title, facts }): ReportBlock => ({ kind: 'paragraph', lead: title, text: facts.join(' ') })),
    records,
  ];
  const methods = {
    topics: told.map(({ title, facts }) => ({ title, text: facts.join(' ') })),
    missing: missing.map(([, thing]) => thing),
    changes,
  };
  return { json: { methods }, sections: [{ title: 'Methods', place: 'Methods', blocks }] };
}
