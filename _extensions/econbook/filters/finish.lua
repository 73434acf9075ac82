-- Runs once Quarto has numbered everything and resolved each figure's path.

local paper = require("paper")

function Pandoc(doc)
  if quarto.doc.is_format("typst") then
    doc.blocks = doc.blocks:walk({ Link = paper.link, Image = paper.image })
    return doc
  end
end
