import { globSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import * as gathered from '../../../main/app/procedures.ts';
import { roomProcedures } from '../../../main/app/server/room-procedures.ts';
import { joinProcedures } from '../../../main/features/joining/join-procedures.ts';
import { projectRoot } from '../../support/folders.ts';

const proceduresIn = (exports) =>
  Object.values(exports)
    .flatMap((group) => Object.entries(group))
    .filter(([, value]) => value?.input && value.run);

// Features are gathered by spreading, so of two procedures with one name the later would silently replace the earlier.
test('every procedure that a feature defines is served', async () => {
  const served = new Set(
    proceduresIn({ ...gathered, roomProcedures, joinProcedures }).flatMap(([, procedure]) => [
      procedure,
      procedure.adapts,
    ]),
  );
  const files = globSync('main/*/**/*procedures.ts', { cwd: projectRoot });
  expect(files.length).toBeGreaterThan(20);
  for (const file of files) {
    const lost = proceduresIn(await import(join(projectRoot, file))).filter(([, procedure]) => !served.has(procedure));
    expect(
      lost.map(([name]) => name),
      file,
    ).toEqual([]);
  }
});
