// The page's side of the judge's worker, which starts with the first question.
import type { Draft, FromJudge, PageData, Questions } from "./protocol";

export class Stopped extends Error {}

export class Judge {
  private script?: string;
  private worker?: Promise<Worker>;
  private readonly waiting = new Map<number, Omit<PromiseWithResolvers<string>, "promise">>();
  private lastId = 0;

  constructor(private readonly page: PageData) {}

  /** Rejects with the cause if there is no answer, or with Stopped. */
  async ask<Kind extends keyof Questions>(
    kind: Kind,
    draft: Draft,
    details: Questions[Kind][0],
  ): Promise<Questions[Kind][1]> {
    const id = ++this.lastId;
    const question = JSON.stringify({ ...draft, ...details, kind });
    const answered = new Promise<string>((resolve, reject) => {
      this.waiting.set(id, { resolve, reject });
    });
    this.worker ??= this.start();
    this.worker.then(
      (worker) => worker.postMessage({ id, question }),
      (error: Error) => this.stop(error),
    );
    const answer = JSON.parse(await answered);
    if ("error" in answer) throw new Error(answer.error);
    return answer;
  }

  /** Ends the judge's worker, and with it the entry's. The next question starts new ones. */
  stop(reason: Error = new Stopped()): void {
    this.worker?.then(
      (worker) => worker.terminate(),
      () => {},
    );
    this.worker = undefined;
    for (const { reject } of this.waiting.values()) reject(reason);
    this.waiting.clear();
  }

  private async start(): Promise<Worker> {
    if (!this.script) {
      const response = await fetch(this.page.parts["worker.js"]);
      if (!response.ok) throw new Error("Python could not be loaded; reload the page");
      const blob = new Blob([await response.arrayBuffer()], { type: "text/javascript" });
      this.script = URL.createObjectURL(blob);
    }
    const worker = new Worker(this.script, { type: "module" });
    const fail = (cause: string) => this.stop(new Error(`Python stopped working: ${cause}`));
    worker.onerror = (event) => fail(event.message ?? "this browser may be too old");
    worker.onmessage = ({ data }: MessageEvent<FromJudge>) => {
      if ("failure" in data) return fail(data.failure.trim().split("\n").at(-1) ?? "");
      this.waiting.get(data.id)?.resolve(data.answer);
      this.waiting.delete(data.id);
    };
    // A worker that comes from a blob cannot resolve a relative address.
    const absolute = ([name, path]: [string, string]) => [name, new URL(path, location.href).href];
    const parts = Object.fromEntries(Object.entries(this.page.parts).map(absolute));
    worker.postMessage({ role: "judge", page: { ...this.page, parts, sources: [] } });
    return worker;
  }
}
