// Node loads this before every entry.
"use strict";
const { statSync } = require("fs");

// Node queues what a full pipe does not take, and loses the queue when it exits.
const { get } = Object.getOwnPropertyDescriptor(process, "stderr");
Object.defineProperty(process, "stderr", {
  get() {
    const stream = get.call(process);
    stream._handle?.setBlocking?.(true);
    return stream;
  },
});

// Node makes a file the body of a function, whose text `arguments.callee` or `.caller` would give.
// So a quine is evaluated inside a function that holds none of it.
function hideSource() {
  const { compileFunction } = require("vm");
  const { prototype } = require("module");
  const compile = prototype._compile;
  prototype._compile = function (source, filename, ...rest) {
    prototype._compile = compile;
    try {
      compileFunction(source);
    } catch {
      return compile.call(this, source, filename, ...rest); // an ES module, or a syntax error
    }
    this.takeSource = () => delete this.takeSource && source;
    return compile.call(this, "eval(module.takeSource())", filename, ...rest);
  };
  // These can show a script's text, a line of it in an error, or the heap.
  for (const name of ["vm", "v8", "worker_threads", ...(process.features.inspector ? ["inspector"] : [])]) {
    const exported = require(name);
    for (const key of Object.keys(exported)) {
      if (typeof exported[key] === "function") Reflect.deleteProperty(exported, key);
    }
  }
  delete process.binding;
}

if (statSync(process.argv[1]).isFIFO()) hideSource(); // Only a quine's file is a pipe.
