import type { ReactNode } from 'react';
import { playerLabel } from '../../../../shared/play/episode.ts';
import type { Cell } from '../../../../shared/report.ts';
import { formatNumber } from '../../../../shared/statistics/estimate.ts';
import { capitalised, foldLabel, plural } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { TextField } from '../../../ui/fields.tsx';
import { Page } from '../../../ui/layout.tsx';
import { hrefWith, setParams, useNumberParam, useParam } from '../../../ui/route.tsx';
import { Loaded, NothingYet } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { GameChoice, hrefToEpisode, type ListedGame } from './GameChoice.tsx';
import { Replay } from './Replay.tsx';

type Listed = OutputOf<typeof owner.listEpisodes>[number];

const scoreText = (value: Cell | undefined) =>
  typeof value === 'number' ? formatNumber(value) : String(value ?? 'undefined');

const searchText = ({ task, run, conditions, stage, players, facets }: Listed, { scripts }: ListedGame) =>
  foldLabel(
    [
      task,
      run,
      conditions,
      stage,
      ...players.map((player) => playerLabel(player, scripts)),
      ...Object.values(facets),
    ].join('\n'),
  );

function EpisodeTable({ game, episodes }: { game: ListedGame; episodes: Listed[] }) {
  return (
    <div className="stack">
      <Table
        label="Episodes"
        rows={episodes}
        noFilter
        columns={[
          { title: 'Task', cell: ({ id, task }) => <a href={hrefToEpisode(id)}>{task}</a> },
          ...Object.keys(episodes[0]?.facets ?? {}).map((name) => ({
            title: capitalised(name),
            cell: ({ facets }: Listed) => facets[name],
          })),
          ...game.seats.map(({ id, title }) => ({
            title,
            cell: ({ players }: Listed) =>
              players.filter(({ seat }) => seat === id).map((player) => playerLabel(player, game.scripts)),
          })),
          { title: 'Conditions', cell: ({ conditions }) => conditions },
          { title: 'Status', cell: ({ stage }) => stage },
          ...game.playerScores.map(({ score, title }) => ({
            title,
            numeric: true,
            cell: ({ scores }: Listed) => scores && scoreText(scores[score]),
          })),
        ]}
      />
      <span className="caption">{plural(episodes.length, 'episode')}</span>
    </div>
  );
}

function EpisodeList({ game, picker }: { game: ListedGame; picker: ReactNode }) {
  const search = useParam('search') ?? '';
  const ids = useParam('ids');
  const behindFigure = ids === null ? null : new Set(ids.split('.').map(Number));
  const words = foldLabel(search).split(/\s+/);
  return (
    <>
      <div className="row fields">
        {picker}
        <TextField
          label="Search tasks, players and conditions"
          value={search}
          onChange={(text) => setParams({ search: text })}
        />
        {behindFigure && <a href={hrefWith({ ids: null })}>These are the episodes behind one figure. Show all</a>}
      </div>
      <Loaded query={useQuery(owner.listEpisodes, { game: game.id })}>
        {(all) => {
          const matching = all.filter(
            (episode) =>
              (behindFigure?.has(episode.id) ?? true) &&
              words.every((word) => searchText(episode, game).includes(word)),
          );
          if (matching.length > 0) return <EpisodeTable game={game} episodes={matching} />;
          if (all.length > 0) return <p className="muted">No episode matches that search.</p>;
          return (
            <NothingYet title="No episodes yet" next="Assign games" screen={`games?game=${game.id}`}>
              An episode is one play of a task. Assign some to people, or import a model’s results.
            </NothingYet>
          );
        }}
      </Loaded>
    </>
  );
}

export function EpisodesScreen() {
  const episodeId = useNumberParam('episode');
  if (episodeId !== null) return <Replay key={episodeId} episodeId={episodeId} />;
  return (
    <Page title="Replays" lead="An episode is one play of a task, by people, models or scripts. Open one to replay it.">
      <GameChoice withShadowing>
        {(game, picker) => <EpisodeList key={game.id} game={game} picker={picker} />}
      </GameChoice>
    </Page>
  );
}
