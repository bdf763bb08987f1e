// The part of Vega's public API that the page uses, and what the runtime puts on the window.

declare namespace Vega {
  /** A mark as drawn. */
  interface Item<Datum = any> {
    datum: Datum;
    x: number;
    y: number;
    text: string;
    bounds: { x1: number; y1: number; x2: number; y2: number; contains(x: number, y: number): boolean };
  }

  interface Changeset {
    modify<Datum>(where: (datum: Datum) => boolean, field: string, value: (datum: Datum) => unknown): Changeset;
  }

  interface View {
    signal(name: string, value: unknown): View;
    signal(name: string): any;
    data(name: string, rows: object[]): View;
    changeset(): Changeset;
    change(name: string, changes: Changeset): View;
    renderer(name: string): View;
    runAsync(): Promise<View>;
    scale(name: string): { (value: number): number; invert(pixel: number): number };
    scenegraph(): { root: { items: { items: { name?: string; items: Item[] }[] }[] } };
    addEventListener(name: string, listener: (event: Event, item?: Item | null) => void): View;
    toCanvas(scale: number, options: { externalContext: CanvasRenderingContext2D }): Promise<unknown>;
    toSVG(): Promise<string>;
  }

  type Embed = (element: HTMLElement, spec: object, options: object) => Promise<{ view: View; finalize(): void }>;
}

interface Window {
  vegaEmbed: Vega.Embed;
}
