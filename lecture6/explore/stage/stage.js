// The browser's half of the conversation with widget.py. At most one request is ever on its way:
// inputs that arrive meanwhile are merged, newest wins, so a fast drag never builds a queue.

const REST = 250; // ms without input before asking for a sharp frame
const SLOW = 400; // ms without an answer before saying that the kernel is working
const LOST = 4000; // ms without an answer before suggesting that it may be gone
const RUN_ALL = "choose Run All Cells from the Run menu"; // the cell alone would lack its imports

function download(name, content, parent) {
  const link = element("a", { href: URL.createObjectURL(new Blob([content])), download: name, hidden: true });
  parent.append(link); // VS Code sees the click only if the link is in the page
  link.click();
  link.remove();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}

function render({ model, el }) {
  const spec = model.get("spec");
  const me = Math.random().toString(36).slice(2); // one model can have several views
  let inputs = [], asked = [], buffers = [], waiting = false, sharp = false;
  let playing = false, finished = spec.first.finished, visible = false, lastStep = 0;
  let frames = 0, serial = 0, shownWidth = 0, nextTimer, clock, since, widget;
  model.widget_manager?.get_model(spec.id).then((found) => { widget = found; }, console.warn);

  const view = makeView(spec, send, {
    onPlay() {
      setPlaying(!playing);
      if (playing && finished) send({ train: "reset" });
      else pump();
    },
    onTrain(what) {
      setPlaying(false);
      send({ train: what });
    },
    onShare: () => setPlaying(false), // or the code would change while it is being copied
  });
  const { root, canvas, panel, busy } = view;
  // The explorer's width follows from its place, so it must not prop that place open.
  const place = div("l6-place", root);
  el.append(place);

  // Asking for frames.
  function send(input, buffer) {
    const last = inputs.at(-1);
    if (input.set) inputs = inputs.filter((old) => old.set !== input.set);
    else if (input.pointer === "move" && last?.pointer === "move") inputs.pop();
    else if (input.upload) [inputs, buffers] = [inputs.filter((old) => !old.upload), buffer ? [buffer] : []];
    inputs.push(input);
    if (waiting) startClock();
    pump();
  }

  function pump() {
    clearTimeout(nextTimer);
    if (waiting) return;
    const trains = playing && visible && !document.hidden; // nothing trains unseen
    const due = lastStep + 1000 / spec.pace - performance.now();
    if (trains && due <= 0) {
      lastStep = performance.now();
      inputs.push({ train: "step" });
    }
    if (inputs.length) request(0);
    else if (trains) nextTimer = setTimeout(pump, due);
    else if (!sharp && visible) {
      nextTimer = setTimeout(() => request(Math.round(canvas.clientWidth * devicePixelRatio)), REST);
    }
  }

  function request(pixels) {
    waiting = sharp = true;
    if (inputs.length) startClock();
    root.closest(".jp-Cell")?.parentNode.classList.toggle("l6-moving", !pixels);
    const look = { sharp: pixels, shown: shownWidth, large: isLarge(), narrow: root.classList.contains("l6-narrow") };
    try {
      // The server knows a request for a frame by its first key: see server/websocket.py.
      model.send({ lecture6_frame: 1, id: me, inputs, ...look }, undefined, buffers);
    } catch {
      giveUp();
    }
    [asked, inputs, buffers] = [inputs, [], []];
  }

  function setPlaying(on) {
    if (on !== playing) view.play.textContent = on ? "Pause" : "Play";
    playing = on;
  }

  // Waiting for them.
  const say = (text) => { if (busy.textContent !== text) busy.textContent = text; };

  function startClock() {
    since ??= performance.now();
    clock ??= setInterval(() => {
      if (widget && (!widget.comm || widget.comm_live === false)) giveUp();
      else if (performance.now() - since > LOST) say(`Waiting for the kernel. If no cell is running, ${RUN_ALL}.`);
      else if (since < Infinity) say("Working…");
    }, SLOW);
  }

  function stopClock() {
    clearInterval(clock);
    clock = since = undefined;
  }

  function giveUp() {
    stopClock();
    setPlaying(false);
    waiting = false;
    inputs = [];
    say(`This explorer has lost its kernel. To use it, ${RUN_ALL}.`);
  }

  // Showing them.
  let painting = view.paint(model.get("poster")).catch(console.error);
  function receive(frame, [picture, file] = []) {
    if (frame.serial <= serial) return; // on Colab every message arrives twice
    serial = frame.serial;
    if (frame.progress) {
      if (clock) since = Infinity; // the kernel is alive, and says for itself what it is doing
      say(frame.progress);
      return;
    }
    // Once the last frame shows, ask for the next, so that the kernel draws while we decode.
    painting = painting.then(async () => {
      ({ sharp, finished } = frame);
      if (frame.answers === me) {
        [waiting, asked] = [false, []];
        stopClock();
      }
      say("");
      const restarts = [...asked, ...inputs].some(({ train }) => train === "reset");
      if ((finished && !restarts) || frame.error) setPlaying(false);
      if (stale) sharp = stale = false;
      const rests = sharp;
      pump();
      await view.paint(picture, frame.labels).catch(console.error);
      view.write(frame, [...asked, ...inputs].map((input) => input.set));
      if (rests) growPanel(root, panel);
      Object.assign(root.dataset, { frames: ++frames, sharp: rests });
      if (frame.download && frame.answers === me) download(frame.download, file, el);
    }).catch(console.error);
  }
  model.on("msg:custom", receive);
  view.write(spec.first);
  setPlaying(Boolean(spec.pace && spec.autoplay && !finished));

  // Following the page.
  let stale = false; // whether the frame on its way was asked for at another size
  let fitted, height; // the conditions for which the explorer was last sized, and the result
  function refit() {
    const available = widthFor(place), room = roomFor(root);
    const opened = slideOf(root) && root.querySelector("[aria-expanded=true]")?.textContent;
    const conditions = [available, Math.round(room), isLarge(), opened].join();
    const outgrown = slideOf(root) && root.offsetHeight > Math.max(height, room + 1);
    if (!available) fitted = undefined; // it is hidden, as in another tab
    if (!available || (conditions === fitted && !outgrown)) return;
    fitted = conditions;
    view.large.ariaPressed = root.classList.toggle("l6-large", isLarge());
    fit(root, canvas, panel, available);
    [shownWidth, height] = [canvas.clientWidth, root.offsetHeight];
    [sharp, stale, root.dataset.sharp] = [false, waiting, false];
    pump();
  }
  const onScreen = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    refit();
    pump();
  });
  const resized = new ResizeObserver(() => requestAnimationFrame(refit));
  onScreen.observe(canvas);
  resized.observe(place);
  const listening = new AbortController(), { signal } = listening;
  for (const event of [LARGE, "resize"]) window.addEventListener(event, refit, { signal });
  document.addEventListener("visibilitychange", pump, { signal });

  return () => {
    [playing, visible, waiting] = [false, false, true];
    clearTimeout(nextTimer);
    stopClock();
    onScreen.disconnect();
    resized.disconnect();
    listening.abort();
    model.off("msg:custom", receive);
  };
}

export default {
  initialize({ model }) { keepListening(model).catch(console.warn); },
  render,
};
