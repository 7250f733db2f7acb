import type { AuditSettings, AuditSource } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { keptUntilChanged } from '../../store/kept.ts';
import type { Study } from '../../store/study.ts';
import { majorityRule } from '../results/settings.ts';
import { tableAuditNamed, tableAudits } from './table-source.ts';
import { writtenAudits } from './written-source.ts';

export type FindSources = (study: Study, settings: AuditSettings) => AuditSource[];

/** Filled by `addBenchmark`. */
export const SOURCE_FINDERS: FindSources[] = [];

function readingOnce(source: AuditSource): AuditSource {
  let cases: ReturnType<AuditSource['cases']> | undefined;
  return { ...source, cases: () => (cases ??= source.cases()) };
}

export const settingsOf = (study: Study): AuditSettings => ({ rule: majorityRule.read(study) });

const keptSources = keptUntilChanged(() => new Map<string, AuditSource[]>());

function kept(study: Study, key: string, find: () => AuditSource[]): AuditSource[] {
  const known = keptSources(study);
  if (!known.has(key)) known.set(key, find().map(readingOnce));
  return known.get(key)!;
}

const ownSources = (study: Study, settings: AuditSettings) =>
  kept(study, JSON.stringify(settings), () =>
    [...SOURCE_FINDERS, writtenAudits].flatMap((find) => find(study, settings)),
  );

/** Every judge that the study might hold. A set that a benchmark's own source reads is not offered again as a plain table. */
export function listSources(study: Study, settings = settingsOf(study)): AuditSource[] {
  const own = ownSources(study, settings);
  const claimed = new Set(own.map(({ labelledIn }) => labelledIn));
  return [
    ...own,
    ...kept(study, 'tables', () => tableAudits(study)).filter(({ labelledIn }) => !claimed.has(labelledIn)),
  ];
}

export function findSource(study: Study, id: string, settings = settingsOf(study)): AuditSource | undefined {
  const [table] = kept(study, `id ${id}`, () => [tableAuditNamed(study, id) ?? []].flat());
  return table ?? ownSources(study, settings).find((each) => each.id === id);
}

export function getSource(study: Study, id: string, settings?: AuditSettings): AuditSource {
  const source = findSource(study, id, settings);
  if (!source) throw new UserError('not-found', 'The verdicts that this audit is about are no longer in the study.');
  return source;
}
