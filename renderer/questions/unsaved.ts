import { useEffect } from 'react';
import { app } from '../api/client.ts';

/** Names the open study, so that what was typed in one never shows in another. */
export const openStudyPath = async (): Promise<string> => (await app.describeWorkspace({})).study?.path ?? '';

/** Holds a form's unsaved edit in `kept`, so that a visit to another screen does not lose it. */
export function useKeepUnsaved<Edit>(kept: Map<string, Edit>, key: string, unsaved: Edit | null): void {
  useEffect(() => {
    if (unsaved === null) kept.delete(key);
    else kept.set(key, unsaved);
  }, [kept, key, unsaved]);
}
