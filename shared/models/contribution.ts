import type { CardFace } from '../cards.ts';
import type { Episode } from '../play/episode.ts';
import type { Random } from '../random.ts';

export interface PromptPreset {
  id: string;
  title: string;
  description: string;
  template: string;
}

/** A question that a judge can be asked of finished episodes. */
export interface EpisodeJudging {
  id: string;
  title: string;
  description: string;
  games: readonly string[];
  /** Each card asks one single-choice question. `part` tells an episode's cards apart. */
  cards(episode: Episode): { part: string; face: CardFace }[];
}

/** How a game would have a model briefed, where the general wording is not good enough. */
export interface SeatWording {
  game: string;
  briefing: string;
  defensive?: string;
  /** The same view with its choices in another order. A game that has this can be played by vote. */
  reshuffle?(view: unknown, random: Random): unknown;
}

/** What a benchmark adds to running a model. */
export interface ModelContribution {
  presets?: readonly PromptPreset[];
  judgings?: readonly EpisodeJudging[];
  seats?: readonly SeatWording[];
}
