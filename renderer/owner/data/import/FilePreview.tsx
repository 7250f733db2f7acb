import { type ReactNode, useState } from 'react';
import { describeSkips, type FileSettings, ROW_RESULTS, type Tally } from '../../../../shared/import-settings.ts';
import { type Recipe, withChoices } from '../../../../shared/recipe.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import { Problem } from '../../../ui/states.tsx';
import { FieldList } from './FieldList.tsx';
import { FileControls } from './FileControls.tsx';
import { FirstItems } from './FirstItems.tsx';
import { changeSettings, type FileReport, removeUpload, settingsOf, type Upload } from './import-store.ts';
import { pointingOf } from './pointing.ts';
import { Suggestion } from './Recipes.tsx';
import { forScreen } from './screen-words.ts';

const MOST_REFUSALS_SHOWN = 3;

const MEANINGS = {
  kept: 'New to the study',
  skipped: 'Already there, blank, or not an answer',
  superseded: 'Replaces an earlier row',
  refused: 'Cannot be imported',
};

export function TallyLine({ tally }: { tally: Tally }) {
  return (
    <p className="tally">
      <span>{plural(tally.read, 'row')} read:</span>{' '}
      {ROW_RESULTS.filter((outcome) => tally[outcome] > 0).map((outcome) => (
        <span key={outcome} title={MEANINGS[outcome]} className={outcome === 'refused' ? 'warning' : undefined}>
          <strong>{formatCount(tally[outcome])}</strong> {outcome}{' '}
        </span>
      ))}
    </p>
  );
}

/** Of many files, the one that stops an import may be far off the screen. */
export const showFile = (name: string): void =>
  document.querySelector(`.file-preview[aria-label="${CSS.escape(name)}"]`)?.scrollIntoView();

/** What stops the file, then `children` with the way out, then what was assumed. */
function Messages({ report, children }: { report: FileReport; children: ReactNode }) {
  const { name, error, refusals, warnings, tally, skips, proposal } = report;
  const shown = refusals.slice(0, proposal ? 1 : MOST_REFUSALS_SHOWN);
  const unshown = tally.refused - shown.length;
  const lines = (messages: readonly string[]) => messages.map((message) => forScreen(message, name)).join('\n');
  return (
    <>
      <Problem>{error && lines([error])}</Problem>
      <Problem>{lines(shown) + (unshown > 0 ? `\n…and ${formatCount(unshown)} more.` : '')}</Problem>
      {children}
      {skips.length > 0 && <p className="muted">Skipped: {describeSkips(skips)}.</p>}
      {warnings.length > 0 && <p className="muted verbatim file-notes">{lines(warnings)}</p>}
    </>
  );
}

/** It was passed over, or only tells another file something, so there is nothing to choose for it. */
export const isSideFile = ({ error, fields, tally, needsQuestion, flags }: FileReport): boolean =>
  error === null && fields.length === 0 && tally.read === 0 && !needsQuestion && flags === '';

interface FilePreviewProps {
  file: Upload;
  report: FileReport;
  /** The other files of this import that have the same columns, and other choices. */
  alike: readonly FileReport[];
  studyQuestions: readonly string[];
  isStale: boolean;
  /** Of many files, only some are shown in full unasked. */
  startsOpen: boolean;
}

/** A file, or one of the tables in it. */
export function FilePreview({ file, report, alike, studyQuestions, isStale, startsOpen }: FilePreviewProps) {
  const { name, fields, items, offer, proposal } = report;
  const [isOpen, setOpen] = useState(startsOpen);
  if (startsOpen && !isOpen) setOpen(true);
  const hasSettings = !['ballot', 'copy of a study'].includes(report.kind) && !isSideFile(report);
  const settings = settingsOf(file, name);
  const change = (changed: Partial<FileSettings>) => changeSettings(report, changed);
  const pointing = pointingOf(report, settings, studyQuestions);
  const apply = (recipe: Recipe) => {
    const map = pointing.chosen.filter((own) => !recipe.map?.some(({ column }) => column === own.column));
    change(withChoices({ ...settings, map }, recipe));
  };
  // Whose answers a file holds is true of that file alone.
  const { rater, model, replaceEdits, ...shared } = settings;
  return (
    <section className="stack file-preview" aria-label={name} aria-busy={isStale}>
      <div className="row">
        <h2>
          {name} {report.kind && <span className="tag">{report.kind}</span>}
        </h2>
        {!report.error && report.tally.read > 0 && <TallyLine tally={report.tally} />}
        {!isOpen && hasSettings && (
          <button type="button" className="quiet" onClick={() => setOpen(true)}>
            Show
          </button>
        )}
        <button type="button" className="quiet" onClick={() => removeUpload(file.upload.id)}>
          {name === file.upload.name ? 'Remove' : `Remove ${file.upload.name}`}
        </button>
      </div>
      <Messages report={report}>
        {offer ? (
          <Suggestion
            title={`${offer.file} had the same columns`}
            recipe={offer.recipe}
            onApply={() => apply(offer.recipe)}
          />
        ) : (
          proposal && <Suggestion title="This may be what it needs" recipe={proposal} onApply={() => apply(proposal)} />
        )}
      </Messages>
      {isOpen && hasSettings && (
        <FileControls report={report} settings={settings} onChange={change}>
          {fields.length + items.length > 0 && (
            <div className="columns file-and-items">
              {fields.length > 0 && (
                <FieldList fields={fields} pointing={pointing} isStale={isStale} onChange={change} />
              )}
              <FirstItems items={items} />
            </div>
          )}
          {report.flags !== '' && alike.length > 0 && (
            <div className="row">
              <button type="button" onClick={() => alike.forEach((other) => changeSettings(other, shared))}>
                Read {plural(alike.length, 'other file')} with these columns the same way
              </button>
            </div>
          )}
        </FileControls>
      )}
    </section>
  );
}
