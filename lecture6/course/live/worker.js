// A Python of our own. It starts while JupyterLab is still loading, does what the page asks of the
// student's folder, and then becomes JupyterLite's kernel, which finds it through `loadPyodide`.
const here = (name) => new URL(name, import.meta.url).href;
const say = (progress) => postMessage({ progress });
// Once the kernel's IPython has taken over tracebacks, a Python error has a type and no message.
const reason = (error) => `${error.message || error.type || error}`.trim().split("\n").at(-1);

// Python compiles each module of its zipped library twice: to learn its name, and to run it.
const COMPILE_ONCE = `import functools, zipimport
if hasattr(zipimport, "_compile_source"):
    zipimport._compile_source = functools.lru_cache(1)(zipimport._compile_source)`;
const fsInit = (files, { sitePackages }) => files.writeFile(`${sitePackages}/sitecustomize.py`, COMPILE_ONCE);

async function get(name) {
  const reply = await fetch(here(name), { cache: "no-cache" });
  if (!reply.ok) throw new Error(`${name} could not be fetched (${reply.status})`);
  return reply;
}

async function start() {
  const code = get("python.zip").then((reply) => reply.arrayBuffer());
  const { pyodide, packages } = await (await get("python.json")).json();
  say("Fetching Python");
  const { loadPyodide } = await import(here(`${pyodide}pyodide.mjs`));
  const lock = await (await get(`${pyodide}pyodide-lock.json`)).json();
  // matplotlib asks for two large packages that drawing does not use. They come if they are imported.
  const putOff = {};
  for (const module of ["fontTools", "pytz"]) {
    const { matplotlib, [module.toLowerCase()]: about } = lock.packages;
    if (!about?.file_name.endsWith("-none-any.whl")) continue;
    matplotlib.depends = matplotlib.depends.filter((name) => name !== module.toLowerCase());
    putOff[module] = here(pyodide + about.file_name);
  }
  const indexURL = here(pyodide);
  const options = { indexURL, packageBaseUrl: indexURL, lockFileContents: lock, packages, fsInit };
  const python = await loadPyodide(options);
  say("Starting Python");
  const extractDir = python.runPython("import site; site.getsitepackages()[0]");
  python.unpackArchive(await code, "zip", { extractDir });
  const source = python.FS.readFile(`${extractDir}/lecture6/server/browser_start.py`, { encoding: "utf8" });
  python.runPython(`${source}\nstart()`, { globals: python.toPy({}) });
  say("Loading NumPy and matplotlib");
  python.pyimport("lecture6.server.browser_kernel").prepare(here("."), python.toPy(putOff));
  return python;
}

const started = start();
started.then(
  () => say(""),
  (error) => postMessage({ failure: reason(error) }),
);
export const loadPyodide = () => started;

const early = [];
let kernel;
self.onmessage = async ({ data, ports }) => {
  if (kernel) return early.push(data);
  if (data.kernel) {
    kernel = await (kernel = import(data.kernel));
    self.onmessage = null;
    return early.forEach((data) => dispatchEvent(new MessageEvent("message", { data })));
  }
  try {
    const python = await started;
    const values = data.values.map((value) => python.toPy(value));
    const result = python.pyimport("lecture6.server.browser_folder").call(data.name, ...values);
    ports[0].postMessage({ result: result.toJs({ dict_converter: (pairs) => new Map(pairs) }) });
  } catch (error) {
    const python = await started.catch(() => null);
    const said = error.type && python?.runPython("import sys; str(sys.last_exc)");
    ports[0].postMessage({ failure: said || reason(error) });
  }
};
