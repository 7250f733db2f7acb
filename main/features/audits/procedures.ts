import { createWriteStream } from 'node:fs';
import { pipeline } from 'node:stream/promises';
import { z } from 'zod';
import { forecastWidths } from '../../../shared/audit/forecast.ts';
import { AuditRequest, AuditView, CasesBehind, Design, Settlement } from '../../../shared/audit/request.ts';
import { allocate, problemWith, stratify } from '../../../shared/audit/sample.ts';
import { UserError } from '../../../shared/errors.ts';
import { ExportFormat } from '../../../shared/export-kinds.ts';
import { RaterName } from '../../../shared/nouns/rater.ts';
import { quoted } from '../../../shared/text.ts';
import { readDocument } from '../../files/document.ts';
import { FORMATS } from '../../files/table-writers.ts';
import { Transfer } from '../../files/transfers.ts';
import { getAudit, listAudits, setAuditRemoved } from '../../store/audits.ts';
import { logChange } from '../../store/owner-log.ts';
import { Id, NoInput, ownerCall, readingJob, writingJob } from '../procedure.ts';
import { describeAudit, describeSources } from './describe.ts';
import { adoptLabels, askAnotherRater, drawAudit } from './draw.ts';
import { askForMarks } from './marking.ts';
import { openAudit, openSample } from './open.ts';
import { stateOwnFamily } from './own-families.ts';
import { correctionOf, readingOf, rubricOf } from './results.ts';
import { isDisputed, regressionTable, reviewOf, settle } from './settle.ts';
import { getSource } from './sources.ts';
import { addVersion } from './versions.ts';

/** The report's default, so that the screen and the report agree. */
export const SEED = 1;

const OfAudit = z.object({ id: Id });

export const auditProcedures = {
  listAudits: ownerCall(NoInput, ({ study }) => listAudits(study).map(({ id, name }) => ({ id, name }))),

  listJudges: readingJob(NoInput, ({ study }) => describeSources(study)),

  forecastAudit: readingJob(Design.extend({ errorRate: z.number().min(0).max(1) }), ({ study, progress }, design) => {
    const source = getSource(study, design.source);
    const strata = stratify(source.cases(), design);
    const problem = problemWith(strata, design.size);
    const [dimension] = source.dimensions;
    const taken = allocate(strata, design.size);
    return {
      problem,
      strata: strata.map(({ name, members: { length } }, place) => ({
        name,
        cases: length,
        drawn: taken[place]!,
        probability: taken[place]! / length,
      })),
      score: dimension?.scores[0] ? { name: dimension.scores[0].name, format: dimension.scores[0].format } : null,
      widths: problem || !dimension ? [] : forecastWidths(strata, dimension, design, design.errorRate, progress),
    };
  }),

  drawAudit: writingJob(AuditRequest, ({ study }, request) => drawAudit(study, request)),

  askForMarks: writingJob(
    AuditRequest.pick({ raterIds: true, answersPerItem: true }).extend({ setId: Id }),
    ({ study }, { setId, ...sharing }) => askForMarks(study, setId, { ...sharing, seed: SEED }),
  ),

  auditGivenLabels: writingJob(
    AuditRequest.pick({ source: true, judge: true, epsilon: true, seed: true }),
    ({ study }, request) => adoptLabels(study, request),
  ),

  removeAudit: ownerCall(OfAudit, ({ study }, { id }) =>
    study.write(() => {
      const { name, sample } = getAudit(study, id);
      if (sample) throw new UserError('conflict', 'An audit with a sample of its own is removed by undoing its round.');
      setAuditRemoved(study, id, true);
      logChange(study, `Removed ${quoted(name)}`);
    }),
  ),

  listRemovedAudits: ownerCall(NoInput, ({ study }) =>
    listAudits(study, { removed: true }).map(({ id, name }) => ({ id, name })),
  ),

  restoreAudit: writingJob(OfAudit, ({ study }, { id }) =>
    study.write(() => {
      setAuditRemoved(study, id, false);
      // Opening it fails if its verdicts have left the study meanwhile, and it then stays removed.
      logChange(study, `Restored ${quoted(openSample(study, id).audit.name)}`);
    }),
  ),

  describeAudit: readingJob(OfAudit, ({ study }, { id }) => describeAudit(study, openSample(study, id))),

  readAudit: readingJob(AuditView, ({ study, progress }, view) =>
    readingOf(openAudit(study, view.id), view, SEED, progress),
  ),

  stateOwnFamily: ownerCall(
    z.object({ judge: z.string(), writers: z.array(z.string()), among: z.array(z.string()) }),
    ({ study }, { judge, writers, among }) => stateOwnFamily(study, judge, writers, among),
  ),

  readRubric: readingJob(AuditView.omit({ dimension: true }), ({ study }, view) =>
    rubricOf(openSample(study, view.id), view, SEED),
  ),

  correctAudit: readingJob(
    AuditView.extend({ score: z.int().min(0), judge: z.string().nullable() }),
    ({ study }, view) => correctionOf(openAudit(study, view.id), view, SEED),
  ),

  listAuditCases: readingJob(AuditView.extend(CasesBehind.shape), ({ study }, { id, dimension, where, ...behind }) => {
    const open = openSample(study, id);
    return reviewOf(study, open, open.dimensionNamed(dimension), where, behind);
  }),

  listDisagreements: readingJob(AuditView, ({ study }, view) => {
    const open = openSample(study, view.id);
    const dimension = open.dimensionNamed(view.dimension);
    const disputed = reviewOf(study, open, dimension, view.where, { judge: view.judge }).filter(isDisputed);
    return { panel: open.sheetOf(dimension).panel, disputed };
  }),

  settleCase: writingJob(
    AuditView.extend({ key: z.string(), settlement: Settlement.nullable() }),
    ({ study }, request) => {
      const open = openSample(study, request.id);
      settle(study, open, open.dimensionNamed(request.dimension), request.key, request.settlement, request.judge);
    },
  ),

  askAnotherRater: writingJob(
    OfAudit.extend({ raterIds: z.array(Id).min(1, 'Choose at least one rater.') }),
    ({ study }, { id, raterIds }) => askAnotherRater(study, openSample(study, id), raterIds),
  ),

  prepareRegressionSet: readingJob(
    OfAudit.extend({ whole: z.boolean(), format: ExportFormat }),
    ({ study, transfers }, { id, whole, format }) => {
      const table = regressionTable(study, openSample(study, id), whole);
      const name = `${study.name}-audit-${id}-${whole ? 'sample' : 'regression'}.${format}`;
      return transfers.offer(name, (path) => pipeline(FORMATS[format](table), createWriteStream(path)));
    },
  ),

  addJudgeVersion: writingJob(
    OfAudit.extend({ name: RaterName, upload: Transfer }),
    async ({ study, transfers }, { id, name, upload }) => {
      const document = await readDocument({ name: upload.name, path: transfers.pathOf(upload), inFolder: false });
      return addVersion(study, openAudit(study, id), name, document.table());
    },
  ),
};
