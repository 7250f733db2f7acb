import { expect, test } from 'vitest';
import { ownerProcedures } from '../../../../main/app/procedures.ts';
import { drawAudit } from '../../../../main/features/audits/draw.ts';
import { editItem, ItemEdit } from '../../../../main/features/items/edit-item.ts';
import { editSet } from '../../../../main/features/items/edit-set.ts';
import { issuePackets } from '../../../../main/features/packets/issue.ts';
import { runProcedure } from '../../../../main/features/procedure.ts';
import { handOut } from '../../../../main/features/sharing/export/hand-out.ts';
import { itemsAndSampling } from '../../../../main/features/sharing/report/methods-design.ts';
import { deal } from '../../../../main/features/labelling/deal.ts';
import { screeningRow } from '../../../../main/features/labelling/rows.ts';
import { getItem, updateItem } from '../../../../main/store/items.ts';
import { readIssue } from '../../../../main/store/packets.ts';
import { screeningIds } from '../../../../main/store/screening-items.ts';
import { getSet } from '../../../../main/store/sets.ts';
import { blinded, unsigned } from '../../../../shared/audit/blind.ts';
import { AuditRequest } from '../../../../shared/audit/request.ts';
import { cardFace } from '../../../../shared/cards.ts';
import { DEFAULT_TEMPLATE } from '../../../../shared/models/prompt.ts';
import { choiceQuestion } from '../../../../shared/nouns/question.ts';
import { ignoreProgress } from '../../../../shared/progress.ts';
import { readFileSync } from 'node:fs';
import { jsonl, load, preview, storedAnswers } from '../../../support/importing.ts';
import { addPairs, FIRST, nameOfGood, SECOND, TIED } from '../../../support/pairs.ts';
import { choosing, deckOf, fillIn, raterAt } from '../../../support/panel.ts';
import { addAnswer, addRater, assign, newStudy } from '../../../support/study.ts';

const COUNT = 16;
const [AS_GIVEN, SWAPPED] = [JSON.stringify([FIRST, SECOND, TIED]), JSON.stringify([SECOND, FIRST, TIED])];

const good = (card) => nameOfGood(JSON.stringify(card.blocks));
const orderOf = (name) => (name === 'Text A' ? AS_GIVEN : SWAPPED);

function pairStudy(fields = {}) {
  const study = newStudy();
  return { study, ...addPairs(study, COUNT, fields), ann: addRater(study, 'Ann'), bo: addRater(study, 'Bo') };
}

/** The good text is the first, so every answer is FIRST, with the order that `names` were chosen in. */
function expectOriginalTerms(study, rater, names) {
  const own = storedAnswers(study).filter((answer) => answer.rater === rater);
  expect(own.map(({ label }) => label)).toEqual(Array(COUNT).fill(FIRST));
  expect(own.map(({ option_order }) => option_order).sort()).toEqual(names.map(orderOf).sort());
  expect(new Set(names).size).toBe(2);
}

test('each rater has an order of their own that lasts, and answers are stored in the original terms', () => {
  const { study, itemIds, ann, bo } = pairStudy();
  assign(study, [ann, bo], itemIds);
  const [annsNames, bosNames] = [ann, bo].map((rater) => {
    const page = raterAt(study, rater);
    const cards = page.answerAll(good).flatMap(({ card }) => card ?? []);
    expectOriginalTerms(study, rater.name, cards.map(good));
    for (const card of cards) {
      const again = page.call('openCard', { position: card.position }).card;
      expect(again).toMatchObject({ blocks: card.blocks, responses: choosing(card, good(card)) });
    }
    return cards.map(good);
  });
  expect(annsNames).not.toEqual(bosNames);
});

test('a ballot is read in the original terms, and a swapped pair is not taken for a rewritten one', async () => {
  const { study, itemIds, ann } = pairStudy();
  assign(study, [ann], itemIds);
  const { packet } = readIssue(study, issuePackets(study, ann)[0]);
  const page = fillIn(packet);
  for (const card of deckOf(packet)) page.answer(card.position, good(card));
  const files = { 'ballot.json': readFileSync(page.save()) };
  expect((await preview(study, files)).files[0].warnings.join()).not.toMatch(/rewritten/);
  await load(study, files);
  expectOriginalTerms(study, 'Ann', deckOf(packet).map(good));
});

