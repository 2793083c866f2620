// The student's folder, which JupyterLite keeps in IndexedDB under the name of the site's path.
// Here a folder is a Map from names to bytes. What to do with them is decided in Python.
const ABOUT = ".lecture6-browser.json";
const VERSION = 1;
const encode = (value) => new TextEncoder().encode(value);
const parse = (bytes) => JSON.parse(new TextDecoder().decode(bytes));

/** The course as it is published now, in the form that `_bundle` gave it. */
export async function published() {
  const reply = await fetch(new URL("course.bin", import.meta.url), { cache: "no-cache" });
  if (!reply.ok) throw new Error(`the course could not be fetched (${reply.status})`);
  const unpacked = new Response(reply.body.pipeThrough(new DecompressionStream("gzip")));
  const bytes = new Uint8Array(await unpacked.arrayBuffer());
  let place = bytes.indexOf(10) + 1;
  const { edition, sizes } = parse(bytes.subarray(0, place));
  return {
    edition,
    files: new Map(sizes.map(([name, size]) => [name, bytes.slice(place, (place += size))])),
  };
}

export class Work {
  /** `python(name, ...values)` calls a function of server/browser_folder.py. */
  constructor(contents, python) {
    Object.assign(this, { contents, python });
  }

  async names(folder = "") {
    const { content } = await this.contents.get(folder, { content: true });
    const inside = content.map((item) => (item.type === "directory" ? this.names(item.path) : item.path));
    return (await Promise.all(inside)).flat();
  }

  async read(name) {
    const { format, content } = await this.contents.get(name, { content: true });
    if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    return encode(format === "json" ? JSON.stringify(content, null, 1) : content);
  }

  async all() {
    const names = (await this.names()).filter((name) => name !== ABOUT);
    return new Map(await Promise.all(names.map(async (name) => [name, await this.read(name)])));
  }

  async write(name, bytes) {
    for (const { index } of name.matchAll("/")) {
      const folder = name.slice(0, index);
      await this.contents
        .get(folder)
        .catch(() => this.contents.save(folder, { type: "directory", format: "json" }));
    }
    try {
      if (name.endsWith(".ipynb"))
        return await this.contents.save(name, { format: "json", content: parse(bytes) });
    } catch (error) {
      if (!(error instanceof SyntaxError)) throw error; // a damaged notebook is kept as it is
    }
    const letters = Array.from(bytes, (byte) => String.fromCharCode(byte));
    await this.contents.save(name, { format: "base64", content: btoa(letters.join("")) });
  }

  /** Nothing is removed until all is written, so a reload half way loses nothing. */
  async change([written, removed, news]) {
    for (const [name, bytes] of written) await this.write(name, bytes);
    for (const name of removed) await this.contents.delete(name);
    return news;
  }

  /** Bring the folder up to date with the course, and return what to tell the student. */
  async update({ edition, files }) {
    const names = new Set(await this.names());
    const about = names.has(ABOUT) ? parse(await this.read(ABOUT)) : {};
    if (about.version > VERSION) throw new Error("your work was saved by a newer version of this site");
    if (about.edition === edition && [...files.keys()].every((name) => names.has(name))) return [];
    const news = await this.change(
      names.size ? await this.python("correct", await this.all(), files) : [files, [], []],
    );
    await this.write(ABOUT, encode(JSON.stringify({ version: VERSION, edition })));
    return news;
  }

  async zip() {
    return (await this.python("pack", await this.all(), new URL("../course.zip", import.meta.url).href))[0];
  }

  async bringBack(zip, { files }) {
    return this.change(await this.python("bring_back", await this.all(), files, zip));
  }
}
