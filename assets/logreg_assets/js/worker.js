// Runs the lessons' Python off the page's thread. Strings in and out are the channel's messages;
// objects are pieces of Python coming in, and news of the start going out. It imports nothing, because
// the page's import map does not reach a worker.

/** @type {string[]} */ let tableLessons = [];

function awaitedBundle() {
  /** @type {any} */ const bundle = { pieces: [] };
  bundle.promise = new Promise((resolve, reject) => Object.assign(bundle, { resolve, reject }));
  return bundle;
}

const bundles = Object.fromEntries(["runtime", "stdlib", "packages", "readers"].map((name) => [name, awaitedBundle()]));
const decoded = (bytes) => new TextDecoder().decode(bytes);
const fail = (error) => postMessage({ failure: String(error?.message ?? error) });
const forever = () => new Promise(() => {}); // after a failure that has been reported already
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
      for (const text of pieces.splice(0)) controller.enqueue(fromBase64(text));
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

function takePiece({ bundle, index, count, text }) {
  const { pieces, resolve, reject } = bundles[bundle];
  if (!text) return reject(new Error(`part of the ${bundle} did not load`));
  pieces[index] = text;
  if (pieces.filter(Boolean).length === count) resolve(unpack(pieces));
}

// No Blob here: WebKit cannot read one in a worker that was started from a data: address.
function importBytes(bytes, name) {
  // The name keeps a megabyte-long address out of every stack trace.
  const source = `${decoded(bytes)}\n//# sourceURL=${name}`;
  return import(`data:text/javascript;charset=utf-8,${encodeURIComponent(source)}`);
}

async function startPyodide() {
  const runtime = await bundles.runtime.promise;
  // Pyodide asks for its two large files by address. This answers, and leaves it no way out.
  self.fetch = async (address) => {
    const name = String(address).split("/").at(-1);
    const bytes = runtime.get(name) ?? (await bundles.stdlib.promise.catch(forever)).get(name);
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
  });
}

async function install(pyodide, bundle) {
  const folder = pyodide.runPython("import site; site.getsitepackages()[0]");
  for (const [path, bytes] of await bundles[bundle].promise) {
    const target = `${folder}/${path}`;
    pyodide.FS.mkdirTree(target.slice(0, target.lastIndexOf("/")));
    pyodide.FS.writeFile(target, bytes, { canOwn: true });
  }
  // Python remembers a folder's listing. importlib.invalidate_caches() would import far more.
  pyodide.runPython(`import sys; sys.path_importer_cache.pop("${folder}", None)`);
}

// Resolves to the function that answers a request.
async function start() {
  const pyodide = await startPyodide();
  await install(pyodide, "packages");
  step(0.45, "Starting NumPy");
  pyodide.pyimport("numpy");
  step(0.8, "Opening the lesson");
  const visit = pyodide.pyimport("logreg_app.course.visit").Visit((text) => postMessage(text));
  step(0.9, "Opening the lesson", true);

  let readersDue = true;
  const readers = install(pyodide, "readers").then(() => {
    readersDue = false;
  }, console.warn);
  return async (text) => {
    if (readersDue && tableLessons.includes(JSON.parse(text).lesson)) {
      postMessage({ waiting: "Loading the table reader." });
      await readers;
      if (readersDue) postMessage({ notice: "The table reader did not load. Check the connection, then reload." });
    }
    if (readersDue && /"about":"(qr|homework)"/.test(text)) await readers; // the code's maker comes with them, and Your data needs them
    visit.receive(text);
  };
}

const started = start();
let turn = started.catch(fail); // requests are answered in order, even when one has to wait
for (const name of ["runtime", "stdlib", "packages"]) bundles[name].promise.catch(fail);
bundles.readers.promise.catch(() => {}); // reported if a lesson comes to need them
self.onmessage = ({ data }) => {
  if (data.tableLessons) tableLessons = data.tableLessons;
  else if (typeof data !== "string") takePiece(data);
  else turn = turn.then(async () => (await started)(data)).catch(fail);
};
