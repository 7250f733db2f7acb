import type { Study } from '../store/study.ts';

export function addAuditDemo(_study: Study, _seed: number): void {}
