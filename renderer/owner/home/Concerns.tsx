import { plural, quoted, shortList } from '../../../shared/text.ts';
import { type OutputOf, owner } from '../../api/client.ts';
import { useQuery } from '../../api/hooks.ts';
import { Section } from '../../ui/layout.tsx';
import { hrefTo } from '../../ui/route.tsx';
import { Problem } from '../../ui/states.tsx';

const MOST_NAMES = 3;

/** "Ann has", or "Ann, Bo, Cy and 2 more have". */
const peopleHave = (names: readonly string[]) =>
  `${shortList(names, MOST_NAMES)} ${names.length === 1 ? 'has' : 'have'}`;

function linesOf(concerns: OutputOf<typeof owner.listConcerns>) {
  const { stalled, ballotsOut, flagged, missingAnswers, disputes, unparsedReplies } = concerns;
  return [
    stalled.length > 0 && {
      text: `${peopleHave(stalled)} stopped with items still to do.`,
      action: 'See who is behind',
      href: hrefTo('oversight'),
    },
    ballotsOut.length > 0 && {
      text: `${peopleHave(ballotsOut)} not sent back a ballot, the file of answers that a packet saves.`,
      action: 'See the packets',
      href: hrefTo('sample', { tab: 'packets' }),
    },
    missingAnswers > 0 && {
      text: `The rounds will end ${plural(missingAnswers, 'answer')} short.`,
      action: 'Give the work to others',
      href: hrefTo('oversight', { tab: 'shortfalls' }),
    },
    flagged.length > 0 && {
      text: `${peopleHave(flagged)} been flagged for rushing, choosing one position or failing checks.`,
      action: 'See why',
      href: hrefTo('quality'),
    },
    ...disputes.map(({ question, items }) => ({
      text: `Raters tied on or flagged ${plural(items, 'item')} in ${quoted(question)}.`,
      action: 'Settle the disputes',
      href: hrefTo('disputes', { question }),
    })),
    unparsedReplies > 0 && {
      text: `No answer could be read from ${plural(unparsedReplies, 'model reply', 'model replies')}.`,
      action: 'Read the replies',
      href: hrefTo('answers'),
    },
  ].filter((line) => line !== false);
}

export function Concerns() {
  const { data, error } = useQuery(owner.listConcerns, {});
  const lines = data ? linesOf(data) : [];
  if (lines.length === 0) return <Problem>{error}</Problem>;
  return (
    <Section title="Needs attention">
      <ul className="plain-list stack tight">
        {lines.map(({ text, action, href }) => (
          <li key={text} className="notice problem">
            {text} <a href={href}>{action}</a>
          </li>
        ))}
      </ul>
    </Section>
  );
}
