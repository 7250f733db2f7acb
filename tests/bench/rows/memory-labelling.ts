import { labelOn } from '../../faults/kills.ts';
import { connectByLink } from '../../support/http.ts';
import { megabytesOf, withRaterServed } from '../labelling.ts';

export const title = 'server memory after 1,000 answers';
export const floor = 'the limit';
export const unit = 'MB';
export const target = 1;

export const measure = (given) =>
  withRaterServed(given, async ({ server, link }) => {
    const acknowledged = new Map();
    await labelOn(connectByLink(server.origin, link), acknowledged, () => acknowledged.size >= 1000);
    return { work: megabytesOf(server.pid, 'VmRSS'), floor: 150 };
  });
