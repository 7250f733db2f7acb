import type { Context, MiddlewareHandler } from 'hono';
import { getCookie, setCookie } from 'hono/cookie';
import { createHash, timingSafeEqual } from 'node:crypto';
import { UserError } from '../../shared/errors.ts';

export const contentSecurityPolicy = (framedBy = "'none'"): string =>
  `default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; frame-ancestors ${framedBy}`;

const SECURITY_HEADERS = {
  'Content-Security-Policy': contentSecurityPolicy(),
  'X-Content-Type-Options': 'nosniff',
  'Referrer-Policy': 'same-origin',
  // Nothing the owner saw may come back from a cache once a rater has the computer.
  'Cache-Control': 'no-store',
};

/**
 * Refuses any other Host (DNS rebinding) and, on writes, any other Origin (another port is still the same site).
 * Behind a proxy, the pages' origin is `publicUrl`, whichever Host the proxy sends.
 */
export function sameOriginOnly(isOwnHost: (host: string) => boolean, publicUrl?: string): MiddlewareHandler {
  return (c, next) => {
    for (const [name, value] of Object.entries(SECURITY_HEADERS)) c.header(name, value);
    const host = c.req.header('host') ?? '';
    if (!isOwnHost(host)) throw new UserError('forbidden', 'Juryroom does not answer to that host name.');
    const origin = c.req.header('origin');
    if (c.req.method !== 'GET' && origin !== undefined && origin !== (publicUrl ?? `http://${host}`)) {
      throw new UserError('forbidden', 'Juryroom does not take requests from other pages.');
    }
    return next();
  };
}

const digest = (text: string) => createHash('sha256').update(text).digest();

export const isSameSecret = (given: string | undefined, secret: string): boolean =>
  given !== undefined && timingSafeEqual(digest(given), digest(secret));

/** The per-launch token, which the owner's browser trades for a cookie. */
export class OwnerPass {
  readonly #token: string;
  readonly #cookie: string;

  constructor(token: string, port: number) {
    this.#token = token;
    // Cookies are shared by every port of a host.
    this.#cookie = `juryroom-${port}`;
  }

  admit(c: Context, token: string): void {
    if (!isSameSecret(token, this.#token)) this.#refuse();
    setCookie(c, this.#cookie, token, { httpOnly: true, sameSite: 'Strict', path: '/' });
  }

  check(c: Context): void {
    if (!isSameSecret(getCookie(c, this.#cookie), this.#token)) this.#refuse();
  }

  #refuse(): never {
    throw new UserError('forbidden', 'Open Juryroom by the address that it printed when it started.');
  }
}
