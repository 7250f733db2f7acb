import { EPISODE_SCREENS, visitScreens } from '../screens.ts';

export const title = 'the fullest screen of an odd shape, unfolded';
export const floor = 'the limit';
export const unit = 'nodes';
export const target = 1;
export const isOneSize = true;

const SCREENS = {
  facet: ['items', 'sample', 'baseline?by=source', 'agreement?by=source'],
  sets: ['overview', 'items', 'questions', 'sample', 'oversight', 'answers', 'summary'],
  episodes: EPISODE_SCREENS,
};

export async function measure({ study }) {
  const found = [];
  for (const [shape, addresses] of Object.entries(SCREENS)) {
    const { fullest } = await visitScreens(study(shape), addresses);
    found.push({ work: fullest.nodes, floor: 5000, size: `${shape}: ${fullest.address}` });
  }
  return found.sort((a, b) => b.work - a.work)[0];
}
