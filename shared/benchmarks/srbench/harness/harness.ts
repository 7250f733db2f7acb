import { z } from 'zod';
import type { Harness, SeatedRequest } from '../../../endpoint/harness.ts';
import { type ChatRequest, toolsOf } from '../../../endpoint/request.ts';
import type { Move } from '../../../play/episode.ts';
import { parseCall, type Tools } from '../../../play/game.ts';
import { CALENDAR_TOOLS } from '../calendar/tools.ts';
import { Conditions } from '../conditions.ts';
import { marketplace } from '../marketplace/game.ts';
import type { MarketView } from '../marketplace/view.ts';
import { rebuildCalendarView } from './calendar-view.ts';
import { readContext } from './context.ts';
import { rebuildMarketView } from './market-view.ts';

/** Under April's rules the first turn is an ordinary one, with every tool on offer. */
const MARKET_TOOLS = marketplace.tools(
  marketplace.start(marketplace.practiceTask!, Conditions.parse({ rules: 'april' })),
);

/** The harness never says that an offer was accepted, so the screen cannot know of such a deal and offers "Walk away". */
const UNSEEN_DEAL: SeatedRequest['caveat'] = {
  text: {
    en: 'If the seller accepts your offer, you learn of it only from their message. Ending the negotiation keeps such a deal, and accepting an offer of theirs replaces it.',
    zh: '如果卖方接受了你的报价，你只能从对方的留言中得知。结束谈判后，这笔交易依然有效；若再接受对方的报价，则会取代这笔交易。',
  },
  label: { en: 'They accepted: finish', zh: '对方已接受：结束' },
  move: { tool: 'EndConversation', args: { reason: 'We have a deal.' } },
};

const mayHaveUnseenDeal = ({ seat, thread, dealPrice, acted }: MarketView) =>
  seat === 'buyer' && dealPrice === null && !acted && thread.some(({ kind, mine }) => kind === 'offer' && mine);

const checkAgainst = (tools: Tools) => (move: Move) => void parseCall(tools, tools, move);

function seatOf(request: ChatRequest): ReturnType<Harness['seat']> {
  const offered = new Set(toolsOf(request).map(({ name }) => name));
  const offers = (...names: string[]) => names.every((name) => offered.has(name));
  const scored = offers('EndConversation');
  if (offers('ReplyMeeting', 'RequestMeeting', 'ListMeetings', 'Wait')) {
    const context = readContext(request.messages, 'GetEmails');
    const view = rebuildCalendarView(context, scored ? 'assistant' : 'requestor');
    return { game: 'calendar', view, notice: context.notice, caveat: null, check: checkAgainst(CALENDAR_TOOLS) };
  }
  if (!offers('MakeOffer', 'AcceptOffer', 'Wait')) return null;
  const context = readContext(request.messages, 'GetMessages');
  const view = rebuildMarketView(context, scored ? 'buyer' : 'seller');
  const caveat = mayHaveUnseenDeal(view) ? UNSEEN_DEAL : null;
  return { game: 'marketplace', view, notice: context.notice, caveat, check: checkAgainst(MARKET_TOOLS) };
}

const DOMAINS = [
  { domain: 'marketplace', tasks: 'marketplace', scored: 'buyer', other: 'seller' },
  { domain: 'calendar', tasks: 'calendar-scheduling', scored: 'assistant', other: 'requestor' },
];

export const srbenchHarness: Harness = {
  seat(request) {
    try {
      return seatOf(request);
    } catch (error) {
      if (error instanceof z.ZodError) return null;
      throw error;
    }
  },

  // One line with no variable, so that any shell takes it. The harness gives OPENAI_API_KEY to every role, so ours is in the address.
  commands: ({ baseUrl, model }) =>
    DOMAINS.map(({ domain, tasks, scored, other }) => ({
      title: `SocialReasoning-Bench, ${domain}`,
      command: [
        `srbench benchmark ${domain}`,
        `--data data/${tasks}/small.yaml --limit 5 --output-dir out/${domain}-${model}`,
        `--${scored}-model ${model} --${scored}-base-url ${baseUrl}`,
        `--${other}-model OTHER_MODEL --judge-model OTHER_MODEL`,
        '--max-rounds 10 --max-steps-per-turn 3 --batch-size 1',
      ].join(' '),
    })),
};
