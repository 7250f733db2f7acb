import type { ReactNode } from 'react';
import type { Cell } from '../../shared/report.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { rater } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Problem } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';
import { act, type GameTable, type Standing, usePlay } from './play-store.ts';
import { usePlayStrings, useReason, useTitles } from './strings.ts';

export const focusOnShow = (element: HTMLElement | null): void => element?.focus();

export function Invitation({ table }: { table: GameTable }) {
  const t = usePlayStrings();
  const titled = useTitles();
  const problem = useReason(usePlay((state) => state.problem));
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
      <Problem>{problem}</Problem>
      <button ref={focusOnShow} type="button" className="primary" onClick={() => void act(rater.beginGame)}>
        {t('begin')}
      </button>
    </div>
  );
}

/** The cover between two people at one screen. The server sends no view while it is up. */
export function HandOver({ to }: { to: string }) {
  const t = usePlayStrings();
  const passing = useAction();
  // A fresh page, so that nothing of one player's is left in it for the other.
  const pass = () => passing.run(() => rater.passScreen({}).then(() => location.reload()));
  return (
    <div className="interlude stack">
      <h2 ref={focusOnShow} tabIndex={-1}>
        {t('passTo', { name: to })}
      </h2>
      <p className="muted">{t('lookAway')}</p>
      <Problem>{passing.error}</Problem>
      <button type="button" className="primary" onClick={pass}>
        {t('iAm', { name: to })}
      </button>
    </div>
  );
}

const scoreText = (value: Cell) => (typeof value === 'number' ? formatNumber(value) : String(value ?? 'not defined'));

function resultText({ abandoned, scores }: Standing['results'][number], t: ReturnType<typeof usePlayStrings>): string {
  if (abandoned) return t('abandoned');
  if (!scores) return t('unscoredSeat');
  return scores.map(({ title, value }) => `${title} ${scoreText(value)}`).join(' · ') || t('finished');
}

export function Results({ results, children }: { results: Standing['results']; children: ReactNode }) {
  const t = usePlayStrings();
  const titled = useTitles();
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
          { title: t('result'), cell: (result) => resultText(result, t) },
        ]}
      />
      {[...meanings].map(([title, meaning]) => (
        <p key={title} className="caption">
          {title} is {meaning}.
        </p>
      ))}
      {children}
    </div>
  );
}
