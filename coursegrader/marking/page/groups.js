// Wrong code that no listed mistake explains, a card for each group that returns the same.

async function drawGroups() {
  const groups = await ask("wrong_code");
  $("groups-lead").textContent = groups.length
    ? "No listed mistake explains this code. All the versions on a card return the same in every case. " +
      "A hint replaces the check’s message in their feedback, and reaches later submissions too."
    : "The listed mistakes explain all the wrong code that returns a value.";
  $("groups").replaceChildren(...groups.map((group) => cardOf(group, "")));
}

function codeOf({ code, count }) {
  const copies = count > 1 ? make("span", { className: "badge" }, `${count} students`) : "";
  return make("div", { className: "version" }, copies, make("pre", {}, make("code", {}, code)));
}

function cardOf(group, news) {
  const [first, ...rest] = group.versions;
  const size = `${counted(group.students.length, "student")}, ${counted(group.versions.length + group.more_versions, "version")}`;
  const title = make("h2", {}, make("code", {}, group.exercise), make("span", { className: "soft" }, size));
  const code = make("div", {}, title, make("p", { className: "soft", innerHTML: group.said }), codeOf(first));
  if (group.picture) code.append(make("img", { src: `data:image/png;base64,${group.picture}`, alt: "What it draws" }));
  if (rest.length) {
    code.append(make("details", {}, make("summary", {}, counted(rest.length, "other version")), ...rest.map(codeOf)));
  }
  code.append(make("details", {}, make("summary", {}, "Names"), make("p", {}, group.students.join(", "))));
  const card = make("section", { className: "card group", id: `group-${group.id}` }, code, formOf(group, news));
  card.classList.toggle("taught", Boolean(group.teaching.words));
  return card;
}

function formOf(group, news) {
  const { teaching } = group;
  const words = make("textarea", {
    rows: 3,
    value: teaching.words,
    required: true,
    maxLength: 2000,
    ariaLabel: "Hint",
  });
  words.placeholder = "What went wrong? Set `code` in backquotes.";
  const shown = make("div", { className: "hint" });
  words.oninput = () => (shown.innerHTML = words.value.trim() && plainly(words.value.replace(/\s+/g, " ")));
  words.oninput();
  const points = make("input", { type: "number", step: "any", min: group.earned, max: group.points, required: true });
  points.value = Math.max(teaching.points, group.earned);
  const report = make("p", { role: "status" }, news);
  const teach = async (lesson, done) => {
    try {
      await ask("teach", { lesson: { group: group.id, teaching: lesson, seen: teaching } });
      await redrawGroup(group, done);
    } catch (error) {
      report.replaceChildren(make("span", { className: "trouble" }, error.message));
    }
  };
  const give = make("button", { className: "primary" }, teaching.words ? "Change" : `Give to ${group.students.length}`);
  const worth = make("label", {}, "Points ", points, ` of ${figure(group.points)}`);
  const form = make(
    "form",
    {},
    words,
    shown,
    make("div", { className: "bar" }, worth, make("span", { className: "spring" }), give),
  );
  if (teaching.words) {
    const keep = group.kept_as
      ? make("span", { className: "soft" }, `Kept as ${group.kept_as}`)
      : button("Keep for next year", () => openKeeping(group));
    const withdraw = button("Take back", () => teach({}, "The hint and its points are taken back."), "quiet");
    form.append(make("div", { className: "bar" }, keep, make("span", { className: "spring" }), withdraw));
  }
  form.append(report);
  form.onsubmit = (event) => {
    event.preventDefault();
    const done = `Given to ${counted(group.students.length, "student")}. It shows in the next “course feedback”.`;
    if (words.value.trim()) teach({ words: words.value, points: points.valueAsNumber }, done);
  };
  return form;
}

/** Only this card, so that a hint being written on another is not lost. */
async function redrawGroup({ id }, news) {
  const group = (await ask("wrong_code")).find((found) => found.id === id);
  if (group) $(`group-${id}`).replaceWith(cardOf(group, news));
  else await drawGroups();
}

async function openKeeping(group) {
  $("keep-code").value = await ask("draft", { group: group.id });
  $("keep-name").value = $("keep-problem").textContent = "";
  $("keep-form").onsubmit = async (event) => {
    event.preventDefault();
    try {
      const news = await ask("keep", { group: group.id, name: $("keep-name").value, code: $("keep-code").value });
      $("keep-dialog").close();
      await redrawGroup(group, news);
    } catch (error) {
      $("keep-problem").textContent = error.message;
    }
  };
  $("keep-dialog").showModal();
}
