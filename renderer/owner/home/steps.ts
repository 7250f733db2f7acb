import type { StudyJob } from '../../../shared/nouns/study-job.ts';
import { formatCount, plural, quotedList } from '../../../shared/text.ts';
import type { OutputOf, owner } from '../../api/client.ts';
import { hrefTo } from '../../ui/route.tsx';
import { describeTaskFiles, OWNER_PARTS } from '../collect/games/owner-parts.ts';

export type StudyStanding = OutputOf<typeof owner.describeStanding>;

export interface Step {
  /** What to do. It is also the text of the step's button. */
  title: string;
  /** What came of the step or, while it is the next, what it takes. Empty where its tick says it all. */
  status: string;
  /** The last step, of reading the results, is never done. */
  done: boolean;
  href: string;
  /** Where to lock a plan, if this step is the moment for one. It is offered, and is no step itself. */
  planHref?: string;
}

const importItems = ({ items }: StudyStanding): Step => ({
  title: 'Import the items',
  status:
    items.sets > 0
      ? `${plural(items.count, 'item')}${items.sets > 1 ? ` in ${plural(items.sets, 'set')}` : ''}`
      : 'An item is one thing to be read and answered. A spreadsheet with a row for each will do.',
  done: items.sets > 0,
  href: hrefTo('import'),
});

const checkQuestions = ({ sets, games, setsToCheck }: StudyStanding): Step => ({
  title: 'Check what is asked',
  status:
    setsToCheck.length > 0
      ? `Write or confirm the question and its options for ${quotedList(setsToCheck.map(({ name }) => name))}.`
      : '',
  done: sets.length + games.length > 0 && setsToCheck.length === 0,
  href: hrefTo('questions', { set: setsToCheck[0]?.id }),
});

function addPeople({ job, people, hasLabels }: StudyStanding): Step {
  const isSimulated = people === 0 && hasLabels && job !== 'play';
  const isOneShort = job === 'agreement' && people === 1;
  const done = isSimulated || (people > 0 && !isOneShort);
  function status() {
    if (isSimulated) return 'This study’s raters are simulated. None is a person.';
    if (isOneShort) return 'The study has one person, and agreement takes at least two.';
    return people > 0 ? plural(people, 'person', 'people') : 'A name for each is enough.';
  }
  return {
    title: job === 'play' ? 'Add the players' : 'Add the raters',
    status: status(),
    done,
    href: hrefTo('raters', { add: done ? null : 1 }),
  };
}

const progressText = ({ done, total }: StudyStanding['work'], noun: string) =>
  `Raters have done ${formatCount(done)} of ${plural(total, noun)}.`;

const WAYS_TO_ANSWER = 'People answer on this computer, from a file that you send them, or on their phones.';

function pilotSteps({ pilot, awaitsMainRound, isWorkOpen, hasJoinLinks }: StudyStanding): Step[] {
  if (!pilot) return [];
  const status = pilot.done > 0 ? `${formatCount(pilot.done)} of ${plural(pilot.total, 'answer')}` : WAYS_TO_ANSWER;
  const done = pilot.done === pilot.total || !isWorkOpen || !awaitsMainRound;
  const href = hrefTo('sample', { tab: hasJoinLinks ? 'room' : 'here' });
  return [{ title: 'Collect the pilot’s answers', status, done, href }];
}

function labellingSteps(standing: StudyStanding): Step[] {
  const { work, pilot, isWorkOpen, hasJoinLinks, hasPlan } = standing;
  const hasLabels = standing.hasLabels && !standing.awaitsMainRound;
  const toStart = pilot
    ? 'First see how far people agreed in the pilot, under Results, and reword the instructions if they did not.'
    : 'A round deals the items out to the raters. It can be a small pilot.';
  const imported = hasLabels && work.total === 0 && 'The study came with labels, so this can be left out.';
  return [
    importItems(standing),
    checkQuestions(standing),
    ...(hasJoinLinks ? [] : [addPeople(standing)]),
    ...pilotSteps(standing),
    {
      title: pilot ? 'Start the main round' : 'Start a round',
      status: imported || (work.total > 0 ? '' : toStart),
      done: work.total > 0 || hasLabels,
      planHref: hasPlan ? undefined : hrefTo('sample', { tab: 'new', plan: 'lock' }),
      href: hrefTo('sample', { tab: 'new' }),
    },
    {
      title: 'Collect the answers',
      status:
        work.done > 0 ? `${formatCount(work.done)} of ${plural(work.total, 'answer')}` : imported ? '' : WAYS_TO_ANSWER,
      done: hasLabels && (work.done === work.total || !isWorkOpen),
      planHref: hasPlan || work.done > 0 ? undefined : hrefTo('sample', { plan: 'lock' }),
      href: hrefTo('sample', { tab: hasJoinLinks ? 'room' : 'here' }),
    },
  ];
}

