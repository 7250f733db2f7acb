import { oncePer } from '../../../shared/once.ts';
import { quoted } from '../../../shared/text.ts';
import { retiredItems, setRetired } from '../../store/retirement.ts';
import { type DraftItem, UNWRITTEN } from './draft-rows.ts';
import type { StudyDraft } from './draft.ts';
import type { FilePlan } from './plan.ts';

const seenRetired = new WeakSet<DraftItem>();
const retiredInStudy = oncePer(({ study }: StudyDraft) => retiredItems(study));

/** An item that a file marks as retired joins the study so. Of one that is here already, the study's own word stands. */
export function keepRetired(plan: FilePlan, item: DraftItem): void {
  if (seenRetired.has(item)) return;
  seenRetired.add(item);
  if (item.id === UNWRITTEN) {
    plan.onPublish((study) => setRetired(study, { setId: item.set.id, itemId: item.id }, true));
    plan.warn('an item comes in retired, as the file says');
  } else if (!retiredInStudy(plan.draft).has(item.id)) {
    const { key } = plan.draft.contentOf(item);
    plan.warn(`the item ${quoted(key)} is retired there, but still counts here. Retire it under Data, Items.`);
  }
}
