// The index of defined terms.

#let term(name, body) = [#metadata((name: name, body: body))<term>#strong(body)]

#let term-index() = context {
  let entries = (:)
  for found in query(<term>) {
    let key = lower(found.value.name)
    entries.insert(key, entries.at(key, default: ()) + (found,))
  }
  if entries.len() == 0 { return }
  heading(level: 1, numbering: none)[Index]
  set text(size: 9.5pt)
  set par(justify: false, hanging-indent: 1em, spacing: 0.62em)
  columns(3, gutter: 12pt, {
    let initial = none
    for key in entries.keys().sorted() {
      if key.first() != initial {
        initial = key.first()
        block(above: 1.3em, below: 0.7em, sticky: true, small-label(initial, fill: brand-color.blue))
      }
      let places = entries.at(key).map(found => found.location()).dedup(key: at => at.page())
      let pages = places.map(at => link(at, str(counter(page).at(at).first())))
      par[#entries.at(key).sorted(key: found => found.value.name).last().value.body, #pages.join[, ]]
    }
  })
}
