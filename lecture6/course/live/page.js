// The line above JupyterLite: it runs a lesson, saves as you type, and keeps your work safe.
import { published, Work } from "./work.js";

const here = (name) => new URL(name, import.meta.url).href;
const part = (name) => document.getElementById(`l6-${name}`);
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const WIDGET = "application/vnd.jupyter.widget-view+json";
const MOST_KERNELS = 3; // each takes a few hundred megabytes
let lesson = new URLSearchParams(location.search).get("run") ?? "";
let app, work, spare, starting = "Loading JupyterLab", task = "";

function tell(...sentences) {
  part("news").hidden = !sentences.length;
  part("news-text").textContent = sentences.join(" ");
}

/** Show what is going on. Only one thing at a time changes the folder, and nobody types meanwhile. */
async function doing(what, job) {
  task = what;
  for (const node of [part("actions"), app.shell.node]) node.inert = true;
  try {
    return await job();
  } catch (error) {
    tell(`${what} failed: ${error.message.replace(/\.$/, "")}. Nothing is lost.`);
  } finally {
    task = "";
    for (const node of [part("actions"), app.shell.node]) node.inert = false;
  }
}

// Python

const PlainWorker = Worker;
function newPython() {
  const worker = new PlainWorker(here("worker.js"), { type: "module" });
  worker.addEventListener("message", ({ data }) => {
    starting = data.progress ?? starting;
    if (data.failure) tell(`Python could not start: ${data.failure}. Check your connection, and reload this page.`);
  });
  return worker;
}

window.Worker = function (url, options) {
  if (!/(comlink|coincident)\.worker/.test(url)) return new PlainWorker(url, options);
  const worker = spare ?? newPython();
  spare = null;
  worker.postMessage({ kernel: `${url}` });
  return worker;
};

/** The kernels may be busy for ever, so the folder is looked after by the next one. */
function python(name, ...values) {
  const { port1, port2 } = new MessageChannel();
  (spare ??= newPython()).postMessage({ name, values }, [port2]);
  return new Promise((done, fail) => {
    port1.onmessage = ({ data }) => {
      if (!data.failure) return done(data.result);
      spare?.terminate();
      spare = null;
      fail(new Error(data.failure));
    };
  });
}

/** Python reaches the student's files through JupyterLite's service worker, so that comes first. */
async function connectFiles() {
  const address = here("service-worker.js?enableCache=false");
  const { appVersion } = (await (await fetch(here("jupyter-lite.json"))).json())["jupyter-config-data"];
  // Without this note, JupyterLite unregisters the workers of every course on the same host.
  localStorage.setItem(`${address}-version`, appVersion);
  const { serviceWorker } = navigator;
  const inControl = new Promise((done) => serviceWorker.addEventListener("controllerchange", done));
  const { active } = await serviceWorker.register(address);
  if (serviceWorker.controller?.scriptURL === address) return;
  if (active?.state === "activated") location.reload(); // Shift and reload goes round the worker
  await inControl;
}

// Saving

const unsaved = new Map(); // a document's context, and the timer that will save it
const documents = () => [...app.shell.widgets("main")].filter((widget) => widget.context);
let saving = Promise.resolve();

function save(context) {
  clearTimeout(unsaved.get(context));
  unsaved.delete(context);
  return (saving = saving.catch(() => {}).then(() => context.isDisposed || context.save()));
}

const saveAll = () => Promise.all([saving.catch(() => {}), ...documents().map(({ context }) => context)
  .filter((context) => unsaved.has(context) || context.model.dirty).map(save)]);

async function closeAll() {
  await saveAll();
  documents().forEach((widget) => widget.dispose());
  await app.serviceManager.sessions.shutdownAll();
}

function mendContents(contents) {
  const { get, save } = contents;
  contents.save = (path, model) => {
    if (model?.type === "notebook" && model.content?.cells) {
      // As the server's save hook does: a widget is gone with its kernel, but its picture is not.
      for (const { data, metadata } of model.content.cells.flatMap((cell) => cell.outputs ?? []))
        if (data?.["image/png"] || metadata?.lecture6) delete data[WIDGET];
      model.content.metadata.kernelspec = { display_name: "Python 3", language: "python", name: "python3" };
    }
    return save.call(contents, path, model);
  };
  contents.get = async (path, options) => {
    const model = await get.call(contents, path, options);
    // JupyterLite would download such a file still in base64.
    return model.format === "base64" && model.mimetype === "text/plain" ? { ...model, mimetype: null } : model;
  };
}

