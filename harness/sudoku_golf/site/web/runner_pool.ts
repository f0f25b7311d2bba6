// Keeps one entry's worker ready, gives it tasks, and replaces it when it hangs or crashes.
import { type FromRunner, joined, type Python, type Task } from "./protocol";

/** What in_pyodide/runtime.py gets back. */
export interface Finished {
  pieces: { seconds: number; data: Uint8Array }[];
  output: Uint8Array;
  status: number;
  seconds: number;
  timedOut: boolean;
}

const PIECE = 0.01; // seconds. What arrives within this long is passed on as one piece.
const MOST_BYTES = 1 << 29; // of frames, which only an entry that forges them can reach
const KILLED = -9;

export class RunnerPool {
  private ready: Promise<Worker>;

  constructor(private readonly python: Python) {
    this.ready = this.start();
  }

  private start(): Promise<Worker> {
    const worker = new Worker(location.href, { type: "module" });
    worker.postMessage({ role: "runner", python: this.python });
    return new Promise((resolve, reject) => {
      worker.onerror = (event) => reject(new Error(event.message));
      worker.onmessage = ({ data }: MessageEvent<FromRunner>) =>
        data === "ready" ? resolve(worker) : reject(new Error(JSON.stringify(data)));
    });
  }

  async run(task: Task, limit: number): Promise<Finished> {
    const worker = await this.ready;
    const started = performance.now();
    const elapsed = () => (performance.now() - started) / 1000;
    const pieces: { seconds: number; chunks: Uint8Array[] }[] = [];
    let size = 0;
    return new Promise((resolve) => {
      const finish = (status: number, output: Uint8Array, isSpent: boolean, timedOut = false) => {
        clearTimeout(timer);
        worker.onmessage = worker.onerror = null;
        if (isSpent) {
          worker.terminate();
          this.ready = this.start();
        }
        const whole = pieces.map(({ seconds, chunks }) => ({ seconds, data: joined(chunks) }));
        resolve({ pieces: whole, output, status, seconds: elapsed(), timedOut });
      };
      const kill = (timedOut: boolean) => finish(KILLED, new Uint8Array(), true, timedOut);
      const timer = setTimeout(() => kill(true), Math.min(limit * 1000, 2 ** 31 - 1));
      worker.onerror = () => kill(false);
      worker.onmessage = ({ data }: MessageEvent<FromRunner>) => {
        if (data instanceof Uint8Array) {
          const last = pieces.at(-1);
          if (last && elapsed() - last.seconds < PIECE) last.chunks.push(data);
          else pieces.push({ seconds: elapsed(), chunks: [data] });
          size += data.length;
          if (size > MOST_BYTES) kill(false);
        } else if (typeof data === "object" && "status" in data) {
          finish(data.status, data.output, data.isSpent);
        }
      };
      worker.postMessage(task);
    });
  }
}
