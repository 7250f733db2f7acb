import { z } from 'zod';
import { JsonSchema } from './request.ts';

const DEEPEST = 4;

type Scalar = string | number | boolean;

export type Shape =
  | { kind: 'text' | 'number' | 'json' }
  | { kind: 'choice'; options: Scalar[] }
  | { kind: 'list'; item: Shape }
  | { kind: 'group'; fields: FormField[] };

interface FormField {
  name: string;
  description: string;
  /** What leaving it blank means. */
  blank: 'refused' | 'null' | 'absent';
  shape: Shape;
}

const lenient = <Schema extends z.ZodType>(schema: Schema) => schema.optional().catch(undefined);

const Keywords = z.object({
  $ref: lenient(z.string()),
  type: lenient(z.union([z.string(), z.array(z.string())])),
  description: lenient(z.string()),
  enum: lenient(z.array(z.union([z.string(), z.number(), z.boolean(), z.null()]))),
  const: lenient(z.union([z.string(), z.number(), z.boolean()])),
  anyOf: lenient(z.array(JsonSchema)),
  oneOf: lenient(z.array(JsonSchema)),
  allOf: lenient(z.array(JsonSchema)),
  items: lenient(JsonSchema),
  properties: lenient(JsonSchema),
  required: lenient(z.array(z.string())),
});
type Keywords = z.infer<typeof Keywords>;

function referredTo(root: JsonSchema, reference: string): unknown {
  const [, ...path] = reference.split('/');
  return path.reduce<unknown>((schema, step) => JsonSchema.safeParse(schema).data?.[step], root);
}

/** Looks through references and "this or null" to the one schema that a control can be made for. */
function resolve(root: JsonSchema, schema: unknown, hops = 0): Keywords & { nullable: boolean } {
  const own = Keywords.safeParse(schema).data ?? {};
  const branches = own.anyOf ?? own.oneOf ?? own.allOf ?? [];
  const others = branches.filter(({ type }) => type !== 'null');
  const nullable = others.length < branches.length || [own.type].flat().includes('null');
  const inner = own.$ref?.startsWith('#') ? referredTo(root, own.$ref) : others.length === 1 && others[0];
  if (!inner || hops > DEEPEST) return { ...own, nullable };
  const resolved = resolve(root, inner, hops + 1);
  return { ...resolved, description: own.description ?? resolved.description, nullable: nullable || resolved.nullable };
}

function shapeOf(root: JsonSchema, schema: Keywords, depth: number): Shape {
  const options = schema.const === undefined ? schema.enum?.filter((option) => option !== null) : [schema.const];
  if (options) return { kind: 'choice', options };
  const types = [schema.type].flat().filter((type) => type !== 'null');
  const type = types.length === 1 && depth <= DEEPEST ? types[0] : null;
  if (type === 'string') return { kind: 'text' };
  if (type === 'number' || type === 'integer') return { kind: 'number' };
  if (type === 'boolean') return { kind: 'choice', options: [true, false] };
  if (type === 'array') return { kind: 'list', item: shapeOf(root, resolve(root, schema.items), depth + 1) };
  if (type === null || !schema.properties) return { kind: 'json' };
  const fields = Object.entries(schema.properties).map(([name, property]): FormField => {
    const resolved = resolve(root, property);
    const blank = !schema.required?.includes(name) ? 'absent' : resolved.nullable ? 'null' : 'refused';
    return { name, description: resolved.description ?? '', blank, shape: shapeOf(root, resolved, depth + 1) };
  });
  return { kind: 'group', fields };
}

/** The controls for a JSON schema. What has no control of its own is typed as JSON. */
export const formOf = (schema: JsonSchema): Shape => shapeOf(schema, resolve(schema, schema), 0);
