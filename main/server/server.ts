import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { z } from 'zod';
import { messageOf, UserError } from '../../shared/errors.ts';
import { Workspace } from '../workspace/workspace.ts';
import { OwnerPass, sameOriginOnly } from './guards.ts';
import { ownerRoutes } from './owner-routes.ts';
import { raterRoutes } from './rater-routes.ts';
import { replyWithError } from './replies.ts';

export interface RunningServer {
  origin: string;
  /** The address that lets the owner in: the origin, with this launch's token. */
  url: string;
  workspace: Workspace;
  close(): Promise<void>;
}

/** Serves the whole app on loopback. Port 0 takes any free one. */
export async function startServer({ study, port = 0 }: { study?: string; port?: number } = {}): Promise<RunningServer> {
  const workspace = new Workspace();
  const server = createServer();
  try {
    if (study !== undefined) await workspace.open(study);
    await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
      throw new UserError(
        'bad-input',
        `Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`,
      );
    });
  } catch (error) {
    await workspace.close();
    throw error;
  }

  const bound = z.object({ port: z.int() }).parse(server.address()).port;
  const token = randomBytes(24).toString('base64url');
  const pass = new OwnerPass(token, bound);
  const app = new Hono()
    .use(sameOriginOnly([`127.0.0.1:${bound}`, `localhost:${bound}`]))
    .route('/', raterRoutes(workspace, pass))
    .route('/', ownerRoutes(workspace, pass))
    .onError(replyWithError);
  server.on('request', getRequestListener(app.fetch, { overrideGlobalObjects: true }));

  const origin = `http://127.0.0.1:${bound}`;
  return {
    origin,
    url: `${origin}/?token=${token}`,
    workspace,
    async close() {
      server.close();
      server.closeAllConnections();
      await workspace.close();
    },
  };
}