// Notebooks

const known = new WeakMap(); // for each document, when it was last looked at
const runs = new WeakMap(); // for each notebook that we are running, the cells done and to do
const kernelOf = (widget) => widget?.sessionContext?.session?.kernel;

/** Do for a new kernel what a laptop's server does. The answer comes once Python has started. */
function greet(notebook) {
  const kernel = kernelOf(notebook), handle = kernel.constructor.prototype._handleMessage;
  // As in server/websocket.py: showing that a frame made the kernel busy costs more than the frame.
  kernel._handleMessage = async (message) =>
    (message.content.execution_state === "busy" && message.parent_header.msg_type === "comm_msg") || handle.call(kernel, message);
  const code = `__import__("os").environ["JPY_SESSION_NAME"] = ${JSON.stringify(notebook.context.path)}`;
  return kernel.requestExecute({ code, silent: true, store_history: false });
}

async function opened(widget) {
  if (!widget?.context) return;
  const { context, sessionContext } = widget, seen = known.has(widget);
  known.set(widget, performance.now());
  if (sessionContext) history.replaceState(null, "", `?run=${encodeURIComponent((lesson = context.path))}`);
  if (seen) return;
  sessionContext?.connectionStatusChanged.connect((_, status) => status === "connected" && greet(widget));
  await context.ready;
  context.model.contentChanged.connect(() => {
    if (!unsaved.has(context)) unsaved.set(context, setTimeout(save, 1000, context));
  });
  const older = documents().filter((other) => other !== widget && kernelOf(other)).sort((a, b) => (known.get(b) ?? Infinity) - (known.get(a) ?? Infinity));
  for (const other of older.slice(MOST_KERNELS - 1).filter((other) => kernelOf(other).status === "idle")) {
    await save(other.context);
    await other.sessionContext.shutdown();
    other.dispose();
  }
}

/** Run All, but a cell at a time, so that each picture stays until its explorer takes its place. */
async function run(notebook) {
  const { context, content, sessionContext } = notebook, state = { done: 0 };
  runs.set(notebook, state);
  try {
    await Promise.all([context.ready, sessionContext.ready]);
    if (!kernelOf(notebook)) await sessionContext.changeKernel({ name: "python" });
    await greet(notebook).done;
    const cells = content.widgets.filter(({ model }) => model.type === "code");
    state.all = cells.length;
    for (const cell of cells) {
      if (runs.get(notebook) !== state) break;
      const reply = cell.isDisposed || (await cell.constructor.execute(cell, sessionContext));
      if (reply?.content?.status === "error" && !cell.model.getMetadata("tags")?.includes("raises-exception")) {
        tell(`Cell ${state.done + 1} stopped with an error, so the cells after it were not run.`);
        break;
      }
      state.done += 1;
    }
  } catch (error) {
    console.warn(error); // the kernel was stopped, or the reader ran that cell again
  } finally {
    if (runs.get(notebook) === state) runs.delete(notebook);
  }
  navigator.storage?.persist?.();
}

/** A browser cannot interrupt Python, so start another. */
async function stop(notebook) {
  runs.delete(notebook);
  if (kernelOf(notebook)?.status !== "busy") return;
  tell("Stopped. What you typed is safe, but Python has forgotten its variables: run the cells again.");
  await notebook.sessionContext.restartKernel();
}

