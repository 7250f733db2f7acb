import { useState } from 'react';
import { createPortal } from 'react-dom';
import { type OutputOf, owner, room } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Dialog } from '../../../ui/Dialog.tsx';
import { NumberField, SelectField, TextField, useFields } from '../../../ui/fields.tsx';
import { Loaded, Problem } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { offerUndo } from '../../parts/undo.tsx';
import { JoinLinks } from './JoinLinks.tsx';
import { QrCode } from './QrCode.tsx';
import './room.css';

type Link = OutputOf<typeof owner.listLinks>[number];
type RoomState = OutputOf<typeof room.describeRoom>;

const LOOPBACK = '127.0.0.1';
const BEHIND_PROXY = 'proxy';
const USUAL_PROXY_PORT = 8470;

function Slip({ name, url }: { name: string; url: string }) {
  return (
    <div className="slip stack tight">
      <strong>{name}</strong>
      <QrCode text={url} label={`QR code of the link for ${name}`} />
      <code>{url}</code>
    </div>
  );
}

function Links({ origin, links }: { origin: string; links: Link[] }) {
  const [shown, setShown] = useState<Link | null>(null);
  const [copied, setCopied] = useState<string | null>(null);
  const changing = useAction();
  const act = (text: string, { name }: Link, onClick: () => void) => (
    <button type="button" className="quiet" aria-label={`${text}: ${name}`} onClick={onClick}>
      {text}
    </button>
  );
  const renew = ({ id }: Link) => changing.run(() => owner.changeLink({ id, revoked: false }));
  const revoke = ({ id, name }: Link) =>
    changing.run(async () => {
      await owner.changeLink({ id, revoked: true });
      offerUndo(`The link of ${name} is revoked.`, () => owner.restoreLink({ id }));
    });
  const copy = ({ path }: Link) =>
    changing.run(() => navigator.clipboard.writeText(origin + path).then(() => setCopied(path)));
  return (
    <div className="stack">
      <div className="row spread">
        <p className="muted">Give each person only their own link. Whoever has it works as that rater.</p>
        <button type="button" onClick={() => print()}>
          Print the QR codes
        </button>
      </div>
      <Problem>{changing.error}</Problem>
      <Table
        label="Links"
        rows={links}
        columns={[
          { title: 'Rater', cell: ({ name }) => name },
          {
            title: 'Link',
            cell: ({ path, excluded }) =>
              path ? (
                <code className="link-text">{origin + path}</code>
              ) : (
                <span className="tag warning">{excluded ? 'excluded' : 'revoked'}</span>
              ),
          },
        ]}
        actions={(link) =>
          link.path ? (
            <>
              {act(copied === link.path ? 'Copied' : 'Copy', link, () => copy(link))}
              {act('QR code', link, () => setShown(link))}
              {act('Revoke', link, () => revoke(link))}
            </>
          ) : (
            !link.excluded && act('New link', link, () => renew(link))
          )
        }
      />
      {shown && (
        <Dialog title="Scan to take part" onClose={() => setShown(null)}>
          <Slip name={shown.name} url={origin + shown.path} />
        </Dialog>
      )}
      {createPortal(
        <div className="slips">
          {links.map(({ id, name, path }) => path && <Slip key={id} name={name} url={origin + path} />)}
        </div>,
        document.body,
      )}
    </div>
  );
}

function OpenRoom({ origins, proxyTarget }: RoomState) {
  const links = useQuery(owner.listLinks, {});
  const [chosen, setChosen] = useState('');
  const origin = origins.includes(chosen) ? chosen : (origins[0] ?? '');
  return (
    <>
      <div className="notice row spread">
        <span role="status">
          <strong>The room is open</strong> at {origins.join(' and ')}. Keep this computer awake and Juryroom running.
          {proxyTarget && ` Point your proxy or tunnel at ${proxyTarget}.`}
        </span>
        <ActionButton run={() => room.closeRoom({})}>Close the room</ActionButton>
      </div>
      {origins.length > 1 && (
        <div className="row fields">
          <SelectField
            label="Address on the raters’ network"
            value={origin}
            choices={origins.map((each) => [each, each])}
            onChange={setChosen}
          />
        </div>
      )}
      <JoinLinks origin={origin} />
      <Loaded query={links}>{(all) => all.length > 0 && <Links origin={origin} links={all} />}</Loaded>
    </>
  );
}

function ClosedRoom({ networks, lastPlace }: RoomState) {
  const [address, setAddress] = useState(lastPlace.publicUrl ? BEHIND_PROXY : (networks[0]?.address ?? LOOPBACK));
  const [proxy, field] = useFields({ ...lastPlace, port: lastPlace.port || USUAL_PROXY_PORT });
  const isPublic = address === BEHIND_PROXY;
  return (
    <div className="stack">
      <p className="muted">
        {isPublic
          ? 'People anywhere reach the room through an HTTPS proxy or tunnel that you run on this computer. Point it at the port below, which serves raters alone.'
          : 'In a room, people on your network work on their own phones and laptops, each by a link or QR code. The traffic is not encrypted, so use a network that you trust, such as your own hotspot.'}
      </p>
      <div className="row fields">
        <SelectField
          label="Open to"
          value={address}
          choices={[
            ...networks.map((network) => [network.address, `${network.name} (${network.address})`] as const),
            ['0.0.0.0', 'Every network'],
            [BEHIND_PROXY, 'The internet, through my proxy or tunnel'],
            [LOOPBACK, 'This computer only, to try it'],
          ]}
          onChange={setAddress}
        />
        {isPublic && (
          <>
            <TextField label="Its public address" placeholder="https://study.example.org" {...field('publicUrl')} />
            <NumberField label="Port" min={0} max={65_535} {...field('port')} />
          </>
        )}
        <ActionButton
          className="primary"
          run={() => room.openRoom(isPublic ? { address: LOOPBACK, ...proxy } : { address })}
        >
          Open the room
        </ActionButton>
      </div>
      <JoinLinks />
    </div>
  );
}

export function RoomLinks() {
  const query = useQuery(room.describeRoom, {});
  return (
    <Loaded query={query}>
      {(state) => (state.origins.length > 0 ? <OpenRoom {...state} /> : <ClosedRoom {...state} />)}
    </Loaded>
  );
}
