// The PDF. Quarto's definitions come first, so that the book's own can replace them.

#let chapter-count(pattern, n) = context {
  let chapter = counter(heading).get().first()
  numbering(if state("appendix", false).get() { pattern.replace("1", "A", count: 1) } else { pattern }, chapter, n)
}
#let equation-numbering(n) = chapter-count("(1.1)", n)
#let callout-numbering(n) = chapter-count("1.1", n)
#let subfloat-numbering(n, sub) = chapter-count("1.1", n) + numbering("a", sub)
#let theorem-inherited-levels = 1
#let theorem-numbering(_) = "1.1"

$definitions.typ()$

$for(header-includes)$
$header-includes$
$endfor$

#let fonts = (
  text: $brand.typography.base.family$,
  sans: $brand.typography.headings.family$,
  code: $brand.typography.monospace.family$,
)

$boxes.typ()$

$layout.typ()$

$index.typ()$

#show: book.with(
  title: [$title$],
  subtitle: [$subtitle$],
  authors: ($for(by-author)$[$it.name.literal$],$endfor$),
  lang: "$lang$",
)

$for(include-before)$
$include-before$
$endfor$

#let back-matter = ("Solutions to Exercises": (), "Answers to Self-Checks": ())

$body$

#for (title, entries) in back-matter {
  if entries != () { answers(title, entries.join()) }
}

$for(include-after)$
$include-after$
$endfor$

#term-index()
