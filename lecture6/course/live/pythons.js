// Starting Pythons. The spare one, in worker.js, becomes the next kernel that JupyterLite asks for.
import { tell } from "./bar.js";

export const here = (name) => new URL(name, import.meta.url).href;
export let starting = "Loading JupyterLab";
let spare;

const PlainWorker = Worker;
function newPython() {
  const worker = new PlainWorker(here("worker.js"), { type: "module" });
  worker.addEventListener("message", ({ data }) => {
    starting = data.progress ?? starting;
    if (!data.failure) return;
    starting = "";
    tell(`Python could not start: ${data.failure}. Check your connection, and reload this page.`);
  });
  return worker;
}

window.Worker = function (url, options) {
  if (!/(comlink|coincident)\.worker/.test(url)) return new PlainWorker(url, options);
  const worker = startSpare();
  spare = null;
  worker.postMessage({ kernel: `${url}` });
  return worker;
};

/** The kernels may be busy for ever, so the folder is looked after by the next one. */
export function python(name, ...values) {
  const { port1, port2 } = new MessageChannel();
  startSpare().postMessage({ name, values }, [port2]);
  return new Promise((done, fail) => {
    port1.onmessage = ({ data }) => {
      if (!data.failure) return done(data.result);
      endSpare();
      fail(new Error(data.failure));
    };
  });
}

/** Python reaches the student's files through JupyterLite's service worker, so that comes first. */
export async function connectFiles() {
  const address = here("service-worker.js?enableCache=false");
  const { appVersion } = (await (await fetch(here("jupyter-lite.json"))).json())["jupyter-config-data"];
  // Without this note, JupyterLite unregisters the workers of every course on the same host.
  localStorage.setItem(`${address}-version`, appVersion);
  const { serviceWorker } = navigator;
  const inControl = new Promise((done) => serviceWorker.addEventListener("controllerchange", done));
  const { active } = await serviceWorker.register(address);
  if (serviceWorker.controller?.scriptURL === address) return;
  if (active?.state === "activated") location.reload(); // Shift and reload goes round the worker
  await inControl;
}

export const startSpare = () => (spare ??= newPython());
export function endSpare() {
  spare?.terminate();
  spare = null;
}
