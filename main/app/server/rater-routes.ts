import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { UserError } from '../../../shared/errors.ts';
import { participantProcedures } from '../../features/joining/participant-procedures.ts';
import { admissionProcedures } from '../../features/labelling/admission-procedures.ts';
import { requireStage } from '../../features/labelling/admission.ts';
import { labellingProcedures } from '../../features/labelling/procedures.ts';
import type { RaterContext } from '../../features/procedure.ts';
import type { OwnerPass } from '../../features/request-guards.ts';
import { enrolmentOf } from '../../store/enrolment.ts';
import { StudyLost } from '../../store/file-watch.ts';
import { findRaterByLink, getRater } from '../../store/raters.ts';
import { deskRater } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';
import { raterProcedures } from '../procedures.ts';
import { sendBuiltFile } from './pages.ts';
import { replyWithResult } from './replies.ts';

const LARGEST_BODY = 1024 ** 2;

const limitBody = bodyLimit({
  maxSize: LARGEST_BODY,
  onError() {
    throw new UserError('too-large', 'That is over the limit of 1 MB a request from a rater.');
  },
});

/** Node holds a body to its stated length. Counting one makes a stream of it, which is a twentieth of a save. */
export const raterSizedBody: MiddlewareHandler = (c, next) =>
  Number(c.req.header('content-length')) <= LARGEST_BODY ? next() : limitBody(c, next);

/** The owner's message names folders on the owner's computer, which are no business of a rater elsewhere. */
export function toldToRater(error: unknown, isByLink: boolean): unknown {
  if (!(error instanceof StudyLost)) return error;
  const stopped = 'The study cannot save at the moment. Please tell the person running it.';
  return new UserError('storage', isByLink ? stopped : `${stopped} They must restart Juryroom. ${error.message}`);
}

export const bearerOf = (c: Context): string | undefined => c.req.header('authorization')?.replace(/^Bearer /, '');

/** Their own procedures check the stage that they are asked for. Every other waits until the rater is admitted. */
const BEFORE_ADMISSION = new Set(
  Object.keys({ ...labellingProcedures, ...admissionProcedures, ...participantProcedures }),
);

/** A rater is known by their link or, on the owner's computer, by having been handed it. Never by what they claim. */
function identify(c: Context, study: Study | undefined, pass: OwnerPass | null): RaterContext {
  study?.requireInPlace();
  const link = bearerOf(c);
  if (link !== undefined || !pass) {
    const rater = study && link !== undefined && findRaterByLink(study, link);
    if (!rater || enrolmentOf(study, rater.id).excluded) {
      throw new UserError('forbidden', 'This link is not valid. Ask the person running the study for yours.');
    }
    return { study, rater, via: 'room' };
  }
  pass.check(c);
  const raterId = study && deskRater.read(study);
  if (!study || !raterId) throw new UserError('forbidden', 'Nobody has been handed this computer to rate.');
  return { study, rater: getRater(study, raterId), via: 'desk' };
}

/** Without the owner's pass, as in the room, there is no way in but a link. */
export function raterRoutes(studyNow: () => Study | undefined, pass: OwnerPass | null) {
  return new Hono()
    .get('/rate', (c) => sendBuiltFile(c, 'rate.html'))
    .get('/icon.svg', (c) => sendBuiltFile(c, 'icon.svg'))
    .get('/assets/:file', (c) => sendBuiltFile(c, 'assets', c.req.param('file')))
    .post('/api/rater/:name', raterSizedBody, (c) =>
      replyWithResult(c, raterProcedures, () => {
        const context = identify(c, studyNow(), pass);
        if (!BEFORE_ADMISSION.has(c.req.param('name'))) requireStage(context.study, context.rater.id, 'work');
        return context;
      }).catch((error: unknown) => Promise.reject(toldToRater(error, !pass || bearerOf(c) !== undefined))),
    );
}
