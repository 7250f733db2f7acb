import { createHmac } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { ownerProcedures, raterProcedures } from '../../main/app/procedures.ts';
import { runProcedure } from '../../main/features/procedure.ts';
import { insertScreeningItem } from '../../main/store/screening-items.ts';
import { ownQuestions } from '../../shared/nouns/question.ts';
import { sealedText } from '../../shared/packet.ts';
import { scratchFolder } from './folders.ts';

/** Adds a practice, qualification or check item that reads `text`, and whose right answer is "help". */
export const addScreening = (study, setId, role, text, fields = {}) =>
  insertScreeningItem(study, {
    role,
    setId,
    blocks: [{ kind: 'prose', text }],
    questions: ownQuestions([['answer', { gold: 'help' }]]),
    explanation: '',
    ...fields,
  });

export const packetIn = (file) => JSON.parse(/id="packet">(.*?)<\/script>/s.exec(readFileSync(file, 'utf8'))[1]);

export const deckOf = (packet, stage = 'work') => packet.decks.find((deck) => deck.stage === stage).cards;

export const choosing = (card, label) => [{ state: 'answered', chosen: [card.questions[0].options.indexOf(label)] }];

/** Stands in for a packet's page: it makes marks, and seals ballots of those made so far. */
export function fillIn(packet, device = 'laptop') {
  const marks = [];
  const mark = (fields) => {
    const sequence = packet.lastSequence + marks.length + 1;
    marks.push({ device, sequence, at: new Date(Date.UTC(2026, 0, 1) + sequence).toISOString(), ...fields });
  };
  return {
    mark,
    answer: (position, label, stage = 'work') =>
      mark({
        kind: 'answer',
        stage,
        position,
        responses: choosing(deckOf(packet, stage)[position], label),
        activeMs: 5000,
      }),
    finish: (step) => mark({ kind: 'step', step, language: 'en' }),
    save(name = 'ballot.json') {
      const content = { study: packet.study, packet: packet.id, marks };
      const seal = createHmac('sha256', Buffer.from(packet.keys.seal, 'base64'))
        .update(sealedText(content))
        .digest('hex');
      const path = join(scratchFolder(), name);
      writeFileSync(path, JSON.stringify({ juryroom: 'ballot', format: 1, ...content, seal, origin: packet.origin }));
      return path;
    },
  };
}

/** Calls a rater's procedures as their page would, with no server between. */
export function raterAt(study, rater) {
  const call = (name, input = {}) => runProcedure(raterProcedures[name], { study, rater, via: 'room' }, input);
  const open = (stage = 'work') => call('openCard', { position: null, stage });
  function answer(card, label, stage = 'work', activeMs = 5000) {
    return call('submitCard', { submission: submissionOf(card, choosing(card, label), activeMs), next: null, stage });
  }
  /** Answers every open card, and returns what the page was sent. */
  function answerAll(labelOf, stage = 'work', activeMs = 5000) {
    const sent = [open(stage)];
    for (let { card } = sent[0]; card; { card } = sent.at(-1)) sent.push(answer(card, labelOf(card), stage, activeMs));
    return sent;
  }
  const finish = (step, version) => call('finishStep', { step, version, language: 'en' });
  return { call, open, answer, answerAll, finish };
}

let sequence = 0;

export function submissionOf({ position, version }, responses, activeMs = 5000) {
  return { id: `submission-${++sequence}`, device: 'test', sequence, position, version, responses, activeMs };
}

export const ownerOf =
  (study) =>
  (name, input = {}) =>
    runProcedure(ownerProcedures[name], { study, progress: () => {} }, input);
