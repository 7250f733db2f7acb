import { z } from 'zod';

// Imported before any schema is made: zod otherwise tries `new Function`, which the pages' security policy forbids.
z.config({ jitless: true });
