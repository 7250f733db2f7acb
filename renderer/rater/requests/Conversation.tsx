import { readJson } from '../../../shared/json.ts';
import type { RequestQuestion } from './request-store.ts';
import { useStrings } from './strings.ts';

/** JSON is laid out, so that a person can read it. */
function readable(text: string): string {
  const value = /^\s*[[{]/.test(text) ? readJson(text) : undefined;
  return value === undefined ? text : JSON.stringify(value, null, 2);
}

function showLatest(log: HTMLElement | null): void {
  const latest = log?.lastElementChild;
  if (log && latest instanceof HTMLElement) log.scrollTo({ top: latest.offsetTop - 12 });
}

export function Conversation({ messages }: Pick<RequestQuestion, 'messages'>) {
  const t = useStrings();
  return (
    <div ref={showLatest} className="message-log" role="log" aria-label={t('conversation')} tabIndex={0}>
      {messages.map(({ role, content, calls }, index) => (
        <div key={index} className={role === 'assistant' ? 'bubble mine' : 'bubble'}>
          <span className="caption">{t(role)}</span>
          {content && <p dir="auto">{readable(content)}</p>}
          {calls.map((call, place) => (
            <p key={place}>
              <strong>{call.name}</strong> {call.arguments !== '{}' && readable(call.arguments)}
            </p>
          ))}
        </div>
      ))}
    </div>
  );
}
