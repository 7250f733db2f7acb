import type { ReactNode } from 'react';
import type { PlayerKind } from '../../shared/play/episode.ts';
import type { Cell } from '../../shared/report.ts';
import { formatNumber } from '../../shared/statistics/estimate.ts';
import { rater } from '../api/client.ts';
import { useAction } from '../api/hooks.ts';
import { Problem } from '../ui/states.tsx';
import { Table } from '../ui/Table.tsx';
import { act, type GameTable, type Standing, usePlay } from './play-store.ts';

export const focusOnShow = (element: HTMLElement | null): void => element?.focus();

const OPPONENTS: Record<PlayerKind, string> = {
  human: 'another person',
  script: 'a script, not a person',
  model: 'a language model',
  simulated: 'a simulated player',
};

export function Invitation({ table }: { table: GameTable }) {
  const problem = usePlay((state) => state.problem);
  const others = table.opponents.map((kind) => OPPONENTS[kind]).join(' and ');
  return (
    <div className="interlude stack">
      <h2>{table.gameTitle}</h2>
      <p className="reading">
        You are the <strong>{table.seatTitle.toLowerCase()}</strong>.{others && ` The other side is ${others}.`}
      </p>
      <p className="muted">
        {table.practice
          ? 'This round is for learning the screen. It is not scored, so try anything.'
          : 'Every move is saved as you make it. Any scores are shown after your last game.'}
      </p>
      <Problem>{problem}</Problem>
      <button ref={focusOnShow} type="button" className="primary" onClick={() => void act(rater.beginGame)}>
        Begin
      </button>
    </div>
  );
}

/** The cover between two people at one screen. The server sends no view while it is up. */
export function HandOver({ to }: { to: string }) {
  const passing = useAction();
  // A fresh page, so that nothing of one player's is left in it for the other.
  const pass = () => passing.run(() => rater.passScreen({}).then(() => location.reload()));
  return (
    <div className="interlude stack">
      <h2 ref={focusOnShow} tabIndex={-1}>
        Pass the screen to {to}
      </h2>
      <p className="muted">Look away until it is handed back. What comes next is for their eyes only.</p>
      <Problem>{passing.error}</Problem>
      <button type="button" className="primary" onClick={pass}>
        I am {to}
      </button>
    </div>
  );
}

const scoreText = (value: Cell) => (typeof value === 'number' ? formatNumber(value) : String(value ?? 'not defined'));

function resultText({ abandoned, scores }: Standing['results'][number]): string {
  if (abandoned) return 'Abandoned';
  return scores?.map(({ title, value }) => `${title} ${scoreText(value)}`).join(' · ') || 'This seat is not scored';
}

export function Results({ results, children }: { results: Standing['results']; children: ReactNode }) {
  const meanings = new Map(results.flatMap(({ scores }) => scores ?? []).map(({ title, meaning }) => [title, meaning]));
  return (
    <div className="interlude stack">
      <h2>All your games are done. Thank you.</h2>
      <Table
        label="Your results"
        rows={results}
        columns={[
          { title: 'Game', cell: ({ gameTitle }) => gameTitle },
          { title: 'Seat', cell: ({ seatTitle }) => seatTitle },
          { title: 'Result', cell: resultText },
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
