// What the explorers' and the cards' widgets both need in the page.

function element(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function button(text, onclick) {
  return element("button", { type: "button", onclick }, text);
}

// Keys pressed inside `root` belong to it, except those that save, run a cell or turn a slide.
// JupyterLab leaves a key alone if its target has this mark.
function keepKeys(root) {
  // A click anywhere inside must take the focus, or JupyterLab would read letters as commands.
  [root.tabIndex, root.style.outline] = [-1, "none"];
  root.addEventListener("keydown", ({ key, target, ctrlKey, metaKey, shiftKey }) => {
    const leaves = target === root && /^(Arrow.*| |Escape)$/.test(key);
    if (leaves) root.closest(".jp-Cell")?.focus({ preventScroll: true });
    const theirs =
      leaves || key === "PageDown" || key === "PageUp" ||
      (["ArrowLeft", "ArrowRight"].includes(key) && target.matches("[data-jp-deck-mode] :is(button, summary)")) ||
      (key === "Enter" && (shiftKey || ctrlKey || metaKey)) ||
      (key?.toLowerCase() === "s" && (ctrlKey || metaKey));
    target.toggleAttribute("data-lm-suppress-shortcuts", !theirs);
  }, true);
}

const isLetter = ({ key, ctrlKey, metaKey }) => /^\S$/u.test(key) && !ctrlKey && !metaKey;

// On a slide, a stray letter, such as a clicker's b, must not insert, cut or convert a cell.
if (!window.lecture6GuardsSlides) {
  window.lecture6GuardsSlides = true;
  window.addEventListener("keydown", (event) => {
    const typed = event.target.closest?.("input, textarea, select, .cm-editor, .l6-stage");
    if (isLetter(event) && !typed && event.target.closest?.(".jp-Deck")) event.stopPropagation();
  }, true);
}

// If the page is too busy to load a widget's code within two seconds, as in Run All on a slow
// laptop, anywidget 0.11 drops every later message to it. So give them to ipywidgets directly.
async function keepListening(model) {
  const widget = await model.widget_manager.get_model(model.get("spec").id);
  const plain = Object.getPrototypeOf(Object.getPrototypeOf(widget));
  widget.comm.on_msg(plain._handle_comm_msg.bind(widget));
}
