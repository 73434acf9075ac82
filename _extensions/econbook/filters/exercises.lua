-- Exercises. A solution folds open on the site, and is sent to the back of the PDF.

local boxes = require("boxes")
local progress = require("progress")
local M = {}

function M.solution(div)
  if not boxes.in_pdf then
    div.content = boxes.details("worked-solution", "Solution", div.content)
  end
  return div
end

local function replace(blocks, class, with)
  return blocks:walk({
    Div = function(inner)
      return inner.classes:includes(class) and with(inner.content) or nil
    end,
  })
end

local function nothing()
  return {}
end

function M.exercise(div)
  local title = boxes.take_title(div)
  if boxes.in_pdf then
    div.content = replace(div.content, "solution", function(solution)
      return boxes.to_back("Solutions to Exercises", div.identifier, solution)
    end)
    return boxes.typst_call("exercise", { pandoc.Plain(title), div.content }, div.identifier)
  end
  local question = replace(replace(div.content, "solution", nothing), "check", nothing)
  div.attributes.question = progress.identify(pandoc.Blocks({ pandoc.Plain(title) }) .. question)
  div.content = replace(div.content, "solution", pandoc.Blocks)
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
