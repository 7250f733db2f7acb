import { zipSync } from 'fflate';
import { writeFileSync } from 'node:fs';
import { z } from 'zod';
import { UserError } from '../../shared/errors.ts';
import { pseudonymOf } from '../../shared/nouns/rater.ts';
import { isBlank, Language, Wording } from '../../shared/panel/language.ts';
import { Protocol } from '../../shared/panel/protocol.ts';
import { Step } from '../../shared/panel/steps.ts';
import { workOrder } from '../labelling/work-order.ts';
import { Id, NoInput, ownerCall, type OwnerContext, raterCall, readingJob, writingJob } from '../procedure.ts';
import { dropLink, enrolmentOf, protocol, setCap } from '../store/enrolment.ts';
import { logChange } from '../store/owner-log.ts';
import { listPackets } from '../store/packets.ts';
import { getRater } from '../store/raters.ts';
import { countLostGames, seatsOf } from '../store/seats.ts';
import { waitedInVain } from '../store/settings.ts';
import { insertConsentText, listConsentTexts } from '../store/steps.ts';
import { admissionOf, completionCodeOf, finishStep } from './admission.ts';
import { enclosableWork } from './enclosures.ts';
import { flagRaters } from './flags.ts';
import { listLinks } from './links.ts';
import { pack, type PacketFile, packetFiles } from './pack.ts';
import { hasPin, Pin, setPin } from './pin.ts';
import { recordOf } from './records.ts';
import { screeningProcedures } from './screening.ts';
import { listShortfalls, listWorkers, reissue } from './shortfalls.ts';

/** One packet as it is, and several as a zip. */
function offerPackets({ study, transfers }: OwnerContext, files: readonly PacketFile[]) {
  const [first] = files;
  if (!first)
    throw new UserError('conflict', 'These raters have no items to do. Draw a sample, or give out a shortfall, first.');
  if (files.length === 1) return transfers.offer(first.fileName, (path) => writeFileSync(path, first.html()));
  const entries = Object.fromEntries(files.map(({ fileName, html }) => [fileName, Buffer.from(html())]));
  return transfers.offer(`${study.name} packets.zip`, (path) => writeFileSync(path, zipSync(entries, { level: 3 })));
}

const total = (shortfalls: readonly { missing: number }[]) => shortfalls.reduce((sum, { missing }) => sum + missing, 0);

export const panelOwnerProcedures = {
  ...screeningProcedures,

  describeProtocol: ownerCall(NoInput, ({ study }) => ({
    protocol: protocol.read(study),
    consentTexts: listConsentTexts(study),
    hasPin: hasPin(study),
  })),

  saveProtocol: ownerCall(z.object({ protocol: Protocol, consent: Wording }), ({ study }, given) =>
    study.write(() => {
      const changed = Protocol.keyof().options.filter(
        (name) => JSON.stringify(given.protocol[name]) !== JSON.stringify(protocol.read(study)[name]),
      );
      protocol.write(study, given.protocol);
      if (changed.length > 0)
        logChange(
          study,
          `Changed the protocol: ${changed.map((name) => name.replace(/[A-Z]/g, ' $&').toLowerCase()).join(', ')}`,
        );
      const { en = '', zh = '' } = listConsentTexts(study)[0] ?? {};
      if (en === given.consent.en.trim() && zh === given.consent.zh.trim()) return;
      insertConsentText(study, { en: given.consent.en.trim(), zh: given.consent.zh.trim() });
      logChange(
        study,
        isBlank(given.consent)
          ? 'Stopped asking for consent'
          : `Saved version ${listConsentTexts(study)[0]?.version} of the consent text`,
      );
    }),
  ),

  setPin: ownerCall(z.object({ pin: Pin.nullable() }), ({ study }, { pin }) => setPin(study, pin)),

  flagRaters: readingJob(NoInput, ({ study }) => flagRaters(study)),

  describeRater: ownerCall(z.object({ id: Id }), ({ study }, { id }) => ({
    ...recordOf(study, id),
    cap: enrolmentOf(study, id).cap,
  })),

  setCap: ownerCall(z.object({ id: Id, cap: Protocol.shape.cap }), ({ study }, { id, cap }) => {
    const rater = getRater(study, id);
    if (cap === enrolmentOf(study, id).cap) return;
    setCap(study, id, cap);
    logChange(
      study,
      cap === null ? `Removed the cap of ${pseudonymOf(rater)}` : `Capped ${pseudonymOf(rater)} at ${cap}`,
    );
  }),

  listLinks: ownerCall(NoInput, ({ study }) => listLinks(study)),

  /** With `revoked` false the rater gets a new link in place of the old. */
  changeLink: ownerCall(z.object({ id: Id, revoked: z.boolean() }), ({ study }, { id, revoked }) =>
    study.write(() => {
      logChange(study, `${revoked ? 'Revoked' : 'Renewed'} the link of ${pseudonymOf(getRater(study, id))}`);
      dropLink(study, id, { revoked });
    }),
  ),

  describeWork: readingJob(NoInput, ({ study }) => ({
    workers: listWorkers(study).map((worker) => ({ ...worker, enclosable: enclosableWork(study, worker.id) })),
    packets: listPackets(study),
  })),

  /** What would be missing if these raters did no more. */
  countShortfall: readingJob(z.object({ gone: z.array(Id) }), ({ study }, { gone }) => {
    const shortfalls = listShortfalls(study, gone);
    return {
      lostGames: countLostGames(study),
      answers: total(shortfalls),
      itemIds: shortfalls.map(({ itemId }) => itemId),
    };
  }),

  reissue: writingJob(z.object({ from: z.array(Id), to: z.array(Id) }), ({ study }, request) =>
    reissue(study, request),
  ),

  writePackets: writingJob(
    z.object({ raterIds: z.array(Id).min(1, 'Choose at least one rater.') }),
    (context, { raterIds }) => {
      const raters = [...new Set(raterIds)].map((id) => getRater(context.study, id));
      return offerPackets(context, pack(context.study, raters, context.progress));
    },
  ),

  copyPacket: readingJob(z.object({ id: z.string() }), (context, { id }) =>
    offerPackets(context, packetFiles(context.study, [id])),
  ),
};

/** With the labelling procedures, these are all that is open to a rater who is not yet admitted. */
export const panelProcedures = {
  myAdmission: raterCall(NoInput, ({ study, rater }) => admissionOf(study, rater.id)),

  finishStep: raterCall(
    z.strictObject({ step: Step, version: z.int().optional(), language: Language }),
    ({ study, rater }, given) => {
      finishStep(study, rater.id, given);
      return admissionOf(study, rater.id);
    },
  ),

  /** Null until every item and game is done. */
  myCompletionCode: raterCall(NoInput, ({ study, rater }) => {
    const { done, total: items } = workOrder(study, rater.id);
    const seats = seatsOf(study, rater.id);
    const hadWork = items + seats.length > 0 || waitedInVain.read(study).includes(rater.id);
    const isFinished = hadWork && done === items && seats.every(({ status }) => status !== 'open');
    return isFinished && admissionOf(study, rater.id).step === 'work' ? completionCodeOf(study, rater.id) : null;
  }),
};
