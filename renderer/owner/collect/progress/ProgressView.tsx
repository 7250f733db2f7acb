import { describeSaving } from '../../../../shared/rounds/words.ts';
import { sum } from '../../../../shared/sums.ts';
import { formatCount, formatDuration } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery, useRefreshing } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { RaterLabel, Section } from '../../../ui/layout.tsx';
import { ProgressCell } from '../../../ui/ProgressCell.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { type Column, Table } from '../../../ui/Table.tsx';
import { formatMoment } from '../../../ui/time.ts';
import { showItems } from '../../parts/show-items.ts';

type Progress = OutputOf<typeof owner.describeProgress>;
type SetProgress = Progress['sets'][number];

const REFRESH_MS = 4000;

function ByItem({ sets, savings }: Pick<Progress, 'sets' | 'savings'>) {
  const stageColumn = (stage: keyof SetProgress['stages'], title: string): Column<SetProgress> => ({
    title,
    numeric: true,
    cell: ({ setId, name, stages }) => {
      const open = async () =>
        showItems({ title: `${name}: ${title.toLowerCase()}`, itemIds: await owner.itemsAtStage({ setId, stage }) });
      return stages[stage] === 0 ? (
        0
      ) : (
        <ActionButton className="link" run={open}>
          {formatCount(stages[stage])}
        </ActionButton>
      );
    },
  });
  return (
    <Section title="By item">
      <Table
        label="Progress by item"
        rows={sets}
        columns={[
          { title: 'Set', cell: ({ name }) => name },
          { title: 'Answers', numeric: true, cell: (set) => <ProgressCell {...set} /> },
          stageColumn('complete', 'Items with all their answers'),
          stageColumn('started', 'Items with some'),
          stageColumn('untouched', 'Items with none'),
        ]}
      />
      {savings.map((saving) => (
        <p key={saving.id}>
          Round {saving.id}: {describeSaving(saving)}
        </p>
      ))}
    </Section>
  );
}

function describeTimeLeft(raters: Progress['raters']): string {
  const left = raters.map(({ secondsLeft }) => secondsLeft);
  if (!left.every((seconds) => seconds !== null)) return 'The time left will show once an answer has been timed.';
  const total = sum(left);
  if (total === 0) return 'Nobody has items left to label.';
  return `At the pace so far, about ${formatDuration(total)} of labelling is left, and ${formatDuration(Math.max(...left))} for the rater with the most.`;
}

const GAMES: Column<Progress['raters'][number]> = {
  title: 'Games',
  numeric: true,
  cell: ({ games }) => (games.total > 0 ? <ProgressCell {...games} /> : '–'),
};

function ByRater({ raters }: Pick<Progress, 'raters'>) {
  return (
    <Section title="By rater" lead={describeTimeLeft(raters)}>
      <Table
        label="Progress by rater"
        rows={raters}
        columns={[
          {
            title: 'Rater',
            cell: (rater) => (
              <>
                <RaterLabel {...rater} />{' '}
                {rater.excludedBecause !== null && <span className="tag warning">excluded</span>}
              </>
            ),
          },
          {
            title: 'Items',
            numeric: true,
            cell: (rater) => (rater.total > 0 ? <ProgressCell {...rater} /> : '–'),
          },
          ...(raters.some(({ games }) => games.total > 0) ? [GAMES] : []),
          {
            title: 'Active time',
            numeric: true,
            cell: ({ activeSeconds }) => (activeSeconds > 0 ? formatDuration(activeSeconds) : '–'),
          },
          {
            title: 'Time left',
            numeric: true,
            cell: ({ secondsLeft }) => (secondsLeft ? formatDuration(secondsLeft) : '–'),
          },
          {
            title: 'Last answer',
            numeric: true,
            cell: ({ lastAnswerAt }) => (lastAnswerAt ? formatMoment(lastAnswerAt) : '–'),
          },
        ]}
      />
    </Section>
  );
}

export function ProgressView() {
  const query = useQuery(owner.describeProgress, {});
  useRefreshing(!query.loading, REFRESH_MS);
  return (
    <Loaded query={{ ...query, loading: false }}>
      {({ raters, sets, savings }) =>
        raters.length === 0 ? (
          <NothingYet title="Nobody has work yet" next="Start a round" screen="sample">
            Once raters have work, their progress shows here as it happens.
          </NothingYet>
        ) : (
          <>
            {sets.length > 0 && <ByItem sets={sets} savings={savings} />}
            <ByRater raters={raters} />
          </>
        )
      }
    </Loaded>
  );
}
