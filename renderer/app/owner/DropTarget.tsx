import { type DragEvent, type ReactNode, useState } from 'react';
import { app, owner, type Transfer, upload } from '../../api/client.ts';
import { useAction } from '../../api/hooks.ts';
import { addWaitingFiles, filesOfDrop } from '../../owner/parts/dropped-files.ts';
import { goTo } from '../../ui/route.tsx';
import { ActionButton } from '../../ui/ActionButton.tsx';
import { FormDialog } from '../../ui/FormDialog.tsx';
import { Problem } from '../../ui/states.tsx';

const isStudyFile = ({ name }: File) => name.toLowerCase().endsWith('.jury');

function importFiles(files: File[]) {
  addWaitingFiles(files);
  goTo('import');
}

const openDropped = (study: Transfer) => app.openDroppedStudy(study).then(() => goTo('overview'));

/** A copy of the open study, with all that was dropped along with it. */
interface DroppedCopy {
  copy: Transfer;
  files: File[];
}

function CopyDialog({ copy, files, onClose }: DroppedCopy & { onClose(): void }) {
  return (
    <FormDialog
      title={`${copy.name} is a copy of this study`}
      submitLabel="Merge it into this study"
      onSubmit={async () => importFiles(files)}
      otherActions={<ActionButton run={() => openDropped(copy).then(onClose)}>Open it instead</ActionButton>}
      onClose={onClose}
    >
      <p>
        Merging adds its raters, rounds and answers to yours, and shows where the two differ. You see a preview first,
        and can undo it. The copy is not changed.
      </p>
    </FormDialog>
  );
}

/** The whole window takes files: a study to open or merge, or data to import. */
export function DropTarget({ hasStudy, children }: { hasStudy: boolean; children: ReactNode }) {
  const [hovering, setHovering] = useState(false);
  const [dropped, setDropped] = useState<DroppedCopy | null>(null);
  const dropping = useAction();

  async function takeFiles(files: File[]) {
    const study = files.find(isStudyFile);
    if (!study) return importFiles(files);
    const copy = await upload(study);
    if (hasStudy && (await owner.isCopyOfStudy(copy))) setDropped({ copy, files });
    else await openDropped(copy);
  }

  function onDragOver(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setHovering(true);
  }

  function onDrop(event: DragEvent) {
    if (!event.dataTransfer.types.includes('Files')) return;
    event.preventDefault();
    setHovering(false);
    dropping.run(async () => takeFiles(await filesOfDrop(event.dataTransfer)));
  }

  return (
    <div className="window" onDragOver={onDragOver} onDrop={onDrop}>
      <Problem>{dropping.error}</Problem>
      {children}
      {dropped && <CopyDialog {...dropped} onClose={() => setDropped(null)} />}
      {hovering && (
        <div className="drop-cover" onDragLeave={() => setHovering(false)}>
          Drop data to {hasStudy ? 'import it' : 'start a study with it'}, or a .jury file to{' '}
          {hasStudy && 'merge it or '}open a copy of it
        </div>
      )}
    </div>
  );
}
