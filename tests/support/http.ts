/** Calls procedures as a page does. A refusal is thrown with its code and status. */
function caller(origin, scope, headers) {
  return async (name, input = {}) => {
    const response = await fetch(`${origin}/api/${scope}/${name}`, {
      method: 'POST',
      headers: { 'content-type': 'application/json', ...headers },
      body: JSON.stringify(input),
    });
    const last = JSON.parse((await response.text()).trim().split('\n').at(-1));
    if (last.error) throw Object.assign(new Error(last.error.message), last.error, { status: response.status });
    return last.result;
  };
}

/** Trades the launch token for its cookie. `rater` is whoever has been handed the desk. */
export async function connect({ url, origin }) {
  const cookie = (await fetch(url, { redirect: 'manual' })).headers.get('set-cookie').split(';')[0];
  const [session, app, owner, room, rater] = ['session', 'app', 'owner', 'room', 'rater'].map((scope) =>
    caller(origin, scope, { cookie }),
  );
  async function upload(name, body) {
    const response = await fetch(`${origin}/api/files?name=${encodeURIComponent(name)}`, {
      method: 'PUT',
      headers: { cookie },
      body,
    });
    return (await response.json()).result;
  }
  return { cookie, session, app, owner, room, rater, upload };
}

export const connectByLink = (origin, link, scope = 'rater') =>
  caller(origin, scope, { authorization: `Bearer ${link}` });