const baselineSteps = (standing: StudyStanding): Step[] => [
  ...labellingSteps(standing),
  {
    title: 'Bring in what the models said',
    status: standing.hasModelAnswers ? '' : 'Import their answers to the same items, or run a model here.',
    done: standing.hasModelAnswers,
    href: hrefTo('answers'),
  },
  {
    title: 'See how the models compare',
    status: '',
    done: false,
    href: hrefTo('baseline'),
  },
];

const agreementSteps = (standing: StudyStanding): Step[] => [
  ...labellingSteps(standing),
  {
    title: 'See how far people agree',
    status: '',
    done: false,
    href: hrefTo('agreement'),
  },
];

function auditSteps(standing: StudyStanding): Step[] {
  const { audits, isWorkOpen, hasModelAnswers, hasVerdicts, hasEpisodes } = standing;
  const hasJudge = hasModelAnswers || hasVerdicts || hasEpisodes;
  return [
    {
      title: 'Import what the judge said',
      status: hasJudge
        ? 'The study has verdicts that can be checked.'
        : 'Use a benchmark’s result files, or a table with the columns id, text, judge and verdict.',
      done: hasJudge,
      href: hrefTo('import'),
    },
    checkQuestions(standing),
    addPeople(standing),
    {
      title: 'Draw the cases to check',
      status:
        audits.count > 0 ? `The study has ${plural(audits.count, 'audit')}.` : 'A sample of the verdicts is enough.',
      done: audits.count > 0,
      href: hrefTo('audit', { new: 1 }),
    },
    {
      title: 'Have the cases labelled',
      status: audits.total > 0 ? progressText(audits, 'assigned case') : 'Raters never see what the judge said.',
      done: audits.count > 0 && (audits.done === audits.total || !isWorkOpen),
      href: hrefTo('audit', { tab: 'label' }),
    },
    {
      title: 'See how good the judge is',
      status: 'You get its agreement with people, and the scores once corrected.',
      done: false,
      href: hrefTo('audit', { tab: 'read' }),
    },
  ];
}

function playSteps(standing: StudyStanding): Step[] {
  const { tasks, open, byPanel } = standing.play;
  const [shadowing] = standing.shadowingOnOffer;
  const results = OWNER_PARTS.flatMap(({ screens }) => screens).find(
    (screen) => screen.place === 'Results' && screen.shownIf?.(standing),
  );
  return [
    {
      title: 'Import the tasks',
      status: tasks > 0 ? `The study has ${plural(tasks, 'task')}.` : describeTaskFiles(),
      done: tasks > 0,
      href: hrefTo('import'),
    },
    addPeople(standing),
    {
      title: 'Share the tasks out',
      status: shadowing
        ? 'People can shadow the models’ recorded episodes, which gives a gap with no model running. They can also play whole games.'
        : 'People play against a script, a model or each other.',
      done: open + byPanel > 0,
      href: hrefTo('games', { game: open + byPanel === 0 ? shadowing : null }),
    },
    {
      title: 'Have the tasks played',
      status:
        open + byPanel > 0
          ? `Players have finished ${formatCount(byPanel)} of ${plural(open + byPanel, 'game')}.`
          : 'People play on this computer, or on their own.',
      done: byPanel > 0 && open === 0,
      href: hrefTo('sample', { tab: 'here' }),
    },
    {
      title: 'See how people scored',
      status: 'Models that have played the same tasks are shown beside them.',
      done: false,
      href: hrefTo(results?.path ?? 'episodes'),
    },
  ];
}

const STEPS: Record<StudyJob, (standing: StudyStanding) => Step[]> = {
  baseline: baselineSteps,
  agreement: agreementSteps,
  audit: auditSteps,
  play: playSteps,
};

/** The steps of the study's job, and the first that is not done. */
export function stepsOf(standing: StudyStanding): { steps: Step[]; next: Step } {
  const steps = STEPS[standing.job](standing);
  return { steps, next: steps.find(({ done }) => !done)! };
}
