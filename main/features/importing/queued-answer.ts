import type { AnswerRow, AnswerState, Verdict } from '../../../shared/nouns/answer.ts';
import { oncePer } from '../../../shared/once.ts';
import { insertAnswer, insertVerdict } from '../../store/answers.ts';
import type { Study } from '../../store/study.ts';
import type { InTemporaryStore } from '../../store/temporary-store.ts';
import type { AnswerDetails, AnswerSlot, DraftAnswer, DraftItem, DraftRater, DraftVerdict } from './draft-rows.ts';
import type { FilePlan } from './plan.ts';

// There may be millions of the two below, so each is one small object that is also its own write.

type Said = Pick<QueuedAnswer, 'writtenBy' | 'slot' | 'state' | 'value' | 'sequence'>;

const MOST_LABELS_SHARED = 500;
const saidIn = oncePer((_: AnswerSlot) => new Map<string | null, Said>());

/** A rater's answers differ in little but their item, so they share the rest. */
function shared(said: Said): Said {
  const byValue = saidIn(said.slot);
  const known = byValue.get(said.value);
  if (known?.writtenBy === said.writtenBy && known.state === said.state && known.sequence === said.sequence)
    return known;
  if (known || byValue.size < MOST_LABELS_SHARED) byValue.set(said.value, said);
  return said;
}

export class QueuedAnswer implements DraftAnswer {
  // Only an answer with a verdict takes room for these two.
  declare id: number;
  declare lastVerdict?: DraftVerdict;
  readonly #said: Said;
  readonly item: DraftItem;
  readonly row: number;
  readonly details: InTemporaryStore<AnswerDetails> | null;

  constructor(
    writtenBy: FilePlan,
    {
      item,
      row,
      details,
      slot,
      state,
      value,
      sequence,
    }: Omit<Said, 'writtenBy'> & Pick<QueuedAnswer, 'item' | 'row' | 'details'>,
  ) {
    this.#said = shared({ writtenBy, slot, state, value, sequence });
    this.item = item;
    this.row = row;
    this.details = details;
  }

  get writtenBy(): FilePlan {
    return this.#said.writtenBy;
  }

  get slot(): AnswerSlot {
    return this.#said.slot;
  }

  get state(): AnswerState {
    return this.#said.state;
  }

  get value(): string | null {
    return this.#said.value;
  }

  get sequence(): number {
    return this.#said.sequence;
  }

  write(study: Study, fileId: number): void {
    const { draft } = this.writtenBy;
    const details = this.details === null ? {} : draft.temporaryStore.get(this.details);
    const answer: AnswerRow = {
      uid: null,
      itemId: this.item.id,
      raterId: this.slot.rater.id,
      question: this.slot.question,
      sample: this.slot.sample,
      sequence: this.sequence,
      device: details.device ?? 'import',
      state: this.state,
      value: this.value,
      optionOrder: details.optionOrder ?? null,
      position: details.position ?? null,
      activeMs: details.activeMs ?? null,
      toldCredit: details.toldCredit ?? null,
      abstainOffered: details.abstainOffered ?? false,
      raw: details.raw ?? null,
      source: 'import',
      createdAt: details.createdAt ?? draft.startedAt,
    };
    const id = insertAnswer(study, answer, { fileId, row: this.row }) ?? 0;
    if (this.lastVerdict) this.id = id;
  }
}

export class QueuedVerdict implements DraftVerdict {
  readonly plan: FilePlan;
  readonly answer: DraftAnswer;
  readonly judge: DraftRater;
  readonly verdict: Verdict | null;
  readonly earlier: DraftVerdict | null;
  readonly row: number;
  readonly details: InTemporaryStore<{ reasoning: string }> | null;

  constructor(plan: FilePlan, fields: Pick<QueuedVerdict, 'answer' | 'judge' | 'verdict' | 'row' | 'details'>) {
    this.plan = plan;
    this.answer = fields.answer;
    this.judge = fields.judge;
    this.verdict = fields.verdict;
    this.earlier = fields.answer.lastVerdict ?? null;
    this.row = fields.row;
    this.details = fields.details;
  }

  write(study: Study, fileId: number): void {
    const reasoning = this.details === null ? null : this.plan.draft.temporaryStore.get(this.details).reasoning;
    const verdict = { answerId: this.answer.id, judgeId: this.judge.id, verdict: this.verdict, reasoning };
    insertVerdict(study, verdict, { fileId, row: this.row });
  }
}
