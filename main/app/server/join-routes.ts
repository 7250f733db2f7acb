import { type Context, Hono } from 'hono';
import { joinContext, joinProcedures } from '../../features/joining/join-procedures.ts';
import { contentSecurityPolicy } from '../../features/request-guards.ts';
import type { Study } from '../../store/study.ts';
import { sendBuiltFile } from './pages.ts';
import { createRateLimit } from './rate-limit.ts';
import { bearerOf, raterSizedBody, toldToRater } from './rater-routes.ts';
import { replyWithResult } from './replies.ts';

/** The room's way in for people who have no link of their own. `addressOf` tells its visitors apart, where it can. */
export function joinRoutes(studyNow: () => Study | undefined, addressOf: (c: Context) => string | undefined) {
  const limitJoins = createRateLimit({ fromOne: 30, inAll: 300 });
  // A look with someone's id resumes their work, so ids must not be tried at will.
  const limitLooks = createRateLimit({ fromOne: 60, inAll: 1200 });
  return new Hono()
    .get('/join/:key', (c) => {
      // MTurk shows an external question in a frame, and is sent a form from it.
      c.header('Content-Security-Policy', contentSecurityPolicy('https://*.mturk.com'));
      c.header('Referrer-Policy', 'strict-origin');
      c.header('X-Robots-Tag', 'noindex');
      return sendBuiltFile(c, 'rate.html');
    })
    .post('/api/join/:name', raterSizedBody, (c) =>
      replyWithResult(c, joinProcedures, () => {
        studyNow()?.requireInPlace();
        const context = joinContext(studyNow(), bearerOf(c));
        (c.req.param('name') === 'join' ? limitJoins : limitLooks)(addressOf(c));
        return context;
      }).catch((error: unknown) => Promise.reject(toldToRater(error, true))),
    );
}
