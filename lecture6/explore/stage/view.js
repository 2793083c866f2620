// What is on the page. It shows frames, and hands each input to `send`; stage.js does the rest.

const LARGE = "lecture6-large-type"; // one choice, kept by the browser for every notebook
const FINGER = 24; // px from a handle, within which a finger takes hold of it

const isLarge = () => {
  try { return localStorage.getItem(LARGE) === "on"; } catch { return false; }
};

const div = (className, ...children) => element("div", { className }, ...children);

// A button that shows and hides `node`. A slide has room for only one such to be open.
function discloser(text, node) {
  const made = button(text, () => {
    if (node.hidden && slideOf(made)) made.closest(".l6-stage").querySelector("[aria-expanded=true]")?.click();
    made.ariaExpanded = !(node.hidden = !node.hidden);
  });
  [node.hidden, made.ariaExpanded] = [true, false];
  return made;
}

function makeView(spec, send, { onPlay, onTrain, onShare }) {
  const [width, height] = spec.size;
  const canvas = element("canvas", { width, height, role: "img" });
  const formula = div("l6-formula");
  const panel = element("div", { className: "l6-panel", tabIndex: 0, role: "group", ariaLabel: "Details" });
  const [note, busy, spoken] = ["note", "busy", "spoken"].map(
    (name) => element("div", { className: `l6-${name}`, role: "status" }));
  const tooltips = makeTooltips(canvas), buttons = makeButtons(send);

  const code = element("textarea", { readOnly: true, rows: 3, ariaLabel: "Code that reopens this explorer" });
  code.onfocus = () => { onShare(); code.select(); };
  const sharing = div("l6-share", code,
    button("Save PNG", () => send({ save: "png" })), button("Save SVG", () => send({ save: "svg" })));
  const share = discloser("Share", sharing);
  let latest; // the last frame's code
  const showCode = () => { // only while it is open, since it makes every editor check its selection
    if (sharing.hidden || code.value === latest) return;
    code.value = latest;
    if (code === document.activeElement) code.select();
  };
  share.addEventListener("click", () => { if (!sharing.hidden) onShare(); showCode(); });
  const large = button("Large type", () => {
    localStorage.setItem(LARGE, isLarge() ? "off" : "on");
    window.dispatchEvent(new Event(LARGE));
  });

  const controls = spec.controls.filter((c) => !c.hidden)
    .map((c) => makeControl(c, (value) => send({ set: c.name, value })));
  const place = (c) => (c.folded ? "folded" : c.training && spec.pace ? "training" : "top");
  const placed = (where) => controls.filter((c) => place(c.spec) === where).map((c) => c.node);
  const actions = (where) => spec.actions.filter((a) => (a.folded ? "folded" : a.kind) === where).map((a) => makeAction(a, send));
  const folded = div("l6-controls l6-folded", ...placed("folded"), ...actions("folded"));
  const more = Object.assign(discloser("More settings", folded), { hidden: !folded.children.length });

  const play = Object.assign(button("Play", onPlay), { className: "l6-play" });
  const steps = element("span", { className: "l6-steps" });
  const player = spec.pace
    ? [div("l6-player", play, button("Step", () => onTrain("step")), button("Reset", () => onTrain("reset")), steps)]
    : [];
  // Play stands with the controls for training if there are any, and otherwise under the picture.
  const training = placed("training").length ? [div("l6-controls l6-training", ...player, ...placed("training"))] : [];

  const root = element("div", { className: "l6-stage", role: "group", ariaLabel: `Explorer: ${spec.name.replaceAll("_", " ")}` },
    div("l6-controls", ...actions("upload"), ...training, ...placed("top"), more),
    folded,
    div(`l6-scene ${width < 800 ? "l6-beside" : ""}`,
      div("l6-picture", canvas, buttons.node, tooltips.node, busy), formula, panel),
    div("l6-bar", ...(training.length ? [] : player), ...actions("button"), note, large, share),
    sharing, spoken);
  root.style.setProperty("--l6-picture", `${width / 8}%`);
  canvas.style.setProperty("--l6-shape", `${width} / ${height}`);
  keepKeys(root);
  const box = controls.find((c) => c.spec.anywhere)?.node.querySelector("input");
  root.onkeydown = (event) => {
    if (!box || event.target.matches("input, select, textarea") || !isLetter(event)) return;
    box.value += event.key;
    box.dispatchEvent(new Event("input"));
  };
  let handles = [];

  async function paint(content, labels = []) {
    if (!content?.byteLength) return;
    const bitmap = await createImageBitmap(new Blob([content]));
    if (canvas.width !== bitmap.width || canvas.height !== bitmap.height) {
      [canvas.width, canvas.height] = [bitmap.width, bitmap.height];
    }
    const context = canvas.getContext("2d", { alpha: false });
    context.drawImage(bitmap, 0, 0);
    bitmap.close();
    drawLabels(context, labels);
  }

  // Writing to the page makes the browser lay it out again, so only what has changed is written.
  const shown = new Map();
  function changed(key, value) {
    return shown.get(key) !== value && shown.set(key, value);
  }
  function put(node, property, value) {
    if (changed(node, value)) node[property] = value;
  }

  // `newer` names the controls that have moved since this frame was asked for.
  function write(frame, newer = []) {
    const labels = (frame.labels ?? []).map(({ text }) => text);
    const advice = fontAdvice(labels.join() + frame.formula + frame.panel + frame.note);
    // The kernel has escaped every plain string in these two.
    put(formula, "innerHTML", frame.formula);
    const panelChanges = shown.get(panel) !== frame.panel;
    put(panel, "innerHTML", frame.panel);
    put(note, "textContent", frame.error || `${frame.note} ${advice}`.trim());
    put(canvas, "ariaLabel", frame.description);
    latest = frame.code;
    showCode();
    handles = frame.handles ?? handles;
    put(steps, "textContent", `step ${frame.values.steps}${frame.finished ? ", finished" : ""}`);
    note.classList.toggle("l6-error", Boolean(frame.error));
    if (changed("size", String(frame.size))) canvas.style.setProperty("--l6-drawn", frame.size.join(" / "));
    if (changed("buttons", JSON.stringify(frame.buttons))) buttons.show(frame.buttons);
    tooltips.show(frame.tooltips ?? []);
    // A screen reader hears where things came to rest, not every frame on the way.
    if (frame.sharp && root.contains(document.activeElement)) put(spoken, "textContent", frame.description);
    for (const { spec: { name, when }, show, enable } of controls) {
      if (!newer.includes(name)) show(frame.values[name]);
      enable(Object.entries(when).every(([other, at]) => at.includes(frame.values[other])));
    }
    if (panelChanges) fitPanel(panel);
  }

  if (spec.draggable) followDrags(canvas, send, () => handles);
  return { root, canvas, panel, busy, play, large, paint, write };
}

