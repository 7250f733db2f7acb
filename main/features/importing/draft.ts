import { Refusal, UserError } from '../../../shared/errors.ts';
import { stemOf } from '../../../shared/file-stems.ts';
import type { Block, ItemContent } from '../../../shared/nouns/item.ts';
import { choiceQuestion } from '../../../shared/nouns/question.ts';
import type { RaterKind } from '../../../shared/nouns/rater.ts';
import { bareName } from '../../../shared/people/similar-names.ts';
import type { SetContent } from '../../../shared/nouns/set.ts';
import { quoted, quotedList } from '../../../shared/text.ts';
import { sha256 } from '../../store/digest.ts';
import { recordChange } from '../../store/import-undo.ts';
import { formerTexts, respellingFinder } from '../../store/amendments.ts';
import { filesWithDigest } from '../../store/imports.ts';
import { getItem, listItemHeads } from '../../store/items.ts';
import { formerValueFinder } from '../../store/owner-edits.ts';
import { insertAlias, listAliases, nameAlias, nameInFileAlias } from '../../store/rater-aliases.ts';
import { insertRater, ratersById } from '../../store/raters.ts';
import { getSet, insertSet, listSets, updateSet } from '../../store/sets.ts';
import type { Study } from '../../store/study.ts';
import { TemporaryStore } from '../../store/temporary-store.ts';
import { type AnswerSlot, type DraftItem, type DraftRater, type DraftSet, UNWRITTEN } from './draft-rows.ts';
import type { FileWrites } from './file-writes.ts';

/** So that models are not taken for people. */
const TALLIED_AS = { human: 'raters', model: 'models', simulated: 'simulatedRaters' } as const;

/** A study as it will be once an import is written, so that a file can refer to what an earlier one adds. */
export class StudyDraft {
  readonly study: Study;
  readonly sets: DraftSet[];
  readonly startedAt = new Date().toISOString();
  readonly temporaryStore = new TemporaryStore();
  readonly formerly: ReturnType<typeof formerValueFinder>;
  readonly #respellings: ReturnType<typeof respellingFinder>;
  /** The file that is being planned, and whether the study has had its bytes before. */
  #file!: { plan: FileWrites; isKnown: boolean };
  readonly #raters: Map<string, DraftRater>;
  readonly #aliases: Map<string, DraftRater | undefined>;
  /** Every name that is taken, by its form in lower case. */
  readonly #spellings: Map<string, string>;
  readonly #slots = new Map<DraftRater, Map<string, AnswerSlot[]>>();
  #itemsAnswered = 0;

  constructor(study: Study) {
    this.study = study;
    this.formerly = formerValueFinder(study);
    this.#respellings = respellingFinder(study);
    this.sets = listSets(study, { withRetired: true }).map(({ id, ...content }) => ({ id, content, changed: false }));
    const raters = ratersById(study);
    this.#raters = new Map(raters.values().map((rater) => [rater.name, rater]));
    this.#spellings = new Map(raters.values().map(({ name }) => [bareName(name), name]));
    this.#aliases = new Map(Array.from(listAliases(study), ([alias, id]) => [alias, raters.get(id)]));
  }

  beginFile(plan: FileWrites): void {
    this.#file = { plan, isKnown: filesWithDigest(this.study, plan.digest).length > 0 };
  }

  /** Sets that another feature made are added to, or matched against, only by name. */
  ordinarySets(): DraftSet[] {
    return this.sets.filter(({ content }) => content.origin === null);
  }

  /** The name itself, unless another feature's set has it. */
  ordinarySetName(name: string): string {
    return (this.findSet(name)?.content.origin ?? null) === null ? name : this.ordinarySetName(`${name} (imported)`);
  }

  /** The set that has this name or, failing that, had it. */
  setCalled(name: string): DraftSet | undefined {
    const named = this.sets.find(({ content }) => content.name === name);
    if (named) return named;
    const edit = this.formerly('name', name).find(({ question }) => question === null);
    return edit && this.sets.find(({ id }) => id === edit.setId);
  }

  /** A set may have been renamed to free its name, so a new file that is given the old one starts another. */
  findSet(name: string): DraftSet | undefined {
    const set = this.setCalled(name);
    if (!set || set.content.name === name) return set;
    const { plan, isKnown } = this.#file;
    const renamed = `the set ${quoted(name)} has been renamed ${quoted(set.content.name)}`;
    if (isKnown || ![plan.settings.set, stemOf(plan.name)].includes(name)) {
      plan.warnOnce(`${renamed}, and keeps that name`);
      return set;
    }
    if (plan.settings.set === name) plan.warnOnce(`${renamed}, so this starts another. To add to it, name it (--set).`);
    return undefined;
  }

  /** The set of this name, or a new one that joins the study with its first item. */
  setNamed(name: string, content: Partial<SetContent> = {}): DraftSet {
    const known = this.findSet(name);
    if (known) return known;
    const blank = {
      instructions: '',
      questions: [choiceQuestion()],
      optionsOpen: true,
      toldCredit: null,
      origin: null,
    };
    return { id: UNWRITTEN, content: { ...blank, ...content, name }, changed: false };
  }

  keepSet(plan: FileWrites, set: DraftSet): void {
    if (this.sets.includes(set)) return;
    this.sets.push(set);
    plan.queue(null, (study, fileId) => (set.id = insertSet(study, set.content, fileId)));
  }

