// What a marker must know about the answer on the screen, above all that someone else has marked it.

function notice(kind, ...children) {
  return make("p", { className: `notice ${kind}` }, ...children);
}

function wasMarkedMeanwhile(open) {
  return !open.seen.some((mark) => sameMark(mark, rowOf(open.id).mark));
}

function isDisputed(open) {
  return Boolean(outbox.posts.get(open.id)?.refusal) || wasMarkedMeanwhile(open);
}

function discardMine() {
  if (!view.open) return;
  const { id } = view.open;
  if (outbox.posts.get(id)?.refusal) outbox.remove(id);
  view.drafts.delete(id);
  showStatus();
  showAnswer(id);
}

function keepMine() {
  view.open.seen = [rowOf(view.open.id).mark];
  save(true);
}

function dispute(row) {
  const refusal = outbox.posts.get(row.id)?.refusal;
  const mine = figure(scoreOf(view.open.mark));
  const theirs = row.score === null ? "Someone changed this mark" : `${row.marker} gave this ${figure(row.score)}`;
  if (!refusal && !view.open.isTouched) {
    return notice("urgent", make("span", {}, `${theirs} just now.`), button("Show it", discardMine));
  }
  const cause = {
    "answer changed": "The answer changed while you were marking it. Read it again.",
    "rubric changed": "An item that you ticked has gone from the rubric.",
    gone: "This answer was being graded again.",
  }[refusal];
  const words = make("span", {}, `${cause ?? `${theirs} while you were marking it.`} Your ${mine} is not saved.`);
  return notice(
    "urgent",
    words,
    button(cause ? "Discard mine" : "Keep theirs", discardMine),
    button(`Save my ${mine}`, keepMine),
  );
}

function noticesFor(row) {
  const notices = [];
  const { open } = view;
  if (isDisputed(open)) {
    notices.push(dispute(row));
  } else if (row.mark.state === "outdated") {
    const cause = open.shown.earlier ? "The answer has" : "The work, its points or its rubric have";
    const since = row.score === null ? "it was commented on" : `${row.marker} gave it ${figure(row.score)}`;
    notices.push(notice("", `${cause} changed since ${since}. Change the mark, or press Enter to confirm it.`));
  }
  if (open.objection && open.objection === objectionTo(open, false)) notices.push(notice("urgent", open.objection));
  if (open.isTakenAway) notices.push(notice("", "The mark is taken away. Enter puts it back."));
  if (row.overruled) notices.push(notice("", `${row.overruled} was changed in Formgrader.`));
  if (row.extra) notices.push(notice("", `It also has ${figure(row.extra)} of extra credit from Formgrader.`));
  for (const other of view.others.filter((other) => other.at === row.id)) {
    notices.push(notice("", `${other.marker} has this answer open too.`));
  }
  return notices;
}

function classNotices() {
  const { ungraded } = view.sheet;
  if (!ungraded) return [];
  return [notice("", `Not shown: ${counted(ungraded, "submission")} with no graded notebook. See “course status”.`)];
}
