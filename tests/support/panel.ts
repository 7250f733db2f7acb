import { createHmac } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { insertScreeningItem } from '../../main/store/screening-items.ts';
import { sealedText } from '../../shared/panel/packet.ts';
import { scratchFolder } from './folders.ts';

/** Adds a practice, qualification or check item that reads `text`, and whose right answer is "help". */
export const addScreening = (study, setId, role, text, fields = {}) =>
  insertScreeningItem(study, {
    role,
    setId,
    blocks: [{ kind: 'prose', text }],
    prompt: null,
    options: null,
    gold: 'help',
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
    marks.push({ ...fields, device, sequence, at: new Date(Date.UTC(2026, 0, 1) + sequence).toISOString() });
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
      writeFileSync(path, JSON.stringify({ juryroom: 'ballot', format: 1, ...content, seal }));
      return path;
    },
  };
}
