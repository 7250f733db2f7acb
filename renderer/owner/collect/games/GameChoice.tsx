import { createElement, type ReactNode } from 'react';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { SelectField } from '../../../ui/fields.tsx';
import { hrefTo, setParams, useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { Term } from '../../../ui/Term.tsx';
import { describeTaskFiles, partsOf } from './owner-parts.ts';

export type ListedGame = OutputOf<typeof owner.listGames>[number];

export interface FieldOfGame<Value> {
  game: ListedGame;
  value: Value;
  onChange(value: Value): void;
}

/** The game's own form for its conditions, if it has one. */
export function ConditionsFields({ game, value, onChange }: FieldOfGame<unknown[]>) {
  const form = partsOf(game.id)?.ConditionsForm;
  return form && createElement(form, { game: game.id, variants: value, onChange });
}

export const hrefToEpisode = (episode: number): string => hrefTo('episodes', { episode });

/** For a result whose figures link to the ids of episodes. */
export const episodesOf = (game: string) => (ids: number[]) => ({
  href: hrefTo('episodes', { game, ids: ids.join('.') }),
});

interface GameChoiceProps {
  /** Only these games; all by default. */
  among?: readonly string[];
  /** Also lists the shadowing of each game that has recorded episodes. */
  withShadowing?: boolean;
  /** `picker` is the menu of games, for the screen to put among its other fields. */
  children(game: ListedGame, picker: ReactNode): ReactNode;
}

/** Leads from a game to its shadowing, if the study has recorded episodes of it. */
export function ShadowingLink({ game }: { game: string }) {
  const shadowing = useQuery(owner.listGames, { withShadowing: true }).data?.find(({ shadows }) => shadows === game);
  if (!shadowing) return null;
  return (
    <p className="notice">
      This study has a model’s recorded episodes. With <Term>shadowing</Term> you can compare people with it turn by
      turn, and no model has to run. <a href={hrefTo('games', { game: shadowing.id })}>Have people shadow them</a>
    </p>
  );
}

/** The game named in the address, or one that people are shadowing, or the first that the study has tasks for. */
export function GameChoice({ among, withShadowing = false, children }: GameChoiceProps) {
  const named = useParam('game');
  return (
    <Loaded query={useQuery(owner.listGames, { withShadowing })}>
      {(listed) => {
        const games = listed.filter(({ id }) => among?.includes(id) ?? true);
        const game = games.find(({ id }) => id === named) ?? games.find(({ isShadowed }) => isShadowed) ?? games[0];
        if (!game) {
          return (
            <NothingYet title="No tasks yet" next="Import tasks">
              Games are played on a benchmark’s tasks. {describeTaskFiles(among)}
            </NothingYet>
          );
        }
        const choices = games.map(({ id, title }) => [id, title] as const);
        const choose = (id: string) => setParams({ game: id, ids: null });
        return children(game, <SelectField label="Game" value={game.id} choices={choices} onChange={choose} />);
      }}
    </Loaded>
  );
}
