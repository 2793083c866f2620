// A keyboard can scroll a wide table, formula or piece of code only if it can reach it.
function reachWhatScrolls() {
  for (const box of document.querySelectorAll("article :is(div, pre, mjx-container[display])")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}
addEventListener("resize", reachWhatScrolls);
addEventListener("toggle", reachWhatScrolls, true);

// The delimiters are JupyterLab's. The menu would load parts of MathJax that the site leaves out.
window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false, ignoreHtmlClass: "mathjax_ignore|cell" },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(reachWhatScrolls) },
};
