// Run All Cells selects a notebook's last cell and scrolls to it, which in a lesson is past all
// the answers. JupyterLab has no setting for that, so this extension stays on the cell in view.
// It imports nothing, so it needs no build. Browsers cache it: rename it if you change it.
{
  function stay(notebook) {
    const { top } = notebook.node.getBoundingClientRect();
    const inView = notebook.widgets.findIndex(({ node }) => node.getBoundingClientRect().bottom > top + 40);
    if (inView < 0) return;
    notebook.activeCellIndex = inView;
    // JupyterLab's own scroll has not happened yet, and a later request takes its place.
    notebook.scrollToItem(inView, "start").catch(() => {});
  }

  const plugin = {
    id: "lecture6-run-all:plugin",
    autoStart: true,
    activate({ commands, shell }) {
      commands.commandExecuted.connect((_, { id }) => {
        const notebook = shell.currentWidget?.content;
        if (id === "notebook:run-all-cells" && notebook?.scrollToItem) stay(notebook);
      });
    },
  };

  // This is what JupyterLab expects of a prebuilt extension.
  (window._JUPYTERLAB ??= {})["lecture6-run-all"] = { init() {}, get: async () => () => plugin };
}
