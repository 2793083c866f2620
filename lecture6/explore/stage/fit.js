// Sizing an explorer: as wide as its place allows, so long as all of it stays on the screen.

const NARROW = 620; // px, below which the panel goes under the picture
const SMALLEST = 800; // px; an explorer does not shrink further to fit the window's height
const TOOLBARS = 150; // px of the window's height that a notebook does not get
const LEAST = 0.7; // how far a picture may then shrink against the words, to fit a slide
const MARGIN = 28; // px above and below a slide; once the window is resized, JupyterLab cuts that much off

const slideOf = (node) => node.closest(".jp-Deck .jp-deck-mod-onscreen")?.parentNode;

// The height that the explorer may take: on a slide, whatever the other cells leave.
function roomFor(root) {
  const cells = slideOf(root)?.querySelectorAll(".jp-deck-mod-onscreen");
  // A frame, as on Colab, is as high as its content, so there the screen is the limit.
  if (!cells) return (window === window.top ? innerHeight : screen.availHeight - TOOLBARS) - TOOLBARS;
  const used = [...cells].reduce((sum, cell) => sum + cell.getBoundingClientRect().height, 0);
  return innerHeight - (used - root.getBoundingClientRect().height) - 2 * MARGIN;
}

// The width that it may take: on a slide, only as far as the deck's arrows.
function widthFor(place) {
  const arrows = slideOf(place) && document.querySelector(".jp-Deck-Remote")?.getBoundingClientRect();
  const covered = arrows?.width ? Math.max(0, Math.ceil(place.getBoundingClientRect().right - arrows.left)) : 0;
  place.style.paddingRight = `${covered}px`;
  return Math.max(0, place.clientWidth - covered);
}

function fit(root, canvas, panel, available) {
  const narrow = root.classList.toggle("l6-narrow", available < NARROW);
  root.classList.remove("l6-low");
  panel.style.minHeight = "";
  let width = available;
  for (let attempt = 0; attempt < 6; attempt++) {
    root.style.width = `${width}px`;
    root.style.setProperty("--l6-type", `${Math.max(14, width / 64)}px`);
    const share = roomFor(root) / (root.offsetHeight + Math.min(overflow(panel), 0.3 * panel.clientHeight));
    if (share >= 1 || width <= SMALLEST) break;
    width = Math.max(SMALLEST, Math.floor(width * share * 0.99));
  }
  if (slideOf(root) && !narrow && root.offsetHeight + overflow(panel) > roomFor(root)) {
    // A slide cannot scroll. So the words spread over its width, and the picture takes what is left.
    const least = LEAST * canvas.clientWidth, shape = canvas.clientWidth / canvas.clientHeight;
    root.style.width = `${available}px`;
    root.style.setProperty("--l6-shown", `${canvas.clientWidth}px`);
    root.classList.add("l6-low");
    for (let attempt = 0; attempt < 4 && root.offsetHeight > roomFor(root); attempt++) {
      const shown = canvas.clientWidth - shape * (root.offsetHeight - roomFor(root) + 1);
      root.style.setProperty("--l6-shown", `${Math.max(least, Math.floor(shown))}px`);
    }
  }
  fitPanel(panel);
  growPanel(root, panel);
}

// A table of numbers cannot wrap, so if it is too wide for the panel, its type gets smaller.
function fitPanel(panel) {
  panel.style.fontSize = "";
  for (let size = 95; size >= 65 && panel.scrollWidth > panel.clientWidth; size -= 5) {
    panel.style.fontSize = `${size}%`;
  }
}

const overflow = (panel) => panel.scrollHeight - panel.clientHeight;

// A panel scrolls only once the window is full. It never shrinks back, or Play would jump about.
function growPanel(root, panel) {
  const more = overflow(panel) && Math.min(overflow(panel) + 1, roomFor(root) - root.offsetHeight);
  if (more > 0) panel.style.minHeight = `${panel.clientHeight + more}px`;
}
