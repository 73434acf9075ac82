-- Runs after all of Quarto's filters, and sets the maths for each format.

local maths = require("maths")

function Pandoc(doc)
  local in_pdf = quarto.doc.is_format("typst")
  doc.blocks = doc.blocks:walk({ Math = in_pdf and maths.for_pdf or maths.for_site })
  return doc
end
