import { correctionBlocks, readingBlocks, rubricBlocks } from '../../../../shared/audit/blocks.ts';
import { withPairBlocks } from '../../../../shared/audit/pairs/blocks.ts';
import type { AuditView } from '../../../../shared/audit/request.ts';
import { findings } from '../../../../shared/report.ts';
import { plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { SelectField } from '../../../ui/fields.tsx';
import { Fold } from '../../../ui/Fold.tsx';
import { hrefTo, hrefWith, setParams, useNumberParam, useParam } from '../../../ui/route.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { ResultView } from '../ResultView.tsx';
import { CasesDialog, casesTarget } from './CasesDialog.tsx';
import { type Audit, NextStep } from './figures.tsx';
import { OwnFamilies } from './OwnFamilies.tsx';
import { SampleFold } from './SampleFold.tsx';
import { Settling } from './Settling.tsx';
import { TryJudge } from './TryJudge.tsx';

interface Props {
  audit: Audit;
  view: Required<AuditView>;
}

function useView({ id, judges, dimensions, facets }: Audit): Props['view'] {
  const wanted = useParam('judge');
  const judge = judges.find((name) => name === wanted) ?? judges[0]!;
  const [named, facet, value] = [useParam('dimension'), useParam('facet'), useParam('value')];
  const dimension = (dimensions.find((each) => each.id === named) ?? dimensions[0])?.id ?? null;
  const values = facets.find(({ name }) => name === facet)?.values ?? [];
  return {
    id,
    judge,
    dimension,
    where: facet !== null && value !== null && values.includes(value) ? { facet, value } : null,
  };
}

function ViewFields({ audit: { judges, facets }, view }: Props) {
  const parts = facets.flatMap(({ name, values }) => values.map((value) => ({ facet: name, value })));
  const shown = parts.find(({ facet, value }) => facet === view.where?.facet && value === view.where.value) ?? null;
  return (
    <div className="row fields">
      {judges.length > 1 && (
        <SelectField
          label="Judge"
          value={view.judge}
          choices={judges.map((name) => [name, name])}
          onChange={(judge) => setParams({ judge })}
        />
      )}
      {parts.length > 0 && (
        <SelectField
          label="Cases"
          value={shown}
          choices={[[null, 'All'], ...parts.map((part) => [part, `${part.facet}: ${part.value}`] as const)]}
          onChange={(part) => setParams({ facet: part?.facet ?? null, value: part?.value ?? null })}
        />
      )}
    </div>
  );
}

function CorrectedScores({ audit, view }: Props) {
  const scores = audit.dimensions.find(({ id }) => id === view.dimension)?.scores ?? [];
  const wanted = useNumberParam('score') ?? 0;
  const score = scores[wanted] ? wanted : 0;
  const noScore = findings('There is no score to correct, because the options differ between items.');
  return (
    <>
      {scores.length > 1 && (
        <SelectField
          label="Score"
          value={score}
          choices={scores.map((name, place) => [place, name])}
          onChange={(place) => setParams({ score: place })}
        />
      )}
      <Loaded query={useQuery(owner.correctAudit, { ...view, score })}>
        {(correction) => (
          <ResultView
            blocks={correction ? correctionBlocks(correction) : noScore}
            targetOf={(link) => casesTarget(audit, link)}
          />
        )}
      </Loaded>
    </>
  );
}

function Next({ audit, disputed, panel }: { audit: Audit } & OutputOf<typeof owner.listDisagreements>) {
  const unsettled = disputed.filter(({ settlement }) => settlement === null).length;
  if (audit.step === 'label') return <NextStep href={hrefWith({ tab: 'label' })}>finish the labelling</NextStep>;
  if (unsettled > 0)
    return <NextStep href={hrefWith({ tab: 'settle' })}>{`settle ${plural(unsettled, 'disagreement')}`}</NextStep>;
  if (audit.toResolve > 0 && panel === 'human')
    return <NextStep href={hrefWith({ tab: 'label' })}>ask another rater about the ties</NextStep>;
  return <NextStep href={hrefTo('report')}>save the report</NextStep>;
}

/** The judge on every criterion, and the choice of the one that the rest of the screen is about. */
function Rubric({ audit, view: { dimension, ...whole } }: Props) {
  return (
    <>
      <Loaded query={useQuery(owner.readRubric, whole)}>
        {(rows) => <ResultView blocks={rubricBlocks(rows)} targetOf={(link) => casesTarget(audit, link)} />}
      </Loaded>
      <SelectField
        label="One criterion in full"
        value={dimension}
        choices={audit.dimensions.map(({ id, name }) => [id, name])}
        onChange={(chosen) => setParams({ dimension: chosen })}
      />
    </>
  );
}

export function AuditResults({ audit }: { audit: Audit }) {
  const view = useView(audit);
  const disagreements = useQuery(owner.listDisagreements, view);
  return (
    <>
      <div className="row fields spread">
        <ViewFields audit={audit} view={view} />
        {disagreements.data && <Next audit={audit} {...disagreements.data} />}
      </div>
      {audit.dimensions.length > 1 && <Rubric audit={audit} view={view} />}
      <Loaded query={useQuery(owner.readAudit, view)}>
        {(reading) => (
          <ResultView
            blocks={withPairBlocks(readingBlocks(reading, { firstOnly: true }), reading)}
            targetOf={(link) => casesTarget(audit, link)}
          >
            <OwnFamilies {...reading} />
            <Fold id="correct" title="Models’ scores, corrected for the judge’s errors">
              <CorrectedScores audit={audit} view={view} />
            </Fold>
            <Fold id="settle" title={`Where ${view.judge} and the raters disagree`}>
              <Settling key={JSON.stringify(view)} audit={audit} view={view} />
            </Fold>
            <Fold id="versions" title="Try another judge or prompt on these labels">
              <TryJudge audit={audit} />
            </Fold>
            <SampleFold audit={audit} />
            <CasesDialog view={view} panel={reading.panel} />
          </ResultView>
        )}
      </Loaded>
    </>
  );
}
