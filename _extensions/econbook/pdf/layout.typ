// Pages, headings, figures, tables and code.

#let in-appendix = state("appendix", false)
#let part-counter = counter("part")

// A part has no page of its own: it is named in the contents and above its first chapter.
#let part(title) = {
  pagebreak(weak: true)
  part-counter.step()
  context [#metadata[Part #part-counter.display("I") · #title]<part>]
}

#let appendices(_, hide-parent: true, body) = {
  pagebreak(weak: true)
  in-appendix.update(true)
  counter(heading).update(0)
  set heading(numbering: "A.1")
  set text(size: 10pt)
  // Quarto marks the start of the appendices with an empty chapter.
  show heading.where(level: 1, numbering: none, body: [Appendices]): [#metadata[Appendices]<part>]
  body
}

#let underset(base, below) = math.attach(math.limits(base), b: below)

#let running-head() = context {
  let chapters = query(heading.where(level: 1))
  if chapters.any(it => it.location().page() == here().page()) { return }
  let chapter = query(heading.where(level: 1).before(here())).last()
  let sections = query(heading.where(level: 2).after(chapter.location()))
    .filter(it => it.location().page() <= here().page())
  let name(it) = {
    if it.numbering != none { numbering(it.numbering, ..counter(heading).at(it.location())) + h(0.6em) }
    it.body
  }
  set text(font: fonts.sans, size: 8.5pt, fill: luma(80))
  block(width: 100%, stroke: (bottom: 0.4pt + luma(170)), inset: (bottom: 5pt), {
    name(chapter) + h(1fr) + if sections != () { name(sections.last()) }
  })
}

#let title-page(title, subtitle, authors) = page(header: none, footer: none, fill: brand-color.darkblue, {
  set text(font: fonts.sans, fill: white, hyphenate: false)
  set par(justify: false)
  v(1.6in)
  set block(spacing: 26pt)
  block(text(size: 42pt, weight: 600, par(leading: 0.4em, title)))
  line(length: 1.4in, stroke: 4pt + brand-color.gold)
  block(text(size: 17pt, fill: brand-color.lightblue, subtitle))
  block(above: 2em, text(size: 14pt, authors.join[, ]))
})

#let contents() = {
  set text(size: 10pt)
  set par(leading: 0.5em)
  show outline.entry.where(level: 1): it => {
    let parts = query(<part>).filter(part => part.location().page() == it.element.location().page())
    if it.element.body == [Appendices] { return }
    for part in parts { block(above: 1.9em, sticky: true, small-label(part.value, fill: brand-color.blue)) }
    block(above: 1.1em, sticky: true, sans(weight: 600, link(it.element.location(), it.indented(it.prefix(), it.body() + h(1fr) + it.page()))))
  }
  show outline.entry.where(level: 2): it => {
    if it.element.numbering != none and not in-appendix.at(it.element.location()) { it }
  }
  set outline.entry(fill: repeat(gap: 0.35em, text(fill: luma(150))[.]))
  outline(title: [Contents], depth: 2)
}

#let chapter-opening(it) = {
  pagebreak(weak: true)
  counter(math.equation).update(0)
  for kind in ("quarto-float-fig", "quarto-float-tbl", "exercise", "check") {
    counter(figure.where(kind: kind)).update(0)
  }
  block(width: 100%, inset: (top: 0.35in, bottom: 12pt), below: 1.3em, stroke: (bottom: 2pt + brand-color.gold), {
    if it.numbering != none {
      let word = if in-appendix.get() [Appendix] else [Chapter]
      let part = query(<part>).filter(part => part.location().page() == here().page())
      block(below: 12pt, {
        text(size: 13pt, fill: brand-color.blue)[#word #counter(heading).display(it.numbering)]
        if part != () and not in-appendix.get() { h(1fr) + small-label(part.first().value, fill: luma(90)) }
      })
    }
    text(size: 26pt, it.body)
  })
}