function show() {
  const notebook = app?.shell.currentWidget, state = runs.get(notebook ?? {});
  const busy = !starting && (state?.all || kernelOf(notebook)?.status === "busy" && busySince(true) > 1000);
  if (kernelOf(notebook)?.status !== "busy") busySince(false);
  const running = state?.all ? `Running cell ${state.done + 1} of ${state.all}` : state && "Starting Python";
  const words = task || starting || running || "";
  if (part("status").textContent !== (words && `${words}…`)) part("status").textContent = words && `${words}…`;
  part("progress").hidden = !words;
  if (state?.all && !task) part("progress").value = state.done / state.all;
  else part("progress").removeAttribute("value");
  part("stop").hidden = !busy;
  part("run").hidden = !!(words || busy || !notebook?.sessionContext);
}

let since = 0;
const busySince = (busy) => performance.now() - (since = busy ? since || performance.now() : 0);

/** Two tabs would save over each other, so the older one saves its work and gives way. */
async function beTheOnlyTab() {
  const channel = new BroadcastChannel(here("."));
  const hint = setTimeout(tell, 5000, "This course is open in another tab. Close that tab to carry on here.");
  const asking = setInterval(() => channel.postMessage("give way"), 300);
  const release = await new Promise((held) => navigator.locks.request(here("."), () => new Promise(held)));
  clearTimeout(hint);
  clearInterval(asking);
  tell();
  channel.onmessage = async () => {
    if (task || !work) return; // it will ask again
    channel.onmessage = null;
    app.shell.node.inert = true;
    // If the work cannot be saved it stays open here, and the other tab goes on waiting.
    await closeAll().finally(() => (app.shell.node.inert = false));
    spare?.terminate();
    document.body.classList.add("l6-moved");
    release();
  };
}

async function main() {
  new ResizeObserver(() => {
    document.body.style.setProperty("--l6-bar", `${part("bar").offsetHeight}px`);
    dispatchEvent(new Event("resize"));
  }).observe(part("bar"));
  setInterval(show, 200);
  part("dismiss").onclick = () => tell();
  part("return").onclick = () => location.replace(`?${new URLSearchParams({ run: lesson })}`);
  const course = published();
  course.catch(() => {}); // it is reported where it is needed
  const alone = navigator.locks && beTheOnlyTab();
  const connected = await connectFiles().then(() => true, () => false);
  spare = newPython();

  while (!window.jupyterapp) await sleep(50);
  app = window.jupyterapp;
  app.shell.node.inert = true;
  await Promise.all([app.restored, alone]);
  mendContents(app.serviceManager.contents);
  work = new Work(app.serviceManager.contents, python);
  await doing("Checking for corrections", async () => tell(...(await work.update(await course))));
  if (!connected) tell("Progress and uploads need an https:// address, outside a private window. Use only one tab.");

  app.shell.currentChanged.connect((_, { newValue }) => opened(newValue));
  app.commands.commandExecuted.connect((_, { id }) => /:interrupt/.test(id) && stop(app.shell.currentWidget));
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("beforeunload", (event) => {
    if (documents().some(({ context }) => unsaved.has(context) || context.model.dirty)) event.preventDefault();
    saveAll();
  });
  part("run").onclick = () => run(app.shell.currentWidget);
  part("stop").onclick = () => stop(app.shell.currentWidget);
  part("download").onclick = () => doing("Packing your work", async () => {
    await saveAll().catch(() => {}); // with the storage full, what was saved is still worth having
    const href = URL.createObjectURL(new Blob([await work.zip()], { type: "application/zip" }));
    Object.assign(document.createElement("a"), { href, download: "my-course.zip" }).click();
  });
  part("bring").onclick = () => part("file").click();
  part("file").onchange = ({ target }) => doing("Bringing your work back", async () => {
    const zip = new Uint8Array(await target.files[0].arrayBuffer());
    target.value = "";
    await closeAll();
    tell(...(await work.bringBack(zip, await course)));
    await app.commands.execute("filebrowser:refresh");
    await open(lesson);
  });

  if (innerWidth < 1000) app.shell.collapseLeft();
  await app.commands.execute("filebrowser:refresh");
  const notebook = await open(lesson);
  if (notebook?.sessionContext) run(notebook);
}

async function open(path) {
  if (!path) return;
  if ((await work.names()).includes(path)) return app.commands.execute("docmanager:open", { path });
  tell(`The course has no ${path}. Choose a notebook from the list of files.`);
  app.shell.expandLeft();
}

main();
