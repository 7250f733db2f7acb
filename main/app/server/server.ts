import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { randomBytes } from 'node:crypto';
import { createServer } from 'node:http';
import { messageOf, UserError } from '../../../shared/errors.ts';
import { reportable } from '../../../shared/failures.ts';
import { reclaimShares } from '../../features/joining/pool.ts';
import { OwnerPass, sameOriginOnly } from '../../features/request-guards.ts';
import { Workspace } from '../workspace/workspace.ts';
import { listen, stopListening } from './listen.ts';
import { ownerRoutes } from './owner-routes.ts';
import { raterRoutes } from './rater-routes.ts';
import { replyWithError } from './replies.ts';
import { LOOPBACK, Room } from './room.ts';

export interface RunningServer {
  origin: string;
  /** The address that lets the owner in: the origin, with this launch's token. */
  url: string;
  workspace: Workspace;
  room: Room;
  close(): Promise<void>;
}

const RECLAIM_EVERY_MS = 30_000;

/** Keeps the owner's screens true while nobody is joining. A study that cannot be written says so at the next request. */
function reclaimIn({ current }: Workspace): void {
  try {
    if (current) reclaimShares(current.study);
  } catch (error) {
    reportable(error);
  }
}

/** Serves the whole app on loopback. Port 0 takes any free one. */
export async function startServer({ study, port = 0 }: { study?: string; port?: number } = {}): Promise<RunningServer> {
  const workspace = new Workspace();
  const server = createServer();
  let bound: number;
  try {
    if (study !== undefined) await workspace.open(study);
    bound = await listen(server, port, LOOPBACK).catch((error: unknown) => {
      throw new UserError(
        'bad-input',
        `Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`,
      );
    });
  } catch (error) {
    await workspace.close();
    throw error;
  }

  const room = new Room(workspace);
  const token = randomBytes(24).toString('base64url');
  const pass = new OwnerPass(token, bound);
  const app = new Hono()
    .use(sameOriginOnly((host) => [`${LOOPBACK}:${bound}`, `localhost:${bound}`].includes(host)))
    .route(
      '/',
      raterRoutes(() => workspace.current?.study, pass),
    )
    .route('/', ownerRoutes(workspace, pass, room))
    .onError(replyWithError);
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: true }));

  const reclaiming = setInterval(reclaimIn, RECLAIM_EVERY_MS, workspace);
  const origin = `http://${LOOPBACK}:${bound}`;
  return {
    origin,
    url: `${origin}/?token=${token}`,
    workspace,
    room,
    async close() {
      clearInterval(reclaiming);
      room.close();
      stopListening(server);
      await workspace.close();
    },
  };
}
