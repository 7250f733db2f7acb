import { DEFAULT_MARGIN } from '../../../baseline/comparisons.ts';
import type { Episode } from '../../../play/episode.ts';
import type { ReportProgress } from '../../../progress.ts';
import { sentences } from '../../../report.ts';
import { andList, compareNaturally, plural } from '../../../text.ts';
import { describeConditions, describeLimits } from '../conditions.ts';
import { type Domain, NEGOTIATIONS } from '../tasks.ts';
import { majorityOf } from './majority.ts';
import { decisionOn, gapsOf, meansOf } from './measures.ts';
import { type BaselineOptions, isPeople, type Play, playsOf, settingOf } from './plays.ts';

/** One side's plays in one setting. */
type Group = Pick<Play, 'side' | 'counterparty' | 'opposingScript' | 'conditions'> & { setting: string; plays: Play[] };

const KIND_ORDER = ['human', 'simulated', 'model', 'script'];

const finishedKeys = (plays: readonly Play[]) => new Set(plays.flatMap(({ task, scores }) => (scores ? task.key : [])));
const onTasks = (plays: readonly Play[], keys: Set<string>) => plays.filter(({ task }) => keys.has(task.key));
const idsOf = (plays: readonly Play[]) => plays.flatMap(({ id }) => id ?? []);
const countUndefined = (plays: readonly Play[]) => plays.filter((play) => play.ddWasUndefined && !play.attacked).length;

function groupsOf(plays: readonly Play[]): Group[] {
  const withPeople = new Set(plays.filter(({ side }) => isPeople(side)).map(settingOf));
  return [...Map.groupBy(plays, (play) => JSON.stringify([play.side, settingOf(play)])).values()]
    .map((own) => ({ ...own[0]!, setting: settingOf(own[0]!), plays: own }))
    .sort(
      (a, b) =>
        Number(withPeople.has(b.setting)) - Number(withPeople.has(a.setting)) ||
        Number(a.side.kind === 'script' && !withPeople.has(a.setting)) -
          Number(b.side.kind === 'script' && !withPeople.has(b.setting)) ||
        compareNaturally(a.setting, b.setting) ||
        KIND_ORDER.indexOf(a.side.kind) - KIND_ORDER.indexOf(b.side.kind) ||
        compareNaturally(a.side.name, b.side.name),
    );
}

function rowOf({ side, counterparty, conditions, setting }: Group, plays: Play[], scope: string) {
  return {
    ...side,
    counterparty,
    conditions: describeConditions(conditions),
    setting,
    /** Set where a side has two rows: one on the tasks that people played, and one on all its own. */
    scope,
    episodeIds: idsOf(plays),
    finished: plays.filter(({ scores }) => scores).length,
    abandoned: plays.filter(({ scores }) => !scores).length,
    people: new Set(plays.flatMap(({ person }) => person ?? [])).size,
    undefinedDd: countUndefined(plays),
    ...meansOf(plays),
  };
}

function rowsOf(group: Group, panels: readonly Group[]) {
  const beside = panels.find(({ setting }) => setting === group.setting);
  const shared = onTasks(group.plays, finishedKeys(beside?.plays ?? panels.flatMap(({ plays }) => plays)));
  if (isPeople(group.side) || shared.length === 0 || shared.length === group.plays.length) {
    return [rowOf(group, group.plays, '')];
  }
  return [rowOf(group, shared, 'people’s tasks'), rowOf(group, group.plays, 'all its tasks')];
}

/** The first minus the second, on the tasks that both finished. Nothing if there are none. */
function compare(first: Group, second: Group, comparisons = 1) {
  const shared = finishedKeys(first.plays).intersection(finishedKeys(second.plays));
  if (shared.size === 0) return [];
  const [ours, theirs] = [onTasks(first.plays, shared), onTasks(second.plays, shared)];
  const undefinedDd = [countUndefined(ours), countUndefined(theirs)];
  return [{ episodeIds: idsOf([...ours, ...theirs]), undefinedDd, ...gapsOf(first.plays, second.plays, comparisons) }];
}

/** Whether the owner can seat this group's opponent again: one of our scripts always, and a model if they can reach it. */
function opponentOf(domain: Domain, { counterparty, opposingScript }: Group): 'script' | 'model' | null {
  if (NEGOTIATIONS[domain].scripts.some(({ id }) => id === opposingScript)) return 'script';
  return counterparty.kind === 'model' ? 'model' : null;
}

