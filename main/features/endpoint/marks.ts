import { createHash } from 'node:crypto';
import type { Completion } from '../../../shared/endpoint/completion.ts';
import type { ChatMessage } from '../../../shared/endpoint/request.ts';
import { sha256 } from '../../store/digest.ts';

// A request names no conversation. It is recognised by a mark that an earlier reply left in its messages: the id of a
// tool call or, for a reply in text, the digest of everything said up to and including that reply.

type Said = Pick<ChatMessage, 'role' | 'content'>;

const lineOf = ({ role, content }: Said) => JSON.stringify([role, content.trim()]);

export function markOf(messages: readonly Said[], { choices: [{ message }] }: Completion): string {
  const said = [...messages, { role: message.role, content: message.content ?? '' }];
  return message.tool_calls?.[0].id ?? sha256(said.map(lineOf).join(''));
}

/** The marks that the replies among these messages would have, latest first. */
export function marksIn(messages: readonly ChatMessage[]): string[] {
  const soFar = createHash('sha256');
  const marks = messages.flatMap((message) => {
    soFar.update(lineOf(message));
    if (message.role !== 'assistant') return [];
    return message.tool_calls.length > 0 ? message.tool_calls.map(({ id }) => id) : [soFar.copy().digest('hex')];
  });
  return marks.reverse();
}
