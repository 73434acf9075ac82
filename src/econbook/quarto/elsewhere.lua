-- A chapter of the PDF is converted alone, so Quarto is told of the labels that it cites elsewhere.
-- Typst gives them their numbers; Quarto needs only to know a chapter from a section.

function Meta(meta)
  for label, kind in pairs(meta.econbook.elsewhere or {}) do
    kind = pandoc.utils.stringify(kind)
    _G.crossref.index.entries[label] = {
      order = { section = { 1, kind == "other" and 1 or 0 } },
      appendix = kind == "appendix",
      caption = pandoc.Blocks({}),
    }
  end
end
