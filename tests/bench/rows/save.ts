import { fork } from 'node:child_process';
import { once } from 'node:events';
import { join } from 'node:path';
import { labelOn } from '../../faults/kills.ts';
import { connectByLink } from '../../support/http.ts';
import { quantile, withRaterServed } from '../labelling.ts';

export const title = 'save and fetch next, median';
export const floor = 'a bare durable request';
export const target = 2;

export const measure = (given) =>
  withRaterServed(given, async ({ server, link }) => {
    const bare = fork(join(import.meta.dirname, '..', 'bare-server.ts'), [join(given.folder, 'bare.db')]);
    const [port] = await once(bare, 'message');
    const calls = [server.origin, `http://127.0.0.1:${port}`].map((origin) => connectByLink(origin, link));
    const times = [[], []];
    // Each request goes to both servers in turn, so that the machine's load falls on both alike.
    async function callBoth(name, input) {
      const results = [];
      for (const [which, call] of calls.entries()) {
        const before = performance.now();
        results.push(await call(name, input));
        times[which].push(performance.now() - before);
      }
      return results[0];
    }
    await labelOn(callBoth, new Map(), () => times[0].length > 1000).finally(() => bare.kill());
    return { work: quantile(times[0], 0.5), floor: quantile(times[1], 0.5) };
  });
