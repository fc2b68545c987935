// Apart from the code, so that the package's public types don't need the optional packages.

export interface WorkerEvents {
  /** Called when a job is taken, with the number of its texts. */
  onJob?: (texts: number) => void;
  onWarning?: (message: string) => void;
}

export interface RunningWorker {
  /** Stops at once. A job in hand goes to another worker. */
  close(): Promise<void>;
}
