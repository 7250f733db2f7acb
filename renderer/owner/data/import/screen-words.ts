import { capitalised } from '../../../../shared/text.ts';

/** The reader words its remedies for a terminal. On screen the columns, the proposal and the controls are beside them. */
const REWORDINGS: [RegExp, string][] = [
  [/\nTry adding: .*| To read them so, add --.*/, ''],
  [/Its columns are .* Choose one with --map rater=.*preview\./s, 'Point at it, or give the name, below.'],
  [/Its columns are .* Choose one with --map .*preview\./s, 'Point at it below.'],
  [/use --map id=@row for all/, 'make “The row’s number” the id in each'],
  [/use --map [\w-]+=COLUMN,COLUMN/, 'point at them below'],
  [/with --map [\w-]+=COLUMN(,COLUMN)?(?=\.)/, 'by pointing'],
  [/use --replace-edits|add --markdown/, 'tick the box below'],
  [/ \(--pair\)/, ''],
  [/ \((--pair [A-Z,]+|--scale or --order)\)/g, ' below'],
  [/ \(--(set|coded|model|rater|recode|map)\b[\w =]*\)/, ' below'],
];

/** What the reader says of a file, as it is shown under that file's name. */
export function forScreen(message: string, fileName: string): string {
  const naming = [`${fileName}: `, `${fileName}, header: `, `${fileName}, `].find((start) => message.startsWith(start));
  const own = naming ? capitalised(message.slice(naming.length)) : message;
  return REWORDINGS.reduce((text, [from, to]) => text.replace(from, to), own).replace(/[^.?]$/, '$&.');
}
