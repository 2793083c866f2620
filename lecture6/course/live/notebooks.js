// Open notebooks: saving them as they change, running them, and stopping them.
import { tell } from "./bar.js";

const WIDGET = "application/vnd.jupyter.widget-view+json";
const MOST_KERNELS = 3; // each takes a few hundred megabytes
const unsaved = new Map(); // a document's context, and the timer that will save it
const documents = () => [...jupyterapp.shell.widgets("main")].filter((widget) => widget.context);
let saving = Promise.resolve();

/** One save at a time: a second would take the first's file for someone else's, and offer to revert. */
function save(context) {
  const write = () => context.isDisposed || context.constructor.prototype.save.call(context);
  clearTimeout(unsaved.get(context));
  unsaved.delete(context);
  return (saving = saving.catch(() => {}).then(write));
}

export const changed = () =>
  documents()
    .map(({ context }) => context)
    .filter((c) => unsaved.has(c) || c.model.dirty);
export const saveAll = () => Promise.all([saving.catch(() => {}), ...changed().map(save)]);

export async function closeAll() {
  await saveAll();
  documents().forEach((widget) => widget.dispose());
}

export function mendContents(contents) {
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
    return model.format === "base64" && model.mimetype === "text/plain"
      ? { ...model, mimetype: null }
      : model;
  };
}

const known = new WeakMap(); // for each document, when it was last looked at
export const runs = new WeakMap(); // for each notebook that we are running, the cells done and to do
export const kernelOf = (widget) => widget?.sessionContext?.session?.kernel;

/** Do for a new kernel what a laptop's server does. The answer comes once Python has started. */
function greet(notebook) {
  const kernel = kernelOf(notebook),
    handle = kernel.constructor.prototype._handleMessage;
  // As in server/websocket.py: showing that a frame made the kernel busy costs more than the frame.
  kernel._handleMessage = async (message) =>
    (message.content.execution_state === "busy" && message.parent_header.msg_type === "comm_msg") ||
    handle.call(kernel, message);
  // JupyterLite's imitation of a websocket would hold each request for 4 ms, a sixth of a frame.
  const socket = kernel._ws,
    type = "server::message";
  if (socket?.listeners?.[type]?.length) socket.send = (data) => socket.dispatchEvent({ type }, data);
  const name = `__import__("os").environ["JPY_SESSION_NAME"] = ${JSON.stringify(notebook.context.path)}`;
  const code = `${name}; get_ipython().execution_count -= 1`; // this kernel counts even silent code
  return kernel.requestExecute({ code, silent: true, store_history: false });
}

export async function opened(widget) {
  if (!widget?.context) return;
  const { context, sessionContext } = widget,
    seen = known.has(widget);
  known.set(widget, performance.now());
  if (seen) return;
  context.save = () => save(context); // so that Ctrl+S takes its turn too
  sessionContext?.connectionStatusChanged.connect((_, status) => status === "connected" && greet(widget));
  await context.ready;
  context.model.contentChanged.connect(() => {
    if (!unsaved.has(context)) unsaved.set(context, setTimeout(save, 1000, context));
  });
  const older = documents()
    .filter((other) => other !== widget && kernelOf(other))
    .sort((a, b) => (known.get(b) ?? Infinity) - (known.get(a) ?? Infinity));
  for (const other of older.slice(MOST_KERNELS - 1).filter((other) => kernelOf(other).status === "idle")) {
    await save(other.context);
    other.dispose();
  }
}

/** Run All, but a cell at a time, so that each picture stays until its explorer takes its place. */
export async function run(notebook) {
  const { context, content, sessionContext } = notebook,
    state = { done: 0 };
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
      if (
        reply?.content?.status === "error" &&
        !cell.model.getMetadata("tags")?.includes("raises-exception")
      ) {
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
export async function stop(notebook) {
  runs.delete(notebook);
  if (kernelOf(notebook)?.status !== "busy") return;
  tell("Stopped. What you typed is safe, but Python has forgotten its variables: run the cells again.");
  await notebook.sessionContext.restartKernel();
}
