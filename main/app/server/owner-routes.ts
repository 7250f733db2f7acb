import { type Context, Hono, type MiddlewareHandler } from 'hono';
import { openAsBlob } from 'node:fs';
import { UserError } from '../../../shared/errors.ts';
import { ignoreProgress } from '../../../shared/progress.ts';
import { STUDY_HEADER } from '../../../shared/reply.ts';
import { findProcedure } from '../../features/procedure.ts';
import type { OwnerPass } from '../../features/request-guards.ts';
import { safeFileName } from '../../files/file-names.ts';
import { Transfer } from '../../files/transfers.ts';
import { appProcedures, ownerProcedures, sessionProcedures } from '../procedures.ts';
import type { OpenStudy, Workspace } from '../workspace/workspace.ts';
import { sendBuiltFile, sendManualFile } from './pages.ts';
import { replyWithJob, replyWithResult } from './replies.ts';
import { roomProcedures } from './room-procedures.ts';
import type { Room } from './room.ts';

function studyShownBy(c: Context, workspace: Workspace): OpenStudy {
  const open = workspace.require();
  const shown = c.req.header(STUDY_HEADER);
  if (shown !== undefined && shown !== encodeURIComponent(open.study.path)) {
    throw new UserError('conflict', 'Another study has been opened since this page loaded. Reload the page.');
  }
  return open;
}

export function ownerRoutes(workspace: Workspace, pass: OwnerPass, room: Room) {
  const { transfers } = workspace;
  const ownersBrowser: MiddlewareHandler = (c, next) => {
    pass.check(c);
    return next();
  };
  const deskIsFree: MiddlewareHandler = (_, next) => {
    if (workspace.deskRaterId() === null) return next();
    throw new UserError('forbidden', 'A rater has this computer. The owner’s screens are closed until they leave.');
  };

  return new Hono()
    .get('/', (c) => {
      const token = c.req.query('token');
      if (token !== undefined) {
        pass.admit(c, token);
        return c.redirect('/');
      }
      pass.check(c);
      return workspace.deskRaterId() === null ? sendBuiltFile(c, 'index.html') : c.redirect('/rate');
    })
    .use('/api/*', ownersBrowser)
    .post('/api/session/:name', (c) => replyWithResult(c, sessionProcedures, () => workspace))
    .use('/api/*', deskIsFree)
    .post('/api/app/:name', (c) =>
      replyWithResult(c, appProcedures, () => workspace).finally(() => room.closeIfStudyChanged()),
    )
    .post('/api/room/:name', (c) =>
      replyWithResult(c, roomProcedures, () => {
        studyShownBy(c, workspace);
        room.closeIfStudyChanged();
        return room;
      }),
    )
    .post('/api/owner/:name', (c) => {
      const name = c.req.param('name');
      const { lane } = findProcedure(ownerProcedures, name);
      if (lane) return replyWithJob(c, studyShownBy(c, workspace), lane, name);
      return replyWithResult(c, ownerProcedures, () => ({
        study: studyShownBy(c, workspace).study,
        transfers,
        progress: ignoreProgress,
      }));
    })
    .get('/api/manual', (c) => sendManualFile(c, c.req.query('path') ?? ''))
    .put('/api/files', async (c) => {
      const body = c.req.raw.body ?? new Blob().stream();
      return c.json({ result: await transfers.receive(c.req.query('name') || 'The file', body) });
    })
    .get('/api/files/:id', async (c) => {
      const transfer = Transfer.safeParse({ id: c.req.param('id'), name: c.req.query('name') }).data;
      if (!transfer) throw new UserError('not-found', 'There is no such file.');
      const file = await openAsBlob(transfers.pathOf(transfer));
      const [, stem = '', ending = ''] = /^(.*?)(\.\w+)?$/s.exec(transfer.name) ?? [];
      const name = encodeURIComponent(safeFileName(stem) + ending).replaceAll("'", '%27');
      return c.body(file.stream(), 200, {
        'Content-Type': 'application/octet-stream',
        'Content-Disposition': `attachment; filename*=UTF-8''${name}`,
      });
    });
}
