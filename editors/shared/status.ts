// The server's `continuity/status` notification, in words.

export const STATUS = "continuity/status";

export interface Status {
  root: string;
  isStory: boolean;
  engine: string;
  /** Per cent, while the whole book is being read. */
  progress: number | null;
  fault: string;
}

export function describe(status: Status): string {
  if (status.fault) return "Continuity: not checking";
  return `Continuity: ${status.engine}` + (status.progress === null ? "" : `, reading ${status.progress}%`);
}
