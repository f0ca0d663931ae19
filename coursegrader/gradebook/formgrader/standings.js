// Says beside each score in Formgrader whether it is final, and what was taken off it.
(function () {
  "use strict";

  let answersShown = "";

  function aside(text) {
    return $("<div/>").addClass("standing small text-muted").css("min-width", "11em").text(text);
  }

  function label(standing) {
    return $("<span/>").addClass("label label-" + standing.style).text(standing.label);
  }

  function explainRow(view) {
    const standing = view.model.get("standing");
    if (!standing) return;
    view.$el.find(".standing").remove();
    if (!standing.has_score) view.$el.find("td[class*='score']").empty();
    const status = view.$el.find("td.status");
    if (status.length) {
      status.empty().append(label(standing), aside(standing.cause).css({ maxWidth: "30em", margin: "auto" }));
    }
    if (standing.has_score || !status.length) {
      view.$el.find("td.score").append(aside(standing.note).attr("title", standing.cause));
    }
  }

  function explainSubmission(standing) {
    answersShown = answersShown || standing.version;
    $(".standing").remove();
    const score = Number(standing.score.toFixed(2)) + " / " + standing.max_score;
    const text = standing.has_score ? score + " " + standing.note : standing.cause;
    $("#notebook").before($("<p/>").addClass("standing").append(label(standing), " ", $("<span/>").text(text)));
    for (const [name, cell] of Object.entries(standing.cells)) {
      const panel = $(document.getElementById(name)).closest(".nbgrader_cell");
      const note = $("<div/>").addClass("standing alert alert-warning").css("margin", "0.5em").text(cell.note);
      if (cell.earlier) note.append($("<pre/>").css("white-space", "pre-wrap").text(cell.earlier));
      panel.children(".panel-heading").after(note);
      if (cell.can_resolve) panel.find(".mark-graded").show();
    }
  }

  function offerToReplace(present, settings) {
    const question = "Since you opened this page, someone has given this answer: " + present + ".\n\nReplace that?";
    if (confirm(question)) {
      $.ajax({ ...settings, data: JSON.stringify({ ...JSON.parse(settings.data), shown: null }) });
    } else {
      location.reload();
    }
  }

  $(document).ajaxSend(function (event, request) {
    if (answersShown) request.setRequestHeader("X-Answers-Shown", answersShown);
  });

  $(document).ajaxComplete(function (event, request, settings) {
    if (request.status === 409) {
      alert("This mark was not saved, because the answers have changed since you opened the page. It will now reload.");
      location.reload();
    } else if (request.status === 412) {
      offerToReplace(request.responseJSON.present, settings);
    } else if (settings.type === "PUT" && request.status !== 200 && answersShown) {
      alert("This was not saved. Jupyter's log says why.");
    } else if (window.views) {
      window.views.forEach(explainRow);
    } else if (/\/api\/grades?\b/.test(settings.url)) {
      $.ajax({
        url: base_url + "/api/standing/" + submission_id,
        dataType: "json",
        headers: { "X-CSRFToken": getCookie("_xsrf") }, // JupyterHub wants it on every request.
        success: explainSubmission,
      });
    }
  });
})();
