import { useState } from 'react';
import { plural } from '../../../../shared/text.ts';
import { type CallOptions, type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { handOver, openRaterWindow } from '../../parts/hand-over.ts';
import { PinDialog } from './PinDialog.tsx';
import { TakeBackGames } from './TakeBackGames.tsx';

async function loadDesk(_: object, options?: CallOptions) {
  const [raters, players, { hasPin }] = await Promise.all([
    owner.listRaters({}, options),
    owner.listPlayers({}, options),
    owner.describeProtocol({}, options),
  ]);
  const people = raters.flatMap((rater) => {
    const games = players.find(({ id }) => id === rater.id);
    if (!games || rater.kind !== 'human' || rater.barred || rater.cameByLink) return [];
    const done = rater.done + games.finished + games.abandoned;
    const left = { item: rater.total - rater.done, game: games.open };
    return done + left.item + left.game > 0 ? [{ ...rater, done, left, unbegun: games.unbegun }] : [];
  });
  return { people, hasPin };
}

type Person = OutputOf<typeof loadDesk>['people'][number];

const describeLeft = ({ left }: Person) =>
  Object.entries(left)
    .flatMap(([noun, count]) => (count > 0 ? plural(count, noun) : []))
    .join(' and ') || 'Nothing';

function actionsOf({ id, name, done, left, unbegun }: Person) {
  const verb = done === 0 ? 'Start' : left.item + left.game > 0 ? 'Resume' : 'Review';
  return (
    <>
      {unbegun > 0 && <TakeBackGames raterId={id} name={name} />}
      {left.game > 0 && (
        <ActionButton className="quiet" run={() => openRaterWindow(id)}>
          Open in a new window
        </ActionButton>
      )}{' '}
      <ActionButton aria-label={`${verb} here as ${name}`} run={() => handOver(id)}>
        {verb} here
      </ActionButton>
    </>
  );
}

export function AtThisComputer() {
  const [isSettingPin, setSettingPin] = useState(false);
  return (
    <Loaded query={useQuery(loadDesk, {})}>
      {({ people, hasPin }) => (
        <div className="stack">
          <p className="muted">
            One person at a time works in this window, and your screens are closed until they leave.{' '}
            {people.filter(({ left }) => left.game > 0).length > 1 &&
              'For two who play each other, first open a new window for one of them. '}
            <button type="button" className="link" onClick={() => setSettingPin(true)}>
              {hasPin ? 'Change the PIN' : 'Set a PIN'}
            </button>
          </p>
          <Table
            label="People with work"
            rows={people}
            columns={[
              { title: 'Rater', cell: ({ name }) => name },
              { title: 'Left to do', cell: describeLeft },
            ]}
            actions={actionsOf}
            empty={<p>No person has work. Start a new round to give them some.</p>}
          />
          {isSettingPin && <PinDialog hasPin={hasPin} onClose={() => setSettingPin(false)} />}
        </div>
      )}
    </Loaded>
  );
}
