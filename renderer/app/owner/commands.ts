import { foldLabel, plural } from '../../../shared/text.ts';
import { app, type CallOptions, download, owner } from '../../api/client.ts';
import { openHelp } from '../../owner/help/help-store.ts';
import type { Screen } from '../../owner/parts/screen.ts';
import { useAppearance } from '../../ui/appearance.ts';
import { goTo } from '../../ui/route.tsx';
import { SCREENS } from './screens.ts';

export interface Command {
  title: string;
  /** What kind of thing it is, or where it is. */
  note: string;
  /** Other words that find it. */
  also?: string;
  run(options: CallOptions): unknown;
  /** Set where running it alters the study. */
  changes?: boolean;
}

const MOST_ITEMS_LISTED = 8;
/** An item whose id was typed in full comes first, if it is among this many matches. */
const MOST_ITEMS_READ = 500;

const action = (title: string, run: Command['run'], also?: string): Command => ({ title, note: 'Action', run, also });

const ACTIONS: Command[] = [
  action('Import files', () => goTo('import'), 'load ballots'),
  action('Add raters', () => goTo('raters', { add: 1 }), 'people players'),
  action('Start a round', () => goTo('sample', { tab: 'new' }), 'draw sample assign'),
  action('Write packets', () => goTo('sample', { tab: 'packets' }), 'hand out offline'),
  action('Open a room', () => goTo('sample', { tab: 'room' }), 'hand out links phones'),
  action('Run a model', () => goTo('models')),
  action('Save the report', (options) => owner.prepareReport({}, options).then(download), 'html'),
  { ...action('Back up now', (options) => owner.backUpNow({}, options).then(() => goTo('backups'))), changes: true },
  action('Help', openHelp, 'guide manual reference docs'),
  action('Change the job', () => goTo('overview', { change: 'job' })),
  { ...action('Switch study', () => app.closeStudy({}).then(() => goTo('')), 'new open close'), changes: true },
];

const RARER_ACTIONS: Command[] = [
  action('Audit a judge', () => goTo('audit', { new: 1 })),
  action('Start a round of games', () => goTo('games'), 'assign'),
  ...(['light', 'dark', 'system'] as const).map((theme) =>
    action(`Use the ${theme} theme`, () => useAppearance.setState({ theme })),
  ),
];

const tabCommand = ({ path, title, place, offer }: Screen): Command => ({
  title,
  note: place,
  also: offer,
  run: () => goTo(path),
});

export async function loadNamedCommands(_: object, options?: CallOptions): Promise<Command[]> {
  const { sets, raters } = await owner.listNames({}, options);
  return [
    ...sets.map(({ id, name }) => ({ title: name, note: 'Set', run: () => goTo('items', { set: id }) })),
    ...raters.map(({ id, name, kind }) => ({
      title: name,
      note: kind === 'human' ? 'Rater' : `Rater (${kind})`,
      run: () => goTo('raters', { rater: id }),
    })),
  ];
}

export async function loadItemCommands({ text }: { text: string }, options?: CallOptions): Promise<Command[]> {
  if (text === '') return [];
  const { ids } = await owner.searchItems({ setId: null, text, where: [], status: null, among: null }, options);
  const lines = await owner.itemLines({ ids: ids.slice(0, MOST_ITEMS_READ) }, options);
  const isTyped = ({ key }: { key: string }) => Number(foldLabel(key) === foldLabel(text));
  const items = lines
    .toSorted((a, b) => isTyped(b) - isTyped(a))
    .slice(0, MOST_ITEMS_LISTED)
    .map(({ id, key, excerpt }) => ({
      title: `${key}: ${excerpt}`,
      note: 'Item',
      run: () => goTo('items', { item: id }),
    }));
  const all = {
    title: `All ${plural(ids.length, 'item')} that match`,
    note: 'Data',
    run: () => goTo('items', { q: text }),
  };
  return ids.length > items.length ? [...items, all] : items;
}

/** With nothing typed, what this study has. Otherwise whatever has every word, those that begin with the text first. */
export function findCommands(text: string, shown: readonly Screen[], named: readonly Command[]): Command[] {
  const sought = foldLabel(text);
  if (sought === '') return [...shown.map(tabCommand), ...ACTIONS];
  const tabs = [...new Set([...shown, ...SCREENS])].map(tabCommand);
  const words = sought.split(/\s+/);
  const has = (...texts: string[]) => words.every((word) => foldLabel(texts.join(' ')).includes(word));
  const rank = ({ title }: Command) =>
    [foldLabel(title) === sought, foldLabel(title).startsWith(sought), has(title), true].indexOf(true);
  return [...tabs, ...ACTIONS, ...RARER_ACTIONS, ...named]
    .filter(({ title, note, also = '' }) => has(title, note, also))
    .sort((a, b) => rank(a) - rank(b));
}
