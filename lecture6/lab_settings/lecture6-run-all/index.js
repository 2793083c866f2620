// Run All Cells selects a notebook's last cell and scrolls to it, which in a lesson is past all
// the answers. JupyterLab has no setting for that, so this extension stays on the cell in view.
// It imports nothing, so it needs no build. Browsers cache it: rename it if you change it.
{
  const READER = ["wheel", "pointerdown", "keydown"]; // once they do any of these, let go

  /** Call `run`, and hold a cell in its place while the outputs above it go and come back. */
  async function inPlace(notebook, run) {
    const view = notebook.outerNode, edge = view.getBoundingClientRect().top + 40;
    const cell = notebook.widgets.find(({ node }) => node.getBoundingClientRect().bottom > edge);
    if (!cell) return run();
    const top = () => cell.node.getBoundingClientRect().top, before = top();
    const holding = new AbortController(), { signal } = holding;
    for (const type of READER) addEventListener(type, () => holding.abort(), { capture: true, signal });

    const running = run();
    notebook.activeCellIndex = notebook.widgets.indexOf(cell);
    // JupyterLab's own scroll has not happened yet, and a later request takes its place.
    notebook.scrollToItem(notebook.activeCellIndex, "start").catch(() => {});
    requestAnimationFrame(function hold() {
      if (signal.aborted) return;
      view.scrollTop += top() - before;
      requestAnimationFrame(hold);
    });
    return running.finally(() => holding.abort());
  }

  const plugin = {
    id: "lecture6-run-all:plugin",
    autoStart: true,
    activate({ commands, shell }) {
      // The signal `commandExecuted` would come too late: by then the outputs are cleared.
      const execute = commands.execute.bind(commands);
      commands.execute = (id, ...rest) => {
        const notebook = shell.currentWidget?.content, run = () => execute(id, ...rest);
        return id === "notebook:run-all-cells" && notebook?.outerNode ? inPlace(notebook, run) : run();
      };
    },
  };

  // This is what JupyterLab expects of a prebuilt extension.
  (window._JUPYTERLAB ??= {})["lecture6-run-all"] = { init() {}, get: async () => () => plugin };
}
