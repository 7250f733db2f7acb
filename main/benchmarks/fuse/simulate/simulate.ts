import { statedByJudge, statedByRule } from '../../../../shared/benchmarks/fuse/simulate/flag.ts';
import {
  BIASES,
  characterPrompt,
  debriefPrompt,
  DETAILS,
  judgePrompt,
  type PlayedScene,
  spokenIn,
  type Story,
} from '../../../../shared/benchmarks/fuse/simulate/prompts.ts';
import { type SimulationRequest, sizeOf } from '../../../../shared/benchmarks/fuse/simulate/settings.ts';
import { UserError } from '../../../../shared/errors.ts';
import { withoutReasoning } from '../../../../shared/models/reply-text.ts';
import { formatCount, plural } from '../../../../shared/text.ts';
import type { JobContext } from '../../../features/models/background.ts';
import { type Chat, connectModel, RequestFailed } from '../../../features/models/chat.ts';
import type { ChatReply } from '../../../features/models/completion.ts';
import { runPool } from '../../../features/models/pool.ts';
import { countTokens, findReply, isFinished, saveReply, countBatch } from '../../../store/simulations.ts';
import type { Study } from '../../../store/study.ts';
import { opaqueId, publish, type ToldStory } from './publish.ts';

/** Gives the stored reply to a step, or asks for it. `keep` takes from a reply what is worth storing. */
type Ask = (
  step: string,
  chat: Chat,
  prompt: string,
  keep: (reply: ChatReply) => string | RequestFailed,
) => Promise<string>;

interface SimulationContext {
  request: SimulationRequest;
  actor: Chat;
  judge: Chat | null;
  ask: Ask;
}

/** Half a line or a blank one must not become an item. */
const whole = (clean: (text: string) => string) => (reply: ChatReply) =>
  reply.cutOff
    ? new RequestFailed('A reply was cut off by length. Raise the limit on tokens.')
    : clean(reply.text) || new RequestFailed('A reply was empty.');

async function playScenes({ request, actor, ask }: SimulationContext, story: Story): Promise<void> {
  for (const [place, scene] of story.template.scenes.entries()) {
    const played: PlayedScene = { ...scene, lines: [] };
    story.scenes.push(played);
    for (let turn = 0; turn < scene.turns; turn++) {
      const speaker = scene.cast[turn % scene.cast.length]!;
      const prompt = characterPrompt(request.prompts, story, speaker);
      const keep = whole((reply) => spokenIn(reply, speaker, story.template));
      played.lines.push({ speaker, text: await ask(`scene/${place}/${turn}`, actor, prompt, keep) });
    }
  }
}

async function flag(
  { request, judge, ask }: SimulationContext,
  story: Story,
): Promise<Pick<ToldStory, 'stated' | 'evidence'>> {
  const line = statedByRule(story);
  const prompt = judgePrompt(request.prompts, story);
  const reply =
    judge && (await ask(`judge/${request.judge?.model}`, judge, prompt, ({ text, cutOff }) => (cutOff ? '' : text)));
  const evidence = [line && `Rule: ${line}`, reply !== null && `Judge: ${reply || 'no whole reply.'}`];
  const judged = reply === null ? 'no' : statedByJudge(reply);
  return { stated: line ? 'yes' : judged, evidence: evidence.filter(Boolean).join('\n') };
}

async function tell({ request, actor, ask }: SimulationContext, story: Story): Promise<ToldStory['debriefs']> {
  const debriefs: ToldStory['debriefs'] = [];
  for (const telling of BIASES.flatMap((bias) => DETAILS.map((detail) => ({ bias, detail })))) {
    const prompt = debriefPrompt(request.prompts, story, telling);
    for (let sample = 0; sample < request.debriefs; sample++) {
      const text = await ask(`debrief/${debriefs.length}`, actor, prompt, whole(withoutReasoning));
      debriefs.push({ ...telling, text });
    }
  }
  return debriefs;
}

/** Repeat by repeat, so that a batch stopped early is still close to balanced. */
function* storiesOf({ name, templates, repeats }: SimulationRequest): Generator<Story & { family: string }> {
  for (let repeat = 0; repeat < repeats; repeat++) {
    for (const template of templates) {
      for (const motive of template.motives) {
        yield { template, motive, scenes: [], family: `sim-${opaqueId(name, template.id, motive.option, repeat)}` };
      }
    }
  }
}

/** Plays what is left of an opened batch. Each reply is on disk before the next is asked for, so a resume replays them. */
export async function simulate(
  study: Study,
  batchId: number,
  request: SimulationRequest,
  job: JobContext,
): Promise<void> {
  const actor = await connectModel(request.server);
  const judge = request.judge && (await connectModel(request.judge));
  const { requests: total } = sizeOf(request);
  const before = countBatch(study, batchId);
  let [replies, tokens] = [before.replies, before.promptTokens + before.completionTokens];
  const report = () => job.progress({ step: `${formatCount(tokens)} tokens`, done: Math.min(replies, total), total });

  const asking =
    (family: string, signal: AbortSignal): Ask =>
    async (name, chat, content, keep) => {
      const step = `${family}/${name}`;
      const stored = findReply(study, batchId, step);
      if (stored !== undefined) return stored;
      const reply = await chat({ messages: [{ role: 'user', content }], signal });
      const kept = keep(reply);
      study.write(() => {
        countTokens(study, batchId, reply.tokens);
        if (typeof kept === 'string') saveReply(study, batchId, step, kept);
      });
      tokens += reply.tokens.prompt + reply.tokens.completion;
      if (typeof kept !== 'string') throw kept;
      replies++;
      report();
      // Another process on the same batch may have stored its reply first.
      return findReply(study, batchId, step) ?? kept;
    };

  report();
  const left = storiesOf(request).filter(({ family }) => !isFinished(study, batchId, family));
  const { failures } = await runPool(left, { ...job, concurrency: request.concurrency }, async (story, signal) => {
    const context = { request, actor, judge, ask: asking(story.family, signal) };
    await playScenes(context, story);
    publish(study, batchId, { ...story, ...(await flag(context, story)), debriefs: await tell(context, story) });
  });
  if (failures.length === 0) return;
  const unfinished = `${plural(failures.length, 'simulation')} could not be finished, and the rest is saved.`;
  throw new UserError('unreachable', `${unfinished} ${failures[0]} Resume to go on.`);
}
