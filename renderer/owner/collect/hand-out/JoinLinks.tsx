import { useState } from 'react';
import { formatCount, plural } from '../../../../shared/text.ts';
import { download, type OutputOf, owner } from '../../../api/client.ts';
import { useQuery, useRefreshing } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { CopyButton } from '../../../ui/CopyButton.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { formatMoment } from '../../../ui/time.ts';
import { BARS } from '../../parts/chosen-raters.ts';
import { JoinTermsDialog } from './JoinTermsDialog.tsx';
import { QrCode } from './QrCode.tsx';

type Joining = OutputOf<typeof owner.describeJoining>[number];

const REFRESH_MS = 5000;

const STATES = { ...BARS, working: 'at work', finished: 'finished', left: 'left', declined: 'declined' };

function Participants({ roundId, people }: Joining) {
  const toPay = people.flatMap(({ state, participantId }) => (state === 'finished' && participantId) || []);
  return (
    <details>
      <summary>Who has joined round {roundId}</summary>
      <div className="stack">
        <div className="row">
          {toPay.length > 0 && <CopyButton text={toPay.join('\n')}>Copy the ids of those who finished</CopyButton>}
          <ActionButton
            refresh={false}
            run={(options) =>
              owner.prepareExport({ kind: 'participants', format: 'csv', pseudonyms: false }, options).then(download)
            }
          >
            Save as a table
          </ActionButton>
        </div>
        <Table
          label={`Participants of round ${roundId}`}
          rows={people}
          columns={[
            { title: 'Participant id', cell: ({ participantId }) => participantId ?? '–' },
            { title: 'Rater', cell: ({ rater }) => rater.name },
            {
              title: 'State',
              cell: ({ state, excluded }) => STATES[state] + (state === 'finished' && excluded ? ', excluded' : ''),
            },
            { title: 'Items done', numeric: true, cell: ({ done }) => formatCount(done) },
            { title: 'Code', cell: ({ code }) => code && <code>{code}</code> },
            { title: 'Joined', cell: ({ joinedAt }) => formatMoment(joinedAt), value: ({ joinedAt }) => joinedAt },
          ]}
        />
      </div>
    </details>
  );
}

function Address({ url, hasQrCode }: { url: string; hasQrCode: boolean }) {
  const [showsQrCode, setShowsQrCode] = useState(false);
  return (
    <div className="row">
      <code className="link-text">{url}</code>
      <CopyButton text={url}>Copy the join link</CopyButton>
      {hasQrCode && (
        <button type="button" onClick={() => setShowsQrCode(true)}>
          QR code
        </button>
      )}
      {showsQrCode && (
        <Dialog title="Scan to take part" onClose={() => setShowsQrCode(false)}>
          <QrCode text={url} label="QR code of the join link" />
        </Dialog>
      )}
    </div>
  );
}

function RoundLink({ joining, origin }: { joining: Joining; origin: string | undefined }) {
  const { roundId, link, inPool, people } = joining;
  const [isEditing, setEditing] = useState(false);
  const count = (state: string) => formatCount(people.filter((person) => person.state === state).length);
  const title = link ? `Join link of round ${roundId}` : `Round ${roundId}`;
  return (
    <section className="stack tight" aria-label={title}>
      <div className="row spread">
        <h3>
          {title}{' '}
          {link && !(link.terms.isOpen && link.isRoundOpen) && <span className="tag warning">closed to newcomers</span>}
        </h3>
        <div className="row">
          <button type="button" onClick={() => setEditing(true)}>
            {link ? 'Site, limits and return address' : 'Make a join link'}
          </button>
          {link?.isRoundOpen && (
            <ActionButton
              run={() => owner.setJoinTerms({ roundId, terms: { ...link.terms, isOpen: !link.terms.isOpen } })}
            >
              {link.terms.isOpen ? 'Take no more people' : 'Take people again'}
            </ActionButton>
          )}
        </div>
      </div>
      <p>
        {link && (
          <>
            Each newcomer gets up to {plural(link.terms.share, 'item')}
            {link.terms.places !== null &&
              `, and there ${link.terms.places === 1 ? 'is' : 'are'} ${plural(link.terms.places, 'place')}`}
            . {count('finished')} finished, {count('working')} at work.{' '}
          </>
        )}
        {inPool > 0 ? `Nobody has yet taken on ${plural(inPool, 'answer')}.` : 'Nothing is left to give out.'}
      </p>
      {link &&
        (origin ? (
          <Address url={origin + link.path} hasQrCode={link.terms.site === 'anywhere'} />
        ) : (
          <p className="muted">Open the room to get the link’s address.</p>
        ))}
      {people.length > 0 && <Participants {...joining} />}
      {isEditing && <JoinTermsDialog roundId={roundId} terms={link?.terms} onClose={() => setEditing(false)} />}
    </section>
  );
}

/** Each round's one link for newcomers, and who came by it. There is no `origin` while the room is closed. */
export function JoinLinks({ origin }: { origin?: string }) {
  const query = useQuery(owner.describeJoining, {});
  useRefreshing(origin !== undefined && !query.loading && query.data?.some(({ link }) => link) === true, REFRESH_MS);
  return (
    <Loaded query={query}>
      {(rounds) => rounds.map((joining) => <RoundLink key={joining.roundId} joining={joining} origin={origin} />)}
    </Loaded>
  );
}
