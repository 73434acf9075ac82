// Marks the self-checks. Without this script, each still folds open to show its answer.

(() => {
  const make = (tag, properties, ...children) => {
    const element = Object.assign(document.createElement(tag), properties);
    element.append(...children);
    return element;
  };

  // An entry matches an option if it would round to the digits that the option shows.
  function matches(value, feedback) {
    const shown = feedback.dataset.value;
    const places = shown.split(".")[1]?.length ?? 0;
    return Math.abs(value - Number(shown)) <= 0.500001 * 10 ** -places;
  }

  function numeric(form, feedbacks) {
    const input = make("input", { type: "text", autocomplete: "off", spellcheck: false });
    form.append(make("label", {}, "Your answer", input));
    return () => {
      const { value, prompt } = readEntry(input.value);
      if (prompt) return { prompt };
      const found = feedbacks.filter((feedback) => matches(value, feedback));
      return { feedback: found.find((one) => one.classList.contains("correct")) ?? found[0] };
    };
  }

  function choice(form, feedbacks, check) {
    const list = [...check.querySelectorAll(":scope > ol")].at(-1);
    const group = make("div", { role: "radiogroup", ariaLabel: "Answers" });
    [...list.children].forEach((item, value) => {
      const radio = make("input", { type: "radio", name: "option", value });
      group.append(make("label", {}, radio, make("span", {}, ...item.childNodes)));
    });
    list.remove();
    form.append(group);
    return () => {
      const chosen = new FormData(form).get("option");
      return chosen === null ? { prompt: "Choose an answer first." } : { feedback: feedbacks[chosen] };
    };
  }

  for (const check of document.querySelectorAll(".box.check")) {
    const feedbacks = [...check.querySelectorAll(":scope > .feedback")];
    const [form, status] = [make("form", {}), make("div", { role: "status" })];
    const read = (check.classList.contains("numeric") ? numeric : choice)(form, feedbacks, check);
    form.append(make("button", {}, "Check"), status);
    feedbacks[0].before(form);
    form.addEventListener("input", () => status.replaceChildren());
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      const { prompt, feedback } = read();
      const right = feedback?.classList.contains("correct");
      const [mark, words] = prompt ? ["prompt", prompt] : right ? ["right", "Correct."] : ["wrong", "Not quite."];
      status.replaceChildren(make("p", { className: `verdict ${mark}` }, words));
      if (feedback) status.append(...feedback.cloneNode(true).childNodes);
      else if (!prompt) status.append("Check the formula and the units, and round only at the end.");
    });
  }
})();
