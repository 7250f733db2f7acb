import type { Study } from '../../store/study.ts';

export function addFuseDemo(_study: Study, _seed: number): void {}
