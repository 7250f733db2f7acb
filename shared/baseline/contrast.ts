import type { NamedQuestion } from '../analysis/measured-question.ts';
import { changeOf, figureOf, noFigure, type ScoreFigure, type Term } from './figures.ts';
import type { Metric } from './metric.ts';
import { type FacetValue, nameOf, type RowName, type ScoredItems } from './scoresheet.ts';

export interface ContrastSide<Question> {
  question: Question;
  where: FacetValue[];
}

/** A contrast that a benchmark offers without being asked. */
export interface ReadyContrast<Question> {
  title: string;
  first: ContrastSide<Question>;
  second: ContrastSide<Question>;
  /** What the benchmark's authors found, with its source. */
  published: string;
}

/** What to call each side: by its facet value, or by its set where the sets differ or it has no value. */
export function nameSides(...sides: ContrastSide<NamedQuestion>[]): string[] {
  const oneQuestion = new Set(sides.map(({ question }) => question.title)).size === 1;
  const oneFacet = new Set(sides.flatMap(({ where }) => where.map(({ facet }) => facet))).size <= 1;
  return sides.map(({ question, where }) => {
    const values = where.map(({ facet, value }) => (oneFacet ? value : `${facet} ${value}`));
    return [...(oneQuestion && values.length > 0 ? [] : [question.title]), ...values].join(', ');
  });
}

export interface ContrastRow extends RowName {
  first: ScoreFigure;
  second: ScoreFigure;
  /** The second side's score minus the first's. */
  change: ScoreFigure;
  /** This row's change minus the majority's, each side on the items scored for both. */
  beyondMajority: ScoreFigure;
}

/** What the two sides' clusters and raters have in common cancels. */
export function contrastOf(first: ScoredItems, second: ScoredItems, metric: Metric) {
  const names = new Map([...first.sheet.rows, ...second.sheet.rows].map((row) => [row.key, nameOf(row)]));
  const inOrder = [...names.values()].sort((a, b) => Number(a.kind === 'model') - Number(b.kind === 'model'));
  const rows = inOrder.map((name): ContrastRow => {
    const [before, after] = [first, second].map((side): Term | undefined => {
      const row = side.sheet.rows.find(({ key }) => key === name.key);
      return row && { ...side, row };
    });
    const alone = (term?: Term) => (term ? figureOf(term, metric) : noFigure('no_answers'));
    const sides = { ...name, first: alone(before), second: alone(after) };
    if (!before || !after) {
      const missing = noFigure('answers_on_one_side_only');
      return { ...sides, change: missing, beyondMajority: missing };
    }
    const lessMajority = (term: Term): Term => ({ ...term, minus: term.sheet.majority });
    const beyondMajority =
      first.sheet.hasPanel && second.sheet.hasPanel
        ? changeOf(lessMajority(before), lessMajority(after), metric)
        : noFigure(`no_${first.sheet.panel}_answers`);
    return { ...sides, change: changeOf(before, after, metric), beyondMajority };
  });
  const { panel, rule } = first.sheet;
  const { hasPanel, voters } = first.sheet.hasPanel ? first.sheet : second.sheet;
  const interim = first.sheet.table.interim ?? second.sheet.table.interim;
  return { interim, metric, rule, panel: hasPanel ? panel : null, voters, rows };
}
export type Contrast = ReturnType<typeof contrastOf>;
