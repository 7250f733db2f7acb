import { Command } from 'commander';
import manifest from '../../../package.json' with { type: 'json' };
import '../benchmarks.ts';
import { addAgreeCommand } from './agree.ts';
import { addAuditCommand } from './audit.ts';
import { addDemoCommand } from './demo.ts';
import { addDrawCommand } from './draw.ts';
import { addExportCommand } from './export.ts';
import { addImportCommand } from './import.ts';
import { addOpenCommand } from './open.ts';
import { addPackCommand } from './pack.ts';
import { addPlanCommand } from './plan.ts';
import { addReportCommand } from './report.ts';
import { addRoundCommand } from './round.ts';
import { addRunCommand } from './run.ts';
import { addScoreCommand } from './score.ts';
import { addServeCommand } from './serve.ts';
import { addShareCommand } from './share.ts';
import { addSimulateCommand } from './simulate.ts';
import { refuseStudyAsOtherFile } from './study-argument.ts';

const COMMANDS = [
  addOpenCommand,
  addServeCommand,
  addDemoCommand,
  addImportCommand,
  addReportCommand,
  addExportCommand,
  addShareCommand,
  addAgreeCommand,
  addAuditCommand,
  addScoreCommand,
  addPlanCommand,
  addDrawCommand,
  addRoundCommand,
  addPackCommand,
  addRunCommand,
  addSimulateCommand,
];

export function createProgram(): Command {
  const program = new Command('juryroom')
    .description(manifest.description)
    .version(manifest.version)
    .addHelpText(
      'after',
      '\nTo begin, run juryroom alone: it opens the app, which has a demo. A study is one .jury file.',
    )
    .showHelpAfterError('Add --help to see how it is used.')
    .exitOverride()
    .hook('preAction', (_, command) => refuseStudyAsOtherFile(command));
  for (const addCommand of COMMANDS) addCommand(program);
  return program;
}
