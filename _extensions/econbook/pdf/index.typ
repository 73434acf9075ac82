// The glossary, and the index of defined terms.

#let term(name, body) = [#metadata((name: name, body: body))<term>#strong(body)]
#let other-name(name, body, see) = [#metadata((name: name, body: body, see: see))<other-name>#body]

// The singular and the plural of a term share an entry.
#let index-key(name) = lower(name).replace(regex("[-–]"), " ").replace(regex("[^\\w ]"), "").trim("s", at: end, repeat: false)
#let page-of(place) = link(place, str(counter(page).at(place).first()))

#let defined-at(name, _) = context {
  let found = query(<term>).find(found => found.value.name == name)
  if found != none { box[(p.~#page-of(found.location()))] }
}

#let glossary(body) = {
  set text(size: 9.5pt)
  set par(justify: false)
  show terms: list => for item in list.children {
    block(breakable: false, spacing: 1em, par(hanging-indent: 1em, [#strong(item.term)#h(0.6em)#item.description]))
  }
  v(0.8em)
  columns(2, gutter: 16pt, body)
}

#let term-index() = context {
  let entries = (:)
  for found in query(<term>) {
    let key = index-key(found.value.name)
    entries.insert(key, entries.at(key, default: ()) + (found,))
  }
  if entries.len() == 0 { return }
  for found in query(<other-name>) {
    let key = index-key(found.value.name)
    if key not in entries { entries.insert(key, (found,)) }
  }
  heading(level: 1, numbering: none)[Index]
  set text(size: 9.5pt)
  set par(justify: false, hanging-indent: 1em, spacing: 0.62em)
  columns(3, gutter: 12pt, {
    let initial = none
    for key in entries.keys().filter(key => key != "").sorted() {
      if key.first() != initial {
        initial = key.first()
        block(above: 1.3em, below: 0.7em, sticky: true, small-label(initial, fill: brand-color.blue))
      }
      let entry = entries.at(key).sorted(key: found => (-found.value.name.len(), found.value.name)).last().value
      let places = entries.at(key).map(found => found.location()).dedup(key: at => at.page())
      par[#entry.body, #if "see" in entry [_see_ #entry.see] else { places.map(page-of).join[, ] }]
    }
  })
}
