import { z } from 'zod';
import { UserError } from '../../shared/errors.ts';
import { Remark, Submission } from '../../shared/nouns/card.ts';
import { appCall, Id, NoInput, ownerCall, raterCall } from '../procedure.ts';
import { getRater } from '../store/raters.ts';
import { deskRater } from '../store/settings.ts';
import { Appearance, readAppearance, saveAppearance } from '../workspace/preferences.ts';
import { leaveRemark, standingOf, submit } from './labelling.ts';

const Position = z.int().min(0).nullable();

export const labellingProcedures = {
  whoAmI: raterCall(NoInput, ({ rater, via }) => ({ name: rater.name, via })),

  openCard: raterCall(z.strictObject({ position: Position }), ({ study, rater }, { position }) =>
    study.snapshot(() => standingOf(study, rater, position)),
  ),

  /** Saves, and returns the card to show next, in one round trip. */
  submitCard: raterCall(z.strictObject({ submission: Submission, next: Position }), (context, { submission, next }) => {
    submit(context, submission);
    return context.study.snapshot(() => standingOf(context.study, context.rater, next));
  }),

  leaveRemark: raterCall(Remark, leaveRemark),
};

export const labellingOwnerProcedures = {
  handOverDesk: ownerCall(z.object({ raterId: Id }), ({ study }, { raterId }) => {
    if (getRater(study, raterId).kind !== 'human') {
      throw new UserError('bad-input', 'Only a person can be handed the computer.');
    }
    deskRater.write(study, raterId);
  }),
};

export const deskProcedures = {
  leaveDesk: appCall(NoInput, (workspace) => deskRater.write(workspace.require().study, null)),
  readAppearance: appCall(NoInput, readAppearance),
  saveAppearance: appCall(Appearance, (_, appearance) => saveAppearance(appearance)),
};
