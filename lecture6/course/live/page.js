// Opening the course in JupyterLite, and what the buttons above it do.
import { part, showProgress, tell } from "./bar.js";
import { changed, closeAll, kernelOf, mendContents, opened, run, runs, saveAll, stop } from "./notebooks.js";
import { connectFiles, endSpare, here, python, starting, startSpare } from "./pythons.js";
import { published, Work } from "./work.js";

const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
let lesson = new URLSearchParams(location.search).get("run") ?? "";
let app,
  work,
  task = "",
  lastIdle = 0;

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

function show() {
  const notebook = app?.shell.currentWidget,
    state = runs.get(notebook);
  if (kernelOf(notebook)?.status !== "busy") lastIdle = performance.now();
  const busy = state?.all || performance.now() - lastIdle > 1000;
  const running = state && (state.all ? `Running cell ${state.done + 1} of ${state.all}` : "Starting Python");
  const words = task || starting || running;
  showProgress(words, words === running && state?.all ? state.done / state.all : undefined);
  part("stop").hidden = !busy;
  part("run").hidden = Boolean(words || busy || !notebook?.sessionContext);
}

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
    endSpare();
    document.body.classList.add("l6-moved");
    release();
  };
}

async function main() {
  setInterval(show, 200);
  part("return").onclick = () => location.replace(`?run=${encodeURIComponent(lesson)}`);
  const course = published();
  course.catch(() => {}); // it is reported where it is needed
  const alone = navigator.locks && beTheOnlyTab();
  const connected = await connectFiles().then(
    () => true,
    () => false,
  );
  startSpare();

  while (!window.jupyterapp) await sleep(50);
  app = window.jupyterapp;
  app.shell.node.inert = true;
  await Promise.all([app.restored, alone]);
  mendContents(app.serviceManager.contents);
  work = new Work(app.serviceManager.contents, python);
  await doing("Checking for corrections", async () => tell(...(await work.update(await course))));
  if (!connected)
    tell("Progress and uploads need an https:// address, outside a private window. Use only one tab.");

  app.shell.currentChanged.connect((_, { newValue: widget }) => {
    if (widget?.context && widget.sessionContext)
      history.replaceState(null, "", `?run=${encodeURIComponent((lesson = widget.context.path))}`);
    opened(widget);
  });
  app.commands.commandExecuted.connect((_, { id }) => /:interrupt/.test(id) && stop(app.shell.currentWidget));
  document.addEventListener("visibilitychange", saveAll);
  addEventListener("beforeunload", (event) => {
    if (changed().length) event.preventDefault();
    saveAll();
  });
  part("run").onclick = () => run(app.shell.currentWidget);
  part("stop").onclick = () => stop(app.shell.currentWidget);
  part("download").onclick = () =>
    doing("Packing your work", async () => {
      await saveAll().catch(() => {}); // with the storage full, what was saved is still worth having
      const href = URL.createObjectURL(new Blob([await work.zip()], { type: "application/zip" }));
      Object.assign(document.createElement("a"), { href, download: "my-course.zip" }).click();
    });
  part("bring").onclick = () => part("file").click();
  part("file").onchange = ({ target }) =>
    doing("Bringing your work back", async () => {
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
