// The open question: the class's marks on it, and which answer comes next.

// Markers who meet must not leap to the same place.
const LEAP = 0.25 + Math.random() / 2;

const view = {
  key: null,
  sheet: null,
  /** By id, in the order of marking. */
  rows: new Map(),
  /** The answer on the screen: {key, id, shown, mark, seen, isTouched}. `mark` may replace any of `seen`. */
  open: null,
  drafts: new Map(),
  lastSaved: null,
  others: [],
  marker: "",
  showsNames: false,
};

function itemsOf() {
  return view.sheet.scheme.lines.filter((line) => line.item).map((line) => line.item);
}

function tickedIn(mark) {
  return itemsOf().filter((item) => mark.items.includes(item.id));
}

function sumOf(mark) {
  return tickedIn(mark).reduce((sum, item) => sum + item.points, mark.adjustment);
}

function scoreOf(mark) {
  return Math.min(Math.max(sumOf(mark), 0), view.sheet.scheme.points);
}

/** A row as it will be once this browser's marks are in. */
function rowOf(id) {
  const row = view.rows.get(id);
  const post = outbox.posts.get(id);
  if (!post || post.refusal) return row;
  const { mark, marker } = post.change;
  return { ...row, mark, marker, score: mark.state === "marked" ? scoreOf(mark) : null, overruled: "" };
}

function awaitsMark(id) {
  return ["unmarked", "outdated"].includes(rowOf(id).mark.state);
}

/** The answers that await a mark, from the one after this. On meeting another marker it leaps well past them. */
function queueAfter(id) {
  const ids = [...view.rows.keys()];
  const place = ids.indexOf(id);
  const waiting = [...ids.slice(place + 1), ...ids.slice(0, Math.max(place, 0))].filter(awaitsMark);
  const taken = new Set(view.others.map((other) => other.at));
  const free = waiting.filter((candidate) => !taken.has(candidate));
  const leap = taken.has(waiting[0]) || taken.has(id) ? Math.floor(free.length * LEAP) : 0;
  return [...free.slice(leap), ...free.slice(0, leap), ...waiting.filter((candidate) => taken.has(candidate))];
}

function sameMark(one, other) {
  const fields = (mark) => JSON.stringify([mark.state, tickedIn(mark), mark.adjustment, mark.comment]);
  return fields(one) === fields(other);
}

function post(mark) {
  const { id, shown, seen } = view.open;
  outbox.put({ key: view.key, change: { id, answer: shown.answer, mark, marker: view.marker, seen } });
  view.drafts.delete(id);
  view.open.isTouched = false;
  outbox.send();
}

function noteSaving(sent, row) {
  const { id } = sent.change;
  if (!view.sheet || !sameKey(sent.key, view.key)) return;
  if (row) view.rows.set(id, row);
  if (outbox.posts.get(id)?.refusal) answerCache.delete(id);
  if (id === view.open?.id && !view.open.isTouched) showAnswer(id);
  else showState();
}

async function loadSheet(key) {
  const sheet = await ask("sheet", { key });
  view.key = key;
  view.sheet = sheet;
  view.rows = new Map(sheet.rows.map((row) => [row.id, row]));
  $("prompt").innerHTML = sheet.prompt;
  $("model").innerHTML = sheet.model_answer;
  $("model-box").hidden = !sheet.model_answer;
  drawRubric();
}

/** Take in what other markers, Formgrader and grading have changed. */
async function catchUp() {
  const { key } = view;
  const { stamps, version } = await ask("pulse", { key });
  if (version !== view.sheet.scheme.version) {
    await loadSheet(key);
  } else {
    const ids = Object.keys(stamps).filter((id) => stamps[id] !== view.sheet.stamps[id]);
    const rows = ids.length ? await ask("rows", { key, ids }) : [];
    for (const row of rows) {
      if (row.answer !== view.rows.get(row.id)?.answer) answerCache.delete(row.id);
      view.rows.set(row.id, row);
    }
    view.sheet.stamps = stamps;
  }
  showState();
}

const TAB = crypto.getRandomValues(new Uint32Array(1))[0].toString(16).padStart(8, "0");

async function announce() {
  const marker = view.marker || "Someone";
  try {
    const others = await ask("visit", { visit: { tab: TAB, marker, at: view.open?.id ?? "" } });
    view.others = others.filter((other) => other.marker !== view.marker);
    showState();
  } catch {
    view.others = [];
  }
}