#let book(title: [], subtitle: [], authors: (), lang: "en", body) = {
  set document(title: title, date: none)
  set page(
    paper: "us-letter",
    margin: (x: 1.25in, top: 1.1in, bottom: 0.95in),
    header: running-head(),
    footer: context align(center, sans(size: 9pt, fill: luma(80), counter(page).display())),
  )
  set text(font: (fonts.text, "STIX Two Math").flatten(), size: 11pt, lang: lang, overhang: false)
  set par(justify: true, leading: 0.58em, spacing: 1.05em)
  set list(indent: 0.6em)
  set enum(indent: 0.6em)

  set heading(numbering: "1.1")
  show heading: set text(font: fonts.sans, weight: 600, fill: brand-color.darkblue, hyphenate: false)
  show heading: set par(justify: false)
  show heading.where(level: 1): chapter-opening
  show heading.where(level: 2): set text(size: 15pt)
  show heading.where(level: 2): set block(above: 1.9em, below: 0.9em)
  show heading.where(level: 3): set text(size: 12pt)
  show heading.where(level: 3): set block(above: 1.6em, below: 0.8em)

  show math.equation: set text(font: "STIX Two Math")
  // Pandoc puts a space between all tokens, and Typst would print those beside a word or a bar.
  show math.equation: it => {
    show [ ].func(): none
    it
  }
  show link: it => if type(it.dest) == location { it } else { text(fill: brand-color.blue, it) }
  show ref: set text(fill: brand-color.blue)
  show ref: it => {
    if it.element == none or it.element.func() not in (figure, math.equation) { return it }
    let at = it.element.location()
    let count = if it.element.func() == figure { it.element.counter } else { counter(math.equation) }
    let pattern = if in-appendix.at(at) { "A.1" } else { "1.1" }
    link(at)[#it.element.supplement~#numbering(pattern, counter(heading).at(at).first(), count.at(at).first())]
  }

  show raw: set text(font: fonts.code)
  show raw.where(block: false): set text(size: 1.1em)
  show raw.where(block: true): set text(size: 8.2pt)
  show raw.where(block: true): set par(justify: false)
  show raw.where(block: true): set block(fill: none, inset: 0pt, radius: 0pt)
  show raw.where(block: true): it => block(
    width: 100%, inset: (x: 8pt, y: 7pt), breakable: it.lines.len() > 8,
    sticky: it.lang != none and it.lines.len() <= 8,
    ..if it.lang == none { (stroke: (left: 1pt + luma(190))) } else { (fill: luma(244), radius: 2pt) },
    it,
  )

  set figure(numbering: callout-numbering, gap: 0.7em)
  show figure.where(kind: "quarto-float-fig"): set figure(placement: auto)
  show figure.where(kind: "quarto-float-tbl"): set block(spacing: 1.5em)
  show figure.where(kind: "exercise").or(figure.where(kind: "check")): it => {
    set align(start)
    block(width: 100%, spacing: 1.4em, it.body)
  }
  show figure.where(kind: "exercise").or(figure.where(kind: "check")): set block(breakable: true)
  show figure.caption: it => block(width: 92%, sticky: it.position == top, {
    set text(font: fonts.sans, size: 9.5pt)
    set par(justify: false)
    box(align(left, {
      text(weight: 600, fill: brand-color.darkblue)[#it.supplement #context it.counter.display(it.numbering)]
      h(0.6em) + it.body
    }))
  })

  set table(
    inset: (x: 7pt, y: 5pt),
    stroke: none,
    fill: (_, row) => if calc.odd(row) { brand-color.lightblue.lighten(84%) },
  )
  set table.hline(stroke: 0.6pt + brand-color.darkblue)
  show table: set text(size: 9.5pt)
  show table: set par(justify: false)
  show table.cell.where(y: 0): set text(font: fonts.sans, weight: 600)
  show table: it => block(stroke: (y: 0.9pt + brand-color.darkblue), it)

  title-page(title, subtitle, authors)
  contents()
  body
}
