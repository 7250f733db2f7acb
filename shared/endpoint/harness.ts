import type { Wording } from '../people/language.ts';
import type { Move } from '../play/episode.ts';
import type { ChatRequest } from './request.ts';

/** A request, shown as a seat in one of our games. All of it reaches the person's browser. */
export interface SeatedRequest {
  game: string;
  /** As the game's own `view` gives it. */
  view: unknown;
  /** The harness's last word, if it is a complaint or an instruction that the view has no place for. */
  notice: string | null;
  /** Where play through the harness differs from what the screen suggests, and the move that makes up for it. */
  caveat: { text: Wording; label: Wording; move: Move } | null;
}

/** What a benchmark knows about the outside program that runs it. */
export interface Harness {
  /** Null for another program's request, and for one that cannot be read in full. */
  seat(request: ChatRequest): (SeatedRequest & { check(move: Move): void }) | null;
  /** Commands that run it with a person as the model. `baseUrl` holds the key. */
  commands(endpoint: { baseUrl: string; model: string }): { title: string; command: string }[];
}
