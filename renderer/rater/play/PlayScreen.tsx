import { type ReactNode, useState } from 'react';
import { rater } from '../../api/client.ts';
import { Dialog } from '../../ui/Dialog.tsx';
import { focusOnShow } from '../../ui/focus.ts';
import { Problem } from '../../ui/states.tsx';
import { useIsRetrying } from '../parts/connection.tsx';
import type { Surround } from '../parts/Sheet.tsx';
import { HandOver, Invitation, Results } from './interludes.tsx';
import { act, type GameTable, type PlayerStanding, sendMove, usePlay } from './play-store.ts';

import { PlayFrame } from './PlayFrame.tsx';
import { SeatView } from './SeatView.tsx';
import { usePlayStrings, useReason } from './strings.ts';

function LeaveGame() {
  const t = usePlayStrings();
  const [asking, setAsking] = useState(false);
  return (
    <>
      <button type="button" className="quiet" onClick={() => setAsking(true)}>
        {t('abandon')}
      </button>
      {asking && (
        <Dialog title={t('abandonTitle')} closeLabel={t('keepPlaying')} onClose={() => setAsking(false)}>
          <p>{t('abandonDetail')}</p>
          <div className="row">
            <button type="button" onClick={() => void act(rater.leaveGame).then(() => setAsking(false))}>
              {t('abandonIt')}
            </button>
          </div>
        </Dialog>
      )}
    </>
  );
}

function statusOf({ status, myTurn, leftByMe, modelStopped, partner }: GameTable) {
  if (modelStopped && !myTurn) return 'modelStopped';
  if (status === 'open' && myTurn) return 'yourTurn';
  if (status === 'open') return partner === 'away' || partner === 'gone' ? 'partnerAway' : 'waiting';
  if (status === 'finished') return 'over';
  return leftByMe ? 'leftByMe' : 'leftByOther';
}

function Game({ table }: { table: GameTable }) {
  const t = usePlayStrings();
  const failure = usePlay((state) => state.problem);
  const problem = useReason(failure);
  // What the rules refuse is shown beside the move. A failed save goes in the bar, which is always in view.
  const isRefusal = failure?.code === 'bad-input';
  // A move that is on its way cannot be changed, so no other is offered.
  const isRetrying = useIsRetrying();
  const { game, view, myTurn, practice, status } = table;
  return (
    <>
      <div className={myTurn || status !== 'open' ? 'turn-bar mine' : 'turn-bar'}>
        {/* The ending takes the focus, and not Continue: Space, pressed to read on, would press that. */}
        <strong role="status" tabIndex={-1} ref={status === 'open' ? null : focusOnShow}>
          {t(statusOf(table))}
        </strong>
        {table.mayGiveUpWaiting && (
          <button type="button" onClick={() => void act(rater.giveUpWaiting)}>
            {t(table.modelStopped ? 'stopWaiting' : 'theyLeft')}
          </button>
        )}
        {status === 'open' ? (
          <LeaveGame />
        ) : (
          <button type="button" className="primary" onClick={() => void act(rater.closeGame)}>
            {t('continue')}
          </button>
        )}
        <Problem>{!isRefusal && problem}</Problem>
      </div>
      <SeatView
        game={game}
        view={view}
        active={myTurn && !isRetrying}
        practice={practice}
        send={sendMove}
        problem={isRefusal ? problem : null}
      />
    </>
  );
}

interface PlayScreenProps extends Surround {
  standing: PlayerStanding;
  whenFinished: ReactNode;
}

function CurrentGame({ standing, whenFinished }: Pick<PlayScreenProps, 'standing' | 'whenFinished'>) {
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
export function PlayScreen({ standing, whenFinished, ...surround }: PlayScreenProps) {
  const t = usePlayStrings();
  const saving = usePlay((state) => state.saving);
  // A move that the rules refuse is no failure to save.
  const hasUnsavedWork = usePlay(({ problem }) => problem !== null && problem.code !== 'bad-input');
  const offline = useReason(usePlay((state) => state.offline));
  const { table, done, total } = standing;
  const title = t(!table ? 'games' : table.practice ? 'practice' : 'gameOf', { number: done + 1, total });
  return (
    <PlayFrame
      {...surround}
      title={title}
      progress={<progress aria-label={t('progress')} value={done} max={Math.max(1, total)} />}
      saved={t(saving ? 'saving' : hasUnsavedWork ? 'notSaved' : 'saved')}
    >
      <Problem>{offline && t('offline', { reason: offline })}</Problem>
      <CurrentGame standing={standing} whenFinished={whenFinished} />
    </PlayFrame>
  );
}
