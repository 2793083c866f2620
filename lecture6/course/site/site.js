// A formula that is cut off may read as a whole and wrong one, so fit it if it stays legible.
function shrinkWideFormulas() {
  for (const box of document.querySelectorAll("mjx-container[display]")) {
    box.firstChild.style.fontSize = "";
    const share = box.clientWidth / box.scrollWidth;
    if (share < 1) box.firstChild.style.fontSize = `${Math.max(60, 97 * share)}%`;
  }
}

// A keyboard can scroll a wide table, formula or piece of code only if it can reach it.
function reachWhatScrolls() {
  for (const box of document.querySelectorAll("article :is(div, pre, mjx-container[display])")) {
    if (box.scrollWidth > box.clientWidth) box.tabIndex = 0;
  }
}

function fit() {
  shrinkWideFormulas();
  reachWhatScrolls();
}
addEventListener("resize", fit);
addEventListener("toggle", fit, true);

// The delimiters are JupyterLab's. The menu would load parts of MathJax that the site leaves out.
window.MathJax = {
  tex: { inlineMath: [["$", "$"], ["\\(", "\\)"]] },
  options: { enableMenu: false, ignoreHtmlClass: "mathjax_ignore|cell" },
  startup: { pageReady: () => MathJax.startup.defaultPageReady().then(fit) },
};
