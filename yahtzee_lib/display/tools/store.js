// What a reader's browser remembers. docs/formats.md describes each record.
//
// Storage may be blocked, full, damaged or written by a later edition. The record then lasts as
// long as the page, and what was stored is never destroyed.
const FORMAT = 1;
const key = (name) => `roll-draw-decide:${name}`;
const unsaved = new Map();

function attempt(action) {
  try {
    return action();
  } catch {
    return null;
  }
}

const parsed = (name) => attempt(() => JSON.parse(localStorage.getItem(key(name))));

// The record, or null if there is none that passes `isSound`. One that fails is set aside.
function read(name, isSound) {
  const record = unsaved.get(name) ?? parsed(name);
  if (record?.format === FORMAT && attempt(() => isSound(record))) return record;
  if (record?.format > FORMAT) return null;
  attempt(() => {
    const text = localStorage.getItem(key(name));
    if (text !== null) localStorage.setItem(key(`${name}:damaged`), text);
  });
  return null;
}

const isTable = (value) => value?.constructor === Object;

// Whether `table` is an object, and each [key, value] in it passes `isEntry`.
const allPass = (table, isEntry) => isTable(table) && Object.entries(table).every(isEntry);

// A record whose `field` is such a table, which comes as a Map. One damaged entry does not cost
// the others: the first reading sets the record aside, and the second takes what is sound.
function salvage(name, field, isEntry) {
  const record = read(name, (found) => allPass(found[field], isEntry)) ?? read(name, (found) => isTable(found[field]));
  return { ...record, [field]: new Map(Object.entries(record?.[field] ?? {}).filter(isEntry)) };
}

function write(name, fields) {
  const record = { ...fields, format: FORMAT };
  unsaved.set(name, record);
  if (parsed(name)?.format > FORMAT) return;
  attempt(() => {
    const text = JSON.stringify(record);
    localStorage.setItem(key(name), text);
    if (localStorage.getItem(key(name)) === text) unsaved.delete(name);
  });
}

function remove(name) {
  unsaved.delete(name);
  attempt(() => [name, `${name}:damaged`].forEach((part) => localStorage.removeItem(key(part))));
}

// Calls `act` when another tab may have changed a record, or this page comes back from history.
function watch(act) {
  window.addEventListener("storage", (event) => (event.key ?? key("")).startsWith(key("")) && act());
  window.addEventListener("pageshow", (event) => event.persisted && act());
}

const isUnsaved = (name) => unsaved.has(name);

export { FORMAT, read, allPass, salvage, write, remove, watch, isUnsaved };
