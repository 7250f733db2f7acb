import { rowsInPart } from '../../../shared/audit/breakdowns.ts';
import { modelNameOf } from '../../../shared/audit/judged-scores.ts';
import type { AuditView, CasesBehind, Settlement } from '../../../shared/audit/request.ts';
import { errorOf, judgedRows, peopleSaid } from '../../../shared/audit/sheet.ts';
import { type Dimension, verdictOf } from '../../../shared/audit/source.ts';
import { UserError } from '../../../shared/errors.ts';
import { plainText } from '../../../shared/nouns/item.ts';
import { ownQuestion } from '../../../shared/nouns/question.ts';
import type { ExportTable } from '../../../shared/report.ts';
import { compareNaturally, quoted } from '../../../shared/text.ts';
import { insertSettlement, settlementsOf } from '../../store/audits.ts';
import { getItem } from '../../store/items.ts';
import type { Study } from '../../store/study.ts';
import type { OpenAudit } from './open.ts';

/** A settlement says what the right label is, so one made beside any judge holds for the others. */
const asSeenBeside = (judged: string, settlement: Settlement | undefined): Settlement | null =>
  !settlement || settlement.right === 'people'
    ? (settlement ?? null)
    : { ...settlement, right: settlement.label === judged ? 'judge' : 'neither' };

/** The labelled cases with all that raters were not shown, the judge's widest misses first. */
export function reviewOf(
  study: Study,
  open: OpenAudit,
  dimension: Dimension,
  where: AuditView['where'] = null,
  { judge = open.judge, judged, said, rater, model, part }: CasesBehind = {},
) {
  const sheet = open.sheetOf(dimension, where);
  const settlements = settlementsOf(study, open.audit.id, sheet.dimension);
  const rows = judgedRows(sheet, judge);
  return (part ? rowsInPart(rows, dimension, open.source, part) : rows)
    .filter(({ head }) => !model || (modelNameOf(head) === model.name && (head.setting ?? null) === model.setting))
    .filter(({ votes }) => rater === undefined || votes.some((vote) => vote.rater === rater))
    .map((row) => ({
      key: row.head.key,
      name: row.head.name,
      model: row.head.model,
      gold: row.head.gold ?? null,
      itemId: open.itemIdOf(row.head)!,
      weight: row.weight,
      judged: row.judged,
      said: peopleSaid(row, dimension, row.judged),
      error: errorOf(row, dimension) ?? 0,
      votes: row.votes,
      verdicts: [...new Set([judge, ...open.judges])].flatMap(
        (name) => verdictOf(row.head, name, sheet.dimension) ?? [],
      ),
      settlement: asSeenBeside(row.judged, settlements.get(row.head.key)),
    }))
    .filter((each) => (judged ?? each.judged) === each.judged && (said ?? each.said) === each.said)
    .sort((a, b) => b.error - a.error || compareNaturally(a.name, b.name));
}
type Reviewed = ReturnType<typeof reviewOf>[number];

/** A settled case stays in the queue even if a later label has ended the disagreement, unless it is another judge's. */
export const isDisputed = ({ said, judged, verdicts, settlement }: Reviewed): boolean =>
  (said !== null && said !== judged) ||
  (settlement !== null && (said === null || verdicts.every(({ label }) => (label ?? said) === said)));

/** Records who was right, apart from the blind labels, which nothing here changes. */
export function settle(
  study: Study,
  open: OpenAudit,
  dimension: Dimension,
  key: string,
  given: Settlement | null,
  judge = open.judge,
): void {
  const disputed = reviewOf(study, open, dimension, null, { judge }).find(
    (each) => each.key === key && isDisputed(each),
  );
  if (!disputed) throw new UserError('not-found', 'The judge and people do not disagree on that case.');
  const label = given && { judge: disputed.judged, people: disputed.said, neither: given.label }[given.right];
  if (label !== null && !dimension.labels.includes(label))
    throw new UserError('bad-input', `${quoted(label)} is not one of the judge’s labels.`);
  insertSettlement(
    study,
    { auditId: open.audit.id, key, dimension: dimension.question.id },
    given && { ...given, label },
  );
}

const HEADER =
  'case dimension name model text options gold expected expected_by first_verdict first_reasoning majority panel votes weight right reason'.split(
    ' ',
  );

/** The settled disagreements, or the whole labelled sample. `expected` is the owner's word where there is one, else people's. */
export function regressionTable(study: Study, open: OpenAudit, whole: boolean): ExportTable {
  const rows = open.source.dimensions.flatMap((dimension) => {
    const { panel } = open.sheetOf(dimension);
    return reviewOf(study, open, dimension)
      .filter(({ settlement }) => whole || settlement !== null)
      .map(({ key, name, model, gold, itemId, settlement, said, judged, verdicts, votes, weight }) => {
        const item = getItem(study, itemId);
        const { options } = ownQuestion(item, dimension.question.id);
        const about = [
          key,
          dimension.question.id,
          name,
          model,
          plainText(item.blocks),
          options && JSON.stringify(options),
          gold,
        ];
        const expected = settlement ? [settlement.label, 'owner'] : [said, `${panel} majority`];
        const blind = [said, panel, JSON.stringify(votes.map(({ label }) => label)), weight];
        return [
          ...about,
          ...expected,
          judged,
          verdicts[0]!.reasoning,
          ...blind,
          settlement?.right ?? null,
          settlement?.reason ?? null,
        ];
      });
  });
  return { header: HEADER, rows };
}
