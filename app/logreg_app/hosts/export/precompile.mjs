// Starts Pyodide under Node, in the folder that bytecode.py has filled, and runs precompile.py in it.

import { loadPyodide } from "./pyodide/pyodide.mjs";

try {
  // Left to find its own folder, Pyodide reads a stack trace, and misreads a path with "(" in it.
  // Bytecode is smaller without the columns that a traceback underlines.
  const pyodide = await loadPyodide({ indexURL: "./pyodide/", env: { PYTHONNODEBUGRANGES: "1" } });
  pyodide.mountNodeFS("/work", process.cwd());
  pyodide.runPython(`
exec(open("/work/precompile.py").read())
main(Path("/work"))
`);
} catch (error) {
  // Left to Node, the report would quote a megabyte-long line of Pyodide's source.
  const lines = String(error.message ?? error).trim().split("\n");
  const place = lines.findLast((line) => line.includes("/site-packages/logreg_"))?.match(/(logreg_.*)", (line \d+)/);
  const cause = lines.findLast((line) => /^\w+(Error|Exception)\b/.test(line)) ?? lines.at(-1);
  console.error(place ? `${cause}, in ${place[1]}, ${place[2]}` : cause);
  process.exit(1);
}
