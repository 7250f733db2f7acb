import { Fragment, type ReactNode, useState } from 'react';
import { Coded, DecimalMark, Delimiter, EVERY_SHEET, type FileSettings } from '../../../../shared/import-settings.ts';
import { flagName, flagsOf, recipeOf } from '../../../../shared/recipe.ts';
import { hasRole } from '../../../../shared/tables/mapping.ts';
import { cellList } from '../../../../shared/tables/table.ts';
import { capitalised } from '../../../../shared/text.ts';
import { CheckField, type Choice, fieldsOf, NumberField, SelectField, TextField } from '../../../ui/fields.tsx';
import { More } from '../../../ui/More.tsx';
import type { FileReport } from './import-store.ts';
import { RecipeControls } from './Recipes.tsx';
import { Recoding } from './Recoding.tsx';
import { CODED_WORDS } from './role-words.ts';
import { RowFilters } from './RowFilters.tsx';

const ENCODINGS = [
  'UTF-8',
  'UTF-16LE',
  'UTF-16BE',
  'Windows-1252',
  'Windows-1250',
  'Windows-1251',
  'GB18030',
  'Big5',
  'Shift_JIS',
  'EUC-KR',
];
const HEADER_ROWS = Array.from({ length: 30 }, (_, index) => index + 1);

type Change = (change: Partial<FileSettings>) => void;
type Setting = keyof FileSettings;

function orAutomatic<const Blank, Value>(blank: Blank, values: readonly Value[], words = 'Automatic') {
  const choices: Choice<Blank | Value>[] = [[blank, words]];
  return [...choices, ...[...new Set(values)].filter(Boolean).map((value): Choice<Value> => [value, String(value)])];
}

function ScaleFields({ settings: { scale }, onChange }: { settings: FileSettings; onChange: Change }) {
  return (
    <>
      <CheckField
        label="The answers are ratings on a scale"
        value={scale !== null}
        onChange={(on) => onChange({ scale: on ? { min: 1, max: 5 } : null })}
      />
      {scale && (
        <>
          <NumberField
            label="From"
            step="any"
            value={scale.min}
            onChange={(min) => onChange({ scale: { min, max: scale.max > min ? scale.max : min + 1 } })}
          />
          <NumberField
            label="To"
            step="any"
            value={scale.max}
            onChange={(max) => max > scale.min && onChange({ scale: { ...scale, max } })}
          />
        </>
      )}
    </>
  );
}

interface LabelsFieldProps {
  label: string;
  fewest: number;
  value: string[] | undefined;
  onChange(labels: string[] | undefined): void;
}

function LabelsField({ label, fewest, value, onChange }: LabelsFieldProps) {
  const [typed, setTyped] = useState('');
  function labelsIn(text: string) {
    const labels = [...new Set(cellList(text.split('\n')))];
    return labels.length >= fewest ? labels : undefined;
  }
  return (
    <TextField
      label={label}
      rows={fewest + 1}
      value={labelsIn(typed)?.join('\n') === value?.join('\n') ? typed : (value?.join('\n') ?? '')}
      onChange={(text) => {
        setTyped(text);
        onChange(labelsIn(text));
      }}
    />
  );
}

function QuestionFields({ settings, onChange }: { settings: FileSettings; onChange: Change }) {
  const field = fieldsOf(settings, onChange);
  return (
    <div className="whole-line">
      <div className="stack import-question">
        <p className="caption">For items whose file gives none:</p>
        <TextField label="Question" {...field('question')} />
        <TextField
          label="Options, one a line"
          rows={2}
          value={settings.options.join('\n')}
          onChange={(text) => onChange({ options: text.split('\n'), gold: '' })}
        />
        <SelectField label="Gold" {...field('gold')} choices={orAutomatic('', cellList(settings.options), 'None')} />
      </div>
    </div>
  );
}

