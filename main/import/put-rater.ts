import { quoted } from '../../shared/text.ts';
import { setExclusion, uncountedRaters } from '../store/exclusions.ts';
import { type DraftRater, UNWRITTEN } from './draft.ts';
import type { FilePlan } from './plan.ts';

const TALLIED_AS = { human: 'raters', model: 'models', simulated: 'simulatedRaters' } as const;

/** Has a new rater join the study, tallied under their kind, so that models are not taken for people. */
export function keepRater(plan: FilePlan, rater: DraftRater): DraftRater {
  const { added } = plan.tally;
  const before = added.raters;
  const kept = plan.draft.keepRater(plan, rater);
  if (added.raters > before) {
    added.raters = before;
    added[TALLIED_AS[kept.kind]]++;
  }
  return kept;
}

const seenExcluded = new WeakSet<DraftRater>();

/** A rater whom a file marks as excluded joins the study so. Of one who is here already, the study's own word stands. */
export function keepExcluded(plan: FilePlan, rater: DraftRater): void {
  if (seenExcluded.has(rater)) return;
  seenExcluded.add(rater);
  if (rater.id === UNWRITTEN) {
    plan.onPublish((study) => setExclusion(study, rater.id, 'marked as excluded in an imported file'));
    plan.warn(
      `${quoted(rater.name)} comes in excluded, as the file says. To count them, take them back under Oversight.`,
    );
  } else if (!uncountedRaters(plan.draft.study).has(rater.id)) {
    plan.warn(
      `${quoted(rater.name)} is marked as excluded, but is in this study already and still counts. Exclude them under Oversight.`,
    );
  }
}
