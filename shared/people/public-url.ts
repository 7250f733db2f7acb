import { z } from 'zod';

function faultOf(url: URL | null): string | null {
  if (url?.protocol !== 'https:') {
    return 'The public address must start with https://, as in https://study.example.org. Answers would otherwise cross the internet unencrypted.';
  }
  if (url.href === `${url.origin}/`) return null;
  return `The public address must be a host name alone, with no path or anything else: ${url.origin}. Juryroom cannot be served under a path, so give it a subdomain or a port of its own.`;
}

/** Where the owner's proxy or tunnel shows the room, as an origin. */
export const PublicUrl = z
  .string()
  .trim()
  .transform((text, context) => {
    const url = URL.parse(text);
    const message = faultOf(url);
    if (message !== null) context.addIssue({ code: 'custom', message });
    return url?.origin ?? '';
  });