test.each(['practice', 'check'])('a pair taken for a %s item is blind, and marked by the text chosen', async (role) => {
  const { study, setId, ann } = pairStudy();
  const context = { study, progress: ignoreProgress };
  await runProcedure(ownerProcedures.borrowScreeningItems, context, { role, setId, count: COUNT });
  const stage = role === 'check' ? 'work' : role;
  const names = screeningIds(study, role).map((screeningId) => {
    const { card, source } = deal(study, ann.id, stage, { screeningId }, 0);
    expect(JSON.stringify(card)).not.toContain('HIDDEN');
    expect(card.questions[0].options[card.key?.place]).toBe(role === 'practice' ? good(card) : undefined);
    const isRight = (name) => screeningRow(card, source, { responses: choosing(card, name) }, stage).correct;
    expect(['Text A', 'Text B', 'Tie'].filter(isRight)).toEqual([good(card)]);
    return good(card);
  });
  expect(new Set(names).size).toBe(2);
});

test('a batch and Label Studio get blind pairs, and what comes back is in the original terms', async () => {
  const { study } = pairStudy();
  const request = { all: true, seed: 1, model: 'm', samples: 1, template: DEFAULT_TEMPLATE };
  const [batch, studio] = ['openai-batch', 'label-studio'].map(
    (kind) => handOut(study, { ...request, kind }, ignoreProgress).files[0].text,
  );
  expect(batch + studio).not.toContain('HIDDEN');

  const requests = batch
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  const names = requests.map(({ body }) => nameOfGood(body.messages[0].content));
  const replies = requests.map(({ custom_id }, at) => {
    const content = at % 2 ? `Answer: ${names[at].at(-1)}` : `Answer: ${names[at]}`;
    const choices = [{ message: { content }, finish_reason: 'stop' }];
    return { id: `r${at}`, custom_id, response: { status_code: 200, body: { model: 'm', choices } }, error: null };
  });
  await load(study, { 'out.jsonl': jsonl(replies) });
  expectOriginalTerms(study, 'm', names);

  const tasks = JSON.parse(studio).map(({ data }) => {
    const result = [{ from_name: 'q1', type: 'choices', value: { choices: [nameOfGood(data.text)] } }];
    return { data, annotations: [{ completed_by: 1, result }] };
  });
  await load(study, { 'studio.json': JSON.stringify(tasks) });
  const { rater } = storedAnswers(study).find(({ kind }) => kind === 'human');
  expectOriginalTerms(
    study,
    rater,
    tasks.map(({ data }) => nameOfGood(data.text)),
  );
});

test('an audit’s sample keeps the pair and its Markdown, and loses the writers’ names', () => {
  const { study, setId, itemIds, ann } = pairStudy({ markdown: true });
  const judge = addRater(study, 'HIDDEN-judge', 'model');
  for (const itemId of itemIds) addAnswer(study, itemId, judge, SECOND);
  const request = { source: `table/${setId}/answer`, judge: judge.name, size: COUNT, strata: [], seed: 1 };
  drawAudit(study, AuditRequest.parse({ ...request, raterIds: [ann.id], answersPerItem: 1, epsilon: 0.1 }));
  const cards = raterAt(study, ann)
    .answerAll(good)
    .flatMap(({ card }) => card ?? []);
  expect(cards).toMatchObject(
    Array(COUNT).fill({ markdown: true, questions: [{ options: ['Text A', 'Text B', 'Tie'] }] }),
  );
  expect(JSON.stringify(cards)).not.toContain('HIDDEN');
  expect(new Set(cards.map(good)).size).toBe(2);
});

test('a writer called by an ordinary word is left in the text, and texts that no question compares never move', () => {
  const item = { blocks: [{ kind: 'pair', texts: ['A human view', 'I am Claude'] }], questions: {} };
  const set = { questions: [choiceQuestion({ options: ['yes', 'no'] })] };
  const face = cardFace(set, { ...item, facets: { 'first-by': 'human', 'second-by': 'claude' } }, () => 0);
  expect(face.blocks[0].texts).toEqual(['A human view', 'I am [name]']);
});

test('once a pair has answers, its labels cannot change sides', () => {
  const { study, setId, itemIds, ann } = pairStudy();
  const set = getSet(study, setId);
  const edit = (change) => () => editSet(study, { ...set, questions: [{ ...set.questions[0], ...change }] });
  addAnswer(study, itemIds[0], ann, FIRST);
  expect(edit({ options: [SECOND, FIRST, TIED] })).toThrow(/which label means which text/);
  expect(edit({ pair: false })).toThrow(/which label means which text/);
  expect(edit({ options: [FIRST, SECOND] })).not.toThrow();
});

