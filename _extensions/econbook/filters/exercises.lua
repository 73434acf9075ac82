-- Exercises. A solution folds open on the site, and is sent to the back of the PDF.

local boxes = require("boxes")
local M = {}

function M.solution(div)
  if boxes.in_pdf then
    return pandoc.Div(div.content, { class = "to-back", section = "Solutions to Exercises" })
  end
  return boxes.details("worked-solution", "Solution", div.content)
end

function M.exercise(div)
  local title = boxes.take_title(div)
  if boxes.in_pdf then
    for _, block in ipairs(div.content) do
      if block.t == "Div" and block.classes:includes("to-back") then
        block.attributes.target = div.identifier
      end
    end
    return boxes.typst_call("exercise", { pandoc.Plain(title), div.content }, div.identifier)
  end
  -- Quarto numbers the exercise, and writes the number into this first paragraph.
  div.content:insert(1, pandoc.Para(pandoc.Span(title, { class = "exercise-title" })))
  return div
end

-- In the PDF it is Typst, not Quarto, that numbers exercises, so Typst must resolve @exr-name too.
function M.reference(cite)
  local references = pandoc.List()
  for _, citation in ipairs(cite.citations) do
    if not citation.id:match("^exr%-") then
      return nil
    end
    references:insert("#ref(<" .. citation.id .. ">);")
  end
  return pandoc.RawInline("typst", table.concat(references, ", "))
end

return M
