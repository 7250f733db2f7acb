import { withStudy } from '../../../main/store/study-file.ts';
import { ownerOf } from '../../support/panel.ts';
import { ask, besideOrdinary } from '../results.ts';

export const title = 'the slowest screen of 20,000 episodes';
export const floor = 'People and models, in an ordinary study';
export const target = 3;
export const isOneSize = true;

export async function measure({ study }) {
  const [ordinary, episodes] = [study(), study('episodes')];
  const openBaseline = () =>
    withStudy(ordinary, (opened) => {
      const owner = ownerOf(opened);
      const [question] = owner('describeQuestions');
      return owner('scores', { scope: { ...question, panel: 'human' }, rule: {} });
    });
  const screens = [
    () => ask(episodes, 'listEpisodes', { game: 'calendar' }),
    () => ask(episodes, 'negotiationBaseline', { domain: 'calendar' }),
    () => ask(episodes, 'describeFindings'),
  ];
  return { size: '200,000 moves', ...(await besideOrdinary(openBaseline, screens, 2)) };
}
