-- Runs before Quarto's own filters: turns the book's fenced divs into markup for each format.

collectgarbage("generational") -- speeds up all of Quarto's later filters

local boxes = require("boxes")
local exercises = require("exercises")
local checks = require("checks")
local glossary = require("glossary")
local progress = require("progress")
local site = require("site")
local paper = require("paper")
local words = require("words")

local function convert(div)
  local classes = div.classes
  if div.identifier:match("^exr%-") then
    return exercises.exercise(div)
  elseif div.identifier == "glossary" then
    return glossary.fill(div)
  elseif classes:includes("solution") then
    return exercises.solution(div)
  elseif classes:includes("check") then
    return checks.check(div)
  elseif classes:includes("explorable") then
    if boxes.in_pdf then
      return boxes.typst_call("illustration", { pandoc.Plain(boxes.take_title(div)), div.content })
    end
    site.add_explorable(div)
    return boxes.box(div, "explorable", "Explore")
  elseif classes:includes("reading") then
    return boxes.reading(div)
  end
  return boxes.convert(div)
end

function Pandoc(doc)
  boxes.prepare(doc)
  checks.prepare(doc.meta)
  if boxes.in_pdf then
    doc.blocks = doc.blocks:walk({
      Div = convert,
      Blocks = paper.keep_with_display,
      Cite = exercises.reference,
      CodeBlock = paper.code,
      Strong = paper.term,
    })
  else
    site.prepare(doc)
    progress.prepare()
    doc.blocks = doc.blocks:walk({ Div = convert })
  end
  doc.blocks = doc.blocks:walk({ Para = words.join, Plain = words.join })
  return doc
end
