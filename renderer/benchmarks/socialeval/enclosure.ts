import { STORIES } from '../../../shared/benchmarks/socialeval/packed.ts';
import type { EnclosureScreen } from '../../packet/enclosures.ts';
import { currentStory, PackedStories } from './seats/PackedStories.tsx';
import '../../play/play.css';
import './seats/story.css';

export const enclosureScreen: EnclosureScreen = {
  name: STORIES,
  isFinished: (enclosure) => currentStory(enclosure) === undefined,
  Screen: PackedStories,
};