// Dragging, by mouse, pen or finger. A finger may mean to scroll the page, so unless it lands
// on a handle, nothing is sent until it lifts or sets off sideways.
function followDrags(canvas, send, handles) {
  canvas.className = "l6-draggable";
  let held = null, undecided = null;
  const point = (pointer, event) => {
    const box = canvas.getBoundingClientRect();
    send({ pointer, across: (event.clientX - box.left) / box.width, down: (event.clientY - box.top) / box.height });
  };
  const onHandle = ({ clientX, clientY }) => {
    const { left, top, width, height } = canvas.getBoundingClientRect();
    return handles().some(([x, y]) => Math.hypot(left + x * width - clientX, top + y * height - clientY) < FINGER);
  };
  const begin = () => {
    if (undecided) point("down", undecided);
    undecided = null;
  };
  canvas.addEventListener("touchmove", (event) => { if (held !== null && !undecided) event.preventDefault(); }, { passive: false });
  canvas.onpointerdown = (event) => {
    if (event.button !== 0 || held !== null) return;
    [held, undecided] = [event.pointerId, event];
    if (event.isTrusted) canvas.setPointerCapture(held);
    if (!["touch", "pen"].includes(event.pointerType) || onHandle(event)) begin();
  };
  canvas.onpointermove = (event) => {
    if (event.pointerId !== held) return;
    const far = (axis) => Math.abs(event[axis] - undecided[axis]);
    if (undecided && far("clientX") > Math.max(8, far("clientY"))) begin();
    if (!undecided) point("move", event);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => {
    if (event.pointerId !== held) return;
    held = null;
    if (event.type === "pointercancel") return; // the page has taken it, to scroll or zoom
    begin();
    point("up", event);
  };
}
