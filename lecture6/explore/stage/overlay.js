// What the browser lays over the kernel's picture: tooltips, buttons, and words in other scripts.

const REACH = 2.4; // how near, in ems, the pointer must come to a mark

const placeAt = (node, across, down) =>
  Object.assign(node.style, { left: `${100 * across}%`, top: `${100 * down}%` });

// Returns its node, and show(marks), where a mark is [across, down, text].
function makeTooltips(canvas) {
  const ring = element("div", { className: "l6-ring", hidden: true });
  const tip = element("div", { className: "l6-tooltip", role: "status" });
  // Only Tab reaches this, so that after a drag the arrow keys still turn the slides.
  const node = element("div", {
    className: "l6-marks", hidden: true, tabIndex: 0, role: "application",
    ariaLabel: "Marks in the picture. The arrow keys move from one to the next.",
  }, ring, tip);
  let marks = [], current, pointer, letGo;

  const reach = () => REACH * parseFloat(getComputedStyle(node).fontSize);

  function choose(mark) {
    if (mark === current) return;
    current = mark;
    ring.hidden = !mark;
    tip.textContent = mark?.[2] ?? "";
    if (!mark) return;
    placeAt(ring, ...mark);
    const [x, y] = [mark[0] * node.clientWidth, mark[1] * node.clientHeight];
    const above = y - tip.offsetHeight - ring.offsetHeight * 0.6;
    const left = Math.min(x - tip.offsetWidth / 2, node.clientWidth - tip.offsetWidth);
    Object.assign(tip.style, { left: `${Math.max(left, 0)}px`, top: `${above < 0 ? y + ring.offsetHeight * 0.6 : above}px` });
  }

  function chooseNearest() {
    if (!pointer || !marks.length) return choose(undefined);
    const { left, top, width, height } = canvas.getBoundingClientRect();
    const distance = ([x, y]) => Math.hypot(left + x * width - pointer[0], top + y * height - pointer[1]);
    const nearest = marks.reduce((best, mark) => (distance(mark) < distance(best) ? mark : best));
    choose(distance(nearest) <= reach() ? nearest : undefined);
  }

  for (const kind of ["pointermove", "pointerdown"]) {
    canvas.addEventListener(kind, ({ clientX, clientY, buttons, pointerType }) => {
      // A tooltip would cover what a drag changes, so none shows until the pointer has moved on.
      const taps = kind === "pointerdown" && pointerType === "touch";
      if (buttons && !taps && canvas.className) letGo = [clientX, clientY];
      else if (taps || (letGo && Math.hypot(clientX - letGo[0], clientY - letGo[1]) > reach())) letGo = undefined;
      pointer = letGo ? undefined : [clientX, clientY];
      chooseNearest();
    });
  }
  canvas.addEventListener("pointerleave", ({ pointerType }) => {
    if (pointerType === "touch") return; // a finger has to lift before one can read what it hid
    pointer = undefined;
    chooseNearest();
  });

  const inOrder = (axis) => [...marks].sort((a, b) => a[axis] - b[axis] || a[1 - axis] - b[1 - axis]);
  const MOVES = { ArrowRight: [0, 1], ArrowLeft: [0, -1], ArrowDown: [1, 1], ArrowUp: [1, -1] };
  node.onfocus = () => choose(inOrder(0)[0]);
  node.onblur = () => choose(undefined);
  node.onkeydown = (event) => {
    if (event.key === "Escape") choose(undefined);
    if (!(event.key in MOVES)) return;
    event.preventDefault();
    const [axis, step] = MOVES[event.key], ordered = inOrder(axis);
    choose(ordered.at((ordered.indexOf(current) + step) % ordered.length));
  };

  function show(newer) {
    marks = newer;
    if (marks.length) node.hidden = false;
    chooseNearest();
  }
  return { node, show };
}

// Returns its node, and show(specs). A button is known by its label, so it keeps the focus,
// and the kernel can work out what each of several quick clicks does.
function makeButtons(send) {
  const node = element("div", { className: "l6-buttons" });
  const made = new Map();
  function show(specs) {
    for (const [label, old] of made) {
      if (specs.some((spec) => spec.label === label)) continue;
      if (old === document.activeElement) node.closest(".l6-stage").focus({ preventScroll: true });
      old.remove();
      made.delete(label);
    }
    const lefts = {}; // of the last button in each row, which the next must stay clear of
    for (const { text, label, colour, values, chosen, across, down } of specs.sort((a, b) => a.across - b.across)) {
      if (!made.has(label)) made.set(label, node.appendChild(button(text, () => send({ click: label }))));
      const state = { ariaDisabled: !Object.keys(values).length, ariaCurrent: chosen };
      const one = Object.assign(made.get(label), { textContent: text, ariaLabel: label, title: label }, state);
      lefts[down] = `max(${100 * across}%, ${lefts[down] ?? "-9em"} + 1.75em)`;
      Object.assign(one.style, { left: lefts[down], top: `${100 * down}%`, color: colour });
    }
  }
  return { node, show };
}

// Draws the labels that the kernel left out, since the browser has fonts for more scripts.
function drawLabels(context, labels) {
  for (const { text, x, y, width, angle, size, bold, colour, align } of labels) {
    context.save();
    context.translate(x, y);
    context.rotate((-angle * Math.PI) / 180);
    context.font = `${bold ? "bold " : ""}${size}px "DejaVu Sans", system-ui, sans-serif`;
    [context.fillStyle, context.textAlign] = [colour, align];
    context.fillText(text, width * { left: 0, center: 0.5, right: 1 }[align], 0, width * 1.1);
    context.restore();
  }
}

const drawable = new Map();
// Whether the browser has a font for this character: if not, it draws what it draws for a non-character.
function hasFont(character) {
  const drawn = (text) => {
    const sheet = element("canvas", { width: 16, height: 16 });
    sheet.getContext("2d").fillText(text, 2, 12);
    return sheet.toDataURL();
  };
  if (!drawable.has(character)) drawable.set(character, drawn(character) !== drawn("\u{10FFFF}"));
  return drawable.get(character);
}

// What to say if some letter of `text` would show as a box.
function fontAdvice(text) {
  const letters = new Set(text.match(/[^\P{L}\p{sc=Latin}\p{sc=Greek}\p{sc=Common}]/gu));
  if ([...letters].slice(0, 40).every(hasFont)) return "";
  return "This computer has no font for some of these letters. Install the Noto fonts " +
    "(on Debian or Ubuntu, fonts-noto-core and fonts-noto-cjk), and restart the browser.";
}
