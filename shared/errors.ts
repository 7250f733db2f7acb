export type ErrorCode =
  | 'bad-input'
  | 'bad-usage'
  | 'not-found'
  | 'conflict'
  | 'forbidden'
  | 'too-large'
  | 'too-many'
  | 'cancelled'
  | 'storage'
  | 'unreachable'
  | 'internal';

/** A failure that the person can act on. Its message names place, cause and remedy, and is shown as it is. */
export class UserError extends Error {
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string) {
    super(message);
    this.name = 'UserError';
    this.code = code;
  }
}

/** Thrown while a row is read, to refuse that row. The message gives the cause and the remedy; the reader adds the place. */
export class Refusal extends Error {}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Turns down what a person gave. As an expression, it can stand where a value was wanted. */
export function refuse(message: string): never {
  throw new UserError('bad-input', message);
}
