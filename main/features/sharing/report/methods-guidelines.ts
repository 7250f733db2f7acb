import { resultTable } from '../../../../shared/tables/result-table.ts';
import { sumOf } from '../../../../shared/sums.ts';
import { andList, plural } from '../../../../shared/text.ts';
import { countAnswersByGuidelines, listGuidelines } from '../../../store/guidelines.ts';
import { listSets } from '../../../store/sets.ts';
import type { Study } from '../../../store/study.ts';
import { type Topic, when } from './methods-topic.ts';

/** Which version of each set's guidelines the answers of each round were given under, and what the versions say. */
export function guidelineVersions(study: Study): Topic {
  const counts = countAnswersByGuidelines(study);
  const sets = listSets(study).map((set) => ({
    name: set.name,
    versions: listGuidelines(study, set.id),
    isWhole: !counts.some(({ setId, version }) => setId === set.id && version === null),
    used: counts.filter(({ setId, version }) => setId === set.id && version !== null),
  }));
  const facts = sets.flatMap(({ name, versions, used, isWhole }) => {
    if (used.length === 0) return [];
    if (versions.length === 1 && isWhole) return `The guidelines of ${name} had one version throughout.`;
    const parts = used.map(
      ({ roundId, version, answers }) => `version ${version} for ${plural(answers, 'answer')} of round ${roundId}`,
    );
    return `The guidelines of ${name} have ${plural(versions.length, 'version')} on record. Raters had ${andList(parts)}.`;
  });
  const rows = sets.flatMap(({ name, versions, used }) =>
    versions.flatMap((each) =>
      versions.length > 1 && used.some(({ version }) => version === each.version) ? [{ name, ...each }] : [],
    ),
  );
  const table = resultTable({ title: 'Versions of the guidelines', textColumns: 5 }, rows, [
    ['Set', ({ name }) => name],
    ['Version', ({ version }) => String(version)],
    ['From', ({ createdAt }) => createdAt.slice(0, 10)],
    ['The set’s instructions', ({ ofSet }) => ofSet],
    ['The study’s instructions', ({ ofStudy }) => ofStudy.en || ofStudy.zh],
  ]);
  const unknown = sumOf(counts, ({ version, answers }) => (version === null ? answers : 0));
  return {
    title: 'Guidelines',
    facts,
    tables: rows.length > 0 ? [table] : [],
    missing: when(unknown, `the version of the guidelines behind ${plural(unknown, 'answer')}`),
  };
}
