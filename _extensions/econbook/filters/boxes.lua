-- Titled boxes. Their kinds and labels are in _quarto.yml; their looks in html/ and pdf/.

local M = { in_pdf = quarto.doc.is_format("typst") }
local labels, callouts, macros = {}, {}, ""

function M.prepare(doc)
  for kind, label in pairs(doc.meta.econbook.boxes or {}) do
    labels[kind] = pandoc.utils.stringify(label)
  end
  for class, callout in pairs(doc.meta.econbook.callouts) do
    callouts[class] = { pandoc.utils.stringify(callout.box), pandoc.utils.stringify(callout.label) }
  end
  for _, block in ipairs(doc.blocks) do
    if block.t == "RawBlock" and block.format == "tex" and not macros:find(block.text, 1, true) then
      macros = macros .. block.text .. "\n"
    end
  end
end

-- Markdown that may hold maths and the book's macros.
function M.read(text)
  return pandoc.read(macros .. "\n" .. text, "markdown-raw_html").blocks:filter(function(block)
    return block.t ~= "RawBlock" or block.format ~= "tex"
  end)
end

-- Takes the div's title off it.
function M.take_title(div)
  local text = div.attributes.title
  div.attributes.title = nil
  if not text then
    return pandoc.Inlines({})
  end
  -- The empty span keeps a title such as "1. Setup" from being read as a list.
  local blocks = M.read("[]{}" .. text)
  local title = blocks[#blocks].content
  title:remove(1)
  return title
end

-- A Typst call whose trailing arguments are the given pieces of content.
function M.typst_call(call, pieces, label)
  local blocks = pandoc.Blocks({ pandoc.RawBlock("typst", "#" .. call .. "[") })
  for i, piece in ipairs(pieces) do
    blocks:extend(pandoc.Blocks(piece))
    local close = label and label ~= "" and "] <" .. label .. ">" or "]"
    blocks:insert(pandoc.RawBlock("typst", i < #pieces and "][" or close))
  end
  return blocks
end

-- The PDF's template prints these after the last chapter.
function M.to_back(section, target, blocks)
  local entry = M.typst_call("answer(<" .. target .. ">)", { blocks })
  return M.typst_call('back-matter.at("' .. section .. '").push', { entry })
end

function M.details(class, summary, blocks)
  local open = '<details class="' .. class .. '"><summary>' .. summary .. "</summary>"
  return pandoc.Blocks({ pandoc.RawBlock("html", open) })
    .. pandoc.Blocks(blocks)
    .. pandoc.Blocks({ pandoc.RawBlock("html", "</details>") })
end

function M.box(div, kind, label)
  local title = M.take_title(div)
  if M.in_pdf then
    local call = "titled-box(" .. quarto.json.encode(kind) .. ")"
    return M.typst_call(call, { pandoc.Plain(label), pandoc.Plain(title), div.content }, div.identifier)
  end
  local heading = pandoc.Inlines({ pandoc.Span(label, { class = "box-label" }), " " }) .. title
  div.content:insert(1, pandoc.Div(pandoc.Plain(heading), { class = "box-title" }))
  div.classes = div.classes:filter(function(class)
    return not callouts[class] and class ~= kind
  end) .. { "box", kind }
  return div
end

function M.reading(div)
  if M.in_pdf then
    return M.typst_call("reading", { div.content })
  end
  local first = div.content[1]
  first.content = pandoc.Inlines({ pandoc.Span("Reading", { class = "box-label" }), " " }) .. first.content
  return div
end

function M.convert(div)
  for _, class in ipairs(div.classes) do
    if labels[class] then
      return M.box(div, class, labels[class])
    elseif callouts[class] and not div.attributes.collapse and div.identifier == "" then
      if div.content[1] and div.content[1].t == "Header" then
        return nil -- Quarto's own callout takes its title from that heading
      end
      return M.box(div, table.unpack(callouts[class]))
    end
  end
end

return M
