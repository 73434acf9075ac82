// Marks the self-checks. Without this script, each still folds open to show its answer.

(() => {
  const [{ make }, { track }] = [Page, bookProgress];

  // Each kind adds its controls, all named "answer", and returns the function that marks an answer.
  function numeric(form, options, check) {
    const words = [...check.children].filter((child) => !child.matches(".box-title, .feedback, .answer"));
    const question = words.map((child) => child.textContent).join(" ").replace(/\s+/g, " ").trim();
    form.append(make("label", {}, "Your answer", make("input", { type: "text", name: "answer", spellcheck: false })));
    return (answer) => markNumber(answer, options, check.dataset.unit, question);
  }

  function choice(form, options, check) {
    const list = [...check.querySelectorAll(":scope > ol")].at(-1);
    const group = make("div", { role: "radiogroup", ariaLabel: "Answers" });
    [...list.children].forEach((item, value) => {
      const radio = make("input", { type: "radio", name: "answer", value });
      group.append(make("label", {}, radio, make("span", {}, ...item.childNodes)));
    });
    list.remove();
    form.append(group);
    return (answer) => (answer ? { option: options[answer] } : { prompt: "Choose an answer first." });
  }

  for (const check of document.querySelectorAll(".box.check")) {
    const options = [...check.querySelectorAll(":scope > .feedback")].map((feedback) => ({
      feedback,
      correct: feedback.classList.contains("correct"),
      shown: feedback.dataset.value,
      unrounded: feedback.dataset.unrounded,
    }));
    const [form, status] = [make("form", { autocomplete: "off" }), make("div", { role: "status" })];
    const mark = (check.classList.contains("numeric") ? numeric : choice)(form, options, check);
    form.append(make("button", {}, "Check"), status);
    options[0].feedback.before(form);
    const field = form.elements.answer;
    const typed = () => new FormData(form).get("answer") ?? "";

    function showVerdict() {
      const { prompt, option, hint } = mark(typed());
      const [verdict, words] = prompt ? ["prompt", prompt] : option?.correct ? ["right", "Correct."] : ["wrong", "Not quite."];
      const more = option ? option.feedback.cloneNode(true).childNodes : [hint ?? ""];
      status.replaceChildren(make("p", { className: `verdict ${verdict}` }, words), ...more);
      return verdict;
    }

    const save = track(check, ({ answer, verdict }) => {
      form.reset();
      status.replaceChildren();
      if (typeof answer !== "string") return;
      if (field.type === "radio") field.checked = true;
      else field.value = answer;
      if (verdict) showVerdict();
    });
    const remember = (verdict) => save(typed() && { answer: typed(), verdict });
    form.addEventListener("input", () => {
      status.replaceChildren();
      remember();
    });
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      remember(showVerdict());
    });
    // The verdict that is counted must be the one that this edition of the page gives.
    if (status.hasChildNodes()) remember(showVerdict());
  }
})();