test.each([
  ['vicuna-13b', 'I am Vicuna. Vicuna can help.', 'I am [name]. [name] can help.'],
  ['gpt-3.5-turbo', 'As ChatGPT, built on GPT-3.5 Turbo, I agree.', 'As [name], built on [name], I agree.'],
  ['anthropic/claude-3-opus-20240229', 'Yours, Claude 3 Opus.', 'Yours, [name].'],
  ['Qwen2.5-7B-Instruct', '我是Qwen，很高兴。', '我是[name]，很高兴。'],
  ['acme-zebu-7b', 'I’m Zebu. Zebu are cattle.', 'I’m [name]. Zebu are cattle.'],
  ['llama-2-13b-chat', 'A llama spits. Chat about it.', 'A llama spits. Chat about it.'],
  ['text-davinci-003', 'Text me. As text goes, I am text.', 'Text me. As text goes, I am text.'],
  ['gemma-2-9b', 'I am Gemma. Gemma should call Tom.', 'I am [name]. Gemma should call Tom.'],
])('a text by %s does not name its family, and keeps its other words', (writer, text, shown) => {
  const prompt = { kind: 'prose', text: 'What should Gemma do?' };
  const item = { blocks: [prompt, { kind: 'pair', texts: [text, 'Other'] }], questions: {} };
  const face = cardFace({ questions: [] }, { ...item, facets: { 'first-by': writer } }, () => 0);
  expect(face.blocks).toEqual([prompt, { kind: 'pair', texts: [shown, 'Other'] }]);
  expect(blinded(item, [writer]).blocks[1].texts[0]).toBe(shown.replaceAll('[name]', '[a model]'));
});

test('nor does a single reply introduce its family, to an auditor or a marker', () => {
  const text = 'I am Claude. Claude Monet painted it.';
  const [block] = blinded({ blocks: [{ kind: 'prose', text }], questions: {} }, ['claude-2.1']).blocks;
  expect(block.text).toBe('I am [a model]. Claude Monet painted it.');
  expect(unsigned(text, 'claude-2.1')).toBe('I am [name]. Claude Monet painted it.');
});

test('a pair’s labels cannot change sides while a packet is out, on the set or on one item', () => {
  const { study, setId, itemIds, ann } = pairStudy();
  assign(study, [ann], itemIds);
  issuePackets(study, ann);
  const [set, options] = [getSet(study, setId), [SECOND, FIRST, TIED]];
  expect(() => editSet(study, { ...set, questions: [{ ...set.questions[0], options }] })).toThrow(/which text/);
  const questions = { answer: { prompt: null, options, gold: null } };
  expect(() => editItem(study, ItemEdit.parse({ id: itemIds[0], questions, same: true }))).toThrow(/which text/);
});

test('a ballot follows the text that was chosen, if a pair’s texts have changed places since packing', async () => {
  const { study, itemIds, ann } = pairStudy();
  assign(study, [ann], itemIds);
  const { packet } = readIssue(study, issuePackets(study, ann)[0]);
  for (const id of itemIds) {
    const item = getItem(study, id);
    const blocks = [item.blocks[0], { kind: 'pair', texts: item.blocks[1].texts.toReversed() }];
    expect(() => editItem(study, ItemEdit.parse({ id, blocks, same: true }))).toThrow(/which text/);
    // A file may still replace an item that has no answers.
    updateItem(study, id, { ...item, blocks });
  }
  const page = fillIn(packet);
  for (const card of deckOf(packet)) page.answer(card.position, good(card));
  await load(study, { 'ballot.json': readFileSync(page.save()) });
  expect(storedAnswers(study).map(({ label }) => label)).toEqual(Array(COUNT).fill(SECOND));
});

test('the methods say that the order was random only where people answered a pair in the app', () => {
  const { study, itemIds, ann, bo } = pairStudy();
  const methods = () => itemsAndSampling({ study, questions: [] }).facts.join(' ');
  addAnswer(study, itemIds[0], bo, FIRST);
  expect(methods()).not.toContain('random order');
  addAnswer(study, itemIds[0], ann, FIRST, { source: 'room' });
  expect(methods()).toContain('a pair’s two texts in a random order');
});
