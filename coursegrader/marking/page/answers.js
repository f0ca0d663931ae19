// Showing one answer, saving its mark and moving on. The next few answers are fetched ahead.

const FETCHED_AHEAD = 5;
const MOST_CACHED = 60;
const answerCache = new Map();
let showings = 0;

function fetchAnswers(ids) {
  const missing = ids.filter((id) => !answerCache.has(id));
  if (!missing.length) return;
  const fetching = ask("answers", { key: view.key, ids: missing });
  for (const id of missing) {
    const answer = fetching.then((answers) => answers[id]);
    answer.catch(() => answerCache.delete(id));
    answerCache.set(id, answer);
  }
  for (const id of [...answerCache.keys()].slice(0, -MOST_CACHED)) {
    if (!ids.includes(id)) answerCache.delete(id);
  }
}

/** With no id, it shows that nothing is left to mark. */
async function showAnswer(id) {
  const showing = ++showings;
  const hasMoved = id !== view.open?.id;
  view.open = null; // No key can mark an answer that is not on the screen.
  $("versions").ariaBusy = "true";
  let shown;
  let lack = id ? "This answer is being graded again, or could not be graded." : nothingLeft();
  try {
    if (id) fetchAnswers([id]);
    shown = await answerCache.get(id);
  } catch (error) {
    lack = make(
      "p",
      {},
      `${error.message} `,
      button("Try again", () => showAnswer(id)),
    );
  }
  if (showing !== showings) return;
  $("versions").ariaBusy = "false";
  if (shown) view.open = opened(id, shown);
  drawAnswer(shown, lack);
  if (hasMoved) $("pages").scrollTop = 0;
  history.replaceState(null, "", `#${positionOf(view.key)}/${id ?? ""}`);
  fetchAnswers(queueAfter(id).slice(0, FETCHED_AHEAD));
  announce();
}

function opened(id, shown) {
  const kept = view.drafts.get(id);
  if (kept?.shown.answer === shown.answer) return kept;
  view.drafts.delete(id);
  const { mark } = rowOf(id);
  const posted = outbox.posts.get(id);
  const open = { key: view.key, id, shown, isTouched: false };
  if (posted?.refusal) return { ...open, mark: structuredClone(posted.change.mark), seen: [mark] };
  return { ...open, mark: structuredClone(mark), seen: [...(posted?.change.seen ?? []), mark] };
}

function nothingLeft() {
  let next = `Run “course feedback ${start.assignment}” when every question is done.`;
  if (isOffline) next = "Press “Download marks” when every question is done, and send that file to the instructor.";
  const words = view.rows.size ? "Every answer to this question is marked." : "There is no answer to mark here.";
  const following = start.headings[positionOf(view.key) + 1];
  const onward = following ? button(`Next: ${following.title}`, () => openQuestion(following.key), "primary") : next;
  return make("div", { className: "done" }, make("h2", {}, words), make("p", { className: "soft" }, onward));
}

function drawAnswer(shown, lack) {
  if (shown?.html) $("answer").innerHTML = shown.html;
  else $("answer").replaceChildren(shown ? make("p", { className: "soft" }, "No answer was given.") : lack);
  $("earlier").innerHTML = shown?.earlier ?? "";
  $("earlier-card").hidden = $("now").hidden = !shown?.earlier;
  if (shown?.earlier) highlightChanges();
  $("comment").value = view.open?.mark.comment ?? "";
  $("adjustment").value = view.open?.mark.adjustment || "";
  $("preview").hidden = true;
  preview();
  showState();
}

function highlightChanges() {
  const [before, after] = ["earlier", "answer"].map((id) => [...$(id).querySelectorAll("p, li, pre")]);
  for (const [own, others] of [
    [before, after],
    [after, before],
  ]) {
    const texts = new Set(others.map((block) => block.textContent));
    for (const block of own) block.classList.toggle("differs", !texts.has(block.textContent));
  }
}

function showState() {
  if (!view.sheet) return;
  const ids = [...view.rows.keys()];
  const done = ids.filter((id) => !awaitsMark(id)).length;
  Object.assign($("progress"), { max: ids.length || 1, value: done });
  $("count").textContent = `${done} of ${ids.length} done`;
  const row = view.rows.has(view.open?.id) ? rowOf(view.open.id) : null;
  $("place").textContent = row ? labelOf(row, ids.indexOf(row.id)) : "";
  $("state").textContent = row ? stateOf(row) : "";
  $("state").className = `badge ${view.drafts.has(row?.id) ? "draft" : row?.mark.state}`;
  const notices = row ? noticesFor(row) : classNotices();
  // Left alone when nothing has changed, so that a button is not replaced between a press and its release.
  if (notices.map((notice) => notice.textContent).join("") !== $("notices").textContent) {
    $("notices").replaceChildren(...notices);
  }
  for (const id of ["save", "comment", "adjustment"]) $(id).disabled = !row;
  showTicks();
  showStatus();
}

function labelOf(row, position) {
  return (view.showsNames && row.name) || `Answer ${position + 1}`;
}

function stateOf(row) {
  if (view.drafts.has(row.id)) return "Draft";
  const marked = row.score === null ? "" : `${figure(row.score)} from ${row.marker}`;
  return { unmarked: "Unmarked", blank: "Blank", outdated: "Mark again", marked }[row.mark.state];
}

function save(isDecided = false) {
  const { open } = view;
  if (!open) return document.querySelector(".done button")?.click();
  if (!$("adjustment").reportValidity()) return;
  const objection = objectionTo(open, isDecided);
  open.objection = objection;
  if (objection) return showState();
  document.activeElement.blur();
  if (open.isTouched || isDecided || open.mark.state === "outdated") {
    post({ ...open.mark, items: tickedIn(open.mark).map((item) => item.id), state: "marked" });
    view.lastSaved = open.id;
  }
  moveOn(open.id);
}

function objectionTo(open, isDecided) {
  const { points } = view.sheet.scheme;
  if (!isDecided && isDisputed(open)) return "Choose which mark to keep.";
  if (open.mark.state === "unmarked") return "Nothing is ticked. Press 0 to give no marks.";
  if (open.mark.adjustment && figure(sumOf(open.mark)) !== figure(scoreOf(open.mark))) {
    return `That comes to ${figure(sumOf(open.mark))}, and a mark is from 0 to ${figure(points)}.`;
  }
  return "";
}

function moveOn(id) {
  const refused = outbox.refused().find(({ change }) => change.id !== id && view.rows.has(change.id));
  showAnswer(refused?.change.id ?? queueAfter(id)[0]);
}

function unmark() {
  if (!view.open || !["marked", "outdated"].includes(rowOf(view.open.id).mark.state) || isDisputed(view.open)) return;
  const none = { state: "unmarked", items: [], adjustment: 0, comment: "" };
  post(none);
  const seen = [...view.open.seen, none, { ...none, state: "blank" }];
  Object.assign(view.open, { seen, isTouched: true, isTakenAway: true });
  showState();
}

function step(direction) {
  const ids = [...view.rows.keys()];
  const place = view.open ? ids.indexOf(view.open.id) : Math.min(-direction, 0);
  showAnswer(ids.at((place + direction) % ids.length));
}
