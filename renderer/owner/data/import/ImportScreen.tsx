import { useEffect, useEffectEvent, useRef, useState } from 'react';
import { describeAdded } from '../../../../shared/import-settings.ts';
import { plural } from '../../../../shared/text.ts';
import { owner } from '../../../api/client.ts';
import { useAction, useQuery } from '../../../api/hooks.ts';
import { CheckField } from '../../../ui/fields.tsx';
import { Page } from '../../../ui/layout.tsx';
import { hrefTo } from '../../../ui/route.tsx';
import { useSettled } from '../../../ui/settled.ts';
import { ActionStatus, Empty, Problem, Working } from '../../../ui/states.tsx';
import { addWaitingFiles, useWaitingFiles } from '../../parts/dropped-files.ts';
import { FilePreview, isSideFile, showFile, TallyLine } from './FilePreview.tsx';
import { type FileReport, removeUpload, type Upload, uploadFiles, useImport } from './import-store.ts';
import { ImportHistory } from './ImportHistory.tsx';
import './import.css';

function ChooseFiles({ folder = false, primary = false }: { folder?: boolean; primary?: boolean }) {
  const input = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" className={primary ? 'primary' : undefined} onClick={() => input.current?.click()}>
        {folder ? 'Choose a folder' : 'Choose files'}
      </button>
      <input
        ref={input}
        type="file"
        hidden
        multiple
        {...(folder && { webkitdirectory: '' })}
        onChange={({ target }) => {
          addWaitingFiles(
            Array.from(target.files ?? [], (file) => new File([file], file.webkitRelativePath || file.name)),
          );
          target.value = '';
        }}
      />
    </>
  );
}

const MOST_FILES_OPEN = 3;

const columnsOf = ({ fields }: FileReport) => JSON.stringify(fields.map(({ path }) => path).sort());

function Preview({ uploads }: { uploads: Upload[] }) {
  const settled = useSettled(uploads);
  const preview = useQuery(owner.previewImport, { uploads: settled });
  const [skipBad, setSkipBad] = useState(false);
  const importing = useAction();
  const { files = [], questions = [], tally } = preview.data ?? {};
  const isCurrent = !preview.loading && settled === uploads;
  const blocker = files.find((file) => file.error || (!skipBad && file.tally.refused > 0));
  const showable = files.filter(
    ({ items, fields, needsQuestion }) => items.length + fields.length > 0 || needsQuestion,
  );
  const opened = files.length === 1 ? files : [...showable.slice(0, MOST_FILES_OPEN), blocker];
  const byColumns = Map.groupBy(files, columnsOf);
  const alike = (report: FileReport) =>
    report.fields.length === 0 ? [] : byColumns.get(columnsOf(report))!.filter(({ flags }) => flags !== report.flags);
  const bySource = Map.groupBy(files, ({ source }) => source);
  const unread = uploads.filter(({ upload }) => !bySource.has(upload.name));
  const previewed = uploads
    .flatMap((file) =>
      (bySource.get(file.upload.name) ?? []).map((report, at) => ({ key: `${file.upload.id} ${at}`, file, report })),
    )
    .sort((a, b) => Number(isSideFile(a.report)) - Number(isSideFile(b.report)));
  const start = () =>
    importing.run(async (options) =>
      useImport.setState({ uploads: [], imported: await owner.runImport({ uploads, skipBad }, options) }),
    );

  return (
    <>
      <Problem>{preview.error}</Problem>
      {previewed.map(({ key, file, report }) => (
        <FilePreview
          key={key}
          file={file}
          report={report}
          alike={alike(report)}
          studyQuestions={questions}
          isStale={!isCurrent}
          startsOpen={opened.includes(report)}
        />
      ))}
      {unread.map(({ upload: { id, name } }) => (
        <div key={id} className="row file-preview">
          <h2>{name}</h2>
          <button type="button" className="quiet" onClick={() => removeUpload(id)}>
            Remove
          </button>
        </div>
      ))}
      <div className="import-bar stack tight">
        <ActionStatus action={importing} />
        <div className="row spread">
          {isCurrent && tally ? (
            <p>
              {blocker ? (
                <>
                  Mend or remove what is refused in{' '}
                  <button type="button" className="link" onClick={() => showFile(blocker.name)}>
                    {blocker.name}
                  </button>
                  . Nothing has been written.
                </>
              ) : (
                `This will add ${describeAdded(tally)}.`
              )}
            </p>
          ) : (
            <div>{!preview.error && <Working progress={preview.progress} onCancel={preview.cancel} />}</div>
          )}
          <div className="row">
            {tally && tally.refused > 0 && (
              <CheckField
                label={`Leave out ${plural(tally.refused, 'refused row')}`}
                value={skipBad}
                onChange={setSkipBad}
              />
            )}
            <button
              type="button"
              className="primary"
              disabled={!isCurrent || !tally || blocker !== undefined || importing.busy}
              onClick={start}
            >
              Import
            </button>
          </div>
        </div>
      </div>
    </>
  );
}

export function ImportScreen() {
  const { uploads, imported } = useImport();
  const hasWaiting = useWaitingFiles(({ files }) => files.length > 0);
  const uploading = useAction();
  const takeWaiting = useEffectEvent(() => {
    const { files } = useWaitingFiles.getState();
    useWaitingFiles.setState({ files: [] });
    uploading.run((options) => uploadFiles(files, options));
  });
  useEffect(() => {
    if (hasWaiting && !uploading.busy) takeWaiting();
  }, [hasWaiting, uploading.busy]);
  useEffect(() => () => useImport.setState({ imported: null }), []);

  return (
    <Page
      title="Import"
      lead={uploads.length > 0 && 'Nothing is written until you press Import.'}
      actions={uploads.length > 0 && <ChooseFiles />}
    >
      <ActionStatus action={uploading} />
      {imported && (
        <div className="notice" role="status">
          <strong>Imported {describeAdded(imported)}.</strong> <a href={hrefTo('overview')}>See what to do next</a>
          <TallyLine tally={imported} />
        </div>
      )}
      {uploads.length > 0 ? (
        <Preview uploads={uploads} />
      ) : (
        <>
          <Empty
            title="Drop files anywhere on this window"
            action={
              <div className="row">
                <ChooseFiles primary />
                <ChooseFiles folder />
              </div>
            }
          >
            Items, people’s labels and model answers as CSV, JSON, xlsx or Parquet, zipped or not; a benchmark’s own
            files; ballots, or a co-author’s copy of this study; or what Label Studio, Potato, Prodigy, MTurk,
            Qualtrics, doccano, Inspect AI, lm-evaluation-harness, HELM or an OpenAI batch gave you. Columns can have
            any names, and several files can go in together.
          </Empty>
          <ImportHistory />
        </>
      )}
    </Page>
  );
}
