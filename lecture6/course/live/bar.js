// What the line above JupyterLite says. bar.html has its parts.
export const part = (name) => document.getElementById(`l6-${name}`);

export function tell(...sentences) {
  part("news").hidden = !sentences.length;
  part("news-text").textContent = sentences.join(" ");
}

/** Say what is going on, if anything is. `share` is how much is done, if that is known. */
export function showProgress(words, share) {
  const text = words ? `${words}…` : "";
  if (part("status").textContent !== text) part("status").textContent = text;
  part("progress").hidden = !words;
  if (share === undefined) part("progress").removeAttribute("value");
  else part("progress").value = share;
}

new ResizeObserver(() => {
  document.body.style.setProperty("--l6-bar", `${part("bar").offsetHeight}px`);
  dispatchEvent(new Event("resize"));
}).observe(part("bar"));
part("dismiss").onclick = () => tell();
