import { writeFile } from 'node:fs/promises';
import { z } from 'zod';
import { Completion } from '../../../shared/endpoint/completion.ts';
import { ANYONE, modelNameOf } from '../../../shared/endpoint/names.ts';
import { UserError } from '../../../shared/errors.ts';
import { pseudonymOf } from '../../../shared/nouns/rater.ts';
import { plural } from '../../../shared/text.ts';
import { countExchanges, type Exchange, latestExchanges, requestOf } from '../../store/exchanges.ts';
import { logChange } from '../../store/owner-log.ts';
import { getRater, listPeople } from '../../store/raters.ts';
import type { Study } from '../../store/study.ts';
import { Id, NoInput, ownerCall, readingJob } from '../procedure.ts';
import { type Endpoint, endpointOf, openEndpoint } from './endpoint.ts';
import { HARNESSES } from './question.ts';

const MOST_LISTED = 50;

const Setup = z.object({
  port: z.int().min(0).max(65_535),
  key: z
    .string()
    .trim()
    .regex(/^([\w-]{16,200})?$/, 'A key needs 16 to 200 letters, digits, hyphens or underscores.'),
  raterIds: z.array(Id).min(1, 'Choose at least one person to answer.'),
});

function describeEndpoint({ origin, key, queue }: Endpoint) {
  const people = queue.people().map(({ id, name }) => ({ id, name, model: modelNameOf(id) }));
  const keyedUrl = `${origin}/key/${key}/v1`;
  const commands = [ANYONE, ...people.map(({ model }) => model)].flatMap((model) =>
    HARNESSES.flatMap((harness) => harness.commands({ baseUrl: keyedUrl, model }).map((each) => ({ ...each, model }))),
  );
  return { baseUrl: `${origin}/v1`, keyedUrl, key, people, commands };
}

function gistOf({ reply }: Exchange): string {
  if (reply === null) return '';
  const { content, tool_calls } = Completion.parse(JSON.parse(reply)).choices[0].message;
  const call = tool_calls?.[0].function;
  return (call ? `${call.name} ${call.arguments}` : (content ?? '')).slice(0, 200);
}

function* recordLines(study: Study): Generator<string> {
  for (const { raterId, reply, ...exchange } of latestExchanges(study).reverse()) {
    const rater = raterId === null ? null : pseudonymOf(getRater(study, raterId));
    const contents = { request: requestOf(study, exchange.id), reply: JSON.parse(reply ?? 'null') as unknown };
    yield `${JSON.stringify({ ...exchange, rater, ...contents })}\n`;
  }
}

export const endpointProcedures = {
  endpointStatus: ownerCall(NoInput, ({ study }) => {
    const endpoint = endpointOf(study);
    const people = listPeople(study);
    const names = new Map(people.map(({ id, name }) => [id, name]));
    const listed = <Row extends Exchange>(row: Row) => ({
      ...row,
      reply: gistOf(row),
      person: row.raterId === null ? null : (names.get(row.raterId) ?? null),
    });
    return {
      people,
      endpoint: endpoint ? describeEndpoint(endpoint) : null,
      queue: endpoint?.queue.waiting().map(listed) ?? [],
      recorded: countExchanges(study),
      latest: latestExchanges(study, MOST_LISTED).map(listed),
    };
  }),

  switchEndpointOn: ownerCall(Setup, async ({ study }, setup) => {
    if (setup.raterIds.some((id) => getRater(study, id).kind !== 'human')) {
      throw new UserError('bad-input', 'Only people can answer through the endpoint.');
    }
    await openEndpoint(study, setup);
    logChange(study, `Switched the endpoint on for ${plural(setup.raterIds.length, 'person', 'people')}`);
  }),

  switchEndpointOff: ownerCall(NoInput, ({ study }) => {
    const endpoint = endpointOf(study);
    endpoint?.close();
    if (endpoint) logChange(study, 'Switched the endpoint off');
  }),

  removeRequest: ownerCall(z.object({ id: Id }), ({ study }, { id }) => endpointOf(study)?.queue.remove(id)),

  prepareExchanges: readingJob(NoInput, ({ study, transfers }) =>
    transfers.offer(`${study.name}-exchanges.jsonl`, (path) => writeFile(path, recordLines(study))),
  ),
};
