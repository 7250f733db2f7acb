import type { ReactNode } from 'react';
import type { Cell } from '../../../shared/report.ts';
import { formatNumber } from '../../../shared/statistics/estimate.ts';
import { rater } from '../../api/client.ts';
import { focusOnShow } from '../../ui/focus.ts';
import { Problem } from '../../ui/states.tsx';
import { Table } from '../../ui/Table.tsx';
import { Trouble, useAttempt } from '../parts/attempt.tsx';
import { act, beginGame, type GameTable, type PlayerStanding, usePlay } from './play-store.ts';
import { usePlayStrings, useReason, useTitles } from './strings.ts';

export function Invitation({ table }: { table: GameTable }) {
  const t = usePlayStrings();
  const titled = useTitles();
  const problem = useReason(usePlay((state) => state.problem));
  const isInLobby = usePlay((state) => state.readyFor === table.episodeId);
  const others = table.opponents.map((kind) => t(kind)).join(t('and'));
  return (
    <div className="interlude stack">
      <h2>{titled(table.gameTitle)}</h2>
      <p className="reading">
        {t('youAre')}
        <strong>{titled(table.seatTitle).toLowerCase()}</strong>
        {t('fullStop')}
        {others && t('otherSide', { others })}
      </p>
      <p className="muted">{t(table.practice ? 'aboutPractice' : 'aboutGame')}</p>
      {table.partner && (
        <p className="notice" role="status">
          {isInLobby && t('lobby')} {t(table.partner === 'gone' ? 'away' : table.partner)}
        </p>
      )}
      <Problem>{problem}</Problem>
      {!isInLobby && (
        <button ref={focusOnShow} type="button" className="primary" onClick={() => beginGame(table)}>
          {t('begin')}
        </button>
      )}
      {table.mayPassOver && (
        <button type="button" onClick={() => void act(rater.passOverGame)}>
          {t('passOver')}
        </button>
      )}
    </div>
  );
}

/** The cover between two people at one screen. The server sends no view while it is up. */
export function HandOver({ to }: { to: string }) {
  const t = usePlayStrings();
  const { failure, attempt } = useAttempt();
  // A fresh page, so that nothing of one player's is left in it for the other.
  const pass = () => attempt(() => rater.passScreen({}).then(() => location.reload()));
  return (
    <div className="interlude stack">
      <h2 ref={focusOnShow} tabIndex={-1}>
        {t('passTo', { name: to })}
      </h2>
      <p className="muted">{t('lookAway')}</p>
      <Trouble failure={failure} />
      <button type="button" className="primary" onClick={pass}>
        {t('iAm', { name: to })}
      </button>
    </div>
  );
}

export function Results({ results, children }: { results: PlayerStanding['results']; children: ReactNode }) {
  const t = usePlayStrings();
  const titled = useTitles();
  const scoreText = (value: Cell) =>
    typeof value === 'number' ? formatNumber(value) : String(value ?? t('undefinedScore'));
  function resultText({ abandoned, scores }: PlayerStanding['results'][number]): string {
    if (abandoned) return t('abandoned');
    if (!scores) return t('unscoredSeat');
    return scores.map(({ title, value }) => `${titled(title)} ${scoreText(value)}`).join(' · ') || t('finished');
  }
  const meanings = new Map(results.flatMap(({ scores }) => scores ?? []).map(({ title, meaning }) => [title, meaning]));
  return (
    <div className="interlude stack">
      <h2>{t('thanks')}</h2>
      <Table
        label={t('results')}
        rows={results}
        columns={[
          { title: t('game'), cell: ({ gameTitle }) => titled(gameTitle) },
          { title: t('seat'), cell: ({ seatTitle }) => titled(seatTitle) },
          { title: t('result'), cell: resultText },
        ]}
      />
      {[...meanings].map(([title, meaning]) => (
        <p key={title} className="caption">
          {t('meaning', { title: titled(title), meaning: titled(meaning) })}
        </p>
      ))}
      {children}
    </div>
  );
}