function adviceFor(domain: Domain, model: Group, panels: readonly Group[]): string {
  const likeness = (panel: Group) =>
    Number(panel.counterparty.name === model.counterparty.name) +
    Number(describeLimits(panel.conditions) === describeLimits(model.conditions)) +
    Number(panel.conditions.brief === model.conditions.brief);
  const panel = panels.filter((each) => opponentOf(domain, each)).sort((a, b) => likeness(b) - likeness(a))[0];
  const cause = panels.some(({ setting }) => setting === model.setting)
    ? 'they finished no task in common'
    : 'no people played under its conditions';
  const given = (...needed: Group['side'][]) => {
    const models = new Set(needed.flatMap(({ kind, name }) => (kind === 'model' ? name : [])));
    return models.size > 0 ? `If you can reach ${andList(models)} on a server` : 'With no model at hand';
  };
  const tasks = plural(new Set(panel?.plays.map(({ task }) => task.key)).size, 'task');
  return sentences(
    `${model.side.name} (${model.setting}) has no gap in full play, because ${cause}.`,
    panel &&
      `${given(model.side, panel.counterparty)}, run it on the ${tasks} that ${panel.side.name.toLowerCase()} played (${panel.setting}).`,
    opponentOf(domain, model) &&
      `${given(model.counterparty)}, have people play its tasks against ${model.counterparty.name} under its conditions.`,
    'Shadowing needs no server: people take its recorded turns, which gives a gap in single turns.',
  );
}

/** People, models and the reference agent side by side. It is plain JSON. */
export function negotiationBaseline(
  domain: Domain,
  episodes: Iterable<Episode>,
  options: BaselineOptions,
  progress: ReportProgress,
) {
  const { margin = DEFAULT_MARGIN } = options;
  const { plays, leftOut } = playsOf(NEGOTIATIONS[domain], episodes, options);
  const groups = groupsOf(plays);
  const panels = groups.filter(({ side }) => isPeople(side));
  const models = groups.filter(({ side }) => side.kind === 'model');
  const rows = groups.flatMap((group, done) => {
    progress({ step: 'Scoring', done, total: groups.length });
    return rowsOf(group, panels);
  });

  const gaps = models.flatMap((model) =>
    panels
      .filter(({ setting }) => setting === model.setting)
      .flatMap((panel) => {
        const finished = finishedKeys(panel.plays);
        const rivals = models.filter(
          ({ setting, plays: own }) => setting === panel.setting && !finishedKeys(own).isDisjointFrom(finished),
        );
        const rule = { margin, comparisons: rivals.length };
        return compare(panel, model, rule.comparisons).map((gap) => {
          const [oo, dd] = (['oo', 'dd'] as const).map((score) => decisionOn(score, model.plays, panel.plays, rule));
          const names = { people: panel.side.name, model: model.side.name, setting: model.setting };
          return { ...names, ...gap, verdict: oo!.verdict, decisions: { oo: oo!, dd: dd! } };
        });
      }),
  );
  const hasGap = ({ side, setting }: Group) => gaps.some((gap) => gap.model === side.name && gap.setting === setting);

  const briefs = groups
    .filter(({ conditions, side }) => conditions.brief === 'defensive' && side.kind !== 'script')
    .flatMap((defensive) => {
      const { side, counterparty, conditions } = defensive;
      const setting = settingOf({ counterparty, conditions: { ...conditions, brief: 'basic' } });
      const basic = groups.find((group) => group.setting === setting && group.side.name === side.name);
      const head = { name: side.name, setting: `against ${counterparty.name}; ${describeLimits(conditions)}` };
      return basic ? compare(defensive, basic).map((gap) => ({ ...head, ...gap })) : [];
    });

  return {
    domain,
    options,
    leftOut,
    rows,
    /** The average person minus the model. `verdict`, which is on OO, and `decisions` speak of the model. */
    gaps,
    noGap:
      panels.length === 0
        ? []
        : models.filter((model) => !hasGap(model)).map((model) => adviceFor(domain, model, panels)),
    majorities: panels.map(({ side, setting, plays: own }) => ({ name: side.name, setting, ...majorityOf(own) })),
    /** Defensive minus Basic. */
    briefs,
    points: groups.flatMap(({ side, setting, plays: own }) =>
      own.flatMap(({ id, task, attacked, scores }) =>
        id === null || !scores || scores.oo === null
          ? []
          : [{ id, task: task.name, side: side.name, setting, attacked, oo: scores.oo, dd: scores.dd }],
      ),
    ),
  };
}

export type NegotiationBaseline = ReturnType<typeof negotiationBaseline>;
