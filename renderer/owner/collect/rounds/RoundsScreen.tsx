import { describeSaving } from '../../../../shared/rounds/words.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Page, Section } from '../../../ui/layout.tsx';
import { ProgressCell } from '../../../ui/ProgressCell.tsx';
import { hrefTo, Tabs, useParam, useTab } from '../../../ui/route.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { Explained } from '../../../ui/Term.tsx';
import { formatMoment } from '../../../ui/time.ts';
import { offerUndo } from '../../parts/undo.tsx';
import { withUndo } from '../undoable-games.ts';
import { AtThisComputer } from '../hand-out/AtThisComputer.tsx';
import { Packets } from '../hand-out/Packets.tsx';
import { RoomLinks } from '../hand-out/RoomLinks.tsx';
import { NewRound } from './NewRound.tsx';
import { Plan } from './Plan.tsx';
import { RoundActions } from './RoundActions.tsx';

type Round = OutputOf<typeof owner.listAllRounds>[number];

const WAYS = [
  ['here', 'At this computer'],
  ['packets', 'Packets'],
  ['room', 'Room'],
] as const;
const VIEWS = { here: AtThisComputer, packets: Packets, room: RoomLinks };

function HandOut({ latest }: { latest: Round | undefined }) {
  // The first way is the one shown, and a round that names nobody can go out only in the room.
  const ways =
    latest?.kind === 'labels' && latest.request.share !== undefined ? ([WAYS[2], WAYS[0], WAYS[1]] as const) : WAYS;
  const View = VIEWS[useTab(ways)];
  return (
    <Section title="Hand out the work">
      <Tabs tabs={ways} />
      <View />
    </Section>
  );
}

async function undo(round: Round) {
  if (round.kind === 'games') return withUndo(owner.undoGameRound(round), 'The round is taken back.');
  await owner.undoRound(round);
  offerUndo('The round is taken back.', () => owner.drawRound(round.request));
}

function actionsOf(round: Round) {
  const auditId = round.kind === 'labels' ? round.auditId : null;
  return (
    <>
      {auditId !== null && <a href={hrefTo('audit', { audit: auditId })}>Open the audit</a>}
      {round.kind === 'labels' && <RoundActions round={round} />}
      {auditId === null && round.canUndo && <ActionButton run={() => undo(round)}>Undo</ActionButton>}
    </>
  );
}

function RoundName({ round }: { round: Round }) {
  const labels = round.kind === 'labels' ? round : null;
  return (
    <>
      {labels && `${labels.id}. `}
      {round.work} {labels?.request.pilot && <span className="tag">pilot</span>}{' '}
      {labels && labels.state !== 'open' && <span className="tag">{labels.state}</span>}{' '}
      <span className="caption">
        <Explained>{round.terms}</Explained>
      </span>
      {labels?.saving && labels.saving.settled > 0 && <p className="caption">{describeSaving(labels.saving)}</p>}
    </>
  );
}

function RoundList({ rounds }: { rounds: Round[] }) {
  return (
    <Table
      label="Rounds"
      rows={rounds}
      columns={[
        { title: 'Round', cell: (round) => <RoundName round={round} /> },
        {
          title: 'Started',
          numeric: true,
          cell: ({ startedAt }) => (startedAt ? formatMoment(startedAt) : '–'),
          value: ({ startedAt }) => startedAt,
        },
        { title: 'Raters', numeric: true, cell: ({ raters }) => raters },
        { title: 'Done', numeric: true, cell: (round) => <ProgressCell {...round} /> },
      ]}
      actions={actionsOf}
      empty={null}
    />
  );
}

/** Two steps: start a round, then hand it out. The address names the step; without it, the one that is due. */
export function RoundsScreen() {
  const query = useQuery(owner.listAllRounds, {});
  const tab = useParam('tab');
  const isStarting = tab === null ? query.data?.length === 0 : tab === 'new';
  return (
    <Page
      title="Rounds"
      actions={
        query.data &&
        !isStarting && (
          <a className="button" href={hrefTo('sample', { tab: 'new' })}>
            New round
          </a>
        )
      }
    >
      <Loaded query={query}>
        {(rounds) => (
          <>
            <RoundList rounds={rounds} />
            {isStarting ? <NewRound /> : <HandOut latest={rounds.at(-1)} />}
            {!isStarting && rounds.some((round) => round.kind === 'labels' && round.isOrdinary) && <Plan />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
