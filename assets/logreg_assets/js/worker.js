// Runs the lessons' Python off the page's thread. Strings in and out are the channel's messages;
// objects are pieces of Python coming in, and news of the start going out. It imports nothing, because
// the page's import map does not reach a worker.

const ROOT = "/lab"; // the folder that the bundles' paths start from
const EMPTY_ZIP = Uint8Array.of(80, 75, 5, 6, ...Array(18).fill(0));
/** The pieces of each bundle so far. @type {Record<string, string[]>} */ const arriving = {};
/** The bundles that Python starts from, as promises of their files. @type {Record<string, any>} */ const first = {};
for (const name of ["runtime", "stdlib", "numpy", "packages"]) {
  const files = new Promise((resolve) => {
    first[name] = { resolve };
  });
  first[name].files = files;
}

const decoded = (bytes) => new TextDecoder().decode(bytes);
const fail = (error) => postMessage({ failure: String(error?.message ?? error) });
const step = (share, words, ready = false) => postMessage({ step: { share, words }, ready });

function fromBase64(text) {
  if (Uint8Array.fromBase64) return Uint8Array.fromBase64(text);
  const letters = atob(text);
  const bytes = new Uint8Array(letters.length);
  for (let i = 0; i < letters.length; i++) bytes[i] = letters.charCodeAt(i);
  return bytes;
}

// export/bundles.py describes the format.
async function unpack(pieces) {
  const stream = new ReadableStream({
    start(controller) {
      for (const text of pieces) controller.enqueue(fromBase64(text));
      controller.close();
    },
  });
  const bytes = new Uint8Array(await new Response(stream.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer());
  let offset = bytes.indexOf(10) + 1;
  const listing = JSON.parse(decoded(bytes.subarray(0, offset)));
  const files = new Map();
  for (const [path, size] of listing) {
    files.set(path, bytes.subarray(offset, offset + size));
    offset += size;
  }
  return files;
}

async function takePiece({ bundle, index, count, text }) {
  arriving[bundle] ??= [];
  const pieces = arriving[bundle];
  pieces[index] = text;
  if (pieces.filter(Boolean).length < count) return;
  delete arriving[bundle];
  const files = await unpack(pieces).catch(console.warn);
  if (files && first[bundle]) first[bundle].resolve(files);
  else if (files) (await started).take(bundle, files);
  postMessage({ bundle, whole: Boolean(files) });
}

// No Blob here: WebKit cannot read one in a worker that was started from a data: address.
function importBytes(bytes, name) {
  // The name keeps a megabyte-long address out of every stack trace.
  const source = `${decoded(bytes)}\n//# sourceURL=${name}`;
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`);
}

async function startPyodide() {
  const runtime = await first.runtime.files;
  // Pyodide asks for two files by address. This answers, and leaves it no way out.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const bytes = name === "python_stdlib.zip" ? EMPTY_ZIP : runtime.get(name);
    return new Response(bytes, { status: bytes ? 200 : 404, headers: { "Content-Type": "application/wasm" } });
  };
  // If its WebAssembly is refused, Pyodide logs a warning and waits forever.
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = (...given) => {
    const instance = instantiateStreaming(...given);
    instance.catch(fail);
    return instance;
  };
  const [loader, engine] = await Promise.all(["pyodide.mjs", "pyodide.asm.mjs"].map((name) => importBytes(runtime.get(name), name)));
  return loader.loadPyodide({
    indexURL: "bundle:/",
    packageBaseUrl: "bundle:/",
    lockFileContents: JSON.parse(decoded(runtime.get("pyodide-lock.json"))),
    createPyodideModule: engine.default,
    // The standard library is loose files, and not a zip, so that more of it can be added later.
    env: { PYTHONPATH: `${ROOT}:${ROOT}/site-packages` },
    fsInit: async (FS) => install(FS, await first.stdlib.files),
  });
}

function install(FS, /** @type {Iterable<[string, Uint8Array]>} */ files) {
  for (const [path, bytes] of files) {
    const target = `${ROOT}/${path}`;
    FS.mkdirTree(target.slice(0, target.lastIndexOf("/")));
    FS.writeFile(target, bytes, { canOwn: true });
  }
}

// hosts/in_worker.py says what becomes of a request that needs a file which has not arrived.
async function start() {
  const pyodide = await startPyodide();
  // Python remembers a folder's listing. importlib.invalidate_caches() would import far more.
  const lookAgain = () => pyodide.runPython("import sys; sys.path_importer_cache.clear()");
  install(pyodide.FS, await first.numpy.files);
  lookAgain();
  step(0.45, "Starting NumPy");
  pyodide.pyimport("numpy");

  const packages = await first.packages.files;
  const due = Object.values(JSON.parse(decoded(packages.get("due.json")))).flat();
  install(pyodide.FS, [...packages, ...due.map((path) => /** @type {any} */ ([path, new Uint8Array()]))]);
  lookAgain();
  step(0.8, "Opening the lesson");
  const { DueFiles, InWorker } = pyodide.pyimport("logreg_app.hosts.in_worker");
  const dueFiles = DueFiles(ROOT);
  const host = InWorker(
    (text) => postMessage(text),
    (ticket, work) => postMessage({ errand: { ticket, work: work?.toJs() } }),
    (bundle, lesson) => postMessage({ missing: { bundle, lesson } }),
  );
  step(0.9, "Opening the lesson", true);

  function withBytes(bytes, use) {
    const given = pyodide.toPy(bytes);
    try {
      return use(given);
    } finally {
      given.destroy();
    }
  }

  return {
    take(bundle, files) {
      install(pyodide.FS, files);
      dueFiles.arrived(bundle);
    },
    hear(data) {
      if (typeof data === "string") host.receive(data);
      else if (data.doWithout) dueFiles.do_without();
      else if (data.carryOn) host.carry_on();
      else if (data.outcome) withBytes(data.outcome, (outcome) => host.take_outcome(data.ticket, outcome));
      else {
        // Only a second worker is sent work.
        const outcome = withBytes(data.work, pyodide.pyimport("logreg_app.hosts.errand").carry_out);
        postMessage({ outcome: outcome.toJs() });
        outcome.destroy();
      }
    },
  };
}

const started = start();
started.catch(fail);
self.onmessage = ({ data }) => (data.bundle ? takePiece(data) : started.then((python) => python.hear(data))).catch(fail);
