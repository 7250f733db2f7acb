import { panelsOf } from '../../../shared/analysis/label-table.ts';
import { facetsOf } from '../../../shared/audit/breakdowns.ts';
import type { Stratifier } from '../../../shared/audit/request.ts';
import { type AuditSource, judgesOf } from '../../../shared/audit/source.ts';
import { labelsWanted } from '../../../shared/audit/words.ts';
import { sentences } from '../../../shared/report.ts';
import { compareNaturally, plural } from '../../../shared/text.ts';
import { settlementsOf, workOnSet } from '../../store/audits.ts';
import { canUndoRound, listDrawnItems } from '../../store/rounds.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import { getRater } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { AS_USUAL } from '../results/counting.ts';
import { loadLabelTable } from '../results/label-tables.ts';
import { itemsToResolve } from './draw.ts';
import type { OpenAudit } from './open.ts';
import { listSources } from './sources.ts';

const dimensionsOf = ({ dimensions }: AuditSource) =>
  dimensions.map(({ question: { id, name }, labels, values, scores }) => ({
    id,
    name,
    labels,
    isScale: values !== null,
    scores: scores.map((score) => score.name),
  }));

function hasLabels(study: Study, source: AuditSource): boolean {
  const { labelledIn: setId, dimensions } = source;
  if (setId === undefined) return false;
  return dimensions.some(({ question: { id } }) => {
    const question = source.questionFor?.(source.cases()[0]!, id) ?? id;
    return panelsOf(loadLabelTable(study, { setId, question, option: null }, AS_USUAL)).length > 0;
  });
}

/** The judges that have verdicts in the study, with what a sample of each could be stratified by. */
export function describeSources(study: Study) {
  return listSources(study)
    .filter((source) => source.cases().length > 0)
    .map((source) => ({
      id: source.id,
      title: source.title,
      description: source.description,
      cases: source.cases().length,
      judges: judgesOf(source.cases()),
      models: new Set(source.cases().map(({ model }) => model)).size,
      facets: facetsOf(source.cases()).map(({ name }) => name),
      dimensions: dimensionsOf(source),
      hasLabels: hasLabels(study, source),
    }));
}

const nameOf = (stratifier: Stratifier) => (stratifier.by === 'facet' ? stratifier.facet : stratifier.by);

export function designSentence({ audit: { request, sample }, source }: OpenAudit): string {
  if (!sample) return `${source.title}, against the labels that were already given.`;
  const how = request.strata.length === 0 ? 'at random' : `evenly by ${request.strata.map(nameOf).join(' and ')}`;
  const { dimensions } = source;
  return sentences(
    `${source.title}: ${plural(request.size, 'case')} drawn ${how} with seed ${request.seed}, for ${labelsWanted(request, 'blind label')}.`,
    request.stopEarly && dimensions.length > 1 && 'A difference on any criterion is enough.',
    request.stopEarly &&
      dimensions.some(({ values }) => values) &&
      'Scores differ if they are over a quarter of the scale apart.',
  );
}

export function strataOf(study: Study, { audit }: OpenAudit) {
  const drawn = listDrawnItems(study).filter(({ roundId }) => roundId === audit.sample?.roundId);
  return [...Map.groupBy(drawn, ({ stratum }) => stratum)]
    .map(([name, items]) => {
      const { probability } = items[0]!;
      return { name, cases: Math.round(items.length / probability), drawn: items.length, probability };
    })
    .sort((a, b) => compareNaturally(a.name, b.name));
}

/** Where the work stands. The steps after Label show verdicts, so they wait until every label is in. */
export function stepOf(study: Study, { audit, source, setId }: OpenAudit): 'label' | 'read' | 'settle' {
  const isAwaited = ({ raterId, done, total }: ReturnType<typeof workOnSet>[number]) =>
    done < total && !enrolmentOf(study, raterId).excluded;
  if (audit.sample && workOnSet(study, setId).some(isAwaited)) return 'label';
  return source.dimensions.some(({ question }) => settlementsOf(study, audit.id, question.id).size > 0)
    ? 'settle'
    : 'read';
}

export function describeAudit(study: Study, open: OpenAudit) {
  const { id, name, sample, request } = open.audit;
  return {
    id,
    name,
    design: designSentence(open),
    step: stepOf(study, open),
    epsilon: request.epsilon,
    request,
    setId: open.setId,
    tried: open.tried,
    judges: open.judges,
    dimensions: dimensionsOf(open.source),
    facets: facetsOf(open.cases),
    strata: strataOf(study, open),
    work: workOnSet(study, open.setId).map(({ raterId, ...progress }) => ({
      ...getRater(study, raterId),
      ...progress,
    })),
    toResolve: itemsToResolve(study, open).size,
    roundId: sample?.roundId ?? null,
    canUndo: !sample || canUndoRound(study, sample.roundId),
  };
}
