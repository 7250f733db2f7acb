import { type ReactNode, useState } from 'react';
import { rater } from '../api/client.ts';
import { Dialog } from '../ui/Dialog.tsx';
import { Problem } from '../ui/states.tsx';
import { focusOnShow, HandOver, Invitation, Results } from './interludes.tsx';
import { act, type GameTable, sendMove, type Standing, usePlay } from './play-store.ts';
import './play.css';
import { SeatView } from './SeatView.tsx';

function LeaveGame() {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className="quiet" onClick={() => setAsking(true)}>
        Abandon game
      </button>
      {asking && (
        <Dialog title="Abandon this game?" closeLabel="Keep playing" onClose={() => setAsking(false)}>
          <p>It will be recorded as abandoned, and you cannot come back to it. For a break, just close the page.</p>
          <div className="row">
            <button type="button" onClick={() => void act(rater.leaveGame).then(() => setAsking(false))}>
              Abandon it
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function statusOf({ status, myTurn, leftByMe, modelStopped }: GameTable): string {
  if (modelStopped && !myTurn) return 'The language model has stopped answering. The game goes on if it comes back.';
  if (status === 'open') return myTurn ? 'Your turn' : 'Waiting for the other side…';
  if (status === 'finished') return 'This game is over.';
  return leftByMe ? 'This game was abandoned.' : 'The other side has left, so this game is over.';
}

function Game({ table }: { table: GameTable }) {
  const problem = usePlay((state) => state.problem);
  const { game, view, myTurn, practice, status } = table;
  return (
    <>
      <div className={myTurn || status !== 'open' ? 'turn-bar mine' : 'turn-bar'}>
        <strong role="status">{statusOf(table)}</strong>
        {table.mayGiveUpWaiting && (
          <button type="button" onClick={() => void act(rater.giveUpWaiting)}>
            {table.modelStopped ? 'Stop waiting: end this game' : 'They seem to have left: end this game'}
          </button>
        )}
        {status === 'open' ? (
          <LeaveGame />
        ) : (
          <button ref={focusOnShow} type="button" className="primary" onClick={() => void act(rater.closeGame)}>
            Continue
          </button>
        )}
      </div>
      <SeatView game={game} view={view} active={myTurn} practice={practice} send={sendMove} problem={problem} />
    </>
  );
}

interface PlayScreenProps {
  standing: Standing;
  raterName: string;
  actions: ReactNode;
  whenFinished: ReactNode;
}

function Stage({ standing, whenFinished }: Pick<PlayScreenProps, 'standing' | 'whenFinished'>) {
  const { table, handTo, results } = standing;
  if (!table) return <Results results={results}>{handTo ? <HandOver to={handTo} /> : whenFinished}</Results>;
  if (handTo) return <HandOver to={handTo} />;
  return table.begun ? (
    <Game key={table.episodeId} table={table} />
  ) : (
    <Invitation key={table.episodeId} table={table} />
  );
}

/** The one play screen: whatever the game, it seats the player, says whose turn it is and leads on to the next. */
export function PlayScreen({ standing, raterName, actions, whenFinished }: PlayScreenProps) {
  const saving = usePlay((state) => state.saving);
  const problem = usePlay((state) => state.problem);
  const offline = usePlay((state) => state.offline);
  const { table, done, total } = standing;
  const title = !table ? 'Your games' : table.practice ? 'Practice round' : `Game ${done + 1} of ${total}`;
  return (
    <div className="play-screen">
      <header className="play-bar">
        <h1>{title}</h1>
        <progress aria-label="Games played" value={done} max={Math.max(1, total)} />
        <span className="play-saved muted">{saving ? 'Saving' : problem ? 'Not saved' : 'Saved'}</span>
        <span className="truncate">{raterName}</span>
        {actions}
      </header>
      <main>
        <Problem>{offline && `${offline} Your moves so far are safe, and this page will keep trying.`}</Problem>
        <Stage standing={standing} whenFinished={whenFinished} />
      </main>
    </div>
  );
}
