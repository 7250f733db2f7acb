import type { Context } from 'hono';
import { stream } from 'hono/streaming';
import type { ContentfulStatusCode } from 'hono/utils/http-status';
import { type ErrorCode, UserError } from '../../../shared/errors.ts';
import { reportable } from '../../../shared/failures.ts';
import type { ReplyLine } from '../../../shared/reply.ts';
import { findProcedure, type Lane, type Procedures, runProcedure } from '../../features/procedure.ts';
import type { OpenStudy } from '../workspace/workspace.ts';

const STATUS: Record<ErrorCode, ContentfulStatusCode> = {
  'bad-input': 400,
  'bad-usage': 400,
  forbidden: 403,
  'not-found': 404,
  conflict: 409,
  cancelled: 409,
  'too-large': 413,
  'too-many': 429,
  internal: 500,
  unreachable: 502,
  storage: 507,
};

function errorLine(error: unknown) {
  const { code, message } = reportable(error);
  return { error: { code, message } } satisfies ReplyLine;
}

export function replyWithError(error: unknown, c: Context): Response {
  const line = errorLine(error);
  const status = STATUS[line.error.code];
  return c.req.path.startsWith('/api/') ? c.json(line, status) : c.text(line.error.message, status);
}

function readBody(c: Context): Promise<unknown> {
  return c.req.json<unknown>().catch((error: unknown) => {
    throw error instanceof SyntaxError ? new UserError('bad-input', 'The request is not JSON.') : error;
  });
}

/** Runs the procedure that the route names. The context is made once the body is in, so it cannot be stale. */
export async function replyWithResult<Given>(c: Context, procedures: Procedures<Given>, context: () => Given) {
  const body = await readBody(c);
  const given = context();
  const result = await runProcedure(findProcedure(procedures, c.req.param('name') ?? ''), given, body);
  return c.json({ result: result ?? null });
}

/** Streams a job's progress and outcome, a line each. A page that stops listening cancels the job. */
export async function replyWithJob(c: Context, { study, queues }: OpenStudy, lane: Lane, name: string) {
  const input = await readBody(c);
  c.header('Content-Type', 'application/x-ndjson');
  return stream(c, async (output) => {
    const cancel = new AbortController();
    output.onAbort(() => cancel.abort());
    const write = (line: ReplyLine) => output.writeln(JSON.stringify(line));
    const job = queues[lane]
      .run({ name, input, signal: cancel.signal, onProgress: (progress) => void write({ progress }) })
      .finally(() => study.requireInPlace());
    await write(await job.then((result) => ({ result: result ?? null }), errorLine));
  });
}
