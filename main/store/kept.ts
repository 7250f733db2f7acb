import type { Study } from './study.ts';

/** Wraps a costly read, so that it is done again only after the study has changed. */
export function keptUntilChanged<Result>(read: (study: Study) => Result): (study: Study) => Result {
  const kept = new WeakMap<Study, { revision: string; result: Result }>();
  return (study) => {
    const revision = study.revision();
    const known = kept.get(study);
    if (known?.revision === revision) return known.result;
    const result = study.snapshot(() => read(study));
    kept.set(study, { revision, result });
    return result;
  };
}
