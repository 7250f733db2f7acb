import { describeStopping } from '../../../../shared/rounds/words.ts';
import { formatCount, formatDuration, plural } from '../../../../shared/text.ts';
import { type CallOptions, type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { fieldsOf, NumberField, useFields } from '../../../ui/fields.tsx';
import { SimulatedNotice } from '../../../ui/layout.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { Term } from '../../../ui/Term.tsx';
import type { Preview } from './RoundPreview.tsx';

type ListedSet = OutputOf<typeof owner.listSets>[number];
type Needs = NonNullable<OutputOf<typeof owner.planStudy>['asked']['needs']>;

// For a set with no answers yet: a model that differs from the majority on about a fifth of the items.
const ASSUMED = {
  deviation: 45,
  clusterShare: 0.02,
  secondsPerAnswer: 45,
  power: 0.8,
  hourlyPay: 15,
  mostHoursEach: 2,
};

/** Null for a set with only free text, which has nothing to measure. */
async function loadPilot(setId: number, options?: CallOptions) {
  const described = (await owner.describeQuestions({ withPilot: true }, options)).find((each) => each.setId === setId);
  if (!described) return null;
  return owner.measurePilot({ setId, question: described.question, option: described.option }, options);
}

/** What a round's hours and precision rest on: what the owner typed, else what the set's answers show, else a guess. */
export function useSizing(set: ListedSet, answersPerItem: number) {
  const pilot = useQuery(loadPilot, set.id).data;
  const [typed, , change] = useFields<Partial<typeof ASSUMED>>({});
  const { spread, pace, clusters = 0, families = 0 } = pilot ?? {};
  const values = {
    ...ASSUMED,
    ...spread,
    ...(pace && { secondsPerAnswer: Math.max(1, Math.round(pace.seconds)) }),
    ...(spread && {
      deviation: Math.max(1, Math.round(spread.deviation)),
      clusterShare: Number(spread.clusterShare.toFixed(3)),
    }),
    ...typed,
  };
  return {
    set,
    pilot,
    typed,
    field: fieldsOf(values, change),
    values: { ...values, clusters, families, answersPerItem },
  };
}

type Sizing = ReturnType<typeof useSizing>;

const ASSUMED_AGREEMENT = 0.7;

function WhatStoppingSaves({ sizing: { set, pilot, values }, preview }: { sizing: Sizing; preview: Preview }) {
  const { answersPerItem, stopEarly } = preview.request;
  const agreement = pilot?.agreement ?? ASSUMED_AGREEMENT;
  const { data: share } = useQuery(owner.forecastSaving, { answersPerItem, agreement, options: pilot?.options ?? 2 });
  if (share === undefined) return null;
  const answers = Math.round(share * preview.items * answersPerItem);
  const about = set.questions.filter(({ kind }) => kind !== 'text').length > 1 ? 'at most about' : 'about';
  return (
    <p className="reading">
      Stopping early {stopEarly ? 'should' : 'would'} save {about} <strong>{plural(answers, 'answer')}</strong> (
      {Math.round(100 * share)}%, {formatDuration(answers * values.secondsPerAnswer)}), if two people agree{' '}
      {Math.round(100 * agreement)}% of the time
      {typeof pilot?.agreement === 'number' ? ', as they have so far' : ', which is a guess'}.
      {stopEarly &&
        ` ${describeStopping(answersPerItem)} So raters may have to come back for more, and packets go out in waves.`}
    </p>
  );
}

export function WhatItBuys({ sizing, preview }: { sizing: Sizing; preview: Preview }) {
  const { set, pilot, typed, values } = sizing;
  const { request, items, itemsPerRater, cost } = preview;
  const timeFor = (answers: number) => formatDuration(answers * values.secondsPerAnswer);
  const added = request.sets.find(({ setId }) => setId === set.id)?.size ?? 0;
  // Items drawn with unequal chances say only as much as fewer would.
  const worth = set.drawn + Math.round(cost.labels > 0 ? (added * cost.labelsIfRandom) / cost.labels : added);
  const spread = { ...values, people: Math.max(request.raterIds.length, preview.ratersNeeded) };
  const { data: precision } = useQuery(owner.forecastPrecision, { spread, items: worth, power: values.power });
  return (
    <>
      <p className="reading">
        That is about <strong>{timeFor(items * request.answersPerItem)} of work</strong>
        {itemsPerRater && `, and up to ${timeFor(itemsPerRater.most)} for one rater`}, at{' '}
        {pilot?.pace || typed.secondsPerAnswer ? '' : 'a guess of '}
        {values.secondsPerAnswer} seconds an answer.
      </p>
      {pilot && request.answersPerItem > 2 && <WhatStoppingSaves sizing={sizing} preview={preview} />}
      {pilot && precision && !request.pilot && (
        <p className="reading">
          With {plural(set.drawn + added, 'item')}
          {request.sets.length > 1 && ` of ${set.name}`} labelled, <Margin points={precision.margin} />
          {precision.gap !== null &&
            spread.people > 1 &&
            set.withGold > 0 &&
            ` A gap of ${Math.ceil(precision.gap)} points between people and a model would be detected ${Math.round(values.power * 100)}% of the time.`}
        </p>
      )}
      {pilot?.panel === 'simulated' && <SimulatedNotice />}
    </>
  );
}

/** The end of a sentence that began with how much is collected. */
export function Margin({ points }: { points: number | null }) {
  if (points === null) return 'there are too few to put a useful interval on a result.';
  return (
    <>
      a percentage will be known to about <strong>±{Math.ceil(points)} points</strong> for these people (95% interval).
    </>
  );
}

interface SizingProps {
  sizing: Sizing;
  onChoose(items: number): void;
}

export function SizingFields({ sizing, onChoose }: SizingProps) {
  return (
    <>
      <NumberField label="Seconds an answer" min={1} {...sizing.field('secondsPerAnswer')} />
      {/* With no gold there is no score, and so no gap to plan for. */}
      {sizing.set.withGold > 0 && <SizesForGaps sizing={sizing} onChoose={onChoose} />}
    </>
  );
}

function SizesForGaps({ sizing, onChoose }: SizingProps) {
  const { set, pilot, values, field } = sizing;
  const plan = useQuery(owner.planStudy, { gap: 10, power: values.power, spread: values, labour: values });
  const column = (title: string, count: keyof Needs) => ({
    title,
    numeric: true,
    cell: ({ needs }: { needs: Needs | null }) => (needs ? formatCount(Math.ceil(needs[count])) : '–'),
  });
  return (
    <>
      <h3>What it takes to detect a gap between people and a model</h3>
      <div className="row fields">
        <NumberField label="Pay an hour" min={0} step={0.01} {...field('hourlyPay')} />
        <NumberField label="Most hours a rater" min={0.25} step={0.25} {...field('mostHoursEach')} />
        <NumberField label="Power, the chance of detecting it" min={0.5} max={0.99} step={0.01} {...field('power')} />
        <NumberField label="SD of the gap over items" min={1} max={100} {...field('deviation')} />
        {values.clusters > 0 && (
          <NumberField label="Its share between clusters" min={0} max={1} step={0.001} {...field('clusterShare')} />
        )}
      </div>
      <p className="caption">
        {pilot?.spread
          ? `The standard deviation (SD) is measured on ${plural(pilot.spread.items, 'item')}.`
          : 'The standard deviation (SD) is a guess until people and a model have answered ten of the same items.'}{' '}
        {values.clusters > 0 && (
          <>
            A dash means that the set’s {formatCount(values.clusters)} <Term>clusters</Term> are too few, however many
            items you draw.
          </>
        )}
      </p>
      <Loaded query={plan}>
        {({ asked, others }) => (
          <Table
            label="Sizes for each gap"
            rows={[...others, asked].sort((a, b) => b.gap - a.gap)}
            columns={[
              { title: 'Gap', cell: ({ gap }) => `${gap} points` },
              column('Items', 'items'),
              column('Raters', 'raters'),
              column('Hours', 'hours'),
              column('Cost', 'cost'),
            ]}
            actions={({ needs }) =>
              needs &&
              needs.items <= set.items && (
                <button type="button" className="link" onClick={() => onChoose(needs.items)}>
                  Use {plural(needs.items, 'item')}
                </button>
              )
            }
          />
        )}
      </Loaded>
    </>
  );
}
