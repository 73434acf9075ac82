-- Exercises. A solution folds open on the site, and is sent to the back of the PDF.

local boxes = require("boxes")
local M = {}

function M.solution(div)
  return not boxes.in_pdf and boxes.details("worked-solution", "Solution", div.content) or nil
end

function M.exercise(div)
  local title = boxes.take_title(div)
  if boxes.in_pdf then
    div.content = div.content:walk({
      Div = function(inner)
        if inner.classes:includes("solution") then
          return boxes.to_back("Solutions to Exercises", div.identifier, inner.content)
        end
      end,
    })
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
