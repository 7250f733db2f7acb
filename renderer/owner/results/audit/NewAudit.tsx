import { useMemo, useState } from 'react';
import { DEFAULT_EPSILON, type Design, type Stratifier } from '../../../../shared/audit/request.ts';
import { labelsWanted } from '../../../../shared/audit/words.ts';
import { sentences } from '../../../../shared/report.ts';
import { firstVotesOf } from '../../../../shared/analysis/stop-early.ts';
import { formatDuration, plural } from '../../../../shared/text.ts';
import { type CallOptions, type OutputOf, owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { CheckField, CheckGroup, type Choice, NumberField, SelectField, useFields } from '../../../ui/fields.tsx';
import { More } from '../../../ui/More.tsx';
import { goTo, hrefTo, setParams, useParam } from '../../../ui/route.tsx';
import { useSettled } from '../../../ui/settled.ts';
import { ActionStatus, Loaded, NothingYet, Problem } from '../../../ui/states.tsx';
import { useChosenRaters } from '../../parts/chosen-raters.ts';
import { AddRatersDialog } from '../../people/RaterDialogs.tsx';
import { describePrecision, ForecastTables } from './Forecast.tsx';

type Source = OutputOf<typeof owner.listJudges>[number];

type Person = OutputOf<typeof owner.listRaters>[number];

const SIZE_AT_FIRST = 100;
const SECONDS_A_LABEL = 45;

async function loadChoices(_: object, options?: CallOptions) {
  const [sources, raters] = await Promise.all([owner.listJudges({}, options), owner.listRaters({}, options)]);
  return { sources, people: raters.filter(({ kind }) => kind === 'human') };
}

function stratifiersOf({ dimensions, models, facets }: Source): Choice<Stratifier>[] {
  return [
    ...dimensions.map(({ id, name }): Choice<Stratifier> => [
      { by: 'verdict', dimension: id },
      dimensions.length > 1 ? `verdict on ${name}` : 'verdict',
    ]),
    ...(models > 1 ? [[{ by: 'model' }, 'judged model'] satisfies Choice<Stratifier>] : []),
    ...facets.map((facet): Choice<Stratifier> => [{ by: 'facet', facet }, facet]),
  ];
}

/** A table of verdicts brings no question with it, and the sample takes a copy of whatever the set has. */
function UnwordedNotice({ source }: { source: Source }) {
  const { data } = useQuery(owner.describeStudy, {});
  const set = data?.sets.find(({ id, needsLook }) => needsLook && source.id.startsWith(`table/${id}/`));
  if (!set) return null;
  return (
    <p className="notice problem">
      The wording or options of “{set.name}” need a look. Raters get the question as it stands when you start, so{' '}
      <a href={hrefTo('questions', { set: set.id })}>check what they are asked</a> first.
    </p>
  );
}

const SHORT_OF_RATERS = [
  'The result will be agreement with one rater, whose own errors count against the judge. Three raters are best.',
  'Cases on which the two differ stay unresolved until you add a third rater.',
];

function describeWork(cases: number, asking: { answersPerItem: number; stopEarly: boolean }, people: number): string {
  const { answersPerItem, stopEarly } = asking;
  const timeFor = (labels: number) => formatDuration((cases * labels * SECONDS_A_LABEL) / people);
  const time = `${stopEarly ? `${timeFor(firstVotesOf(answersPerItem))} to ` : ''}${timeFor(answersPerItem)}`;
  return sentences(
    `${plural(cases, 'case')} will get ${labelsWanted(asking, 'label')}.`,
    `At ${SECONDS_A_LABEL} seconds a label, that is about ${time} of work${people > 1 ? ` for each of ${people} people` : ''}.`,
    SHORT_OF_RATERS[answersPerItem - 1],
  );
}

function DesignForm({ source, judge, people }: { source: Source; judge: string; people: Person[] }) {
  const [{ epsilon, percentWrong, stopEarly, ...sample }, field] = useFields({
    strata: [] as Stratifier[],
    size: Math.min(SIZE_AT_FIRST, source.cases),
    seed: 1,
    epsilon: DEFAULT_EPSILON,
    percentWrong: 10,
    stopEarly: true,
  });
  const design: Design = { ...sample, source: source.id, judge };
  const [labels, setLabels] = useState<number | null>(null);
  const raters = useChosenRaters(people);
  const [adding, setAdding] = useState(false);
  const stratifiers = useMemo(() => stratifiersOf(source), [source]);
  const isChosen = (stratifier: Stratifier) =>
    design.strata.some((each) => JSON.stringify(each) === JSON.stringify(stratifier));
  const raterIds = raters.value;
  const answersPerItem = labels ?? Math.min(3, Math.max(1, raterIds.length));
  const asking = { answersPerItem, stopEarly: stopEarly && answersPerItem > 2 };
  const [size, seed] = [useSettled(design.size), useSettled(design.seed)];
  const forecast = useQuery(owner.forecastAudit, { ...design, size, seed, errorRate: useSettled(percentWrong) / 100 });

  const starting = useAction();
  const open = (audit: number) => goTo('audit', { audit });
  const draw = () =>
    starting.run((options) => owner.drawAudit({ ...design, ...asking, raterIds, epsilon }, options).then(open));
  const adopt = () => starting.run((options) => owner.auditGivenLabels({ ...design, epsilon }, options).then(open));

  return (
    <>
      {source.hasLabels && (
        <div className="notice row spread">
          People have already labelled these cases, so the audit needs no new work.
          <button type="button" className="primary" disabled={starting.busy} onClick={adopt}>
            Use the labels already given
          </button>
        </div>
      )}
      <UnwordedNotice source={source} />
      <div className="row fields">
        {people.length > 0 && <CheckGroup label="Who will label" {...raters} />}
        <button
          type="button"
          className={people.length === 0 && !source.hasLabels ? 'primary' : 'quiet'}
          onClick={() => setAdding(true)}
        >
          Add raters
        </button>
      </div>
      <p className="finding">
        {raterIds.length === 0
          ? 'Somebody must label the cases. Add or choose a rater.'
          : describeWork(Math.min(design.size, source.cases), asking, raterIds.length)}
      </p>
      <Loaded query={forecast}>
        {(data) =>
          data.problem ? (
            <Problem>{data.problem}</Problem>
          ) : (
            <p className="finding">{describePrecision(data, size, percentWrong)}</p>
          )
        }
      </Loaded>
      <div className="row">
        <button
          type="button"
          className={source.hasLabels || people.length === 0 ? undefined : 'primary'}
          disabled={starting.busy || raterIds.length === 0}
          onClick={draw}
        >
          Start the audit
        </button>
      </div>
      <ActionStatus action={starting} />
      <More hint="number of cases, labels a case, how they are drawn">
        <div className="row fields">
          <NumberField label="Cases to draw" min={1} max={100_000} {...field('size')} />
          <NumberField label="Labels a case" min={1} max={1000} value={answersPerItem} onChange={setLabels} />
          <SelectField
            label="The judge is to stand in for"
            choices={[
              [0.2, 'experts (ε = 0.2)'],
              [0.15, 'skilled raters (ε = 0.15)'],
              [0.1, 'crowd workers (ε = 0.1)'],
            ]}
            {...field('epsilon')}
          />
          <NumberField label="Guess at its errors (%)" min={0} max={100} {...field('percentWrong')} />
          <NumberField label="Seed" {...field('seed')} />
        </div>
        {answersPerItem > 2 && (
          <CheckField label="Ask for the later labels only where the first differ" {...field('stopEarly')} />
        )}
        <CheckGroup
          label="Draw evenly by"
          value={stratifiers.map(([each]) => each).filter(isChosen)}
          choices={stratifiers}
          onChange={field('strata').onChange}
        />
        <p className="caption">
          Draw evenly by verdict to see more of the rare ones. Every estimate is weighted to make up for it. Tick
          nothing to learn whether the judge can stand in for a person, because that test needs a random sample.
        </p>
        {forecast.data && !forecast.data.problem && <ForecastTables forecast={forecast.data} size={size} />}
      </More>
      {adding && <AddRatersDialog onClose={() => setAdding(false)} />}
    </>
  );
}

export function NewAudit() {
  const [wantedSource, wantedJudge] = [useParam('source'), useParam('judge')];
  return (
    <Loaded query={useQuery(loadChoices, {})}>
      {({ sources, people }) => {
        const judges = sources.flatMap((source) => source.judges.map((judge) => ({ source, judge })));
        const ofSource = judges.filter(({ source }) => source.id === wantedSource);
        const chosen = ofSource.find(({ judge }) => judge === wantedJudge) ?? ofSource[0] ?? judges[0];
        if (!chosen) {
          return (
            <NothingYet title="No judge to audit" next="Import verdicts">
              Import a benchmark’s result files, or a table with the columns id, text, judge and verdict.
            </NothingYet>
          );
        }
        return (
          <div className="audit stack">
            <SelectField
              label="Judge"
              hint={`${chosen.source.description} There are ${plural(chosen.source.cases, 'case')}.`}
              value={chosen}
              choices={judges.map((each) => [each, `${each.judge} · ${each.source.title}`] as const)}
              onChange={({ source, judge }) => setParams({ source: source.id, judge })}
            />
            <DesignForm key={chosen.source.id} {...chosen} people={people} />
          </div>
        );
      }}
    </Loaded>
  );
}
