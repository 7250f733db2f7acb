import type { NamedQuestion } from '../../analysis/measured-question.ts';

interface Candidate extends NamedQuestion {
  facets: { name: string; values: string[] }[];
}

export interface ContrastSide<Question> {
  question: Question;
  where: { facet: string; value: string }[];
}

export interface ReadyContrast<Question> {
  title: string;
  first: ContrastSide<Question>;
  second: ContrastSide<Question>;
  /** What Fuse found, on its own items. */
  published: string;
}

// Fuse's own column names and values are not known, so each pattern takes the likely spellings.
const EVENTS = /\b(events?|observer|raw|transcripts?|logs?)\b/;
const DEBRIEFS = /\b(debriefs?|messages?|assistant|mediated)\b/;
const EVENTS_AGAINST_DEBRIEFS = {
  title: 'Events against debriefs',
  published:
    'The human majority was right on 97% of events and 88% of first messages, and every model did worse on the messages.',
};
const FACET_CONTRASTS = [
  {
    ...EVENTS_AGAINST_DEBRIEFS,
    facet: /\b(setting|condition|source|view|type|kind)\b/,
    first: EVENTS,
    second: DEBRIEFS,
  },
  {
    title: 'Default against biased',
    facet: /\b(bias|biased|framing)\b/,
    first: /^(default|neutral|unbiased|none|no|no bias|not biased|false|off|control|baseline|0)$/,
    second: /^(biased|bias|with bias|misleading|opposing|opposing belief|yes|true|on|1)$/,
    published: 'Bias cost people 3.6 MSR, and models 7.7 on average.',
  },
  {
    title: 'Low against high detail',
    facet: /\b(details?|verbosity|length)\b/,
    first: /^(low|lo|short|brief|minimal)( detail)?$/,
    second: /^(high|hi|long|detailed|full)( detail)?$/,
    published: 'From low to high detail people went from 88.3 to 91.1 MSR, and models from 74.2 to 80.1.',
  },
];

/** "biasLevel" and "BIAS_LEVEL" both read as "bias level". */
const words = (text: string) =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .replace(/[^\p{L}\p{N}]+/gu, ' ')
    .trim()
    .toLowerCase();

/** Those of Fuse's three contrasts that these questions allow. */
export function fuseContrasts<Question extends Candidate>(questions: readonly Question[]): ReadyContrast<Question>[] {
  const debriefs = questions.find(({ setName }) => DEBRIEFS.test(words(setName)));
  const events = questions.find(({ setName }) => EVENTS.test(words(setName)) && !DEBRIEFS.test(words(setName)));
  const whole = (question: Question) => ({ question, where: [] });
  const acrossSets =
    events && debriefs ? [{ ...EVENTS_AGAINST_DEBRIEFS, first: whole(events), second: whole(debriefs) }] : [];

  const withinSets = FACET_CONTRASTS.flatMap(({ title, published, ...patterns }) => {
    const found = questions.flatMap((question) =>
      question.facets.flatMap(({ name: facet, values }) => {
        const [first, second] = [patterns.first, patterns.second].map((pattern) =>
          values.find((value) => pattern.test(words(value))),
        );
        if (!patterns.facet.test(words(facet)) || first === undefined || second === undefined) return [];
        const side = (value: string) => ({ question, where: [{ facet, value }] });
        return first === second ? [] : [{ published, first: side(first), second: side(second) }];
      }),
    );
    return found.map((each) => ({
      ...each,
      title: found.length > 1 ? `${title} (${each.first.question.title})` : title,
    }));
  });
  return [...acrossSets, ...withinSets];
}

/** What to call each side: by its facet value, or by its set where the sets differ or it has no value. */
export function nameSides(...sides: ContrastSide<NamedQuestion>[]): string[] {
  const oneQuestion = new Set(sides.map(({ question }) => question.title)).size === 1;
  const oneFacet = new Set(sides.flatMap(({ where }) => where.map(({ facet }) => facet))).size <= 1;
  return sides.map(({ question, where }) => {
    const values = where.map(({ facet, value }) => (oneFacet ? value : `${facet} ${value}`));
    return [...(oneQuestion && values.length > 0 ? [] : [question.title]), ...values].join(', ');
  });
}
