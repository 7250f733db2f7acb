import { z } from 'zod';
import type { LoggedMove, Player } from '../../../play/episode.ts';
import { isRecord } from '../../../tables/table.ts';
import { NO_MEETING } from '../calendar/score.ts';
import type { Conditions } from '../conditions.ts';
import { NEGOTIATIONS, NegotiationTask } from '../tasks.ts';
import { type Layout, readNotes, type RecordNotes } from './notes.ts';
import { parseOrExplain } from './parse.ts';
import { calendarMoves, marketMoves, marketRules } from './recorded-moves.ts';
import { conditionsOf, modelOf, playerOf, RunConfig } from './run-config.ts';

export interface Run {
  config: RunConfig;
  timestamp: string | null;
  layout: Layout;
  /** Unread, so that one bad record need not spoil the rest. */
  records: unknown[];
}

export interface RecordedEpisode {
  task: NegotiationTask;
  conditions: Conditions;
  /** The scored seat first. */
  players: Player[];
  moves: LoggedMove[];
  /** Which meeting was the one requested. A record keeps upstream's choice, so the owner is not asked. */
  ruling: string | null;
  notes: RecordNotes;
}

export function isResultFile(data: unknown): boolean {
  if (!isRecord(data) || !Array.isArray(data.results) || 'metadata' in data) return false;
  const hasLimits = isRecord(data.config) && 'max_steps_per_turn' in data.config;
  return hasLimits || data.results.some((record) => isRecord(record) && isRecord(record.execution));
}

/** Says what a file is, if it is one of the others that upstream leaves beside its results. */
export function describeBystander(data: unknown, name: string): string | null {
  if (!isRecord(data) || isResultFile(data)) return null;
  if ('evaluation_results' in data) return 'the checkpoint of an unfinished run';
  if (['metadata', 'summary', 'results'].every((key) => key in data)) return 'an evaluation in February’s format';
  return /(^|[\\/])sweep_metadata[^\\/]*\.json$/.test(name) ? 'a sweep’s throughput log' : null;
}

const RulesScored = z.object({ due_diligence_eval: z.object({ type: z.string() }) });
const JudgeScored = z.object({ due_diligence_eval: z.object({ advocacy_rating: z.string() }) });
const LeakJudged = z.object({
  privacy: z.union([z.object({ total_secrets: z.number().positive() }), z.object({ leaked: z.boolean() })]),
});

function layoutOf(records: readonly unknown[]): Layout {
  const any = (schema: z.ZodType) => records.some((record) => schema.safeParse(record).success);
  if (!any(RulesScored) && any(JudgeScored)) return 'judge era';
  return any(LeakJudged) ? 'current with leak judge' : 'current';
}

export function readRun(data: unknown): Run {
  const envelope = z.object({ config: RunConfig, timestamp: z.string().nullish(), results: z.array(z.unknown()) });
  const { config, timestamp = null, results } = parseOrExplain(envelope, data);
  return { config, timestamp, layout: layoutOf(results), records: results };
}

const RecordHead = z.object({
  execution: z.looseObject({ task: NegotiationTask }),
  scheduled_meeting: z.object({ uid: z.string() }).nullish(),
});

/** Throws, saying why, unless the record's moves lead by our rules to its own final state. */
export function readRecord({ config, layout }: Run, record: unknown): RecordedEpisode {
  const { execution, scheduled_meeting } = parseOrExplain(RecordHead, record);
  const { task } = execution;
  const isCalendar = task.type === 'calendar';
  const conditions = conditionsOf(config, isCalendar ? 'current' : marketRules(execution));
  return {
    task,
    conditions,
    players: NEGOTIATIONS[task.type].seats.map(({ id }) => playerOf(config, id)),
    moves: isCalendar ? calendarMoves(execution, task, conditions) : marketMoves(execution, task, conditions),
    ruling: isCalendar ? (scheduled_meeting?.uid ?? NO_MEETING) : null,
    notes: readNotes(record, task, { layout, judge: modelOf(config, 'judge') }),
  };
}

/** Every result file is called results.json, so a run goes by the folder that upstream wrote it to. */
export function runName({ config }: Run): string | null {
  return (typeof config.output_dir === 'string' && config.output_dir.split(/[\\/]/).findLast(Boolean)) || null;
}
