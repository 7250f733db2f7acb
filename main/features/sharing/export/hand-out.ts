import { type CardFace, cardFace } from '../../../../shared/cards.ts';
import { UserError } from '../../../../shared/errors.ts';
import type { HandoutRequest } from '../../../../shared/export-kinds.ts';
import { labellingConfig, taskOf } from '../../../../shared/interchange/label-studio-tasks.ts';
import { writePrompt } from '../../../../shared/models/prompt.ts';
import type { Item } from '../../../../shared/nouns/item.ts';
import type { ItemSet } from '../../../../shared/nouns/set.ts';
import type { ReportProgress } from '../../../../shared/progress.ts';
import { seededRandom, shuffled } from '../../../../shared/random.ts';
import { plural, quoted, quotedList } from '../../../../shared/text.ts';
import { insertHandout, type Shown, textDigestOf, tokenFor } from '../../../store/handouts.ts';
import { iterateItems } from '../../../store/items.ts';
import { logChange } from '../../../store/owner-log.ts';
import type { Study } from '../../../store/study.ts';
import { sampleOfSet } from '../../results/counting.ts';
import { setsToExport } from './tables.ts';

const MB = 1_000_000;

export interface HandedOut {
  /** What goes after the stem of each file's name, and its content. */
  files: { ending: string; text: string }[];
  notes: string[];
}

interface Entry {
  item: Item;
  shown: Shown;
  record(token: string): unknown;
}

function chooseItems(study: Study, { set: name, all, seed }: HandoutRequest) {
  const sets = setsToExport(study, name);
  const [set] = sets;
  if (!set) throw new UserError('bad-input', 'This study has no items to export. Import some first.');
  if (sets.length > 1)
    throw new UserError('bad-input', `Name one set (--set): ${quotedList(sets.map((each) => each.name))}.`);
  const sampled = sampleOfSet(study, set.id) ?? sampleOfSet(study, set.id, { withPilot: true });
  const drawn = new Set(all ? [] : sampled?.drawn.keys());
  const items = [...iterateItems(study, set.id)];
  const sample = items.filter(({ id }) => drawn.has(id));
  // The order of a set's items may follow their gold or their facets.
  return { set, items: shuffled(sample.length > 0 ? sample : items, seededRandom(seed, 'handout', set.name)) };
}

function faceOf(set: ItemSet, item: Item, seed: number, sample: number): CardFace {
  const face = cardFace(set, item, seededRandom(seed, 'handout', item.key, sample));
  if (face.questions.every(({ kind, options }) => kind === 'text' || options.length > 1)) return face;
  throw new UserError(
    'bad-input',
    `The item ${quoted(item.key)} has no options to choose from. Give them on the Questions screen.`,
  );
}

function shownOf(set: ItemSet, item: Item, face: CardFace): Shown {
  const questions = face.questions.map(({ options, allowAbstain, pair }, index) => ({
    id: set.questions[index]!.id,
    options,
    allowAbstain,
    pair,
  }));
  return { textDigest: textDigestOf(item.blocks), toldCredit: face.toldCredit, questions, request: null };
}

/** Puts the entries on record, and divides their JSON among as few files as a tool's limits allow. */
function issue(
  study: Study,
  set: ItemSet,
  entries: Entry[],
  most: { entries: number; bytes: number },
  progress: ReportProgress,
) {
  const files: string[][] = [];
  let bytes = Infinity;
  const issueOne = ({ item, shown, record }: Entry) => {
    const token = tokenFor(study, { setName: set.name, itemKey: item.key, shown });
    insertHandout(study, token, item.id, shown);
    const json = JSON.stringify(record(token));
    const size = Buffer.byteLength(json) + 2;
    if ((bytes += size) > most.bytes || files.at(-1)?.length === most.entries) {
      files.push([]);
      bytes = size;
    }
    files.at(-1)!.push(json);
  };
  study.writeInBatches(entries, issueOne, (done) => progress({ step: 'Writing', done, total: entries.length }));
  return files.map((lines, index) => ({ suffix: files.length > 1 ? `-${index + 1}` : '', lines }));
}

function labelStudioTasks(study: Study, request: HandoutRequest, progress: ReportProgress): HandedOut {
  const { set, items } = chooseItems(study, request);
  const faces = items.map((item) => ({ item, face: faceOf(set, item, request.seed, 0) }));
  const entries = faces.map(({ item, face }): Entry => ({
    item,
    shown: shownOf(set, item, face),
    record: (token) => taskOf(token, face),
  }));
  const parts = issue(study, set, entries, { entries: 250_000, bytes: 49 * MB }, progress);
  logChange(
    study,
    `Exported ${plural(items.length, 'item')} of ${quoted(set.name)} for Label Studio, with seed ${request.seed}`,
  );
  const families = items.flatMap(({ family }) => family ?? []);
  const warning =
    'Some of these items are of one family, and Label Studio does not keep a person from meeting two. Draw a round first.';
  return {
    files: [
      ...parts.map(({ suffix, lines }) => ({ ending: `${suffix}.json`, text: `[\n${lines.join(',\n')}\n]\n` })),
      { ending: '.xml', text: labellingConfig(faces[0]?.face.questions ?? []) },
    ],
    notes: [`${plural(items.length, 'task')}.`, ...(new Set(families).size < families.length ? [warning] : [])],
  };
}

function batchRequests(study: Study, request: HandoutRequest, progress: ReportProgress): HandedOut {
  const { model, samples, seed, template } = request;
  if (model === '') throw new UserError('bad-usage', 'A batch is for one model. Name it (--model).');
  const { set, items } = chooseItems(study, request);
  const batch = JSON.stringify([set.id, model, seed, textDigestOf([{ kind: 'prose', text: template }])]);
  const entriesOf = (item: Item, sample: number) => {
    const face = faceOf(set, item, seed, sample);
    const shown = shownOf(set, item, face);
    return face.questions.map((question, index): Entry => ({
      item,
      shown: { ...shown, questions: [shown.questions[index]!], request: { batch, model, sample } },
      record(token) {
        const messages = [{ role: 'user', content: writePrompt(face, question, template) }];
        return { custom_id: token, method: 'POST', url: '/v1/chat/completions', body: { model, messages } };
      },
    }));
  };
  const entries = items.flatMap((item) =>
    Array.from({ length: samples }, (_, sample) => entriesOf(item, sample)).flat(),
  );
  const parts = issue(study, set, entries, { entries: 50_000, bytes: 199 * MB }, progress);
  logChange(
    study,
    `Exported ${plural(entries.length, 'request')} on ${quoted(set.name)} for ${quoted(model)}, with seed ${seed}`,
  );
  const files = parts.map(({ suffix, lines }) => ({ ending: `${suffix}.jsonl`, text: `${lines.join('\n')}\n` }));
  return { files, notes: [`${plural(entries.length, 'request')}.`] };
}

/** One set's items, blind, for a tool outside the app. The study remembers how to read what comes back. */
export const handOut = (study: Study, request: HandoutRequest, progress: ReportProgress): HandedOut =>
  (request.kind === 'label-studio' ? labelStudioTasks : batchRequests)(study, request, progress);
