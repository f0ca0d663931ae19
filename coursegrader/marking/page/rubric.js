// The rubric: ticking its items, and editing them.

const KEYED = 9;

function keyLabel(position) {
  if (position < KEYED) return String(position + 1);
  return position < 2 * KEYED ? `⇧${position - KEYED + 1}` : "·";
}

function signed(points) {
  return points > 0 ? `+${figure(points)}` : figure(points);
}

function drawRubric() {
  const items = itemsOf();
  const lines = view.sheet.scheme.lines.map(({ html, item }) => {
    const words = make("div", { className: "words", innerHTML: html });
    if (!item) return make("div", { className: "guidance" }, words);
    const position = items.indexOf(item);
    const worth = make("span", { className: "worth" }, signed(item.points));
    const line = make(
      "button",
      { className: "item", role: "checkbox" },
      make("kbd", {}, keyLabel(position)),
      words,
      worth,
    );
    line.classList.toggle("deduction", item.points < 0);
    line.onclick = () => tick(position);
    return line;
  });
  const { points } = view.sheet.scheme;
  const most = items.reduce((sum, item) => sum + Math.max(item.points, 0), 0);
  if (!items.length) {
    lines.push(make("p", { className: "soft" }, "There are no items to tick. Type the points, and press Enter."));
  } else if (figure(most) !== figure(points)) {
    lines.push(
      make("p", { className: "trouble" }, `The items add up to ${figure(most)}, of ${counted(points, "point")}.`),
    );
  }
  $("items").replaceChildren(...lines);
  $("adjustment-label").textContent = items.length ? "Adjust" : "Points";
}

function showTicks() {
  const mark = view.open?.mark;
  const lines = $("items").querySelectorAll(".item");
  itemsOf().forEach((item, position) => {
    lines[position].ariaChecked = String(Boolean(mark?.items.includes(item.id)));
  });
  const hasScore = mark && (view.open.isTouched || mark.state !== "unmarked");
  const score = make("b", {}, hasScore ? figure(scoreOf(mark)) : "–");
  $("total").replaceChildren(score, ` / ${figure(view.sheet.scheme.points)}`);
}

function draft(changes) {
  if (!view.open) return;
  Object.assign(view.open.mark, changes);
  view.open.isTouched = true;
  view.drafts.set(view.open.id, view.open);
  showState();
}

function draftPoints(changes) {
  draft({ ...changes, state: "marked" });
  if (view.open) $("adjustment").value = view.open.mark.adjustment || "";
}

function tick(position) {
  const item = itemsOf()[position];
  if (!item || !view.open) return;
  const { items, adjustment } = view.open.mark;
  const others = items.filter((id) => id !== item.id);
  // The first tick replaces a score from Formgrader, and does not add to it.
  const isOutright = !view.open.isTouched && !items.length;
  draftPoints({
    items: items.includes(item.id) ? others : [...items, item.id],
    adjustment: isOutright ? 0 : adjustment,
  });
}

function tickAll() {
  const items = itemsOf()
    .filter((item) => item.points > 0)
    .map((item) => item.id);
  draftPoints({ items, adjustment: items.length ? 0 : view.sheet.scheme.points });
}

function tickNone() {
  draftPoints({ items: [], adjustment: 0 });
}

/** `version` is that of the rubric as the editors show it. `typed` holds the forms that are changed and not yet sent. */
const editing = { version: "", typed: new Map() };

function drawEditors() {
  const items = [...itemsOf(), { id: null, points: 1, words: "" }];
  editing.version = view.sheet.scheme.version;
  $("editors").replaceChildren(...items.map((item) => editing.typed.get(item.id) ?? editorOf(item)));
}

function editorOf(item) {
  const isNew = item.id === null;
  const points = make("input", {
    type: "number",
    step: "any",
    value: item.points,
    required: true,
    ariaLabel: "Points",
  });
  const words = make("input", {
    value: item.words,
    required: true,
    pattern: ".*\\S.*",
    maxLength: 2000,
    ariaLabel: "Words",
  });
  words.placeholder = "A new item";
  const change = make("button", { className: "primary", disabled: true }, isNew ? "Add" : "Change");
  const remove = button("Delete", () => deleteItem(item), "quiet");
  remove.style.visibility = isNew ? "hidden" : "";
  const form = make("form", { className: "editor" }, points, words, change, remove);
  form.oninput = () => {
    change.disabled = false;
    editing.typed.set(item.id, form);
  };
  form.onsubmit = (event) => {
    event.preventDefault();
    editRubric({ id: item.id, points: points.valueAsNumber, words: words.value });
  };
  return form;
}

function deleteItem(item) {
  const users = [...view.rows.keys()].filter((id) => rowOf(id).mark.items.includes(item.id)).length;
  const question = `Take this item out of ${counted(users, "mark")}? Adding the same words again brings it back.`;
  if (!users || confirm(question)) editRubric({ id: item.id, points: 0, words: "" });
}

async function editRubric(item) {
  const edit = { ...item, version: editing.version };
  $("edited").textContent = "Changing…";
  try {
    const changed = await inTurn(() => ask("edit", { key: view.key, edit }));
    await inTurn(catchUp);
    $("edited").textContent = `Done. ${counted(changed, "score")} changed.`;
    editing.typed.delete(item.id);
    drawEditors();
  } catch (error) {
    $("edited").textContent = error.message;
    await inTurn(catchUp);
    if (edit.version !== view.sheet.scheme.version) editing.typed.delete(item.id);
    drawEditors();
  }
}

function openEditors() {
  editing.typed.clear();
  drawEditors();
  $("edited").textContent = "";
  $("rubric-dialog").showModal();
}
