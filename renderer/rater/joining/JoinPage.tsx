import { type ReactNode, useEffect, useState } from 'react';
import { actAs, joining, type OutputOf } from '../../api/client.ts';
import { withStorage } from '../../ui/storage.ts';
import { randomId } from '../label/label-store.ts';
import { Trouble, useAttempt } from '../parts/attempt.tsx';
import { ConnectionNotice, persistently } from '../parts/connection.tsx';
import { Sheet } from '../parts/Sheet.tsx';
import { useRaterStrings } from '../parts/strings.ts';
import { useJoinStrings } from './strings.ts';

const SECRET_NAME = 'juryroom-browser';

/** Kept before anyone joins, so that two tabs are one person whichever begins first. */
function browserSecret(): string {
  const secret = withStorage((storage) => storage.getItem(SECRET_NAME)) ?? randomId() + randomId();
  withStorage((storage) => storage.setItem(SECRET_NAME, secret));
  return secret;
}

/** Where a join link leads. A newcomer takes a place by pressing Begin; someone who has one goes straight on. */
export function JoinPage({ onJoined, children }: { onJoined(): Promise<void>; children: ReactNode }) {
  const [t, common] = [useJoinStrings(), useRaterStrings()];
  const [browser] = useState(browserSecret);
  const [greeting, setGreeting] = useState<OutputOf<typeof joining.look> | null>(null);
  const { failure, attempt } = useAttempt();
  const ask = (call: typeof joining.look) =>
    attempt(async () => {
      const answer = await persistently(call)({ query: location.search, browser });
      if (answer.state === 'joined') {
        actAs(answer.raterKey);
        await onJoined();
      }
      setGreeting(answer);
    });
  // oxlint-disable-next-line exhaustive-deps -- Asked once, on arrival.
  useEffect(() => ask(joining.look), []);

  if (greeting?.state === 'joined') return children;
  return (
    <>
      {(greeting ?? failure) && (
        <Sheet title={t('title')} raterName="">
          {greeting && 'items' in greeting && <p className="reading">{t('items', { count: greeting.items })}</p>}
          {greeting && (
            <p className="reading" role="status">
              {t(greeting.state === 'welcome' ? 'resuming' : greeting.state)}
            </p>
          )}
          <Trouble failure={failure} />
          <div className="row">
            {greeting?.state === 'welcome' && (
              <button type="button" className="primary" onClick={() => ask(joining.join)}>
                {t('begin')}
              </button>
            )}
            {(greeting === null || greeting.state === 'full') && (
              <button type="button" onClick={() => ask(joining.look)}>
                {common('tryAgain')}
              </button>
            )}
          </div>
        </Sheet>
      )}
      <ConnectionNotice />
    </>
  );
}
