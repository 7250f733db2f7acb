import { z } from 'zod';
import { DEFAULT_RULE, MajorityRule } from '../../shared/analysis/majority.ts';
import { StudyJob } from '../../shared/nouns/study-job.ts';
import type { Study } from './study.ts';

export interface Setting<Value> {
  read(study: Study): Value;
  write(study: Study, value: Value): void;
}

/** A value kept in the study under `name`. The schema's default, if it has one, stands until a value is written. */
export function setting<Value>(name: string, schema: z.ZodType<Value>): Setting<Value> {
  return {
    read(study) {
      const stored = study.sql<string>('SELECT value FROM setting WHERE name = ?').pluck().get(name);
      return schema.parse(stored === undefined ? undefined : JSON.parse(stored));
    },
    write(study, value) {
      study.sql('INSERT OR REPLACE INTO setting VALUES (?, ?)').run(name, JSON.stringify(value));
    },
  };
}

export const studyId = setting('id', z.string());

export const majorityRule = setting('majority-rule', MajorityRule.default(DEFAULT_RULE));

/** Null until the owner chooses. */
export const chosenJob = setting('job', StudyJob.nullable().default(null));

/** Those who waited in the lobby and went on without a game. The game itself is deleted, and leaves no other trace. */
export const waitedInVain = setting('waited-in-vain', z.array(z.int()).default([]));

/** The rater who has been handed the owner's computer. While there is one, owner routes are refused. */
export const deskRater = setting('desk-rater', z.int().nullable().default(null));
