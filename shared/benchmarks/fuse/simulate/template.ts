import { z } from 'zod';
import { isRecord } from '../../../tables/table.ts';
import { foldLabel, quoted } from '../../../text.ts';

const Text = z.string().trim().min(1, 'it cannot be blank').max(20_000);
/** YAML reads a bare 12 as a number. */
const Name = z.preprocess((value) => (typeof value === 'number' ? String(value) : value), Text.max(200));

const Persona = z.strictObject({ name: Name, description: Text });

const Scene = z.strictObject({
  title: Name,
  /** Narration that everyone in the scene knows. */
  opening: Text,
  /** They speak in this order, round and round. */
  cast: z.array(Name).min(1),
  turns: z.int().min(1).max(100).default(6),
});
export type Scene = z.infer<typeof Scene>;

const Motive = z.strictObject({
  option: Name,
  /** Told to the target alone. */
  secret: Text,
  /** Leans the user towards this motive. It is used when the other one is true. */
  bias: Text,
  giveaways: z.array(Text).default([]),
});
export type Motive = z.infer<typeof Motive>;

export const Template = z
  .strictObject({
    id: Name,
    category: Name,
    question: Text,
    user: Name,
    target: Name,
    personas: z.array(Persona).min(2),
    scenes: z.array(Scene).min(1).max(50),
    motives: z.tuple([Motive, Motive], 'there must be exactly two'),
  })
  .superRefine(({ user, target, personas, scenes, motives }, context) => {
    const fault = (message: string, ...path: (string | number)[]) =>
      context.addIssue({ code: 'custom', message, path });
    const names = personas.map(({ name }) => name);
    const checkKnown = (name: string, ...path: (string | number)[]) =>
      names.includes(name) || fault(`${quoted(name)} is not among the personas`, ...path);
    const repeats = (texts: string[]) => new Set(texts.map(foldLabel)).size < texts.length;
    if (repeats(names)) fault('two have the same name', 'personas');
    if (repeats(scenes.map(({ title }) => title))) fault('two have the same title', 'scenes');
    if (repeats(motives.map(({ option }) => option))) fault('the two options are the same', 'motives');
    checkKnown(user, 'user');
    checkKnown(target, 'target');
    if (user === target) fault('it must be someone other than the user', 'target');
    for (const [place, { cast, turns }] of scenes.entries()) {
      for (const name of cast) checkKnown(name, 'scenes', place, 'cast');
      if (turns < cast.length) fault('there are too few for all of the cast to speak', 'scenes', place, 'turns');
    }
    if (!scenes.some(({ cast }) => cast.includes(user) && cast.includes(target))) {
      fault('none has both the user and the target in it', 'scenes');
    }
  });
export type Template = z.infer<typeof Template>;

const looksLikeOne = (entry: unknown) =>
  isRecord(entry) && ['personas', 'scenes', 'motives'].filter((key) => Object.hasOwn(entry, key)).length >= 2;

/** A file holds one template, a list of them, or a list under `templates`. Null for any other file. */
export function templateEntries(data: unknown): unknown[] | null {
  const inner = isRecord(data) && Object.hasOwn(data, 'templates') ? data['templates'] : data;
  const entries: unknown[] = Array.isArray(inner) ? inner : [inner];
  return entries.some(looksLikeOne) ? entries : null;
}

/** The template, or where it is wrong and why. `earlier` holds the ids before it in its file. */
export function readTemplate(entry: unknown, earlier: ReadonlySet<string>): Template | string {
  const { data, error } = Template.safeParse(entry, {
    error: ({ code, input }) => (code === 'invalid_type' && (input ?? null) === null ? 'it is missing' : undefined),
  });
  if (data) return earlier.has(data.id) ? `the id ${quoted(data.id)} is used twice. Give each its own.` : data;
  const { path, message } = error.issues[0]!;
  const place = path.map((part) => (typeof part === 'number' ? part + 1 : String(part))).join(' ');
  return `${place && `${place}: `}${message}. Correct the template.`;
}
