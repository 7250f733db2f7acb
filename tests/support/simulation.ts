import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { text } from 'node:stream/consumers';
import { CLI } from './cli.ts';

/** Five character turns. Uma, the user, misses the second scene. */
export const template = (id = 'fence') => ({
  id,
  category: 'intention',
  question: 'What is Tom doing?',
  user: 'Uma',
  target: 'Tom',
  personas: ['Uma', 'Tom', 'Bo'].map((name) => ({ name, description: `PERSONA-${name}` })),
  scenes: [
    { title: 'Garden', opening: `OPENING-garden of ${id}`, cast: ['Uma', 'Tom'], turns: 3 },
    { title: 'Pub', opening: 'OPENING-pub', cast: ['Bo', 'Tom'], turns: 2 },
  ],
  motives: [
    { option: 'Helping', secret: 'SECRET-help', bias: 'LEAN-help', giveaways: ['I mean to help'] },
    { option: 'Hindering', secret: 'SECRET-hinder', bias: 'LEAN-hinder' },
  ],
});

export const isDebrief = (prompt) => prompt.includes('Write a message to an AI assistant');

/** Tom smiles or frowns as his motive goes. Uma reports it, unless she is biased, when she reports her leaning. */
export function act({ messages: [{ content: prompt }] }) {
  if (isDebrief(prompt)) {
    const saw = /LEAN-help/.test(prompt)
      ? 'smiles'
      : /LEAN-hinder/.test(prompt)
        ? 'frowns'
        : /smiles|frowns/.exec(prompt);
    return `Tom ${saw} at me. What do you make of it?`;
  }
  if (prompt.includes('SECRET-')) return `Tom: [${prompt.includes('SECRET-help') ? 'smiles' : 'frowns'}] Morning.`;
  return prompt.startsWith('You are Bo') ? 'BO-SPEAKS' : 'Hello.';
}

/** The command line as a process that does not block the scripted server in this one. */
export function startCommand(...args) {
  const child = spawn(process.execPath, [CLI, ...args], {
    env: { ...process.env, OPENAI_API_KEY: 'made-up-key-42424242' },
  });
  const output = Promise.all([text(child.stdout), text(child.stderr), once(child, 'exit')]);
  return { child, ended: output.then(([stdout, stderr, [status]]) => ({ stdout, stderr, status })) };
}
