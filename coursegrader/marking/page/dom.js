// The scripts of this folder are joined into one module, in the order that building.py lists them.

const $ = (id) => document.getElementById(id);
const start = JSON.parse($("start").textContent);
const isOffline = start.share !== null;

/** Children that are strings stay text. Only markup that the server has cleaned is ever given as `innerHTML`. */
function make(tag, properties = {}, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

function button(label, onclick, className = "") {
  return make("button", { type: "button", onclick, className }, label);
}

function figure(number) {
  return String(Math.round(number * 100) / 100).replace("-", "−");
}

function counted(count, noun) {
  return `${figure(count)} ${noun}${count === 1 ? "" : "s"}`;
}

function complain(message) {
  $("problem").textContent = message;
  $("problem").hidden = !message;
}

/** The browser's storage, or memory where that is switched off or full. */
const storage = {
  memory: new Map(),
  isLasting: true,

  entries(prefix) {
    let lasting = [];
    try {
      lasting = Object.entries(localStorage);
    } catch {
      this.isLasting = false;
    }
    const found = [...new Map([...lasting, ...this.memory])].filter(([name]) => name.startsWith(prefix));
    return found.map(([, text]) => JSON.parse(text));
  },

  get(name) {
    try {
      return JSON.parse(this.memory.get(name) ?? localStorage.getItem(name));
    } catch {
      return null;
    }
  },

  set(name, value) {
    try {
      localStorage.setItem(name, JSON.stringify(value));
      this.memory.delete(name);
    } catch {
      this.memory.set(name, JSON.stringify(value));
      this.isLasting = false;
    }
  },

  remove(name) {
    this.memory.delete(name);
    try {
      localStorage.removeItem(name);
    } catch {
      this.isLasting = false;
    }
  },
};
