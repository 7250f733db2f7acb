import type { ErrorCode } from './errors.ts';
import type { Progress } from './progress.ts';

/** A line of a reply, from a worker to the server or from the server to a page: any progress, then the outcome. */
export type ReplyLine = { progress: Progress } | { result: unknown } | { error: { code: ErrorCode; message: string } };

/** Names the study that a page is showing, so that a stale tab cannot write into another. */
export const STUDY_HEADER = 'x-juryroom-study';
