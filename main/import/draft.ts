import type { AnswerRow, Verdict } from '../../shared/nouns/answer.ts';
import type { ItemContent } from '../../shared/nouns/item.ts';
import { choiceQuestion } from '../../shared/nouns/question.ts';
import type { RaterKind } from '../../shared/nouns/rater.ts';
import type { SetContent } from '../../shared/nouns/set.ts';
import { quoted, quotedList } from '../../shared/text.ts';
import { getItem, listItemHeads } from '../store/items.ts';
import { insertRater, listRaters } from '../store/raters.ts';
import { insertSet, listSets, updateSet } from '../store/sets.ts';
import type { Study } from '../store/study.ts';
import { type FilePlan, Refusal } from './plan.ts';

/** The id of something that is planned but not yet written. Its staged insert fills in the real one. */
export const UNWRITTEN = 0;

export interface DraftSet {
  id: number;
  content: SetContent;
  changed: boolean;
  /** Read from the study on first use. */
  items?: Map<string, DraftItem>;
}

export interface DraftItem {
  id: number;
  set: DraftSet;
  options: string[] | null;
  /** Present once this import has a row for the item; otherwise the stored content stands. */
  content?: ItemContent;
  answers?: Map<string, DraftAnswer>;
}

export interface DraftRater {
  id: number;
  name: string;
  kind: RaterKind;
}

export interface DraftAnswer extends Pick<AnswerRow, 'state' | 'value' | 'raw' | 'sequence'> {
  id: number;
  /** The file of this import that wrote it, if one did. */
  writtenBy: FilePlan | null;
  verdicts?: Map<DraftRater, Verdict | null>;
}

/** A study as it will be once an import is written, so that a file can refer to what an earlier one adds. */
export class StudyDraft {
  readonly study: Study;
  readonly sets: DraftSet[];
  readonly startedAt = new Date().toISOString();
  readonly #raters: Map<string, DraftRater>;

  constructor(study: Study) {
    this.study = study;
    this.sets = listSets(study).map(({ id, ...content }) => ({ id, content, changed: false }));
    this.#raters = new Map(listRaters(study).map((rater) => [rater.name, rater]));
  }

  findSet(name: string): DraftSet | undefined {
    return this.sets.find(({ content }) => content.name === name);
  }

  /** The set of this name, or a new one that joins the study with its first item. */
  setNamed(name: string, content: Partial<SetContent> = {}): DraftSet {
    const blank = {
      instructions: '',
      questions: [choiceQuestion()],
      optionsOpen: true,
      toldCredit: null,
      origin: null,
    };
    return this.findSet(name) ?? { id: UNWRITTEN, content: { ...blank, ...content, name }, changed: false };
  }

  keepSet(plan: FilePlan, set: DraftSet): void {
    if (this.sets.includes(set)) return;
    this.sets.push(set);
    plan.stage(null, (study, fileId) => (set.id = insertSet(study, set.content, fileId)));
  }

  /** Call after altering `set.content`. */
  noteSetChanged(plan: FilePlan, set: DraftSet): void {
    if (set.changed || set.id === UNWRITTEN) return;
    set.changed = true;
    plan.onPublish((study) => updateSet(study, { ...set.content, id: set.id }));
  }

  itemsOf(set: DraftSet): Map<string, DraftItem> {
    return (set.items ??= new Map(
      listItemHeads(this.study, set.id).map(({ id, key, options }) => [key, { id, set, options }]),
    ));
  }

  contentOf(item: DraftItem): ItemContent {
    return item.content ?? getItem(this.study, item.id);
  }

  /** Looks in the named set or, with no name, in all of them. */
  requireItem(key: string, setName: string): DraftItem {
    const sets = this.sets.filter(({ content }) => setName === '' || content.name === setName);
    const found = sets.flatMap((set) => this.itemsOf(set).get(key) ?? []);
    if (found.length > 1) {
      const names = quotedList(found.map(({ set }) => set.content.name));
      throw new Refusal(
        `the item id ${quoted(key)} is in the sets ${names}. Name the set (--set), or add a set column.`,
      );
    }
    if (found[0]) return found[0];
    const where = setName === '' ? 'the study' : `the set ${quoted(setName)}`;
    throw new Refusal(
      `unknown item: there is no ${quoted(key)} in ${where}. Import the items first, or correct the id.`,
    );
  }

  /** The rater of this name, or a new one that joins the study with their first answer. With no kind, a new one is human. */
  raterNamed(name: string, kind: RaterKind | null): DraftRater {
    const known = this.#raters.get(name);
    if (known && kind !== null && known.kind !== kind) {
      throw new Refusal(
        `${quoted(name)} is a ${known.kind} rater in this study, and cannot also be ${kind}. Use another name.`,
      );
    }
    return known ?? { id: UNWRITTEN, name, kind: kind ?? 'human' };
  }

  keepRater(plan: FilePlan, rater: DraftRater): DraftRater {
    const known = this.#raters.get(rater.name);
    if (known) return known;
    this.#raters.set(rater.name, rater);
    plan.stage('raters', (study, fileId) => (rater.id = insertRater(study, rater, fileId).id));
    return rater;
  }
}
