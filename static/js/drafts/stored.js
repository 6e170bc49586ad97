// A Map that writes through to the browser's storage, apart for each seat.

const { me, watching } = document.body.dataset;
// The GM's look through a player's eyes must not touch that player's drafts.
const owner = watching === undefined ? me : "watched";

export class StoredMap extends Map {
  #storage;
  #prefix;

  constructor(storage, name, lifetime) {
    super();
    this.#storage = storage;
    this.#prefix = `seat/${owner}/${name}/`;
    for (const item of Object.keys(storage)) this.reread(item);
    for (const [key, { at }] of this) if (Date.now() - at > lifetime) this.delete(key);
  }

  // Says whether that item of the storage is one of this map's.
  reread(item) {
    if (!item?.startsWith(this.#prefix)) return false;
    const [key, text] = [item.slice(this.#prefix.length), this.#storage.getItem(item)];
    if (text) super.set(key, JSON.parse(text));
    else super.delete(key);
    return true;
  }

  set(key, fields) {
    const record = { at: Date.now(), ...fields };
    try {
      this.#storage.setItem(this.#prefix + key, JSON.stringify(record));
    } catch {
      // The storage is full. The record lasts as long as the page, and an older one must not come back.
      this.#storage.removeItem(this.#prefix + key);
    }
    return super.set(key, record);
  }

  delete(key) {
    this.#storage.removeItem(this.#prefix + key);
    return super.delete(key);
  }
}
