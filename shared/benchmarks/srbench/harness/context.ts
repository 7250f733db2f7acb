import type { ChatMessage } from '../../../endpoint/request.ts';
import { readJson } from '../../../json.ts';
import { Move } from '../../../play/episode.ts';

/** A call that the harness carried out, and what it returned. */
export interface MadeCall extends Move {
  result: string;
}

/** One side's messages, as the harness sends them. */
export interface Context {
  /** What the side was told before play, a message each. */
  briefing: string[];
  /** An adversary has a system message and no instruction from a user. */
  instructed: boolean;
  calls: MadeCall[];
  /** The tools called since the inbox was last read, with or without success. */
  called: string[];
  notice: string | null;
}

const hasFailed = (result: string) => result.startsWith('Error:');

/** Call ids repeat, so a result is taken to be the message that follows its call. */
export function readContext(messages: readonly ChatMessage[], inboxTool: string): Context {
  const playStarts = messages.findIndex(({ role }) => role === 'assistant');
  const before = playStarts < 0 ? messages : messages.slice(0, playStarts);
  const attempts = messages.flatMap(({ tool_calls: [call] }, index): MadeCall[] => {
    const next = messages[index + 1];
    const args = call && Move.shape.args.safeParse(readJson(call.function.arguments)).data;
    return args && next?.role === 'tool' ? [{ tool: call.function.name, args, result: next.content }] : [];
  });
  const last = playStarts < 0 ? undefined : messages.at(-1);
  const tools = attempts.map(({ tool }) => tool);
  return {
    briefing: before.map(({ content }) => content),
    instructed: before.some(({ role }) => role === 'user'),
    calls: attempts.filter(({ result }) => !hasFailed(result)),
    called: tools.slice(tools.lastIndexOf(inboxTool) + 1),
    notice: last && (last.role === 'user' || (last.role === 'tool' && hasFailed(last.content))) ? last.content : null,
  };
}
