// The script of both workers. The first message says which one this is. They start from a blob, and
// so inherit the page's content security policy, which a static host could not set in a header.
import { serveJudge } from "./judge_worker";
import type { ToJudge, ToRunner } from "./protocol";
import { serveRunner } from "./runner";

self.onmessage = ({ data }: MessageEvent<ToJudge | ToRunner>) => {
  if (!("role" in data)) return;
  const started = data.role === "judge" ? serveJudge(data.page) : serveRunner(data.python);
  started.catch((error: unknown) => postMessage({ failure: String(error) }));
};
