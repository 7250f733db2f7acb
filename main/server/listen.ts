import { once } from 'node:events';
import type { Server } from 'node:http';
import { z } from 'zod';

/** Returns the port, since 0 takes any free one. */
export async function listen(server: Server, port: number, address: string): Promise<number> {
  await once(server.listen(port, address), 'listening');
  return z.object({ port: z.int() }).parse(server.address()).port;
}

export function stopListening(server: Server): void {
  server.close();
  server.closeAllConnections();
}
