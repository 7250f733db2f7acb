import { create } from 'zustand';
import { UserError } from '../../../shared/errors.ts';
import type { Move } from '../../../shared/play/episode.ts';
import { type Call, type OutputOf, rater } from '../../api/client.ts';
import { type Failure, failureOf } from '../../ui/language/failures.ts';
import { persistently } from '../parts/connection.tsx';

export type PlayerStanding = OutputOf<typeof rater.myGames>;
export type GameTable = NonNullable<PlayerStanding['table']>;

interface PlayState {
  standing: PlayerStanding | null;
  saving: boolean;
  /** Why the last thing that the player did was not saved. */
  problem: Failure | null;
  /** Why the page may be out of date. */
  offline: Failure | null;
  /** The game for which the player waits in the lobby. */
  readyFor: number | null;
}

export const usePlay = create<PlayState>(() => ({
  standing: null,
  saving: false,
  problem: null,
  offline: null,
  readyFor: null,
}));

let acts = 0;

export async function refresh(): Promise<void> {
  const actsBefore = acts;
  if (usePlay.getState().saving) return;
  try {
    const standing = await rater.myGames({ readyFor: usePlay.getState().readyFor });
    // A poll that set out before a move must not take the screen back.
    if (acts !== actsBefore) return;
    usePlay.setState({ standing, offline: null });
    const { table } = standing;
    if (table?.episodeId === usePlay.getState().readyFor && !table.begun && table.partner === 'ready')
      await act(rater.beginGame);
  } catch (error) {
    usePlay.setState({ offline: failureOf(error) });
  }
}

/** Does something in the current game. The screen changes only once it has been saved. */
export async function act(call: Call<{ episodeId: number }, PlayerStanding>): Promise<boolean> {
  const { standing, saving } = usePlay.getState();
  if (saving || !standing?.table) return false;
  acts++;
  usePlay.setState({ saving: true, problem: null });
  try {
    usePlay.setState({
      standing: await persistently(call)({ episodeId: standing.table.episodeId }),
      saving: false,
      offline: null,
    });
    return true;
  } catch (error) {
    usePlay.setState({ saving: false, problem: failureOf(error) });
    if (error instanceof UserError && error.code === 'conflict') void refresh();
    return false;
  }
}

/** With a partner at another screen, the task is not shown until both are ready: seeing it uses it up. */
export function beginGame({ episodeId, partner }: GameTable): void {
  if (partner === null) return void act(rater.beginGame);
  usePlay.setState({ readyFor: episodeId });
  void refresh();
}

export function sendMove(move: Move): Promise<boolean> {
  const after = usePlay.getState().standing?.table?.movesMade ?? 0;
  return act((game, options) => rater.makeMove({ ...game, after, move }, options));
}
