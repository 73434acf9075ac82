// Boxes, exercises and their answers. Each kind of box has a frame of its own, as well as a colour.

#let sans(..settings, body) = text(font: fonts.sans, ..settings, body)
#let small-label(body, fill: brand-color.darkblue) = sans(
  size: 8.5pt, weight: 600, tracking: 0.05em, fill: fill, upper(body),
)

#let box-looks = {
  let (blue, darkblue, gold, lightblue, red) = brand-color
  (
    keyidea: (fill: gold.lighten(86%), stroke: (left: 4pt + gold)),
    property: (fill: lightblue.lighten(82%), stroke: (y: 1pt + blue)),
    definition: (stroke: 1pt + darkblue),
    example: (fill: luma(247), stroke: (left: (paint: blue, thickness: 2pt, dash: "dotted"))),
    warningbox: (fill: red.lighten(95%), stroke: (left: 4pt + red, rest: 0.6pt + red)),
    check: (stroke: (paint: blue, thickness: 0.8pt, dash: "dashed"), radius: 5pt),
    explorable: (stroke: 0.6pt + luma(170), radius: 5pt),
    note: (stroke: (left: 1.5pt + luma(150))),
  )
}

#let titled-box(kind, label, title, body) = layout(page-size => {
  let contents = {
    set figure(placement: none)
    block(sticky: true, below: 0.8em, {
      set par(justify: false)
      small-label(label, fill: if kind == "warningbox" { brand-color.red } else { brand-color.darkblue })
      h(0.7em)
      sans(weight: 600, title)
    })
    body
  }
  let inset = (x: 11pt, y: 9pt)
  // A short box moves to the next page whole; a longer one breaks.
  let short = measure(contents, width: page-size.width - 2 * inset.x).height < 1.5in
  let look = box-looks.at(kind, default: box-looks.note)
  block(width: 100%, inset: inset, breakable: not short, ..look, contents)
})

// An explorable's static picture floats, as a figure does.
#let illustration(title, body) = place(auto, float: true, block(
  breakable: false, align(start, titled-box("explorable", [Illustration], title, body)),
))

#let callout(body: [], title: [Note], ..rest) = titled-box("note", title, [], body)

#let reading(body) = block(below: 1.6em, grid(
  columns: 2, column-gutter: 0.8em, align: bottom, small-label[Reading], sans(size: 10pt, body),
))

#let boxed(equation) = {
  show math.equation.where(block: true): it => math.equation(math.display(it.body))
  let frame = box(stroke: 0.7pt + brand-color.blue, inset: (x: 10pt, y: 8pt), baseline: 50% - 0.25em, equation)
  math.equation(block: true, frame)
}

// Exercises and self-checks are figures, so that they can be counted and referred to.
#let question(kind, supplement, body) = figure(
  kind: kind, supplement: supplement, placement: none, outlined: false, body,
)
#let question-number(kind) = context callout-numbering(counter(figure.where(kind: kind)).get().first())

// The page of the answer to the question that this call lies in.
#let answer-page(kind, word) = context {
  let own = query(figure.where(kind: kind).before(here())).last().label
  for found in query(label("answer-" + str(own))) {
    let page = counter(page).at(found.location()).first()
    link(found.location(), sans(size: 8.5pt, weight: 400, fill: luma(90))[#word on page #page])
  }
}

#let exercise(title, body) = question("exercise", [Exercise], {
  set text(size: 10pt)
  block(sticky: true, below: 0.7em, {
    sans(weight: 600, fill: brand-color.blue)[Exercise #question-number("exercise")]
    h(0.7em) + sans(weight: 600, title) + h(1fr) + answer-page("exercise")[Solution]
  })
  body
})

#let self-check(title, body) = question("check", [Self-check], titled-box(
  "check", [Self-check #question-number("check")], title + h(1fr) + answer-page("check")[Answer], body,
))

#let answer(target, body) = {
  block(sticky: true, above: 1.5em, below: 0.7em, {
    [#metadata(none)#label("answer-" + str(target))]
    sans(weight: 600, ref(target))
  })
  body
}

#let answers(title, body) = {
  heading(level: 1, title)
  set text(size: 10pt)
  body
}
