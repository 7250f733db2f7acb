import { type Context, Hono } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { UserError } from '../../shared/errors.ts';
import type { RaterContext } from '../procedure.ts';
import { raterProcedures } from '../procedures.ts';
import { findRaterByLink, getRater } from '../store/raters.ts';
import type { Workspace } from '../workspace/workspace.ts';
import type { OwnerPass } from './guards.ts';
import { sendBuiltFile } from './pages.ts';
import { replyWithResult } from './replies.ts';

const raterSizedBody = bodyLimit({
  maxSize: 1024 ** 2,
  onError() {
    throw new UserError('too-large', 'That is over the limit of 1 MB a request from a rater.');
  },
});

/** A rater is known by their link or, on the owner's computer, by having been handed it. Never by what they claim. */
function identify(c: Context, workspace: Workspace, pass: OwnerPass): RaterContext {
  const link = c.req.header('authorization')?.replace(/^Bearer /, '');
  if (link !== undefined) {
    const study = workspace.current?.study;
    const rater = study && findRaterByLink(study, link);
    if (!rater) throw new UserError('forbidden', 'This link is not valid. Ask the person running the study for yours.');
    return { study, rater, via: 'room' };
  }
  pass.check(c);
  const raterId = workspace.deskRaterId();
  if (raterId === null) throw new UserError('forbidden', 'Nobody has been handed this computer to rate.');
  const { study } = workspace.require();
  return { study, rater: getRater(study, raterId), via: 'desk' };
}

export function raterRoutes(workspace: Workspace, pass: OwnerPass) {
  return new Hono()
    .get('/rate', (c) => sendBuiltFile(c, 'rate.html'))
    .get('/icon.svg', (c) => sendBuiltFile(c, 'icon.svg'))
    .get('/assets/:file', (c) => sendBuiltFile(c, 'assets', c.req.param('file')))
    .post('/api/rater/:name', raterSizedBody, (c) =>
      replyWithResult(c, raterProcedures, () => identify(c, workspace, pass)),
    );
}
