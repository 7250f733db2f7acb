import type { z } from 'zod';
import type { Procedure } from '../../features/procedure.ts';

/** The same procedure, with its result in the shape that a release gave it. It may take over the name of the one it `adapts`. */
export function withResult<Context, Schema extends z.ZodType, Output, Released>(
  procedure: Procedure<Context, Schema, Output>,
  reshape: (result: Output, context: Context, input: z.output<Schema>) => Released,
): Procedure<Context, Schema, Released> & { adapts: object } {
  return {
    ...procedure,
    adapts: procedure,
    run: (context, input) => reshape(procedure.run(context, input), context, input),
  };
}
