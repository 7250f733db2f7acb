import { z } from 'zod';
import { type Entry, hasKeys } from '../tables/table.ts';
import {
  damageOf,
  Fields,
  type ForeignAnswer,
  type ForeignFile,
  type ForeignRow,
  Id,
  itemOfFields,
  raterCalled,
  timeOf,
} from './foreign.ts';

const Line = z.looseObject({
  _input_hash: Id,
  _annotator_id: Id.nullish(),
  _session_id: Id.nullish(),
  _timestamp: z.number().nullish(),
  answer: z.enum(['accept', 'reject', 'ignore']),
  label: Id.nullish(),
  meta: Fields.nullish(),
  options: z.array(z.object({ id: Id, text: z.string().optional() })).optional(),
  accept: z.array(Id).optional(),
});

const NOT_CONTENT = /^(_.*|answer|label|meta|options|accept|spans|tokens|config|score|priority|flagged)$/;

export const isProdigyExport = ([first]: readonly unknown[]): boolean => hasKeys(first, '_input_hash', 'answer');

function answerOf({ answer, label, options, accept = [] }: z.infer<typeof Line>): ForeignAnswer {
  const question = label ?? '';
  // In the choice view, `reject` throws the task out; in the binary view it is a real "no".
  if (answer === 'ignore' || (options && (answer === 'reject' || accept.length === 0)))
    return { question, labels: [], state: 'skipped' };
  return { question, labels: options ? accept : [answer] };
}

export function readProdigy(entries: Iterable<Entry>): ForeignFile {
  const rows = Array.from(entries, ({ value, number: row }): ForeignRow => {
    const { data: line, error } = Line.safeParse(value);
    if (!line) return { place: `line ${row}`, row, refuse: damageOf(error, 'Prodigy') };
    const { key, content } = itemOfFields(Object.entries(line).filter(([name]) => !NOT_CONTENT.test(name)));
    const ownOptions = line.options && !line.label ? line.options.map(({ id }) => id).toSorted() : null;
    const item = { key: key ?? line._input_hash, content: content && { ...content, options: ownOptions } };
    const name = line._annotator_id || line._session_id;
    const rater = name ? raterCalled(name) : { local: 'Prodigy user' };
    const at = timeOf(line._timestamp && line._timestamp * 1000);
    return { place: `line ${row}`, row, work: [{ item, rater, answers: [answerOf(line)], at }] };
  });
  return { rows, notes: [] };
}
