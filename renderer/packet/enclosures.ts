import type { ComponentType } from 'react';
import type { MarkOf, Packet } from '../../shared/panel/packet.ts';
import type { Surround } from '../rate/Sheet.tsx';

type Json = Packet['enclosures'][number]['content'];

export interface EnclosureProps {
  /** What the enclosure of this name put in the packet. */
  content: Json;
  /** What the rater has done in it, earliest first. */
  marks: readonly MarkOf<'enclosure'>[];
}

/** The screen of work other than cards. It is shown after the packet's items, until it says that it is finished. */
export interface EnclosureScreen {
  name: string;
  isFinished(enclosure: EnclosureProps): boolean;
  /** `write` resolves once the mark is stored. It goes back in the ballot. */
  Screen: ComponentType<EnclosureProps & Surround & { write(content: Json): Promise<void> }>;
}

export const ENCLOSURE_SCREENS = Object.values(
  import.meta.glob<EnclosureScreen>('../benchmarks/*/enclosure.ts', { eager: true, import: 'enclosureScreen' }),
);
