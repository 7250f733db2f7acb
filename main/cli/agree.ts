import type { Command } from 'commander';

export function addAgreeCommand(_program: Command): void {}
