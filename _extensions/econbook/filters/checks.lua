-- Self-checks: a question, then a task list of answers, each followed by its feedback.
-- The build has checked their form.

local boxes = require("boxes")
local progress = require("progress")
local site = require("site")
local M = {}
local chapter, file, count = "", "", 0

function M.prepare(meta)
  -- Chapters converted one at a time are named, to keep their labels apart in the PDF.
  file = pandoc.utils.stringify(meta.econbook.file or "")
  pandoc.Inlines(meta.title or {}):walk({
    Span = function(span)
      if span.classes:includes("chapter-number") then
        chapter = pandoc.utils.stringify(span) .. "."
      end
    end,
  })
end

local function take_options(div)
  local list = div.content:remove()
  return list.content:map(function(item)
    local label = item:remove(1).content
    local correct = label:remove(1).text == "☒"
    label:remove(1)
    -- engine.js ends a computed number with a span that holds its value before rounding.
    local last = label[#label]
    local unrounded = last and last.t == "Span" and last.attributes.unrounded or nil
    if unrounded then
      label:remove()
    end
    return { label = label, correct = correct, feedback = item, unrounded = unrounded }
  end)
end

local function number_in(option)
  return (pandoc.utils.stringify(option.label):gsub("−", "-"):gsub("[$,%%]", ""))
end

local function unit_of(option)
  local text = pandoc.utils.stringify(option.label)
  return text:find("%$") and "dollars" or text:find("%%") and "percent" or nil
end

-- The question and its answers. Their feedback may be reworded without a student's work being lost.
local function identify(div, options)
  local answers = options:map(function(option)
    return pandoc.Plain(pandoc.Inlines(option.correct and "☒" or "☐") .. option.label)
  end)
  return progress.identify(div.content .. answers)
end

local function letter(place)
  return pandoc.Inlines("(" .. string.char(96 + place) .. ")")
end

-- On paper, the feedback on each wrong answer follows the right one.
local function mistakes(options, numeric)
  local items = pandoc.List()
  for place, option in ipairs(options) do
    if not option.correct and option.feedback[1] and option.feedback[1].t == "Para" then
      local lead = numeric and pandoc.Inlines("If you got ") .. option.label
        or pandoc.Inlines("If you chose ") .. letter(place)
      option.feedback[1] = pandoc.Plain(lead .. pandoc.Inlines(": ") .. option.feedback[1].content)
      items:insert(option.feedback)
    end
  end
  return pandoc.BulletList(items)
end

function M.check(div)
  count = count + 1
  local options, numeric = take_options(div), div.classes:includes("numeric")
  local right, place = options:find_if(function(option)
    return option.correct
  end)
  local statement = numeric and right.label or letter(place) .. { pandoc.Space() } .. right.label
  local answer = pandoc.Blocks({ pandoc.Para(statement) }) .. right.feedback
  if not numeric then
    local items = options:map(function(option)
      return { pandoc.Plain(option.label) }
    end)
    div.content:insert(pandoc.OrderedList(items, { 1, "LowerAlpha", "TwoParens" }))
  end

  if boxes.in_pdf then
    local label = "self-check-" .. file .. count
    div.content:extend(boxes.to_back("Answers to Self-Checks", label, answer .. { mistakes(options, numeric) }))
    return boxes.typst_call("self-check", { pandoc.Plain(boxes.take_title(div)), div.content }, label)
  end
  site.add_script("checks", { "../html/entry.js", "../html/units.js", "../html/marking.js", "../html/checks.js" })
  div.attributes.question = identify(div, options)
  div.attributes.unit = div.attributes.unit or numeric and unit_of(right) or nil
  for _, option in ipairs(options) do
    local feedback = pandoc.Div(option.feedback, { class = option.correct and "feedback correct" or "feedback" })
    if numeric then
      feedback.attributes["data-value"] = number_in(option)
      feedback.attributes["data-unrounded"] = option.unrounded
    end
    div.content:insert(feedback)
  end
  div.content:extend(boxes.details("answer", "Show the answer", answer))
  return boxes.box(div, "check", "Self-check " .. chapter .. count)
end

return M
