import { z } from 'zod';
import { cellText, type Entry, isRecord, type Table } from '../tables/table.ts';
import { quoted } from '../text.ts';
import {
  damageOf,
  Fields,
  type ForeignAnswer,
  type ForeignFile,
  type ForeignRow,
  type ForeignWork,
  Id,
  raterCalled,
  recordsIn,
} from './foreign.ts';

/** One option of one question, and what Potato stored for it. */
interface Tick {
  question: string;
  option: string;
  value: unknown;
}

const Labels = z.record(z.string(), Fields);
const Behaviour = z.object({
  total_time_ms: z.number().nullish(),
  time_string: z.string().optional(),
  interactions: z.array(z.object({ timestamp: z.number() })).default([]),
  annotation_changes: z
    .array(z.object({ schema_name: z.string().nullish(), label_name: z.string().nullish() }))
    .default([]),
});
type Behaviour = z.infer<typeof Behaviour>;
const Pairs = z.array(z.tuple([z.object({ schema: z.string(), name: Id }), z.unknown()]));
const State = z.object({
  user_id: Id,
  instance_id_to_label_to_value: z.record(z.string(), z.union([Pairs, Labels])),
  instance_id_to_behavioral_data: Fields.default({}),
});
const Line = z.union([
  z.object({ instance_id: Id, user_id: Id, labels: Labels }),
  z.object({ id: Id, label_annotations: Labels, behavioral_data: z.unknown().optional() }),
]);

const ticksOf = (labels: z.infer<typeof Labels>): Tick[] =>
  Object.entries(labels).flatMap(([question, options]) =>
    Object.entries(options).map(([option, value]) => ({ question, option, value })),
  );

function answersOf(ticks: readonly Tick[], behaviour: Behaviour | undefined, notes: string[]): ForeignAnswer[] {
  const given = ticks.filter(({ value }) => value !== false && cellText(value).trim() !== '');
  const isText = ({ option }: Tick) => ['free_response', 'text_box'].includes(option);
  const texts = given.filter(isText).map(({ question, option, value }): ForeignAnswer => {
    return {
      question: option === 'text_box' ? question : `${question} (free response)`,
      kind: 'text',
      labels: [cellText(value)],
    };
  });
  const byQuestion = Map.groupBy(
    given.filter((tick) => !isText(tick)),
    ({ question }) => question,
  );
  const choices = Array.from(byQuestion, ([question, chosen]): ForeignAnswer => {
    const labelOf = ({ option, value }: Tick) =>
      ['slider', 'select-one'].includes(option) ? cellText(value) : option.replace(/^scale_(?=\d+$)/, '');
    const labels = chosen.map(labelOf);
    if (labels.length < 2 || !labels.every((label) => /^\d+$/.test(label))) return { question, labels };
    // Some versions kept every point of a scale that was clicked.
    const lastClick = behaviour?.annotation_changes.findLast((change) => change.schema_name === question)?.label_name;
    const last = chosen.find(({ option }) => option === lastClick);
    if (last) return { question, labels: [labelOf(last)] };
    notes.push(`${quoted(question)} holds several points of a scale, and it is unclear which was meant`);
    return { question, labels: [], state: 'unparsed', response: labels.join(', ') };
  });
  return [...choices, ...texts];
}

function secondsOf({ total_time_ms: total, time_string: text = '', interactions }: Behaviour): number | undefined {
  const parts = /(\d+)d (\d+)h (\d+)m (\d+)s/.exec(text)?.slice(1);
  if (parts) return parts.reduce((sum, part, at) => sum + Number(part) * [86_400, 3600, 60, 1][at]!, 0);
  const times = interactions.map(({ timestamp }) => timestamp).sort((a, b) => a - b);
  return total ? total / 1000 : times.length > 1 ? times.at(-1)! - times[0]! : undefined;
}

function workOf(key: string, rater: string, ticks: Tick[], notes: string[], behaved?: unknown): ForeignWork[] {
  const behaviour = Behaviour.safeParse(behaved).data;
  const answers = answersOf(ticks, behaviour, notes);
  return [
    { item: { key, content: null }, rater: raterCalled(rater), answers, seconds: behaviour && secondsOf(behaviour) },
  ];
}

export function isPotatoExport([first]: readonly unknown[]): boolean {
  if (!isRecord(first)) return false;
  return (
    'instance_id_to_label_to_value' in first ||
    'label_annotations' in first ||
    ('instance_id' in first && isRecord(first.labels))
  );
}

/** Version 1 names the rater only by the file's `folder`. */
export function readPotato(entries: Iterable<Entry>, folder: string | undefined): ForeignFile {
  const notes: string[] = [];
  const rows = [...entries].flatMap(({ value: entry, number: row }): ForeignRow[] => {
    const where = { place: `line ${row}`, row };
    if (isRecord(entry) && 'instance_id_to_label_to_value' in entry) {
      const { data: state, error } = State.safeParse(entry);
      if (!state) return [{ ...where, refuse: damageOf(error, 'Potato') }];
      return Object.entries(state.instance_id_to_label_to_value).map(([key, labels], at) => {
        const ticks = Array.isArray(labels)
          ? labels.map(([{ schema, name }, value]) => ({ question: schema, option: name, value }))
          : ticksOf(labels);
        return {
          place: `item ${quoted(key)}`,
          row: at + 1,
          work: workOf(key, state.user_id, ticks, notes, state.instance_id_to_behavioral_data[key]),
        };
      });
    }
    const { data: line, error } = Line.safeParse(entry);
    if (!line) return [{ ...where, refuse: damageOf(error, 'Potato') }];
    if ('labels' in line)
      return [{ ...where, work: workOf(line.instance_id, line.user_id, ticksOf(line.labels), notes) }];
    if (!folder)
      return [
        { ...where, refuse: 'only its folder names the rater. Import the folder that holds the raters’ folders.' },
      ];
    return [{ ...where, work: workOf(line.id, folder, ticksOf(line.label_annotations), notes, line.behavioral_data) }];
  });
  return { rows, notes };
}

const raterColumn = (columns: readonly string[]) => ['user_id', 'user'].find((name) => columns.includes(name));

export const isPotatoTable = (columns: readonly string[]): boolean =>
  columns.includes('instance_id') &&
  raterColumn(columns) !== undefined &&
  !columns.includes('label') &&
  columns.some((name) => /.(\.|:::)./.test(name));

export function readPotatoTable(table: Table): ForeignFile {
  const notes: string[] = [];
  const rows = recordsIn(table).map(({ where, record }): ForeignRow => {
    const ticks = Array.from(record).flatMap(([column, value]): Tick[] => {
      // Names may hold dots themselves, but a cell mostly repeats its option.
      const mark = column.includes(':::') ? ':::' : '.';
      const at = column.endsWith(mark + value) ? column.length - value.length - mark.length : column.lastIndexOf(mark);
      return at < 1 ? [] : [{ question: column.slice(0, at), option: column.slice(at + mark.length), value }];
    });
    const [key = '', rater = ''] = ['instance_id', raterColumn(table.columns) ?? ''].map((name) =>
      record.get(name)?.trim(),
    );
    return { ...where, work: workOf(key, rater, ticks, notes) };
  });
  return { rows, notes };
}
