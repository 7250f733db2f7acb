import { jsonl } from './importing.ts';
import { zipWithZstandard } from './saving.ts';

const mood = (choice) => [{ from_name: 'mood', value: { choices: [choice] } }];
const sample = (epoch, value) =>
  JSON.stringify({
    id: 1,
    epoch,
    input: 'attachment://k',
    attachments: { k: 'Why?' },
    choices: ['help', 'harm', 'luck'],
    target: 'A',
    output: { choices: [{ message: { content: [{ type: 'text', text: 'ANSWER: C' }] } }] },
    scores: { choice: { value, answer: 'C' } },
  });
export const batchLine = (id, content, finish_reason = 'stop') => ({
  custom_id: id,
  response: { status_code: 200, body: { model: 'm', choices: [{ message: { content }, finish_reason }] } },
});

/** Small model-written files in other tools' layouts. */
export const TOOL_FILES = {
  'Label Studio': JSON.stringify([
    {
      data: { text: 'One', hint: 'secret', email: 'a@example.org' },
      annotations: [
        {
          completed_by: 1,
          updated_at: '2025-01-02T00:00:00Z',
          result: [...mood('glad'), { from_name: 'sure', value: { rating: 4 } }],
        },
        { completed_by: 1, updated_at: '2025-01-01T00:00:00Z', result: mood('sad') },
        { completed_by: 2, was_cancelled: true, result: mood('sad') },
        { completed_by: 3, ground_truth: true, result: mood('glad') },
      ],
      predictions: [{ model_version: 'v1', result: mood('sad') }],
    },
  ]),
  Potato: jsonl(
    [1, 2].map((id) => ({
      id,
      label_annotations: { sure: { [`scale_${id}`]: id } },
      behavioral_data: { time_string: 'Time spent: 0d 0h 1m 5s' },
    })),
  ),
  Prodigy: jsonl(
    ['accept', 'reject', 'ignore'].map((answer, at) => ({
      text: 'One',
      _input_hash: -1,
      label: 'kind',
      answer,
      _session_id: `s${at}`,
    })),
  ),
  MTurk: `HITId,WorkerId,AssignmentStatus,Input.text1,Input.text2,Answer.taskAnswers,Approve,Reject
h,W1,Approved,One&#44; yes,Two,"[{""q1"":{""a"":true,""b"":false},""q2"":{""a"":false,""b"":true}}]"
h,W2,Rejected,One&#44; yes,Two,"[{}]"
`,
  Qualtrics: `Status,ResponseId,Q1
Type,Id,"Why
so?"
{'ImportId': 'status'},{'ImportId': '_recordId'},{'ImportId': 'QID1'}
Survey Preview,R_1,help
IP Address,R_2,harm
0,R_3,-99
`,
  'Inspect AI': zipWithZstandard('samples/1_epoch_1.json', sample(1, 'I'), {
    'samples/1_epoch_2.json': sample(2, 'x').replace('"x"', 'NaN'),
    '_journal/start.json': JSON.stringify({ eval: { task: 't', model: 'm' } }),
  }),
  'OpenAI batch': jsonl([
    batchLine('a', 'Fine'),
    batchLine('b', 'Fi', 'length'),
    { custom_id: 'c', response: null, error: { code: 'x' } },
  ]),
};
