// The entry's worker. It sees no expected result, and each task starts from the same memory.
import { BENCH, boot } from "./boot";
import { type Ending, type FromRunner, joined, type Python, type Task } from "./protocol";

/** The private parts of Pyodide that this needs. They are why its version is pinned. */
interface Emscripten {
  HEAPU8: Uint8Array;
  ExitStatus: new () => { status: number };
  stackSave(): number;
  stackRestore(pointer: number): void;
  stringToNewUTF8(text: string): number;
  _PyRun_SimpleString(code: number): number;
  FS: typeof FS & { streams: (FS.FSStream | null)[]; nextInode: number };
}

const CRASHED = -11; // as if by SIGSEGV
const PROMPT_WRITES = 20; // between two frames. Later ones are gathered, so that a flood is cheap.
const WAYS_OUT = [
  ...["fetch", "XMLHttpRequest", "WebSocket", "WebSocketStream", "WebTransport", "EventSource"],
  ...["Worker", "BroadcastChannel", "indexedDB", "caches", "navigator", "Notification"],
  ...["setTimeout", "setInterval", "postMessage"],
];

const post: (message: FromRunner) => void = self.postMessage.bind(self);

class TooMuchOutput extends Error {}

/** Takes what the entry writes. Frames and standard error go to the judge as they come. */
class Streams {
  readonly output: Uint8Array[] = [];
  private outputSize = 0;
  private unsent: Uint8Array[] = [];
  private printedSize = 0;
  private writes = 0;

  constructor(private readonly task: Task) {}

  writeOutput(data: Uint8Array): void {
    this.output.push(data.slice(0, this.task.outputLimit + 1));
    this.outputSize += data.length;
    if (this.outputSize > this.task.outputLimit) throw new TooMuchOutput();
  }

  writeChannel(data: Uint8Array): void {
    if (this.task.marker.every((byte, at) => data[at] === byte)) {
      this.unsent.push(data.slice());
      this.printedSize = this.writes = 0;
    } else if (this.printedSize < this.task.printedLimit) {
      this.unsent.push(data.slice(0, this.task.printedLimit));
      this.printedSize += data.length;
      this.writes++;
    }
    if (this.writes < PROMPT_WRITES || this.printedSize >= this.task.printedLimit) this.flush();
  }

  flush(): void {
    if (this.unsent.length) post(joined(this.unsent));
    this.unsent = [];
  }
}

export async function serveRunner(python: Python): Promise<void> {
  const pyodide = await boot(python);
  pyodide.runPython("from sudoku_golf.site.in_pyodide import child; child.prepare()");
  const module = (pyodide as unknown as { _module: Emscripten })._module;
  const { FS } = module;
  FS.unlink(BENCH);
  for (const name of WAYS_OUT) remove(name);

  let streams: Streams;
  let memoryLimit = 0;
  makeDevice(module, "/dev/stdout", 1, (data) => streams.writeOutput(data));
  makeDevice(module, "/dev/stderr", 2, (data) => streams.writeChannel(data));
  FS.unlink("/dev/stdin");
  for (const file of ["/dev/stdin", "/task"]) FS.writeFile(file, "");
  const code = module.stringToNewUTF8("child.run()");
  const [memory, stack, files] = [module.HEAPU8.slice(), module.stackSave(), FS.nextInode];
  limitMemory(() => memory.length + memoryLimit);

  function run(task: Task): Ending {
    streams = new Streams(task);
    memoryLimit = task.memoryLimit;
    for (const stream of FS.streams) if (stream) FS.close(stream);
    FS.chdir("/");
    FS.writeFile("/task", task.task);
    FS.writeFile("/dev/stdin", task.stdin);
    FS.open("/dev/stdin", "r");
    FS.open("/dev/stdout", "w");
    FS.open("/dev/stderr", "w");
    let status = CRASHED;
    try {
      module._PyRun_SimpleString(code); // It ends by calling `exit`.
      status = 1;
    } catch (thrown) {
      if (thrown instanceof module.ExitStatus) status = thrown.status;
      if (thrown instanceof TooMuchOutput) status = 0;
    }
    streams.flush();
    // Restoring the memory would neither remove a file nor make the memory smaller.
    const isChanged = FS.nextInode !== files || module.HEAPU8.length > 4 * memory.length;
    return { status, output: joined(streams.output), isSpent: status === CRASHED || isChanged };
  }

  self.onmessage = ({ data }: MessageEvent<Task>) => {
    post(run(data));
    module.stackRestore(stack);
    module.HEAPU8.set(memory);
  };
  post("ready");
}

/** The content security policy keeps other hosts out of reach. This hides the origin's own state. */
function remove(name: string): void {
  for (let owner: object | null = self; owner; owner = Object.getPrototypeOf(owner)) {
    Reflect.deleteProperty(owner, name);
  }
}

function makeDevice(
  { FS }: Emscripten,
  path: string,
  number: number,
  write: (data: Uint8Array) => void,
): void {
  const device = FS.makedev(99, number);
  FS.registerDevice(device, {
    write(_stream: unknown, buffer: Uint8Array, offset: number, length: number) {
      write(new Uint8Array(buffer.buffer, buffer.byteOffset + offset, length));
      return length;
    },
  } as unknown as FS.StreamOps);
  FS.unlink(path);
  FS.mkdev(path, 0o666, device);
}

/** If the memory cannot grow, Python raises MemoryError. */
function limitMemory(limit: () => number): void {
  const grow = WebAssembly.Memory.prototype.grow;
  WebAssembly.Memory.prototype.grow = function (pages: number) {
    if (this.buffer.byteLength + pages * 65536 > limit()) throw new RangeError();
    return grow.call(this, pages);
  };
}
