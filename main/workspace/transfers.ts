import { randomUUID } from 'node:crypto';
import { createWriteStream, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { UserError } from '../../shared/errors.ts';

const LARGEST_UPLOAD = 2 * 1024 ** 3;

/** A file on its way in or out. It is kept under its id; the name is only ever shown. */
export const Transfer = z.object({ id: z.uuid(), name: z.string().min(1).max(1000) });
export type Transfer = z.infer<typeof Transfer>;

/** The temporary folder through which pages upload and download files. */
export class Transfers {
  readonly folder: string;

  constructor(folder: string) {
    this.folder = folder;
  }

  pathOf({ id, name }: Transfer): string {
    const path = join(this.folder, id);
    if (!existsSync(path)) throw new UserError('not-found', `${name} is no longer held. Choose the file again.`);
    return path;
  }

  /** Has `write` fill a new file, which the page can then download. */
  async offer(name: string, write: (path: string) => unknown): Promise<Transfer> {
    const id = randomUUID();
    try {
      await write(join(this.folder, id));
    } catch (error) {
      rmSync(join(this.folder, id), { force: true });
      throw error;
    }
    return { id, name };
  }

  receive(name: string, body: AsyncIterable<Uint8Array>): Promise<Transfer> {
    async function* withinLimit() {
      let size = 0;
      for await (const chunk of body) {
        size += chunk.length;
        if (size > LARGEST_UPLOAD) throw new UserError('too-large', `${name} is over the limit of 2 GB a file.`);
        yield chunk;
      }
    }
    return this.offer(name, (path) => pipeline(withinLimit(), createWriteStream(path)));
  }
}
