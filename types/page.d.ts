// What the page adds to the browser's own types.

interface Window {
  /** See docs/javascript-api.md. */
  explainer: object;
  /** A SCORM 1.2 course system's. */
  API?: Record<
    "LMSInitialize" | "LMSGetValue" | "LMSSetValue" | "LMSCommit" | "LMSFinish",
    (...given: string[]) => string
  >;
}

interface DocumentEventMap {
  "pca:slide": CustomEvent<{ index: number; id: string; count: number }>;
  "pca:answer": CustomEvent<{ index: number; count: number; right: boolean }>;
}

interface HTMLScriptElement {
  /** What a pack's script file leaves on its own element. */
  pack?: unknown;
}
