// The browser's half of a card. The kernel judges each answer and writes the HTML, in which it has
// escaped every plain string. This shows it, and keeps the focus where the reader had it.

const PATIENCE = 1500; // ms without a reply before saying so
const RUN_ALL = "choose Run All Cells from the Run menu.";

function render({ model, el }) {
  const parts = Object.fromEntries(["heading", "question", "feedback", "help", "buttons"]
    .map((name) => [name, element("div", { className: `l6-card-${name}` })]));
  parts.feedback.role = "status";
  const above = element("div", { className: "l6-card-above" });
  const waiting = element("div", { className: "l6-card-waiting", role: "status" });
  const root = element("div", { className: "l6-card l6-live", role: "group" },
    above, ...Object.values(parts), waiting);
  const spare = element("div"); // holds the still card once the kernel has gone
  keepKeys(root);
  keepKeys(spare);
  el.append(root, spare);

  let shown = { parts: {} }, timer;
  const keyed = (key) => root.querySelector(`[data-key="${CSS.escape(key)}"]`);

  function show() {
    const view = model.get("view"), fresh = view.problem !== shown.problem;
    const focused = root.contains(document.activeElement) ? document.activeElement : null;
    for (const [name, node] of Object.entries(parts)) {
      if (fresh || view.parts[name] !== shown.parts[name]) node.innerHTML = view.parts[name];
    }
    if (fresh && keyed("box")) keyed("box").value = view.answer;
    above.textContent = view.above;
    root.ariaLabel = `Exercise: ${view.title}`;
    root.style.borderLeftColor = view.colour;
    Object.assign(root.dataset, { verdict: view.verdict, turn: view.turn });
    clearTimeout(timer);
    waiting.textContent = "";
    if (focused && !focused.isConnected) {
      const same = fresh ? null : keyed(focused.dataset.key ?? "");
      const first = (fresh ? parts.question : parts.buttons).querySelector("summary, input, button");
      (same ?? first ?? root.querySelector("input, button, summary"))?.focus({ preventScroll: !fresh });
    }
    shown = view;
  }

  function send(request) {
    clearTimeout(timer);
    try {
      model.send({ ...request, id: Math.random() });
      timer = setTimeout(() => {
        waiting.textContent = `Waiting for the kernel. If no cell is running, ${RUN_ALL}`;
      }, PATIENCE);
    } catch {
      withoutKernel(request);
    }
  }

  function withoutKernel({ answer, action }) {
    if (action === "solution") return;
    if (!shown.still || action === "next") {
      waiting.textContent = `The kernel has restarted. To go on, ${RUN_ALL}`;
      return;
    }
    const options = [...root.querySelectorAll("[data-answer]")].map((node) => node.dataset.answer);
    root.hidden = true;
    spare.innerHTML = shown.still;
    spare.append(element("i", {}, `The kernel has restarted. To record an answer, ${RUN_ALL}`));
    const folded = [...spare.querySelectorAll(".l6-option")];
    const chosen = folded[action === "skip" ? options.length : options.indexOf(answer)];
    for (const option of folded) option.open = option === chosen;
    (chosen ?? folded[0]).querySelector("summary").focus();
  }

  function move(arrow) {
    const line = arrow.closest("li");
    // Moving the neighbour instead leaves the focus on the arrow.
    if (arrow.dataset.move === "up") line.after(line.previousElementSibling ?? "");
    else line.before(line.nextElementSibling ?? "");
    const lines = [...line.parentNode.children];
    waiting.textContent = `Line ${line.dataset.line} is in place ${lines.indexOf(line) + 1} of ${lines.length}.`;
  }

  function edit() {
    if (shown.verdict === "right") send({ action: "edit" });
  }

  root.addEventListener("input", edit);
  root.addEventListener("click", ({ target }) => {
    const pressed = target.closest("button");
    const { answer, action, move: direction } = pressed?.dataset ?? {};
    if (direction) edit();
    if (direction) move(pressed);
    else if (answer) send({ answer });
    else if (action) send({ action });
  });
  root.addEventListener("submit", (event) => {
    event.preventDefault();
    const order = [...root.querySelectorAll("[data-line]")].map((line) => line.dataset.line);
    const ticked = [...root.querySelectorAll(":checked")].map((point) => point.value);
    send({ answer: keyed("box")?.value ?? order.join("") + ticked.join(" ") });
  });
  // Shift + Enter is a habit in a notebook. Here it would run the cell, and lose what was typed.
  root.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.target !== keyed("box") || event.isComposing) return;
    event.preventDefault();
    event.stopPropagation();
    event.target.form.requestSubmit();
  });
  root.addEventListener("toggle", ({ target }) => {
    if (target.open && target.matches(".l6-solution")) send({ action: "solution" });
  }, true);

  // Each time that a deck is started, its votes are asked afresh.
  const deck = new MutationObserver(([{ oldValue }]) => {
    const started = oldValue !== "presenting" && document.body.dataset.jpDeckMode === "presenting";
    if (started && shown.vote) send({ action: "again" });
  });
  deck.observe(document.body, { attributeFilter: ["data-jp-deck-mode"], attributeOldValue: true });

  model.on("change:view", show);
  show();
  return () => {
    clearTimeout(timer);
    deck.disconnect();
    model.off("change:view", show);
  };
}

export default {
  initialize({ model }) { keepListening(model).catch(console.warn); },
  render,
};
