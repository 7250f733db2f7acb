import { z } from 'zod';
import type { Move } from '../play/episode.ts';
import type { Tools } from '../play/game.ts';
import { oneOfTexts, strictObject } from './structured.ts';

/**
 * Keeps to what every provider takes. Gemini may refuse a list of types or an exclusive bound, and llama.cpp fails on a
 * long `maxLength`. An optional field can be left out instead of being null, and the game itself checks every limit.
 */
function simplify(field: z.core.JSONSchema._JSONSchema) {
  if (typeof field === 'boolean') return field;
  const { type, exclusiveMinimum, maxLength, ...rest } = field;
  return {
    ...rest,
    type: [type].flat().find((name) => name !== 'null'),
    ...(maxLength !== undefined && {
      description: `${rest.description ?? ''} At most ${maxLength} characters.`.trim(),
    }),
    ...(exclusiveMinimum !== undefined && { minimum: exclusiveMinimum }),
  };
}

function parametersOf(input: z.ZodType) {
  const { properties = {}, required = [] } = z.toJSONSchema(input, { io: 'input', unrepresentable: 'any' });
  const fields = Object.entries(properties).map(([name, field]) => [name, simplify(field)] as const);
  return { type: 'object', properties: Object.fromEntries(fields), required };
}

export const describeTools = (tools: Tools) =>
  Object.entries(tools).map(([name, { description, input }]) => ({
    type: 'function',
    function: { name, description, parameters: parametersOf(input) },
  }));

/** For structured output, where a move is the reply's text. The model never sees the schema, so the tools are put in words too. */
export function structuredMoves(tools: Tools) {
  const described = describeTools(tools).map((tool) => tool.function);
  const calls = described.map(({ name, parameters }) =>
    strictObject({ tool: oneOfTexts([name]), args: strictObject(parameters.properties) }),
  );
  const instructions = [
    'Call a tool by replying with a JSON object: {"move": {"tool": its name, "args": its parameters}}. ' +
      'Give "" for a parameter that is not required and that you do not need. The tools are:',
    ...described.map((tool) => JSON.stringify(tool)),
  ];
  return { schema: strictObject({ move: { anyOf: calls } }), instructions: instructions.join('\n') };
}

/** A strict schema requires every parameter, so a blank stands for an optional one that was left out. */
export function withoutBlanks({ tool, args }: Move, tools: Tools): Move {
  if (!Object.hasOwn(tools, tool)) return { tool, args };
  const { required } = parametersOf(tools[tool]!.input);
  const given = Object.entries(args).filter(([name, value]) => value !== '' || required.includes(name));
  return { tool, args: Object.fromEntries(given) };
}
