import { sumOf } from '../../../../shared/sums.ts';
import { formatCount } from '../../../../shared/text.ts';
import { type OutputOf, owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { ActionButton } from '../../../ui/ActionButton.tsx';
import { Page, Section } from '../../../ui/layout.tsx';
import { hrefTo } from '../../../ui/route.tsx';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { Table } from '../../../ui/Table.tsx';
import { UnparsedReplies } from './UnparsedReplies.tsx';

type ModelAnswers = OutputOf<typeof owner.listModelAnswers>;

/** One row for a model on a set, however many questions it has. */
function bySet(counts: ModelAnswers['counts']) {
  return Array.from(Map.groupBy(counts, ({ raterId, setId }) => `${raterId}/${setId}`).values(), (own) => {
    const { model, setName, title } = own[0]!;
    const total = (field: 'answered' | 'abstained' | 'unparsed' | 'imported' | 'run') =>
      sumOf(own, (row) => row[field]);
    return {
      model,
      title: own.length > 1 ? `${setName} (${own.length} questions)` : title,
      answered: total('answered'),
      abstained: total('abstained'),
      unparsed: total('unparsed'),
      imported: total('imported'),
      run: total('run'),
    };
  });
}

const sourceOf = ({ imported, run }: { imported: number; run: number }) =>
  imported > 0 && run > 0 ? 'Imported and run' : imported > 0 ? 'Imported' : run > 0 ? 'Run here' : 'Simulated';

function Counts({ counts }: Pick<ModelAnswers, 'counts'>) {
  return (
    <Table
      label="Answers of each model"
      rows={bySet(counts)}
      columns={[
        { title: 'Model', cell: ({ model }) => model },
        { title: 'Set', cell: ({ title }) => title },
        { title: 'Source', cell: sourceOf },
        { title: 'Answered', numeric: true, cell: ({ answered }) => formatCount(answered) },
        { title: 'Abstained', numeric: true, cell: ({ abstained }) => formatCount(abstained) },
        { title: 'Unparsed', numeric: true, cell: ({ unparsed }) => formatCount(unparsed) },
      ]}
      empty={
        <Empty title="No model has answered yet" action={<a href={hrefTo('models')}>Run a model here instead</a>}>
          Import a table of labels or free replies, a batch output file, or a log of lm-evaluation-harness, HELM or
          Inspect AI. You can drop the files or their folder on this window.
        </Empty>
      }
    />
  );
}

function Settled({ rules }: Pick<ModelAnswers, 'rules'>) {
  return (
    <Section title="Settled by you" lead="The report’s methods list these. Each reply is kept as the model wrote it.">
      <Table
        label="Settled replies"
        rows={rules}
        columns={[
          { title: 'How', cell: ({ description }) => <span className="reply-text">{description}</span> },
          { title: 'Set', cell: ({ setName }) => setName },
          { title: 'Replies', numeric: true, cell: ({ replies }) => formatCount(replies) },
        ]}
        actions={({ id }) => <ActionButton run={() => owner.undoReplyRule({ id })}>Undo</ActionButton>}
      />
    </Section>
  );
}

export function AnswersScreen() {
  const query = useQuery(owner.listModelAnswers, {});
  return (
    <Page
      title="Answers"
      lead="What each model has answered, whether it was run here or elsewhere."
      actions={
        <a className="button primary" href={hrefTo('import')}>
          Import answers
        </a>
      }
    >
      <Loaded query={query}>
        {({ counts, rules }) => (
          <>
            <UnparsedReplies counts={counts.filter(({ unparsed }) => unparsed > 0)} />
            <Counts counts={counts} />
            {rules.length > 0 && <Settled rules={rules} />}
          </>
        )}
      </Loaded>
    </Page>
  );
}