/** The control of each setting that can matter to this file, in the order in which a file is read. */
function controlsFor(report: FileReport, settings: FileSettings, onChange: Change): [Setting, ReactNode][] {
  const { sheets, encoding, fields, table, mayHoldPeople } = report;
  const field = fieldsOf(settings, onChange);
  const isText = sheets.length === 0;
  const isTable = table !== null || report.kind === '';
  const isJson = /\.(jsonl?|ndjson|ya?ml)(\.gz)?$/i.test(report.name);
  const found = settings.encoding === '' && encoding ? `Detected: ${encoding}` : 'Automatic';
  const controls: Partial<Record<Setting, ReactNode>> = {
    sheet: !isText && (
      <SelectField
        label="Sheet"
        {...field('sheet')}
        choices={[...orAutomatic('', sheets), [EVERY_SHEET, 'Every sheet with a table']]}
      />
    ),
    encoding: isText && (
      <SelectField
        label="Encoding"
        {...field('encoding')}
        choices={orAutomatic('', [...ENCODINGS, settings.encoding], found)}
      />
    ),
    delimiter: isText && !isJson && (
      <SelectField label="Delimiter" {...field('delimiter')} choices={orAutomatic(null, Delimiter.options)} />
    ),
    decimal: isText && !isJson && (
      <SelectField label="Decimal mark" {...field('decimal')} choices={orAutomatic(null, DecimalMark.options)} />
    ),
    headerRow: !isJson && (
      <SelectField
        label="Header row"
        {...field('headerRow')}
        choices={orAutomatic(null, [...HEADER_ROWS, settings.headerRow]).toSpliced(1, 0, [0, 'No header'])}
      />
    ),
    rows: (isJson || fields.some(({ rows }) => rows !== null)) && (
      <TextField label="Path to the rows" placeholder="As in data.*.items" {...field('rows')} />
    ),
    ratersInRows: isTable && (
      <CheckField label="Each row is a person, and each column an item" {...field('ratersInRows')} />
    ),
    where: <RowFilters fields={fields} where={settings.where} onChange={(where) => onChange({ where })} />,
    set: <TextField label="Set" placeholder="Automatic" {...field('set')} />,
    rater: <TextField label="All answers are by the person" {...field('rater')} />,
    model: <TextField label="All answers are by the model" {...field('model')} />,
    raterKind: (
      <SelectField
        label={mayHoldPeople ? 'Played by' : 'The raters are'}
        {...field('raterKind')}
        choices={
          mayHoldPeople
            ? [
                [null, 'As the file says'],
                ['human', 'People'],
              ]
            : [
                [settings.raterKind === 'human' ? 'human' : null, 'People'],
                ['model', 'Models'],
                ['simulated', 'Simulated'],
              ]
        }
      />
    ),
    coded: isTable && (
      <SelectField
        label="Answers are written as"
        {...field('coded')}
        choices={[
          [null, 'The option’s text or letter'],
          ...Coded.options.map((coded): Choice<Coded> => [coded, capitalised(CODED_WORDS[coded])]),
        ]}
      />
    ),
    pair: isTable && (
      <LabelsField
        label="Labels for the first text, the second and any tie, one a line"
        fewest={2}
        {...field('pair')}
      />
    ),
    scale: <ScaleFields settings={settings} onChange={onChange} />,
    level: (
      <SelectField
        label="Level of measurement"
        {...field('level')}
        choices={[
          [null, settings.scale ? 'Automatic (ordinal)' : 'Automatic (nominal)'],
          ['nominal', 'Nominal: unrelated categories'],
          ['ordinal', 'Ordinal: in order'],
          ['interval', 'Interval: equal steps'],
          ['ratio', 'Ratio: with a true zero'],
        ]}
      />
    ),
    order: <LabelsField label="Every label, lowest first, one a line" fewest={1} {...field('order')} />,
    markdown: <CheckField label="Show the text as Markdown, with tables, code and formulas" {...field('markdown')} />,
    question: (report.needsQuestion || table !== null) && <QuestionFields settings={settings} onChange={onChange} />,
    recode: (
      <Recoding strays={report.strayLabels} recode={settings.recode} onChange={(recode) => onChange({ recode })} />
    ),
    replaceEdits: (report.keepsEdits || settings.replaceEdits) && (
      <CheckField label="Replace what was edited in this study with what the file says" {...field('replaceEdits')} />
    ),
  };
  return (Object.entries(controls) as [Setting, ReactNode][]).filter(([, control]) => control);
}

/** A file needs a setting that has been made, or whose flag is named in what is said of the file. */
function isNeeded(setting: Setting, report: FileReport, settings: FileSettings): boolean {
  const said = [report.error, ...report.refusals, ...report.warnings, flagsOf(report.proposal ?? {})].join(' ');
  const flag = flagName(setting);
  const namesRaters = report.table !== null && hasRole(report.table.mapping, 'rater', 'votes', 'labels');
  const needs: Partial<Record<Setting, boolean>> = {
    // A model's answers that are taken for people's would enter a human figure.
    raterKind: report.mayHoldPeople || (namesRaters && report.tally.read > report.tally.refused),
    question: report.needsQuestion || settings.options.length > 0,
    recode: report.strayLabels.length > 0,
    level: settings.scale !== null,
  };
  return needs[setting] || setting in recipeOf(settings) || new RegExp(`--${flag}(?![\\w-])`).test(said);
}

interface FileControlsProps {
  report: FileReport;
  settings: FileSettings;
  onChange: Change;
  /** The file's columns and items, which go between the settings that it needs and the rest. */
  children: ReactNode;
}

export function FileControls({ report, settings, onChange, children }: FileControlsProps) {
  // A control that has been used stays where it is, so that it does not move from under the keyboard.
  const [used, setUsed] = useState<Partial<Record<Setting, boolean>>>({});
  const isInView = (setting: Setting) => used[setting] ?? isNeeded(setting, report, settings);
  const controls = controlsFor(report, settings, (change) => {
    const changed = (Object.keys(change) as Setting[]).map((name) => (name === 'options' ? 'question' : name));
    setUsed({ ...used, ...Object.fromEntries(changed.map((setting) => [setting, isInView(setting)])) });
    onChange(change);
  });
  function row(inView: boolean) {
    const own = controls.filter(([setting]) => isInView(setting) === inView);
    return (
      own.length > 0 && (
        <div className="row fields">
          {own.map(([setting, control]) => (
            <Fragment key={setting}>{control}</Fragment>
          ))}
        </div>
      )
    );
  }
  return (
    <>
      {row(true)}
      {children}
      <More hint="Encoding, which rows, whose answers, scales, Markdown, recoding, recipes">
        {row(false)}
        <RecipeControls name={report.name} settings={settings} onChange={onChange} />
      </More>
    </>
  );
}