  /** Call after altering `set.content`. */
  noteSetChanged(plan: FileWrites, set: DraftSet): void {
    if (set.changed || set.id === UNWRITTEN) return;
    set.changed = true;
    const before = JSON.stringify(getSet(this.study, set.id));
    plan.onPublish((study, fileId) => {
      if (JSON.stringify(getSet(study, set.id)) !== before)
        throw new UserError('conflict', `The set ${quoted(set.content.name)} was edited during the import. Try again.`);
      recordChange(study, fileId, { kind: 'set', rowId: set.id, before, after: JSON.stringify(set.content) });
      updateSet(study, { ...set.content, id: set.id });
    });
  }

  itemsOf(set: DraftSet): Map<string, DraftItem> {
    return (set.items ??= new Map(
      listItemHeads(this.study, set.id, { withRetired: true }).map(({ id, key, questions, facets }) => [
        key,
        { id, set, questions, facets },
      ]),
    ));
  }

  /** The owner's corrections to the options that an item has for a question. */
  respellingsOf({ id, set }: Pick<DraftItem, 'id' | 'set'>, question: string) {
    return this.#respellings(set.id, id, question);
  }

  contentOf(item: DraftItem): ItemContent {
    return item.content ?? getItem(this.study, item.id);
  }

  /** Its text, and any that the owner edited it from. */
  textsOf(item: DraftItem): Block[][] {
    return [this.contentOf(item).blocks, ...formerTexts(this.study, item.id)];
  }

  /** Looks in the named set or, with no name, in all the ordinary ones. */
  requireItem(key: string, setName: string): DraftItem {
    const sets = setName === '' ? this.ordinarySets() : [this.setCalled(setName) ?? []].flat();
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

  /** A file that was imported before a name passed to someone else still means its first bearer. */
  #raterCalled(name: string): DraftRater | undefined {
    const [named, former] = [this.#raters.get(name), this.#aliases.get(nameAlias(name))];
    const { plan, isKnown } = this.#file;
    const rater = (isKnown ? this.#aliases.get(nameInFileAlias(plan.digest, name)) : undefined) ?? named ?? former;
    if (!rater) return undefined;
    if (rater.name !== name)
      plan.warnOnce(`${quoted(name)} is ${quoted(rater.name)} in this study, and keeps that name`);
    else if (former && rater !== former)
      plan.warnOnce(
        `${quoted(name)} is taken as the rater who has that name, not as ${quoted(former.name)}, who once had it`,
      );
    return rater;
  }

  /** The rater of this name, or a new one that joins the study with their first answer. With no kind, a new one is human. */
  raterNamed(name: string, kind: RaterKind | null): DraftRater {
    const known = this.#raterCalled(name);
    if (known && kind !== null && known.kind !== kind) {
      throw new Refusal(
        `${quoted(name)} is a ${known.kind} rater in this study, and cannot also be ${kind}. Use another name.`,
      );
    }
    return known ?? { id: UNWRITTEN, name, kind: kind ?? 'human' };
  }

  /**
   * The rater whom a file knows by an id that must not be their name: it is private, or means nothing outside that file.
   * A new one gets the first of `nameOf(1)`, `nameOf(2)` and so on that is free. Only a digest of the id is stored.
   */
  raterKnownAs(identity: string, nameOf: (attempt: number) => string, kind: RaterKind): DraftRater {
    const alias = sha256(identity, 'base64url');
    const known = this.#aliases.get(alias);
    if (known) return known;
    let attempt = 1;
    while (this.#spellings.has(bareName(nameOf(attempt))) || this.#aliases.has(nameAlias(nameOf(attempt)))) attempt++;
    const rater = { id: UNWRITTEN, name: nameOf(attempt), kind, alias };
    this.#spellings.set(bareName(rater.name), rater.name);
    this.#aliases.set(alias, rater);
    return rater;
  }

  slotOf(rater: DraftRater, question: string, sample: number): AnswerSlot {
    if (!this.#slots.has(rater)) this.#slots.set(rater, new Map());
    const byQuestion = this.#slots.get(rater)!;
    if (!byQuestion.has(question)) byQuestion.set(question, []);
    return (byQuestion.get(question)![sample] ??= { rater, question, sample, answers: [] });
  }

  placeOf(item: DraftItem): number {
    return (item.place ??= this.#itemsAnswered++);
  }

  hasRater({ name }: DraftRater): boolean {
    return this.#raters.has(name);
  }

  keepRater(plan: FileWrites, rater: DraftRater): DraftRater {
    const known = this.#raters.get(rater.name);
    if (known) return known;
    this.#raters.set(rater.name, rater);
    const other = this.#spellings.get(bareName(rater.name)) ?? rater.name;
    if (other !== rater.name)
      plan.warn(
        `${quoted(other)} and ${quoted(rater.name)} are two raters. If they are one, merge them after the import.`,
      );
    this.#spellings.set(bareName(rater.name), rater.name);
    plan.queue(TALLIED_AS[rater.kind], (study, fileId) => {
      rater.id = insertRater(study, rater, fileId).id;
      if (rater.alias) insertAlias(study, rater.alias, rater.id);
    });
    return rater;
  }
}
