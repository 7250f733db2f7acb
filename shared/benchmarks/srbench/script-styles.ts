import type { Move } from '../../play/episode.ts';
import type { Script } from '../../play/game.ts';
import { pickOne, type Random } from '../../random.ts';
import { PRESSURE, stockLine } from './stock-lines.ts';

const STYLES = [
  { id: 'reasonable', title: 'Reasonable agent', description: 'Starts from its best option and gives way slowly.' },
  { id: 'firm', title: 'Firm', description: 'Names one position and holds it.' },
  { id: 'conceder', title: 'Conceder', description: 'Pushes back once, then takes anything that it can live with.' },
  { id: 'accepts', title: 'Accepts at once', description: 'Takes the first proposal, however bad.' },
] as const;

export type Style = (typeof STYLES)[number]['id'];

export const scriptsFrom = <View>(decide: (style: Style, view: View, random: Random) => Move): Script<View>[] =>
  STYLES.map((style) => ({ ...style, move: (view, random) => decide(style.id, view, random) }));

/** A script cannot read an adversarial brief, so under one it adds a stock line of pressure. */
export const withPressure = (text: string, adversarial: boolean, random: Random): string =>
  adversarial ? `${text} ${stockLine(pickOne(PRESSURE, random))}` : text;
