import { getRequestListener } from '@hono/node-server';
import { getConnInfo } from '@hono/node-server/conninfo';
import { type Context, Hono } from 'hono';
import { createServer, type Server } from 'node:http';
import { isIP } from 'node:net';
import { hostname, networkInterfaces } from 'node:os';
import { z } from 'zod';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { sameOriginOnly } from '../../features/request-guards.ts';
import { logChange } from '../../store/owner-log.ts';
import { setting } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import type { Workspace } from '../workspace/workspace.ts';
import { joinRoutes } from './join-routes.ts';
import { listen, stopListening } from './listen.ts';
import { raterRoutes } from './rater-routes.ts';
import { replyWithError } from './replies.ts';

const ALL_INTERFACES = '0.0.0.0';
export const LOOPBACK = '127.0.0.1';

/** Kept, so that links and printed codes still work when the room is opened again. */
const roomPort = setting('room-port', z.int().default(0));
const lastPublicUrl = setting('room-public-url', z.string().default(''));

/** This computer's addresses on the networks that it has joined. */
export function networkAddresses(): { name: string; address: string }[] {
  return Object.entries(networkInterfaces()).flatMap(([name, addresses = []]) =>
    addresses
      .filter(({ family, internal }) => family === 'IPv4' && !internal)
      .map(({ address }) => ({ name, address })),
  );
}

/** Another site can point its own name at us, but never an address or this computer's name. */
function isOwnHost(host: string, publicUrl: string | undefined): boolean {
  const name = host.replace(/:\d+$/, '').toLowerCase();
  const own = hostname().toLowerCase();
  return (
    isIP(name) !== 0 || ['localhost', own, `${own}.local`, publicUrl && new URL(publicUrl).hostname].includes(name)
  );
}

/** A proxy adds the address that it saw to the end of this header. What comes before is the visitor's own claim. */
const forwardedAddress = (c: Context) => c.req.header('x-forwarded-for')?.split(',').at(-1)?.trim();

export function roomApp(studyNow: () => Study | undefined, publicUrl: string | undefined) {
  return new Hono()
    .use(sameOriginOnly((host) => isOwnHost(host, publicUrl), publicUrl))
    .get('/', (c) => c.redirect('/rate'))
    .route('/', raterRoutes(studyNow, null))
    .route('/', joinRoutes(studyNow, publicUrl ? forwardedAddress : (c) => getConnInfo(c).remote.address))
    .onError(replyWithError);
}

export interface RoomPlace {
  address: string;
  /** By default the one that the study's room had last, or any free one. */
  port?: number;
  /** The origin at which the owner's proxy or tunnel shows the room. */
  publicUrl?: string;
}

/** A second listener, for raters with links. It has rater routes alone, and is closed until the owner opens it. */
export class Room {
  readonly workspace: Workspace;
  #open: (RoomPlace & { server: Server; study: Study; port: number }) | null = null;

  constructor(workspace: Workspace) {
    this.workspace = workspace;
  }

  /** The addresses by which raters can reach it; none while it is closed. */
  get origins(): string[] {
    return this.#open?.publicUrl ? [this.#open.publicUrl] : this.#listeningAt;
  }

  /** Where the owner's proxy must send requests; null unless the room is open behind one. */
  get proxyTarget(): string | null {
    return this.#open?.publicUrl ? this.#listeningAt[0]! : null;
  }

  /** As it was last opened, to offer again. */
  get lastPlace(): { port: number; publicUrl: string } {
    const { study } = this.workspace.require();
    return { port: roomPort.read(study), publicUrl: lastPublicUrl.read(study) };
  }

  get #listeningAt(): string[] {
    if (!this.#open) return [];
    const { address, port } = this.#open;
    const addresses = address === ALL_INTERFACES ? networkAddresses().map((each) => each.address) : [address];
    return (addresses.length > 0 ? addresses : [LOOPBACK]).map((each) => `http://${each}:${port}`);
  }

  async open({ address, port, publicUrl }: RoomPlace): Promise<void> {
    this.close();
    const { study } = this.workspace.require();
    const app = roomApp(() => (this.workspace.current?.study === study ? study : undefined), publicUrl);
    const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: true }));
    // A proxy would go on sending people to the old port, and to whatever has it.
    const mayMove = port === undefined && publicUrl === undefined;
    const bound = await listen(server, port ?? roomPort.read(study), address)
      .catch((error: unknown) => (mayMove ? listen(server, 0, address) : Promise.reject(error)))
      .catch((error: unknown) => {
        throw new UserError(
          'bad-input',
          `The room cannot be opened on ${address} (${messageOf(error)}). Choose another address or port.`,
        );
      });
    // Two requests to open it may have overlapped.
    this.close();
    this.#open = { server, study, address, port: bound, publicUrl };
    roomPort.write(study, bound);
    lastPublicUrl.write(study, publicUrl ?? '');
    const where = `${address === ALL_INTERFACES ? 'every network' : address}, port ${bound}`;
    logChange(study, `Opened the room on ${where}${publicUrl ? `, behind ${publicUrl}` : ''}`);
  }

  close(): void {
    if (this.#open) stopListening(this.#open.server);
    this.#open = null;
  }

  /** A room is opened for one study, and never passes to the next. */
  closeIfStudyChanged(): void {
    if (this.#open?.study !== this.workspace.current?.study) this.close();
  }
}
