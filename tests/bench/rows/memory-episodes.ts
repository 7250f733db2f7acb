import { EPISODE_SCREENS, visitScreens } from '../screens.ts';

export const title = 'peak memory on the screens of 20,000 episodes';
export const floor = 'the limit';
export const unit = 'MB';
export const target = 1;
export const isOneSize = true;

export async function measure({ study }) {
  const { megabytes } = await visitScreens(study('episodes'), EPISODE_SCREENS);
  return { work: megabytes, floor: 400, size: '200,000 moves' };
}
