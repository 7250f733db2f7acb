import { formatCount, plural } from '../../shared/text.ts';
import type { OutputOf, owner } from '../api/client.ts';

export type StudySummary = OutputOf<typeof owner.describeStudy>;

export interface Step {
  title: string;
  /** Where the step stands, or what it is for if it has not begun. */
  status: string;
  done: boolean;
  screen: string;
  action: string;
}

/** The path of a labelling study. The first step that is not done is the one to do next. */
export function stepsOf({ sets, people, work }: StudySummary): Step[] {
  const total = (count: (set: StudySummary['sets'][number]) => number) =>
    sets.reduce((sum, set) => sum + count(set), 0);
  const [human, simulated, model] = [
    total((set) => set.answers.human),
    total((set) => set.answers.simulated),
    total((set) => set.answers.model),
  ];
  const hasLabels = human + simulated > 0;
  const unchecked = sets.filter(({ needsLook }) => needsLook).map(({ name }) => name);
  const labels = [
    human > 0 && `${plural(human, 'answer')} from people`,
    simulated > 0 && `${plural(simulated, 'simulated answer')}`,
  ];
  return [
    {
      title: 'Load items',
      status:
        sets.length > 0
          ? `${plural(
              total(({ items }) => items),
              'item',
            )} in ${plural(sets.length, 'set')}`
          : 'Simulated events, debriefs, or any text to be labelled',
      done: sets.length > 0,
      screen: 'import',
      action: 'Import',
    },
    {
      title: 'Check what raters are asked',
      status:
        unchecked.length > 0
          ? `The wording or options need a look in ${unchecked.join(', ')}`
          : 'Instructions, questions and options, with a preview',
      done: sets.length > 0 && unchecked.length === 0,
      screen: 'questions',
      action: 'Questions',
    },
    {
      title: 'Add raters and draw a sample',
      status:
        people + work.total > 0
          ? `${plural(people, 'person', 'people')}; ${plural(
              total(({ drawn }) => drawn),
              'item',
            )} drawn`
          : 'Or import labels that you already have',
      done: work.total > 0 || hasLabels,
      screen: people > 0 ? 'sample' : 'raters',
      action: people > 0 ? 'Draw a sample' : 'Add raters',
    },
    {
      title: 'Collect labels',
      status:
        work.done < work.total
          ? `${formatCount(work.done)} of ${plural(work.total, 'assigned item')} done`
          : labels.filter(Boolean).join(' and ') || 'One item a screen, blind to the gold',
      done: hasLabels && work.done === work.total,
      screen: 'raters',
      action: 'Raters',
    },
    {
      title: 'Load model answers',
      status: model > 0 ? plural(model, 'model answer') : 'Labels, or free-text replies with a judge’s verdicts',
      done: model > 0,
      screen: 'import',
      action: 'Import',
    },
    {
      title: 'Set people beside the models',
      status: 'The majority, the average person and every model, on the same items',
      done: false,
      screen: 'baseline',
      action: 'See the baseline',
    },
  ];
}
