import { useState } from 'react';
import { asWorded, cardFace } from '../../../../shared/cards.ts';
import type { ItemSet } from '../../../../shared/nouns/set.ts';
import { seededRandom } from '../../../../shared/random.ts';
import { owner } from '../../../api/client.ts';
import { useQuery } from '../../../api/hooks.ts';
import { Instructions } from '../../../rater/label/CardView.tsx';
import '../../../rater/label/label.css';
import { QuestionControl } from '../../../rater/label/QuestionControl.tsx';
import { Blocks } from '../../../ui/Blocks.tsx';
import { Section } from '../../../ui/layout.tsx';

/** The set as a rater would meet it, drawn by the labelling screen's own parts from the unsaved edit. */
export function RaterPreview({ set, itemCount }: { set: ItemSet; itemCount: number }) {
  const [offset, setOffset] = useState(0);
  const { data: item } = useQuery(owner.sampleItem, { setId: set.id, offset });
  const face = item && cardFace(set, item, seededRandom('preview', offset));
  return (
    <Section
      title="What raters will see"
      actions={
        <button type="button" data-repeatable onClick={() => setOffset((offset + 1) % Math.max(1, itemCount))}>
          Another item
        </button>
      }
    >
      {face && (
        <div className="rater-preview">
          <div className="card-text" tabIndex={0} role="group" aria-label="Item text">
            <Blocks blocks={face.blocks} markdown={face.markdown} />
          </div>
          <div className="rubric">
            <div className="questions">
              {face.questions.map((question, index) => (
                <QuestionControl
                  key={index}
                  question={asWorded(question)}
                  response={{ state: 'cleared' }}
                  active={false}
                  pending={null}
                  onRespond={() => {}}
                />
              ))}
            </div>
            <Instructions card={face} />
          </div>
        </div>
      )}
    </Section>
  );
}
