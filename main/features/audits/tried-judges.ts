import { hasHiddenName } from '../../../shared/audit/blind.ts';
import { type AuditSource, type Case, judgesOf } from '../../../shared/audit/source.ts';
import type { ItemHead } from '../../../shared/nouns/item.ts';
import { ownQuestion } from '../../../shared/nouns/question.ts';
import { type Audit, type VersionVerdict, versionVerdictsOf } from '../../store/audits.ts';
import { listRuns } from '../../store/model-runs.ts';
import type { Study } from '../../store/study.ts';
import { answersByItem, verdictsOfAnswers } from './table-source.ts';

/** The judge's label that a choice amounts to. A sample's `item` has its case's options in order, with models' names hidden. */
export function labelOfChoice(
  source: AuditSource,
  each: Case,
  item: ItemHead | null,
  question: string,
  choice: string,
) {
  const place = item && hasHiddenName(choice) ? (ownQuestion(item, question).options?.indexOf(choice) ?? -1) : -1;
  const named = place < 0 ? choice : (ownQuestion(source.show(each), question).options?.[place] ?? choice);
  return source.interpret?.(each, named) ?? named;
}

/** A model that is run on the sample is asked just what people were, and its answers are read as theirs are. */
function verdictsOnSample(study: Study, source: AuditSource, cases: readonly Case[], sample: readonly ItemHead[]) {
  const setId = sample[0]?.setId;
  if (setId === undefined) return [];
  const items = new Map(sample.map((item) => [item.id, item]));
  const byKey = new Map(cases.map((each) => [each.key, each]));
  return source.dimensions.flatMap((dimension) =>
    [...answersByItem(study, setId, dimension)].flatMap(([itemId, answers]): VersionVerdict[] => {
      const item = items.get(itemId);
      const each = item && byKey.get(item.key);
      if (!each) return [];
      const interpret = (choice: string) => labelOfChoice(source, each, item, dimension.question.id, choice);
      return verdictsOfAnswers(answers, item, dimension, interpret).map(({ position, ...verdict }) => ({
        ...verdict,
        key: item.key,
        position: source.positionOf ? position : null,
      }));
    }),
  );
}

/** The judges that were tried on an audit's labels, by importing verdicts or running a model, and what they add to its cases. */
export function triedJudges(
  study: Study,
  audit: Audit,
  source: AuditSource,
  cases: readonly Case[],
  sample: readonly ItemHead[],
) {
  const imported = versionVerdictsOf(study, audit.id);
  const taken = new Set([...judgesOf(cases), ...imported.map(({ judge }) => judge)]);
  const run = verdictsOnSample(study, source, cases, sample).map((verdict) =>
    taken.has(verdict.judge) ? { ...verdict, judge: `${verdict.judge} (on the sample)` } : verdict,
  );
  // With no sample a model answers the labelled set itself, so its verdicts are among the source's.
  const runOnSource = listRuns(study).filter(
    ({ name, task, startedAt }) =>
      task.kind === 'answer' && task.setId === source.labelledIn && startedAt > audit.createdAt && taken.has(name),
  );
  const verdicts = [...imported, ...run];
  const names = new Set([...verdicts.map(({ judge }) => judge), ...runOnSource.map(({ name }) => name)]);
  return { verdicts, names: [...names] };
}
