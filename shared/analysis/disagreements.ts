import type { Panel } from '../nouns/rater.ts';
import { type ResultColumn, resultTable } from '../tables/result-table.ts';
import { compareNaturally } from '../text.ts';
import { ABSTAINED, type LabelTable } from './label-table.ts';
import { majorityOf, type MajorityRule, placeJudged, TIED } from './majority.ts';
import { membersOf } from './panel-names.ts';

/** For each model, the ids of the items on which it answered otherwise than the panel's majority. */
export function modelDisagreements(table: LabelTable, panel: Panel, rule: MajorityRule) {
  const rows = table.raters.map(({ name, kind }) => ({
    name,
    kind,
    shared: [] as number[],
    differing: [] as number[],
    majorityRight: [] as number[],
    modelRight: [] as number[],
  }));
  for (const item of table.items) {
    const majority = majorityOf(table, item, panel, rule);
    if (majority === null || majority === TIED) continue;
    const given = new Map<number, number[]>();
    for (let answer = item.start; answer < item.end; answer++) {
      const [rater, code] = [table.rater[answer]!, placeJudged(table.code[answer]!, item)];
      if (rows[rater]!.kind === 'model' && code >= ABSTAINED) given.set(rater, [...(given.get(rater) ?? []), code]);
    }
    for (const [rater, codes] of given) {
      const row = rows[rater]!;
      const mostlyGave = (wanted: number | null) => 2 * codes.filter((code) => code === wanted).length > codes.length;
      row.shared.push(item.head.id);
      if (mostlyGave(majority)) continue;
      row.differing.push(item.head.id);
      if (majority === item.gold) row.majorityRight.push(item.head.id);
      if (mostlyGave(item.gold)) row.modelRight.push(item.head.id);
    }
  }
  return rows.filter(({ shared }) => shared.length > 0).sort((a, b) => compareNaturally(a.name, b.name));
}

type Row = ReturnType<typeof modelDisagreements>[number];

export function disagreementsTable(rows: readonly Row[], panel: Panel, hasGold: boolean) {
  const who = membersOf(panel);
  const column = (
    heading: string,
    field: Exclude<keyof Row, 'name' | 'kind'>,
    titleOf: (model: string) => string,
  ): ResultColumn<Row, { title: string; itemIds: number[] }> => [
    heading,
    ({ name, [field]: itemIds }) =>
      itemIds.length && { content: itemIds.length, link: { title: titleOf(name), itemIds } },
  ];
  const note = `Press a count to read its items. Only items on which the ${who} have a majority are counted. A model with several samples agrees where over half of them do.`;
  return resultTable({ title: `Where ${who} and a model disagree`, note }, rows, [
    ['Model', ({ name }) => name],
    column('Both answered', 'shared', (model) => `Answered by ${who} and ${model}`),
    column('They disagree', 'differing', (model) => `Where ${who} and ${model} disagree`),
    hasGold && column(`The ${who} are right`, 'majorityRight', (model) => `The ${who} are right, and ${model} is not`),
    hasGold && column('The model is right', 'modelRight', (model) => `${model} is right, and the ${who} are not`),
  ]);
}
