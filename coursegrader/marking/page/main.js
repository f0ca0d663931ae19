// The tabs, the keys, and starting up.

const PULSE_MS = 4000;
const MARKER = "marking/marker";
const THEME = "marking/theme";

function selectTab(position) {
  [...$("tabs").children].forEach((tab, index) => (tab.ariaCurrent = String(index === position)));
  $("written").hidden = position === start.headings.length;
  $("wrong-code").hidden = !$("written").hidden;
  complain("");
}

async function openQuestion(key, id) {
  view.open = null;
  showings += 1;
  await inTurn(() => loadSheet(key));
  selectTab(positionOf(key));
  await announce();
  if (view.rows.has(id)) return showAnswer(id);
  if (outbox.posts.has(id)) offerToDiscard(id);
  moveOn(undefined);
}

function offerToDiscard(id) {
  if (!confirm("You marked an answer that is no longer there to mark. Discard that mark?")) return;
  outbox.remove(id);
  showStatus();
}

function openGroups() {
  selectTab(start.headings.length);
  history.replaceState(null, "", "#code");
  return drawGroups();
}

function glanceAt(box) {
  const pages = $("pages");
  const before = pages.scrollTop;
  box.open = true;
  box.scrollIntoView();
  if (pages.scrollTop === before) pages.scrollTop = 0;
}

function adjust() {
  $("adjustment").focus();
  $("adjustment").select();
}

function typePoints(digit) {
  draft({ adjustment: Number(digit), state: "marked" });
  $("adjustment").value = "";
  $("adjustment").focus();
  $("adjustment").value = digit;
}

const KEYS = {
  enter: () => save(),
  x: discardMine,
  0: tickNone,
  a: tickAll,
  b: () => view.rows.has(view.lastSaved) && showAnswer(view.lastSaved),
  c: startComment,
  l: openClass,
  m: () => glanceAt($("model-box")),
  n: toggleNames,
  p: adjust,
  q: () => glanceAt($("prompt-box")),
  u: unmark,
  arrowleft: () => step(-1),
  arrowright: () => step(1),
  "?": () => $("keys-dialog").showModal(),
};

function actionFor(event) {
  const { target, key } = event;
  const hasModifier = event.ctrlKey || event.metaKey;
  if (target.matches("input, textarea")) {
    if (key === "Escape") return () => target.blur();
    return key === "Enter" && (hasModifier || target === $("adjustment")) ? KEYS.enter : null;
  }
  if (key === "Enter") return target.matches("button, summary, a") ? null : KEYS.enter;
  if (hasModifier || event.altKey) return null;
  if (/^[0-9]$/.test(key) && view.open && !itemsOf().length) return () => typePoints(key);
  if (/^[1-9]$/.test(key)) return () => tick(key - 1);
  if (event.shiftKey && /^Digit[1-9]$/.test(event.code)) return () => tick(KEYED + Number(event.code.at(-1)) - 1);
  return KEYS[key.toLowerCase()];
}

function onKey(event) {
  if ($("written").hidden || document.querySelector("dialog[open]") || event.isComposing) return;
  const action = actionFor(event);
  if (!action) return;
  event.preventDefault();
  if (!event.repeat || event.key.startsWith("Arrow")) action();
}

function onClick(event) {
  const link = event.target.closest("main a");
  if (link) Object.assign(link, { target: "_blank", rel: "noopener noreferrer" });
  if (event.target.closest(".close")) event.target.closest("dialog").close();
  // After a click with the mouse, Enter must still save and not press the same button again.
  if (event.detail) event.target.closest("button, summary")?.blur();
}

function setMarker(name) {
  view.marker = $("who").textContent = $("name").value = name;
}

function askName() {
  $("name-dialog").showModal();
}

function setTheme(theme) {
  document.documentElement.style.colorScheme = theme;
}

function toggleTheme() {
  const isDark =
    (storage.get(THEME) ?? (matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light")) === "dark";
  storage.set(THEME, isDark ? "light" : "dark");
  setTheme(storage.get(THEME));
}

function wire() {
  const clicks = {
    all: tickAll,
    none: tickNone,
    edit: openEditors,
    save: () => save(),
    previous: () => step(-1),
    next: () => step(1),
    names: toggleNames,
    who: askName,
    theme: toggleTheme,
    download: () => outbox.download(),
    "show-class": openClass,
    "show-keys": KEYS["?"],
  };
  for (const [id, action] of Object.entries(clicks)) $(id).onclick = action;
  Object.assign($("comment"), { oninput: commentTyped, onfocus: suggest, onblur: suggest, onkeydown: commentKey });
  $("adjustment").oninput = () => draft({ adjustment: $("adjustment").valueAsNumber || 0, state: "marked" });
  $("find").oninput = drawClass;
  $("name-form").onsubmit = (event) => {
    event.preventDefault();
    setMarker($("name").value.trim());
    storage.set(MARKER, view.marker);
    $("name-dialog").close();
    announce();
  };
  for (const dialog of document.querySelectorAll("dialog")) dialog.onclose = () => document.activeElement.blur();
  $("name-dialog").onclose = () => (view.marker ? document.activeElement.blur() : askName());
  document.addEventListener("keydown", onKey);
  document.addEventListener("click", onClick);
  addEventListener("unhandledrejection", (event) => complain(event.reason.message));
  addEventListener("beforeunload", (event) => {
    if (view.drafts.size || outbox.wouldBeMissed()) event.preventDefault();
  });
}

async function pulse() {
  try {
    await outbox.send();
    if (view.sheet && !document.hidden && !$("written").hidden) await Promise.all([inTurn(catchUp), announce()]);
  } catch {
    // The status line says so as soon as a mark is waiting.
  }
  setTimeout(pulse, PULSE_MS);
}

async function begin() {
  setTheme(storage.get(THEME) ?? "");
  wire();
  outbox.load();
  setMarker(start.marker || storage.get(MARKER) || "");
  if (!view.marker) askName();
  $("who").disabled = Boolean(start.marker);
  $("download").hidden = !isOffline;
  $("edit").hidden = $("names-label").hidden = isOffline;
  $("tabs").append(...start.headings.map(({ key, title }) => button(title, () => openQuestion(key))));
  if (!isOffline) $("tabs").append(button("Wrong code", openGroups));
  await outbox.send();
  if (!isOffline) setTimeout(pulse, PULSE_MS);
  const [position, id] = location.hash.slice(1).split("/");
  if (position === "code" || !start.headings.length) await openGroups();
  else await openQuestion((start.headings[position] ?? start.headings[0]).key, id);
}

begin();
