import type { z } from 'zod';
import type { appProcedures, ownerProcedures, raterProcedures, sessionProcedures } from '../../main/app/procedures.ts';
import type { roomProcedures } from '../../main/app/server/room-procedures.ts';
import type { joinProcedures } from '../../main/features/joining/join-procedures.ts';
import type { Transfer } from '../../main/files/transfers.ts';
import { UserError } from '../../shared/errors.ts';
import type { ReportProgress } from '../../shared/progress.ts';
import { type ReplyLine, STUDY_HEADER } from '../../shared/reply.ts';
import { shownStudy } from './shown-study.ts';

export type { Transfer };

export interface CallOptions {
  signal?: AbortSignal;
  onProgress?: ReportProgress;
}

export type Call<Input, Output> = (input: Input, options?: CallOptions) => Promise<Output>;
export type InputOf<Called> = Called extends Call<infer Input, unknown> ? Input : never;
export type OutputOf<Called> = Called extends Call<never, infer Output> ? Output : never;

type Client<Procedures> = {
  [Name in keyof Procedures]: Procedures[Name] extends { input: infer Schema; run(...args: never): infer Output }
    ? Call<z.input<Schema>, Awaited<Output>>
    : never;
};

async function* linesOf(body: ReadableStream<BufferSource>): AsyncGenerator<string> {
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let pending = '';
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (pending + chunk.value).split('\n');
    pending = lines.pop() ?? '';
    yield* lines;
  }
  if (pending) yield pending;
}

async function send<Output>(url: string, init: RequestInit, onProgress?: ReportProgress): Promise<Output> {
  try {
    const response = await fetch(url, init);
    const isStream = response.headers.get('content-type') === 'application/x-ndjson';
    for await (const text of isStream && response.body ? linesOf(response.body) : [await response.text()]) {
      // The server is the same build as this page, and its procedures' types are the ones inferred above.
      const line = JSON.parse(text) as ReplyLine;
      if ('progress' in line) onProgress?.(line.progress);
      else if ('error' in line) throw new UserError(line.error.code, line.error.message);
      else return line.result as Output;
    }
  } catch (error) {
    if (error instanceof UserError) throw error;
    if (init.signal?.aborted) throw new UserError('cancelled', 'Cancelled.');
  }
  throw new UserError('unreachable', 'Juryroom cannot be reached. Check that it is still running.');
}

function createClient<Procedures>(scope: string, headers: () => Record<string, string> = () => ({})) {
  const calls = new Map<string, Call<unknown, unknown>>();
  const callNamed =
    (name: string): Call<unknown, unknown> =>
    (input, { signal, onProgress } = {}) => {
      const allHeaders = { 'content-type': 'application/json', ...headers() };
      const init = { method: 'POST', headers: allHeaders, body: JSON.stringify(input), signal };
      return send(`/api/${scope}/${name}`, init, onProgress);
    };
  // Each name keeps one function, so that hooks can depend on it.
  const get = (_: object, name: string) => calls.get(name) ?? calls.set(name, callNamed(name)).get(name);
  return new Proxy({}, { get }) as Client<Procedures>;
}

const studyHeader = () => ({ [STUDY_HEADER]: encodeURIComponent(shownStudy()) });

/** The key of the join link that this page was opened by. */
export const joinKey = (): string | undefined => /^\/join\/([^/]+)/.exec(location.pathname)?.[1];

/** It stays out of the address, which a participant may pass on to a friend. */
let participantKey: string | undefined;
export const actAs = (raterKey: string): void => void (participantKey = raterKey);

/** A rater's own link is the part of the address after `#`, which browsers never send anywhere. */
const raterKey = () => participantKey ?? /^#([\w-]+)$/.exec(location.hash)?.[1];

export const isByLink = (): boolean => (raterKey() ?? joinKey()) !== undefined;

const bearing = (key: string | undefined): Record<string, string> => (key ? { authorization: `Bearer ${key}` } : {});

export const session = createClient<typeof sessionProcedures>('session');
export const app = createClient<typeof appProcedures>('app');
export const owner = createClient<typeof ownerProcedures>('owner', studyHeader);
export const room = createClient<typeof roomProcedures>('room', studyHeader);
export const rater = createClient<typeof raterProcedures>('rater', () => bearing(raterKey()));
export const joining = createClient<typeof joinProcedures>('join', () => bearing(joinKey()));

export function upload(file: File, signal?: AbortSignal): Promise<Transfer> {
  return send(`/api/files?name=${encodeURIComponent(file.name)}`, { method: 'PUT', body: file, signal });
}

export function download({ id, name }: Transfer): void {
  const link = document.createElement('a');
  link.href = `/api/files/${id}?name=${encodeURIComponent(name)}`;
  link.download = '';
  link.click();
}
