/** How far one stage of a run has come. A stage ends with `done` equal to `total`. */
export interface Progress {
  stage: "download" | "embed" | "select" | "verify" | "train";
  /** What is being worked on, for people: "Embedding sentences", or the name of a file being downloaded. */
  label: string;
  /** Bytes for a download, items otherwise. */
  done: number;
  total: number;
}

/** What every long-running call accepts. */
export interface Monitor {
  /** Stops the work; the call rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}
