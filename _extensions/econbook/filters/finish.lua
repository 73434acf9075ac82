-- Runs once Quarto has numbered everything and resolved each figure's path.

local maths = require("maths")
local paper = require("paper")

function Pandoc(doc)
  if quarto.doc.is_format("typst") then
    local blocks = doc.blocks:walk({ Math = maths.for_pdf, Link = paper.link, Image = paper.image, Div = paper.take })
    -- Quarto keeps a store in the last block, and its later passes crawl if that is moved.
    local store = blocks:remove()
    doc.blocks = blocks .. paper.back_matter() .. { store }
  else
    doc.blocks = doc.blocks:walk({ Inlines = maths.for_site })
  end
  return doc
end
