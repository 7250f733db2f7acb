export interface Progress {
  step: string;
  done: number;
  total: number;
}

/** Long work calls this between steps. It throws once the work has been cancelled. */
export type ReportProgress = (progress: Progress) => void;

export const ignoreProgress: ReportProgress = () => {};
