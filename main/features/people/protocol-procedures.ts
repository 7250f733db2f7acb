import { z } from 'zod';
import { isBlank, Wording } from '../../../shared/people/language.ts';
import { Protocol } from '../../../shared/people/protocol.ts';
import { protocol } from '../../store/enrolment.ts';
import { recordGuidelines } from '../../store/guidelines.ts';
import { logChange } from '../../store/owner-log.ts';
import { insertConsentText, listConsentTexts } from '../../store/steps.ts';
import { NoInput, ownerCall } from '../procedure.ts';
import { hasPin, Pin, setPin } from './pin.ts';

export const protocolProcedures = {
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
      recordGuidelines(study);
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
};
