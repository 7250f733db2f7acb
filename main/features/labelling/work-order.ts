import { type Random, seededRandom, shuffled } from '../../../shared/random.ts';
import {
  type Assignment,
  assignmentAt,
  countAssigned,
  firstOpenAssignment,
  hasBegun,
  insertAssignment,
  listAssignments,
  moveAssignment,
  progressOf,
} from '../../store/assignments.ts';
import { enrolmentOf, noteWorkGiven, protocol, setChecksAddedTo } from '../../store/enrolment.ts';
import { setOfItem } from '../../store/items.ts';
import {
  checksPlacedFor,
  getScreeningItem,
  placeCheck,
  removeCheck,
  screeningIds,
} from '../../store/screening-items.ts';
import { studyId } from '../../store/settings.ts';
import type { Study } from '../../store/study.ts';

/** What is at one position of a run of cards. */
export type Slot = Assignment | { screeningId: number };

export interface CardOrder {
  countDone(): number;
  total: number;
  firstOpen: number | null;
  at(position: number): Slot | undefined;
}

/** A rater's assignments with their attention checks among them. Positions and counts take in both, so that none gives a check away. */
export function workOrder(study: Study, raterId: number): CardOrder {
  const checks = checksPlacedFor(study, raterId).map((check, index) => ({ ...check, position: check.before + index }));
  const assignment = firstOpenAssignment(study, raterId);
  const open = checks.flatMap((check) => (check.done ? [] : [check.position]));
  if (assignment) open.push(assignment.position + checks.filter(({ before }) => before <= assignment.position).length);
  return {
    countDone: () => progressOf(study, raterId).done + checks.filter((check) => check.done).length,
    total: countAssigned(study, raterId) + checks.length,
    firstOpen: open.length > 0 ? Math.min(...open) : null,
    at: (position) =>
      checks.find((check) => check.position === position) ??
      assignmentAt(study, raterId, position - checks.filter((check) => check.position < position).length),
  };
}

/** Mixes checks into work that has had none yet: each once, spread evenly, and before an item of the set that it looks like. */
export function addCheckItems(study: Study, raterId: number): void {
  const checkIds = screeningIds(study, 'check');
  if (checkIds.length === 0) return;
  const { checksAddedTo } = enrolmentOf(study, raterId);
  if (checksAddedTo >= countAssigned(study, raterId)) return;
  study.write(() => {
    const work = listAssignments(study, raterId);
    // The item after the last one done may be on the rater's screen, and must keep its position.
    const stretch = work.slice(Math.max(checksAddedTo, work.findLastIndex(({ done }) => done) + 2));
    const placed = new Set(checksPlacedFor(study, raterId).map(({ screeningId }) => screeningId));
    const unused = checkIds.filter((id) => !placed.has(id)).map((id) => getScreeningItem(study, id));
    const random = seededRandom(studyId.read(study), 'checks', raterId, checksAddedTo);
    const { checkEvery } = protocol.read(study);
    for (const [setId, checks] of Map.groupBy(unused, (check) => check.setId)) {
      const hosts = stretch.filter((assignment) => assignment.setId === setId);
      const chosen = shuffled(checks, random).slice(0, Math.ceil(hosts.length / checkEvery));
      for (const [index, { id }] of chosen.entries()) {
        const host = hosts[Math.floor(((index + random()) * hosts.length) / chosen.length)]!;
        placeCheck(study, raterId, id, host.position);
      }
    }
    setChecksAddedTo(study, raterId, work.length);
  });
}

/**
 * Adds items at random among those of their round and set that the rater has yet to reach. At the end of the work they
 * would show which items others had disagreed on.
 */
export function mixIntoWork(
  study: Study,
  raterId: number,
  items: readonly { itemId: number; roundId: number; setId: number }[],
  random: Random,
): void {
  if (items.length === 0) return;
  const total = countAssigned(study, raterId);
  const onScreen = firstOpenAssignment(study, raterId)?.position ?? total;
  for (const [offset, item] of items.entries()) {
    const end = total + offset;
    const other = assignmentAt(study, raterId, onScreen + 1 + Math.floor(random() * Math.max(0, end - onScreen)));
    const givesWay =
      other?.roundId === item.roundId &&
      setOfItem(study, other.itemId) === item.setId &&
      !hasBegun(study, raterId, other.itemId);
    if (givesWay) moveAssignment(study, raterId, other.position, end);
    insertAssignment(study, raterId, { ...item, position: givesWay ? other.position : end });
  }
  // They come one at a time, and each would bring a check of its own.
  if (total > 0 && enrolmentOf(study, raterId).checksAddedTo >= total)
    setChecksAddedTo(study, raterId, total + items.length);
  // Someone who has left their work undone is no less idle for being given more.
  if (onScreen === total) noteWorkGiven(study, raterId);
}

/** Renumbers a rater's work after some was removed. An unanswered check goes with the item that it came before. */
export function closeGaps(study: Study, raterId: number): void {
  const positions = listAssignments(study, raterId).map(({ position }) => position);
  const renumbered = (old: number) => positions.filter((position) => position < old).length;
  for (const [index, position] of positions.entries()) {
    if (index !== position) moveAssignment(study, raterId, position, index);
  }
  for (const { screeningId, before, done } of checksPlacedFor(study, raterId)) {
    if (done || positions.includes(before)) placeCheck(study, raterId, screeningId, renumbered(before));
    else removeCheck(study, raterId, screeningId);
  }
  const { checksAddedTo } = enrolmentOf(study, raterId);
  if (checksAddedTo > 0) setChecksAddedTo(study, raterId, renumbered(checksAddedTo));
}
